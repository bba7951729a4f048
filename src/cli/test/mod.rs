//! `gardner test`: runs scripts and their named tests, and compares what they print with their snapshots.

mod compare;
mod conflict;
mod diff;
mod discover;
mod junit;
mod parallel;
mod report;
mod review;
mod script;
mod snapshot;

use std::path::{Path, PathBuf};

use gardner_base::Code;
use gardner_base::wording::nearest;

use self::compare::{SnapshotFile, TestStatus};
use self::report::Reporter;
use self::review::Answer;
use self::script::ScriptRun;
use super::options::TestOptions;
use super::{App, FAILURE};
use crate::source::{Diagnostic, Result, Severity};
use crate::suite::TestResult;

pub(super) fn run(app: &App, options: &TestOptions) -> Result<()> {
    // A closed pipe is a good end for a script. Here it must not hide a failure, or the tests that never ran.
    let is_cut_short = |ending: &Diagnostic| ending.severity() == Severity::Exit(0);
    run_all(app, options)
        .map_err(|ending| if is_cut_short(&ending) { Diagnostic::exit(FAILURE) } else { ending })
}

fn run_all(app: &App, options: &TestOptions) -> Result<()> {
    let found = discover::discover(&options.paths)?;
    let answer = if options.update { Answer::AcceptAll } else { Answer::RejectAll };
    let (reporter, standing_answer) = (Reporter::new(app, options), (!options.review).then_some(answer));
    let mut runner = Runner { app, options, reporter, standing_answer, obsolete: Vec::new() };
    let mut names = Vec::new();
    parallel::run_each(app, options, &found.scripts, |run| {
        names.extend(run.names.iter().cloned());
        runner.conclude(run)
    })?;
    runner.list_or_prune(&found.orphans)?;

    let tally = runner.reporter.finish()?;
    match &options.filter {
        _ if tally.failed > 0 => Err(Diagnostic::exit(FAILURE)),
        _ if tally.tests() > 0 || options.prune && tally.obsolete > 0 => Ok(()),
        Some(filter) if !found.scripts.is_empty() => {
            Err(Diagnostic::new(Code::NotFound, format!("no test or file matches `{filter}`"))
                .suggest(nearest(filter, names.iter().map(String::as_str))))
        }
        _ => Err(Diagnostic::new(Code::NotFound, "there are no scripts to test")
            .help("tests are in files called NAME.gdn, where NAME does not start with `_`")),
    }
}

impl TestOptions {
    fn selects_file(&self, path: &Path) -> bool {
        self.filter.as_ref().is_none_or(|filter| !self.exact && path.to_string_lossy().contains(filter))
    }

    fn selects_test(&self, name: &str) -> bool {
        self.filter
            .as_ref()
            .is_none_or(|filter| if self.exact { name == filter } else { name.contains(filter) })
    }
}

struct Runner<'a> {
    app: &'a App,
    options: &'a TestOptions,
    reporter: Reporter<'a>,
    /// The answer for every change to a snapshot, or `None` to ask about each.
    standing_answer: Option<Answer>,
    /// The scripts whose snapshots have obsolete sections, with the titles of those.
    obsolete: Vec<(ScriptRun, Vec<String>)>,
}

impl Runner<'_> {
    /// Compares a script's results with its snapshot, makes any changes to that, and reports.
    fn conclude(&mut self, mut run: ScriptRun) -> Result<()> {
        if let Some(interruption) = run.error_of_kind(Code::Interrupted) {
            return Err(interruption.clone());
        }
        let Some(top) = run.results.first() else { return Ok(()) };
        run.warnings.iter().for_each(|warning| self.app.console.report(warning));
        let may_regenerate =
            self.options.update && run.is_whole && run.results.iter().all(TestResult::passed);
        let mut file = match SnapshotFile::open(&run, may_regenerate) {
            Ok(file) => file,
            Err(error) => return self.report_unusable_snapshot(&run, error),
        };
        let is_migrating = self.options.update && file.is_outdated && top.passed();

        let mut verdicts = Vec::new();
        for result in &run.results {
            // The top level runs for the sake of any test, but its output counts only if the script was chosen.
            if result.name().is_some() || run.is_whole || !result.passed() {
                verdicts.push((result, self.settle(&run, &mut file, result)?));
            }
        }
        if let Some(Err(error)) = (is_migrating || !file.accepted.is_empty()).then(|| file.save()) {
            return self.report_unusable_snapshot(&run, error);
        }
        if run.has_tests() {
            verdicts.retain(|(result, verdict)| {
                result.name().is_some() || !matches!(verdict, TestStatus::Passed)
            });
        }
        self.reporter.script(&run, &verdicts)?;
        if is_migrating {
            self.reporter.note("migrated", &file.path, None)?;
        }

        let titles = file.obsolete_sections();
        if !titles.is_empty() {
            run.results.truncate(1);
            self.obsolete.push((run, titles));
        }
        Ok(())
    }

    /// This waits for the last test. If any has failed, an obsolete snapshot may be a renamed test's only one.
    fn list_or_prune(&mut self, orphans: &[PathBuf]) -> Result<()> {
        let is_pruning = self.options.prune && self.reporter.tally.failed == 0;
        for (run, titles) in &self.obsolete {
            if is_pruning {
                SnapshotFile::open(run, false)?.prune(titles)?;
            }
            let snapshot = run.path.with_extension("snap");
            titles.iter().try_for_each(|title| self.reporter.obsolete(&snapshot, Some(title), is_pruning))?;
        }
        let orphans = orphans.iter().map(|path| path.strip_prefix(".").unwrap_or(path));
        for orphan in orphans.filter(|orphan| self.options.selects_file(orphan)) {
            is_pruning.then(|| compare::delete(orphan)).transpose()?;
            self.reporter.obsolete(orphan, None, is_pruning)?;
        }
        Ok(())
    }

    /// Judges a result and, if only its transcript differs, accepts or rejects that.
    fn settle<'r>(
        &mut self,
        run: &ScriptRun,
        file: &mut SnapshotFile<'r>,
        result: &'r TestResult,
    ) -> Result<TestStatus> {
        let verdict = file.judge(result);
        let TestStatus::Differs { diff, .. } = &verdict else { return Ok(verdict) };
        let answer = match self.standing_answer {
            Some(answer) => answer,
            None => self.reporter.change(run, result, diff).and_then(|()| review::ask(&self.app.console))?,
        };
        self.standing_answer =
            Some(answer).filter(|answer| matches!(answer, Answer::AcceptAll | Answer::RejectAll));
        if matches!(answer, Answer::Reject | Answer::RejectAll) {
            return Ok(verdict);
        }
        file.accepted.push(result);
        // Ctrl-C at the next question must not lose this answer.
        if answer == Answer::Accept {
            file.save()?;
        }
        Ok(TestStatus::Updated)
    }

    fn report_unusable_snapshot(&mut self, run: &ScriptRun, error: Diagnostic) -> Result<()> {
        let failure = TestResult::failed(None, &error.to_string(), Some(error));
        let failures = run.results.iter().filter(|result| !result.passed()).chain([&failure]);
        self.reporter.script(run, &failures.map(|result| (result, TestStatus::Failed)).collect::<Vec<_>>())
    }
}
