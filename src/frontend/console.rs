//! Runs scripts, tests and entries for a frontend.

use std::rc::Rc;
use std::sync::Arc;

use gardner_base::{Budget, Code};
use gardner_puzzle::Solver;

use super::Frontend;
use super::host::FrontendHost;
use crate::eval::{Interpreter, World, with_stack};
use crate::host::{Capture, Disk, FileSystem};
use crate::prompt::{self, LAST};
use crate::source::{Diagnostic, Result, Severity, Source};
use crate::stdlib::LIBRARY;
use crate::suite::{self, Listener, TestResult};
use crate::syntax;
use crate::value::Value;

/// The exit status, which is also 1 if a test failed; or the error.
pub type Ending = Result<u8, Diagnostic>;

/// An interpreter whose output goes to a frontend.
pub struct Console {
    frontend: Rc<dyn Frontend>,
    interpreter: Interpreter,
    code: String,
    entries: usize,
}

impl Console {
    /// A console with no variables, and the files of the working folder.
    pub fn new(frontend: Rc<dyn Frontend>, budget: Budget) -> Console {
        let interpreter = interpreter(&frontend, budget, Some(Disk::default()));
        Console { frontend, interpreter, code: String::new(), entries: 0 }
    }

    /// Gives scripts other files.
    pub fn set_files(&mut self, files: impl FileSystem + 'static) {
        self.interpreter.world.disk = Some(Disk::new(files));
    }

    /// Lets scripts run other programs.
    #[must_use]
    pub fn with_programs(mut self) -> Console {
        let disk = &mut self.interpreter.world.disk;
        *disk = disk.take().map(Disk::with_programs);
        self
    }

    /// Runs a script with no variables from before.
    pub fn run(&mut self, name: &str, text: &str) -> Ending {
        let source = self.reset(name, text);
        let ended = self.interpreter.run(&source);
        self.conclude(ended, 0)
    }

    /// Runs a script's named tests, with no variables from before.
    pub fn test(&mut self, name: &str, text: &str) -> Ending {
        let (source, streams) = (self.reset(name, text), Capture::default());
        streams.0.borrow_mut().input = self.frontend.input();
        let host = std::mem::replace(&mut self.interpreter.world.host, Box::new(streams.clone()));
        let mut results = Results::new(&*self.frontend, streams.clone());
        let top = suite::run(&mut self.interpreter, &streams, &source, &|_| true, &mut results).top;
        self.interpreter.world.host = host;
        results.ended(top);
        Ok(results.status)
    }

    /// Does what the REPL does with an entry, apart from its `:` commands.
    pub fn enter(&mut self, entry: &str) -> Ending {
        self.interpreter.world.is_interactive = true;
        let _watch = self.interpreter.world.budget.watch();
        if let Some(("help" | ":help" | "?", topic)) = prompt::command(entry, &self.interpreter)
            && let Some(page) = prompt::help(topic, &self.interpreter)
        {
            self.frontend.print(&(page? + "\n"));
            return Ok(0);
        }
        if entry.trim_start().starts_with(':') {
            let message = "only the REPL in a terminal has commands that start with `:`";
            return Err(Diagnostic::new(Code::UnexpectedSyntax, message).help("`help` works here too"));
        }
        self.entries += 1;
        let (source, _) = prompt::read(entry, self.entries, &mut self.interpreter)?;
        self.remember(&source);
        let mut results = Results::new(&*self.frontend, Capture::default());
        let ended = suite::run_entry(&mut self.interpreter, &source, &mut results);
        self.conclude(ended, results.status)
    }

    /// The code that has run. A [`Document`](super::Document) that starts with it knows the console's names.
    pub fn code(&self) -> &str {
        &self.code
    }

    fn reset(&mut self, name: &str, text: &str) -> Arc<Source> {
        let old = &mut self.interpreter.world;
        let mut fresh = interpreter(&self.frontend, old.budget.clone(), old.disk.take());
        // The solver's tables pass from run to run, since there may be no cache folder.
        *fresh.world.kept() = old.kept::<Option<Solver>>().take();
        (self.interpreter, self.code, self.entries) = (fresh, String::new(), 0);
        let source = Source::new(name, text);
        self.remember(&source);
        source
    }

    /// A syntax error would hide every name that follows it.
    fn remember(&mut self, source: &Arc<Source>) {
        if with_stack(|| syntax::parse(source).is_ok()) {
            self.code.extend([source.text(), "\n"]);
        }
    }

    fn conclude(&mut self, ended: Result<Value>, status: u8) -> Ending {
        match ended {
            Ok(Value::None) => {}
            Ok(value) => self.interpreter.set(LAST, value),
            Err(ending) if let Severity::Exit(status) = ending.severity() => return Ok(status),
            Err(error) => return Err(error),
        }
        Ok(status)
    }
}

/// Passes on the results of tests as they come.
struct Results<'a> {
    frontend: &'a dyn Frontend,
    /// Where the warnings wait.
    streams: Capture,
    status: u8,
}

impl Results<'_> {
    fn new(frontend: &dyn Frontend, streams: Capture) -> Results<'_> {
        Results { frontend, streams, status: 0 }
    }

    fn pass_warnings(&self) {
        self.streams.0.borrow_mut().warnings.drain(..).for_each(|warning| self.frontend.warn(&warning));
    }
}

impl Listener for Results<'_> {
    fn started(&mut self, name: &str) {
        self.pass_warnings();
        self.frontend.test_started(name);
    }

    fn ended(&mut self, result: TestResult) {
        self.pass_warnings();
        self.frontend.test_ended(&result);
        self.status |= u8::from(!result.passed());
    }
}

fn interpreter(frontend: &Rc<dyn Frontend>, budget: Budget, disk: Option<Disk>) -> Interpreter {
    let mut world = World::new(FrontendHost::new(frontend));
    (world.budget, world.disk) = (budget, disk);
    let mut interpreter = Interpreter::new(&LIBRARY, world);
    interpreter.set(LAST, Value::None);
    interpreter
}
