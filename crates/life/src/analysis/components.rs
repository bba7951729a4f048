//! The connected parts of a pattern as it is now.

use std::collections::BTreeMap;

use gardner_base::{Budget, Fault, Stop};

use super::cells::CellList;
use super::region::{Region, by_first_cell};
use super::union_find::UnionFind;
use crate::Pattern;
use crate::flat::{Flat, Tile};

impl Pattern {
    /// The separate parts, each in its place, ordered by first cell.
    ///
    /// Two cells are connected if both of their coordinates differ by at most `distance`.
    pub fn components(&self, distance: u64, budget: &Budget) -> Result<Vec<Pattern>, Fault> {
        let mut found = Vec::new();
        for region in Region::all(self, distance, budget)? {
            let parts = region.cells.components(distance.min(2 * Flat::MAX_SIDE as u64) as i64, budget)?;
            budget.reserve((parts.len() * size_of::<Tile>()) as u64)?;
            for part in parts {
                found.push((region.place(part.first_place()), region.pattern(&part, self, budget)?));
            }
        }
        Ok(by_first_cell(found))
    }
}

impl CellList {
    /// The clusters that are more than `gap` apart, ordered by first cell. The time does not depend on `gap`.
    pub fn components(&self, gap: i64, budget: &Budget) -> Result<Vec<CellList>, Stop> {
        let mut sets = UnionFind::new(self.len());
        // For each column, its latest cell in the rows that are in reach.
        let (mut columns, mut oldest) = (BTreeMap::<i64, usize>::new(), 0);
        for (index, cell) in self.iter().enumerate() {
            budget.check()?;
            while self[oldest].y < cell.y - gap {
                if columns.get(&self[oldest].x) == Some(&oldest) {
                    columns.remove(&self[oldest].x);
                }
                oldest += 1;
            }
            // Those in reach on one side are in reach of each other, so they are joined already.
            let (left, right) = (columns.range(..=cell.x).next_back(), columns.range(cell.x..).next());
            for (_, &near) in left.into_iter().chain(right).filter(|(x, _)| (*x - cell.x).abs() <= gap) {
                sets.join(index, near);
            }
            columns.insert(cell.x, index);
        }
        let (labels, count) = sets.labels();
        Ok(self.partition(labels, count))
    }
}
