//! The gliders in a pattern, each with its lane and timing.

use std::sync::LazyLock;

use dashu_int::IBig;
use gardner_base::{Budget, Fault};

use super::subject::unsupported;
use crate::grid::Grid;
use crate::{Orientation, Pattern, Rule};

/// A glider that has only dead cells round it.
///
/// The glider `bo$2bo$3o!` at (0, 0) is on lane 0 at timing 0, and so are its reflections in x and y.
pub struct Glider {
    /// Its cells, in their places.
    pub pattern: Pattern,
    /// `NE`, `NW`, `SE` or `SW`. North is up.
    pub direction: &'static str,
    /// The same as long as it flies, and greater by one for each cell further right.
    pub lane: IBig,
    /// Greater by one in each generation, and the same for a glider that is further left or right.
    pub timing: IBig,
}

/// Each direction, with the movement in one period.
const DIRECTIONS: [(&str, i8, i8); 4] = [("SE", 1, 1), ("SW", -1, 1), ("NE", 1, -1), ("NW", -1, -1)];
const PERIOD: usize = 4;

/// For each direction, the glider on lane 0 at each timing of a period.
static SHAPES: LazyLock<Vec<Pattern>> = LazyLock::new(|| {
    let shape = |index: usize| {
        let ((_, dx, dy), budget) = (DIRECTIONS[index / PERIOD], Budget::default().with_memory(u64::MAX));
        let phase = "bo$2bo$3o!".parse::<Pattern>()?.advance((index % PERIOD) as u128, &budget)?;
        phase.orient(Orientation { transpose: false, flip_x: dx < 0, flip_y: dy < 0 }, &budget)
    };
    (0..DIRECTIONS.len() * PERIOD).map(shape).collect::<Result<_, Fault>>().expect("a glider is small")
});

impl Pattern {
    /// The gliders that stand alone, ordered by first cell. The rule must be one in which they fly as in Life.
    pub fn gliders(&self, budget: &Budget) -> Result<Vec<Glider>, Fault> {
        let rule = self.rule().base().unwrap_or_else(|| self.rule().clone());
        if !has_gliders(rule.on(Grid::PLANE), budget)? {
            return Err(unsupported("gliders", self.rule(), "Life's glider does not fly there")
                .help("`occurrences` finds any other spaceship"));
        }
        let mut gliders = Vec::new();
        for found in self.find("gliders", &SHAPES, budget)? {
            let ((direction, dx, dy), (x, y)) = (DIRECTIONS[found.shape / PERIOD], &found.shift);
            let periods = y * dy;
            gliders.push(Glider {
                pattern: self.copy(&SHAPES, &found, budget)?,
                direction,
                lane: x - &periods * dx,
                timing: periods * PERIOD + found.shape % PERIOD,
            });
        }
        Ok(gliders)
    }
}

fn has_gliders(rule: Rule, budget: &Budget) -> Result<bool, Fault> {
    if rule == Rule::life() || rule.flashes() {
        return Ok(!rule.flashes());
    }
    for shape in SHAPES.iter() {
        let next = shape.under(rule.clone(), budget)?.advance(1, budget)?;
        if !next.runs().eq(shape.advance(1, budget)?.runs()) {
            return Ok(false);
        }
    }
    Ok(true)
}
