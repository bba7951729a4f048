//! Compares a script's results with its snapshot, and writes the changes that are accepted.

use std::fs::{self, File};
use std::mem::take;
use std::path::{Path, PathBuf};

use gardner_base::{Budget, Code};

use super::conflict;
use super::diff::diff;
use super::script::ScriptRun;
use super::snapshot::{FORMAT, Snapshot, normalise, split_mark};
use crate::host::{Disk, io_error};
use crate::source::{Diagnostic, Result, Source, decode};
use crate::suite::TestResult;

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

pub(super) struct SnapshotFile<'a> {
    pub path: PathBuf,
    /// Whether the file is in the format of an earlier release.
    pub is_outdated: bool,
    run: &'a ScriptRun,
    /// Whether every test's transcript will be written, so that a merge conflict is no obstacle.
    may_regenerate: bool,
    snapshot: Snapshot,
    /// The results whose transcripts the next [`SnapshotFile::save`] writes.
    pub accepted: Vec<&'a TestResult>,
}

impl<'a> SnapshotFile<'a> {
    pub fn open(run: &'a ScriptRun, may_regenerate: bool) -> Result<SnapshotFile<'a>> {
        let (path, snapshot) = (run.path.with_extension("snap"), Snapshot::default());
        let mut file =
            SnapshotFile { path, is_outdated: false, run, may_regenerate, snapshot, accepted: Vec::new() };
        file.read().map(|()| file)
    }

    pub fn judge(&self, result: &TestResult) -> TestStatus {
        if !result.passed() {
            return TestStatus::Failed;
        }
        match (self.snapshot.get(result.name()), normalise(result.transcript())) {
            (old, new) if old == new => TestStatus::Passed,
            (old, new) => TestStatus::Differs { diff: diff(old, &new), is_new: old.is_empty() },
        }
    }

    pub fn save(&mut self) -> Result<()> {
        let _lock = self.lock_and_read()?;
        for result in take(&mut self.accepted) {
            self.snapshot.set(result.name(), result.transcript());
        }
        self.write()
    }

    /// The titles of the sections whose test is certainly gone.
    pub fn obsolete_sections(&self) -> Vec<String> {
        let is_certain = self.run.has_every_name && self.run.is_whole;
        if is_certain { self.snapshot.obsolete_sections(&self.run.names) } else { Vec::new() }
    }

    /// Deletes some sections, and the file if nothing else is in it.
    pub fn prune(&mut self, titles: &[String]) -> Result<()> {
        let _lock = self.lock_and_read()?;
        self.snapshot.remove_sections(titles);
        if self.snapshot.is_empty() { delete(&self.path) } else { self.write() }
    }

    /// Reads what other runs have saved meanwhile, and keeps them waiting until the lock is dropped.
    fn lock_and_read(&mut self) -> Result<Option<File>> {
        // The snapshot cannot hold the lock, since writing replaces it. Windows cannot lock a folder.
        let holder = if cfg!(windows) { self.run.path.clone() } else { self.run.folder() };
        // A file system without locks is no reason to refuse the update.
        let lock = File::open(holder).ok().filter(|file| file.lock().is_ok());
        self.read().map(|()| lock)
    }

    fn read(&mut self) -> Result<()> {
        let Some(text) = self.run.read_beside(&self.path, &Budget::default())?.map(decode) else {
            self.snapshot = Snapshot::default();
            return Ok(());
        };
        let is_unmarked = split_mark(&text).is_none();
        // Format 1 did not escape the marks of a conflict that the script itself prints.
        let is_printed = is_unmarked && conflict::find(self.top()).is_some();
        self.snapshot = match conflict::find(&text).filter(|_| !is_printed) {
            None => {
                self.is_outdated = is_unmarked;
                self.parse(&text)?
            }
            Some(_) if self.may_regenerate => self.regenerate(&text)?,
            Some(line) => {
                let name = self.path.to_string_lossy();
                let message = format!("`{name}` has an unresolved merge conflict");
                let help = "resolve it by hand, or run `gardner test --update` once all the tests in the script succeed";
                return Err(Diagnostic::new(Code::FileFormat, message)
                    .label(Source::new(name, text).at(line), "it starts here")
                    .help(help));
            }
        };
        Ok(())
    }

    fn parse(&self, text: &str) -> Result<Snapshot> {
        match split_mark(text) {
            Some((FORMAT, body)) => Ok(Snapshot::parse(body)),
            Some((format, _)) => {
                let message =
                    format!("`{}` is in format {format}, from a later release", self.path.display());
                Err(Diagnostic::new(Code::FileFormat, message).help("upgrade gardner"))
            }
            None => Ok(Snapshot::migrate(text, self.run.declares_tests(), self.top())),
        }
    }

    /// A snapshot with the obsolete sections of both sides of a conflict, from which every result differs.
    fn regenerate(&self, text: &str) -> Result<Snapshot> {
        let [ours, theirs] = conflict::sides(text);
        let mut snapshot = self.parse(&ours)?;
        snapshot.merge(self.parse(&theirs)?);
        self.run.results.iter().for_each(|result| snapshot.set(result.name(), "(a merge conflict)"));
        Ok(snapshot)
    }

    fn top(&self) -> &str {
        self.run.results.first().map_or("", TestResult::transcript)
    }

    fn write(&mut self) -> Result<()> {
        if self.run.has_every_name {
            self.snapshot.arrange(&self.run.names);
        }
        Disk::default().write(&self.path, self.snapshot.text().as_bytes())
    }
}

/// Another run may have deleted the file already.
pub(super) fn delete(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
            Err(io_error("delete", &path.to_string_lossy(), &error))
        }
        _ => Ok(()),
    }
}
