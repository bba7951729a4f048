//! Sliding puzzles.

use crate::eval::{Prepared, World};
use crate::puzzle::{Board, notation};
use crate::source::{Diagnostic, Place, Result, Span};
use crate::value::{BoardValue, Value};

builtins!(
    /// How many columns a board has.
    #[example("width(board { 1 2 3 / 4 5 _ })", "3")]
    fn width(b: &BoardValue) -> usize {
        b.width()
    }
);

pub(super) fn literal(board: Board, cells: Vec<Span>, body: &Place) -> Prepared {
    Prepared::Value(BoardValue::written(board, &body.source, cells).into())
}

/// Reads the text of a `.board` or `.csv` file.
pub(super) fn read_file(text: &Place, _: &mut World) -> Result<Value> {
    let options = notation::Options { file: true, ..Default::default() };
    let (board, cells) =
        notation::read(text.text(), options).map_err(|fault| Diagnostic::from_fault(fault, text))?;
    Ok(BoardValue::written(board, &text.source, cells.into_iter().map(|cell| text.part(cell).span)).into())
}
