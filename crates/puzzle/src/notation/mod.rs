//! Boards as text: reading them however they are written, and writing them.
//!
//! A text loses the program around it (`pasted`), is scanned for cells (`scan`), and is divided into boards and the
//! numbers above them (`split`). Then each board is laid out in rows (`layout`), and its numbers are
//! checked (`heading`).

mod compact;
mod grammar;
mod heading;
mod layout;
pub mod moves;
mod pasted;
mod scan;
mod split;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use gardner_base::limits::Limit;
use gardner_base::{Budget, Code, Fault};
pub use layout::folded_width;

use self::scan::span;
use crate::Board;
use crate::board::shape_fault;

/// A board, and where each of its cells is written, row by row.
pub type Placed = (Board, Vec<Range<usize>>);

/// Where a text comes from, which decides what it may hold besides cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The body of a `board { … }` literal: only comments and the lines of a box.
    Literal,
    /// A list of integers that was written out: nothing, and each integer is one cell.
    Integers,
    /// A string: also titles, labels, program code, a size and a count.
    #[default]
    String,
    /// A file: the same, and `;` may separate the cells of a single row.
    File,
}

/// Reads boards. Faults and warnings point into the text.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    /// Where the text comes from.
    pub origin: Origin,
    /// The width of the board, which a single row needs unless it folds into a square.
    pub width: Option<usize>,
    /// The limits on time and memory.
    pub budget: &'a Budget,
}

impl Reader<'_> {
    /// Reads a text that holds one board.
    pub fn one(self, text: &str, warnings: &mut Vec<Fault>) -> Result<Placed, Fault> {
        let mut boards = self.all(text, warnings)?;
        match boards.get(1) {
            None => Ok(boards.remove(0)),
            Some((_, cells)) => Err(shape_fault(format!("this text holds {} boards", boards.len()))
                .mark(cells[0].start..cells[cells.len() - 1].end, "the second")
                .help("`load(path, all: true)` gives a list of them all")),
        }
    }

    /// Reads every board in a text. There is at least one.
    pub fn all(self, text: &str, warnings: &mut Vec<Fault>) -> Result<Vec<Placed>, Fault> {
        if text.len() > Limit::Text.most() {
            return Err(Limit::Text.fault());
        }
        let mut skipped = Vec::new();
        let bare = pasted::unwrap(text, self, &mut skipped)?;
        let scan = scan::scan(&bare, self)?;
        let parts = split::split(&scan, self, &mut skipped)?;
        let arrange = |cells, width| layout::arrange(&bare, cells, width, self.origin == Origin::File);
        let mut boards = Vec::with_capacity(parts.len());
        for (index, part) in parts.iter().enumerate() {
            self.budget.check()?;
            let board = arrange(part.cells, self.width.or(part.stated_width())).map_err(|fault| {
                // Too little for a second board is more likely the end of the first, with a tile typed twice.
                let is_short =
                    index == 1 && part.heading.is_empty() && part.cells.len() < parts[0].cells.len();
                let joined = is_short.then(|| {
                    arrange(scan.within(span(parts[0].cells).start..span(part.cells).end), self.width)
                });
                scan.explain(joined.and_then(Result::err).unwrap_or(fault), part.cells)
            })?;
            warnings.extend(heading::doubt(text, part, &board.0, self.width));
            boards.push(board);
        }
        heading::check(text, &scan, &parts, &boards, &mut skipped)?;
        skipped.sort_by_key(|place| place.start);
        let warning = Fault::new(Code::Skipped, "this number is ignored");
        warnings.extend(
            skipped.into_iter().map(|place| warning.clone().mark(place, "not a tile, a size or a count")),
        );
        Ok(boards)
    }
}

/// Reads the body of a `board { … }` literal.
pub fn read_literal(body: &str) -> Result<Placed, Fault> {
    Reader { origin: Origin::Literal, width: None, budget: &Budget::default() }.one(body, &mut Vec::new())
}

/// The advice for what a string may hold and a literal may not.
const USE_A_STRING: &str =
    "a literal holds only cells and `#` comments; `board('''…''')` also reads titles, labels, sizes and code";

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

/// A text that reads back as the board: one line, after a size line if there is only one row.
pub fn text(board: &Board) -> String {
    if board.height() == 1 { size_line(board) + &line(board) } else { line(board) }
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

/// A single row would be folded into a square, and a single column may be meant as one, so their files state the size.
fn size_line(board: &Board) -> String {
    if board.shape().is_line() { format!("{}x{}\n", board.width(), board.height()) } else { String::new() }
}

fn join(board: &Board, pad: usize, between_tiles: &str, between_rows: &str, blank: &str) -> String {
    let cell = |&tile: &u32| if tile == 0 { format!("{blank:>pad$}") } else { format!("{tile:>pad$}") };
    let row = |row: &[u32]| row.iter().map(cell).collect::<Vec<_>>().join(between_tiles);
    board.rows().map(row).collect::<Vec<_>>().join(between_rows)
}

impl FromStr for Board {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Board, Fault> {
        let reader = Reader { origin: Origin::String, width: None, budget: &Budget::default() };
        Ok(reader.one(text, &mut Vec::new())?.0)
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
