//! Drawings of boards, timelines and patterns, and tables and plots.

mod figure;
pub(crate) mod text;

pub(crate) use figure::Figure;

/// What the place that shows a text picture can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Style {
    pub colour: bool,
    /// The columns that there is room for.
    pub width: usize,
}

impl Style {
    /// For a pipe or a file.
    pub const PLAIN: Style = Style { colour: false, width: 80 };
}
