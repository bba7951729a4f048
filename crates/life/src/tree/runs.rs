//! Reads a tree row by row, lazily: even one row may hold more cells than could ever be listed.

use std::iter;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::Tree;
use super::leaf::Leaf;
use super::shape::{EMPTY, Id, Shape};
use crate::geometry::Run;

/// Longer runs come in parts, so that the caller can give up on one that has no end in sight.
const LONGEST_RUN: u64 = 1 << 20;

impl Tree {
    /// The occupied cells, row by row.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let mut pieces = self.runs_by_leaf().peekable();
        iter::from_fn(move || {
            let mut run = pieces.next()?;
            while run.len < LONGEST_RUN
                && let Some(more) = pieces.next_if(|next| {
                    (&next.y, next.state) == (&run.y, run.state) && next.x == &run.x + run.len
                })
            {
                run.len += more.len;
            }
            Some(run)
        })
    }

    fn runs_by_leaf(&self) -> impl Iterator<Item = Run> {
        let mut rows = Rows::new(&self.shape);
        iter::from_fn(move || rows.next_row()).flat_map(move |row| {
            let (y, line) = (&self.y + &row.y, &row.y % Leaf::SIDE);
            row.flat_map(move |(left, leaf)| {
                let (left, y) = (&self.x + left, y.clone());
                runs_in(leaf, line).map(move |(x, len, state)| Run { x: &left + x, y: y.clone(), len, state })
            })
        })
    }
}

/// The start, length and state of each run in one line of a leaf.
fn runs_in(leaf: &Leaf, y: usize) -> impl Iterator<Item = (usize, u64, u8)> {
    let mut next = 0;
    iter::from_fn(move || {
        let start = (next..Leaf::SIDE).find(|&x| leaf.state(x, y) != 0)?;
        let state = leaf.state(start, y);
        next = (start..Leaf::SIDE).find(|&x| leaf.state(x, y) != state).unwrap_or(Leaf::SIDE);
        Some((start, (next - start) as u64, state))
    })
}

/// Finds the occupied rows, by halving bands that each know the distinct squares across them.
struct Rows<'a> {
    shape: &'a Shape,
    /// The bands still to be entered, the next one last: level, whether it is a lower half, squares.
    pending: Vec<(usize, bool, Vec<Id>)>,
    /// The squares of the band that was last entered at each level, sorted.
    entered: Vec<Vec<Id>>,
    y: UBig,
}

impl<'a> Rows<'a> {
    fn new(shape: &'a Shape) -> Rows<'a> {
        let pending = vec![(shape.level(), false, vec![shape.root()])];
        Rows { shape, pending, entered: vec![Vec::new(); shape.level() + 1], y: UBig::ZERO }
    }

    fn next_row(&mut self) -> Option<Row<'a>> {
        loop {
            let (level, lower, squares) = self.pending.pop()?;
            put_bit(&mut self.y, level, lower);
            for lower in [true, false].into_iter().filter(|_| level > 0) {
                let half = self.half(level, lower, &squares);
                self.pending.extend((!half.is_empty()).then_some((level - 1, lower, half)));
            }
            self.entered[level] = squares;
            if level == 0 {
                return Some(self.row());
            }
        }
    }

    /// The squares across half of a band. In a band thinner than a leaf, they are the leaves that it meets.
    fn half(&self, level: usize, lower: bool, squares: &[Id]) -> Vec<Id> {
        if level <= Leaf::LEVEL {
            let height = 1 << (level - 1);
            let top = ((&self.y % Leaf::SIDE) >> level << level) + usize::from(lower) * height;
            let meets = |&id: &Id| (top..top + height).any(|y| self.shape.leaf(id).occupied(y) != 0);
            return squares.iter().copied().filter(meets).collect();
        }
        let quarters = squares.iter().flat_map(|&id| across(self.shape, level, id, lower));
        let mut half: Vec<Id> = quarters.filter(|&id| id != EMPTY).collect();
        half.sort_unstable();
        half.dedup();
        half
    }

    fn row(&self) -> Row<'a> {
        let mut occupied = vec![self.entered[0].clone()];
        for level in Leaf::LEVEL + 1..=self.shape.level() {
            let below = &occupied[occupied.len() - 1];
            let meets = |&id: &Id| {
                let pair = across(self.shape, level, id, self.y.bit(level - 1));
                pair.iter().any(|quarter| below.binary_search(quarter).is_ok())
            };
            occupied.push(self.entered[level].iter().copied().filter(meets).collect());
        }
        let pending = vec![(self.shape.level(), false, self.shape.root())];
        Row { shape: self.shape, occupied, pending, x: UBig::ZERO, y: self.y.clone() }
    }
}

/// The leaves that have cells in one row, from left to right, each with its x.
struct Row<'a> {
    shape: &'a Shape,
    /// For each level from the leaves up, the squares that have cells in this row, sorted.
    occupied: Vec<Vec<Id>>,
    /// The squares still to be entered, the next one last: level, whether it is an eastern half, id.
    pending: Vec<(usize, bool, Id)>,
    x: UBig,
    y: UBig,
}

impl<'a> Iterator for Row<'a> {
    type Item = (UBig, &'a Leaf);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (level, eastern, id) = self.pending.pop()?;
            if self.occupied[level - Leaf::LEVEL].binary_search(&id).is_err() {
                continue;
            }
            put_bit(&mut self.x, level, eastern);
            if level == Leaf::LEVEL {
                return Some((self.x.clone(), self.shape.leaf(id)));
            }
            let [west, east] = across(self.shape, level, id, self.y.bit(level - 1));
            self.pending.extend([(level - 1, true, east), (level - 1, false, west)]);
        }
    }
}

/// The two upper or the two lower quarters of a square.
fn across(shape: &Shape, level: usize, id: Id, lower: bool) -> [Id; 2] {
    let [nw, ne, sw, se] = shape.quarters(level, id);
    if lower { [sw, se] } else { [nw, ne] }
}

fn put_bit(number: &mut UBig, bit: usize, value: bool) {
    if value { number.set_bit(bit) } else { number.clear_bit(bit) }
}
