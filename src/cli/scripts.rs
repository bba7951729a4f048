//! Finds and reads the scripts that the paths on a command line stand for.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gardner_base::limits::Limit;

use super::{App, FAILURE, is_interruption};
use crate::host::{Disk, io_error, read_input};
use crate::source::{Diagnostic, Result, Severity, Source, decode};

impl App {
    /// A script that is named on the command line, where `-` is standard input. A sandbox does not hide it.
    pub(super) fn read_script(&self, path: &Path) -> Result<Arc<Source>> {
        decode_script(path, self.read_bytes(path)?)
    }

    pub(super) fn read_bytes(&self, path: &Path) -> Result<Vec<u8>> {
        match path == "-" {
            true => read_input(Limit::Text, &self.budget),
            false => Disk::default().read(path, Limit::Text, &self.budget),
        }
    }

    /// Does a job for each script, and fails unless it always gives true. An error does not stop the others.
    pub(super) fn for_each_script(
        &self,
        paths: &[PathBuf],
        job: impl Fn(&Path) -> Result<bool>,
    ) -> Result<()> {
        let mut all_passed = true;
        let mut record = |done: Result<bool>| {
            all_passed &= matches!(done, Ok(true));
            match done {
                Err(error) if is_interruption(&error) => return Err(error),
                Err(error) if error.severity() != Severity::Exit(0) => self.console.report(&error),
                _ => {}
            }
            Ok(())
        };
        for path in paths {
            let mut files = Vec::new();
            record(find_files(path, &is_script, &mut files).map(|()| true))?;
            for file in files {
                let _watch = self.budget.watch();
                record(job(&file))?;
            }
        }
        if all_passed { Ok(()) } else { Err(Diagnostic::exit(FAILURE)) }
    }
}

pub(super) fn decode_script(path: &Path, bytes: Vec<u8>) -> Result<Arc<Source>> {
    let source =
        Source::new(if path == "-" { "<stdin>".into() } else { path.to_string_lossy() }, decode(bytes));
    source.whole().refuse_nul().map(|()| source)
}

/// Adds the wanted files in a folder and below it, in order, or else the path itself.
/// Hidden and linked folders are skipped.
pub(super) fn find_files(
    path: &Path,
    is_wanted: &dyn Fn(&Path) -> bool,
    files: &mut Vec<PathBuf>,
) -> Result<()> {
    if path == "-" || !path.is_dir() {
        files.push(path.to_owned());
        return Ok(());
    }
    let entries = fs::read_dir(path).and_then(Iterator::collect);
    let mut entries: Vec<fs::DirEntry> =
        entries.map_err(|error| io_error("read", &path.to_string_lossy(), &error))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        if is_wanted(&entry.path()) && entry.path().is_file()
            || entry.file_type().is_ok_and(|kind| kind.is_dir())
        {
            find_files(&entry.path(), is_wanted, files)?;
        }
    }
    Ok(())
}

pub(super) fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gdn"))
}
