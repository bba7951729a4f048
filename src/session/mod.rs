//! The API for Rust programs: source goes in, and output, values and diagnostics come out.

mod functions;
mod value;

use std::fmt;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use gardner_base::Budget;

pub use self::value::Value;
use crate::eval::{Interpreter, World};
use crate::host::{Capture, Disk, output_error};
use crate::source::{Diagnostic, Severity, Source, decode};
use crate::stdlib::LIBRARY;
use crate::suite::{self, TestResult};

/// Runs scripts one after another, as the REPL does, and keeps what they print.
///
/// ```
/// let mut session = gardner::Session::new();
/// session.run("setup.gdn", "timeline trip { 100 T-50 10 A 20 T-10 }")?;
/// assert_eq!(session.run("ask.gdn", "paradox(trip)")?.as_bool(), Some(true));
/// assert_eq!(session.take_output(), "true\n");
/// # Ok::<(), gardner::Diagnostic>(())
/// ```
pub struct Session {
    pub(crate) interpreter: Interpreter,
    streams: Capture,
}

/// What a script prints, as `gardner test` records it. After an error comes its code, place and blamed text.
///
/// This is meant for snapshot tests: it is the same on every run, and a change of wording leaves it alone.
/// The script's imports, and `here`, are relative to the folder in `name`.
///
/// ```
/// let transcript = gardner::transcript("sum.gdn", "1 + 1\n1 // 0");
/// assert_eq!(transcript, "2\n--- gardner::value::division_by_zero at sum.gdn:2:6\n0\n");
/// ```
pub fn transcript(name: &str, source: &str) -> String {
    Session::new().transcript(name, source)
}

/// Runs a script with its named tests. See [`Session::run_tests`].
///
/// ```
/// let results = gardner::run_tests("sums.gdn", r#"test "small" { 1 + 1 }"#);
/// assert_eq!((results[0].name(), results[0].passed(), results[0].transcript()), (Some("small"), true, "2\n"));
/// ```
pub fn run_tests(name: &str, source: &str) -> Vec<TestResult> {
    Session::new().run_tests(name, source)
}

impl Session {
    /// A session with no input and no arguments, the default [`Budget`], and the files of the working folder.
    pub fn new() -> Session {
        let streams = Capture::default();
        Session { interpreter: Interpreter::new(&LIBRARY, World::new(streams.clone())), streams }
    }

    /// Sets what `input()` gives.
    #[must_use]
    pub fn with_input(self, input: impl Into<Vec<u8>>) -> Session {
        self.streams.0.borrow_mut().input = input.into();
        self
    }

    /// Sends what scripts print to a writer as they print it, and no longer keeps it.
    ///
    /// The writer is flushed at the end of each run. If it fails, so does the script.
    #[must_use]
    pub fn with_output(self, writer: impl Write + 'static) -> Session {
        self.streams.0.borrow_mut().writer = Some(Box::new(writer));
        self
    }

    /// Sets what `args()` gives.
    #[must_use]
    pub fn with_args(mut self, args: impl IntoIterator<Item = impl Into<String>>) -> Session {
        self.interpreter.world.arguments = args.into_iter().map(Into::into).collect();
        self
    }

    /// Sets the limits of each run. A clone of the budget can cancel one from another thread.
    ///
    /// Sessions that run at the same time need a budget each, since clones stop together.
    #[must_use]
    pub fn with_budget(mut self, budget: Budget) -> Session {
        self.interpreter.world.budget = budget;
        self
    }

    /// Sets the folder that scripts' paths are relative to. A sandboxed session stays sandboxed.
    #[must_use]
    pub fn in_folder(mut self, folder: impl Into<PathBuf>) -> Session {
        let disk = &mut self.interpreter.world.disk;
        *disk = disk.take().map(|disk| disk.in_folder(folder));
        self
    }

    /// Lets scripts start other programs with `run`. A sandboxed session stays sandboxed.
    #[must_use]
    pub fn with_programs(mut self) -> Session {
        let disk = &mut self.interpreter.world.disk;
        *disk = disk.take().map(Disk::with_programs);
        self
    }

    /// Stops scripts from reading or writing files.
    #[must_use]
    pub fn sandboxed(mut self) -> Session {
        self.interpreter.world.disk = None;
        self
    }

    /// Runs a script, and gives the last value that it printed at the top level, or `none`.
    ///
    /// Diagnostics call the script `name`. Whatever it defined before any error stays defined.
    /// `exit` with a status other than 0 is the error `gardner::value::exit`.
    pub fn run(&mut self, name: &str, source: &str) -> Result<Value, Diagnostic> {
        let ended = self.interpreter.run(&script(name, source));
        self.conclude(ended)
    }

    fn conclude(&mut self, ended: Result<crate::value::Value, Diagnostic>) -> Result<Value, Diagnostic> {
        let flushed = self.interpreter.world.host.flush().map_err(|error| output_error(&error));
        match ended.and_then(|value| flushed.map(|()| value)) {
            Err(ending) if ending.severity() == Severity::Exit(0) => Ok(Value::from(())),
            ended => ended.map(Value),
        }
    }

    /// Runs a script with its named tests, and gives a result for each. The time limit applies to each test.
    ///
    /// The top level has a result too, which comes first, if it failed, printed anything, or has no tests.
    pub fn run_tests(&mut self, name: &str, source: &str) -> Vec<TestResult> {
        let (source, mut results) = (script(name, source), Vec::new());
        let keep = &mut |result| results.push(result);
        let top =
            self.recording(|it| suite::run(&mut it.interpreter, &it.streams, &source, &|_| true, keep).top);
        if results.is_empty() || !top.passed() || !top.transcript().is_empty() {
            results.insert(0, top);
        }
        results
    }

    /// Without running a script: its first syntax error, or else every name error, bad literal and warning.
    pub fn check(&mut self, name: &str, source: &str) -> Vec<Diagnostic> {
        let _watch = self.interpreter.world.budget.watch();
        self.interpreter.analyse(&script(name, source)).diagnostics
    }

    /// Runs a script, and gives its [`transcript`].
    pub fn transcript(&mut self, name: &str, source: &str) -> String {
        let (ended, output) = self.recording(|session| (session.run(name, source), session.take_output()));
        suite::transcript::of_script(output, ended.as_ref().err())
    }

    /// Keeps the output of some work apart from what was printed before, and from any writer.
    fn recording<T>(&mut self, work: impl FnOnce(&mut Session) -> T) -> T {
        let (output, errors) = (self.take_output(), self.take_error_output());
        let writer = self.streams.0.borrow_mut().writer.take();
        let result = work(self);
        let streams = &mut *self.streams.0.borrow_mut();
        (streams.writer, streams.output) = (writer, output);
        streams.error_output.insert_str(0, &errors);
        result
    }

    /// Defines or changes a top-level variable.
    ///
    /// A function that a script defined can be called only in its own session. Elsewhere, calling it is an error.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) {
        self.interpreter.set(name, value.into().0);
    }

    /// Defines a function that scripts can call. An `Err` becomes an error at the call, which `try` can catch.
    ///
    /// ```
    /// let mut session = gardner::Session::new();
    /// session.register("double", |arguments| {
    ///     let number = arguments.first().and_then(gardner::Value::as_i64).ok_or("expected an integer")?;
    ///     Ok((2 * number).into())
    /// });
    /// assert_eq!(session.run("demo.gdn", "double(21)")?.as_i64(), Some(42));
    /// # Ok::<(), gardner::Diagnostic>(())
    /// ```
    pub fn register(
        &mut self,
        name: &str,
        function: impl FnMut(&[Value]) -> Result<Value, String> + 'static,
    ) {
        self.set(name, Value::function(name, function));
    }

    /// The value of a top-level variable.
    pub fn get(&self, name: &str) -> Option<Value> {
        self.interpreter.variables().find(|(known, _)| *known == name).map(|(_, value)| Value(value.clone()))
    }

    /// What scripts have printed since this was last called.
    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.streams.0.borrow_mut().output)
    }

    /// What scripts have given to `eprint` since this was last called.
    pub fn take_error_output(&mut self) -> String {
        std::mem::take(&mut self.streams.0.borrow_mut().error_output)
    }

    /// The warnings about scripts that have run since this was last called.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.streams.0.borrow_mut().warnings)
    }
}

impl Default for Session {
    fn default() -> Session {
        Session::new()
    }
}

impl fmt::Debug for Session {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Session").finish_non_exhaustive()
    }
}

/// A script that did not come through a file, with its line endings normalised as if it had.
pub(crate) fn script(name: &str, text: &str) -> Arc<Source> {
    Source::new(name, decode(text.into()))
}
