//! Built-ins that search.

use gardner_base::{Budget, Fault};
use gardner_puzzle::moves::{Mover, runs};
use gardner_puzzle::{self as puzzle, Board, Move, Solver};

use super::boards::play;
use super::proofs::evidence;
use super::{BoardArg, goal_for, mover};
use crate::eval::{Arg, Context};
use crate::source::{Diagnostic, Result};
use crate::value::{BoardValue, Value};

builtins!(
    /// The moves that turn a board into the goal, as a string of `U`, `D`, `L` and `R`.
    ///
    /// For up to 16 cells, or with `optimal: true`, this is the shortest solution that is alphabetically first.
    /// A larger board gets a short solution, which may not be the shortest. If the board cannot be solved, the
    /// error shows why.
    ///
    /// A letter is the direction in which the blank moves; with `by: "tile"`, that of the tile. With
    /// `metric: "multi"`, a straight run of slides counts as one move.
    #[example("solve(board { 1 2 3 / _ 4 6 / 7 5 8 })", "RDR")]
    fn solve(
        cx: &mut Context,
        b: BoardArg,
        #[named] goal: Option<BoardArg>,
        #[named(default = "blank")] by: Arg<&str>,
        #[named(default = false)] optimal: bool,
        #[named(default = "single")] metric: Arg<&str>,
    ) -> Result<String> {
        let (goal, by, (fewest, _)) =
            (goal_for(&b, &goal, &cx.budget)?, mover(&by)?, metric.choose(&METRICS)?);
        let method =
            if optimal || b.tiles().len() <= Solver::ALWAYS_SHORTEST { fewest } else { Solver::solve };
        let moves = solve_by(cx, method, &b, &goal)?;
        cx.budget.reserve(moves.len() as u64)?;
        Ok(by.spell(&moves))
    }

    /// The fewest moves that turn a board into the goal, or `none` if it cannot be solved.
    ///
    /// With `metric: "multi"`, a straight run of slides counts as one move.
    #[example(r#"let b = board { 1 2 3 / _ 4 5 }; [distance(b), distance(b, metric: "multi")]"#, "[2, 1]")]
    fn distance(
        cx: &mut Context,
        b: BoardArg,
        #[named] goal: Option<BoardArg>,
        #[named(default = "single")] metric: Arg<&str>,
    ) -> Result<Option<usize>> {
        let (goal, (fewest, count)) = (goal_for(&b, &goal, &cx.budget)?, metric.choose(&METRICS)?);
        if !b.reaches(&goal)? {
            return Ok(None);
        }
        Ok(Some(count(&solve_by(cx, fewest, &b, &goal)?)))
    }

    /// Every shortest solution, in alphabetical order. The list is empty if the board cannot be solved.
    #[example("solutions(board { _ 3 / 2 1 })", r#"["DRULDR", "RDLURD"]"#)]
    fn solutions(
        cx: &mut Context,
        b: BoardArg,
        #[named] goal: Option<BoardArg>,
        #[named(default = "blank")] by: Arg<&str>,
    ) -> Result<Vec<String>> {
        let (goal, by) = (goal_for(&b, &goal, &cx.budget)?, mover(&by)?);
        if !b.reaches(&goal)? {
            return Ok(Vec::new());
        }
        let mut all: Vec<String> =
            solve_by(cx, Solver::solutions, &b, &goal)?.iter().map(|moves| by.spell(moves)).collect();
        all.sort_unstable();
        Ok(all)
    }

    /// How many boards lie at distance 0, 1, 2 and so on from a goal of up to 12 cells.
    #[example("distances(solved(2))", "[1, 2, 2, 2, 2, 2, 1]")]
    fn distances(cx: &mut Context, goal: &BoardValue) -> Result<Vec<u64>> {
        puzzle::distances(goal, &cx.budget).map_err(Diagnostic::from)
    }
);

type Method<T> = fn(&mut Solver, &Board, &Board, &Budget) -> Result<T, Fault>;

/// A search for the fewest moves, and how it counts them.
type Metric = (Method<Vec<Move>>, fn(&[Move]) -> usize);

const METRICS: [(&str, Metric); 2] =
    [("single", (Solver::shortest, <[Move]>::len)), ("multi", (Solver::fewest_runs, runs))];

/// Runs the session's solver, or fails with the proof that there is no solution.
fn solve_by<T>(cx: &mut Context, method: Method<T>, board: &BoardValue, goal: &Board) -> Result<T> {
    if !board.reaches(goal)? {
        return Err(evidence(board, goal)?);
    }
    let budget = cx.budget.clone();
    Ok(method(solver(cx), board, goal, &budget)?)
}

/// The session's solver, which keeps its tables from one call to the next.
pub(in crate::stdlib) fn solver<'a>(cx: &'a mut Context) -> &'a mut Solver {
    if cx.kept::<Option<Solver>>().is_none() {
        *cx.kept() = cx.disk.as_ref().and_then(|disk| disk.files.cache_folder()).map(Solver::with_cache);
    }
    cx.kept::<Option<Solver>>().get_or_insert_default()
}

/// The moves that a picture of a board is to play: those that were given, or else its solution.
pub(in crate::stdlib) fn moves_to_show(
    cx: &mut Context,
    board: &BoardValue,
    goal: Option<&Board>,
    moves: Option<&Arg<&Value>>,
    by: Option<&Arg<&str>>,
) -> Result<Vec<Move>> {
    let by = by.map_or(Ok(Mover::Blank), mover)?;
    let Some(moves) = moves else {
        let solved = Board::solved(board.width(), board.height(), &cx.budget)?;
        return solve_by(cx, Solver::solve, board, goal.unwrap_or(&solved));
    };
    let mut steps = Vec::new();
    play(board, moves, by, &cx.budget, |step| steps.push(step))?;
    Ok(steps)
}
