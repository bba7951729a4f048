//! How a pattern gets into the steppers and out again.

use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Fault, Stop};

use super::{Pattern, Storage};
use crate::flat::{Flat, Point};
use crate::step::Simulation;

impl Pattern {
    /// Evolves in well under a microsecond, if the pattern stays within a tile and the run is short.
    pub(crate) fn evolve_tiny(&self, generations: u64) -> Option<Pattern> {
        let (rule, Storage::Flat { x, y, flat }) = (self.rule(), self.storage()) else { return None };
        let stepper = rule.stepper().filter(|_| self.keeps_off_edges(generations))?;
        let placed = stepper.evolve_tiny(flat, generations, self.is_odd_phase())?;
        Some(Pattern::new(rule.clone(), self.generation() + generations, Storage::placed(x, y, placed)))
    }

    /// Whether the cells cannot be felt across an edge of the grid within so many generations.
    fn keeps_off_edges(&self, generations: u64) -> bool {
        let grid = self.rule().grid();
        let clear = |side: u32, start: IBig, extent: UBig| {
            let before = start + side / 2;
            side == 0 || (side - &before - extent).min(before) >= generations.into()
        };
        !grid.is_bounded()
            || self
                .bounds()
                .is_some_and(|at| clear(grid.width, at.x, at.width) && clear(grid.height, at.y, at.height))
    }

    /// Starts a run from this pattern, which is laid out in tiles even if it is held as a tree.
    pub(crate) fn simulation(&self, budget: &Budget) -> Result<Simulation, Stop> {
        let (_, at) = self.simulation_origin();
        let start = |flat: &Flat| Simulation::new(self.rule(), flat, at, self.is_odd_phase(), budget);
        match self.storage() {
            Storage::Flat { flat, .. } => start(flat),
            Storage::Tree(tree) => start(&tree.to_flat(budget)?),
        }
    }

    /// What this pattern has become, in a simulation that started from it and has run so many generations.
    pub(crate) fn after_simulation(
        &self,
        simulation: &Simulation,
        generations: &UBig,
        budget: &Budget,
    ) -> Result<Pattern, Stop> {
        let ((x, y), _) = self.simulation_origin();
        let cells = Storage::placed(&x, &y, simulation.cells(budget)?);
        Ok(Pattern::new(self.rule().clone(), self.generation() + generations, cells))
    }

    /// The cell that a simulation calls (0, 0), and what it calls the top left of this pattern's bounds.
    /// Along a bounded axis it must use true coordinates, and there they are small.
    pub(super) fn simulation_origin(&self) -> ((IBig, IBig), Point) {
        let split = |start: IBig, side: u32| match i64::try_from(&start) {
            Ok(start) if side != 0 => (IBig::ZERO, start),
            _ => (start, 0),
        };
        let Some(bounds) = self.bounds() else { return Default::default() };
        let grid = self.rule().grid();
        let ((x, left), (y, top)) = (split(bounds.x, grid.width), split(bounds.y, grid.height));
        // Under a triangular rule, the simulation must see the true parity of x + y.
        let slip = i64::from(self.rule().is_triangular() && (&x + &y) % 2 != 0);
        if grid.width == 0 {
            ((x - slip, y), (left + slip, top))
        } else {
            ((x, y - slip), (left, top + slip))
        }
    }

    /// The population now, and after each of so many generations.
    pub fn populations(&self, generations: u64, budget: &Budget) -> Result<Vec<UBig>, Fault> {
        budget.reserve(generations.saturating_mul(size_of::<UBig>() as u64))?;
        let (mut pattern, mut simulation) =
            (self.clone(), self.flat().map(|_| self.simulation(budget)).transpose()?);
        let mut populations = vec![self.population()];
        for done in 0..generations {
            budget.check()?;
            if done % 64 == 63 {
                budget.progress("counting populations", Some(done as f64 / generations as f64));
            }
            populations.push(if let Some(simulation) = &mut simulation {
                simulation.run(1, budget)?;
                simulation.population().into()
            } else {
                pattern = pattern.evolve(&UBig::ONE, budget)?;
                pattern.population()
            });
        }
        Ok(populations)
    }
}
