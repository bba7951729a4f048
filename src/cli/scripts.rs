//! Finds the scripts that a path on the command line stands for.

use std::fs;
use std::path::{Path, PathBuf};

use crate::host::io_error;
use crate::source::Result;

/// Adds a script, or those in a folder and below it, in order.
pub(super) fn find(path: &Path, scripts: &mut Vec<PathBuf>) -> Result<()> {
    find_files(path, &is_script, scripts)
}

/// Adds a file, or the wanted ones in a folder and below it, in order. Hidden and linked folders are skipped.
pub(super) fn find_files(
    path: &Path,
    is_wanted: &dyn Fn(&Path) -> bool,
    files: &mut Vec<PathBuf>,
) -> Result<()> {
    let failed = |error| io_error("read", &path.to_string_lossy(), &error);
    if !fs::metadata(path).map_err(failed)?.is_dir() {
        files.push(path.to_owned());
        return Ok(());
    }
    let mut entries: Vec<fs::DirEntry> = fs::read_dir(path).and_then(Iterator::collect).map_err(failed)?;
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
