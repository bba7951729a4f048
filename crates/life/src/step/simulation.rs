//! A run in progress, for any rule and grid, that can be looked at and then taken further.

use gardner_base::{Budget, Stop};

use super::active::ActiveCells;
use super::ranged::Ranged;
use super::tiled::{self, Tiled};
use crate::Rule;
use crate::flat::{Canvas, Flat, Placed, Point};
use crate::kernel::Kernel;

/// Cells that are being evolved. After an error it is of no further use.
pub(crate) struct Simulation(Engine);

enum Engine {
    Tiled(Tiled),
    Active(ActiveCells),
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
                match stepper.table() {
                    Some(table) => {
                        Engine::Active(ActiveCells::new(table.clone(), rule.grid(), flat, at, budget)?)
                    }
                    None => Engine::Tiled(Tiled::new(stepper.clone(), rule.grid(), flat, at, odd, budget)?),
                }
            }
        }))
    }

    pub fn run(&mut self, generations: u64, budget: &Budget) -> Result<(), Stop> {
        match &mut self.0 {
            Engine::Tiled(tiled) => tiled.run(generations, budget),
            Engine::Active(active) => active.run(generations, budget),
            Engine::Ranged(ranged) => ranged.run(generations, budget),
        }
    }

    /// How many tiles may still change. With none, the cells repeat after every [`Simulation::STRIDE`].
    pub fn awake(&self) -> usize {
        match &self.0 {
            Engine::Tiled(tiled) => tiled.awake(),
            Engine::Active(active) => active.awake(),
            Engine::Ranged(ranged) => ranged.awake(),
        }
    }

    /// An estimate of the nanoseconds spent so far, from counts alone. It is 0 for rules of longer range.
    pub fn work(&self) -> u64 {
        match &self.0 {
            Engine::Tiled(tiled) => tiled.work(),
            Engine::Active(active) => active.work(),
            Engine::Ranged(_) => 0,
        }
    }

    /// About how many tiles the cells take, awake or not.
    pub fn tile_count(&self) -> usize {
        match &self.0 {
            Engine::Tiled(tiled) => tiled.block_count(),
            Engine::Active(active) => active.chunk_count(),
            Engine::Ranged(ranged) => ranged.cells().flat.tile_count(),
        }
    }

    pub fn population(&mut self) -> u64 {
        match &mut self.0 {
            Engine::Tiled(tiled) => tiled.population(),
            Engine::Active(active) => active.population(),
            Engine::Ranged(ranged) => ranged.cells().flat.population(),
        }
    }

    pub fn cells(&self, budget: &Budget) -> Result<Placed, Stop> {
        if let Engine::Ranged(ranged) = &self.0 {
            return Ok(ranged.cells().clone());
        }
        let mut canvas = Canvas::default();
        self.draw(&mut canvas, budget)?;
        canvas.finish(budget)
    }

    /// Adds the cells to a canvas. Where it has a cell already, the bits of the two states are merged.
    pub fn draw(&self, canvas: &mut Canvas, budget: &Budget) -> Result<(), Stop> {
        match &self.0 {
            Engine::Tiled(tiled) => tiled.draw(canvas, budget),
            Engine::Active(active) => active.draw(canvas, budget),
            Engine::Ranged(ranged) => {
                let Placed { at, flat } = ranged.cells();
                for ((x, y), planes) in flat.tiles() {
                    canvas.stamp_all((at.0 + x, at.1 + y), planes.iter().copied());
                }
                Ok(())
            }
        }
    }
}
