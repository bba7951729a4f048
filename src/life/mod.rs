//! Life and its relatives.

mod grid;
mod kernel;
mod rule;
mod text;

pub use self::rule::Rule;
pub(crate) use self::rule::{Counts, Lookup, NoFiles, RuleFiles};
