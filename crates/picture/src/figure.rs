//! What `table`, `plot` and `draw` give.

use std::fmt;

use gardner_base::wording::counted;

use super::{Grid, Plot, Scene, Style, Table, draw, text};

/// A picture of data.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Figure {
    /// Rows under headings.
    Table(Table),
    /// Series on two axes.
    Plot(Plot),
    /// Pieces on a grid.
    Grid(Grid),
}

impl Figure {
    /// The name of its type in the language.
    pub fn kind(&self) -> &'static str {
        match self {
            Figure::Table(_) => "table",
            Figure::Plot(_) => "plot",
            Figure::Grid(_) => "drawing",
        }
    }

    /// The figure for a terminal.
    pub fn text(&self, style: Style) -> String {
        match self {
            Figure::Table(table) => text::table(table, style),
            Figure::Plot(plot) => text::plot(plot, style),
            Figure::Grid(grid) => text::grid(grid, style),
        }
    }

    /// The figure as graphics.
    pub fn scene(&self) -> Scene {
        match self {
            Figure::Table(table) => draw::table(table),
            Figure::Plot(plot) => draw::plot(plot),
            Figure::Grid(grid) => draw::grid(grid),
        }
    }

    /// The data of a table or a plot, for a spreadsheet.
    pub fn csv(&self) -> Option<Vec<u8>> {
        match self {
            Figure::Table(table) => Some(table.csv()),
            Figure::Plot(plot) => Some(plot.csv()),
            Figure::Grid(_) => None,
        }
    }

    /// The table, if it is one.
    pub fn table(&self) -> Option<&Table> {
        if let Figure::Table(table) = self { Some(table) } else { None }
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Figure::Table(table) => write!(f, "<table of {}>", counted(table.rows.len(), "row")),
            Figure::Plot(plot) => write!(f, "<plot of {}>", counted(plot.points().count(), "point")),
            Figure::Grid(grid) => write!(f, "<drawing of {}×{} cells>", grid.width, grid.height),
        }
    }
}
