//! The answers of [`crate::editor`] for one text. Offsets count bytes.

use std::ops::Range;
use std::time::Duration;

use crate::editor::completion::{self, Completions};
use crate::editor::highlight::{self, Highlight};
use crate::editor::{Document, Paragraph, Workspace, diagnostics, formatting, hover};
use crate::eval::World;
use crate::host::{Capture, Disk, FileSystem};
use crate::source::{Diagnostic, Source};
use crate::stdlib::help;
use crate::suite;

/// A text that is being edited. Its line ends must be LF.
pub struct Script {
    document: Document,
    disk: Disk,
}

/// An error or a warning that needs no run.
pub struct Problem<'a> {
    /// What to underline.
    pub range: Range<usize>,
    /// The message and its help.
    pub message: String,
    /// What `gardner check` reports.
    pub diagnostic: &'a Diagnostic,
}

impl Workspace for Script {
    fn world(&self, time: Duration) -> World {
        let mut world = World::new(Capture::default());
        (world.budget, world.disk) = (world.budget.with_timeout(time), Some(self.disk.clone()));
        world
    }
}

impl Script {
    /// A script among the files of the working folder.
    pub fn new(name: &str, text: &str) -> Script {
        Script { document: Document::new(Source::new(name, text)), disk: Disk::default() }
    }

    /// The script among other files.
    #[must_use]
    pub fn with_files(self, files: impl FileSystem + 'static) -> Script {
        Script { disk: Disk::new(files), ..self }
    }

    /// The parts to colour, in order.
    pub fn highlight(&self) -> impl Iterator<Item = (Range<usize>, Highlight)> {
        highlight::of(self, &self.document).into_iter().map(|(span, kind)| (span.range(), kind))
    }

    /// The errors and warnings.
    pub fn problems(&self) -> impl Iterator<Item = Problem<'_>> {
        diagnostics::of(self, &self.document).into_iter().map(|it| Problem {
            range: it.place.span.range(),
            message: it.message,
            diagnostic: it.diagnostic,
        })
    }

    /// What is under the cursor, and help on it.
    pub fn hover(&self, cursor: usize) -> Option<(Range<usize>, Vec<Paragraph>)> {
        hover::at(self, &self.document, cursor).map(|(span, help)| (span.range(), help))
    }

    /// What could be typed at the cursor.
    pub fn complete(&self, cursor: usize) -> Option<Completions> {
        completion::at(self, &self.document, cursor)
    }

    /// The formatter's edits, or `None` after a syntax error.
    pub fn format(&self) -> Option<Vec<(Range<usize>, String)>> {
        formatting::fine_edits(&self.document.source)
    }

    /// Whether it declares a named test.
    pub fn has_tests(&self) -> bool {
        suite::declarations(&self.document.source).is_some_and(|tests| !tests.is_empty())
    }
}

/// A built-in's entry in the reference.
#[allow(missing_docs, reason = "the names say it all")]
pub struct HelpEntry {
    pub topic: &'static str,
    pub name: &'static str,
    pub usage: String,
    pub paragraphs: Vec<String>,
    pub example: &'static str,
    pub output: &'static str,
}

/// Every built-in's help, by topic.
pub fn reference() -> impl Iterator<Item = HelpEntry> {
    help::topics().flat_map(|(topic, builtins)| {
        builtins.map(move |builtin| HelpEntry {
            topic,
            name: builtin.name,
            usage: help::usage(builtin),
            paragraphs: help::paragraphs(builtin),
            example: builtin.example.0,
            output: builtin.example.1,
        })
    })
}
