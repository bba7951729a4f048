//! Built-ins that look at a board, move its tiles, and estimate its distance from a goal.

use gardner_base::{Budget, Code};
use gardner_puzzle::moves::Mover;
use gardner_puzzle::notation::moves;
use gardner_puzzle::{Board, Move, bounds};

use super::{BoardArg, goal_for, mover};
use crate::eval::{Arg, Context};
use crate::source::{Diagnostic, Result};
use crate::value::{BoardValue, List, Text, Value};

builtins!(
    /// A board's tiles, row by row in one list, with 0 for the blank.
    #[example("tiles(board { 1 2 / _ 3 })", "[1, 2, 0, 3]")]
    fn tiles(cx: &mut Context, b: &BoardValue) -> Result<List> {
        List::reserve(b.tiles().len() as u64, &cx.budget)?;
        Ok(b.tiles().iter().map(|&tile| i64::from(tile)).collect())
    }

    /// How many columns a board has.
    #[example("width(board { 1 2 3 / 4 5 _ })", "3")]
    fn width(b: &BoardValue) -> usize {
        b.width()
    }

    /// How many rows a board has.
    #[example("height(board { 1 2 3 / 4 5 _ })", "2")]
    fn height(b: &BoardValue) -> usize {
        b.height()
    }

    /// The board with two tiles lifted out and exchanged. 0 is the blank.
    #[example("repr(solved(2).swap(1, 3))", "board { 3 2 / 1 _ }")]
    fn swap(b: &BoardValue, first: Arg<i64>, second: Arg<i64>) -> Result<BoardValue> {
        let cell = |tile: &Arg<i64>| {
            let cell = b.tiles().iter().position(|&other| i64::from(other) == tile.value);
            cell.ok_or_else(|| {
                let (size, last) = (b.shape(), b.tiles().len() - 1);
                Diagnostic::new(Code::BadTile, format!("a {size} board has no tile {}", tile.value))
                    .label(tile.place(), format!("the tiles go up to {last}, and 0 is the blank"))
            })
        };
        let mut board = Board::clone(b);
        board.exchange(cell(&first)?, cell(&second)?);
        Ok(b.rearranged(board))
    }

    /// The board after some moves: a string such as `"RRD"`, `"r2 d"` or `"Right, Down"`, or a list of such strings
    /// or of the tiles to slide.
    ///
    /// A move is the direction in which the blank moves; with `by: "tile"`, that of the tile.
    #[example(r#"repr(solved(3).slide("L2U"))"#, "board { 1 2 3 / _ 5 6 / 4 7 8 }")]
    fn slide(
        cx: &mut Context,
        b: &BoardValue,
        moves: Arg<&Value>,
        #[named(default = "blank")] by: Arg<&str>,
    ) -> Result<BoardValue> {
        Ok(b.rearranged(play(b, &moves, mover(&by)?, &cx.budget, |_| ())?))
    }

    /// The directions in which the blank can move, as letters in alphabetical order.
    #[example("moves(solved(3))", r#"["L", "U"]"#)]
    fn moves(b: &BoardValue) -> List {
        thread_local! {
            // Searches in scripts ask for these at every step.
            static LETTERS: [Text; 4] = Move::ALL.map(|step| step.letter().to_string().into());
        }
        LETTERS.with(|letters| {
            b.shape().exits(b.blank()).map(|(step, _)| letters[step as usize].clone()).collect()
        })
    }

    /// How many tiles are not where the goal has them. The blank is not counted.
    #[example("misplaced(board { 3 1 / 2 _ })", "3")]
    fn misplaced(cx: &mut Context, b: BoardArg, #[named] goal: Option<BoardArg>) -> Result<usize> {
        Ok(bounds::misplaced(&b, &*goal_for(&b, &goal, &cx.budget)?)?)
    }

    /// The sum of the tiles' horizontal and vertical distances from their places in the goal. The blank is not counted.
    #[example("manhattan(board { 3 1 / 2 _ })", "4")]
    fn manhattan(cx: &mut Context, b: BoardArg, #[named] goal: Option<BoardArg>) -> Result<usize> {
        Ok(bounds::manhattan(&b, &*goal_for(&b, &goal, &cx.budget)?)?)
    }

    /// `manhattan` plus linear conflicts: two moves for each tile that must leave its own row or column to
    /// let others pass. It is never more than the distance.
    #[example("let b = board { 3 1 2 / 4 5 6 / 7 8 _ }; [manhattan(b), lower_bound(b)]", "[4, 6]")]
    fn lower_bound(cx: &mut Context, b: BoardArg, #[named] goal: Option<BoardArg>) -> Result<usize> {
        Ok(bounds::lower_bound(&b, &*goal_for(&b, &goal, &cx.budget)?)?)
    }
);

/// The board after a script's moves. Calls `made` with each move of the blank.
pub(super) fn play(
    board: &Board,
    moves: &Arg<&Value>,
    by: Mover,
    budget: &Budget,
    mut made: impl FnMut(Move),
) -> Result<Board> {
    let mut board = board.clone();
    let items = match moves.value {
        Value::List(items) => &items[..],
        Value::Text(_) => std::slice::from_ref(moves.value),
        other => return Err(moves.blame.mismatch(other, "a string of letters or a list of tiles")),
    };
    for (index, item) in items.iter().enumerate() {
        budget.check()?;
        if let Value::Text(text) = item {
            moves::play(&mut board, text.as_str(), by, &mut made)
                .map_err(|fault| Diagnostic::from_fault(fault, &text.place()))?;
            continue;
        }
        let tile = item.to_i64().ok_or_else(|| moves.blame.bad_item(item, "a list of tiles"))?;
        let label =
            |fault| Diagnostic::from(fault).label(moves.place(), format!("move {} of these", index + 1));
        made(moves::push(&mut board, tile).map_err(label)?);
    }
    Ok(board)
}
