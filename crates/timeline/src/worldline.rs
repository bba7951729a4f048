//! The teleporters and alternators on the traveller's worldline (the one path through the futures that leads
//! to him), and living through them quickly.
//!
//! Living from one marked year to the next, and through the teleporter there if it has one, is a
//! leg. Each leg that he walks becomes an edge of a [`Forest`], so that next time a whole chain is
//! one query. A change to the line invalidates only a few edges, and they are cut.

use std::collections::{BTreeMap, BinaryHeap};

use super::circuit::Circuit;
use super::forest::{Forest, Id, Leg, hull};
use super::forks::{Fork, Forks};

/// The most teleporters of one event that are listed one by one.
const MAX_HOPS: usize = 24;

/// Making a [`Circuit`] may visit every marked year. It waits for one ride round the loop for so many of them.
const MARKS_PER_RIDE: usize = 64;

/// What a jump leaves behind. Events are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Teleporter {
    /// The year that it stands in.
    pub from: i64,
    /// The year that it leads to.
    pub to: i64,
    /// The jump that built it.
    pub event: usize,
}

/// A teleporter, and how often one event set it off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    /// The teleporter.
    pub teleporter: Teleporter,
    /// How often it fired.
    pub times: u64,
    /// Whether it is part of a loop that he went all the way round.
    pub looped: bool,
}

/// A year that has a teleporter or an alternator, or that a teleporter leads to.
struct MarkedYear {
    node: Id,
    teleporter: Option<Teleporter>,
    /// The event that left the alternator.
    alternator: Option<usize>,
}

/// How far living has carried him.
pub(super) struct Ride {
    pub year: i64,
    /// The years that he has still to live.
    pub left: i64,
    pub fired: u64,
    pub laps: u64,
    /// The earliest and the latest year so far.
    pub extent: [i64; 2],
}

/// Why a ride ended.
pub(super) enum RideEnd {
    /// No mark lies within the years that are left.
    Clear,
    /// He is about to live on from an alternator.
    Alternator,
    /// This teleporter would take him across a fork.
    Paradox(Teleporter, Fork),
}

pub(super) struct Worldline {
    marks: BTreeMap<i64, MarkedYear>,
    forest: Forest,
    /// `(to, from)` of the forward teleporters that no fork has come under yet.
    forward: BinaryHeap<(i64, i64)>,
    /// How many rides have gone round a loop since the line last changed, and that loop once they are many.
    looped_rides: usize,
    circuit: Option<Circuit>,
}

impl Ride {
    pub fn new(year: i64, years: i64) -> Ride {
        Ride { year, left: years, fired: 0, laps: 0, extent: [year; 2] }
    }

    fn spend(&mut self, leg: Leg, times: i64) {
        self.left -= leg.years * times;
        self.extent = hull(self.extent, leg.extent);
        self.fired += u64::from(leg.fired) * times.unsigned_abs();
        self.laps += u64::from(leg.laps) * times.unsigned_abs();
    }
}

impl Worldline {
    pub fn new() -> Worldline {
        let (marks, forward) = Default::default();
        Worldline { marks, forest: Forest::new(), forward, looped_rides: 0, circuit: None }
    }

    /// Leaves a teleporter, in place of any in the same year.
    pub fn build(&mut self, teleporter: Teleporter) {
        let Teleporter { from, to, .. } = teleporter;
        self.forget_loop();
        self.mark(to);
        self.mark(from).teleporter = Some(teleporter);
        self.forget_leg_to(from);
        if to > from {
            self.forward.push((to, from));
        }
    }

    /// The event that left the alternator of a year.
    pub fn alternator(&self, year: i64) -> Option<usize> {
        self.marks.get(&year)?.alternator
    }

    /// Each year that has a teleporter or an alternator: where the teleporter leads, and whether there is an alternator.
    pub fn marks(&self) -> impl Iterator<Item = (i64, Option<i64>, bool)> {
        let marks = self
            .marks
            .iter()
            .map(|(&year, mark)| (year, mark.teleporter.map(|it| it.to), mark.alternator.is_some()));
        marks.filter(|&(_, to, has_alternator)| to.is_some() || has_alternator)
    }

    pub fn place_alternator(&mut self, year: i64, event: usize) {
        self.forget_loop();
        let mark = self.mark(year);
        mark.alternator = Some(event);
        let node = mark.node;
        self.forest.cut(node);
    }

    /// Empties the years after an alternator.
    pub fn clear_after(&mut self, year: i64) {
        self.forget_loop();
        while self.marks.last_key_value().is_some_and(|(&last, _)| last > year) {
            self.marks.pop_last();
        }
        while let Some(&(_, from)) = self.forward.peek().filter(|&&(to, _)| to > year) {
            self.forward.pop();
            self.forget_leg_to(from);
        }
    }

    /// Lives on for as long as the line stays as it is.
    pub fn ride(&mut self, ride: &mut Ride, forks: &Forks) -> RideEnd {
        if let Some(circuit) = &mut self.circuit
            && let Some((year, fired, laps)) = circuit.ride(ride.year, ride.left)
        {
            *ride = Ride { year, left: 0, fired, laps, extent: circuit.extent() };
            return RideEnd::Clear;
        }
        let mut round = None;
        let end = self.ride_through_forest(ride, forks, &mut round);
        if let Some(round) = round {
            self.looped_rides += 1;
            if self.looped_rides > 1 + self.marks.len() / MARKS_PER_RIDE {
                let next = |year| {
                    let Teleporter { from, to, .. } = self.next_teleporter(year);
                    [from, to]
                };
                (self.circuit, self.looped_rides) =
                    (Some(Circuit::new(ride.year + ride.left, round, next)), 0);
            }
        }
        end
    }

    /// `round` gets the sum of a loop, if he goes round one.
    fn ride_through_forest(&mut self, ride: &mut Ride, forks: &Forks, round: &mut Option<Leg>) -> RideEnd {
        loop {
            let here = self.marks.get(&ride.year).map(|mark| {
                let (node, known) = self.forest.follow(mark.node, ride.left);
                ride.spend(known, 1);
                ride.year = self.forest.year(node);
                node
            });
            if ride.left > 0 && self.alternator(ride.year).is_some() {
                return RideEnd::Alternator;
            }
            let next = self.marks.range(ride.year + 1..).next();
            let Some((&year, next)) = next.filter(|&(&year, _)| year - ride.year <= ride.left) else {
                return RideEnd::Clear;
            };
            let (mut leg, mut onward) =
                (Leg { years: year - ride.year, fired: 0, laps: 0, extent: [ride.year, year] }, next.node);
            if let Some(teleporter) = next.teleporter {
                if let Some(fork) = forks.crossed(year, teleporter.to) {
                    (ride.year, ride.left) = (year, ride.left - leg.years);
                    return RideEnd::Paradox(teleporter, fork);
                }
                (leg.fired, leg.laps) = (1, u32::from(teleporter.to < year));
                leg.extent = hull(leg.extent, [teleporter.to; 2]);
                onward = self.marks[&teleporter.to].node;
            }
            ride.spend(leg, 1);
            ride.year = self.forest.year(onward);
            if let Some(sum) = here.and_then(|here| self.forest.link(here, onward, leg)) {
                ride.spend(sum, ride.left / sum.years);
                *round = Some(sum);
            }
        }
    }

    /// The first few teleporters of a ride that began in `year` and on which `fired` of them fired.
    pub fn hops(&self, mut year: i64, fired: u64) -> Vec<Hop> {
        let mut hops: Vec<Hop> = Vec::new();
        for more in (1..=fired).rev().take(MAX_HOPS) {
            let teleporter = self.next_teleporter(year);
            if let Some(start) = hops.iter().position(|hop| hop.teleporter == teleporter) {
                let length = (hops.len() - start) as u64;
                for (place, hop) in (0..).zip(&mut hops[start..]) {
                    hop.times += more / length + u64::from(place < more % length);
                    hop.looped = true;
                }
                break;
            }
            hops.push(Hop { teleporter, times: 1, looped: false });
            year = teleporter.to;
        }
        hops
    }

    /// The first teleporter after a year that he has ridden on from.
    fn next_teleporter(&self, year: i64) -> Teleporter {
        let next = self.marks.range(year + 1..).find_map(|(_, mark)| mark.teleporter);
        next.expect("a teleporter that fired is on the line")
    }

    fn forget_loop(&mut self) {
        (self.circuit, self.looped_rides) = (None, 0);
    }

    fn mark(&mut self, year: i64) -> &mut MarkedYear {
        if !self.marks.contains_key(&year) {
            self.forget_leg_to(year);
        }
        let new = || MarkedYear { node: self.forest.add(year), teleporter: None, alternator: None };
        self.marks.entry(year).or_insert_with(new)
    }

    fn forget_leg_to(&mut self, year: i64) {
        if let Some((_, before)) = self.marks.range(..year).next_back() {
            self.forest.cut(before.node);
        }
    }
}
