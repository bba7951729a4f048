//! Replaces a file atomically: writes a temporary file beside it, then renames that over it.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use super::lock;

/// How many symbolic links in a row are followed.
const MOST_LINKS: usize = 40;

/// The temporary files that are being written.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Deletes the temporary files, for a process that is about to die. Any write then waits for ever.
#[cfg(feature = "cli")]
pub(crate) fn abandon_writes() {
    let files = lock(&UNFINISHED);
    files.iter().for_each(|file| drop(fs::remove_file(file)));
    std::mem::forget(files);
}

pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let chain: Vec<PathBuf> = iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).collect();
    // A file behind a descriptor is one that the shell opened. It is not ours to replace.
    let descriptor =
        chain.iter().find(|link| is_descriptor(link)).and_then(|link| link.file_name()?.to_str());
    match descriptor {
        Some("1") => return io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
        Some("2") => return io::stderr().write_all(bytes),
        _ => {}
    }
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        found => Some(found?),
    };
    if let Some(old) = &old {
        // Opening first respects a read-only file, which a rename would not.
        let mut file = File::options().append(true).open(path)?;
        if !old.is_file() || descriptor.is_some() || path.starts_with("/proc") {
            return file.write_all(bytes);
        }
    }
    // The file to write is the one that the links lead to, even if it is not there yet.
    write_and_rename(chain.last().map_or(path, PathBuf::as_path), bytes, old.as_ref())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether a path names one of this process's open files, as `/dev/fd/1` does.
fn is_descriptor(path: &Path) -> bool {
    let canonical = |folder: &Path| folder.canonicalize().ok();
    path.file_name().is_some_and(|name| name.as_encoded_bytes().iter().all(u8::is_ascii_digit))
        && canonical(folder_of(path)).is_some_and(|folder| Some(folder) == canonical(Path::new("/dev/fd")))
}

fn write_and_rename(target: &Path, bytes: &[u8], old: Option<&Metadata>) -> io::Result<()> {
    let mut registry = lock(&UNFINISHED);
    let mut new = tempfile::Builder::new()
        .prefix(".gardner")
        .make_in(folder_of(target), |path| File::create_new(path))?;
    let temporary = new.path().to_owned();
    registry.push(temporary.clone());
    drop(registry);

    let written = old.map_or(Ok(()), |old| copy_access(old, new.as_file()));
    let written = written.and_then(|()| new.write_all(bytes)).and_then(|()| new.as_file().sync_all());
    let mut registry = lock(&UNFINISHED);
    registry.retain(|path| *path != temporary);
    written.and_then(move |()| new.persist(target).map(drop).map_err(|failure| failure.error))
}

/// Gives a file the permissions of another and, as far as the user may, its group and owner.
fn copy_access(old: &Metadata, new: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, None, Some(old.gid()));
        let _ = fchown(new, Some(old.uid()), None);
    }
    new.set_permissions(old.permissions())
}
