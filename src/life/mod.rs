//! Life and its relatives.

#[cfg(test)]
mod against_golly;
pub(crate) mod analysis;
mod evolve;
mod flat;
pub(crate) mod format;
mod geometry;
mod grid;
mod hashlife;
mod kernel;
pub(crate) mod names;
mod pattern;
pub(crate) mod rule;
pub(crate) mod search;
mod step;
pub(crate) mod symmetry;
mod text;
mod tree;

pub(crate) use self::geometry::{Bounds, Combine, Orientation, Run};
pub(crate) use self::kernel::Kernel;
pub(crate) use self::pattern::Builder;
pub use self::pattern::Pattern;
pub use self::rule::Rule;
pub(crate) use self::rule::{Counts, Lookup, NoFiles, RuleFiles};
