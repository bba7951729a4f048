//! Zip archives, read in memory.

use std::fmt::Display;
use std::io::{Cursor, ErrorKind};

use foldhash::fast::FixedState;
use gardner_base::{Budget, Code, Fault};
use indexmap::IndexMap;
use zip::ZipArchive;
use zip::result::ZipError;

use super::gzip::read_at_most;

/// A zip archive of patterns and rule files.
pub struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    /// Each file's path and its index in the archive.
    files: IndexMap<String, usize, FixedState>,
}

impl<'a> Archive<'a> {
    /// Whether these bytes are a zip archive, which may be empty.
    pub fn starts(bytes: &[u8]) -> bool {
        bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
    }

    /// Reads the archive's directory.
    pub fn open(bytes: &'a [u8]) -> Result<Archive<'a>, Fault> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
        let mut files = IndexMap::default();
        for (index, path) in zip.file_names().enumerate() {
            let path = path.map_err(unreadable)?.replace('\\', "/");
            // macOS adds a hidden `._` file beside each real one.
            if !path.ends_with('/') && !base_name(&path).starts_with('.') {
                files.entry(path).or_insert(index);
            }
        }
        Ok(Archive { zip, files })
    }

    /// The paths of the files, without folders and hidden files.
    pub fn paths(&self) -> impl Iterator<Item = &str> + Clone {
        self.files.keys().map(String::as_str)
    }

    /// The bytes of one of [`Archive::paths`], or `None` if there are more than `limit` of them.
    pub fn read(&self, path: &str, limit: usize, budget: &Budget) -> Result<Option<Vec<u8>>, Fault> {
        let mut zip = self.zip.clone();
        let file = zip.by_index(self.files[path]).map_err(unreadable)?;
        if file.size() > limit as u64 {
            return Ok(None);
        }
        read_at_most(file, Vec::new(), limit, budget, |error| unreadable(error.into()))
    }
}

/// The last part of a path in an archive.
pub fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

fn unreadable(error: ZipError) -> Fault {
    match error {
        ZipError::Io(ref error) if error.kind() == ErrorKind::Unsupported => cannot_read(error),
        ZipError::Io(_) | ZipError::InvalidArchive(_) => {
            Fault::new(Code::FileFormat, "this zip archive is damaged or cut short")
        }
        _ => cannot_read(error),
    }
}

fn cannot_read(cause: impl Display) -> Fault {
    Fault::new(Code::FileFormat, format!("this zip archive cannot be read: {cause}"))
        .help("unpack it with another program, and load a file from it")
}
