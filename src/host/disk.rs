//! Files, as a script sees them. A sandboxed script is simply given no [`Disk`].

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;

use super::read_stream;
use crate::Budget;
use crate::code::Code;
use crate::limits::Limit;
use crate::source::{Diagnostic, Result, Source, decode, nearest};

/// How many symbolic links in a row are followed.
const MOST_LINKS: usize = 40;

/// The file system, from a working folder. The default is the process's own.
#[derive(Clone, Default)]
pub(crate) struct Disk {
    folder: PathBuf,
    /// In an editor: its open texts, which count for more than what has been saved.
    open: Option<Vec<(PathBuf, Arc<Source>)>>,
}

impl Disk {
    pub fn in_folder(folder: impl Into<PathBuf>) -> Disk {
        Disk { folder: folder.into(), open: None }
    }

    /// The files as an editor has them. Pipes and devices are left alone: one may be the editor's own line.
    pub fn in_editor(open: impl Iterator<Item = Arc<Source>>) -> Disk {
        let disk = Disk::default();
        Disk { open: Some(open.map(|text| (disk.identity(text.name()), text)).collect()), ..disk }
    }

    pub fn is_file(&self, path: impl AsRef<Path>) -> bool {
        self.folder.join(path).is_file()
    }

    /// One name for a file, however it was reached.
    pub fn identity(&self, path: impl AsRef<Path>) -> PathBuf {
        let path = self.folder.join(path);
        path.canonicalize().unwrap_or(path)
    }

    /// A file's bytes, if there are no more than [`Limit::Text`] or [`Limit::File`] allows.
    pub fn read(&self, path: impl AsRef<Path>, limit: Limit, budget: &Budget) -> Result<Vec<u8>> {
        let (name, full) = (path.as_ref().to_string_lossy(), self.folder.join(&path));
        let failed = |error: io::Error| self.with_near_name(io_error("read", &name, &error), path.as_ref());
        if let Some((_, text)) = self.open.iter().flatten().find(|(file, _)| *file == self.identity(&path)) {
            return Ok(text.text().into());
        }
        let metadata = fs::metadata(&full).map_err(failed)?;
        if !metadata.is_file() && self.open.is_some() {
            return Err(failed(io::Error::other("it is not a plain file")));
        }
        if !metadata.is_file() {
            return read_stream(&name, move || File::open(full), limit, budget);
        }
        if metadata.len() > limit.most() as u64 {
            return Err(Diagnostic::from(limit).help(format!("`{name}` has {} bytes", metadata.len())));
        }
        budget.reserve(metadata.len())?;
        fs::read(&full).map_err(failed)
    }

    /// A text file, decoded, under its name.
    pub fn source(&self, path: impl AsRef<Path>, limit: Limit, budget: &Budget) -> Result<Arc<Source>> {
        Ok(Source::new(path.as_ref().to_string_lossy(), decode(self.read(&path, limit, budget)?)))
    }

    /// Writes a whole file or, on any failure, leaves the old one as it was.
    pub fn write(&self, path: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
        replace(&self.folder.join(&path), bytes)
            .map_err(|error| io_error("write", &path.as_ref().to_string_lossy(), &error))
    }

    /// The paths that match a glob, sorted.
    pub fn matching(&self, glob: &str, budget: &Budget) -> Result<Vec<String>> {
        super::glob::matching(&self.folder, glob, budget)
    }

    /// Where the solver keeps its large tables: `GARDNER_CACHE`, or the platform's cache folder.
    pub fn cache_folder(&self) -> Option<PathBuf> {
        let chosen = std::env::var_os("GARDNER_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        chosen.or_else(|| {
            Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("gardner"))
        })
    }

    /// The folders of `GARDNER_RULES`.
    pub fn rule_folders(&self) -> Vec<PathBuf> {
        let folders = std::env::var_os("GARDNER_RULES").unwrap_or_default();
        std::env::split_paths(&folders).filter(|folder| !folder.as_os_str().is_empty()).collect()
    }

    /// Suggests a file beside a missing one, if its name is nearly the same.
    fn with_near_name(&self, error: Diagnostic, path: &Path) -> Diagnostic {
        let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else { return error };
        let entries = fs::read_dir(self.folder.join(parent).join(".")).into_iter().flatten().flatten();
        let names: Vec<String> =
            entries.take(10_000).filter_map(|entry| entry.file_name().into_string().ok()).collect();
        let others = names.iter().map(String::as_str).filter(|&other| other != name);
        let near = nearest(&name.to_string_lossy(), others).map(|near| parent.join(near));
        error.suggest(near.as_deref().and_then(Path::to_str))
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.is_some() {
        // Opening first respects a read-only file, which a rename would not.
        let mut file = File::options().append(true).open(path)?;
        // A file behind a descriptor's name is one that the shell opened, and is not ours to replace.
        if !file.metadata()?.is_file() || ["/dev/fd", "/proc"].iter().any(|folder| path.starts_with(folder)) {
            return file.write_all(bytes);
        }
    }
    // Through a symbolic link, the file to write is the one that it leads to, even if that is not there yet.
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let target =
        std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last().unwrap_or_default();
    let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut new =
        tempfile::Builder::new().prefix(".gardner").make_in(folder, |path| File::create_new(path))?;
    new.write_all(bytes)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file().sync_all()?;
    new.persist(target).map(drop).map_err(|failure| failure.error)
}

/// The error for failing to read or write something.
pub(crate) fn io_error(verb: &str, name: &str, error: &io::Error) -> Diagnostic {
    let (code, why) = match error.kind() {
        ErrorKind::NotFound if verb == "read" => (Code::NotFound, "there is no such file".to_owned()),
        ErrorKind::NotFound => (Code::NotFound, "its folder does not exist".to_owned()),
        ErrorKind::IsADirectory => (Code::IoFailed, "it is a folder".to_owned()),
        ErrorKind::StorageFull => (Code::IoFailed, "the disk is full".to_owned()),
        _ => {
            (Code::IoFailed, error.to_string().split(" (os error").take(1).collect::<String>().to_lowercase())
        }
    };
    Diagnostic::new(code, format!("cannot {verb} `{name}`: {why}"))
}
