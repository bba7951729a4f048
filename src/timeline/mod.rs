//! Time-travel timelines.

mod event;
pub(crate) mod notation;

pub use event::{Action, Event};
