//! The way in for Rust programs: source goes in, and output, values and diagnostics come out.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use crate::eval::{Interpreter, World};
use crate::host::{Capture, Disk};
use crate::life::{Pattern, Rule};
use crate::puzzle::Board;
use crate::source::{Diagnostic, Severity, Source, decode};
use crate::stdlib::LIBRARY;
use crate::timeline::Event;
use crate::{Budget, value};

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
    interpreter: Interpreter,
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
        *disk = disk.take().map(|_| Disk::in_folder(folder));
        self
    }

    /// Keeps scripts from every file.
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
        match self.interpreter.run(&script(name, source)) {
            Err(ending) if ending.severity() == Severity::Exit(0) => Ok(Value(value::Value::None)),
            ended => ended.map(Value),
        }
    }

    /// Without running a script: its first syntax error, or else every name error, bad literal and warning.
    pub fn check(&mut self, name: &str, source: &str) -> Vec<Diagnostic> {
        let _watch = self.interpreter.world.budget.watch();
        self.interpreter.analyse(&script(name, source)).diagnostics
    }

    /// Runs a script, and gives its [`transcript`].
    pub fn transcript(&mut self, name: &str, source: &str) -> String {
        let ended = self.run(name, source);
        write_transcript(self.take_output(), ended.as_ref().err())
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

/// A script that did not come through a file, with its line ends made the same as if it had.
pub(crate) fn script(name: &str, text: &str) -> Arc<Source> {
    Source::new(name, decode(text.into()))
}

/// Users keep transcripts, so this format never changes.
pub(crate) fn write_transcript(mut output: String, error: Option<&Diagnostic>) -> String {
    if let Some(error) = error {
        output += &format!("--- {}", error.code());
        output += &match error.labels().first() {
            Some(blamed) => {
                format!(" at {}:{}:{}\n{}\n", blamed.file(), blamed.line(), blamed.column(), blamed.text())
            }
            None => "\n".to_owned(),
        };
    }
    output
}

/// A value from a script. It displays as `print` shows it, and its `Debug` form is its `repr`.
#[derive(Clone)]
pub struct Value(value::Value);

impl Value {
    /// What `type` calls it: `"int"`, `"list"`, `"board"` and so on.
    pub fn type_name(&self) -> &str {
        self.0.type_name()
    }

    /// The value, if it is a boolean.
    pub fn as_bool(&self) -> Option<bool> {
        self.0.to_bool()
    }

    /// The value, if it is an integer that fits.
    pub fn as_i64(&self) -> Option<i64> {
        self.0.to_i64()
    }

    /// The nearest float, if the value is a number.
    pub fn as_f64(&self) -> Option<f64> {
        self.0.to_f64()
    }

    /// The value, if it is a string.
    pub fn as_str(&self) -> Option<&str> {
        if let value::Value::Text(text) = &self.0 { Some(text) } else { None }
    }

    /// The value, if it is a board.
    pub fn as_board(&self) -> Option<&Board> {
        if let value::Value::Board(board) = &self.0 { Some(board) } else { None }
    }

    /// The events, if the value is a timeline.
    pub fn as_timeline(&self) -> Option<&[Event]> {
        if let value::Value::Timeline(timeline) = &self.0 { Some(timeline.events()) } else { None }
    }

    /// The value, if it is a rule.
    pub fn as_rule(&self) -> Option<&Rule> {
        if let value::Value::Rule(rule) = &self.0 { Some(rule) } else { None }
    }

    /// The value, if it is a pattern.
    pub fn as_pattern(&self) -> Option<&Pattern> {
        if let value::Value::Pattern(pattern) = &self.0 { Some(pattern) } else { None }
    }

    /// The items, if the value is a sequence. A map's are `[key, value]` lists.
    pub fn items(&self) -> Option<impl Iterator<Item = Value> + use<>> {
        value::Sequence::new(self.0.clone()).ok().map(|items| items.map(Value))
    }

    /// The value under a name, if this is a map that has it.
    pub fn field(&self, name: &str) -> Option<Value> {
        if let value::Value::Map(map) = &self.0 { map.field(name).cloned().map(Value) } else { None }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_text(&Budget::default()).unwrap_or_else(|_| self.0.brief()))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.repr(&Budget::default()).unwrap_or_else(|_| self.0.brief()))
    }
}
