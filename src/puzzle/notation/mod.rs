//! Boards as text: reading them however they are written, and writing them.

mod layout;
mod scan;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use layout::folded_width;

use super::Board;
use crate::Fault;
use crate::limits::Limit;

/// What is known about a text besides its content.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    /// The width of the board, which a single row needs unless it folds into a square.
    pub width: Option<usize>,
    /// Whether this is a file, which may have a title or any kind of size line above the rows.
    pub file: bool,
}

/// Reads a board, and says where each of its cells is written, row by row.
pub(crate) fn read(text: &str, options: Options) -> Result<(Board, Vec<Range<usize>>), Fault> {
    if text.len() > Limit::Text.most() {
        return Err(Limit::Text.fault());
    }
    let scan = scan::scan(text, options.file)?;
    // What was taken for a title may be a row with a slip in it.
    layout::arrange(text, &scan, options).map_err(|fault| match scan.title {
        Some((number, place)) => fault.mark(place, format!("line {number} was passed over as a title")),
        None => fault,
    })
}

/// The rows on one line: `1 2 / 3 _`.
pub(crate) fn line(board: &Board) -> String {
    join(board, 0, " ", " / ", "_")
}

/// An expression on one line that gives the board back.
pub(crate) fn source(board: &Board) -> String {
    match board.height() {
        1 => format!("board(\"{}\", width: {})", line(board), board.width()),
        _ => format!("board {{ {} }}", line(board)),
    }
}

/// The content of a `.board` file: the rows in aligned columns.
pub(crate) fn board_file(board: &Board) -> String {
    let digits = (board.tiles().len() - 1).to_string().len();
    size_line(board) + &join(board, digits, " ", "\n", "_") + "\n"
}

/// The content of a `.csv` file, with 0 for the blank.
pub(crate) fn csv_file(board: &Board) -> String {
    size_line(board) + &join(board, 0, ",", "\n", "0") + "\n"
}

/// A single row would be folded into a square, so its file states the size.
fn size_line(board: &Board) -> String {
    if board.height() == 1 { format!("{}x1\n", board.width()) } else { String::new() }
}

fn join(board: &Board, pad: usize, between_tiles: &str, between_rows: &str, blank: &str) -> String {
    let cell = |&tile: &u32| if tile == 0 { format!("{blank:>pad$}") } else { format!("{tile:>pad$}") };
    let row = |row: &[u32]| row.iter().map(cell).collect::<Vec<_>>().join(between_tiles);
    board.rows().map(row).collect::<Vec<_>>().join(between_rows)
}
