//! Life and its relatives.

mod evolve;
mod flat;
mod geometry;
mod grid;
mod kernel;
mod pattern;
mod rule;
mod step;
mod text;
mod tree;

pub(crate) use self::geometry::{Bounds, Combine, Orientation, Run};
pub(crate) use self::pattern::Builder;
pub use self::pattern::Pattern;
pub use self::rule::Rule;
pub(crate) use self::rule::{Counts, Lookup, NoFiles, RuleFiles};
