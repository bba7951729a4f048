//! Time-travel timelines.
