//! Time-travel timelines, and whether they hold a paradox.
//!
//! The problem is question 65050 of Code Golf Stack Exchange.
//!
//! ```
//! use gardner::Budget;
//! use gardner::timeline::{Reading, outcome, parse};
//!
//! let events = parse("100 T-50 10 A 20 T-10")?;
//! let ending = outcome(&events, Reading::Story, &Budget::default())?;
//! assert_eq!(ending.paradox().map(|paradox| paradox.target()), Some(70));
//! # Ok::<(), gardner::Fault>(())
//! ```

mod event;
mod forest;
mod forks;
mod history;
mod memo;
#[cfg(test)]
mod model;
pub(crate) mod notation;
mod outcome;
mod reading;
mod shrink;
pub(crate) mod story;
#[cfg(test)]
mod tests;
mod traveller;
mod worldline;

pub use event::{Action, Event};
pub(crate) use history::{Entry, Future, History, Moment};
pub use notation::parse;
pub(crate) use outcome::Step;
pub use outcome::{Outcome, Paradox};
pub use reading::Reading;
pub use shrink::core;
pub use traveller::outcome;
pub(crate) use traveller::trace;

/// The comments on a timeline's events, by the index of the event.
pub(crate) type Notes = std::collections::BTreeMap<usize, std::sync::Arc<str>>;
