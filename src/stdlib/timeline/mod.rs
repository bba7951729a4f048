//! Timelines.

pub(super) mod making;
pub(super) mod verdict;

pub(super) use making::{file, literal, read};
pub(super) use verdict::explain;
