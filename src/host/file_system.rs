//! The operations on files that a host provides.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use gardner_base::Budget;
use gardner_base::limits::Limit;

use crate::source::Result;

/// What is at a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A plain file.
    File,
    /// A folder.
    Folder,
    /// A pipe, a device or a symbolic link that is not followed.
    Other,
}

/// The files that scripts can read and write.
pub trait FileSystem: Send + Sync {
    /// What is at a path, after following symbolic links.
    fn kind(&self, path: &Path) -> Option<FileKind>;

    /// One name for a file, however it was reached.
    fn canonical(&self, path: &Path) -> PathBuf;

    /// What is in a folder, without following symbolic links. A folder that cannot be read is empty.
    fn entries(&self, folder: &Path) -> Vec<(OsString, FileKind)>;

    /// A file's bytes, if the limit and the budget allow. Errors call the file `name`.
    fn read(&self, path: &Path, name: &str, limit: Limit, budget: &Budget) -> Result<Vec<u8>>;

    /// Writes a whole file or, on any failure, leaves the old one as it was.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Creates a folder and its parents, unless it exists.
    fn make_folder(&self, path: &Path) -> io::Result<()>;

    /// Where the solver may keep its large tables.
    fn cache_folder(&self) -> Option<PathBuf> {
        None
    }

    /// Where to look for rule files that are not beside the script.
    fn rule_folders(&self) -> Vec<PathBuf> {
        Vec::new()
    }

    /// What to do about a rule file that is in none of those folders.
    fn rule_advice(&self) -> &'static str {
        "the variable GARDNER_RULES lists more folders to look in"
    }
}
