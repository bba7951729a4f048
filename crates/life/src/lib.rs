#![doc = include_str!("../README.md")]

#[cfg(test)]
mod against_golly;
pub mod analysis;
mod evolve;
mod flat;
pub mod format;
mod geometry;
mod grid;
mod hashlife;
mod kernel;
pub mod names;
mod pattern;
pub mod rule;
pub mod search;
mod step;
pub mod symmetry;
mod text;
mod tree;

pub use self::geometry::{Bounds, Combine, Orientation, Run};
pub use self::kernel::Kernel;
pub use self::pattern::{Builder, Pattern};
pub use self::rule::{Counts, Lookup, NoFiles, Rule, RuleFiles};
