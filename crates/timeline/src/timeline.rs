//! A first year, and what the traveller does from then on.

use std::fmt;
use std::str::FromStr;

use gardner_base::{Budget, Fault};

use crate::event::checked_year;
use crate::{Event, Outcome, Reading, Step, notation, shrink, traveller};

/// Events, and the year in which the traveller starts. It is read and written as `from 1985 T=1955 1 A`.
///
/// ```
/// use gardner_base::Budget;
/// use gardner_timeline::{Reading, Timeline};
///
/// let trip: Timeline = "from 1985 T=1955 1 A T=1985 2".parse()?;
/// assert_eq!(trip.outcome(Reading::Story, &Budget::default())?.year(), 1987);
/// # Ok::<(), gardner_base::Fault>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Timeline {
    first_year: i64,
    events: Vec<Event>,
}

impl Timeline {
    /// The year in which the traveller starts.
    pub fn first_year(&self) -> i64 {
        self.first_year
    }

    /// Makes him start in a year from -10^18 to 10^18.
    pub fn set_first_year(&mut self, year: i64) -> Result<(), Fault> {
        self.first_year = checked_year(year)?;
        Ok(())
    }

    /// The events, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The events, to change them.
    pub fn events_mut(&mut self) -> &mut Vec<Event> {
        &mut self.events
    }

    /// Other events, from the same first year.
    #[must_use]
    pub fn with_events(&self, events: Vec<Event>) -> Timeline {
        Timeline { first_year: self.first_year, events }
    }

    /// As [`outcome`](crate::outcome), from the first year.
    pub fn outcome(&self, reading: Reading, budget: &Budget) -> Result<Outcome, Fault> {
        self.trace(reading, budget, |_| {})
    }

    /// As [`Timeline::outcome`], and shows `watch` each event that runs, the one to blame included.
    pub fn trace(
        &self,
        reading: Reading,
        budget: &Budget,
        watch: impl FnMut(Step),
    ) -> Result<Outcome, Fault> {
        traveller::run(self.first_year, &self.events, reading, budget, watch)
    }

    /// As [`core`](crate::core), from the first year.
    pub fn core(&self, reading: Reading, budget: &Budget) -> Result<Option<Vec<usize>>, Fault> {
        shrink::core_from(self.first_year, &self.events, reading, shrink::STRIDE, budget)
    }
}

/// A timeline that starts in year 0.
impl From<Vec<Event>> for Timeline {
    fn from(events: Vec<Event>) -> Timeline {
        Timeline { first_year: 0, events }
    }
}

impl FromStr for Timeline {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Timeline, Fault> {
        let mut events = Vec::new();
        let start = notation::read(text, &Budget::default(), |event, _| events.push(event))?;
        Ok(Timeline { first_year: start.map_or(0, |(year, _)| year), events })
    }
}

impl fmt::Display for Timeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        if self.first_year != 0 {
            write!(f, "from {}", self.first_year)?;
            gap = " ";
        }
        self.events.iter().try_for_each(|event| write!(f, "{}{event}", std::mem::replace(&mut gap, " ")))
    }
}
