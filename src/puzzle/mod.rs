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
mod pdb;
mod position;
mod search;
mod solver;
mod symmetry;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use board::Board;
pub use moves::Move;
pub(crate) use pdb::distances;
pub use solver::Solver;
