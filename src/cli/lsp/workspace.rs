//! The documents that the editor has open, and what is known of each.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value as Json, json};

use super::position;
use crate::cli::options::Options;
use crate::eval::{Analysis, Interpreter, World};
use crate::host::{Capture, Disk};
use crate::source::{Location, Source, with_lf};
use crate::stdlib::LIBRARY;

/// How long reading a script's imports and literals may take.
const ANALYSIS_TIME: Duration = Duration::from_secs(5);

pub(super) struct Workspace<'a> {
    options: &'a Options,
    documents: BTreeMap<String, Document>,
}

pub(super) struct Document {
    pub uri: String,
    pub version: Option<i64>,
    /// Its line ends are LF, which changes no position.
    pub source: Arc<Source>,
    /// The line end that the editor has.
    pub line_end: &'static str,
    analysis: OnceCell<Analysis>,
    /// Whether the editor has yet to hear of its diagnostics.
    is_news: Cell<bool>,
}

impl<'a> Workspace<'a> {
    pub fn new(options: &'a Options) -> Workspace<'a> {
        Workspace { options, documents: BTreeMap::new() }
    }

    pub fn document(&self, uri: &str) -> Option<&Document> {
        self.documents.get(uri)
    }

    pub fn open(&mut self, uri: &str, text: &str, version: &Json) {
        let name = position::path_of(uri).unwrap_or_else(|| uri.to_owned());
        let document = Document {
            uri: uri.to_owned(),
            version: version.as_i64(),
            source: Source::new(name, with_lf(text.to_owned())),
            line_end: if text.contains("\r\n") { "\r\n" } else { "\n" },
            analysis: OnceCell::new(),
            is_news: Cell::new(true),
        };
        self.documents.insert(uri.to_owned(), document);
        self.refresh();
    }

    /// The server asks for whole texts, but a client that sends a part is understood too.
    pub fn change(&mut self, uri: &str, changes: &[Json], version: &Json) {
        for change in changes {
            let (Some(document), Some(new)) = (self.document(uri), change["text"].as_str()) else { continue };
            let (old, ends) = (&document.source, ["start", "end"].map(|end| &change["range"][end]));
            let kept = |part: &str| part.replace('\n', document.line_end);
            let text = match ends.map(|end| position::offset(old, end)) {
                [Some(start), Some(end)] => {
                    kept(&old.text()[..start]) + new + &kept(&old.text()[end.max(start)..])
                }
                _ => new.to_owned(),
            };
            self.open(uri, &text, version);
        }
    }

    pub fn close(&mut self, uri: &str) {
        self.documents.remove(uri);
        self.refresh();
    }

    /// Forgets what is known of the documents that may depend on another file.
    pub fn refresh(&mut self) {
        for document in self.documents.values_mut().filter(|open| open.source.text().contains("import")) {
            (document.analysis, document.is_news) = (OnceCell::new(), Cell::new(true));
        }
    }

    pub fn has_news(&self) -> bool {
        self.documents.values().any(|document| document.is_news.get())
    }

    pub fn take_news(&self) -> impl Iterator<Item = &Document> {
        self.documents.values().filter(|document| document.is_news.take())
    }

    pub fn analysis<'d>(&self, document: &'d Document) -> &'d Analysis {
        document.analysis.get_or_init(|| self.analyse(&document.source))
    }

    pub fn analyse(&self, source: &Arc<Source>) -> Analysis {
        let world = self.world(ANALYSIS_TIME);
        let _watch = world.budget.watch();
        Interpreter::new(&LIBRARY, world).analyse(source)
    }

    /// The editor's view of the files, and a budget of some time, unless `--timeout` gives another.
    pub fn world(&self, time: Duration) -> World {
        let mut world = World::new(Capture::default());
        world.budget = self.options.budget().with_timeout(self.options.timeout.unwrap_or(time));
        let open = self.documents.values().map(|document| Arc::clone(&document.source));
        world.disk = (!self.options.sandbox).then(|| Disk::in_editor(open));
        world
    }

    /// A place in an open document or a file. A text that the program made has no location.
    pub fn location(&self, place: &Location) -> Option<Json> {
        let (disk, name) = (Disk::default(), place.source.name());
        let file = disk.identity(name);
        let open = self.documents.values().find(|open| disk.identity(open.source.name()) == file);
        let uri = match open {
            Some(document) => document.uri.clone(),
            None => disk.is_file(Path::new(name)).then(|| position::uri_of(&file))?,
        };
        Some(json!({"uri": uri, "range": position::range(place)}))
    }
}
