//! Files in memory. The page gets a copy of each one that a script writes.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use gardner::frontend::{FileKind, FileSystem, MemoryFiles};
use gardner::{Budget, Diagnostic};
use gardner_base::limits::Limit;

use crate::worker;

/// The page keeps a copy of every file, so a script that writes them without end must be stopped.
const MOST_FILES: usize = 1000;

/// The files as one script sees them.
pub struct Files {
    memory: MemoryFiles,
    /// The script's folder.
    folder: PathBuf,
}

impl Files {
    pub fn around(script: &str, memory: &MemoryFiles) -> Files {
        Files { memory: memory.clone(), folder: Path::new(script).parent().unwrap_or(Path::new("")).into() }
    }

    /// A dropped file is at the root. It is also found beside an example, where `import` and rules look.
    fn locate(&self, path: &Path) -> PathBuf {
        let path = self.memory.canonical(path);
        let is_dropped = |name: &&Path| {
            self.memory.kind(&path).is_none() && self.memory.kind(name) == Some(FileKind::File)
        };
        path.strip_prefix(&self.folder).ok().filter(is_dropped).unwrap_or(&path).into()
    }
}

impl FileSystem for Files {
    fn kind(&self, path: &Path) -> Option<FileKind> {
        self.memory.kind(&self.locate(path))
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        self.locate(path)
    }

    fn entries(&self, folder: &Path) -> Vec<(OsString, FileKind)> {
        self.memory.entries(folder)
    }

    fn read(&self, path: &Path, name: &str, limit: Limit, budget: &Budget) -> Result<Vec<u8>, Diagnostic> {
        self.memory.read(&self.locate(path), name, limit, budget)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let path = self.memory.canonical(path);
        let is_full = self.memory.contents().len() >= MOST_FILES;
        if is_full && self.memory.kind(&path).is_none() {
            return Err(io::Error::other("the playground holds at most 1,000 files"));
        }
        self.memory.write(&path, bytes)?;
        worker::saved(&path.to_string_lossy(), bytes);
        Ok(())
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        self.memory.make_folder(path)
    }

    fn rule_advice(&self) -> &'static str {
        "drop the file on the page"
    }
}
