//! Runs one whole process, and measures it.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::stopwatch;

/// The folder that commands run in, where rows keep their inputs and gardner its cache.
pub fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers")
}

/// A program, what it is given, and how to find the answer in what it prints.
#[derive(Clone)]
pub struct Command {
    program: String,
    arguments: Vec<String>,
    variables: Vec<(&'static str, PathBuf)>,
    input: String,
    answer: fn(&str) -> String,
    status: i32,
}

/// What one run printed, and what it took.
pub struct Outcome {
    pub output: String,
    pub answer: String,
    pub time: Duration,
    pub peak_bytes: u64,
}

impl Command {
    pub fn new(program: &str, arguments: &[&str]) -> Command {
        Command {
            program: program.to_owned(),
            arguments: arguments.iter().map(|&argument| argument.to_owned()).collect(),
            variables: Vec::new(),
            input: String::new(),
            answer: |output| output.lines().next().unwrap_or_default().to_owned(),
            status: 0,
        }
    }

    /// The release binary, on a script. Its cache is the folder `cache` in [`scratch`].
    pub fn gardner(script: &str) -> Command {
        Command::new(env!("CARGO_BIN_EXE_gardner"), &["-e", script])
            .variable("GARDNER_CACHE", scratch().join("cache"))
    }

    pub fn on_one_thread(mut self) -> Command {
        self.arguments.splice(..0, ["--threads".to_owned(), "1".to_owned()]);
        self
    }

    pub fn variable(mut self, name: &'static str, path: PathBuf) -> Command {
        self.variables.push((name, path));
        self
    }

    /// Gives the program its standard input.
    pub fn input(self, input: String) -> Command {
        Command { input, ..self }
    }

    /// Says how to find the answer, which is otherwise the first line of the output.
    pub fn answer(self, answer: fn(&str) -> String) -> Command {
        Command { answer, ..self }
    }

    /// Says which exit status to expect, if not 0.
    pub fn status(self, status: i32) -> Command {
        Command { status, ..self }
    }

    pub fn program(&self) -> &str {
        &self.program
    }

    /// A program that is not installed gives an error of the kind `NotFound`.
    pub fn run(&self) -> io::Result<Outcome> {
        let input = scratch().join("input");
        fs::write(&input, &self.input)?;
        let mut command = stopwatch::around(&self.program)?;
        command.args(&self.arguments).envs(self.variables.iter().cloned()).current_dir(scratch());
        let end = command.stdin(File::open(input)?).output()?;
        // The stopwatch prints nothing, and succeeds, if the program is missing.
        if end.status.code() != Some(if end.stdout.is_empty() { 0 } else { self.status }) {
            return Err(io::Error::other(format!(
                "{}\n{}",
                self.program,
                String::from_utf8_lossy(&end.stderr)
            )));
        }
        let (time, peak_bytes) = stopwatch::read(&String::from_utf8_lossy(&end.stdout))?;
        let output = fs::read_to_string(scratch().join(stopwatch::OUTPUT))?;
        Ok(Outcome { answer: (self.answer)(&output), output, time, peak_bytes })
    }
}
