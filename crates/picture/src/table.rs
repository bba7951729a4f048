//! Rows of text and numbers under named columns.

use std::borrow::Cow;

/// Every row has a cell for each column.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    /// The headings.
    pub columns: Vec<String>,
    /// A cell for each heading, row by row.
    pub rows: Vec<Vec<TableCell>>,
}

/// One entry of a table.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TableCell {
    /// A missing value.
    Empty,
    /// A number, as it is printed.
    Number(String),
    /// Anything else, which is aligned left.
    Text(String),
}

impl TableCell {
    /// What the cell shows.
    pub fn text(&self) -> &str {
        match self {
            TableCell::Empty => "",
            TableCell::Number(text) | TableCell::Text(text) => text,
        }
    }
}

impl Table {
    /// Whether a column is set flush right: it is if its first cell that is not empty is a number.
    pub(super) fn is_numeric(&self, column: usize) -> bool {
        matches!(
            self.rows.iter().map(|row| &row[column]).find(|cell| **cell != TableCell::Empty),
            Some(TableCell::Number(_))
        )
    }

    pub(super) fn csv(&self) -> Vec<u8> {
        csv(&self.columns, self.rows.iter())
    }
}

pub(super) fn csv(columns: &[String], rows: impl Iterator<Item = impl AsRef<[TableCell]>>) -> Vec<u8> {
    const REASON: &str = "rows of one length are written to memory";
    if columns.is_empty() {
        return Vec::new();
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(columns.iter().map(|name| escape_formula(name).into_owned())).expect(REASON);
    for row in rows {
        let field = |cell: &TableCell| match cell {
            TableCell::Text(text) => escape_formula(text).into_owned(),
            _ => cell.text().to_owned(),
        };
        writer.write_record(row.as_ref().iter().map(field)).expect(REASON);
    }
    writer.into_inner().expect(REASON)
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn escape_formula(text: &str) -> Cow<'_, str> {
    let is_number = text.starts_with('-') && text.parse().is_ok_and(f64::is_finite);
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let is_formula = is_formula && !is_number;
    if is_formula { format!("'{text}").into() } else { text.into() }
}
