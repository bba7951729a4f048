//! Sliding-tile puzzles.

mod board;
pub(crate) mod moves;
pub(crate) mod notation;
#[cfg(test)]
mod testing;

pub use board::Board;
pub use moves::Move;
