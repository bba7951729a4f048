//! Tells which end of a growing pattern does the work, how often, and since when.
//!
//! The proof does not care: a gun, seen from its gliders, is a puffer. But what an engine makes repeats
//! sooner than the engine does, so the engine is the end with the longest period.

use gardner_base::Stop;

use super::Growth;
use super::tips::Tip;
use crate::analysis::cells::CellList;
use crate::analysis::population::last_irregular;
use crate::analysis::simulate::{Cycle, Simulator};
use crate::flat::{Placed, Point};
use crate::step::Simulation;

/// A gun, if its `shift` is nothing, or else a puffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Growing {
    /// From this generation on, every `period` adds the same number of cells as the one before.
    pub start: u64,
    pub period: u64,
    /// The period of the engine itself, which goes into `period`.
    pub engine_period: u64,
    /// How far the engine moves in a period.
    pub shift: Point,
    /// The cells that the period from `start` adds.
    pub cells: i64,
    /// Unless the growth is proved to go on for ever, the generation from which it might be upset.
    pub doubt: Option<u64>,
    /// The generations of the two snapshots that the argument compares.
    pub compared: [u64; 2],
    /// The number of places in which they differ.
    pub tips: usize,
}

impl Growth {
    /// `samples` is the population after each stride since `origin`.
    pub fn describe(&self, origin: &Placed, samples: &[u64], sim: Simulator<'_>) -> Result<Growing, Stop> {
        let (engine, whole) = (self.engine(sim)?, self.frame.period);
        // The argument gives the population a period of `whole`. A shorter one that lasts two of those stays.
        let lately = sim.populations(sim.start_from(&self.snapshots[0], self.time)?, 4 * whole)?;
        let fits = |&period: &u64| {
            whole.is_multiple_of(period) && last_irregular(&lately, period as usize).is_none()
        };
        let period = (engine.period..whole).step_by(engine.period as usize).find(fits).unwrap_or(whole);
        let (start, cells) = self.start(period, origin, samples, sim)?;
        let periods = (period / engine.period) as i64;
        Ok(Growing {
            start,
            period,
            engine_period: engine.period,
            shift: (periods * engine.shift.0, periods * engine.shift.1),
            cells,
            doubt: (!self.is_proved()).then(|| self.lasts_until()),
            compared: [self.time, self.time + whole],
            tips: self.tips.len(),
        })
    }

    /// The first generation from which every period adds as much as the one before, and how much that is.
    fn start(
        &self,
        period: u64,
        origin: &Placed,
        samples: &[u64],
        sim: Simulator<'_>,
    ) -> Result<(u64, i64), Stop> {
        let lag = period >> period.trailing_zeros().min(Simulation::STRIDE.ilog2());
        let from = last_irregular(samples, lag as usize).map_or(0, |last| last as u64 * Simulation::STRIDE);
        // What was only observed is not worth a second run to the limit: there the samples are trusted.
        let until =
            if self.is_proved() { self.time } else { self.time.min(from + 4 * lag * Simulation::STRIDE) };
        let simulation = sim.start(&sim.advance(origin, 0, from)?, from)?;
        let populations = sim.populations(simulation, until - from + 2 * period)?;
        let start = last_irregular(&populations, period as usize).map_or(0, |last| last + 1);
        Ok((from + start as u64, populations[start + period as usize] as i64 - populations[start] as i64))
    }

    fn engine(&self, sim: Simulator<'_>) -> Result<Cycle, Stop> {
        let (mut ends, mut shoots) = (Vec::new(), false);
        let changes = self.snapshots[0].xor(&self.snapshots[1]);
        for tip in self.tips.iter().filter(|tip| tip.stray.is_none()) {
            let end = self.cycle_at(tip, sim)?;
            let alone = sim.cycle(&changes.crop(tip.area).placed(sim.budget)?, self.time, end.period)?;
            shoots |= alone.is_some_and(|alone| alone.has_velocity_of(end));
            ends.push(end);
        }
        // A single stream from one tip to another has no end that the frame follows.
        let mut spanned = false;
        if ends.iter().any(|end| !end.has_velocity_of(ends[0])) {
            for &end in &ends {
                spanned = spanned || self.streams_follow(end, sim)?;
            }
        }
        // What stays put is a gun only if it shoots spaceships, and not if it just holds the end of a wick.
        if !spanned && (shoots || self.frame.moves()) {
            ends.push(shortest(self.frame, sim, |cycle| self.streams_follow(cycle, sim))?);
        }
        Ok(ends.into_iter().max_by_key(|end| (end.period, end.moves())).unwrap_or(self.frame))
    }

    /// The shortest cycle of the cells at a tip.
    fn cycle_at(&self, tip: &Tip, sim: Simulator<'_>) -> Result<Cycle, Stop> {
        let (Cycle { period, shift: (dx, dy) }, step) = (self.frame, tip.step);
        let area = tip.area.hull(tip.area.shift(-step.0, -step.1));
        shortest(Cycle { period, shift: (dx + step.0, dy + step.1) }, sim, |cycle| {
            Ok(self.exceptions(&self.snapshots[0], cycle, sim)?.inside(area).next().is_none())
        })
    }

    /// Whether all the streams and trails follow a cycle, so that the exceptions to it do not grow.
    fn streams_follow(&self, cycle: Cycle, sim: Simulator<'_>) -> Result<bool, Stop> {
        let [first, second] = &self.snapshots;
        Ok(self.exceptions(second, cycle, sim)?.len() <= self.exceptions(first, cycle, sim)?.len())
    }

    /// The cells of a snapshot that do not follow a cycle.
    fn exceptions(&self, snapshot: &CellList, cycle: Cycle, sim: Simulator<'_>) -> Result<CellList, Stop> {
        let later = sim.run(&mut sim.start_from(snapshot, self.time)?, cycle.period)?;
        Ok(snapshot.xor(&later.shift((-cycle.shift.0, -cycle.shift.1))))
    }
}

/// The shortest cycle that goes into `whole` and passes a test.
fn shortest(
    whole: Cycle,
    sim: Simulator<'_>,
    passes: impl Fn(Cycle) -> Result<bool, Stop>,
) -> Result<Cycle, Stop> {
    for cycle in whole.divisors().filter(|cycle| sim.is_period(cycle.period)) {
        if passes(cycle)? {
            return Ok(cycle);
        }
    }
    Ok(whole)
}
