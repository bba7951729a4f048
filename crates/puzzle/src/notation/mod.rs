//! Boards as text: reading them however they are written, and writing them.

mod compact;
mod grammar;
mod layout;
pub mod moves;
mod pasted;
mod scan;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;

use gardner_base::limits::Limit;
use gardner_base::{Code, Fault};
pub use layout::folded_width;

use self::layout::Placed;
use self::scan::Spelling;
use super::Board;

/// What is known about a text besides its content.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The width of the board, which a single row needs unless it folds into a square.
    pub width: Option<usize>,
    /// Whether this is a file, which may have a title or any kind of size line above the rows.
    pub file: bool,
    /// Whether the text was made from a list of integers, each of which must be one cell.
    pub integers: bool,
}

/// Reads a board, and says where each of its cells is written, row by row.
///
/// The spellings are tried in turn. A wrong one is all but sure to fail, since a board has each tile exactly once.
pub fn read(text: &str, options: Options) -> Result<Placed, Fault> {
    if text.len() > Limit::Text.most() {
        return Err(Limit::Text.fault());
    }
    let attempt =
        |text, spelling| layout::arrange(text, &scan::scan(text, options.file, spelling)?, options, spelling);
    let bare = pasted::without_code(text);
    let pasted = match attempt(&bare, Spelling::Pasted) {
        Err(fault) => fault,
        board => return board,
    };
    // A title can look like code, as `Date: 2024` does.
    let plain = match attempt(text, Spelling::Plain) {
        Err(fault) => fault,
        board => return board,
    };
    // A compact row such as `4x6` looks like a file's size line.
    let compact = [options.file, false]
        .map(|file| compact::read(&bare, Options { file, ..options }).filter(|_| !options.integers));
    if let Some(best) = compact.into_iter().flatten().min_by_key(Result::is_err) {
        return best;
    }
    // Blame the reading that got as far as checking the tiles.
    Err(if plain.kind() == Code::RepeatedTile && pasted.kind() != Code::RepeatedTile {
        plain
    } else {
        pasted
    })
}

/// The rows on one line: `1 2 / 3 _`.
pub fn line(board: &Board) -> String {
    join(board, 0, " ", " / ", "_")
}

/// An expression on one line that gives the board back.
pub fn source(board: &Board) -> String {
    match board.height() {
        1 => format!("board(\"{}\", width: {})", line(board), board.width()),
        _ => format!("board {{ {} }}", line(board)),
    }
}

/// The content of a `.board` file: the rows in aligned columns.
pub fn board_file(board: &Board) -> String {
    let digits = (board.tiles().len() - 1).to_string().len();
    size_line(board) + &join(board, digits, " ", "\n", "_") + "\n"
}

/// The content of a `.csv` file, with 0 for the blank.
pub fn csv_file(board: &Board) -> String {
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

impl FromStr for Board {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Board, Fault> {
        Ok(read(text, Options::default())?.0)
    }
}

/// One line, such as `1 2 / 3 _`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&line(self))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&source(self))
    }
}
