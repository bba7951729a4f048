//! A text in an editor, and the files around it.

use std::cell::OnceCell;
use std::sync::Arc;
use std::time::Duration;

use crate::eval::{Analysis, Interpreter, World};
use crate::source::{Source, Span};
use crate::stdlib::LIBRARY;

/// How long reading a script's imports and literals may take.
const ANALYSIS_TIME: Duration = Duration::from_secs(5);

pub(crate) trait Workspace {
    /// The files as the editor has them, with a budget of about this much time.
    fn world(&self, time: Duration) -> World;

    fn analyse(&self, source: &Arc<Source>) -> Analysis {
        let world = self.world(ANALYSIS_TIME);
        let _watch = world.budget.watch();
        Interpreter::new(&LIBRARY, world).analyse(source)
    }
}

pub(crate) struct Document {
    /// Its line ends are LF.
    pub source: Arc<Source>,
    analysis: OnceCell<Analysis>,
}

impl Document {
    pub fn new(source: Arc<Source>) -> Document {
        Document { source, analysis: OnceCell::new() }
    }

    pub(super) fn analysis(&self, workspace: &dyn Workspace) -> &Analysis {
        self.analysis.get_or_init(|| workspace.analyse(&self.source))
    }
}

/// Whether a cursor is in a span or at either end of it.
pub(super) fn touches(span: Span, cursor: usize) -> bool {
    (span.start as usize..=span.end as usize).contains(&cursor)
}
