//! Short solutions for boards that are too large to solve in the fewest moves.
//!
//! Outer lines are put in place and peeled off, one at a time, until what is left has tables and a beam
//! search can finish it. A line is placed by beam search too if the board is small enough, and otherwise
//! tile by tile. All work is fixed in advance, so the answer is the same on every run.

mod beam;
mod constructive;
mod finish;
mod top_row;

use std::collections::hash_map::Entry;

use foldhash::HashMap;
use gardner_base::{Budget, Stop};

use super::Move;
use super::board::Shape;
use super::bounds::LinearConflicts;
use super::pdb::{AdditivePdb, GoalShape, MAX_CELLS, Partition};
use super::position::Position;
use super::search::{Automaton, ExactSearch, Iteration, Wanted};
use super::symmetry::Symmetry;

/// What is left of a board is solved exactly once it has no more cells than this.
const EXACT_CELLS: usize = 12;

/// The size of the groups whose tables guide the finish. Larger ones save under two moves in a hundred.
const GROUP_TILES: usize = 5;

/// A board is not cropped to be narrower than this, since tiles need room to pass.
const ROOM: usize = 5;

/// Keeps its tables from one board to the next.
#[derive(Default)]
pub(super) struct LargeSolver {
    tables: HashMap<GoalShape, AdditivePdb>,
}

impl LargeSolver {
    /// Solves a solvable position that is more than a line.
    pub fn solve(
        &mut self,
        position: &Position,
        exact: &mut ExactSearch,
        budget: &Budget,
    ) -> Result<Vec<Move>, Stop> {
        let mut rest = cropped(position);
        if let Some(moves) = shortest_if_easy(&rest, budget)? {
            return Ok(moves);
        }
        let (mut moves, whole) = (Vec::new(), rest.homes.len() as f64);
        // What each move on the part that is left, as it now lies, is on the whole board.
        let mut meanings = Move::ALL;
        loop {
            budget.progress("placing tiles", Some(1.0 - rest.homes.len() as f64 / whole));
            if let Some(last) = self.finish(&rest, exact, budget)? {
                extend(&mut moves, &last, meanings, budget)?;
                return Ok(moves);
            }
            let symmetry = next_line_on_top(&rest);
            meanings = Move::ALL.map(|step| meanings[symmetry.original(step) as usize]);
            rest = symmetry.position(&rest);
            let row = place_top_row(&rest, budget)?;
            extend(&mut moves, &row, meanings, budget)?;
            rest.play(&row);
            rest = cropped(&part(&rest, [0, 1], Shape { height: rest.shape.height - 1, ..rest.shape }));
        }
    }

    /// Solves all that is left, if it is small enough.
    fn finish(
        &mut self,
        position: &Position,
        exact: &mut ExactSearch,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        if position.homes.len() <= EXACT_CELLS {
            return Ok(exact.solve(position, Wanted::First, budget)?.pop());
        } else if position.homes.len() > MAX_CELLS {
            return Ok(None);
        }
        let goal_shape = GoalShape::of(position);
        let tables = match self.tables.entry(goal_shape) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(AdditivePdb::new(
                &Partition::new(goal_shape, GROUP_TILES),
                None,
                &exact.cache,
                budget,
            )?),
        };
        finish::search(position, tables, budget)
    }
}

/// A board that is only a few moves from its goal deserves a shortest solution.
fn shortest_if_easy(position: &Position, budget: &Budget) -> Result<Option<Vec<Move>>, Stop> {
    // Each node copies the board.
    let node_limit = (10_000_000 / position.homes.len() as u64).min(50_000);
    let automaton = &Automaton::no_undoing();
    let mut iteration =
        Iteration { position, automaton, limit: 0, wanted: Wanted::First, threads: 1, node_limit, budget };
    while iteration.node_limit > 0 {
        let mut outcome = iteration.run(&LinearConflicts)?;
        if let Some(moves) = outcome.solutions.pop() {
            return Ok(Some(moves));
        }
        iteration.limit += 2;
        iteration.node_limit = iteration.node_limit.saturating_sub(outcome.nodes);
    }
    Ok(None)
}

fn place_top_row(position: &Position, budget: &Budget) -> Result<Vec<Move>, Stop> {
    let constructive = constructive::place_top_row(position, budget)?;
    // The search is worth more than its own moves show, since it brings the other tiles nearer too.
    Ok(top_row::search(position, 2 * constructive.len(), budget)?.unwrap_or(constructive))
}

/// Stands the board upright, with the blank's home far from the top and the blank near the first corner.
fn next_line_on_top(position: &Position) -> Symmetry {
    let badness = |symmetry: &Symmetry| {
        let shape = symmetry.shape(position.shape);
        let [home, blank] =
            [position.blank_home(), position.blank].map(|cell| symmetry.cell(position.shape, cell));
        (shape.width, shape.height - home / shape.width, shape.distance(0, blank))
    };
    Symmetry::all().min_by_key(badness).expect("there are eight symmetries")
}

/// The position without the outer lines that are already in place.
fn cropped(position: &Position) -> Position {
    let Shape { width, height } = position.shape;
    let unsettled =
        || position.tiles().filter(|(cell, home)| cell != home).map(|(cell, _)| cell).chain([position.blank]);
    let extent = |size: usize, coordinate: &dyn Fn(usize) -> usize| {
        let (low, high) =
            unsettled().map(coordinate).fold((size, 0), |(low, high), at| (low.min(at), high.max(at)));
        let length = (high + 1 - low).max(ROOM).min(size);
        (low.saturating_sub((length - (high + 1 - low)) / 2).min(size - length), length)
    };
    let ((left, part_width), (top, part_height)) =
        (extent(width, &|cell| cell % width), extent(height, &|cell| cell / width));
    part(position, [left, top], Shape { width: part_width, height: part_height })
}

/// A rectangle of a position, outside which every tile is at home.
fn part(position: &Position, [left, top]: [usize; 2], shape: Shape) -> Position {
    let width = position.shape.width;
    let inner = |cell: usize| (cell / width - top) * shape.width + cell % width - left;
    let rows = position.homes.chunks(width).skip(top).take(shape.height);
    let homes = rows
        .flat_map(|row| &row[left..left + shape.width])
        .map(|&home| inner(home as usize) as u32)
        .collect();
    Position { shape, homes, blank: inner(position.blank) }
}

/// Appends moves by their meanings, leaving out each pair that cancels.
fn extend(moves: &mut Vec<Move>, more: &[Move], meanings: [Move; 4], budget: &Budget) -> Result<(), Stop> {
    if moves.len() + more.len() > moves.capacity() {
        budget.reserve((moves.len() + more.len()) as u64)?;
    }
    for step in more.iter().map(|&step| meanings[step as usize]) {
        if moves.pop_if(|last| *last == step.opposite()).is_none() {
            moves.push(step);
        }
    }
    Ok(())
}
