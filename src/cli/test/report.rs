//! Reports the results of tests to a person, or as JSON or JUnit XML.

use std::path::Path;

use gardner_base::Code;
use gardner_base::wording::counted;

use serde::Serialize;

use super::compare::TestStatus;
use super::diff::first_lines;
use super::junit;
use super::script::ScriptRun;
use crate::cli::App;
use crate::cli::options::{Options, ReportFormat, TestOptions};
use crate::source::{Result, json_line, visible};
use crate::suite::TestResult;

/// The most lines of a failed test's output that are shown.
const OUTPUT_LINES: usize = 50;

/// The most commands that are listed for running failed tests again.
const RERUNS: usize = 20;

/// ANSI colour codes.
const RED: u8 = 31;
const GREEN: u8 = 32;
const YELLOW: u8 = 33;
const CYAN: u8 = 36;

#[derive(Default)]
pub(super) struct Tally {
    pub passed: usize,
    pub updated: usize,
    pub failed: usize,
    /// The failures that are only a difference from a snapshot.
    differing: usize,
    pub obsolete: usize,
}

impl Tally {
    pub fn tests(&self) -> usize {
        self.passed + self.updated + self.failed
    }
}

/// A line of `--format json`.
#[derive(Serialize)]
struct JsonResult<'a> {
    file: &'a str,
    name: Option<&'a str>,
    status: &'a str,
    seconds: f64,
    message: Option<String>,
}

pub(super) struct Reporter<'a> {
    app: &'a App,
    options: &'a TestOptions,
    pub tally: Tally,
    /// The commands that rerun the first failed tests.
    reruns: Vec<String>,
    junit: quick_junit::Report,
    /// Whether the last thing printed was the details of a failure, which a blank line must follow.
    needs_gap: bool,
}

impl<'a> Reporter<'a> {
    pub fn new(app: &'a App, options: &'a TestOptions) -> Reporter<'a> {
        let junit = quick_junit::Report::new("gardner");
        Reporter { app, options, tally: Tally::default(), reruns: Vec::new(), junit, needs_gap: false }
    }

    pub fn script(&mut self, run: &ScriptRun, verdicts: &[(&TestResult, TestStatus)]) -> Result<()> {
        // `--timeout` also covers a reader that has stalled.
        let _watch = self.app.budget.watch();
        let (file, mut cases) = (run.path.to_string_lossy(), Vec::new());
        for (result, verdict) in verdicts {
            let (status, count) = match verdict {
                TestStatus::Passed => ("passed", &mut self.tally.passed),
                TestStatus::Updated => ("updated", &mut self.tally.updated),
                TestStatus::Differs { .. } | TestStatus::Failed => ("failed", &mut self.tally.failed),
            };
            *count += 1;
            self.tally.differing += usize::from(matches!(verdict, TestStatus::Differs { .. }));
            let failure = reason(result, verdict).map(|why| (why, evidence(result, verdict)));
            if failure.is_some() && self.reruns.len() < RERUNS {
                self.reruns.push(self.rerun_command(run, result.name()));
            }
            match self.options.format {
                ReportFormat::Human => self.describe(run, result, verdict)?,
                ReportFormat::Junit => cases.push(junit::case(&file, result, failure)),
                // A script with tests has a line for its top level only if that failed.
                ReportFormat::Json if result.name().is_none() && run.has_tests() && failure.is_none() => {
                    self.app.console.complain(&(self.line(YELLOW, status, &run.path, None) + "\n"));
                }
                ReportFormat::Json => {
                    let message =
                        failure.map(|(why, evidence)| format!("{why}\n{evidence}").trim_end().to_owned());
                    let seconds = result.time.as_micros() as f64 / 1e6;
                    let row = JsonResult { file: &file, name: result.name(), status, seconds, message };
                    self.app.console.say(&json_line(&row))?;
                }
            }
        }
        junit::add_suite(&mut self.junit, &file, cases);
        Ok(())
    }

    /// Shows a change that is up for review.
    pub fn change(&self, run: &ScriptRun, result: &TestResult, diff: &str) -> Result<()> {
        let heading = self.line(CYAN, "review", &run.path, result.name());
        self.app.console.say(&format!("\n{heading}\n{}", self.paint_diff(diff)))
    }

    /// Lists a snapshot, or a section of one, that has no script or test.
    pub fn obsolete(&mut self, snapshot: &Path, section: Option<&str>, is_pruned: bool) -> Result<()> {
        self.tally.obsolete += 1;
        self.note(if is_pruned { "pruned" } else { "obsolete" }, snapshot, section)
    }

    /// Says something about a snapshot. In a report for programs, that goes to standard error.
    pub fn note(&mut self, word: &str, snapshot: &Path, section: Option<&str>) -> Result<()> {
        let line = self.line(YELLOW, word, snapshot, section);
        if self.options.format == ReportFormat::Human {
            return self.say(&line);
        }
        self.app.console.complain(&(line + "\n"));
        Ok(())
    }

    pub fn finish(self) -> Result<Tally> {
        let _watch = self.app.budget.watch();
        match self.options.format {
            ReportFormat::Human if self.tally.tests() > 0 => self.summarise()?,
            ReportFormat::Junit => self.app.console.say(junit::xml(&self.junit)?.trim_end())?,
            _ => {}
        }
        self.app.console.flush().map(|()| self.tally)
    }

    fn describe(&mut self, run: &ScriptRun, result: &TestResult, verdict: &TestStatus) -> Result<()> {
        let Some(why) = reason(result, verdict) else {
            let (colour, word) =
                if let TestStatus::Updated = verdict { (YELLOW, "updated") } else { (GREEN, "ok") };
            return self.say(&self.line(colour, word, &run.path, result.name()));
        };
        self.say(&format!("{}: {}", self.line(RED, "FAILED", &run.path, result.name()), one_line(why)))?;
        let console = &self.app.console;
        match verdict {
            TestStatus::Differs { .. } if self.options.review => return Ok(()),
            TestStatus::Differs { diff, .. } => console.say(&self.paint_diff(diff))?,
            _ => {
                printed(result).try_for_each(|text| console.say(&text))?;
                result.error().inspect(|error| console.report(error));
                how_to_expect(run, result).into_iter().try_for_each(|advice| console.say(&advice))?;
            }
        }
        self.needs_gap = true;
        Ok(())
    }

    fn say(&mut self, line: &str) -> Result<()> {
        let gap = if std::mem::take(&mut self.needs_gap) { "\n" } else { "" };
        self.app.console.say(&format!("{gap}{line}"))
    }

    fn summarise(&self) -> Result<()> {
        let Tally { passed, updated, failed, differing, obsolete } = self.tally;
        let mut text = String::new();
        if failed > 0 {
            text += &format!("\nTo run a failed test again:\n  {}\n", self.reruns.join("\n  "));
        }
        if failed > RERUNS {
            text += &format!("  … and {} more\n", failed - RERUNS);
        }
        if differing > 0 && !self.options.review {
            text += "\nTo accept new output, add `--review` to choose each change, or `--update` to take them all.\n";
        }
        if obsolete > 0 && !self.options.prune {
            text += "\nTo delete obsolete snapshots, whose script or test is gone, add `--prune`.\n";
        } else if obsolete > 0 && failed > 0 {
            text += "\nNothing was pruned, because a test failed.\n";
        }
        let updates = if updated > 0 { format!(", {updated} updated") } else { String::new() };
        let totals =
            format!("{}: {passed} passed{updates}, {failed} failed", counted(self.tally.tests(), "test"));
        let totals = self.paint(if failed > 0 { RED } else { GREEN }, &totals);
        self.app.console.say(&format!("{text}\n{totals}"))
    }

    fn rerun_command(&self, run: &ScriptRun, test: Option<&str>) -> String {
        let path = run.path.to_string_lossy();
        let mut words = vec![if path.starts_with('-') { format!("./{path}") } else { path.to_string() }];
        if let Some(name) = test {
            // A control character cannot be shown, but the text around it may identify the test.
            let filter = name.split(|c| visible(c) != c).max_by_key(|piece| piece.len()).unwrap_or(name);
            let others_match = path.contains(filter)
                || run.names.iter().any(|other| other != name && other.contains(filter));
            words.extend(["--filter".to_owned(), filter.to_owned()]);
            words.extend((others_match && filter == name).then(|| "--exact".to_owned()));
        }
        let Options { timeout, max_memory, sandbox, .. } = self.app.options;
        let mut command = shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default();
        command.extend(timeout.map(|time| format!(" --timeout {}", time.as_secs_f64())));
        command.extend(max_memory.map(|bytes| format!(" --max-memory {bytes}")));
        command.extend(sandbox.then_some(" --sandbox"));
        format!("gardner test {}", one_line(&command))
    }

    fn line(&self, colour: u8, word: &str, path: &Path, test: Option<&str>) -> String {
        let test = test.map(|name| format!(" › {name}")).unwrap_or_default();
        self.paint(colour, &format!("{word:8}")) + &one_line(&format!(" {}{test}", path.display()))
    }

    fn paint_diff(&self, diff: &str) -> String {
        let paint = |line: &str| match line.chars().next() {
            Some('-') => self.paint(RED, line),
            Some('+') => self.paint(GREEN, line),
            Some('@') => self.paint(CYAN, line),
            _ => line.to_owned(),
        };
        diff.lines().map(paint).collect::<Vec<_>>().join("\n")
    }

    fn paint(&self, colour: u8, text: &str) -> String {
        if self.app.console.has_colour() { format!("\x1b[{colour}m{text}\x1b[0m") } else { text.to_owned() }
    }
}

/// Why a test failed, if it did.
fn reason<'a>(result: &'a TestResult, verdict: &TestStatus) -> Option<&'a str> {
    match verdict {
        TestStatus::Differs { is_new: true, .. } => Some("its output has no snapshot yet"),
        TestStatus::Differs { .. } => Some("its output differs from its snapshot"),
        _ => result.failure(),
    }
}

/// The diff or the diagnostic behind a failure, without colour.
fn evidence(result: &TestResult, verdict: &TestStatus) -> String {
    match verdict {
        TestStatus::Differs { diff, .. } => diff.clone(),
        _ => result.error().map(|error| error.render()).unwrap_or_default(),
    }
}

/// What a failed test printed, under headings.
fn printed(result: &TestResult) -> impl Iterator<Item = String> {
    let streams = [("output", result.output()), ("error output", &result.error_output)];
    let shown = streams.into_iter().filter(|(_, text)| !text.is_empty());
    shown.map(|(name, text)| format!("── {name} ──\n{}", first_lines(text, OUTPUT_LINES)))
}

/// Advice for an error that is often the point of a scenario.
fn how_to_expect(run: &ScriptRun, result: &TestResult) -> Option<String> {
    let code =
        result.error().filter(|error| matches!(error.kind(), Code::Paradox | Code::Unsolvable))?.code();
    let change = match result.name() {
        Some(_) => format!("write `fails \"{code}\"` after the test's name"),
        None if run.declares_tests() => return None,
        None => format!("add the line `# expect: {code}`"),
    };
    Some(format!("If this error is intended, {change}."))
}

fn one_line(text: &str) -> String {
    text.chars().map(visible).collect()
}
