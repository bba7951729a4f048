//! Sliding puzzles: the literal and the file, and what the built-ins share.

pub(super) mod boards;
pub(super) mod constructors;
pub(super) mod proofs;
pub(super) mod solving;

use std::borrow::Cow;

use gardner_base::Budget;
use gardner_puzzle::Board;
use gardner_puzzle::moves::Mover;
use gardner_puzzle::notation::{Origin, Placed, Reader};

use super::files::warn;
use crate::eval::{Arg, Builtin, Prepared, World};
use crate::source::{Diagnostic, Location, Result, Span};
use crate::value::{BoardValue, Value};

pub(super) const TABLES: &[&[Builtin]] =
    &[constructors::BUILTINS, boards::BUILTINS, proofs::BUILTINS, solving::BUILTINS];

type BoardArg<'a> = Arg<'a, &'a BoardValue>;

pub(super) fn literal(board: Board, cells: Vec<Span>, body: &Location) -> Prepared {
    Prepared::Value(BoardValue::written(board, &body.source, cells).into())
}

/// Reads the only board in a file, or `all` of them.
pub(super) fn read_file(text: &Location, all: bool, world: &mut World) -> Result<Vec<Value>> {
    if !all {
        return Ok(vec![read(text, Origin::File, None, world)?.into()]);
    }
    let (reader, mut warnings) =
        (Reader { origin: Origin::File, width: None, budget: &world.budget }, Vec::new());
    let boards =
        reader.all(text.text(), &mut warnings).map_err(|fault| Diagnostic::from_fault(fault, text))?;
    warn(warnings, text, world);
    Ok(boards.into_iter().map(|board| written(board, text).into()).collect())
}

fn read(text: &Location, origin: Origin, width: Option<usize>, world: &mut World) -> Result<BoardValue> {
    text.refuse_nul()?;
    let (reader, mut warnings) = (Reader { origin, width, budget: &world.budget }, Vec::new());
    let board =
        reader.one(text.text(), &mut warnings).map_err(|fault| Diagnostic::from_fault(fault, text))?;
    warn(warnings, text, world);
    Ok(written(board, text))
}

fn written((board, cells): Placed, text: &Location) -> BoardValue {
    BoardValue::written(board, &text.source, cells.into_iter().map(|cell| text.part(cell).span))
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
