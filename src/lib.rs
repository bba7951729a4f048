//! A small language for sliding puzzles, time-travel paradoxes and Conway's Life.

pub mod life;
pub mod puzzle;
pub mod timeline;

#[doc(hidden)]
pub mod cli;

mod budget;
mod eval;
mod fault;
mod host;
mod limits;
mod picture;
mod session;
mod source;
mod stdlib;
mod syntax;
#[cfg(test)]
mod testing;
mod value;

pub use budget::{Budget, Progress};
pub use fault::Fault;
pub use session::{Session, Value, transcript};
pub use source::{Diagnostic, Label};
