//! Shortest solutions, by iterative deepening (IDA*).

mod automaton;
mod ida;
mod multi;
mod pdb_schedule;

pub(super) use automaton::Automaton;
pub(super) use ida::{Iteration, Wanted};
pub(super) use multi::MultiSearch;
pub(super) use pdb_schedule::ExactSearch;
