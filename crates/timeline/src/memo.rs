//! Memoises runs over the same events, so that shrinking a long timeline does not rerun all of it for each deletion.
//!
//! The rest of a run depends only on the years that it touches, counted from the current one. So a run that agrees
//! with an earlier run about those years, at the same event, ends in the same way.

use std::collections::{BTreeMap, VecDeque};

use super::event::MAX_YEARS;

/// The most ranges in a set of years. Beyond that the nearest are merged, which only makes a match rarer.
const MAX_RANGES: usize = 4;

/// The most runs that are remembered for one event.
const MAX_RUNS: usize = 16;

/// The traveller's state, with years counted from the current one.
pub(super) struct Snapshot {
    /// The current year, if a `T=` is still to come.
    pub year: Option<i64>,
    pub fresh: bool,
    pub reach: i64,
    /// In order: a year, where its teleporter leads, and whether it has an alternator.
    pub marks: Vec<(i64, Option<i64>, bool)>,
    /// In order: a fork's year, and how far its other futures have got.
    pub forks: Vec<(i64, i64)>,
}

/// A set of years, as inclusive ranges.
#[derive(Clone, Default)]
pub(super) struct Years(Vec<[i64; 2]>);

impl Years {
    pub fn add(&mut self, [first, last]: [i64; 2]) {
        match self.0.last_mut() {
            Some(range) if first <= range[1] && range[0] <= last => {
                *range = [first.min(range[0]), last.max(range[1])]
            }
            _ => self.0.push([first, last]),
        }
        if self.0.len() > 4 * MAX_RANGES {
            self.normalise();
        }
    }

    pub fn extend(&mut self, other: &Years, offset: i64) {
        other.0.iter().for_each(|range| self.add(range.map(|year| year + offset)));
    }

    /// Sorts the ranges, and leaves at least one year between each and the next.
    fn normalise(&mut self) {
        self.0.sort_unstable();
        self.0.dedup_by(|next, range| {
            let touches = next[0] <= range[1] + 1;
            if touches {
                range[1] = range[1].max(next[1]);
            }
            touches
        });
        while self.0.len() > MAX_RANGES {
            let nearest =
                (1..self.0.len()).min_by_key(|&next| self.0[next][0] - self.0[next - 1][1]).unwrap_or(1);
            self.0[nearest - 1][1] = self.0.remove(nearest)[1];
        }
    }

    fn contains(&self, year: i64) -> bool {
        self.0.iter().any(|&[first, last]| (first..=last).contains(&year))
    }

    /// A year itself if it is in the set, and otherwise one year that stands for its whole gap.
    /// Both compare alike with every year in the set.
    fn representative(&self, year: i64) -> i64 {
        match self.0.iter().rfind(|[first, _]| *first <= year) {
            Some(&[_, last]) => year.min(last + 1),
            None => self.0[0][0] - 1,
        }
    }
}

impl Snapshot {
    fn marks_in(&self, years: &Years) -> impl Iterator<Item = (i64, Option<i64>, bool)> {
        let marks = self.marks.iter().filter(|(year, ..)| years.contains(*year));
        marks.map(|&(year, to, has_alternator)| (year, to.map(|to| years.representative(to)), has_alternator))
    }

    /// The forks within one gap act as a single fork.
    fn forks_in(&self, years: &Years) -> impl Iterator<Item = (i64, i64)> {
        self.forks.chunk_by(|a, b| years.representative(a.0) == years.representative(b.0)).map(|forks| {
            let rival = forks.iter().fold(i64::MIN, |furthest, &(_, rival)| furthest.max(rival));
            (years.representative(forks[0].0), years.representative(rival))
        })
    }

    /// All that a run which touches only these years can observe.
    fn restricted(&self, years: &Years) -> Snapshot {
        let (marks, forks) = (self.marks_in(years).collect(), self.forks_in(years).collect());
        Snapshot { year: self.year, fresh: self.fresh, reach: years.representative(self.reach), marks, forks }
    }
}

/// The rest of a run from some event.
pub(super) struct Run {
    /// The state before that event, restricted to `years`.
    start: Snapshot,
    /// The years that it touched, counted from its first.
    pub years: Years,
    pub result: bool,
}

impl Run {
    fn applies_to(&self, state: &Snapshot, year: i64) -> bool {
        let Run { start, years, .. } = self;
        (state.year, state.fresh) == (start.year, start.fresh)
            && years.representative(state.reach) == start.reach
            && years.0.as_flattened().iter().all(|offset| (year + offset).abs() <= MAX_YEARS)
            && state.marks_in(years).eq(start.marks.iter().copied())
            && state.forks_in(years).eq(start.forks.iter().copied())
    }
}

/// The latest runs, by the index of their first event.
#[derive(Default)]
pub(super) struct Memo(BTreeMap<usize, VecDeque<Run>>);

impl Memo {
    /// A run from this event that the traveller, who is in `year`, would repeat.
    pub fn find(&self, event: usize, state: &Snapshot, year: i64) -> Option<&Run> {
        self.0.get(&event)?.iter().find(|run| run.applies_to(state, year))
    }

    /// Remembers a run that started in `year`, and touched the years in `touched`.
    pub fn insert(&mut self, event: usize, state: &Snapshot, year: i64, touched: &Years, result: bool) {
        let mut years = Years(vec![[0, 0]]);
        years.extend(touched, -year);
        years.normalise();
        let runs = self.0.entry(event).or_default();
        runs.truncate(MAX_RUNS - 1);
        runs.push_front(Run { start: state.restricted(&years), years, result });
    }

    pub fn forget_before(&mut self, event: usize) {
        while let Some(first) = self.0.first_entry().filter(|first| *first.key() < event) {
            first.remove();
        }
    }
}
