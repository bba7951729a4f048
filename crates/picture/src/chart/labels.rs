//! What the label of a jump says, and where it goes.

use std::ops::Range;

use gardner_timeline::{Entry, Moment};

use super::{Arc, Chart, overlap};
use crate::short;

/// The most columns between an arc and a label beside it, which may have to step over a line.
const MAX_GAP: usize = 6;

/// Where labels go when they can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Labels {
    /// Within the line of the jump, as text must have them.
    Inline,
    /// Over that line, where they may be wider than it.
    Above,
}

impl Labels {
    /// The place that is kept for a label at first: centred on its arc if it can be, or else beside it.
    pub(super) fn place(self, span: &Range<usize>, width: usize, columns: usize) -> Range<usize> {
        let start = if self == Labels::Above || width + 2 <= span.len() {
            (span.start + span.end).saturating_sub(width) / 2
        } else if span.end + 1 + width <= columns || span.start <= width {
            span.end + 1
        } else {
            span.start - width - 1
        };
        start..start + width
    }
}

impl Chart {
    /// Such as "8: T-50, 2 laps", counting what its teleporter did in the first `shown` events.
    pub(super) fn label(&self, event: usize, [from, to]: [Moment; 2], shown: usize) -> String {
        // A count that misses some teleports would mislead.
        let is_known = self.history.entries.iter().all(Entry::is_whole);
        let hops = self.history.entries[..shown].iter().filter(|_| is_known).flat_map(|entry| &entry.hops);
        let times: u128 =
            hops.filter(|(hop, _)| hop.teleporter.event == event).map(|(hop, _)| u128::from(hop.times)).sum();
        let back = to.year < from.year;
        let fired = self.history.outcome.paradox().filter(|paradox| paradox.teleporter() == Some(event));
        let more = match (fired.filter(|_| self.shows_paradox(shown)), times, back) {
            (Some(paradox), ..) => format!(", set off by {}", paradox.event() + 1),
            (_, 0, _) => String::new(),
            (_, 1, true) => ", 1 lap".to_owned(),
            (_, _, true) => format!(", {} laps", short(times)),
            (_, _, false) => format!(", fired {}×", short(times)),
        };
        let (sign, number) = match self.dated.contains(&event) {
            true => (if to.year < 0 { "=-" } else { "=" }, to.year.unsigned_abs()),
            false => (if back { "-" } else { "+" }, from.year.abs_diff(to.year)),
        };
        format!("{}: T{sign}{}{more}", event + 1, short(number))
    }

    /// Moves each label that a line runs through to the nearest clear place, if there is one.
    pub(super) fn clear_labels(&mut self, labels: Labels, columns: usize) {
        for index in 0..self.arcs.len() {
            let arc = &self.arcs[index];
            let (span, width) = (self.span(arc.ends), arc.label.len());
            let mut starts: Vec<usize> = match labels {
                Labels::Above => {
                    ((span.start + 3).saturating_sub(width)..span.end.saturating_sub(2)).collect()
                }
                Labels::Inline => (span.start + 1..span.end.saturating_sub(width)).collect(),
            };
            starts.sort_by_key(|start| start.abs_diff(arc.label.start));
            if labels == Labels::Inline {
                let beside = |gap| [Some(span.end + gap), span.start.checked_sub(width + gap)];
                starts.extend((1..=MAX_GAP).flat_map(beside).flatten());
            }
            let mut places = starts.into_iter().map(|start| start..start + width);
            if let Some(place) = places.find(|place| place.end <= columns && self.is_clear(arc, place)) {
                self.arcs[index].label = place;
            }
        }
    }

    fn is_clear(&self, arc: &Arc, place: &Range<usize>) -> bool {
        let room = place.start.saturating_sub(1)..place.end + 1;
        let crosses = |year: i64, [a, b]: [usize; 2]| {
            room.contains(&self.axis.column(year)) && (a.min(b)..=a.max(b)).contains(&arc.row)
        };
        let hits_arc = |other: &Arc| {
            let alongside = overlap(&room, &other.label) || overlap(&room, &self.span(other.ends));
            (other.row == arc.row && alongside)
                || other.ends.iter().any(|end| crosses(end.year, [other.row, self.lanes[&end.future]]))
        };
        let hits_fork = |(&future, &row): (&usize, &usize)| {
            let future = self.history.futures[future];
            self.lanes.get(&future.parent).is_some_and(|&parent| crosses(future.start, [parent, row]))
        };
        !self.arcs.iter().any(|other| other.event != arc.event && hits_arc(other))
            && !self.lanes.iter().any(hits_fork)
    }
}
