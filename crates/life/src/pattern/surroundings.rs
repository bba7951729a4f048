//! The cells that a pattern is near to, or passes over.

use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Fault, Stop};

use super::{Builder, Pattern, Storage};
use crate::flat::{Canvas, Placed};
use crate::grid::Edges;
use crate::step::Simulation;
use crate::{Bounds, Combine, Rule};

impl Pattern {
    /// Every cell within `distance` of a live one along both axes. The new cells are in state 1.
    ///
    /// They stop at the edge of a bounded plane. It is a fault if they would cross a joined edge.
    pub fn grow(&self, distance: u64, budget: &Budget) -> Result<Pattern, Fault> {
        let Some(Bounds { x, y, width, height }) = self.bounds() else { return Ok(self.clone()) };
        let grid = self.rule().grid();
        let [across, down] = [grid.width, grid.height].map(|side| match side {
            0 => distance,
            side => distance.min(side.into()),
        });
        let bits = (2 * u128::from(across) + 1).saturating_mul(2 * u128::from(down) + 1);
        budget.reserve(u64::try_from(bits / 8).unwrap_or(u64::MAX))?;
        let mut cells = in_state_1(self.storage(), budget)?;
        for (reach, (dx, dy)) in [(across, (1u8, 0u8)), (down, (0, 1))] {
            let mut done = 0;
            while done < reach {
                // Each cell has become a line, and copies of it that just touch make that three times as long.
                let step = (2 * done + 1).min(reach - done);
                let [back, forth] =
                    [-IBig::from(step), step.into()].map(|by| cells.shift(&(&by * dx), &(&by * dy)));
                (cells, done) = (Storage::unite(&[back, cells, forth], budget)?, done + step);
            }
        }
        if grid.is_bounded() && grid.edges == Edges::Dead {
            let span = |side: u32, start: IBig, length: UBig| match side {
                0 => (start - distance, length + distance + distance),
                side => (-IBig::from(side / 2), side.into()),
            };
            let ((x, width), (y, height)) = (span(grid.width, x, width), span(grid.height, y, height));
            cells = cells.crop(&Bounds { x, y, width, height }, budget)?;
        }
        self.with_cells(self.storage().combine(&cells, Combine::Union, budget)?)
    }

    /// Every cell that is alive now or in the next so many generations. The new cells are in state 1.
    pub fn envelope(&self, generations: u64, budget: &Budget) -> Result<Pattern, Fault> {
        let (mut simulation, mut canvas) = (self.simulation(budget)?, Canvas::default());
        let mut earlier: Option<Placed> = None;
        for time in 1..=generations {
            budget.check()?;
            if time % 64 == 0 {
                budget.progress("finding the envelope", Some(time as f64 / generations as f64));
            }
            simulation.run(1, budget)?;
            simulation.draw(&mut canvas, budget)?;
            // Once it repeats in place, nothing more is added.
            if time % Simulation::STRIDE == 0 {
                let cells = Some(simulation.cells(budget)?);
                if cells == earlier {
                    break;
                } else if time.is_power_of_two() {
                    earlier = cells;
                }
            }
        }
        let ((x, y), _) = self.simulation_origin();
        let later = in_state_1(&Storage::placed(&x, &y, canvas.finish(budget)?), budget)?;
        self.with_cells(self.storage().combine(&later, Combine::Union, budget)?)
    }
}

fn in_state_1(cells: &Storage, budget: &Budget) -> Result<Storage, Fault> {
    if cells.max_state() <= 1 {
        return Ok(cells.clone());
    }
    budget.reserve(u64::try_from(cells.population()).map_err(|_| Stop::Memory)?)?;
    let mut builder = Builder::new(budget);
    cells.runs().try_for_each(|run| builder.far_run(&run.x, &run.y, &run.len.into(), 1))?;
    Ok(builder.finish(Rule::life(), Default::default())?.storage().clone())
}
