//! The one clock that the core reads.

pub(crate) use std::time::Instant;
