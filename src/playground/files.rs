//! Files in memory. The page gets a copy of each one that a script writes.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use gardner_base::Budget;
use gardner_base::limits::Limit;
use serde_json::json;

use super::events::Emit;
use crate::host::{FileKind, FileSystem, MemoryFiles};
use crate::source::Result;

/// The page keeps a copy of every file, so a script that writes them without end must be stopped.
const MOST_FILES: usize = 1000;

pub(super) struct Files {
    pub memory: MemoryFiles,
    pub emit: Emit,
}

impl FileSystem for Files {
    fn kind(&self, path: &Path) -> Option<FileKind> {
        self.memory.kind(path)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        self.memory.canonical(path)
    }

    fn entries(&self, folder: &Path) -> Vec<(OsString, FileKind)> {
        self.memory.entries(folder)
    }

    fn read(&self, path: &Path, name: &str, limit: Limit, budget: &Budget) -> Result<Vec<u8>> {
        self.memory.read(path, name, limit, budget)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let is_full = self.memory.contents().len() >= MOST_FILES;
        if is_full && self.kind(path).is_none() {
            return Err(io::Error::other("the playground holds at most 1,000 files"));
        }
        self.memory.write(path, bytes)?;
        (self.emit)(
            &json!({"kind": "file", "path": self.canonical(path).to_string_lossy()}).to_string(),
            bytes,
        );
        Ok(())
    }
}
