//! A small language for sliding puzzles, time-travel paradoxes and Conway's Life.
//!
//! A [`Session`] runs scripts, and [`transcript`] and [`run_tests`] record one for snapshot tests. An error is a
//! [`Diagnostic`], which points into the source. The engines behind the language are plain Rust
//! libraries: [`puzzle`], [`timeline`] and [`life`].
//!
//! ```
//! let moves = gardner::Session::new().run("demo.gdn", "solve(board { 1 2 3 / _ 4 5 })")?;
//! assert_eq!(moves.as_str(), Some("RR"));
//! # Ok::<(), gardner::Diagnostic>(())
//! ```

/// Life and its relatives.
pub mod life {
    pub use gardner_life::{Pattern, Rule};
}

/// Sliding-tile puzzles: boards, and a solver.
pub mod puzzle {
    pub use gardner_puzzle::{Board, Move, Solver};
}

/// Time-travel timelines, and whether they hold a paradox.
pub mod timeline {
    pub use gardner_timeline::{Action, Event, Outcome, Paradox, Reading, Timeline, core, outcome, parse};
}

#[doc(hidden)]
pub mod bindings;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod frontend;

#[doc(hidden)]
mod editor;
mod eval;
mod host;
mod prompt;
mod session;
mod source;
mod stdlib;
mod suite;
mod syntax;
mod value;

pub use gardner_base::{Budget, Fault, Progress, Watch};
pub use session::{Session, Value, run_tests, transcript};
pub use source::{Diagnostic, Label};
pub use suite::TestResult;

/// Makes `cargo test` run the manual's Rust examples.
#[cfg(doctest)]
#[doc = include_str!("../docs/embedding.md")]
struct Manual;
