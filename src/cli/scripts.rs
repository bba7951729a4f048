//! Finds the scripts that a path on the command line stands for.

use std::fs;
use std::path::{Path, PathBuf};

use crate::host::io_error;
use crate::source::Result;

/// Adds a script, or those in a folder and below it, in order. Hidden and linked folders are passed over.
pub(super) fn find(path: &Path, scripts: &mut Vec<PathBuf>) -> Result<()> {
    let failed = |error| io_error("read", &path.to_string_lossy(), &error);
    if !fs::metadata(path).map_err(failed)?.is_dir() {
        scripts.push(path.to_owned());
        return Ok(());
    }
    let mut entries: Vec<fs::DirEntry> = fs::read_dir(path).and_then(Iterator::collect).map_err(failed)?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        if is_script(&entry.path()) && entry.path().is_file()
            || entry.file_type().is_ok_and(|kind| kind.is_dir())
        {
            find(&entry.path(), scripts)?;
        }
    }
    Ok(())
}

pub(super) fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gdn"))
}
