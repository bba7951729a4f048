//! Random boards: any that reaches a goal, or one at an exact distance from it.

use gardner_base::wording::counted;
use gardner_base::{Budget, Code, Fault, Stop};

use super::bounds::lower_bound;
use super::pdb::{MAX_ENUMERATED, pick_at_distance};
use super::{Board, Move, Solver};

/// A board of up to this many cells is picked at once from all those at the distance.
const FEW_CELLS: usize = 10;

/// A larger board than the solver always handles is still solved quickly if it is within this many moves.
const NEAR: usize = 40;

/// The most boards that are solved in the search for one that is far enough.
const ATTEMPTS: usize = 60;

/// No 15-puzzle is further from a goal with its blank in a corner (Brüngger, Marzetta, Fukuda and Nievergelt, 1999).
const FIFTEEN_PUZZLE_DIAMETER: usize = 80;

/// The most moves that are taken back in the search for a walk that leads straight away from the goal.
const MAX_BACKTRACKS: usize = 5_000_000;

impl Board {
    /// A board drawn evenly from those that reach this one. `below(n)` is a random number under n.
    pub fn scrambled(&self, mut below: impl FnMut(usize) -> usize, budget: &Budget) -> Result<Board, Stop> {
        let (mut board, cells) = (self.clone(), self.tiles().len());
        if self.shape().is_line() {
            let mut tiles: Vec<u32> = self.tiles().iter().copied().filter(|&tile| tile != 0).collect();
            tiles.insert(below(cells), 0);
            return Ok(Board::from_permutation(self.width(), tiles));
        }
        let mut exchanges = 0;
        for cell in (1..cells).rev() {
            budget.check()?;
            let other = below(cell + 1);
            board.exchange(cell, other);
            exchanges += usize::from(cell != other);
        }
        if (exchanges + self.shape().distance(board.blank(), self.blank())) % 2 == 1 {
            // This pairs each unsolvable board with one solvable one, so the draw stays even.
            let first = if board.blank() < 2 { 2 } else { 0 };
            board.exchange(first, first + 1);
        }
        Ok(board)
    }
}

/// A random board whose shortest solution has exactly `distance` moves. `below(n)` is a random number under n.
pub fn scramble_at(
    goal: &Board,
    distance: usize,
    solver: &mut Solver,
    mut below: impl FnMut(usize) -> usize,
    budget: &Budget,
) -> Result<Board, Fault> {
    let (shape, cells, below) = (goal.shape(), goal.tiles().len(), &mut below);
    let too_far = |limit: &str, most: usize| {
        Fault::new(
            Code::InvalidValue,
            format!("no {shape} board is {} from this goal", counted(distance, "move")),
        )
        .help(format!("{limit} {most}"))
    };
    if shape.is_line() {
        let ends = [
            goal.blank().checked_sub(distance),
            goal.blank().checked_add(distance).filter(|&end| end < cells),
        ];
        let ends: Vec<usize> = ends.into_iter().flatten().collect();
        if ends.is_empty() {
            return Err(too_far("the greatest distance is", goal.blank().max(cells - 1 - goal.blank())));
        }
        let mut tiles = goal.tiles().to_vec();
        tiles.remove(goal.blank());
        tiles.insert(ends[below(ends.len())], 0);
        return Ok(Board::from_permutation(shape.width, tiles));
    }
    let bound = distance_bound(goal);
    let found = match cells {
        ..=FEW_CELLS => None,
        _ if distance > bound => None,
        _ if cells <= Solver::ALWAYS_SHORTEST || distance <= NEAR => {
            by_search(goal, distance, solver, below, budget)?
        }
        _ => by_manhattan_walk(goal, distance, below, budget)?,
    };
    match found {
        Some(board) => Ok(board),
        None if cells <= MAX_ENUMERATED => pick_at_distance(goal, distance, below, budget)?
            .map_err(|most| too_far("the greatest distance is", most)),
        None if distance > bound => Err(too_far("no distance is greater than", bound)),
        None => Err(Fault::new(
            Code::SizeLimit,
            format!("no {shape} board was found that is provably {distance} moves from this goal"),
        )
        .help("boards this far are too rare or too slow to check; ask for a smaller distance")),
    }
}

/// A distance that no board exceeds.
fn distance_bound(goal: &Board) -> usize {
    let shape = goal.shape();
    match (shape.width, shape.height) {
        (4, 4) => {
            let to_corners = [0, 3, 12, 15].map(|corner| shape.distance(corner, goal.blank()));
            FIFTEEN_PUZZLE_DIAMETER + to_corners.into_iter().min().unwrap_or(0)
        }
        // Placing one tile at a time takes five moves for each of its steps, and one for each step to fetch it.
        (width, height) => shape.cells().saturating_mul(6 * (width + height) + 20),
    }
}

/// Walks away from the goal until the solver finds that a board is far enough, and then back along its solution.
fn by_search(
    goal: &Board,
    distance: usize,
    solver: &mut Solver,
    below: &mut impl FnMut(usize) -> usize,
    budget: &Budget,
) -> Result<Option<Board>, Fault> {
    let (mut furthest, mut reached) = (goal.clone(), 0);
    for attempt in 0..ATTEMPTS {
        // Far boards are rare, so later attempts climb the lower bound before they pay for a solution.
        let mut board = random_walk(&furthest, distance - reached + 2 * attempt.min(4), below);
        let mut bound = lower_bound(&board, goal)?;
        for _ in 0..attempt.saturating_sub(2).pow(3).min(20_000) {
            budget.check()?;
            let other = random_walk(&board, 2 + below(12), below);
            let other_bound = lower_bound(&other, goal)?;
            if other_bound >= bound && bound < distance {
                (board, bound) = (other, other_bound);
            }
        }
        let solution = solver.shortest(&board, goal, budget)?;
        if let Some(excess) = solution.len().checked_sub(distance) {
            solution[..excess].iter().for_each(|&step| _ = board.slide(step));
            return Ok(Some(board));
        } else if solution.len() >= reached {
            (furthest, reached) = (board, solution.len());
        }
    }
    Ok(None)
}

/// The board after random moves, of which none undoes the one before it.
fn random_walk(start: &Board, moves: usize, below: &mut impl FnMut(usize) -> usize) -> Board {
    let (mut board, mut last) = (start.clone(), None);
    for _ in 0..moves {
        let exits: Vec<_> =
            board.shape().exits(board.blank()).filter(|&(step, _)| last != Some(step.opposite())).collect();
        let (step, cell) = exits[below(exits.len())];
        board.exchange(board.blank(), cell);
        last = Some(step);
    }
    board
}

/// A random walk in which every move takes a tile further from home. Its length is then the Manhattan
/// distance, so it is a shortest path, and no search has to prove that.
fn by_manhattan_walk(
    goal: &Board,
    distance: usize,
    below: &mut impl FnMut(usize) -> usize,
    budget: &Budget,
) -> Result<Option<Board>, Stop> {
    let (shape, homes, mut board) = (goal.shape(), goal.cells(), goal.clone());
    let (mut path, mut backtracks): (Vec<Move>, _) = (Vec::new(), 0);
    while path.len() < distance && backtracks < MAX_BACKTRACKS {
        budget.check()?;
        let leads_away = |&(_, cell): &(Move, usize)| {
            let home = homes[board.tiles()[cell] as usize] as usize;
            shape.distance(board.blank(), home) > shape.distance(cell, home)
        };
        let count = shape.exits(board.blank()).filter(leads_away).count();
        let chosen = (count > 0)
            .then(|| below(count))
            .and_then(|index| shape.exits(board.blank()).filter(leads_away).nth(index));
        if let Some((step, cell)) = chosen {
            board.exchange(board.blank(), cell);
            path.push(step);
            continue;
        }
        // Mostly a move or two is taken back, and now and then many, to get out of a deep dead end.
        let back = 1
            + below(1 << 16).trailing_ones() as usize * below(3)
            + usize::from(below(1000) == 0) * below(30);
        for step in path.split_off(path.len().saturating_sub(back)).into_iter().rev() {
            _ = board.slide(step.opposite());
            backtracks += 1;
        }
    }
    Ok((path.len() == distance).then_some(board))
}
