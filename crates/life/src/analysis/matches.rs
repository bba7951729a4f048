//! Finds where one pattern stands, untouched, in another.

use dashu_int::IBig;
use gardner_base::{Budget, Fault, Stop};

use super::cells::{Cell, CellList};
use super::subject::{Subject, unsupported};
use crate::Pattern;
use crate::grid::Edges;

impl Pattern {
    /// Each shift, row by row, that puts `sought` on the same cells here, with no others next to them.
    pub fn matches(&self, sought: &Pattern, budget: &Budget) -> Result<Vec<(IBig, IBig)>, Fault> {
        if self.rule().grid().edges != Edges::Dead {
            return Err(unsupported("matches", self.rule(), "the edges of its grid are joined")
                .help("`under`, given a rule without the `:` part, cuts the grid open"));
        }
        let (within, sought) = (Subject::new(self, budget)?.pattern, Subject::new(sought, budget)?);
        let (Some(corner), Some(first)) = (sought.pattern.bounds(), sought.pattern.runs().next()) else {
            return Ok(Vec::new());
        };
        let placed = sought.cells()?.ok_or(Stop::Memory)?;
        let (cells, _) = CellList::of(&placed, budget)?.normalize();
        let expected = with_halo(&cells);
        let mut shifts = Vec::new();
        // The first run has dead cells at both ends, so it can only be a whole run here.
        for run in within.runs() {
            budget.check()?;
            if (run.len, run.state) == (first.len, first.state) {
                let (x, y) = (run.x - cells[0].x, run.y);
                if expected.iter().all(|cell| within.cell(&(&x + cell.x), &(&y + cell.y)) == cell.state) {
                    shifts.push((x - &corner.x, y - &corner.y));
                }
            }
        }
        Ok(shifts)
    }
}

/// The cells, and after them their empty neighbours.
fn with_halo(cells: &CellList) -> Vec<Cell> {
    let neighbours = cells.iter().flat_map(|cell| cell.around(1).squares(1));
    let mut halo: Vec<Cell> = neighbours.map(|(x, y)| Cell { x, y, state: 0 }).collect();
    halo.sort_unstable();
    halo.dedup();
    halo.retain(|cell| cells.inside(cell.around(0)).next().is_none());
    [cells, &halo[..]].concat()
}
