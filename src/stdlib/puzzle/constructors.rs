//! Built-ins that make boards.

use gardner_base::Budget;
use gardner_puzzle::notation::{self, Origin};
use gardner_puzzle::{Board, GoalLayout, scramble_at};

use super::solving::solver;
use super::{BoardArg, read, same_size};
use crate::eval::{Arg, Blame, Context, World};
use crate::source::{Diagnostic, Result, Source};
use crate::stdlib::random::Generator;
use crate::value::{BoardValue, List, Sequence, Value};

builtins!(
    /// Makes a board from a string, a list of rows, or a flat list of tiles.
    ///
    /// The blank is 0 or the number of cells. A flat list, like a string of one row, is folded into a square
    /// unless there is a `width`.
    #[example("repr(board([1, 2, 3, 4, 0, 5], width: 3))", "board { 1 2 3 / 4 _ 5 }")]
    fn board(cx: &mut Context, x: Arg<&Value>, #[named] width: Option<Arg<usize>>) -> Result<BoardValue> {
        let width = width.as_ref().map(Arg::positive).transpose()?;
        match (x.value, Sequence::new(x.value.clone())) {
            (Value::Board(board), _) if width.is_none_or(|width| width == board.width()) => {
                Ok(BoardValue::clone(board))
            }
            (Value::Board(board), _) => Err(x
                .blame
                .invalid(x.value.clone(), &format!("a `width` of {}, as this board has", board.width()))),
            (Value::Text(text), _) => read(&text.place(), Origin::String, width, cx),
            (Value::List(_) | Value::Range(_), Ok(items)) => {
                from_items(&items.into_vec(&cx.budget)?, width, x.blame, cx)
            }
            (other, _) => Err(x.blame.mismatch(other, "a string or a list")),
        }
    }

    /// The board with its tiles in order. It is square unless there is a `height`.
    ///
    /// The layout `"rows"` has the blank last, and `"blank first"` is 0 1 2 …. `"snail"` winds clockwise from the
    /// top left, and ends with the blank.
    #[example("repr(solved(3, 2))", "board { 1 2 3 / 4 5 _ }")]
    fn solved(
        cx: &mut Context,
        width: Arg<usize>,
        height: Option<Arg<usize>>,
        #[named(default = "rows")] layout: Arg<&str>,
    ) -> Result<Board> {
        use GoalLayout::{BlankFirst, Rows, Snail};
        let layout = layout.choose(&[("rows", Rows), ("snail", Snail), ("blank first", BlankFirst)])?;
        Ok(layout.arrange(in_order(&width, &height, &cx.budget)?))
    }

    /// A random board that can reach the goal, from the script's seed. Each is as likely as any other.
    ///
    /// With `distance`, its shortest solution has exactly that many moves. It is an error if no such board is found.
    #[example("distance(scramble(3, distance: 12))", "12")]
    fn scramble(
        cx: &mut Context,
        width: Arg<usize>,
        height: Option<Arg<usize>>,
        #[named] distance: Option<Arg<usize>>,
        #[named] goal: Option<BoardArg>,
    ) -> Result<Board> {
        let (budget, solved) = (cx.budget.clone(), in_order(&width, &height, &cx.budget)?);
        goal.as_ref().map(|goal| same_size(&solved, goal)).transpose()?;
        let goal = goal.map_or(&solved, |goal| goal.value);
        let Some(distance) = distance else {
            let generator = cx.kept::<Generator>();
            return Ok(goal.scrambled(|bound| generator.below(bound as u64) as usize, &budget)?);
        };
        // The solver and the generator are both kept by the session, so one is borrowed for the call.
        let mut borrowed = std::mem::take(solver(cx));
        let generator = cx.kept::<Generator>();
        let below = |bound| generator.below(bound as u64) as usize;
        let board = scramble_at(goal, distance.value, &mut borrowed, below, &budget);
        *solver(cx) = borrowed;
        board.map_err(|fault| Diagnostic::from(fault).label(distance.place(), "this distance"))
    }
);

fn in_order(width: &Arg<usize>, height: &Option<Arg<usize>>, budget: &Budget) -> Result<Board> {
    Ok(Board::solved(width.positive()?, height.as_ref().unwrap_or(width).positive()?, budget)?)
}

fn from_items(items: &[Value], width: Option<usize>, blame: Blame, world: &mut World) -> Result<BoardValue> {
    let budget = &world.budget;
    let nested: Option<Vec<&[Value]>> =
        items.iter().map(|item| if let Value::List(row) = item { Some(&row[..]) } else { None }).collect();
    let (rows, width) = match nested {
        // A list that holds just one row says what its width is.
        Some(rows) if rows.len() == 1 => (vec![rows[0]], width.or(Some(rows[0].len()))),
        Some(rows) => (rows, width),
        None => (vec![items], width),
    };
    // The rows may all be one shared list, and so far larger than the memory that they take now.
    List::reserve(rows.iter().map(|row| row.len() as u64).sum(), budget)?;
    if let Some(board) = from_numbers(&rows, width) {
        return Ok(board.into());
    }
    // Anything else is written out and read, so that an error in it can be pointed at.
    let cell = |item: &Value| match item {
        Value::None => Ok("_".to_owned()),
        Value::Text(text) => Ok(budget.check().map(|()| text.as_str().to_owned())?),
        _ => item
            .to_integer()
            .map(|tile| tile.to_string())
            .ok_or_else(|| blame.bad_item(item, "tiles, or rows of them")),
    };
    let line = |row: &&[Value]| Ok(row.iter().map(cell).collect::<Result<Vec<_>>>()?.join(", "));
    let text = rows.iter().map(line).collect::<Result<Vec<_>>>()?.join("\n");
    let has_text = rows.iter().copied().flatten().any(|item| matches!(item, Value::Text(_)));
    let origin = if has_text { Origin::String } else { Origin::Integers };
    read(&Source::new("<list>", text).whole(), origin, width, world)
}

/// The board that these rows make, if they are plain numbers and nothing is wrong with them.
fn from_numbers(rows: &[&[Value]], width: Option<usize>) -> Option<Board> {
    let width = match rows {
        [row] => notation::folded_width(row.len(), width).ok()?,
        _ => width
            .or(rows.first().map(|row| row.len()))
            .filter(|&width| rows.iter().all(|row| row.len() == width))?,
    };
    let tiles = rows.iter().copied().flatten().map(|tile| u32::try_from(tile.to_i64()?).ok());
    Board::new(width, tiles.collect::<Option<_>>()?).ok()
}
