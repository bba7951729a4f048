//! A timeline that remembers where each of its events was written, and the notes on them.

use std::cell::LazyCell;
use std::fmt::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use gardner_base::Budget;
use gardner_timeline::{Event, Notes};

use crate::source::{Location, Result, Source, Span};

#[derive(Clone, Default)]
pub(crate) struct TimelineValue {
    events: Vec<Event>,
    places: Vec<Option<Location>>,
    notes: Notes,
}

/// An event, with its place if it was written somewhere, and its note.
#[derive(Clone)]
pub(crate) struct WrittenEvent {
    pub event: Event,
    pub place: Option<Location>,
    pub note: Option<Arc<str>>,
}

impl TimelineValue {
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// Each event, with its place if it was written somewhere.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Event, Option<Location>)> {
        self.events.iter().copied().zip(self.places.iter().cloned())
    }

    /// Each event with its place and its note, for making another timeline.
    pub fn written(&self) -> impl DoubleEndedIterator<Item = WrittenEvent> {
        (0..self.events.len()).map(|index| self.get(index))
    }

    pub fn get(&self, index: usize) -> WrittenEvent {
        WrittenEvent {
            event: self.events[index],
            place: self.places[index].clone(),
            note: self.notes.get(&index).cloned(),
        }
    }

    pub fn with_capacity(events: usize) -> TimelineValue {
        TimelineValue {
            events: Vec::with_capacity(events),
            places: Vec::with_capacity(events),
            notes: Notes::new(),
        }
    }

    /// Puts a note on the last event.
    pub fn annotate(&mut self, note: Option<Arc<str>>) {
        if let (Some(last), Some(note)) = (self.events.len().checked_sub(1), note) {
            self.notes.insert(last, note);
        }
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
        self.notes
            .extend(more.notes.iter().map(|(index, note)| (self.events.len() + index, Arc::clone(note))));
        self.events.extend_from_slice(&more.events);
        self.places.extend_from_slice(&more.places);
        Ok(())
    }

    pub fn slice(&self, range: Range<usize>) -> TimelineValue {
        range.map(|index| self.get(index)).collect()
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

impl FromIterator<WrittenEvent> for TimelineValue {
    fn from_iter<I: IntoIterator<Item = WrittenEvent>>(events: I) -> TimelineValue {
        let events = events.into_iter();
        let mut timeline = TimelineValue::with_capacity(events.size_hint().0);
        for WrittenEvent { event, place, note } in events {
            timeline.push(event, place);
            timeline.annotate(note);
        }
        timeline
    }
}

impl FromIterator<(Event, Option<Location>)> for TimelineValue {
    fn from_iter<I: IntoIterator<Item = (Event, Option<Location>)>>(events: I) -> TimelineValue {
        events.into_iter().map(|(event, place)| WrittenEvent { event, place, note: None }).collect()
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
