//! A timeline that remembers where each of its events was written, and the notes on them.

use std::cell::LazyCell;
use std::fmt::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use gardner_base::{Budget, Code};
use gardner_timeline::{Event, Notes, Timeline};

use crate::source::{Diagnostic, Location, Result, Source, Span};

#[derive(Clone, Default)]
pub(crate) struct TimelineValue {
    plain: Timeline,
    /// Where its `from` was written.
    start: Option<Location>,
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

impl WrittenEvent {
    /// Another event, which takes this one's note but was not written in its place.
    pub fn replaced(self, event: Event) -> WrittenEvent {
        WrittenEvent { event, place: self.place.filter(|_| event == self.event), note: self.note }
    }
}

impl TimelineValue {
    /// The first year and the events, which are all that the engine and `==` look at.
    pub fn plain(&self) -> &Timeline {
        &self.plain
    }

    pub fn events(&self) -> &[Event] {
        self.plain.events()
    }

    pub fn start_in(&mut self, year: i64, place: Location) -> Result<()> {
        self.start = Some(place);
        Ok(self.plain.set_first_year(year)?)
    }

    /// These events, with the `from` of another timeline.
    pub fn starting_as(mut self, other: &TimelineValue) -> TimelineValue {
        self.plain = other.plain.with_events(std::mem::take(self.plain.events_mut()));
        self.start.clone_from(&other.start);
        self
    }

    /// The error for a `from` in any part of a timeline but the first.
    pub fn late_start(year: i64, place: Option<Location>) -> Diagnostic {
        let message =
            format!("only the first part of a timeline can have a `from`, and a later one has `from {year}`");
        let error = Diagnostic::new(Code::BadEvent, message)
            .help(format!("write `T={year}` to jump to that year, or `t[0..]` for the events of `t` alone"));
        place.into_iter().fold(error, |error, place| error.label(place, "a later part starts here"))
    }

    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// Each event, with its place if it was written somewhere.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Event, Option<Location>)> {
        self.events().iter().copied().zip(self.places.iter().cloned())
    }

    /// Each event with its place and its note, for making another timeline.
    pub fn written(&self) -> impl DoubleEndedIterator<Item = WrittenEvent> {
        (0..self.events().len()).map(|index| self.get(index))
    }

    pub fn get(&self, index: usize) -> WrittenEvent {
        WrittenEvent {
            event: self.events()[index],
            place: self.places[index].clone(),
            note: self.notes.get(&index).cloned(),
        }
    }

    pub fn with_capacity(events: usize) -> TimelineValue {
        let (plain, places) = (Vec::with_capacity(events).into(), Vec::with_capacity(events));
        TimelineValue { plain, start: None, places, notes: Notes::new() }
    }

    /// Puts a note on the last event.
    pub fn annotate(&mut self, note: Option<Arc<str>>) {
        if let (Some(last), Some(note)) = (self.events().len().checked_sub(1), note) {
            self.notes.insert(last, note);
        }
    }

    pub fn push(&mut self, event: Event, place: Option<Location>) {
        self.plain.events_mut().push(event);
        self.places.push(place);
    }

    /// Fails unless there is memory for this many events.
    pub fn reserve(count: u64, budget: &Budget) -> Result<()> {
        Ok(budget.reserve(count.saturating_mul(size_of::<(Event, Option<Location>)>() as u64))?)
    }

    pub fn append(&mut self, more: &TimelineValue, budget: &Budget) -> Result<()> {
        match more.plain.first_year() {
            0 => self.extend(more, budget),
            year => Err(TimelineValue::late_start(year, more.start.clone())),
        }
    }

    /// Adds one of several parts. Only the first may have a `from`.
    pub fn add_part(&mut self, part: &TimelineValue, is_first: bool, budget: &Budget) -> Result<()> {
        if !is_first {
            return self.append(part, budget);
        }
        *self = std::mem::take(self).starting_as(part);
        self.extend(part, budget)
    }

    fn extend(&mut self, more: &TimelineValue, budget: &Budget) -> Result<()> {
        let length = self.places.len() + more.places.len();
        if length > self.places.capacity() {
            TimelineValue::reserve(length as u64, budget)?;
        }
        self.notes
            .extend(more.notes.iter().map(|(index, note)| (self.places.len() + index, Arc::clone(note))));
        self.plain.events_mut().extend_from_slice(more.events());
        self.places.extend_from_slice(&more.places);
        Ok(())
    }

    /// Some of the events, with no `from`.
    pub fn slice(&self, range: Range<usize>) -> TimelineValue {
        range.map(|index| self.get(index)).collect()
    }

    /// Gives the place of the event at an index. For events that were never written, the timeline is
    /// written out, once.
    pub fn locator(&self) -> impl Fn(usize) -> Location {
        let written_out = LazyCell::new(|| {
            let mut text = self.plain.with_events(Vec::new()).to_string();
            let mut add = |event: &Event| {
                text.extend((!text.is_empty()).then_some(' '));
                let start = text.len();
                let _ = write!(text, "{event}");
                Span::from(start..text.len())
            };
            let spans: Vec<Span> = self.events().iter().map(&mut add).collect();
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

impl From<Timeline> for TimelineValue {
    fn from(plain: Timeline) -> TimelineValue {
        TimelineValue { places: vec![None; plain.events().len()], plain, ..TimelineValue::default() }
    }
}

/// As source: `timeline { 100 T-50 A }`.
impl fmt::Display for TimelineValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if self.plain == Timeline::default() { "" } else { " " };
        write!(f, "timeline {{ {}{gap}}}", self.plain)
    }
}
