//! Sliding-tile puzzles: boards, the parity rule that says which can be solved, and a solver.
//!
//! [`Solver`] finds shortest solutions with IDA* (`search`) over pattern databases (`pdb`).
//! Larger boards get short solutions from beam search (`large`).

mod board;
pub(crate) mod bounds;
mod goal;
mod heuristic;
mod large;
pub(crate) mod moves;
pub(crate) mod notation;
pub(crate) mod parity;
mod pdb;
mod position;
mod scramble;
mod search;
mod solver;
mod symmetry;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use board::Board;
pub(crate) use goal::GoalLayout;
pub use moves::Move;
pub(crate) use pdb::distances;
pub(crate) use scramble::scramble_at;
pub use solver::Solver;
