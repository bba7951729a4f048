//! The documents that the editor has open, and the files that they depend on.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use gen_lsp_types::{self as lsp, TextDocumentContentChangeEvent as Change, Uri};

use super::position;
use crate::cli::options::Options;
use crate::editor::Document;
use crate::host::Disk;
use crate::source::{Location, with_lf};

pub(super) struct Documents<'a> {
    options: &'a Options,
    open: BTreeMap<Uri, OpenDocument>,
}

pub(super) struct OpenDocument {
    pub document: Document,
    pub version: Option<i32>,
    /// The line end that the editor has. The document has LF, which changes no position.
    pub line_end: &'static str,
    /// The imported files as they were when diagnostics were last published. Unset while publishing is due.
    published: OnceCell<Vec<(PathBuf, Option<Stamp>)>>,
}

/// When a file was last modified, and its size.
type Stamp = (SystemTime, u64);

fn stamp(file: &Path) -> Option<Stamp> {
    let metadata = file.metadata().ok().filter(|metadata| metadata.is_file())?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl<'a> Documents<'a> {
    pub fn new(options: &'a Options) -> Documents<'a> {
        Documents { options, open: BTreeMap::new() }
    }

    pub fn get(&self, uri: &Uri) -> Option<&OpenDocument> {
        self.open.get(uri)
    }

    pub fn open(&mut self, uri: Uri, text: String, version: Option<i32>) {
        let path = uri.to_file_path().ok().filter(|_| uri.scheme() == "file");
        let name = path.map_or_else(|| uri.to_string(), |path| path.to_string_lossy().into_owned());
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let (budget, timeout) = (self.options.budget(), self.options.timeout);
        let document = Document { budget, timeout, ..Document::new(&name, &with_lf(text)) };
        self.open.insert(uri, OpenDocument { document, version, line_end, published: OnceCell::new() });
        self.invalidate_importers();
    }

    /// The server asks for whole texts, but it also understands a client that sends a part.
    pub fn change(&mut self, uri: &Uri, change: Change, version: Option<i32>) {
        let Some(OpenDocument { document: Document { source, .. }, line_end, .. }) = self.get(uri) else {
            return;
        };
        let text = match change {
            Change::TextDocumentContentChangeWholeDocument(whole) => whole.text,
            Change::TextDocumentContentChangePartial(part) => {
                let [start, end] =
                    [part.range.start, part.range.end].map(|end| position::offset(source, end));
                let kept = |text: &str| text.replace('\n', line_end);
                kept(&source.text()[..start]) + &part.text + &kept(&source.text()[end.max(start)..])
            }
        };
        self.open(uri.clone(), text, version);
    }

    pub fn close(&mut self, uri: &Uri) {
        self.open.remove(uri);
        self.invalidate_importers();
    }

    pub fn invalidate_importers(&mut self) {
        self.invalidate(|open| open.document.source.text().contains("import"));
    }

    /// Finds imports that have changed on disk. Polling a few files works with every client, unlike its watchers.
    pub fn poll_imports(&mut self) {
        self.invalidate(|open| {
            open.published.get().into_iter().flatten().any(|(file, old)| stamp(file) != *old)
        });
    }

    /// Has some documents analysed again, and their diagnostics published.
    pub fn invalidate(&mut self, is_stale: impl Fn(&OpenDocument) -> bool) {
        let sources = self.open.values().map(|open| Arc::clone(&open.document.source)).collect();
        let disk = (!self.options.sandbox).then(|| Disk::in_editor(sources));
        for open in self.open.values_mut() {
            open.document.disk.clone_from(&disk);
            if is_stale(open) {
                (open.document.analysis, open.published) = Default::default();
            }
        }
    }

    pub fn unpublished(&self) -> impl Iterator<Item = (&Uri, &OpenDocument)> {
        self.open.iter().filter(|(_, open)| open.published.get().is_none())
    }

    pub fn mark_published(&self, open: &OpenDocument, dependencies: Vec<PathBuf>) {
        let files = dependencies.into_iter().filter(|_| !self.options.sandbox);
        open.published.get_or_init(|| files.map(|file| (file.clone(), stamp(&file))).collect());
    }

    /// A place in an open document or a file. A text that the program made has no location.
    pub fn location(&self, place: &Location) -> Option<lsp::Location> {
        let (disk, name) = (Disk::default(), place.source.name());
        let file = disk.identity(name);
        let uri = match self.open.iter().find(|(_, open)| disk.identity(open.document.source.name()) == file)
        {
            Some((uri, _)) => uri.clone(),
            None => Uri::from_file_path(&file).ok().filter(|_| disk.is_file(name))?,
        };
        Some(lsp::Location { uri, range: position::range(place) })
    }
}
