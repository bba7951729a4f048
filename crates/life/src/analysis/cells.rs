//! Cells as a sorted list: the form in which objects are cut out, moved and compared.

use std::cmp::Ordering;
use std::ops::Deref;

use gardner_base::{Budget, Stop};

use super::union_find::UnionFind;
use crate::flat::{Canvas, Placed, Point, Rect};

/// A cell that is not empty. Cells sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cell {
    pub y: i64,
    pub x: i64,
    pub state: u8,
}

impl Cell {
    pub fn shift(self, (dx, dy): Point) -> Cell {
        Cell { x: self.x + dx, y: self.y + dy, ..self }
    }

    /// The square of cells that are no further than `distance` from this one along either axis.
    pub fn around(self, distance: i64) -> Rect {
        Rect::new((self.x, self.y), 1, 1).grow(distance)
    }

    fn place(&self) -> (i64, i64) {
        (self.y, self.x)
    }
}

/// Cells at their places, row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct CellList(Vec<Cell>);

impl CellList {
    pub fn of(Placed { at, flat }: &Placed, budget: &Budget) -> Result<CellList, Stop> {
        budget.reserve(flat.population().saturating_mul(size_of::<Cell>() as u64))?;
        let mut cells = Vec::with_capacity(flat.population() as usize);
        for run in flat.runs() {
            let first = Cell { x: run.x, y: run.y, state: run.state }.shift(*at);
            cells.extend((0..run.len as i64).map(|along| first.shift((along, 0))));
        }
        Ok(CellList(cells))
    }

    pub fn placed(&self, budget: &Budget) -> Result<Placed, Stop> {
        let mut canvas = Canvas::default();
        self.iter().for_each(|cell| canvas.run(cell.x, cell.y, 1, cell.state));
        canvas.finish(budget)
    }

    /// The least rectangle that holds every cell, or one without area.
    pub fn bounds(&self) -> Rect {
        self.iter().map(|cell| cell.around(0)).reduce(Rect::hull).unwrap_or(Rect::new((0, 0), 0, 0))
    }

    /// Where the first cell is. There must be one.
    pub fn first_place(&self) -> Point {
        (self[0].x, self[0].y)
    }

    pub fn shift(&self, by: Point) -> CellList {
        CellList(self.iter().map(|cell| cell.shift(by)).collect())
    }

    /// The same shape with its bounds at (0, 0), and where they were.
    pub fn normalize(mut self) -> (CellList, Point) {
        let Rect { left, top, .. } = self.bounds();
        self.0.iter_mut().for_each(|cell| *cell = cell.shift((-left, -top)));
        (self, (left, top))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.binary_search(&cell).is_ok()
    }

    /// The indices of the cells that are inside a rectangle.
    pub fn inside(&self, rect: Rect) -> impl Iterator<Item = usize> {
        let seek = move |from: usize, y: i64| {
            from + self[from..].partition_point(|cell| cell.place() < (y, rect.left))
        };
        let mut next = seek(0, rect.top);
        std::iter::from_fn(move || {
            loop {
                let cell = self.get(next).filter(|cell| cell.y < rect.bottom)?;
                if (rect.left..rect.right).contains(&cell.x) {
                    next += 1;
                    return Some(next - 1);
                }
                next = seek(next, cell.y + i64::from(cell.x >= rect.right));
            }
        })
    }

    pub fn crop(&self, rect: Rect) -> CellList {
        CellList(self.inside(rect).map(|index| self[index]).collect())
    }

    /// The cells in which two sets differ, each with the exclusive or of its two states.
    pub fn xor(&self, other: &CellList) -> CellList {
        let (mut ours, mut theirs, mut differences) = (&self[..], &other[..], Vec::new());
        while let ([a, our_rest @ ..], [b, their_rest @ ..]) = (ours, theirs) {
            let cell;
            (cell, ours, theirs) = match a.place().cmp(&b.place()) {
                Ordering::Less => (*a, our_rest, theirs),
                Ordering::Greater => (*b, ours, their_rest),
                Ordering::Equal => (Cell { state: a.state ^ b.state, ..*a }, our_rest, their_rest),
            };
            differences.extend((cell.state != 0).then_some(cell));
        }
        differences.extend(ours.iter().chain(theirs));
        CellList(differences)
    }

    /// Joins the indices of cells that are within `gap` of each other. Ours count from `first`.
    pub fn link(&self, gap: i64, first: usize, sets: &mut UnionFind, budget: &Budget) -> Result<(), Stop> {
        // For each row from the cell's own upwards, the first cell that can be near. These only move forwards.
        let mut cursors = vec![0; gap as usize + 1];
        for (index, cell) in self.iter().enumerate() {
            budget.check()?;
            for (y, cursor) in (0..).map(|up| cell.y - up).zip(&mut cursors) {
                while self[*cursor].place() < (y, cell.x - gap) {
                    *cursor += 1;
                }
                let near = (*cursor..index).take_while(|&near| self[near].place() <= (y, cell.x + gap));
                near.for_each(|near| sets.join(first + index, first + near));
            }
        }
        Ok(())
    }

    /// For each cell the number of its cluster, and how many there are. Clusters are over `gap` apart.
    pub fn cluster_labels(&self, gap: i64, budget: &Budget) -> Result<(Vec<usize>, usize), Stop> {
        let mut sets = UnionFind::new(self.len());
        self.link(gap, 0, &mut sets, budget)?;
        Ok(sets.labels())
    }

    /// Divides the cells among `count` sets, given the number of each cell's set.
    pub fn partition(&self, labels: impl IntoIterator<Item = usize>, count: usize) -> Vec<CellList> {
        // Room for a common still life saves growing most of the lists.
        let mut parts: Vec<_> = (0..count).map(|_| CellList(Vec::with_capacity(8))).collect();
        self.iter().zip(labels).for_each(|(&cell, label)| parts[label].0.push(cell));
        parts
    }
}

impl Deref for CellList {
    type Target = [Cell];

    fn deref(&self) -> &[Cell] {
        &self.0
    }
}

impl FromIterator<Cell> for CellList {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> CellList {
        let mut cells = Vec::from_iter(cells);
        // Cells usually come in long runs that are already sorted, which a stable sort merges.
        cells.sort();
        CellList(cells)
    }
}
