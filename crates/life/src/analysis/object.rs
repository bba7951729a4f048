//! Still lifes, oscillators and spaceships: where each is at any time, and whether two will ever touch.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use gardner_base::Stop;

use super::cells::{Cell, CellList};
use super::simulate::{Cycle, Simulator};
use crate::flat::{Point, Rect};

/// A shape that repeats when it is left alone.
pub(super) struct Species {
    pub cycle: Cycle,
    /// Its cells in each generation of a period.
    pub phases: Vec<CellList>,
    /// A rectangle that always holds it, if the rectangle glides along at its velocity.
    envelope: Rect,
    /// Its independent parts, once a census has asked for them.
    pub parts: OnceCell<Vec<Part>>,
}

/// What a census counts as one object. Its cells are where they are within the whole.
pub(super) struct Part {
    pub code: String,
    pub species: Rc<Species>,
}

impl Species {
    /// The species of a shape, if it comes back within `max_period` generations.
    pub fn of(
        sim: Simulator<'_>,
        cells: &CellList,
        time: u64,
        max_period: u64,
    ) -> Result<Option<Species>, Stop> {
        let cycle = sim.cycle(&cells.placed(sim.budget)?, time, max_period)?;
        cycle.map(|cycle| Species::new(sim, cells, time, cycle)).transpose()
    }

    pub fn new(sim: Simulator<'_>, cells: &CellList, time: u64, cycle: Cycle) -> Result<Species, Stop> {
        sim.budget.reserve(cycle.period.saturating_mul(size_of_val(&cells[..]) as u64))?;
        let (mut simulation, mut phases) = (sim.start_from(cells, time)?, vec![cells.clone()]);
        for _ in 1..cycle.period {
            phases.push(sim.run(&mut simulation, 1)?);
        }
        let swept = phases.iter().map(CellList::bounds).fold(cells.bounds(), Rect::hull);
        let envelope = swept.hull(swept.shift(-cycle.shift.0, -cycle.shift.1));
        Ok(Species { cycle, phases, envelope, parts: OnceCell::new() })
    }
}

/// A member of a species. Its age is 0 when it is found, and negative before.
#[derive(Clone)]
pub(super) struct Object {
    pub species: Rc<Species>,
    pub at: Point,
}

impl Object {
    pub fn cycle(&self) -> Cycle {
        self.species.cycle
    }

    pub fn envelope(&self) -> Rect {
        self.species.envelope.shift(self.at.0, self.at.1)
    }

    /// Its phase at some age, and how far that is moved.
    fn phase(&self, age: i128) -> (&CellList, (i128, i128)) {
        let Cycle { period, shift } = self.cycle();
        let (periods, phase) = (age.div_euclid(period.into()), age.rem_euclid(period.into()));
        let along = |at: i64, shift: i64| i128::from(at) + periods * i128::from(shift);
        (&self.species.phases[phase as usize], (along(self.at.0, shift.0), along(self.at.1, shift.1)))
    }

    pub fn population(&self, age: i64) -> u64 {
        self.phase(age.into()).0.len() as u64
    }

    pub fn cells(&self, age: i64) -> impl Iterator<Item = Cell> {
        let (cells, (x, y)) = self.phase(age.into());
        cells.iter().map(move |cell| cell.shift((x as i64, y as i64)))
    }

    /// The first age, from `since` on, at which the two come into contact if neither is disturbed.
    pub fn meeting(&self, other: &Object, since: i64, sim: Simulator<'_>) -> Result<Option<i128>, Stop> {
        for age in self.ages_near(other, since.into(), sim.contact()) {
            sim.budget.check()?;
            let mut both = [self.phase(age), other.phase(age)];
            both.sort_by_key(|(cells, _)| cells.len());
            let [(few, from), (many, to)] = both;
            let offset = ((from.0 - to.0) as i64, (from.1 - to.1) as i64);
            if few.iter().any(|cell| many.inside(cell.shift(offset).around(sim.contact())).next().is_some()) {
                return Ok(Some(age));
            }
        }
        Ok(None)
    }

    /// The ages at which the envelopes are within `gap`. Of ages that are bound to be alike, only the first.
    fn ages_near(&self, other: &Object, since: i128, gap: i64) -> Range<i128> {
        let (ours, theirs) = (self.envelope(), other.envelope().grow(gap));
        let x = (theirs.left - ours.right, theirs.right - ours.left);
        let y = (theirs.top - ours.bottom, theirs.bottom - ours.top);
        let both_periods = i128::from(self.cycle().period) * i128::from(other.cycle().period);
        let along = |least: i64, most: i64, gain: i128| {
            multiples_between(i128::from(least) * both_periods, i128::from(most) * both_periods, gain)
        };
        let gain = self.cycle().drift_from(other.cycle());
        // Most pairs are moving apart, which can be seen without dividing.
        let recedes = |least: i64, most: i64, gain: i128| gain > 0 && most < 0 || gain < 0 && least > 0;
        if since >= 0 && (recedes(x.0, x.1, gain.0) || recedes(y.0, y.1, gain.1)) {
            return 0..0;
        }
        let (x, y) = (along(x.0, x.1, gain.0), along(y.0, y.1, gain.1));
        let end = if gain == (0, 0) { since + self.cycle().common_period(other.cycle()) } else { i128::MAX };
        since.max(x.start).max(y.start)..end.min(x.end).min(y.end)
    }
}

/// The numbers whose product with `step` lies from `least` to `most`.
fn multiples_between(least: i128, most: i128, step: i128) -> Range<i128> {
    match step {
        0 if (least..=most).contains(&0) => i128::MIN..i128::MAX,
        0 => 0..0,
        1.. => (least + step - 1).div_euclid(step)..most.div_euclid(step) + 1,
        _ => multiples_between(-most, -least, -step),
    }
}
