//! Runs a script's tests, and decides whether each one ended as it should.

mod outline;
pub(crate) mod transcript;

use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use gardner_base::clock::Instant;
use gardner_base::wording::counted;
use gardner_base::{Code, Stop, Watch};

pub(crate) use self::outline::declarations;
use crate::eval::{Interpreter, TestCase, TestObserver, World};
use crate::host::Capture;
use crate::source::{Diagnostic, Result, Severity, Source};

/// How a named test, or the top level of a script, ended.
#[derive(Clone, Debug)]
pub struct TestResult {
    name: Option<String>,
    failure: Option<String>,
    error: Option<Diagnostic>,
    transcript: String,
    /// How much of the transcript is output.
    output_len: usize,
    pub(crate) error_output: String,
    pub(crate) time: Duration,
}

impl TestResult {
    /// The test's name, or `None` for the top level.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Whether it ended without an error or, if it expects one, in that error. No snapshot is consulted.
    pub fn passed(&self) -> bool {
        self.failure.is_none()
    }

    /// Why it did not pass, in one sentence.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// The error that it ended in, expected or not.
    pub fn error(&self) -> Option<&Diagnostic> {
        self.error.as_ref()
    }

    /// What it printed and, after an error, the error's code, place and blamed text.
    pub fn transcript(&self) -> &str {
        &self.transcript
    }

    pub(crate) fn output(&self) -> &str {
        &self.transcript[..self.output_len]
    }

    /// A failure that is not the result of running anything.
    pub(crate) fn failed(name: Option<&str>, why: String, error: Option<Diagnostic>) -> TestResult {
        let (name, transcript, error_output) = (name.map(str::to_owned), String::new(), String::new());
        TestResult {
            name,
            failure: Some(why),
            error,
            transcript,
            output_len: 0,
            error_output,
            time: Duration::ZERO,
        }
    }
}

/// Runs a script with the tests that are named, in the script's order. `streams` must be the interpreter's host.
///
/// The first result is the top level's. If the top level fails, the tests below that point have no result.
pub(crate) fn run(
    interpreter: &mut Interpreter,
    streams: &Capture,
    source: &Arc<Source>,
    tests: &[String],
) -> Vec<TestResult> {
    let (expected, warnings) = outline::expectation(source);
    streams.0.borrow_mut().warnings.extend(warnings);
    let mut recorder = Recorder {
        streams,
        watch: Some(interpreter.world.budget.watch()),
        waiting: tests,
        results: Vec::new(),
        top: Stretch::default(),
        since: Instant::now(),
    };
    let ended = interpreter.run_tests(source, &mut recorder);
    recorder.extend_top_level();

    let Recorder { waiting, mut results, top, .. } = recorder;
    let mut top = top.into_result(None, expected, ended.map(drop));
    if let Some(failure) = top.failure.as_mut().filter(|_| !waiting.is_empty()) {
        *failure += &format!(", so {} did not run", counted(waiting.len(), "test"));
    } else {
        let why = "it did not run, because the script ended above it";
        results.extend(waiting.iter().map(|name| TestResult::failed(Some(name), why.to_owned(), None)));
    }
    results.insert(0, top);
    results
}

/// Divides the output and the time between the top level and the tests.
struct Recorder<'a> {
    streams: &'a Capture,
    watch: Option<Watch>,
    /// The tests that have not ended yet.
    waiting: &'a [String],
    results: Vec<TestResult>,
    top: Stretch,
    since: Instant,
}

/// What happened during part of a run.
#[derive(Default)]
struct Stretch {
    output: String,
    error_output: String,
    time: Duration,
}

impl Recorder<'_> {
    /// Gives what follows the full time limit.
    fn restart_limits(&mut self, world: &World) -> Result<()> {
        if world.budget.stop() == Some(Stop::Cancelled) {
            return Err(Stop::Cancelled.into());
        }
        self.watch = None;
        self.watch = Some(world.budget.watch());
        Ok(())
    }

    fn cut(&mut self) -> Stretch {
        let time = std::mem::replace(&mut self.since, Instant::now()).elapsed();
        let streams = &mut *self.streams.0.borrow_mut();
        Stretch { output: take(&mut streams.output), error_output: take(&mut streams.error_output), time }
    }

    fn extend_top_level(&mut self) {
        let Stretch { output, error_output, time } = self.cut();
        self.top.output =
            if self.top.output.is_empty() { output } else { take(&mut self.top.output) + &output };
        self.top.error_output += &error_output;
        self.top.time += time;
    }
}

impl TestObserver for Recorder<'_> {
    fn begin(&mut self, test: &TestCase, world: &mut World) -> Result<bool> {
        if self.waiting.first().is_none_or(|next| *next != test.name) {
            return Ok(false);
        }
        self.extend_top_level();
        self.restart_limits(world).map(|()| true)
    }

    fn end(&mut self, test: &TestCase, ended: Result<()>, world: &mut World) -> Result<()> {
        let ended = match ended {
            Err(interruption) if interruption.kind() == Code::Interrupted => return Err(interruption),
            ended => ended,
        };
        self.waiting.split_off_first();
        let result = self.cut().into_result(Some(test), test.fails.as_deref(), ended);
        self.results.push(result);
        self.restart_limits(world)
    }
}

impl Stretch {
    fn into_result(self, test: Option<&TestCase>, expected: Option<&str>, ended: Result<()>) -> TestResult {
        let error = ended.err().filter(|error| error.severity() != Severity::Exit(0));
        let failure = match (expected, error.as_ref().map(Diagnostic::code)) {
            (None, None) => None,
            (Some(expected), Some(code)) if code == expected => None,
            (Some(expected), Some(code)) => Some(format!("it should end in {expected}, but ended in {code}")),
            (Some(expected), None) => Some(format!("it should end in {expected}, but there was no error")),
            (None, Some(code)) => Some(format!("it ended in {code}")),
        };
        let Stretch { output, error_output, time } = self;
        let output_len = output.len();
        let transcript = match test {
            Some(test) => transcript::of_test(output, error.as_ref(), &test.place),
            None => transcript::of_script(output, error.as_ref()),
        };
        TestResult {
            name: test.map(|test| test.name.clone()),
            failure,
            error,
            transcript,
            output_len,
            error_output,
            time,
        }
    }
}
