//! Files, as a script sees them. A sandboxed script is simply given no [`Disk`].

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use gardner_base::limits::Limit;
use gardner_base::wording::nearest;
use gardner_base::{Budget, Code};

use super::error::io_error;
use super::file_system::{FileKind, FileSystem};
use super::invocation::{Finished, Invocation};
use super::native::NativeFiles;
use crate::source::{Diagnostic, Result, Source, decode};

/// A file system, seen from a working folder. The default is the process's own.
#[derive(Clone)]
pub(crate) struct Disk {
    pub files: Arc<dyn FileSystem>,
    folder: PathBuf,
    /// In an editor: its open texts, which take precedence over what has been saved.
    open: Option<Vec<Arc<Source>>>,
    may_run_programs: bool,
}

impl Default for Disk {
    fn default() -> Disk {
        Disk::new(NativeFiles)
    }
}

impl Disk {
    pub fn new(files: impl FileSystem + 'static) -> Disk {
        Disk { files: Arc::new(files), folder: PathBuf::new(), open: None, may_run_programs: false }
    }

    /// The same disk, seen from another working folder.
    pub fn in_folder(self, folder: impl Into<PathBuf>) -> Disk {
        Disk { folder: folder.into(), ..self }
    }

    pub fn with_programs(self) -> Disk {
        Disk { may_run_programs: true, ..self }
    }

    /// Runs a program in the working folder, if that is allowed.
    #[cfg_attr(target_family = "wasm", expect(unused_variables, reason = "WebAssembly runs no programs"))]
    pub fn run(&self, invocation: Invocation<'_>, budget: &Budget) -> Result<Finished> {
        let help = match self.may_run_programs {
            #[cfg(not(target_family = "wasm"))]
            true => return super::program::run(invocation, &self.folder, budget),
            _ if cfg!(target_family = "wasm") => "a browser cannot start programs; use the `gardner` command",
            _ => "the `gardner` command allows it, and so does a session whose host turns it on",
        };
        Err(Diagnostic::new(Code::Sandbox, "scripts cannot run programs here").help(help))
    }

    /// The files as an editor has them. Pipes and devices are not read: one may be the editor's own connection.
    #[cfg(feature = "cli")]
    pub fn in_editor(open: Vec<Arc<Source>>) -> Disk {
        Disk { open: Some(open), ..Disk::default() }
    }

    pub fn is_file(&self, path: impl AsRef<Path>) -> bool {
        self.files.kind(&self.folder.join(path)) == Some(FileKind::File)
    }

    /// One name for a file, however it was reached.
    pub fn identity(&self, path: impl AsRef<Path>) -> PathBuf {
        self.files.canonical(&self.folder.join(path))
    }

    /// A file's bytes, if there are no more than [`Limit::Text`] or [`Limit::File`] allows.
    pub fn read(&self, path: impl AsRef<Path>, limit: Limit, budget: &Budget) -> Result<Vec<u8>> {
        let (name, full) = (path.as_ref().to_string_lossy(), self.folder.join(&path));
        if let Some(open) = &self.open {
            if let Some(text) = open.iter().find(|text| self.identity(text.name()) == self.identity(&path)) {
                return Ok(text.text().into());
            }
            if self.files.kind(&full).is_some_and(|kind| kind != FileKind::File) {
                return Err(io_error("read", &name, &io::Error::other("it is not a plain file")));
            }
        }
        self.files
            .read(&full, &name, limit, budget)
            .map_err(|error| self.with_near_name(error, path.as_ref()))
    }

    /// A text file, decoded, under its name.
    pub fn source(&self, path: impl AsRef<Path>, limit: Limit, budget: &Budget) -> Result<Arc<Source>> {
        Ok(Source::new(path.as_ref().to_string_lossy(), decode(self.read(&path, limit, budget)?)))
    }

    /// Writes a whole file or, on any failure, leaves the old one as it was.
    pub fn write(&self, path: impl AsRef<Path>, bytes: &[u8]) -> Result<()> {
        let written = self.files.write(&self.folder.join(&path), bytes);
        written.map_err(|error| io_error("write", &path.as_ref().to_string_lossy(), &error))
    }

    pub fn make_folder(&self, path: &str) -> Result<()> {
        self.files.make_folder(&self.folder.join(path)).map_err(|error| io_error("create", path, &error))
    }

    /// The paths that match a glob, sorted.
    pub fn matching(&self, glob: &str, budget: &Budget) -> Result<Vec<String>> {
        super::glob::matching(&*self.files, &self.folder, glob, budget)
    }

    /// Suggests a file beside a missing one, if its name is nearly the same or only adds `.gdn`.
    pub fn with_near_name(&self, error: Diagnostic, path: &Path) -> Diagnostic {
        let (Code::NotFound, Some(parent), Some(name)) = (error.kind(), path.parent(), path.file_name())
        else {
            return error;
        };
        let entries = self.files.entries(&self.folder.join(parent));
        let others = entries.iter().filter_map(|(other, _)| other.to_str()).filter(|&other| other != name);
        let script = others.clone().find(|other| other.strip_suffix(".gdn").is_some_and(|stem| stem == name));
        let near = script.or_else(|| nearest(&name.to_string_lossy(), others)).map(|near| parent.join(near));
        error.suggest(near.as_deref().and_then(Path::to_str))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::MemoryFiles;

    const FILES: [&str; 5] = ["a.txt", ".hidden", "d/b.txt", "d/e/c.rle", "d.rle"];

    /// The same files on disk and in memory.
    fn on_both(check: impl Fn(&Disk)) {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(folder.path().join("d/e")).unwrap();
        for disk in [Disk::default().in_folder(folder.path()), Disk::new(MemoryFiles::default())] {
            FILES.iter().for_each(|file| disk.write(file, file.as_bytes()).unwrap());
            check(&disk);
        }
    }

    #[test]
    fn globs_match_as_in_a_shell() {
        on_both(|disk| {
            let matching =
                |glob| disk.matching(glob, &Budget::default()).unwrap().join(" ").replace('\\', "/");
            assert_eq!(matching("*"), "a.txt d d.rle");
            assert_eq!(matching("*/"), "d");
            assert_eq!(matching("a.txt/"), "");
            assert_eq!(matching("**"), "a.txt d d.rle d/b.txt d/e d/e/c.rle");
            assert_eq!(matching("**/"), "d d/e");
            assert_eq!(matching("**/*.rle"), "d.rle d/e/c.rle");
            assert_eq!(matching("d/**"), "d d/b.txt d/e d/e/c.rle");
            assert_eq!(matching("a.txt/**"), "");
        });
    }

    #[test]
    fn files_in_memory_behave_like_files_on_disk() {
        on_both(|disk| {
            let read = |path| disk.read(path, Limit::File, &Budget::default());
            assert_eq!(read("d/e/../b.txt").unwrap(), b"d/b.txt");
            assert_eq!(disk.identity("./d/e/../b.txt"), disk.identity("d/b.txt"));
            assert_eq!(read("a.text").unwrap_err().advice(), Some("did you mean `a.txt`?"));
            assert!(
                read("d").is_err() && disk.write("d", b"").is_err() && disk.write("a.txt/x", b"").is_err()
            );
        });
    }
}
