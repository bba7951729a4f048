//! The command line.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::{Args, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum, ValueHint};
use gardner_base::Budget;

/// The options that protect the user, and so must not be passed to a script by mistake.
const SAFEGUARDS: [&str; 3] = ["--sandbox", "--timeout", "--max-memory"];

/// A small language for sliding puzzles, time-travel paradoxes and Conway's Life.
///
/// Without a script, it starts the REPL. If standard input is not a terminal, it runs that as the script.
#[derive(Parser)]
#[command(name = "gardner", version, disable_help_subcommand = true)]
#[command(override_usage = "gardner [OPTIONS] [FILE | -e CODE] [ARG]...\n       gardner [OPTIONS] COMMAND")]
pub(super) struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    script: Script,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Run a script
    Run(Script),
    /// Describe the board, timeline or pattern in a file
    Explain {
        /// The file, or - for standard input
        #[arg(value_hint = ValueHint::FilePath)]
        file: String,
    },
    /// Check scripts for errors without running them
    Check {
        /// Scripts, or folders to search for them
        #[arg(required = true, value_name = "PATH")]
        files: Vec<PathBuf>,
    },
    /// Run tests, and compare their output with their snapshots
    Test(TestOptions),
    /// Format scripts in the standard style
    Fmt {
        /// Scripts, folders to search for them, or - for standard input and output
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Only list the scripts that would change, and fail if there are any
        #[arg(long)]
        check: bool,
    },
    /// Start the language server, on standard input and output
    Lsp {
        /// Some editors always pass this.
        #[arg(long, hide = true)]
        stdio: bool,
        /// The editor's process, which the server should not outlive.
        #[arg(long = "clientProcessId", hide = true, value_name = "PID")]
        client_process_id: Option<u32>,
    },
    /// Show the help for a function, topic or command
    Help {
        /// What to describe [default: list all functions and topics]
        name: Option<String>,
    },
    /// Print a tab completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub(super) struct Script {
    /// Run CODE instead of a file
    #[arg(short = 'e', value_name = "CODE", allow_hyphen_values = true)]
    pub code: Option<String>,
    /// Print the lines that took the most time, when the script ends or is stopped
    #[arg(long)]
    pub profile: bool,
    /// The script (- for standard input), followed by its arguments
    #[arg(value_name = "FILE", trailing_var_arg = true, value_hint = ValueHint::FilePath)]
    pub words: Vec<String>,
}

#[derive(Args, Clone)]
pub(super) struct TestOptions {
    /// Scripts, or folders to search for them
    #[arg(value_name = "PATH", default_value = ".")]
    pub paths: Vec<PathBuf>,
    /// Run only the tests whose name or file contains TEXT
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub filter: Option<String>,
    /// Make --filter match only a test's whole name
    #[arg(long, requires = "filter")]
    pub exact: bool,
    /// Write the snapshots that are missing or different
    #[arg(long)]
    pub update: bool,
    /// Show each difference from a snapshot, and ask whether to accept it
    #[arg(long, conflicts_with_all = ["update", "format"])]
    pub review: bool,
    /// If no test fails, delete the snapshots whose script or test no longer exists
    #[arg(long)]
    pub prune: bool,
    /// How to report the results
    #[arg(long, value_name = "FORMAT", default_value = "human")]
    pub format: ReportFormat,
}

#[derive(Args)]
#[command(next_help_heading = "General options")]
pub(super) struct Options {
    /// The number of threads to use [default: one per core]
    #[arg(long, global = true, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// The approximate memory limit, such as 500M or 2G [default: half of what is available]
    #[arg(long, global = true, value_name = "SIZE", value_parser = size)]
    pub max_memory: Option<u64>,
    /// The time limit for each script, test or REPL entry
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Do not let scripts use files or run programs
    #[arg(long, global = true)]
    pub sandbox: bool,
    /// When to use colour; auto means on a terminal, unless NO_COLOR is set
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// How to print errors and warnings
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human")]
    pub error_format: ErrorFormat,
    /// Use vi key bindings in the REPL
    #[arg(long)]
    pub vi: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum ErrorFormat {
    Human,
    Json,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum ReportFormat {
    Human,
    Json,
    Junit,
}

impl CommandLine {
    /// Parses a command line. What follows `-e CODE` is the script's, like what follows a file.
    pub fn read(mut words: Vec<OsString>) -> Result<(Command, Options), clap::Error> {
        let after_code = words.iter().position(|word| word == "-e").map(|flag| flag + 2);
        if let Some(end) = after_code.filter(|&end| end < words.len())
            && let Ok(line) = CommandLine::try_parse_from(&words[..end])
            && let (Some(Command::Run(script)), _) | (None, script) = (&line.command, &line.script)
            && script.code.is_some()
        {
            words.insert(end, "--".into());
        }
        let mut parser = CommandLine::command().color(colour_asked(&words));
        let line = CommandLine::from_arg_matches(&parser.try_get_matches_from_mut(words)?)?;
        let (profile, mut command) = (line.script.profile, line.command.unwrap_or(Command::Run(line.script)));
        let checked = match &mut command {
            Command::Run(script) => {
                script.profile |= profile;
                script.check_arguments()
            }
            _ if profile => Err("'--profile' is only for running a script".to_owned()),
            _ => Ok(()),
        };
        checked.map_err(|message| parser.error(ErrorKind::UnknownArgument, message))?;
        Ok((command, line.options))
    }
}

/// The value of `--color`, for messages about a command line that cannot be parsed.
fn colour_asked(words: &[OsString]) -> ColorChoice {
    let parts: Vec<&str> =
        words.iter().filter_map(|word| word.to_str()).flat_map(|word| word.splitn(2, '=')).collect();
    parts
        .windows(2)
        .find(|pair| pair[0] == "--color")
        .and_then(|pair| pair[1].parse().ok())
        .unwrap_or_default()
}

impl Command {
    pub fn runs_one_script(&self) -> bool {
        match self {
            Command::Run(script) => !script.is_repl(),
            other => matches!(other, Command::Explain { .. }),
        }
    }
}

impl Script {
    pub fn is_repl(&self) -> bool {
        self.code.is_none() && self.words.is_empty() && io::stdin().is_terminal()
    }

    /// Refuses a safeguard among the arguments, unless `--` comes before it.
    /// Removes a `--` that does that job, or that is the first argument.
    fn check_arguments(&mut self) -> Result<(), String> {
        let first = usize::from(self.code.is_none());
        let arguments = self.words.get(first..).unwrap_or_default();
        let safeguard = arguments
            .iter()
            .filter_map(|word| word.split('=').next())
            .enumerate()
            .find(|(_, option)| SAFEGUARDS.contains(option));
        let search = safeguard.map_or(1, |(at, _)| at);
        match (arguments.iter().take(search).position(|word| word == "--"), safeguard) {
            (Some(separator), _) => drop(self.words.remove(first + separator)),
            (None, Some((_, option))) => {
                return Err(format!(
                    "'{option}' has no effect after the script\n\n  \
                     tip: put it before the script, or write '-- {option}' to pass it as an argument"
                ));
            }
            (None, None) => {}
        }
        Ok(())
    }
}

impl Options {
    pub fn budget(&self) -> Budget {
        let budget = self.threads.into_iter().fold(Budget::default(), Budget::with_threads);
        let budget = self.max_memory.into_iter().fold(budget, Budget::with_memory);
        self.timeout.into_iter().fold(budget, Budget::with_timeout)
    }
}

/// Bytes, perhaps with a binary unit: `500M`, `1.5GiB`.
fn size(text: &str) -> Result<u64, &'static str> {
    let text = text.trim().to_ascii_uppercase();
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
    let prefix = unit.trim().trim_end_matches('B').trim_end_matches('I');
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == prefix);
    match (text[..text.len() - unit.len()].parse::<f64>(), power) {
        (Ok(number), Some(power)) if number > 0.0 => Ok((number * 1024f64.powi(power as i32)) as u64),
        _ => Err("write a size such as 500M or 2G"),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time =
        text.trim_end_matches('s').parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a number of seconds, such as 10 or 0.5")
}
