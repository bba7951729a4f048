//! Runs what HashLife cannot, bounded grids and long ranges, and watches for it to repeat.

use dashu_int::ops::PowerOfTwo;
use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Fault};

use super::progress::RunProgress;
use crate::flat::{Placed, Point};
use crate::step::Simulation;
use crate::{Pattern, Rule};

/// The generations between two looks. Any period shows in the end, as a multiple of this.
const INTERVAL: u64 = 256;

pub(super) fn run(start: &Pattern, mut progress: RunProgress<'_>) -> Result<Pattern, Fault> {
    let budget = progress.budget;
    let mut simulation = start.simulation(budget)?;
    let mut checkpoint: Option<Checkpoint> = None;
    let mut drift = (IBig::ZERO, IBig::ZERO);
    while !progress.is_over() {
        let step = progress.at_most(INTERVAL);
        simulation.run(step, budget)?;
        progress.pass(&step.into());
        if progress.left() < progress.done() {
            continue;
        }
        if let Some(checkpoint) = &checkpoint
            && let Some((dx, dy)) = checkpoint.seen_again(&mut simulation, start.rule(), budget)?
        {
            let periods = progress.skip_periods(&(progress.done() - &checkpoint.generation));
            drift = (&periods * IBig::from(dx), &periods * IBig::from(dy));
        } else if progress.done().is_power_of_two() {
            // Brent's method: one checkpoint, moved at ever longer intervals, finds any cycle.
            checkpoint =
                Some(Checkpoint { generation: progress.done().clone(), cells: simulation.cells(budget)? });
        }
    }
    start.after_simulation(&simulation, progress.done(), budget)?.shift(&drift.0, &drift.1, budget)
}

/// The cells at one generation of the run.
struct Checkpoint {
    generation: UBig,
    cells: Placed,
}

impl Checkpoint {
    /// How far the cells have moved, if the simulation holds them again and the grid looks the same from there.
    fn seen_again(
        &self,
        simulation: &mut Simulation,
        rule: &Rule,
        budget: &Budget,
    ) -> Result<Option<Point>, Fault> {
        if simulation.population() != self.cells.flat.population() {
            return Ok(None);
        }
        let Placed { at, flat } = simulation.cells(budget)?;
        let (dx, dy) = (at.0 - self.cells.at.0, at.1 - self.cells.at.1);
        let (grid, same_parity) = (rule.grid(), !rule.is_triangular() || (dx + dy) % 2 == 0);
        let same_view = (dx == 0 || grid.width == 0) && (dy == 0 || grid.height == 0) && same_parity;
        Ok((same_view && flat == self.cells.flat).then_some((dx, dy)))
    }
}
