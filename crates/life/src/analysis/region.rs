//! The cells of a pattern as lists with small coordinates, however far apart they are.

use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Stop};

use super::cells::{Cell, CellList};
use crate::flat::{Flat, Placed, Point};
use crate::{Pattern, Run};

/// About what a cell takes in a list, together with its share of what is worked out from the list.
const CELL_BYTES: u64 = 80;

/// Some cells of a pattern, counted from an origin of their own.
pub(super) struct Region {
    origin: (IBig, IBig),
    pub cells: CellList,
}

impl Region {
    /// All of a pattern's cells. It fails if they are too many, or too far apart for one origin.
    pub fn whole(pattern: &Pattern, budget: &Budget) -> Result<Region, Stop> {
        reserve(pattern, budget)?;
        Region::of(pattern.runs(), budget)
    }

    /// A pattern's cells in regions that are more than `gap` apart. Nearly every pattern is a single region.
    pub fn all(pattern: &Pattern, gap: u64, budget: &Budget) -> Result<Vec<Region>, Stop> {
        if pattern.bounds().is_none_or(|it| it.width.max(it.height) <= UBig::from(Flat::MAX_SIDE as u64)) {
            return Ok(vec![Region::whole(pattern, budget)?]);
        }
        reserve(pattern, budget)?;
        let runs = pattern.runs().map(|run| budget.check().map(|()| run));
        let (mut runs, gap) = (runs.collect::<Result<Vec<Run>, Stop>>()?, IBig::from(gap));
        let mut regions = Vec::new();
        for band in runs.chunk_by_mut(|above, below| &below.y - &above.y <= gap) {
            band.sort_by(|a, b| a.x.cmp(&b.x));
            let longest = band.iter().map(|run| run.len).max().unwrap_or(0);
            for runs in band.chunk_by(|left, right| &right.x - &left.x - longest < gap) {
                regions.push(Region::of(runs.iter().cloned(), budget)?);
            }
        }
        Ok(regions)
    }

    fn of(runs: impl Iterator<Item = Run>, budget: &Budget) -> Result<Region, Stop> {
        let mut runs = runs.peekable();
        let origin = runs.peek().map(|first| (first.x.clone(), first.y.clone())).unwrap_or_default();
        let near = |distance: IBig| {
            i64::try_from(distance).ok().filter(|it| it.abs() <= Flat::MAX_SIDE).ok_or(Stop::Memory)
        };
        let mut cells = Vec::new();
        for Run { x, y, len, state } in runs {
            budget.check()?;
            let (left, y) = (near(x - &origin.0)?, near(y - &origin.1)?);
            cells.extend((left..left + len as i64).map(|x| Cell { x, y, state }));
        }
        Ok(Region { origin, cells: cells.into_iter().collect() })
    }

    /// Where a point of the region is in the pattern.
    pub fn place(&self, (x, y): Point) -> (IBig, IBig) {
        (&self.origin.0 + x, &self.origin.1 + y)
    }

    /// Some of the region's cells in their places, with the rule and generation of the whole.
    pub fn pattern(&self, cells: &CellList, whole: &Pattern, budget: &Budget) -> Result<Pattern, Stop> {
        let Placed { at, flat } = cells.placed(budget)?;
        Ok(Pattern::from_flat(whole.rule().clone(), whole.generation().clone(), self.place(at), flat))
    }
}

fn reserve(pattern: &Pattern, budget: &Budget) -> Result<(), Stop> {
    budget.reserve(u64::try_from(pattern.population() * CELL_BYTES).map_err(|_| Stop::Memory)?)
}

/// Orders things by the place of their first cell, row by row. Ties stay as they were.
pub(super) fn by_first_cell<T>(mut placed: Vec<((IBig, IBig), T)>) -> Vec<T> {
    placed.sort_by(|((ax, ay), _), ((bx, by), _)| (ay, ax).cmp(&(by, bx)));
    placed.into_iter().map(|(_, it)| it).collect()
}
