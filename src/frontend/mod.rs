//! What the playground and the Jupyter kernel need of the interpreter. This is not part of the public API.

mod console;
mod host;
mod reference;

use std::ops::Range;

use gardner_picture::Style;
use gardner_picture::animation::Animation;

pub use self::console::{Console, Ending};
pub(crate) use self::host::FrontendHost;
pub use self::reference::{HelpEntry, reference};
pub use crate::editor::{Completion, CompletionKind, Completions, Document, Highlight, Paragraph, Problem};
pub use crate::host::{FileKind, FileSystem, MemoryFiles};
pub use crate::prompt::is_unfinished;
pub use crate::source::decode;
use crate::source::{Diagnostic, Label};
use crate::suite::TestResult;

/// A page or a notebook, which shows what a [`Console`] does while it does it.
pub trait Frontend {
    /// Shows standard output.
    fn print(&self, text: &str);

    /// Shows standard error.
    fn eprint(&self, text: &str);

    /// Shows a warning.
    fn warn(&self, warning: &Diagnostic);

    /// Gives all of standard input.
    fn input(&self) -> Vec<u8> {
        Vec::new()
    }

    /// Whether the next value that has a picture should get one.
    fn wants_pictures(&self) -> bool {
        true
    }

    /// Shows a board, timeline, pattern or plot that was printed.
    fn picture(&self, picture: Picture<'_>);

    /// Starts a player and returns at once. If this gives `false`, a few frames are printed instead.
    fn play(&self, _: &mut dyn Animation) -> bool {
        false
    }

    /// Whether to [embed](Frontend::embed) tables and animations, as a notebook does.
    fn embeds(&self) -> bool {
        false
    }

    /// Shows a table as HTML or an animation as a GIF, given the MIME type and a text to stand in for it.
    fn embed(&self, _kind: &'static str, _content: Vec<u8>, _text: &str) {}

    /// Says that the next output is a value at the top level.
    fn echo_follows(&self) {}

    /// Shows that a named test is under way.
    fn test_started(&self, _name: &str) {}

    /// Shows how a named test ended, or the top level of a script under test.
    fn test_ended(&self, result: &TestResult);
}

/// A printed value as an image.
pub struct Picture<'a> {
    /// The image.
    pub svg: String,
    /// What a terminal gets in its place, with the line end that follows.
    pub text: &'a str,
    /// Whether its colours are a rule's, which a theme must leave alone.
    pub has_own_colours: bool,
}

/// A diagnostic as a terminal of this width shows it, with colour codes.
pub fn draw(diagnostic: &Diagnostic, width: usize) -> String {
    diagnostic.draw(Style { colour: true, width })
}

/// The diagnostic with other help, for advice that differs from the command line's.
pub fn with_help(diagnostic: Diagnostic, help: &str) -> Diagnostic {
    diagnostic.help(help)
}

/// The bytes of its file that a label points at.
pub fn range(label: &Label) -> Range<usize> {
    label.place.span.range()
}

/// What a test printed, and then what it gave to `eprint`.
pub fn output(result: &TestResult) -> String {
    result.output().to_owned() + &result.error_output
}
