//! A loop of teleporters as an array, for as long as he only lives on in it.
//!
//! The forest gives the same answers, but a long loop does not fit in the processor's caches there.

use super::forest::Leg;

/// Where a teleporter of the loop leads, and what it takes to get there from the start of the loop.
struct Landing {
    year: i64,
    years: i64,
    laps: u32,
}

pub(super) struct Circuit {
    landings: Vec<Landing>,
    round: Leg,
    /// The index of his latest landing, and the year that he is in.
    place: (usize, i64),
}

impl Circuit {
    /// A loop that he is on, in `year`. `next` gives the two ends of the first teleporter after a year.
    pub fn new(year: i64, round: Leg, next: impl Fn(i64) -> [i64; 2]) -> Circuit {
        let after = |last: &Landing| {
            let [from, to] = next(last.year);
            Some(Landing {
                year: to,
                years: last.years + from - last.year,
                laps: last.laps + u32::from(to < from),
            })
        };
        let landings = std::iter::successors(Some(Landing { year, years: 0, laps: 0 }), after);
        Circuit { landings: landings.take(round.fired as usize + 1).collect(), round, place: (0, year) }
    }

    /// Lives for some years, if `year` is where the last call left him.
    ///
    /// It gives the new year, how often a teleporter fired, and how often one sent him back.
    pub fn ride(&mut self, year: i64, years: i64) -> Option<(i64, u64, u64)> {
        let (before, _) = Some(self.place).filter(|&(_, last)| last == year)?;
        let start = &self.landings[before];
        let total = start.years + (year - start.year) + years;
        let (rounds, rest) = ((total / self.round.years) as u64, total % self.round.years);
        let after = self.landings.partition_point(|landing| landing.years <= rest) - 1;
        let end = &self.landings[after];
        self.place = (after, end.year + (rest - end.years));
        let fired = rounds * u64::from(self.round.fired) + after as u64 - before as u64;
        let laps = rounds * u64::from(self.round.laps) + u64::from(end.laps) - u64::from(start.laps);
        Some((self.place.1, fired, laps))
    }

    /// The earliest and the latest year of the loop.
    pub fn extent(&self) -> [i64; 2] {
        self.round.extent
    }
}
