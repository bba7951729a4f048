#![doc = include_str!("../README.md")]

mod board;
pub mod bounds;
mod goal;
mod heuristic;
mod large;
pub mod moves;
pub mod notation;
pub mod parity;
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
pub use goal::GoalLayout;
pub use moves::Move;
pub use pdb::distances;
pub use scramble::scramble_at;
pub use solver::Solver;
