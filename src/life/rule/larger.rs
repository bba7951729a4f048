//! Larger than Life: rules that count the live cells within some range.

use std::ops::RangeInclusive;

use super::square::{self, Neighbourhood};
use super::{Counts, Law, bad_rule};
use crate::Fault;
use crate::life::grid::{Edges, Grid};
use crate::life::kernel::{Kernel, Range, Truth};

const MAX_RANGE: u32 = 500;

/// The cells that a rule counts.
pub(super) struct Area {
    range: u32,
    /// `M` for a square, `N` for a diamond and `C` for a disc.
    shape: char,
    /// Whether the cell itself is counted.
    middle: bool,
}

impl Area {
    /// A square, with its middle.
    pub fn new(range: u32) -> Result<Area, Fault> {
        if !(1..=MAX_RANGE).contains(&range) {
            return Err(bad_rule(format!("a rule's range is from 1 to {MAX_RANGE}")));
        }
        Ok(Area { range, shape: 'M', middle: true })
    }

    pub fn shaped(self, shape: &str) -> Result<Area, Fault> {
        match shape.to_ascii_uppercase().parse() {
            Ok(shape @ ('M' | 'N' | 'C')) => Ok(Area { shape, ..self }),
            _ => Err(bad_rule("the neighbourhood is `NM` (a square), `NN` (a diamond) or `NC` (a disc)")),
        }
    }

    pub fn with_middle(self, middle: u32) -> Result<Area, Fault> {
        match middle {
            0 | 1 => Ok(Area { middle: middle == 1, ..self }),
            _ => Err(bad_rule("`M1` counts the cell itself and `M0` does not; there is no other choice")),
        }
    }

    /// Checks the least and the greatest count for birth or survival.
    pub fn limits(&self, least: u32, most: u32) -> Result<RangeInclusive<u32>, Fault> {
        let cells = self.neighbours() + u32::from(self.middle);
        if least > most {
            Err(bad_rule(format!("the lower limit, {least}, is above the upper one, {most}")))
        } else if most > cells {
            Err(bad_rule(format!("this neighbourhood has only {cells} cells, never {most}")))
        } else {
            Ok(least..=most)
        }
    }

    /// The grid that Golly makes of this one: no side is shorter than twice the range.
    pub fn fit(&self, grid: Grid) -> Result<Grid, Fault> {
        if !matches!(grid.edges, Edges::Dead | Edges::Torus { shift_x: 0, shift_y: 0 }) {
            return Err(bad_rule("a Larger than Life rule runs only on a plane or an unshifted torus"));
        }
        let least = if grid.is_bounded() { 2 * self.range } else { 0 };
        Ok(Grid { width: grid.width.max(least), height: grid.height.max(least), ..grid })
    }

    fn reach(&self) -> Vec<u16> {
        let range = self.range;
        let reach = |dy: u32| match self.shape {
            'M' => range,
            'N' => range - dy,
            // Within range + ½ of the middle.
            _ => (range * range + range - dy * dy).isqrt(),
        };
        (0..=2 * range).map(|row| reach(row.abs_diff(range)) as u16).collect()
    }

    fn neighbours(&self) -> u32 {
        self.reach().iter().map(|&reach| 2 * u32::from(reach) + 1).sum::<u32>() - 1
    }
}

pub(super) fn law(
    area: &Area,
    birth: RangeInclusive<u32>,
    survival: RangeInclusive<u32>,
    states: u16,
    grid: Grid,
) -> Result<Law, Fault> {
    if birth.contains(&0) && !grid.is_bounded() {
        return Err(bad_rule("a Larger than Life rule with birth on 0 needs a bounded grid")
            .help("add one such as `:T100,100`"));
    }
    let (Area { range, shape, .. }, middle) = (area, u32::from(area.middle));
    let written = |limits: &RangeInclusive<u32>| format!("{}..{}", limits.start(), limits.end());
    let colours = if states == 2 { 0 } else { states };
    let spelling =
        format!("R{range},C{colours},M{middle},S{},B{},N{shape}", written(&survival), written(&birth));

    let possible = 0..=area.neighbours();
    let counts = Counts {
        birth: possible.clone().filter(|count| birth.contains(count)).collect(),
        survival: possible.filter(|count| survival.contains(&(count + middle))).collect(),
    };
    if *range == 1 && !birth.contains(&0) {
        let around = if *shape == 'N' { Neighbourhood::VonNeumann } else { Neighbourhood::Moore };
        let truth = Truth::from_fn(|square| {
            let allowed = if square & Truth::CENTRE == 0 { &counts.birth } else { &counts.survival };
            allowed.contains(&around.count(square))
        });
        return square::law(spelling, truth, Some(states));
    }
    let (birth, survival) = (span(&counts.birth, 0), span(&counts.survival, 1));
    let kernel = Kernel::Range(Range { reach: area.reach(), birth, survival, states });
    Ok(Law { counts: Some(counts), ..Law::new(spelling, kernel) })
}

/// Consecutive counts of neighbours, as counts that include the cell itself.
fn span(counts: &[u32], itself: u32) -> RangeInclusive<u32> {
    match (counts.first(), counts.last()) {
        (Some(least), Some(most)) => least + itself..=most + itself,
        _ => RangeInclusive::new(1, 0),
    }
}
