//! Files that exist only in memory, for a host without a file system.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};

use gardner_base::Budget;
use gardner_base::limits::Limit;

use super::error::io_error;
use super::file_system::{FileKind, FileSystem};
use crate::source::Result;

/// File contents by path. Clones share their files. A folder exists as long as there is a file in it.
#[derive(Clone, Default)]
pub struct MemoryFiles(Arc<Mutex<BTreeMap<PathBuf, Vec<u8>>>>);

impl MemoryFiles {
    /// Every file.
    pub fn contents(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        super::lock(&self.0)
    }
}

impl FileSystem for MemoryFiles {
    fn kind(&self, path: &Path) -> Option<FileKind> {
        let (path, files) = (self.canonical(path), self.contents());
        let (first, _) = files.range(path.clone()..).next().filter(|(file, _)| file.starts_with(&path))?;
        Some(if *first == path { FileKind::File } else { FileKind::Folder })
    }

    /// Relative to the root, which is also the working folder, and without `.` or `..`.
    fn canonical(&self, path: &Path) -> PathBuf {
        let mut canonical = PathBuf::new();
        for component in path.components() {
            match component {
                Component::Normal(name) => canonical.push(name),
                Component::ParentDir => _ = canonical.pop(),
                _ => {}
            }
        }
        canonical
    }

    fn entries(&self, folder: &Path) -> Vec<(OsString, FileKind)> {
        let folder = self.canonical(folder);
        let entry = |file: &PathBuf| {
            let mut names = file.strip_prefix(&folder).ok()?.iter();
            Some((names.next()?.to_owned(), names.next().map_or(FileKind::File, |_| FileKind::Folder)))
        };
        let mut entries: Vec<_> = self.contents().keys().filter_map(entry).collect();
        entries.dedup();
        entries
    }

    fn read(&self, path: &Path, name: &str, limit: Limit, budget: &Budget) -> Result<Vec<u8>> {
        let why_not = self.kind(path).map_or(ErrorKind::NotFound, |_| ErrorKind::IsADirectory);
        match self.contents().get(&self.canonical(path)) {
            Some(bytes) if bytes.len() > limit.most() => Err(limit.into()),
            Some(bytes) => Ok(budget.reserve(bytes.len() as u64).map(|()| bytes.clone())?),
            None => Err(io_error("read", name, &why_not.into())),
        }
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let path = self.canonical(path);
        if path.as_os_str().is_empty() || self.kind(&path) == Some(FileKind::Folder) {
            return Err(ErrorKind::IsADirectory.into());
        }
        self.make_folder(path.parent().unwrap_or(&path))?;
        self.contents().insert(path, bytes.to_vec());
        Ok(())
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        let is_blocked =
            self.canonical(path).ancestors().any(|folder| self.kind(folder) == Some(FileKind::File));
        if is_blocked { Err(ErrorKind::NotADirectory.into()) } else { Ok(()) }
    }
}
