//! Lays out a timeline in rows and columns: a lane for each future, and its jumps stacked above it.

mod axis;
mod labels;
mod marks;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use axis::{Axis, Tick};
use gardner_base::{Budget, Fault};
use gardner_timeline::{Action, Entry, History, Moment, Notes, Reading, Timeline, story};
pub(super) use labels::Labels;
pub(super) use marks::{Jump, Mark, Point};

use super::{short, truncated};

/// A longer timeline is abridged to its last events.
const MAX_EVENTS: usize = 60;
const MAX_LANES: usize = 12;
const MAX_ARCS: usize = 24;
/// Where most events are left out anyway, a few jumps say more than many.
const FEW_ARCS: usize = 10;
/// The most teleporters shown for one event when abridged, and futures for a paradox.
const MAX_DETAIL: usize = 4;
/// The most characters of a note.
const MAX_NOTE: usize = 200;

pub(super) struct Chart {
    /// Its entries are the events that are shown.
    history: History,
    /// The futures between which the paradox cannot choose.
    rivals: Vec<usize>,
    axis: Axis,
    first_year: i64,
    /// The jumps on show that are written with `T=`, by event.
    dated: BTreeSet<usize>,
    /// The row of each future that is shown.
    lanes: BTreeMap<usize, usize>,
    arcs: Vec<Arc>,
    /// The notes on the events that are shown, each with the place of its event among those.
    notes: Vec<(usize, String)>,
}

/// A jump, which also stands for the teleporter that it left.
struct Arc {
    event: usize,
    ends: [Moment; 2],
    row: usize,
    /// The columns kept for its label.
    label: Range<usize>,
}

/// What some events need to have on show.
#[derive(Clone, Default)]
struct Contents {
    years: BTreeSet<i64>,
    futures: BTreeSet<usize>,
    /// The two ends of each jump, by its event.
    arcs: BTreeMap<usize, [Moment; 2]>,
}

impl Chart {
    /// Lays out as many of the last events as fit in `columns`.
    pub fn new(
        timeline: &Timeline,
        reading: Reading,
        columns: usize,
        labels: Labels,
        budget: &Budget,
    ) -> Result<Chart, Fault> {
        let mut history = History::record(timeline, reading, MAX_EVENTS, budget)?;
        let mut rivals = history.rivals();
        rivals.truncate(MAX_DETAIL);
        let ending = Contents::of_ending(&history, &rivals);
        let all =
            history.entries.iter().fold(ending.clone(), |contents, entry| contents.with(entry, &history));
        let is_long = history.entries.first().is_some_and(|first| first.index > 0);
        let contents = match (is_long, all.fit(columns, MAX_ARCS)) {
            (false, true) => all,
            (false, false) => abridge(&mut history, ending, columns, MAX_ARCS),
            (true, _) => abridge(&mut history, ending, columns, FEW_ARCS),
        };
        let important = history.outcome.paradox().map(|paradox| [paradox.target(), paradox.fork()]);
        let axis = Axis::new(&contents.years, important.as_slice().as_flattened(), columns);
        let is_dated = |&event: &usize| matches!(timeline.events()[event].action(), Action::JumpTo(_));
        let (first_year, dated) =
            (timeline.first_year(), contents.arcs.keys().copied().filter(is_dated).collect());
        let (lanes, arcs, notes) = Default::default();
        let mut chart = Chart { history, rivals, axis, first_year, dated, lanes, arcs, notes };
        for &future in &contents.futures {
            chart.add_lane(future, &contents, columns, labels);
        }
        chart.clear_labels(labels, columns);
        Ok(chart)
    }

    pub fn with_notes(self, notes: &Notes) -> Chart {
        let entries = self.history.entries.iter().enumerate();
        let notes =
            entries.filter_map(|(place, entry)| Some((place, truncated(notes.get(&entry.index)?, MAX_NOTE))));
        Chart { notes: notes.collect(), ..self }
    }

    /// The notes on the first `shown` events, each after a label such as "2: T-50".
    pub fn notes(&self, shown: usize) -> impl Iterator<Item = (String, &str)> {
        self.notes.iter().take_while(move |(place, _)| *place < shown).map(|(place, note)| {
            let Entry { index, event, .. } = self.history.entries[*place];
            (format!("{}: {event}", index + 1), note.as_str())
        })
    }

    /// How many events are shown.
    pub fn len(&self) -> usize {
        self.history.entries.len()
    }

    /// How many futures there are in the end, shown or not.
    pub fn futures(&self) -> usize {
        self.history.futures.len()
    }

    pub fn ticks(&self) -> &[Tick] {
        &self.axis.ticks
    }

    pub fn rows(&self) -> usize {
        self.lanes.last_key_value().map_or(0, |(_, row)| row + 1)
    }

    pub fn columns(&self) -> usize {
        self.arcs.iter().map(|arc| arc.label.end).fold(self.axis.columns, usize::max)
    }

    /// Whether the first `shown` events end in the paradox.
    pub fn shows_paradox(&self, shown: usize) -> bool {
        shown == self.len() && self.history.outcome.paradox().is_some()
    }

    /// What the last of `shown` events did or, after all of them, the verdict.
    pub fn caption(&self, shown: usize) -> String {
        let History { entries, outcome, overrun, .. } = &self.history;
        match (entries[..shown].last(), overrun, outcome.paradox()) {
            (None, ..) if !entries.is_empty() => format!("he starts in year {}", entries[0].step.from),
            (Some(entry), ..) if shown < entries.len() => {
                format!("event {}, {}: {}", entry.index + 1, entry.event, story::happening(entry))
            }
            (_, Some(fault), _) => fault.to_string(),
            (.., Some(paradox)) => story::headline(paradox, &self.history),
            _ => format!("no paradox: {}", story::safe_ending(outcome)),
        }
    }

    /// Says what is left out, if anything is.
    pub fn omissions(&self) -> Option<String> {
        let History { entries, futures, .. } = &self.history;
        let (first, last) = (entries.first()?.index, entries.last()?.index);
        let mut parts = Vec::new();
        if first > 0 {
            parts.push(format!("events {} to {}", first + 1, last + 1));
        }
        if self.lanes.len() < futures.len() {
            parts.push(format!("{} of {} futures", self.lanes.len(), futures.len()));
        }
        if let Some(Entry { index, step, .. }) = entries.iter().rfind(|entry| !entry.is_whole()) {
            let (fired, laps) = (short(step.fired), short(step.laps));
            parts.push(format!("event {} sets off {fired} teleports, {laps} of them back", index + 1));
        }
        (!parts.is_empty()).then(|| format!("abridged: {}", parts.join("; ")))
    }

    /// What a dotted stretch of a lane means: he may have lived it in the events that are left out.
    pub fn dotted(&self) -> &'static str {
        if self.omissions().is_some() { "other years" } else { "skipped" }
    }

    /// Adds a future under the others, with the jumps that leave it in the rows between.
    fn add_lane(&mut self, future: usize, contents: &Contents, columns: usize, labels: Labels) {
        let mut arcs: Vec<_> = contents.arcs.iter().filter(|(_, [from, _])| from.future == future).collect();
        // Short jumps go nearest the lane, and those that rise to another lane furthest from it.
        arcs.sort_by_key(|&(_, &ends)| (ends[1].future != future, self.span(ends).len()));
        let (first, mut levels) = (self.arcs.len(), Vec::<Vec<Range<usize>>>::new());
        for (&event, &ends) in arcs {
            let span = self.span(ends);
            let label = labels.place(&span, self.label(event, ends, self.len()).chars().count(), columns);
            let taken = span.start.min(label.start)..span.end.max(label.end + 1);
            let is_free = |level: &Vec<Range<usize>>| !level.iter().any(|other| overlap(other, &taken));
            let level = levels.iter().position(is_free).unwrap_or(levels.len());
            levels.resize(levels.len().max(level + 1), Vec::new());
            levels[level].push(taken);
            self.arcs.push(Arc { event, ends, row: level, label });
        }
        let row = self.rows() + levels.len().max(usize::from(!self.lanes.is_empty()));
        for arc in &mut self.arcs[first..] {
            arc.row = row - 1 - arc.row;
        }
        self.lanes.insert(future, row);
    }

    fn span(&self, ends: [Moment; 2]) -> Range<usize> {
        let [from, to] = ends.map(|end| self.axis.column(end.year));
        from.min(to)..from.max(to) + 1
    }
}

/// Keeps the last events that fit, with the first few teleporters of each, and adds what they need.
fn abridge(history: &mut History, mut contents: Contents, columns: usize, arcs: usize) -> Contents {
    history.entries.iter_mut().for_each(|entry| entry.hops.truncate(MAX_DETAIL));
    let mut shown = 0;
    for entry in history.entries.iter().rev() {
        let more = contents.clone().with(entry, history);
        if shown > 0 && !more.fit(columns, arcs) {
            break;
        }
        (contents, shown) = (more, shown + 1);
    }
    history.entries.drain(..history.entries.len() - shown);
    contents
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

impl Contents {
    fn of_ending(history: &History, rivals: &[usize]) -> Contents {
        let mut contents = Contents::default();
        let start = Moment { future: 0, year: history.outcome.year() };
        contents.add(history.entries.last().map_or(start, |entry| entry.to));
        if let (Some(paradox), Some(entry)) = (history.outcome.paradox(), history.entries.last()) {
            let fork = history.moment(paradox.fork());
            let target =
                Moment { year: paradox.target(), ..history.moment(paradox.target().min(paradox.year())) };
            contents.add(fork);
            contents.add_arc(paradox.teleporter().unwrap_or(paradox.event()), [entry.to, target]);
            contents.futures.extend(rivals);
        }
        contents
    }

    fn with(mut self, entry: &Entry, history: &History) -> Contents {
        self.add(entry.from);
        self.add(entry.to);
        if let Some(year) = entry.step.branch {
            self.add(Moment { future: history.futures[entry.step.futures - 1].parent, year });
        }
        if entry.event.target(entry.from.year).is_some() && entry.from != entry.to {
            self.add_arc(entry.index, [entry.from, entry.to]);
        }
        for (hop, ends) in &entry.hops {
            self.add_arc(hop.teleporter.event, *ends);
        }
        self
    }

    fn add(&mut self, place: Moment) {
        self.years.insert(place.year);
        self.futures.insert(place.future);
    }

    fn add_arc(&mut self, event: usize, ends: [Moment; 2]) {
        ends.into_iter().for_each(|end| self.add(end));
        self.arcs.insert(event, ends);
    }

    fn fit(&self, columns: usize, arcs: usize) -> bool {
        Axis::has_room(self.years.len(), columns)
            && self.futures.len() <= MAX_LANES
            && self.arcs.len() <= arcs
    }
}
