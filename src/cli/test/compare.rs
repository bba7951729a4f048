//! Compares a script's results with its snapshot, and writes the changes that are accepted.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use gardner_base::{Budget, Code};

use super::script::{ScriptRun, read_if_present};
use super::snapshot::{Snapshot, conflict};
use crate::host::{Disk, io_error};
use crate::source::{Diagnostic, Result, Source, decode, printable};
use crate::suite::TestResult;

/// The most lines of a diff that are shown.
const DIFF_LINES: usize = 200;

pub(super) enum TestStatus {
    Passed,
    Updated,
    /// The test ended as it should, but its transcript is not the one in the snapshot.
    Differs {
        diff: String,
        is_new: bool,
    },
    /// The test's result says why.
    Failed,
}

pub(super) struct SnapshotFile {
    pub path: PathBuf,
    snapshot: Snapshot,
    tests: Vec<String>,
}

impl SnapshotFile {
    /// A file with a merge conflict is an error, unless `may_regenerate`; then it counts as empty.
    pub fn open(run: &ScriptRun, may_regenerate: bool) -> Result<SnapshotFile> {
        let (path, tests) = (run.path.with_extension("snap"), run.tests.clone().unwrap_or_default());
        let text = read_if_present(&path, &Budget::default())?.map(decode).unwrap_or_default();
        let top = run.results.first().map_or("", TestResult::transcript);
        let read = |text: &str| {
            if tests.is_empty() { Snapshot::plain(text.to_owned()) } else { Snapshot::with_sections(text) }
        };
        let mut file = SnapshotFile { path, snapshot: read(""), tests: tests.clone() };
        match conflict(&text) {
            // It was written before the script had tests, so nothing in it is a heading.
            _ if text == decode(top.into()) => file.snapshot.set(None, &text),
            Some(_) if tests.is_empty() && conflict(top).is_some() => file.snapshot = read(&text),
            Some(_) if may_regenerate => {
                run.results.iter().for_each(|result| file.snapshot.set(result.name(), "(a merge conflict)"));
            }
            Some(line) => {
                let name = file.path.to_string_lossy();
                return Err(Diagnostic::new(Code::FileFormat, format!("`{name}` has an unresolved merge conflict"))
                    .label(Source::new(name, text).at(line), "it starts here")
                    .help("resolve it by hand, or run `gardner test --update` once all the tests in the script succeed"));
            }
            None => file.snapshot = read(&text),
        }
        Ok(file)
    }

    pub fn judge(&self, result: &TestResult) -> TestStatus {
        let (old, new) = (self.snapshot.get(result.name()), self.snapshot.normalise(result.transcript()));
        match result.passed() {
            false => TestStatus::Failed,
            true if old == new => TestStatus::Passed,
            true => TestStatus::Differs { diff: diff(old, &new), is_new: old.is_empty() },
        }
    }

    /// Records a transcript, until [`SnapshotFile::save`].
    pub fn accept(&mut self, result: &TestResult) {
        self.snapshot.set(result.name(), result.transcript());
    }

    pub fn save(&mut self) -> Result<()> {
        self.snapshot.arrange(&self.tests);
        Disk::default().write(&self.path, self.snapshot.text().as_bytes())
    }

    /// The titles of the sections whose test is gone.
    pub fn obsolete_sections(&mut self) -> Vec<String> {
        self.snapshot.arrange(&self.tests)
    }

    /// For a script whose last test is gone: finds sections after a top level that has not changed.
    pub fn expose_sections(&mut self, top: &TestResult) {
        let matches = |snapshot: &Snapshot| snapshot.get(None) == snapshot.normalise(top.transcript());
        let sectioned = Snapshot::with_sections(self.snapshot.get(None));
        if self.tests.is_empty() && top.passed() && matches(&sectioned) && !matches(&self.snapshot) {
            self.snapshot = sectioned;
        }
    }

    /// Deletes some sections, and the file if nothing else is in it.
    pub fn prune(&mut self, titles: &[String]) -> Result<()> {
        self.snapshot.remove_sections(titles);
        if self.tests.is_empty() {
            self.snapshot = Snapshot::plain(self.snapshot.get(None).to_owned());
        }
        if self.snapshot.text().is_empty() { delete(&self.path) } else { self.save() }
    }
}

pub(super) fn delete(path: &Path) -> Result<()> {
    fs::remove_file(path).map_err(|error| io_error("delete", &path.to_string_lossy(), &error))
}

fn diff(old: &str, new: &str) -> String {
    let diff = similar::TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(old, new);
    first_lines(&diff.unified_diff().header("snapshot", "output").to_string(), DIFF_LINES)
}

/// The start of a text, safe to show on a terminal, without a final line ending.
pub(super) fn first_lines(text: &str, most: usize) -> String {
    let more = Some(text.lines().skip(most).count())
        .filter(|&lines| lines > 0)
        .map(|lines| format!("… and {lines} more"));
    text.lines().take(most).map(printable).chain(more).collect::<Vec<_>>().join("\n")
}
