//! The things to draw on a chart, once some of its events have happened.

use std::ops::Range;

use gardner_timeline::{Action, Entry, Future, Moment};

use super::{Arc, Chart};
use crate::Tint;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Point {
    pub column: usize,
    pub row: usize,
}

pub(crate) enum Mark {
    /// A future, numbered from 1, to the furthest column that it has reached. It hangs from the row `parent`.
    Lane {
        number: usize,
        start: Point,
        end: usize,
        parent: Option<usize>,
    },
    /// Years that he lived through.
    Lived {
        start: Point,
        end: usize,
    },
    Jump(Jump),
    Start(Point),
    Alternator(Point),
    /// The target of the paradox, in one of the futures that it could mean.
    Target(Point),
    Traveller(Point),
}

pub(crate) struct Jump {
    pub from: Point,
    pub to: Point,
    /// The row that it flies along.
    pub row: usize,
    pub label: String,
    /// The columns kept for the label.
    pub place: Range<usize>,
    pub tint: Tint,
}

impl Mark {
    /// Where it stands, if it is a symbol on one spot.
    pub fn spot(&self) -> Option<Point> {
        match *self {
            Mark::Start(at) | Mark::Alternator(at) | Mark::Target(at) | Mark::Traveller(at) => Some(at),
            Mark::Lane { .. } | Mark::Lived { .. } | Mark::Jump(_) => None,
        }
    }

    /// Whether it marks the end on the spot of an alternator. It is then drawn to the right, so that both show.
    pub fn is_beside_alternator(&self, marks: &[Mark]) -> bool {
        let (Mark::Target(end) | Mark::Traveller(end)) = self else { return false };
        marks.iter().any(|mark| matches!(mark, Mark::Alternator(at) if at == end))
    }
}

impl Chart {
    /// The marks after the first `shown` events, each to be drawn over those before it.
    pub fn marks(&self, shown: usize) -> Vec<Mark> {
        let entries = &self.history.entries[..shown];
        let newest = self.lanes.range(..self.futures_after(shown));
        let mut marks: Vec<Mark> = newest.map(|(&future, _)| self.lane(future, shown)).collect();
        marks.extend(entries.iter().flat_map(|entry| self.lived(entry)));
        let has_happened =
            |arc: &&Arc| self.history.entries.get(shown).is_none_or(|next| arc.event < next.index);
        let mut jumps: Vec<Jump> =
            self.arcs.iter().filter(has_happened).map(|arc| self.jump(arc, shown)).collect();
        jumps.sort_by_key(|jump| jump.tint == Tint::Red);
        marks.extend(jumps.into_iter().map(Mark::Jump));
        if self.has_start() {
            marks.push(Mark::Start(self.point(Moment { future: 0, year: self.first_year })));
        }
        marks.extend(entries.iter().filter_map(|entry| self.alternator(entry)).map(Mark::Alternator));
        match self.history.outcome.paradox().filter(|_| self.shows_paradox(shown)) {
            Some(paradox) => {
                marks.push(Mark::Alternator(self.point(self.history.moment(paradox.fork()))));
                let target = |&future| Mark::Target(self.point(Moment { future, year: paradox.target() }));
                marks.extend(self.rivals.iter().map(target));
            }
            None => {
                let first = self.history.entries.first().map(|entry| entry.from);
                let place = entries.last().map(|entry| entry.to).or(first);
                marks.extend(place.map(|place| Mark::Traveller(self.point(place))));
            }
        }
        marks
    }

    fn has_start(&self) -> bool {
        self.history.entries.first().is_none_or(|first| first.index == 0)
    }

    fn futures_after(&self, shown: usize) -> usize {
        match (self.history.entries[..shown].last(), self.history.entries.first()) {
            (Some(last), _) => last.step.futures,
            (None, Some(first)) => first.step.futures - usize::from(first.step.branch.is_some()),
            (None, None) => 1,
        }
    }

    fn lane(&self, future: usize, shown: usize) -> Mark {
        let Future { parent, start, mut reach } = self.history.futures[future];
        // Only the newest future still grows.
        if future + 1 == self.futures_after(shown) && shown < self.len() {
            let entries = &self.history.entries;
            reach = entries[..shown].last().map_or(entries[0].step.from, |last| last.reach);
        }
        let target = self.history.outcome.paradox().map(|paradox| paradox.target());
        let target = target.filter(|_| self.shows_paradox(shown) && self.rivals.contains(&future));
        let end = self.axis.column(reach.max(target.unwrap_or(reach)));
        let parent = self.lanes.get(&parent).copied().filter(|_| future > 0);
        let mut start = self.point(Moment { future, year: start });
        if self.has_start() {
            start.column = start.column.max(self.axis.ticks[0].column);
        }
        Mark::Lane { number: future + 1, start, end, parent }
    }

    /// The stretches that an event lived through, between its teleporters and its new future.
    fn lived(&self, entry: &Entry) -> Vec<Mark> {
        let mut marks = Vec::new();
        let mut live = |from: i64, to: Moment| {
            let start = self.point(Moment { year: from, ..to });
            marks.extend((from < to.year).then(|| Mark::Lived { start, end: self.axis.column(to.year) }));
        };
        if !matches!(entry.event.action(), Action::Live(_)) {
            return marks;
        }
        let mut year = entry.from.year;
        for &(_, [from, to]) in &entry.hops {
            live(year, from);
            year = to.year;
        }
        if !entry.is_whole() {
            return marks;
        }
        match (entry.hops.iter().find(|(hop, _)| hop.looped), entry.step.branch) {
            (Some(&(_, [from, _])), _) => live(year, from),
            (None, Some(fork)) => {
                live(year, Moment { future: self.history.futures[entry.to.future].parent, year: fork });
                live(fork, entry.to);
            }
            (None, None) => live(year, entry.to),
        }
        marks
    }

    fn jump(&self, arc: &Arc, shown: usize) -> Jump {
        let paradox = self.history.outcome.paradox().filter(|_| self.shows_paradox(shown));
        let tint = match paradox.map(|paradox| paradox.teleporter().unwrap_or(paradox.event())) {
            Some(event) if event == arc.event => Tint::Red,
            _ if arc.ends[1].year < arc.ends[0].year => Tint::Blue,
            _ => Tint::Teal,
        };
        let ([from, to], label) =
            (arc.ends.map(|end| self.point(end)), self.label(arc.event, arc.ends, shown));
        Jump { from, to, row: arc.row, label, place: arc.label.clone(), tint }
    }

    /// Where an event left or met an alternator.
    fn alternator(&self, entry: &Entry) -> Option<Point> {
        let place = match entry.step.branch {
            Some(year) => Moment { future: self.history.futures[entry.to.future].parent, year },
            None if entry.event.action() == Action::Alternator && !entry.step.fresh => entry.to,
            None => return None,
        };
        Some(self.point(place))
    }

    fn point(&self, place: Moment) -> Point {
        Point { column: self.axis.column(place.year), row: self.lanes[&place.future] }
    }
}
