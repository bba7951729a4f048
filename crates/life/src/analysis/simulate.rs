//! Runs a pattern, or any part of one in isolation, under the rule in question.

use std::sync::atomic::{AtomicU64, Ordering};

use dashu_int::ops::Gcd;
use gardner_base::{Budget, Stop};

use super::cells::CellList;
use crate::Rule;
use crate::flat::{Placed, Point};
use crate::kernel::Kernel;
use crate::step::Simulation;

/// A rule, and the budget for experiments with it.
///
/// Time counts from the pattern that was asked about. It matters only under a flashing rule.
#[derive(Clone, Copy)]
pub(super) struct Simulator<'a> {
    pub rule: &'a Rule,
    pub budget: &'a Budget,
    /// Whether time 0 is an odd generation of a flashing rule.
    pub starts_odd: bool,
    pub quota: Option<&'a Quota>,
}

/// A bound on work that, unlike a timeout, gives the same result on every machine.
///
/// The unit is one tile of a two-state rule, stepped through one stride. Running out is a [`Stop::Time`].
pub(super) struct Quota(AtomicU64);

impl Quota {
    pub fn new(units: u64) -> Quota {
        Quota(AtomicU64::new(units))
    }

    pub fn is_spent(&self) -> bool {
        self.0.load(Ordering::Relaxed) == 0
    }

    fn spend(&self, units: u64) -> Result<(), Stop> {
        self.0.store(self.0.load(Ordering::Relaxed).saturating_sub(units), Ordering::Relaxed);
        if self.is_spent() { Err(Stop::Time) } else { Ok(()) }
    }
}

/// A repetition: the same cells after `period` generations, moved by `shift`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cycle {
    pub period: u64,
    pub shift: Point,
}

impl Cycle {
    pub fn moves(self) -> bool {
        self.shift != (0, 0)
    }

    pub fn has_velocity_of(self, other: Cycle) -> bool {
        self.drift_from(other) == (0, 0)
    }

    /// How far this moves relative to another, in as many generations as the product of their periods.
    pub fn drift_from(self, other: Cycle) -> (i128, i128) {
        let gain = |ours: i64, theirs: i64| {
            i128::from(ours) * i128::from(other.period) - i128::from(theirs) * i128::from(self.period)
        };
        (gain(self.shift.0, other.shift.0), gain(self.shift.1, other.shift.1))
    }

    /// The least time that is a whole number of both periods.
    pub fn common_period(self, other: Cycle) -> i128 {
        i128::from(self.period / self.period.gcd(other.period)) * i128::from(other.period)
    }

    /// The cycles at the same velocity that go into this one, from the shortest to itself.
    pub fn divisors(self) -> impl Iterator<Item = Cycle> {
        let Cycle { period, shift: (dx, dy) } = self;
        let divides = move |&times: &i64| period as i64 % times == 0 && dx % times == 0 && dy % times == 0;
        (1..=period as i64)
            .rev()
            .filter(divides)
            .map(move |times| Cycle { period: period / times as u64, shift: (dx / times, dy / times) })
    }
}

impl Simulator<'_> {
    /// How far a cell sees, which is how far anything can travel in a generation.
    pub fn range(self) -> i64 {
        self.rule.kernel().range()
    }

    /// Cells that are further apart than this have no neighbour in common, so they evolve as if alone.
    pub fn contact(self) -> i64 {
        2 * self.range()
    }

    /// Whether an empty grid stays empty. Larger than Life may have births on 0, if its grid is bounded.
    pub fn keeps_empty(self) -> bool {
        !self.rule.kernel().fills_space()
    }

    /// Whether the rule does the same after so many generations as it does now.
    pub fn is_period(self, generations: u64) -> bool {
        !self.rule.flashes() || generations.is_multiple_of(2)
    }

    pub fn is_odd(self, time: u64) -> bool {
        self.starts_odd == self.is_period(time)
    }

    pub fn start(self, placed: &Placed, time: u64) -> Result<Simulation, Stop> {
        self.spend(4 * placed.flat.tile_count() as u64)?;
        Simulation::new(self.rule, &placed.flat, placed.at, self.is_odd(time), self.budget)
    }

    pub fn start_from(self, cells: &CellList, time: u64) -> Result<Simulation, Stop> {
        self.start(&cells.placed(self.budget)?, time)
    }

    /// Counts work against the quota, if there is one.
    pub fn spend(self, units: u64) -> Result<(), Stop> {
        self.quota.map_or(Ok(()), |quota| quota.spend(units))
    }

    pub fn step(self, simulation: &mut Simulation, generations: u64) -> Result<(), Stop> {
        let Some(quota) = self.quota else { return simulation.run(generations, self.budget) };
        let weight = if matches!(self.rule.kernel(), Kernel::Moore(_)) { 1 } else { 16 };
        for done in (0..generations).step_by(Simulation::STRIDE as usize) {
            simulation.run(Simulation::STRIDE.min(generations - done), self.budget)?;
            quota.spend(weight * simulation.awake() as u64)?;
        }
        Ok(())
    }

    pub fn placed(self, simulation: &Simulation) -> Result<Placed, Stop> {
        let placed = simulation.cells(self.budget)?;
        self.spend(4 * placed.flat.tile_count() as u64 + placed.flat.population() / 8)?;
        Ok(placed)
    }

    pub fn cells(self, simulation: &Simulation) -> Result<CellList, Stop> {
        CellList::of(&self.placed(simulation)?, self.budget)
    }

    /// Takes a simulation some generations on, and gives its cells.
    pub fn run(self, simulation: &mut Simulation, generations: u64) -> Result<CellList, Stop> {
        self.step(simulation, generations)?;
        self.cells(simulation)
    }

    pub fn advance(self, placed: &Placed, time: u64, generations: u64) -> Result<Placed, Stop> {
        let mut simulation = self.start(placed, time)?;
        self.step(&mut simulation, generations)?;
        self.placed(&simulation)
    }

    /// The population of a simulation now, and after each of so many generations.
    pub fn populations(self, mut simulation: Simulation, generations: u64) -> Result<Vec<u64>, Stop> {
        let mut populations = vec![simulation.population()];
        for _ in 0..generations {
            self.step(&mut simulation, 1)?;
            populations.push(simulation.population());
        }
        Ok(populations)
    }
}
