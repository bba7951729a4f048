//! The places that a diagnostic points at.

use super::Location;

/// A part of a text that a diagnostic points at, and what it says of it.
#[derive(Clone, Debug)]
pub struct Label {
    pub(crate) place: Location,
    pub(crate) message: String,
}

impl Label {
    /// The name of the script, file or other text.
    pub fn file(&self) -> &str {
        self.place.source.name()
    }

    /// The line where the part starts, from 1.
    pub fn line(&self) -> usize {
        self.place.position().0
    }

    /// The column where the part starts, from 1, in characters.
    pub fn column(&self) -> usize {
        self.place.position().1
    }

    /// The source under the label.
    pub fn text(&self) -> &str {
        self.place.text()
    }

    /// What the label says.
    pub fn message(&self) -> &str {
        &self.message
    }
}
