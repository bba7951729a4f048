//! A small language for sliding puzzles, time-travel paradoxes and Conway's Life.

pub mod life;
pub mod puzzle;
pub mod timeline;

mod budget;
mod fault;
mod picture;

pub use budget::{Budget, Progress};
pub use fault::Fault;
