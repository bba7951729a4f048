//! The `gardner` command: the only code that sees a terminal.
//!
//! It is part of the library so that it can use the crate's private modules. It is not part of the API.

mod console;
mod fmt;
mod lsp;
mod options;
mod player;
mod progress;
mod repl;
mod scripts;
mod snapshots;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use clap::CommandFactory;

use self::console::Console;
use self::options::{Command, CommandLine, Options};
use crate::budget::Stop;
use crate::code::Code;
use crate::eval::{Interpreter, World};
use crate::host::{Disk, read_stream};
use crate::limits::Limit;
use crate::source::{Diagnostic, Result, Severity, Source, decode, nearest};
use crate::stdlib::{LIBRARY, files, help};
use crate::value::Value;
use crate::{Budget, session};

const FAILURE: u8 = 1;
const INTERRUPTED: u8 = 130;

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let line = CommandLine::read();
    let app = App::new(line.options);
    let ended = match line.command {
        None => app.run(line.script.code, line.script.words),
        Some(Command::Run(script)) => app.run(script.code, script.words),
        Some(Command::Explain { file }) => app.explain(&file),
        Some(Command::Check { files }) => app.check(&files),
        Some(Command::Test { paths, update }) => snapshots::run(&app, &paths, update),
        Some(Command::Fmt { paths, check }) => fmt::run(&app, &paths, check),
        Some(Command::Lsp { .. }) => lsp::run(&app),
        Some(Command::Help { name }) => app.help(name.as_deref()),
        Some(Command::Completions { shell }) => app.completions(shell),
    };
    ExitCode::from(
        ended.and(app.console.flush()).map_or_else(|ending| status_after(&ending, &app.console), |()| 0),
    )
}

/// What every command works with.
struct App {
    options: Options,
    console: Console,
    budget: Budget,
}

impl App {
    fn new(options: Options) -> App {
        let console = Console::new(&options);
        let budget = console.attend(options.budget());
        App { options, console, budget }
    }

    fn interpreter(&self, arguments: Vec<String>) -> Interpreter {
        let mut world = World::new(self.console.clone());
        (world.budget, world.arguments) = (self.budget.clone(), arguments);
        world.disk.take_if(|_| self.options.sandbox);
        Interpreter::new(&LIBRARY, world)
    }

    /// A script that is named on the command line, where `-` is standard input. A sandbox does not hide it.
    fn read_script(&self, path: &Path) -> Result<Arc<Source>> {
        if path != "-" {
            return Disk::default().source(path, Limit::Text, &self.budget);
        }
        let bytes = read_stream("standard input", || Ok(io::stdin()), Limit::Text, &self.budget)?;
        Ok(Source::new("<stdin>", decode(bytes)))
    }

    /// The script that the first word names, unless it seems meant as something else.
    fn read_first_word(&self, word: &str) -> Result<Arc<Source>> {
        if files::is_data(word) {
            return Err(Diagnostic::new(Code::FileFormat, format!("`{word}` is not a script"))
                .help(format!("`gardner explain {word}` describes it, and a script can `load` it")));
        }
        self.read_script(Path::new(word)).map_err(|error| {
            let commands = CommandLine::command();
            error.suggest(nearest(word, commands.get_subcommands().map(clap::Command::get_name)))
        })
    }

    /// Runs `code`, or else the file that the first word names. The other words are its arguments.
    fn run(&self, code: Option<String>, mut words: Vec<String>) -> Result<()> {
        let source = match code {
            Some(code) => session::script("<code>", &code),
            None if !words.is_empty() => self.read_first_word(&words.remove(0))?,
            None if io::stdin().is_terminal() => return repl::run(self),
            None => self.read_script(Path::new("-"))?,
        };
        let mut interpreter = self.interpreter(words);
        self.insist_on_stopping();
        let ended = interpreter.run(&source).map(std::mem::forget);
        // The process is about to end, and freeing a large heap piece by piece would only delay that.
        std::mem::forget(interpreter);
        ended
    }

    /// Ends the process if a script that was told to stop does not. A few steps cannot look at the budget,
    /// such as one `gcd` of integers with millions of digits, or a write to a pipe that nobody empties.
    fn insist_on_stopping(&self) {
        const GRACE: Duration = Duration::from_millis(700);
        let (budget, console) = (self.budget.clone(), self.console.clone());
        let _ = thread::Builder::new().stack_size(1 << 18).spawn(move || {
            while budget.check().is_ok() {
                thread::sleep(GRACE / 10);
            }
            thread::sleep(GRACE);
            if let Err(stop) = budget.check() {
                let ending = stop.into();
                console.report_at_once(&ending);
                std::process::exit(failure_status(&ending).into());
            }
        });
    }

    fn explain(&self, file: &str) -> Result<()> {
        self.run(Some(format!("explain(load({}))", Value::from(file).repr(&self.budget)?)), Vec::new())
    }

    fn check(&self, paths: &[PathBuf]) -> Result<()> {
        let (mut sound, mut files) = (true, Vec::new());
        for path in paths {
            if path.is_dir() { scripts::find(path, &mut files)? } else { files.push(path.clone()) }
        }
        for file in &files {
            self.heed_interruption()?;
            let _watch = self.budget.watch();
            let found = match self.read_script(file) {
                Ok(source) => self.interpreter(Vec::new()).analyse(&source).diagnostics,
                Err(error) => vec![error],
            };
            for diagnostic in found {
                if is_interruption(&diagnostic) {
                    return Err(diagnostic);
                }
                sound &= diagnostic.is_warning();
                self.console.report(&diagnostic);
            }
        }
        if sound { Ok(()) } else { Err(Diagnostic::exit(FAILURE)) }
    }

    /// Fails if Ctrl-C came between two scripts, since each starts its budget afresh.
    fn heed_interruption(&self) -> Result<()> {
        match self.budget.check() {
            Err(stop @ Stop::Cancelled) => Err(stop.into()),
            _ => Ok(()),
        }
    }

    fn help(&self, name: Option<&str>) -> Result<()> {
        let mut commands = CommandLine::command();
        commands.build();
        let usage =
            name.and_then(|name| commands.find_subcommand_mut(name)).map(|command| command.render_help());
        let page = match (name.map(help::page), usage) {
            (None, _) => format!("{}\n`gardner --help` lists the commands and options.", help::overview()),
            (Some(Ok(page)), Some(usage)) => format!("{page}\n\nAs a command: {usage}"),
            (Some(Err(_)), Some(usage)) => usage.to_string(),
            (Some(page), None) => page?,
        };
        self.console.say(page.trim_end())
    }

    fn completions(&self, shell: clap_complete::Shell) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut CommandLine::command(), "gardner", &mut script);
        self.console.say(String::from_utf8_lossy(&script).trim_end())
    }
}

/// Reports how a command ended, and gives the exit status for that.
fn status_after(ending: &Diagnostic, console: &Console) -> u8 {
    if let Severity::Exit(status) = ending.severity() {
        return status;
    }
    console.report(ending);
    failure_status(ending)
}

fn failure_status(ending: &Diagnostic) -> u8 {
    if is_interruption(ending) { INTERRUPTED } else { FAILURE }
}

fn is_interruption(diagnostic: &Diagnostic) -> bool {
    diagnostic.kind() == Code::Interrupted
}
