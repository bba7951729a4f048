//! Finds the scripts to test, and the snapshots whose script is gone.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::snapshot::split_mark;
use crate::cli::scripts::{find_files, is_script};
use crate::host::{Disk, io_error};
use crate::source::{Result, decode};

pub(super) struct Found {
    pub scripts: Vec<PathBuf>,
    pub orphans: Vec<PathBuf>,
}

pub(super) fn discover(paths: &[PathBuf]) -> Result<Found> {
    let is_snapshot = |path: &Path| path.extension().is_some_and(|extension| extension == "snap");
    let (disk, mut files) = (Disk::default(), Vec::new());
    for path in paths {
        path.metadata()
            .map_err(|error| disk.with_near_name(io_error("read", &path.to_string_lossy(), &error), path))?;
        find_files(path, &|path| is_script(path) || is_snapshot(path), &mut files)?;
    }
    // Two paths may lead to one file. Two links to one script are different tests, with a snapshot each.
    let mut seen = HashSet::new();
    let place =
        |path: &PathBuf| disk.identity(path.with_file_name(".")).join(path.file_name().unwrap_or_default());
    files.retain(|path| seen.insert(place(path)));

    // `gardner test *` also names inputs and other files, which must not be run.
    let (mut scripts, mut orphans): (Vec<_>, Vec<_>) = files.into_iter().partition(|path| is_script(path));
    let owned: HashSet<PathBuf> = scripts.iter().map(|script| script.with_extension("snap")).collect();
    let has_script =
        |path: &Path| owned.contains(path) || path.with_extension("gdn").symlink_metadata().is_ok();
    orphans.retain(|path| is_snapshot(path) && !has_script(path) && is_marked(path));
    // A helper is run only if it is named, by whichever path.
    let named: HashSet<PathBuf> = paths.iter().map(place).collect();
    let is_helper = |path: &Path| path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"_");
    scripts.retain(|path| !is_helper(path) || named.contains(&place(path)));
    Ok(Found { scripts, orphans })
}

/// Many other tools write `.snap` files, so only the mark shows that one is gardner's.
fn is_marked(path: &Path) -> bool {
    let mut start = Vec::new();
    let is_readable = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok();
    is_readable && split_mark(&decode(start)).is_some()
}
