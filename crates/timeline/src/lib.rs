#![doc = include_str!("../README.md")]

mod circuit;
mod event;
mod forest;
mod forks;
mod history;
mod memo;
#[cfg(test)]
mod model;
pub mod notation;
mod outcome;
mod random;
mod reading;
mod shrink;
pub mod story;
#[cfg(test)]
mod tests;
mod timeline;
mod traveller;
mod worldline;

pub use event::{Action, Event};
pub use history::{Entry, Future, History, Moment};
pub use notation::parse;
pub use outcome::{Outcome, Paradox, Step};
pub use random::{Ending, Recipe};
pub use reading::Reading;
pub use shrink::core;
pub use timeline::Timeline;
pub use traveller::outcome;
pub use worldline::{Hop, Teleporter};

/// The comments on a timeline's events, by the index of the event.
pub type Notes = std::collections::BTreeMap<usize, std::sync::Arc<str>>;
