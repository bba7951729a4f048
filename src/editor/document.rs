//! A text in an editor, and the files around it.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use gardner_base::Budget;

use crate::eval::{Analysis, Interpreter, World};
use crate::host::{Capture, Disk, FileSystem};
use crate::source::{Source, Span};
use crate::stdlib::LIBRARY;

/// How long reading a script's imports and literals may take.
const ANALYSIS_TIME: Duration = Duration::from_secs(5);

/// A script that is being edited. Its line ends must be LF.
pub struct Document {
    pub(crate) source: Arc<Source>,
    /// `None` in a sandbox.
    pub(crate) disk: Option<Disk>,
    pub(crate) budget: Budget,
    /// If set, this replaces each feature's own time limit.
    pub(crate) timeout: Option<Duration>,
    pub(crate) analysis: OnceCell<Analysis>,
}

impl Document {
    /// A script among the files of the working folder.
    pub fn new(name: &str, text: &str) -> Document {
        let (source, disk) = (Source::new(name, text), Some(Disk::default()));
        Document { source, disk, budget: Budget::default(), timeout: None, analysis: OnceCell::new() }
    }

    /// The script among other files.
    #[must_use]
    pub fn with_files(self, files: impl FileSystem + 'static) -> Document {
        Document { disk: Some(Disk::new(files)), ..self }
    }

    /// Whether it declares a named test.
    pub fn has_tests(&self) -> bool {
        crate::suite::declarations(&self.source).is_some_and(|tests| !tests.is_empty())
    }

    pub(super) fn world(&self, time: Duration) -> World {
        let mut world = World::new(Capture::default());
        world.budget = self.budget.apart().with_timeout(self.timeout.unwrap_or(time));
        world.disk.clone_from(&self.disk);
        world
    }

    pub(crate) fn analysis(&self) -> &Analysis {
        self.analysis.get_or_init(|| self.analyse(&self.source))
    }

    /// Analyses any text as if it were this one.
    pub(super) fn analyse(&self, source: &Arc<Source>) -> Analysis {
        let world = self.world(ANALYSIS_TIME);
        let _watch = world.budget.watch();
        Interpreter::new(&LIBRARY, world).analyse(source)
    }
}

/// Whether a cursor is in a span or at either end of it.
pub(super) fn touches(span: Span, cursor: usize) -> bool {
    (span.start as usize..=span.end as usize).contains(&cursor)
}
