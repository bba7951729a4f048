//! Life and its relatives.

mod grid;
mod kernel;
