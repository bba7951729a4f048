//! Lower bounds on the distance to a goal that need no tables.

use gardner_base::Fault;

use super::Board;
use super::board::Shape;
use super::heuristic::Heuristic;
use super::position::Position;

/// How many tiles are away from home.
pub fn misplaced(board: &Board, goal: &Board) -> Result<usize, Fault> {
    Ok(Position::new(board, goal)?.tiles().filter(|(cell, home)| cell != home).count())
}

/// The sum of the tiles' Manhattan distances from home.
pub fn manhattan(board: &Board, goal: &Board) -> Result<usize, Fault> {
    Ok(manhattan_sum(&Position::new(board, goal)?))
}

/// [`manhattan`], plus two moves for each tile that must leave its home row or column to let others by.
pub fn lower_bound(board: &Board, goal: &Board) -> Result<usize, Fault> {
    Ok(conflict_bound(&Position::new(board, goal)?))
}

fn manhattan_sum(position: &Position) -> usize {
    position.tiles().map(|(cell, home)| position.shape.distance(cell, home)).sum()
}

fn conflict_bound(position: &Position) -> usize {
    let shape = position.shape;
    let tile_at = |cell| (cell != position.blank).then(|| position.homes[cell] as usize);
    let lines = (0..shape.height).map(Line::Row).chain((0..shape.width).map(Line::Column));
    let mut tails = Vec::new();
    manhattan_sum(position) + 2 * lines.map(|line| line.conflicts(shape, tile_at, &mut tails)).sum::<usize>()
}

#[derive(Clone, Copy)]
enum Line {
    Row(usize),
    Column(usize),
}

impl Line {
    fn holds(self, shape: Shape, cell: usize) -> bool {
        match self {
            Line::Row(y) => (y * shape.width..(y + 1) * shape.width).contains(&cell),
            Line::Column(x) => cell % shape.width == x,
        }
    }

    /// The fewest tiles that must step out of the line so that the rest whose home is there are in order.
    /// `tile_at` gives the home of the tile in a cell, and `tails` is scratch space.
    fn conflicts(
        self,
        shape: Shape,
        tile_at: impl Fn(usize) -> Option<usize>,
        tails: &mut Vec<usize>,
    ) -> usize {
        let cells = match self {
            Line::Row(y) => (y * shape.width..(y + 1) * shape.width).step_by(1),
            Line::Column(x) => (x..shape.cells()).step_by(shape.width),
        };
        // Patience sorting: those that may stay are a longest increasing subsequence.
        tails.clear();
        let mut conflicts = 0;
        for home in cells.filter_map(tile_at).filter(|&home| self.holds(shape, home)) {
            let pile = tails.partition_point(|&tail| tail < home);
            if pile == tails.len() {
                tails.push(home);
            } else {
                tails[pile] = home;
                conflicts += 1;
            }
        }
        conflicts
    }
}

/// The Manhattan distance plus linear conflicts, which works on a board of any size.
pub(super) struct LinearConflicts;

impl Heuristic for LinearConflicts {
    /// The position and its bound.
    type State = (Position, usize);
    /// The cell that the blank moves to, and the bound then.
    type Probe = (usize, usize);

    const BATCH: usize = 1;

    fn start(&self, position: &Position) -> (Self::State, usize) {
        let bound = conflict_bound(position);
        ((position.clone(), bound), bound)
    }

    fn probe(&self, (position, bound): &Self::State, from: usize, to: usize) -> Self::Probe {
        let (shape, home) = (position.shape, position.homes[from] as usize);
        let mut bound = bound + shape.distance(to, home) - shape.distance(from, home);
        // Only the tile's home line can change, and only if the tile enters or leaves it.
        let line = if from.abs_diff(to) == shape.width {
            Line::Row(home / shape.width)
        } else {
            Line::Column(home % shape.width)
        };
        if line.holds(shape, from) || line.holds(shape, to) {
            let mut tails = Vec::new();
            let mut conflicts_with_tile_in = |place: usize| {
                let other = |cell| (cell != from && cell != to).then(|| position.homes[cell] as usize);
                line.conflicts(shape, |cell| if cell == place { Some(home) } else { other(cell) }, &mut tails)
            };
            bound = bound + 2 * conflicts_with_tile_in(to) - 2 * conflicts_with_tile_in(from);
        }
        (from, bound)
    }

    fn bound(&self, &(_, bound): &Self::Probe) -> usize {
        bound
    }

    fn apply(&self, (position, _): &Self::State, &(blank, bound): &Self::Probe) -> Self::State {
        let mut position = position.clone();
        position.move_blank(blank);
        (position, bound)
    }
}
