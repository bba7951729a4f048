//! A run in progress, for any rule and grid, that can be looked at and then taken further.

use super::ranged::Ranged;
use super::tiled::{self, Tiled};
use crate::budget::{Budget, Stop};
use crate::life::Rule;
use crate::life::flat::{Flat, Placed, Point};
use crate::life::kernel::Kernel;

/// Cells that are being evolved. After an error it is of no further use.
pub(crate) struct Simulation(Engine);

enum Engine {
    Tiled(Tiled),
    Ranged(Ranged),
}

impl Simulation {
    /// Runs go fastest in multiples of this, since what repeats after so many generations is skipped.
    pub const STRIDE: u64 = tiled::MARGIN as u64;

    /// Starts from a shape with its top left `at` a cell, in a generation that is `odd` or not.
    pub fn new(rule: &Rule, flat: &Flat, at: Point, odd: bool, budget: &Budget) -> Result<Simulation, Stop> {
        Ok(Simulation(match rule.kernel() {
            Kernel::Range(range) => Engine::Ranged(Ranged::new(range, rule.grid(), flat, at, odd)),
            Kernel::Moore(_) | Kernel::Table(_) => {
                let stepper = rule.stepper().expect("every 3×3 kernel has a stepper");
                Engine::Tiled(Tiled::new(stepper.clone(), rule.grid(), flat, at, odd, budget)?)
            }
        }))
    }

    pub fn run(&mut self, generations: u64, budget: &Budget) -> Result<(), Stop> {
        match &mut self.0 {
            Engine::Tiled(tiled) => tiled.run(generations, budget),
            Engine::Ranged(ranged) => ranged.run(generations, budget),
        }
    }

    /// How many tiles may still change. With none, the cells repeat after every [`Simulation::STRIDE`].
    pub fn awake(&self) -> usize {
        match &self.0 {
            Engine::Tiled(tiled) => tiled.awake(),
            Engine::Ranged(ranged) => ranged.awake(),
        }
    }

    pub fn population(&mut self) -> u64 {
        match &mut self.0 {
            Engine::Tiled(tiled) => tiled.population(),
            Engine::Ranged(ranged) => ranged.cells().flat.population(),
        }
    }

    pub fn cells(&self, budget: &Budget) -> Result<Placed, Stop> {
        match &self.0 {
            Engine::Tiled(tiled) => tiled.cells(budget),
            Engine::Ranged(ranged) => Ok(ranged.cells().clone()),
        }
    }
}
