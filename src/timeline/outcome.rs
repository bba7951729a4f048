//! Running a timeline, and what comes of it.

use super::Event;
use super::forks::Fork;
use super::traveller::Traveller;
use crate::{Budget, Fault};

/// When a jump back, to a year after a fork, is a paradox.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reading {
    /// Only if another future of the fork has got beyond that year.
    #[default]
    Story,
    /// Always.
    Strict,
}

/// How a timeline ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub(crate) year: i64,
    pub(crate) futures: usize,
    pub(crate) paradox: Option<Paradox>,
}

/// A jump that cannot be told which future to land in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paradox {
    pub(crate) event: usize,
    /// The year that the jump leaves.
    pub(crate) year: i64,
    pub(crate) target: i64,
    pub(crate) fork: Fork,
    /// The event that built the teleporter, if it is one that jumps.
    pub(crate) teleporter: Option<usize>,
    pub(crate) repair: Option<Event>,
}

/// What one event did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub from: i64,
    pub to: i64,
    pub futures: usize,
    /// How often a teleporter fired.
    pub fired: u64,
    /// How often one sent him back.
    pub laps: u64,
    /// The year in which he entered a new future.
    pub branch: Option<i64>,
    /// Whether it came straight after an `A`.
    pub fresh: bool,
}

impl Reading {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Reading::Story => "story",
            Reading::Strict => "strict",
        }
    }

    pub(crate) fn other(self) -> Reading {
        match self {
            Reading::Story => Reading::Strict,
            Reading::Strict => Reading::Story,
        }
    }
}

impl Outcome {
    /// His last year; at a paradox, the year that the jump leaves.
    pub fn year(&self) -> i64 {
        self.year
    }

    /// How many futures exist.
    pub fn futures(&self) -> usize {
        self.futures
    }

    /// The paradox that ended the run, if one did.
    pub fn paradox(&self) -> Option<&Paradox> {
        self.paradox.as_ref()
    }
}

impl Paradox {
    /// The index of the event to blame, from 0.
    pub fn event(&self) -> usize {
        self.event
    }

    /// Whether the jump goes forward across a fork, and not back to a year after one.
    pub fn is_forward(&self) -> bool {
        self.target > self.year
    }

    /// The year that cannot be told.
    pub fn target(&self) -> i64 {
        self.target
    }

    /// The year of the fork: the first one crossed, or the latest that forbids the jump back.
    pub fn fork(&self) -> i64 {
        self.fork.year
    }

    /// The safe jump that lands nearest the target, if the event to blame is a jump.
    pub fn repair(&self) -> Option<Event> {
        self.repair
    }
}

/// Runs a timeline to its end or its first paradox, in O(n log n) time.
///
/// It fails if he arrives in a year beyond ±10^18; the fault's range then counts events, not bytes.
pub fn outcome(events: &[Event], reading: Reading, budget: &Budget) -> Result<Outcome, Fault> {
    trace(events, reading, budget, |_| {})
}

/// As [`outcome`], and shows `watch` each event that runs, the one to blame included.
pub(crate) fn trace(
    events: &[Event],
    reading: Reading,
    budget: &Budget,
    mut watch: impl FnMut(Step),
) -> Result<Outcome, Fault> {
    let mut traveller = Traveller::new(reading);
    for &event in events {
        budget.check()?;
        watch(traveller.step(event, None)?);
        if traveller.is_stuck() {
            break;
        }
    }
    Ok(traveller.outcome())
}
