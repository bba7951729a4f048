//! Additive pattern databases (Korf and Felner, 2002), at one bit an entry.
//!
//! The tiles are partitioned into groups. A group's table says how many moves of its own tiles bring it home,
//! wherever they and the blank are; no move counts in two tables, so their sum is a lower bound.
//!
//! A slide changes an entry by exactly one, so a search that knows the old value needs only the second
//! lowest bit of the new one. Entries are indexed by `placement` and then by `order`, and filled in by `bfs`.
//! `runs` has the tables of the multi-tile metric, which do not add up.

mod additive;
mod bfs;
mod cache;
mod order;
mod pages;
mod partition;
mod placement;
mod runs;
mod sets;
mod table;
#[cfg(test)]
mod tests;
mod whole;
mod words;

pub(super) use additive::{AdditivePdb, Change, PdbHeuristic, PdbState};
pub(super) use cache::Cache;
pub(super) use partition::{GoalShape, MAX_CELLS, Partition};
pub(super) use runs::{GroupState, RunTables};
pub use whole::distances;
pub(super) use whole::{MAX_ENUMERATED, pick_at_distance};
