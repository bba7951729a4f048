//! Additive pattern databases (Korf and Felner, 2002), at one bit an entry.
//!
//! The tiles are parted into groups. A group's table says how many moves of its own tiles bring it home,
//! wherever they and the blank are; no move counts in two tables, so their sum is a lower bound.
//!
//! A slide changes an entry by exactly one, so a search that knows the old value needs only the second
//! lowest bit of the new one. Entries are indexed by `cohort` and then by `order`, and filled in by `flood`.
//! `runs` has the tables of the multi-tile metric, which do not add up.

mod bfs;
mod cache;
mod heuristic;
mod order;
mod partition;
mod placement;
mod runs;
mod sets;
mod table;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use bfs::distances;
pub(super) use cache::Cache;
pub(super) use heuristic::{Change, Reading, TableGuide, Tables};
pub(super) use partition::{Frame, MAX_CELLS, Partition};
pub(super) use runs::{RunTables, Whereabouts};
