//! The solver: it chooses a method for each board, and keeps its tables from one board to the next.

use std::fmt;
use std::path::PathBuf;

use gardner_base::{Budget, Fault, Stop};

use super::large::LargeSolver;
use super::parity::{Proof, is_solvable};
use super::pdb::Cache;
use super::position::Position;
use super::search::{ExactSearch, MultiSearch, Wanted};
use super::{Board, Move};

/// Solves boards. It builds tables as its work justifies them, so use one solver for many boards.
///
/// No answer depends on the tables, the cache or the number of threads.
///
/// ```
/// use gardner_base::Budget;
/// use gardner_puzzle::{Board, Move, Solver};
///
/// let budget = Budget::default();
/// let board: Board = "1 2 3 / 4 _ 6 / 7 5 8".parse()?;
/// let moves = Solver::default().solve(&board, &Board::solved(3, 3, &budget)?, &budget)?;
/// assert_eq!(moves, [Move::Down, Move::Right]);
/// # Ok::<(), gardner_base::Fault>(())
/// ```
#[derive(Default)]
pub struct Solver {
    exact: ExactSearch,
    multi: MultiSearch,
    large: LargeSolver,
}

impl Solver {
    /// Boards of up to this many cells are always solved in the fewest moves.
    pub const ALWAYS_SHORTEST: usize = 16;

    /// A solver that keeps its large tables in a folder, which need not exist or be writable.
    pub fn with_cache(folder: impl Into<PathBuf>) -> Solver {
        let mut solver = Solver::default();
        solver.exact.cache = Cache(Some(folder.into()));
        solver
    }

    /// Moves that lead to the goal: for up to 16 cells those of [`Solver::shortest`], and for a larger
    /// board as few as a fixed amount of work finds.
    pub fn solve(&mut self, board: &Board, goal: &Board, budget: &Budget) -> Result<Vec<Move>, Fault> {
        if board.tiles().len() <= Solver::ALWAYS_SHORTEST || board.shape().is_line() {
            return self.shortest(board, goal, budget);
        }
        Ok(self.large.solve(&solvable(board, goal)?, &mut self.exact, budget)?)
    }

    /// The alphabetically first of the shortest solutions, however long it takes to find.
    pub fn shortest(&mut self, board: &Board, goal: &Board, budget: &Budget) -> Result<Vec<Move>, Fault> {
        Ok(self.search(&solvable(board, goal)?, Wanted::First, budget)?.swap_remove(0))
    }

    /// Every shortest solution, in alphabetical order.
    pub fn solutions(
        &mut self,
        board: &Board,
        goal: &Board,
        budget: &Budget,
    ) -> Result<Vec<Vec<Move>>, Fault> {
        Ok(self.search(&solvable(board, goal)?, Wanted::All, budget)?)
    }

    /// The alphabetically first of the solutions with the fewest straight runs of slides.
    pub fn fewest_runs(&mut self, board: &Board, goal: &Board, budget: &Budget) -> Result<Vec<Move>, Fault> {
        let position = solvable(board, goal)?;
        if position.shape.is_line() {
            return Ok(along_line(&position));
        }
        self.multi.solve(&position, budget)
    }

    /// How many positions the searches for shortest solutions have expanded so far. It is for the benchmark.
    #[doc(hidden)]
    pub fn nodes(&self) -> u64 {
        self.exact.nodes()
    }

    fn search(
        &mut self,
        position: &Position,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Vec<Vec<Move>>, Stop> {
        if position.shape.is_line() {
            return Ok(vec![along_line(position)]);
        }
        self.exact.solve(position, wanted, budget)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("cache", &self.exact.cache.0).finish_non_exhaustive()
    }
}

/// The position to search from, or the proof that no search would end.
fn solvable(board: &Board, goal: &Board) -> Result<Position, Fault> {
    let position = Position::new(board, goal)?;
    if is_solvable(&position) {
        return Ok(position);
    }
    Err(Proof::new(board, goal)?.verdict())
}

/// In a single row or column the blank just goes home.
fn along_line(position: &Position) -> Vec<Move> {
    let (blank, home) = (position.blank, position.blank_home());
    let onwards = if position.shape.width == 1 { Move::Down } else { Move::Right };
    vec![if home > blank { onwards } else { onwards.opposite() }; blank.abs_diff(home)]
}
