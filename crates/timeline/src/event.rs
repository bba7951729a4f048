//! One thing that the traveller does.

use std::fmt;

use gardner_base::{Code, Fault};

/// The largest number in an event, and the furthest year from 0 that can be reached.
pub(crate) const MAX_YEARS: i64 = 1_000_000_000_000_000_000;

/// One event of a timeline, written `100`, `T-50`, `T=1955` or `A`.
// The years and two bits for the kind share a word, since timelines run to millions of events.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Event(i64);

/// What an [`Event`] has the traveller do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Live this many years.
    Live(i64),
    /// Jump this many years: back if negative.
    Jump(i64),
    /// Use the alternator.
    Alternator,
    /// Jump to this year.
    JumpTo(i64),
}

impl Action {
    /// The name of its kind, and its number.
    pub fn parts(self) -> (&'static str, i64) {
        match self {
            Action::Live(years) => ("live", years),
            Action::Jump(years) => ("jump", years),
            Action::Alternator => ("alternator", 0),
            Action::JumpTo(year) => ("jump_to", year),
        }
    }
}

impl Event {
    /// `A`: the traveller uses the alternator.
    pub const ALTERNATOR: Event = Event(2);

    /// The traveller lives for some years: from 0 to 10^18.
    pub fn live(years: i64) -> Result<Event, Fault> {
        match years {
            ..0 => Err(Fault::new(Code::BadEvent, "nobody lives a negative number of years")
                .help(format!("to go back, jump: `T{years}`"))),
            0..=MAX_YEARS => Ok(Event(years << 2)),
            _ => Err(Event::too_large()),
        }
    }

    /// The traveller jumps by up to 10^18 years: back if they are negative.
    pub fn jump(years: i64) -> Result<Event, Fault> {
        if (-MAX_YEARS..=MAX_YEARS).contains(&years) {
            Ok(Event(years << 2 | 1))
        } else {
            Err(Event::too_large())
        }
    }

    /// The traveller jumps to a year from -10^18 to 10^18. If he is in that year, nothing happens.
    pub fn jump_to(year: i64) -> Result<Event, Fault> {
        Ok(Event(checked_year(year)? << 2 | 3))
    }

    /// What the traveller does.
    pub fn action(self) -> Action {
        match self.0 & 3 {
            0 => Action::Live(self.0 >> 2),
            1 => Action::Jump(self.0 >> 2),
            2 => Action::Alternator,
            _ => Action::JumpTo(self.0 >> 2),
        }
    }

    /// The year that the event aims for when he is in the year `from`, if it is a jump.
    pub fn target(self, from: i64) -> Option<i64> {
        match self.action() {
            Action::Jump(years) => Some(from.saturating_add(years)),
            Action::JumpTo(year) => Some(year),
            Action::Live(_) | Action::Alternator => None,
        }
    }

    /// The error for a number beyond the limit.
    fn too_large() -> Fault {
        Fault::new(Code::YearLimit, "an event can be at most 10^18 years long")
    }
}

pub(crate) fn checked_year(year: i64) -> Result<i64, Fault> {
    match (-MAX_YEARS..=MAX_YEARS).contains(&year) {
        true => Ok(year),
        false => Err(Fault::new(Code::YearLimit, "years go from -10^18 to 10^18")),
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.action() {
            Action::Live(years) => write!(f, "{years}"),
            Action::Jump(years) => write!(f, "T{years:+}"),
            Action::Alternator => f.write_str("A"),
            Action::JumpTo(year) => write!(f, "T={year}"),
        }
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
