//! The REPL.

mod brackets;
mod commands;
mod complete;
mod editor;
mod external;
mod history;
mod indent;
mod record;

use std::ops::ControlFlow;
use std::sync::Arc;

use rustyline::error::ReadlineError;

use self::complete::Scope;
use self::editor::Editor;
use self::record::Record;
use super::App;
use crate::eval::Interpreter;
use crate::host::io_error;
use crate::prompt::{self, LAST};
use crate::source::{Result, Severity, Source};
use crate::suite::{self, TestResult};
use crate::value::Value;

struct Repl<'a> {
    app: &'a App,
    editor: Editor,
    interpreter: Interpreter,
    record: Record,
    entries: usize,
    /// The last entry that was not a command, whether or not it succeeded.
    last_entry: String,
    /// What `:save` last wrote, which it may replace without asking.
    last_saved: String,
}

pub(super) fn run(app: &App) -> Result<()> {
    let editor = Editor::new(app.console.has_colour(), app.options.vi).map_err(terminal_error)?;
    let mut repl = Repl {
        app,
        editor,
        interpreter: fresh(app),
        record: Record::default(),
        entries: 0,
        last_entry: String::new(),
        last_saved: String::new(),
    };
    let version = env!("CARGO_PKG_VERSION");
    app.console.say(&format!("gardner {version}. Type `help` to start, and `quit` to leave."))?;
    loop {
        app.console.flush()?;
        let entry = match repl.editor.read(Scope::of(&repl.interpreter)) {
            Ok(entry) => entry,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(()),
            Err(ReadlineError::Io(error)) if error.kind() == std::io::ErrorKind::InvalidData => {
                app.console.complain("That entry was not UTF-8; check the terminal's encoding.\n");
                continue;
            }
            Err(error) => return Err(terminal_error(error)),
        };
        match repl.respond(&entry) {
            Ok(ControlFlow::Continue(())) => {}
            Ok(ControlFlow::Break(())) => return Ok(()),
            Err(ending) if matches!(ending.severity(), Severity::Exit(_)) => return Err(ending),
            Err(error) => app.console.report(&error),
        }
    }
}

fn fresh(app: &App) -> Interpreter {
    let mut interpreter = app.interpreter(Vec::new());
    interpreter.world.is_interactive = true;
    interpreter.set(LAST, Value::None);
    interpreter
}

fn terminal_error(error: ReadlineError) -> crate::Diagnostic {
    io_error("read", "the terminal", &std::io::Error::other(error))
}

impl Repl<'_> {
    /// Runs an entry as code or, if it is not that, as a board, timeline or pattern that was pasted.
    fn evaluate(&mut self, entry: &str) -> Result<()> {
        self.entries += 1;
        entry.clone_into(&mut self.last_entry);
        let (source, code) = prompt::read(entry, self.entries, &mut self.interpreter)?;
        self.execute(&source, code)
    }

    /// Runs a script and, if it succeeds, records the code that would do the same.
    fn execute(&mut self, source: &Arc<Source>, code: String) -> Result<()> {
        let console = &self.app.console;
        let value = suite::run_entry(&mut self.interpreter, source, &mut |result: TestResult| {
            // A terminal that has gone is noticed at the next prompt.
            let _ = console.say(&result.summary());
            result.error().filter(|_| !result.passed()).inspect(|error| console.report(error));
        })?;
        let gave_value = !matches!(value, Value::None);
        self.record.add(code, gave_value);
        if gave_value {
            self.interpreter.set(LAST, value);
        }
        Ok(())
    }
}
