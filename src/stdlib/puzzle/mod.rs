//! Sliding puzzles: the literal and the file, and what the built-ins share.

pub(super) mod boards;
pub(super) mod constructors;
pub(super) mod proofs;
pub(super) mod solving;

use std::borrow::Cow;

use gardner_base::Budget;
use gardner_puzzle::moves::Mover;
use gardner_puzzle::{Board, notation};

use crate::eval::{Arg, Builtin, Prepared};
use crate::source::{Diagnostic, Location, Result, Span};
use crate::value::{BoardValue, Value};

pub(super) const TABLES: &[&[Builtin]] =
    &[constructors::BUILTINS, boards::BUILTINS, proofs::BUILTINS, solving::BUILTINS];

type BoardArg<'a> = Arg<'a, &'a BoardValue>;

pub(super) fn literal(board: Board, cells: Vec<Span>, body: &Location) -> Prepared {
    Prepared::Value(BoardValue::written(board, &body.source, cells).into())
}

/// Reads the text of a `.board` or `.csv` file.
pub(super) fn read_file(text: &Location) -> Result<Value> {
    Ok(read(text, notation::Options { file: true, ..Default::default() })?.into())
}

fn read(text: &Location, options: notation::Options) -> Result<BoardValue> {
    text.refuse_nul()?;
    let (board, cells) =
        notation::read(text.text(), options).map_err(|fault| Diagnostic::from_fault(fault, text))?;
    Ok(BoardValue::written(board, &text.source, cells.into_iter().map(|cell| text.part(cell).span)))
}

/// The goal that was given, if it has the board's size, or else the solved board.
fn goal_for<'a>(board: &BoardArg, goal: &Option<BoardArg<'a>>, budget: &Budget) -> Result<Cow<'a, Board>> {
    let Some(goal) = goal else {
        return Ok(Cow::Owned(Board::solved(board.width(), board.height(), budget)?));
    };
    same_size(board, goal)
        .map_err(|error| error.label(board.place(), format!("this is {}", board.shape())))?;
    Ok(Cow::Borrowed(goal.value))
}

pub(super) fn same_size(board: &Board, goal: &BoardArg) -> Result<()> {
    let label = |fault| Diagnostic::from(fault).label(goal.place(), format!("this is {}", goal.shape()));
    board.shape().must_equal(goal.shape()).map_err(label)
}

fn mover(by: &Arg<&str>) -> Result<Mover> {
    by.choose(&[("blank", Mover::Blank), ("tile", Mover::Tile)])
}
