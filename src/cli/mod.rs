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
mod supervisor;
mod terminal;
mod test;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use clap::CommandFactory;
use gardner_base::{Budget, Code};

use self::console::Console;
use self::options::{Command, CommandLine, Options, Script};
use self::supervisor::Supervisor;
use crate::eval::{Interpreter, World};
use crate::host::{Disk, output_error};
use crate::session;
use crate::source::{Diagnostic, Result, Severity, Source, nearest};
use crate::stdlib::{LIBRARY, files, help};
use crate::value::Value;

const FAILURE: u8 = 1;

/// Runs a command line, whose first word is the program, and gives the exit status.
pub fn run(words: Vec<OsString>) -> u8 {
    let (command, options) = match CommandLine::read(words) {
        Ok(line) => line,
        Err(message) => return print_usage(&message),
    };
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    limit_malloc_arenas();
    let app = App::new(options);
    // The limits of one script also cover the wait for its text, and for the reader of its output.
    let _watch = command.runs_one_script().then(|| app.budget.watch());
    let ended = match command {
        Command::Run(script) => app.run(script),
        Command::Explain { file } => app.explain(&file),
        Command::Check { files } => app.for_each_script(&files, |file| app.check(file)),
        Command::Test(options) => test::run(&app, &options),
        Command::Fmt { paths, check } => {
            app.for_each_script(&paths, |file| fmt::format_file(&app, file, check))
        }
        Command::Lsp { client_process_id, .. } => lsp::run(&app, client_process_id),
        Command::Help { name } => app.help(name.as_deref()),
        Command::Completions { shell } => app.completions(shell),
    };
    let ending = ended.and(app.console.flush()).err();
    let status = ending.as_ref().map_or(0, |ending| status_after(ending, &app.console));
    app.supervisor.finish(ending.as_ref().is_some_and(is_interruption));
    status
}

/// Prints the help, the version or an error in the command line.
fn print_usage(message: &clap::Error) -> u8 {
    match message.print().and_then(|()| io::stdout().flush()) {
        Err(error) if !message.use_stderr() && error.kind() != io::ErrorKind::BrokenPipe => {
            let _ = io::stderr().write_all(output_error(&error).render().as_bytes());
            FAILURE
        }
        _ => message.exit_code() as u8,
    }
}

/// glibc reserves 64 MiB of address space for each thread's allocations, which would use up a small `ulimit -v`.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "no crate wraps `mallopt` safely")]
fn limit_malloc_arenas() {
    if let Some(bytes) = rustix::process::getrlimit(rustix::process::Resource::As).current {
        // SAFETY: the call takes two integers, and no other thread is running yet.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, (bytes >> 29).clamp(1, 1024) as i32) };
    }
}

/// What every command works with.
struct App {
    options: Options,
    console: Console,
    budget: Budget,
    supervisor: Supervisor,
}

impl App {
    fn new(options: Options) -> App {
        let console = Console::new(&options);
        let (budget, supervisor) = (console.show_progress(options.budget()), Supervisor::start(&console));
        supervisor.supervise(&budget);
        App { options, console, budget, supervisor }
    }

    fn interpreter(&self, arguments: Vec<String>) -> Interpreter {
        let mut world = World::new(self.console.clone());
        (world.budget, world.arguments) = (self.budget.clone(), arguments);
        world.disk = (!self.options.sandbox).then(|| Disk::default().with_programs());
        Interpreter::new(&LIBRARY, world)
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

    /// Runs the code, or else the file that the first word names. The other words are its arguments.
    fn run(&self, script: Script) -> Result<()> {
        if script.is_repl() {
            self.supervisor.make_interactive();
            return terminal::protect(terminal::UNDO_REPL, || repl::run(self));
        }
        let Script { code, profile, mut words } = script;
        let source = match code {
            Some(code) => session::script("<code>", &code),
            None if !words.is_empty() => self.read_first_word(&words.remove(0))?,
            None => self.read_script(Path::new("-"))?,
        };
        let mut interpreter = self.interpreter(words);
        let sampler = profile.then(|| interpreter.start_profile());
        let ended = interpreter.run_last(&source).map(std::mem::forget);
        if let Some(sampler) = sampler {
            self.console.complain(&interpreter.finish_profile(sampler).to_string());
        }
        // The process is about to end, and freeing a large heap piece by piece would only delay that.
        std::mem::forget(interpreter);
        ended
    }

    fn explain(&self, file: &str) -> Result<()> {
        let code = format!("explain(load({}))", Value::from(file).repr(&self.budget)?);
        self.run(Script { code: Some(code), profile: false, words: Vec::new() })
    }

    /// Reports what is wrong with a script, and says whether it could run.
    fn check(&self, path: &Path) -> Result<bool> {
        let found = self.interpreter(Vec::new()).analyse(&self.read_script(path)?).diagnostics;
        if let Some(interruption) = found.iter().find(|diagnostic| is_interruption(diagnostic)) {
            return Err(interruption.clone());
        }
        found.iter().for_each(|diagnostic| self.console.report(diagnostic));
        Ok(found.iter().all(Diagnostic::is_warning))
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
    FAILURE
}

fn is_interruption(diagnostic: &Diagnostic) -> bool {
    diagnostic.kind() == Code::Interrupted
}
