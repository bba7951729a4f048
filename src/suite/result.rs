//! Decides whether a test ended as it should.

use std::time::Duration;

use super::transcript;
use crate::eval::{TestCase, TestKind};
use crate::source::{Diagnostic, Result, Severity, visible};

/// How many bytes of each stream are kept from a test that failed at a limit, and may have printed without end.
const KEPT_AT_A_LIMIT: usize = 1 << 16;

/// How a named test, or the top level of a script, ended.
#[derive(Clone, Debug, Default)]
pub struct TestResult {
    name: Option<String>,
    pub(super) failure: Option<String>,
    error: Option<Diagnostic>,
    transcript: String,
    /// How much of the transcript is output.
    output_len: usize,
    pub(crate) error_output: String,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `gardner test` reports times"))]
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

    /// One line for a live session, where the test's output has been shown already.
    #[doc(hidden)]
    pub fn summary(&self) -> String {
        let name: String = self.name().unwrap_or_default().chars().map(visible).collect();
        match &self.failure {
            None => format!("ok       {name}"),
            Some(why) => format!("FAILED   {name}: {why}"),
        }
    }

    pub(crate) fn output(&self) -> &str {
        &self.transcript[..self.output_len]
    }

    /// A failure that is not the result of running anything.
    pub(crate) fn failed(name: Option<&str>, why: &str, error: Option<Diagnostic>) -> TestResult {
        TestResult {
            name: name.map(str::to_owned),
            failure: Some(why.to_owned()),
            error,
            ..TestResult::default()
        }
    }
}

/// What happened during part of a run.
#[derive(Default)]
pub(super) struct Recording {
    pub output: String,
    pub error_output: String,
    pub time: Duration,
}

impl Recording {
    /// The result of a test, or of the top level.
    pub fn into_result(
        self,
        test: Option<&TestCase>,
        expected: Option<&str>,
        ended: Result<()>,
    ) -> TestResult {
        // `exit(0)` is a proper end for a script. In a test it would skip the assertions that follow.
        let error = match ended.err() {
            Some(exit) if exit.severity() == Severity::Exit(0) => test.map(|_| {
                exit.help("a test passes by reaching the end of its block; use `if` to skip a part")
            }),
            error => error,
        };
        let is_table = test.is_some_and(|test| test.kind == TestKind::Table);
        let failure = match (expected, error.as_ref().map(Diagnostic::code)) {
            (None, None) => None,
            (Some(expected), Some(code)) if code == expected => None,
            (Some(expected), Some(code)) => Some(format!("it should end in {expected}, but ended in {code}")),
            (Some(expected), None) => Some(format!("it should end in {expected}, but there was no error")),
            (None, Some(code)) if is_table => Some(format!("its table ended in {code}")),
            (None, Some(code)) => Some(format!("it ended in {code}")),
        };
        let Recording { mut output, mut error_output, time } = self;
        if failure.is_some() && error.as_ref().is_some_and(|error| error.severity() == Severity::Fatal) {
            for stream in [&mut output, &mut error_output] {
                *stream = stream[..stream.floor_char_boundary(KEPT_AT_A_LIMIT)].to_owned();
            }
        }
        let output_len = output.len();
        let transcript = match test {
            Some(test) => transcript::of_test(output, error.as_ref(), test),
            None => transcript::of_script(output, error.as_ref()),
        };
        let name = test.map(|test| test.name.clone());
        TestResult { name, failure, error, transcript, output_len, error_output, time }
    }
}
