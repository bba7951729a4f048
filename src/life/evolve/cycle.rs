//! Runs what HashLife cannot, bounded grids and long ranges, and watches for it to repeat.

use dashu_int::ops::PowerOfTwo;
use dashu_int::{IBig, UBig};

use super::progress::Journey;
use crate::life::Pattern;
use crate::life::flat::{Placed, Point};
use crate::life::grid::Grid;
use crate::life::step::Simulation;
use crate::{Budget, Fault};

/// The generations between two looks. Any period shows in the end, as a multiple of this.
const INTERVAL: u64 = 256;

pub(super) fn run(start: &Pattern, mut journey: Journey<'_>) -> Result<Pattern, Fault> {
    let budget = journey.budget;
    let mut field = start.field(budget)?;
    let mut landmark: Option<Landmark> = None;
    let mut drift = (IBig::ZERO, IBig::ZERO);
    while !journey.is_over() {
        let step = journey.at_most(INTERVAL);
        field.run(step, budget)?;
        journey.pass(&step.into());
        if journey.left() < journey.done() {
            continue;
        }
        if let Some(landmark) = &landmark
            && let Some((dx, dy)) = landmark.seen_again(&mut field, start.rule().grid(), budget)?
        {
            let periods = journey.skip_periods(&(journey.done() - &landmark.generation));
            drift = (&periods * IBig::from(dx), &periods * IBig::from(dy));
        } else if journey.done().is_power_of_two() {
            // Brent's method: one landmark, moved at ever longer intervals, finds any cycle.
            landmark = Some(Landmark { generation: journey.done().clone(), cells: field.cells(budget)? });
        }
    }
    start.after(&field, journey.done(), budget)?.shift(&drift.0, &drift.1, budget)
}

/// The cells at one generation of the run.
struct Landmark {
    generation: UBig,
    cells: Placed,
}

impl Landmark {
    /// How far the cells have moved, if the field holds them again and the grid looks the same from there.
    fn seen_again(
        &self,
        field: &mut Simulation,
        grid: Grid,
        budget: &Budget,
    ) -> Result<Option<Point>, Fault> {
        if field.population() != self.cells.flat.population() {
            return Ok(None);
        }
        let Placed { at, flat } = field.cells(budget)?;
        let (dx, dy) = (at.0 - self.cells.at.0, at.1 - self.cells.at.1);
        let same_view = (dx == 0 || grid.width == 0) && (dy == 0 || grid.height == 0);
        Ok((same_view && flat == self.cells.flat).then_some((dx, dy)))
    }
}
