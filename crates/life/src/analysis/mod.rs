//! Questions with answers: what a pattern becomes, what it is made of, and whether it has a predecessor.
//!
//! `stabilise` runs a pattern until one of two proofs succeeds: `ash` for objects that never meet again,
//! and `growth` for guns and puffers. A `verdict`, a `census` and a `soup` search read the result.
//! `components`, [`matches`] and `gliders` take a pattern apart as it is now.

mod apgcode;
mod ash;
mod cells;
mod census;
mod components;
mod cycle;
#[cfg(test)]
mod engineering_tests;
mod explain;
mod gliders;
mod growth;
mod identify;
mod matches;
mod object;
mod parts;
mod population;
mod predecessor;
mod region;
mod rewind;
mod rule_range;
mod runner;
mod simulate;
mod soup;
mod stabilise;
mod subject;
#[cfg(test)]
mod tests;
mod union_find;
mod verdict;
mod wording;

pub use self::census::Census;
pub use self::gliders::Glider;
pub use self::rewind::Irreversible;
pub use self::soup::{Haul, SoupSearch, SoupSymmetry};
pub use self::stabilise::Limits;
pub(super) use self::subject::{needs_apgcodes, two_state_truths};
pub use self::verdict::Verdict;
