//! Finds whether cells come back, and from when.

use gardner_base::Stop;

use super::cells::CellList;
use super::runner::Runner;
use super::simulate::{Cycle, Simulator};
use crate::flat::Placed;
use crate::step::Simulation;

/// Nearly every object has a period of at most this.
pub(super) const SHORT_PERIOD: u64 = 32;

/// A part is no longer followed once it has this many cells more than twice its first population.
const MAX_SWELLING: u64 = 1024;

impl Simulator<'_> {
    /// The first return of the same cells within `max_period` generations. On a grid they may not move.
    pub fn cycle(self, placed: &Placed, time: u64, max_period: u64) -> Result<Option<Cycle>, Stop> {
        self.cycle_below(u64::MAX, placed, time, max_period)
    }

    /// Cuts cells into parts that repeat alone. It cuts at the first of `gaps`, and a part that fails at the next.
    pub fn periodic_parts(
        self,
        cells: &CellList,
        gaps: &[i64],
        time: u64,
        max_period: u64,
    ) -> Result<Option<Vec<(CellList, Cycle)>>, Stop> {
        let Some((&gap, narrower)) = gaps.split_first() else { return Ok(None) };
        let mut found = Vec::new();
        for part in cells.components(gap, self.budget)? {
            let ceiling = 2 * part.len() as u64 + MAX_SWELLING;
            if let Some(cycle) = self.cycle_below(ceiling, &part.placed(self.budget)?, time, max_period)? {
                found.push((part, cycle));
                continue;
            }
            let Some(pieces) =
                self.periodic_parts(&part, self.dividing(&part, narrower)?, time, max_period)?
            else {
                return Ok(None);
            };
            found.extend(pieces);
        }
        Ok(Some(found))
    }

    /// The gaps, from the first that cuts the cells in two or more.
    pub fn dividing<'g>(self, cells: &CellList, mut gaps: &'g [i64]) -> Result<&'g [i64], Stop> {
        while let [gap, narrower @ ..] = gaps
            && cells.components(*gap, self.budget)?.len() == 1
        {
            gaps = narrower;
        }
        Ok(gaps)
    }

    /// As [`Simulator::cycle`], but it may give up once the population is past a ceiling.
    fn cycle_below(
        self,
        ceiling: u64,
        placed: &Placed,
        time: u64,
        max_period: u64,
    ) -> Result<Option<Cycle>, Stop> {
        let mut simulation = self.start(placed, time)?;
        for period in 1..=max_period.min(SHORT_PERIOD) {
            self.budget.check()?;
            self.step(&mut simulation, 1)?;
            if simulation.population() == placed.flat.population()
                && let Some(cycle) = self.repeat(placed, &self.placed(&simulation)?, period)
            {
                return Ok(Some(cycle));
            }
        }
        if max_period <= SHORT_PERIOD {
            return Ok(None);
        }
        // Whole strides are much faster, so compare the end of each with every generation of the first.
        let (mut simulation, mut firsts) = (self.start(placed, time)?, vec![placed.clone()]);
        for _ in 1..Simulation::STRIDE {
            self.step(&mut simulation, 1)?;
            firsts.push(self.placed(&simulation)?);
        }
        let mut runner = Runner::new(placed, time, self)?;
        for age in (1..=max_period.div_ceil(Simulation::STRIDE)).map(|strides| strides * Simulation::STRIDE) {
            self.budget.check()?;
            runner.step(Simulation::STRIDE, self)?;
            let population = runner.population();
            if population > ceiling {
                break;
            } else if firsts.iter().all(|first| first.flat.population() != population) {
                continue;
            }
            let now = runner.placed(self)?;
            let mut cycles =
                (0..Simulation::STRIDE).rev().map(|at| self.repeat(&firsts[at as usize], &now, age - at));
            if let Some(Cycle { period, .. }) = cycles.find_map(|cycle| cycle) {
                // The cycle may have begun after the first generation, which then never comes back.
                let again = self.repeat(placed, &self.advance(placed, time, period)?, period);
                return Ok(again.filter(|_| period <= max_period));
            }
        }
        Ok(None)
    }

    /// The cycle, if cells are the same again after so many generations.
    fn repeat(self, then: &Placed, now: &Placed, period: u64) -> Option<Cycle> {
        let cycle = Cycle { period, shift: (now.at.0 - then.at.0, now.at.1 - then.at.1) };
        let may_move = !self.rule.grid().is_bounded();
        (self.is_period(period) && now.flat == then.flat && (may_move || !cycle.moves())).then_some(cycle)
    }

    /// The first generation of a cycle that `origin` is known to be in by time `latest`.
    pub fn cycle_start(self, origin: &Placed, cycle: Cycle, latest: u64) -> Result<u64, Stop> {
        let repeats = |[now, then]: &[Placed; 2]| {
            now.flat == then.flat && (then.at.0 - now.at.0, then.at.1 - now.at.1) == cycle.shift
        };
        let mut pair = [origin.clone(), self.advance(origin, 0, cycle.period)?];
        // What has once repeated always does, so a search by halves finds the first time.
        let (mut early, mut late) = (0, if repeats(&pair) { 0 } else { latest });
        while late - early > 1 {
            let half = (late - early) / 2;
            let middle = [self.advance(&pair[0], early, half)?, self.advance(&pair[1], early, half)?];
            if repeats(&middle) {
                late = early + half;
            } else {
                (early, pair) = (early + half, middle);
            }
        }
        Ok(late)
    }
}
