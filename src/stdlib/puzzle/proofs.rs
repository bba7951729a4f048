//! Whether a board can be solved, with the proof either way.

use gardner_base::Budget;
use gardner_base::wording::counted;
use gardner_puzzle::Board;
use gardner_puzzle::parity::{Proof, parity};

use super::{BoardArg, goal_for, same_size};
use crate::eval::Context;
use crate::source::{Diagnostic, Result};
use crate::value::BoardValue;

builtins!(
    /// How many pairs of tiles have the larger first, reading row by row with the blank as the largest.
    #[example("inversions(board { 1 2 / _ 3 })", "1")]
    fn inversions(b: &BoardValue) -> u64 {
        b.inversions()
    }

    /// Whether slides can turn a board into the goal, which is the solved board unless given.
    ///
    /// If an `assert` of this fails, the error shows the proof.
    #[example("solvable(solved(4).swap(14, 15))", "false")]
    fn solvable(cx: &mut Context, b: BoardArg, #[named] goal: Option<BoardArg>) -> Result<bool> {
        let goal = goal_for(&b, &goal, &cx.budget)?;
        cx.justify(b.reaches(&goal)?, |_| evidence(&b, &goal))
    }

    /// Whether slides can turn one board into another of the same size.
    #[example("reachable(board { 2 1 / 3 _ }, board { _ 2 / 3 1 })", "true")]
    fn reachable(cx: &mut Context, a: BoardArg, b: BoardArg) -> Result<bool> {
        solvable(cx, a, Some(b))
    }
);

/// The count that decides whether a board reaches a goal, pointing at the tiles that matter.
pub(super) fn evidence(board: &BoardValue, goal: &Board) -> Result<Diagnostic> {
    let proof = Proof::new(board, goal)?;
    let verdict = Diagnostic::from(proof.verdict());
    let Some(culprits) = proof.culprits else {
        let [blank] = board.places([0]);
        let steps = counted(proof.steps as u64, "step");
        return Ok(verdict.label(blank, format!("the blank is {steps} from {}", proof.blank_target)));
    };
    let mut places = board.places(culprits);
    places.sort_by_key(|place| place.span.range().start);
    let [first, second] = places;
    let labels = if proof.is_line {
        ["this tile", "cannot pass this one"]
    } else {
        ["exchange this tile", "with this one"]
    };
    Ok(verdict.label(first, labels[0]).label(second, labels[1]))
}

/// The parity argument in words.
pub(in crate::stdlib) fn explain(board: &Board, goal: Option<&BoardArg>, budget: &Budget) -> Result<String> {
    let (shape, cells) = (board.shape(), board.tiles().len());
    let solved = Board::solved(shape.width, shape.height, budget)?;
    goal.map(|goal| same_size(board, goal)).transpose()?;
    let goal = goal.map_or(&solved, |goal| goal.value);
    let proof = Proof::new(board, goal)?;
    let can = if proof.culprits.is_some() { "cannot" } else { "can" };
    let is_usual = *goal == solved;
    let task = if is_usual { "be solved".to_owned() } else { format!("reach the goal {goal}") };
    let argument = match (proof.is_line, is_usual) {
        (true, _) => by_order(&proof, is_usual),
        (false, true) => by_parity(&proof, cells),
        (false, false) => by_parity_of_goal(&proof, cells),
    };
    Ok(format!("This {shape} board {can} {task}.\n{argument}"))
}

fn by_order(proof: &Proof, is_usual_goal: bool) -> String {
    let conclusion = match (proof.culprits, is_usual_goal) {
        (Some([first, second]), true) => format!("Tile {second} comes before tile {first}, and always will."),
        (Some([a, b]), false) => format!("Tiles {a} and {b} are in the opposite order in the goal."),
        (None, true) => "Its tiles are in order, so the blank need only go to the end.".to_owned(),
        (None, false) => "Its tiles are in the goal's order, so only the blank has to move.".to_owned(),
    };
    format!("It is a single line, so no tile can ever pass another.\n{conclusion}")
}

fn by_parity(proof: &Proof, cells: usize) -> String {
    let (inversions, steps, total) = (proof.inversions, proof.steps as u64, proof.total());
    let conclusion = match proof.culprits {
        Some([a, b]) => format!("No slides can mend that. Exchanging tiles {a} and {b} by hand would."),
        None => "Every board with an even sum can be solved, as Johnson and Story proved in 1879.".to_owned(),
    };
    let caveat = match steps % 2 {
        0 => "",
        _ => "\nInversions alone give the wrong answer here, since the blank is an odd distance from home.",
    };
    format!(
        "Read row by row, with {cells} for the blank, it has {}: pairs with the larger first.\n\
         The blank is {} from its home in the last corner.\n\
         Each slide flips the parity of both numbers, so their sum keeps its parity.\n\
         Here the sum is {inversions} + {steps} = {total}, which is {}; on the solved board it is 0.\n\
         {conclusion}{caveat}",
        counted(inversions, "inversion"),
        counted(steps, "step"),
        parity(total),
    )
}

fn by_parity_of_goal(proof: &Proof, cells: usize) -> String {
    let (steps, total) = (proof.steps as u64, proof.total());
    let difference = proof.inversions.abs_diff(proof.goal_inversions);
    let conclusion = match proof.culprits {
        Some([a, b]) => format!("No slides can change that. Exchanging tiles {a} and {b} by hand would."),
        None => {
            "Every board with an even sum reaches the goal, as Johnson and Story proved in 1879.".to_owned()
        }
    };
    format!(
        "Read row by row, with {cells} for the blank, it has {}: pairs with the larger first.\n\
         The goal has {}, so the difference is {difference}.\n\
         The blank is {} from its place in the goal.\n\
         Each slide flips the parity of both the difference and the steps, so their sum keeps its parity.\n\
         Here the sum is {difference} + {steps} = {total}, which is {}; at the goal it is 0.\n\
         {conclusion}",
        counted(proof.inversions, "inversion"),
        proof.goal_inversions,
        counted(steps, "step"),
        parity(total),
    )
}
