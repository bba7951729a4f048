//! Runs a pattern backwards, if it repeats or consists of objects that each do.

use dashu_int::ops::DivRemEuclid;
use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Code, Fault};

use super::region::Region;
use super::simulate::{Cycle, Simulator};
use super::stabilise::Limits;
use super::verdict::Verdict;
use crate::grid::Grid;
use crate::{Builder, Pattern};

/// The longest period of an object that is rewound beside others.
const MAX_PERIOD: u64 = 1024;

/// Objects are cut apart at the widest of these gaps that works, in units of the rule's range.
const GAPS: [i64; 8] = [256, 32, 16, 8, 4, 3, 2, 1];

/// Why a pattern cannot be run backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Irreversible {
    /// Some part of it does not repeat when it is alone.
    Active,
    /// Its objects would have disturbed each other on the way.
    Collision,
}

impl Pattern {
    /// The pattern so many generations earlier, with each object taken back along its own course.
    pub fn rewind(
        &self,
        generations: &UBig,
        budget: &Budget,
    ) -> Result<Result<Pattern, Irreversible>, Fault> {
        let change = -IBig::from(generations.clone());
        let earlier = |cells: Pattern| cells.with_generation(self.generation() + &change);
        match self.classify(Limits::DEFAULT, budget) {
            Ok(Verdict::Extinct { start: 0 }) => return Ok(Ok(earlier(self.clone()))),
            Ok(Verdict::Periodic { start: 0, period, shift: (dx, dy) }) => {
                let (periods, phase) = (&change).div_rem_euclid(IBig::from(period));
                let moved = self.evolve(&phase, budget)?.shift(&(&periods * dx), &(&periods * dy), budget)?;
                return Ok(Ok(earlier(moved)));
            }
            // On a grid that `classify` refuses, the objects may still repeat.
            Err(fault) if fault.kind() != Code::Unsupported => return Err(fault),
            _ => {}
        }
        let Some(past) = self.move_objects(&change, budget)?.map(earlier) else {
            return Ok(Err(Irreversible::Active));
        };
        Ok(if past.evolve(generations, budget)? == *self { Ok(past) } else { Err(Irreversible::Collision) })
    }

    /// Each object as it would be, alone, after some generations. There is none unless all of them repeat.
    fn move_objects(&self, generations: &IBig, budget: &Budget) -> Result<Option<Pattern>, Fault> {
        let rule = &self.rule().on(Grid::PLANE);
        if rule.is_triangular() || rule.kernel().fills_space() {
            return Ok(None);
        }
        let sim = Simulator { rule, budget, starts_odd: self.is_odd_phase(), quota: None };
        let (gaps, mut builder) = (GAPS.map(|gap| gap * sim.range()), Builder::new(budget));
        for region in Region::all(self, gaps[0] as u64, budget)? {
            let Some(objects) = sim.periodic_parts(&region.cells, &gaps, 0, MAX_PERIOD)? else {
                return Ok(None);
            };
            for (cells, Cycle { period, shift: (dx, dy) }) in objects {
                let (periods, phase) = generations.div_rem_euclid(IBig::from(period));
                let phase = u64::try_from(phase).expect("it is less than the period");
                for cell in sim.run(&mut sim.start_from(&cells, 0)?, phase)?.iter() {
                    let (x, y) = region.place((cell.x, cell.y));
                    builder.far_run(&(x + &periods * dx), &(y + &periods * dy), &UBig::ONE, cell.state)?;
                }
            }
        }
        builder.finish(self.rule().clone(), Default::default()).map(Some)
    }
}
