//! The whole tree of futures and the last events in detail: what it takes to explain and to draw.

use gardner_base::{Budget, Fault};

use super::traveller::Traveller;
use super::worldline::Hop;
use super::{Action, Event, Outcome, Reading, Step, Timeline};

/// A leaf of the tree, traced back to where it branched off. The first is the original line.
#[derive(Clone, Copy, Debug)]
pub struct Future {
    /// The index of the future that it branched from.
    pub parent: usize,
    /// The year of its fork, which belongs to its parent.
    pub start: i64,
    /// The latest year that he has been in here.
    pub reach: i64,
}

/// A year in one of the futures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// An index into [`History::futures`].
    pub future: usize,
    /// The year.
    pub year: i64,
}

/// An event that ran.
pub struct Entry {
    /// The event's place in the timeline, from 0.
    pub index: usize,
    /// The event.
    pub event: Event,
    /// What it did.
    pub step: Step,
    /// Where he was before it.
    pub from: Moment,
    /// Where he was after it.
    pub to: Moment,
    /// The first few teleporters that fired, and where each stands and leads.
    pub hops: Vec<(Hop, [Moment; 2])>,
    /// How far the newest future had got afterwards.
    pub reach: i64,
}

/// The whole tree of futures, and the traveller's way through it.
pub struct History {
    /// In the order that they were made, in which each comes right after its older siblings' offspring.
    pub futures: Vec<Future>,
    /// The last events that ran.
    pub entries: Vec<Entry>,
    /// How the timeline ends.
    pub outcome: Outcome,
    /// The error of the event after the last entry, if it goes beyond the furthest year.
    pub overrun: Option<Fault>,
    /// The futures that his own line passes through, earliest first.
    line: Vec<usize>,
}

impl History {
    /// Runs a timeline, and keeps an entry for up to `keep` events.
    pub fn record(
        timeline: &Timeline,
        reading: Reading,
        keep: usize,
        budget: &Budget,
    ) -> Result<History, Fault> {
        let (mut count, year) = (0, timeline.first_year());
        let overrun = timeline.trace(reading, budget, |_| count += 1).err();
        let mut traveller = Traveller::new(year, reading);
        let futures = vec![Future { parent: 0, start: i64::MIN, reach: year }];
        let mut history =
            History { futures, entries: Vec::new(), outcome: traveller.outcome(), overrun, line: vec![0] };
        let mut from = Moment { future: 0, year };
        // A first run that was interrupted is no overrun.
        budget.check()?;
        for (index, &event) in timeline.events()[..count].iter().enumerate() {
            budget.check()?;
            let (mut hops, kept) = (Vec::new(), count - index <= keep);
            let step = traveller.step(event, kept.then_some(&mut hops))?;
            let ends =
                |hop: Hop| (hop, [hop.teleporter.from, hop.teleporter.to].map(|year| history.moment(year)));
            let hops = hops.into_iter().map(ends).collect();
            history.grow(step.branch, traveller.reach);
            let to = match event.action() {
                Action::Alternator => Moment { future: step.futures - 1, year: step.to },
                _ if step.to == step.from && step.fresh => from,
                _ => history.moment(step.to),
            };
            if kept {
                history.entries.push(Entry { index, event, step, from, to, hops, reach: traveller.reach });
            }
            from = to;
        }
        history.outcome = traveller.outcome();
        Ok(history)
    }

    /// Where a year is on his line, as that stands at the end.
    pub fn moment(&self, year: i64) -> Moment {
        let begun = self.line.partition_point(|&future| self.futures[future].start < year);
        Moment { future: self.line[begun - 1], year }
    }

    /// The futures that the paradox's jump could land in, the newest first.
    pub fn rivals(&self) -> Vec<usize> {
        let Some(paradox) = self.outcome.paradox else { return Vec::new() };
        let (fork, target) = (paradox.fork, paradox.target);
        let mut is_rival = vec![false; self.futures.len()];
        if paradox.is_forward() || fork.rival <= target {
            let trunk = self.moment(fork.year).future;
            for (index, future) in self.futures.iter().enumerate() {
                is_rival[index] = index == trunk || (future.parent == trunk && future.start == fork.year);
            }
        } else {
            // A future that starts in the target year or later shares that year with its parent.
            let mut owners = Vec::with_capacity(self.futures.len());
            for (index, future) in self.futures.iter().enumerate() {
                owners.push(if future.start < target { index } else { owners[future.parent] });
                is_rival[owners[index]] |= future.reach > target;
            }
            is_rival[self.moment(target).future] = true;
        }
        (0..self.futures.len()).rev().filter(|&index| is_rival[index]).collect()
    }

    fn grow(&mut self, branch: Option<i64>, reach: i64) {
        if let Some(start) = branch {
            let parent = self.moment(start).future;
            while self.line.pop_if(|future| *future != parent).is_some() {}
            self.line.push(self.futures.len());
            self.futures.push(Future { parent, start, reach });
        } else if let Some(newest) = self.futures.last_mut() {
            newest.reach = reach;
        }
    }
}

impl Entry {
    /// Whether `hops` has every teleporter that fired.
    pub fn is_whole(&self) -> bool {
        self.hops.iter().map(|(hop, _)| hop.times).sum::<u64>() == self.step.fired
    }
}
