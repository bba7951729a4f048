//! A timeline that remembers where each of its events was written.

use std::cell::LazyCell;
use std::fmt::{self, Write};
use std::ops::Range;

use crate::Budget;
use crate::source::{Location, Result, Source, Span};
use crate::timeline::Event;

#[derive(Clone, Default)]
pub(crate) struct TimelineValue {
    events: Vec<Event>,
    places: Vec<Option<Location>>,
}

impl TimelineValue {
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Each event, with its place if it was written somewhere.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Event, Option<Location>)> {
        self.events.iter().copied().zip(self.places.iter().cloned())
    }

    pub fn push(&mut self, event: Event, place: Option<Location>) {
        self.events.push(event);
        self.places.push(place);
    }

    /// Fails unless there is memory for this many events.
    pub fn reserve(count: u64, budget: &Budget) -> Result<()> {
        Ok(budget.reserve(count.saturating_mul(size_of::<(Event, Option<Location>)>() as u64))?)
    }

    pub fn append(&mut self, more: &TimelineValue, budget: &Budget) -> Result<()> {
        let length = self.events.len() + more.events.len();
        if length > self.events.capacity() {
            TimelineValue::reserve(length as u64, budget)?;
        }
        self.events.extend_from_slice(&more.events);
        self.places.extend_from_slice(&more.places);
        Ok(())
    }

    pub fn slice(&self, range: Range<usize>) -> TimelineValue {
        TimelineValue { events: self.events[range.clone()].to_vec(), places: self.places[range].to_vec() }
    }

    /// Gives the place of the event at an index. For events that were never written, the timeline is
    /// written out, once.
    pub fn locator(&self) -> impl Fn(usize) -> Location {
        let written_out = LazyCell::new(|| {
            let mut text = String::new();
            let mut add = |event: &Event| {
                let start = text.len();
                let _ = write!(text, "{event} ");
                Span::from(start..text.len() - 1)
            };
            let spans: Vec<Span> = self.events.iter().map(&mut add).collect();
            (Source::new("<timeline>", text), spans)
        });
        move |index| self.places[index].clone().unwrap_or_else(|| written_out.0.at(written_out.1[index]))
    }
}

impl FromIterator<(Event, Option<Location>)> for TimelineValue {
    fn from_iter<I: IntoIterator<Item = (Event, Option<Location>)>>(events: I) -> TimelineValue {
        let (events, places) = events.into_iter().unzip();
        TimelineValue { events, places }
    }
}

/// As source: `timeline { 100 T-50 A }`.
impl fmt::Display for TimelineValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("timeline { ")?;
        self.events.iter().try_for_each(|event| write!(f, "{event} "))?;
        f.write_str("}")
    }
}
