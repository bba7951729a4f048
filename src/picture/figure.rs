//! What `table` and `plot` give.

use std::fmt;

use super::Style;

/// A table or a plot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Figure {
    rows: Vec<Vec<String>>,
}

impl Figure {
    /// The name of its type in the language.
    pub fn kind(&self) -> &'static str {
        "table"
    }

    pub fn text(&self, _style: Style) -> String {
        self.rows.iter().map(|row| row.join("  ")).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<table of {} rows>", self.rows.len())
    }
}
