//! The operating system's files.

use std::ffi::OsString;
use std::fs::{self, File, FileType};
use std::path::{Path, PathBuf};
use std::{env, io};

use gardner_base::Budget;
use gardner_base::limits::Limit;

use super::error::io_error;
use super::file_system::{FileKind, FileSystem};
use super::replace::replace;
use super::stream::read_stream;
use crate::source::{Diagnostic, Result};

pub(super) struct NativeFiles;

impl FileSystem for NativeFiles {
    fn kind(&self, path: &Path) -> Option<FileKind> {
        match fs::metadata(path) {
            Ok(metadata) => Some(kind_of(metadata.file_type())),
            Err(_) => path.is_symlink().then_some(FileKind::Other),
        }
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }

    fn entries(&self, folder: &Path) -> Vec<(OsString, FileKind)> {
        let entries = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
        entries.map(|entry| (entry.file_name(), entry.file_type().map_or(FileKind::Other, kind_of))).collect()
    }

    fn read(&self, path: &Path, name: &str, limit: Limit, budget: &Budget) -> Result<Vec<u8>> {
        let failed = |error| io_error("read", name, &error);
        let metadata = fs::metadata(path).map_err(failed)?;
        if !metadata.is_file() {
            let path = path.to_owned();
            return read_stream(name, move || File::open(path), limit, budget);
        }
        if metadata.len() > limit.most() as u64 {
            return Err(Diagnostic::from(limit).help(format!("`{name}` has {} bytes", metadata.len())));
        }
        budget.reserve(metadata.len())?;
        fs::read(path).map_err(failed)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        replace(path, bytes)
    }

    fn make_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    /// `GARDNER_CACHE`, or the platform's cache folder.
    #[cfg(not(target_family = "wasm"))]
    fn cache_folder(&self) -> Option<PathBuf> {
        use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};
        let chosen = env::var_os("GARDNER_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        chosen.or_else(|| Some(choose_native_strategy().ok()?.cache_dir().join("gardner")))
    }

    /// The folders of `GARDNER_RULES`.
    fn rule_folders(&self) -> Vec<PathBuf> {
        let Some(folders) = env::var_os("GARDNER_RULES") else { return Vec::new() };
        env::split_paths(&folders).filter(|folder| !folder.as_os_str().is_empty()).collect()
    }
}

fn kind_of(file_type: FileType) -> FileKind {
    match file_type {
        _ if file_type.is_file() => FileKind::File,
        _ if file_type.is_dir() => FileKind::Folder,
        _ => FileKind::Other,
    }
}
