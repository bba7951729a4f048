//! Life and its relatives.

mod flat;
mod geometry;
mod grid;
mod kernel;
mod rule;
mod text;

pub use self::rule::Rule;
pub(crate) use self::rule::{Counts, Lookup, NoFiles, RuleFiles};

pub(crate) use geometry::{Bounds, Combine, Orientation, Run};
