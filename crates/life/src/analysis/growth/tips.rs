//! Finds the places where one snapshot of a growing pattern differs from the next, and how they move.

use gardner_base::{Budget, Stop};

use super::light_cone;
use crate::analysis::cells::{Cell, CellList};
use crate::analysis::simulate::{Cycle, Simulator};
use crate::flat::{Point, Rect};

/// A place where the pattern changes: the end of a stream or trail, or a stray spaceship.
pub(super) struct Tip {
    /// The bounds of the cells that differ between the first two snapshots.
    pub area: Rect,
    /// How far it moves from one snapshot to the next.
    pub step: Point,
    /// Its cells in the first snapshot, if it leaves nothing behind and nothing at its velocity does.
    pub stray: Option<CellList>,
}

impl Tip {
    fn new(change: &CellList, step: Point, first: &CellList) -> Tip {
        let (area, body) = (change.bounds(), first.crop(change.bounds()));
        Tip { area, step, stray: (body.xor(&body.shift(step)) == *change).then_some(body) }
    }

    /// This tip some generations on, given its change and the first snapshot then. A stray must stay one.
    pub fn later(&self, change: &CellList, first: &CellList) -> Option<Tip> {
        let later = Tip::new(change, self.step, first);
        match self.stray {
            Some(_) => later.stray.is_some().then_some(later),
            None => Some(Tip { stray: None, ..later }),
        }
    }
}

/// The tips, unless the changes from the second snapshot to the third are not the first ones moved.
pub(super) fn find(
    [first, second]: &[CellList; 2],
    third: &CellList,
    frame: Cycle,
    sim: Simulator<'_>,
) -> Result<Option<Vec<Tip>>, Stop> {
    // Changes so far apart cannot reach the same cell within a period, so they are never confused.
    let changes = |from: &CellList, to| blocks(from.xor(to), 2 * light_cone(frame.period, sim), sim.budget);
    let (earlier, later) = (changes(first, second)?, changes(second, third)?);
    if earlier.len() != later.len() {
        return Ok(None);
    }
    let mut tips = Vec::new();
    for change in &earlier {
        sim.budget.check()?;
        let is_slower_than_light = |&(dx, dy): &Point| {
            (dx + frame.shift.0).abs().max((dy + frame.shift.1).abs()) <= light_cone(frame.period, sim)
        };
        let mut steps = later.iter().filter_map(|moved| {
            let step = (moved[0].x - change[0].x, moved[0].y - change[0].y);
            Some(step).filter(is_slower_than_light).filter(|&step| change.shift(step) == *moved)
        });
        let Some(step) = steps.next() else { return Ok(None) };
        let tip = Tip::new(change, step, first);
        if second.crop(tip.area) != first.crop(tip.area.shift(-step.0, -step.1)).shift(step) {
            return Ok(None);
        }
        tips.push(tip);
    }
    // A spaceship beside a stream of its own kind is better seen as a part of that stream.
    let trailing: Vec<Point> = tips.iter().filter(|tip| tip.stray.is_none()).map(|tip| tip.step).collect();
    tips.iter_mut().filter(|tip| trailing.contains(&tip.step)).for_each(|tip| tip.stray = None);
    Ok((!trailing.is_empty()).then_some(tips))
}

/// Cuts cells along every empty band of rows or columns that leaves them more than `gap` apart.
fn blocks(cells: CellList, gap: i64, budget: &Budget) -> Result<Vec<CellList>, Stop> {
    let (mut whole, mut uncut) = (Vec::new(), vec![cells]);
    while let Some(cells) = uncut.pop() {
        budget.check()?;
        let cut = |along: fn(&Cell) -> i64| -> Vec<CellList> {
            let mut sorted = cells.to_vec();
            sorted.sort_by_key(along);
            let pieces = sorted.chunk_by(|a, b| along(b) - along(a) <= gap);
            pieces.map(|piece| piece.iter().copied().collect()).collect()
        };
        let mut pieces = cut(|cell| cell.y);
        if pieces.len() == 1 {
            pieces = cut(|cell| cell.x);
        }
        if pieces.len() == 1 { &mut whole } else { &mut uncut }.append(&mut pieces);
    }
    Ok(whole)
}
