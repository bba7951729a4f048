//! The teleporters and alternators on the traveller's worldline (the one path through the futures that leads
//! to him), and living through them quickly.
//!
//! Living from one marked year to the next, and through the teleporter there if it has one, is a
//! leg. Each leg that he walks becomes an edge of a [`Forest`], so that next time a whole chain is
//! one query. A change to the line invalidates only a few edges, and they are cut.

use std::collections::{BTreeMap, BinaryHeap};
use std::num::NonZeroU32;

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
///
/// Most of a long run's memory is these, so the events are numbered in 32 bits.
#[derive(Default)]
struct MarkedYear {
    /// None if no leg ends here, as in the year of a teleporter that nothing leads to.
    node: Option<Id>,
    /// Where the teleporter leads, and the jump that built it.
    teleporter: Option<(i64, NonZeroU32)>,
    /// The event that left the alternator.
    alternator: Option<NonZeroU32>,
}

impl MarkedYear {
    fn teleporter(&self, from: i64) -> Option<Teleporter> {
        self.teleporter.map(|(to, jump)| Teleporter { from, to, event: jump.get() as usize - 1 })
    }
}

/// The number of an event, counted from 1.
fn number(index: usize) -> NonZeroU32 {
    u32::try_from(index + 1).ok().and_then(NonZeroU32::new).expect("memory runs out before 2^32 events")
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

#[derive(Default)]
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
    /// Leaves a teleporter, in place of any in the same year.
    pub fn build(&mut self, Teleporter { from, to, event }: Teleporter) {
        self.forget_loop();
        self.node(to);
        self.marks.entry(from).or_default().teleporter = Some((to, number(event)));
        self.forget_leg_to(from);
        if to > from {
            self.forward.push((to, from));
        }
    }

    /// The event that left the alternator of a year.
    pub fn alternator(&self, year: i64) -> Option<usize> {
        Some(self.marks.get(&year)?.alternator?.get() as usize - 1)
    }

    /// Each year that has a teleporter or an alternator: where the teleporter leads, and whether there is an alternator.
    pub fn marks(&self) -> impl Iterator<Item = (i64, Option<i64>, bool)> {
        let marks =
            self.marks.iter().filter(|(_, mark)| mark.teleporter.is_some() || mark.alternator.is_some());
        marks.map(|(&year, mark)| (year, mark.teleporter.map(|(to, _)| to), mark.alternator.is_some()))
    }

    pub fn place_alternator(&mut self, year: i64, event: usize) {
        self.forget_loop();
        let node = self.node(year);
        self.forest.cut(node);
        self.marks.entry(year).or_default().alternator = Some(number(event));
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
        let mut start = self.marks.get(&ride.year).and_then(|mark| mark.node);
        loop {
            let here = start.map(|start| {
                let (node, known) = self.forest.follow(start, ride.left);
                ride.spend(known, 1);
                ride.year = self.forest.year(node);
                node
            });
            let mut ahead = self.marks.range(ride.year..).peekable();
            let own = ahead.next_if(|&(&year, _)| year == ride.year);
            if ride.left > 0 && own.is_some_and(|(_, mark)| mark.alternator.is_some()) {
                return RideEnd::Alternator;
            }
            let Some((&year, next)) = ahead.next().filter(|&(&year, _)| year - ride.year <= ride.left) else {
                return RideEnd::Clear;
            };
            let (mut leg, mut onward) =
                (Leg { years: year - ride.year, fired: 0, laps: 0, extent: [ride.year, year] }, next.node);
            if let Some(teleporter) = next.teleporter(year) {
                if let Some(fork) = forks.crossed(year, teleporter.to) {
                    (ride.year, ride.left) = (year, ride.left - leg.years);
                    return RideEnd::Paradox(teleporter, fork);
                }
                (leg.fired, leg.laps) = (1, u32::from(teleporter.to < year));
                leg.extent = hull(leg.extent, [teleporter.to; 2]);
                onward = self.marks[&teleporter.to].node;
            }
            let onward = onward.expect("a leg ends in this year");
            ride.spend(leg, 1);
            (ride.year, start) = (self.forest.year(onward), Some(onward));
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
        let next = self.marks.range(year + 1..).find_map(|(&from, mark)| mark.teleporter(from));
        next.expect("a teleporter that fired is on the line")
    }

    fn forget_loop(&mut self) {
        (self.circuit, self.looped_rides) = (None, 0);
    }

    /// Marks a year as one in which a leg can end.
    fn node(&mut self, year: i64) -> Id {
        match self.marks.get(&year) {
            Some(&MarkedYear { node: Some(node), .. }) => return node,
            Some(_) => {}
            None => self.forget_leg_to(year),
        }
        *self.marks.entry(year).or_default().node.insert(self.forest.add(year))
    }

    fn forget_leg_to(&mut self, year: i64) {
        if let Some(before) = self.marks.range(..year).next_back().and_then(|(_, mark)| mark.node) {
            self.forest.cut(before);
        }
    }
}
