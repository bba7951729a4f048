//! The result of running a timeline.

use super::Event;
use super::forks::Fork;

/// How a timeline ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub(crate) year: i64,
    pub(crate) futures: usize,
    pub(crate) paradox: Option<Paradox>,
}

/// A jump whose target year could be in more than one future.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paradox {
    pub(crate) event: usize,
    pub(crate) year: i64,
    pub(crate) target: i64,
    pub(crate) fork: Fork,
    pub(crate) teleporter: Option<usize>,
    /// What would be safe in place of the event to blame: the nearest jump, or the most years to live.
    pub(crate) safe_event: Option<Event>,
}

/// What one event did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Step {
    /// His year before it.
    pub from: i64,
    /// His year after it.
    pub to: i64,
    /// How many futures exist afterwards.
    pub futures: usize,
    /// How often a teleporter fired.
    pub fired: u64,
    /// How often one sent him back.
    pub laps: u64,
    /// The year in which he entered a new future.
    pub branch: Option<i64>,
    /// Whether it came straight after an `A`.
    pub fresh: bool,
    /// A range of years that holds all those that he lived through or was sent to.
    pub extent: [i64; 2],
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

    /// The year that the jump leaves.
    pub fn year(&self) -> i64 {
        self.year
    }

    /// The year that the jump aims for.
    pub fn target(&self) -> i64 {
        self.target
    }

    /// The year of the fork: the first one crossed, or the latest that forbids the jump back.
    pub fn fork(&self) -> i64 {
        self.fork.year
    }

    /// The index of the event that built the teleporter, if he lives into one and it makes the jump.
    pub fn teleporter(&self) -> Option<usize> {
        self.teleporter
    }

    /// The safe jump that lands nearest the target, if the event to blame is a jump.
    pub fn repair(&self) -> Option<Event> {
        self.safe_event.filter(|_| self.teleporter.is_none())
    }
}
