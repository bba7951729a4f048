//! Tells which end of a growing pattern does the work, how often, and since when.
//!
//! The proof does not care: a gun, seen from its gliders, is a puffer. But what an engine makes repeats
//! sooner than the engine does, so the engine is the end with the longest period.

use super::Growth;
use super::tips::Tip;
use crate::budget::Stop;
use crate::life::analysis::cells::Cells;
use crate::life::analysis::simulate::{Cycle, Lab};
use crate::life::analysis::stabilise::last_irregular;
use crate::life::flat::{Placed, Point};
use crate::life::step::Simulation;

/// A gun, if its `shift` is nothing, or else a puffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Growing {
    /// From this generation on, every `period` adds the same number of cells as the one before.
    pub start: u64,
    pub period: u64,
    /// How far the engine moves in a period.
    pub shift: Point,
    /// The cells that the period from `start` adds.
    pub cells: i64,
    /// Unless the growth is proved to go on for ever, the generation from which it might be upset.
    pub doubt: Option<u64>,
    /// The generations of the two pictures that the argument compares.
    pub compared: [u64; 2],
    /// The number of places in which they differ.
    pub tips: usize,
}

impl Growth {
    /// `samples` is the population after each stride since `origin`.
    pub fn describe(&self, origin: &Placed, samples: &[u64], lab: Lab<'_>) -> Result<Growing, Stop> {
        let (engine, whole) = (self.engine(lab)?, self.camera.period);
        // The argument gives the population a rhythm of `whole`. A shorter one that lasts two of those stays.
        let lately = lab.populations(lab.field_of(&self.pictures[0], self.time)?, 4 * whole)?;
        let fits = |&period: &u64| {
            whole.is_multiple_of(period) && last_irregular(&lately, period as usize).is_none()
        };
        let period = (engine.period..whole).step_by(engine.period as usize).find(fits).unwrap_or(whole);
        let (start, cells) = self.start(period, origin, samples, lab)?;
        let laps = (period / engine.period) as i64;
        Ok(Growing {
            start,
            period,
            shift: (laps * engine.shift.0, laps * engine.shift.1),
            cells,
            doubt: (!self.is_proved()).then(|| self.lasts_until()),
            compared: [self.time, self.time + whole],
            tips: self.tips.len(),
        })
    }

    /// The first generation from which every period adds as much as the one before, and how much that is.
    fn start(&self, period: u64, origin: &Placed, samples: &[u64], lab: Lab<'_>) -> Result<(u64, i64), Stop> {
        let lag = period >> period.trailing_zeros().min(Simulation::STRIDE.ilog2());
        let from = last_irregular(samples, lag as usize).map_or(0, |last| last as u64 * Simulation::STRIDE);
        // What was only observed is not worth a second run to the limit: there the samples are trusted.
        let until =
            if self.is_proved() { self.time } else { self.time.min(from + 4 * lag * Simulation::STRIDE) };
        let field = lab.field(&lab.advance(origin, 0, from)?, from)?;
        let populations = lab.populations(field, until - from + 2 * period)?;
        let start = last_irregular(&populations, period as usize).map_or(0, |last| last + 1);
        Ok((from + start as u64, populations[start + period as usize] as i64 - populations[start] as i64))
    }

    fn engine(&self, lab: Lab<'_>) -> Result<Cycle, Stop> {
        let (mut ends, mut shoots) = (Vec::new(), false);
        let changes = self.pictures[0].xor(&self.pictures[1]);
        for tip in self.tips.iter().filter(|tip| tip.stray.is_none()) {
            let end = self.cycle_at(tip, lab)?;
            let alone = lab.cycle(&changes.crop(tip.area).placed(lab.budget)?, self.time, end.period)?;
            shoots |= alone.is_some_and(|alone| alone.keeps_pace_with(end));
            ends.push(end);
        }
        // A single stream from one tip to another has no end that the camera follows.
        let mut spanned = false;
        if ends.iter().any(|end| !end.keeps_pace_with(ends[0])) {
            for &end in &ends {
                spanned = spanned || self.streams_follow(end, lab)?;
            }
        }
        // What stays put is a gun only if it shoots spaceships, and not if it just holds the end of a wick.
        if !spanned && (shoots || self.camera.moves()) {
            ends.push(shortest(self.camera, lab, |cycle| self.streams_follow(cycle, lab))?);
        }
        Ok(ends.into_iter().max_by_key(|end| (end.period, end.moves())).unwrap_or(self.camera))
    }

    /// The shortest cycle of the cells at a tip.
    fn cycle_at(&self, tip: &Tip, lab: Lab<'_>) -> Result<Cycle, Stop> {
        let (Cycle { period, shift: (dx, dy) }, step) = (self.camera, tip.step);
        let area = tip.area.hull(tip.area.shift(-step.0, -step.1));
        shortest(Cycle { period, shift: (dx + step.0, dy + step.1) }, lab, |cycle| {
            Ok(self.exceptions(&self.pictures[0], cycle, lab)?.inside(area).next().is_none())
        })
    }

    /// Whether all the streams and trails follow a cycle, so that the exceptions to it do not grow.
    fn streams_follow(&self, cycle: Cycle, lab: Lab<'_>) -> Result<bool, Stop> {
        let [first, second] = &self.pictures;
        Ok(self.exceptions(second, cycle, lab)?.len() <= self.exceptions(first, cycle, lab)?.len())
    }

    /// The cells of a picture that do not follow a cycle.
    fn exceptions(&self, picture: &Cells, cycle: Cycle, lab: Lab<'_>) -> Result<Cells, Stop> {
        let later = lab.run(&mut lab.field_of(picture, self.time)?, cycle.period)?;
        Ok(picture.xor(&later.shift((-cycle.shift.0, -cycle.shift.1))))
    }
}

/// The shortest cycle that goes into `whole` and passes a test.
fn shortest(whole: Cycle, lab: Lab<'_>, passes: impl Fn(Cycle) -> Result<bool, Stop>) -> Result<Cycle, Stop> {
    for cycle in whole.divisors().filter(|cycle| lab.is_period(cycle.period)) {
        if passes(cycle)? {
            return Ok(cycle);
        }
    }
    Ok(whole)
}
