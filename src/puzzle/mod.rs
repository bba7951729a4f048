//! Sliding-tile puzzles: boards, the parity rule that says which can be solved, and a solver.
//!
//! [`Solver`] finds shortest solutions by iterative deepening (`search`) over pattern databases
//! (`tables`), and short ones for boards beyond that (`large`).

mod board;
pub(crate) mod bounds;
mod large;
pub(crate) mod moves;
pub(crate) mod notation;
pub(crate) mod parity;
mod position;
mod search;
mod solver;
mod symmetry;
mod tables;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use board::Board;
pub use moves::Move;
pub use solver::Solver;
pub(crate) use tables::distances;
