//! A square of 64×64 bits, and the rectangles that are cut from it.

use std::ops::Range;

use crate::geometry::Combine;

/// A cell's place: x to the right, y down.
pub(crate) type Point = (i64, i64);

/// One bit for each cell of a square: a word is a row, with its low bit leftmost.
///
/// A cell's state is spread over a stack of tiles, its *planes*, with the low bit first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tile(pub [u64; 64]);

impl Tile {
    pub const SIDE: i64 = 64;
    pub const EMPTY: Tile = Tile([0; 64]);
    pub const FULL: Tile = Tile([u64::MAX; 64]);
    /// The planes that 256 states need.
    pub const MAX_PLANES: usize = 8;

    /// The top left cell of the aligned tile that holds a cell.
    pub fn corner((x, y): Point) -> Point {
        (x & -Tile::SIDE, y & -Tile::SIDE)
    }

    /// The planes that it takes to hold a state.
    pub fn planes_for(state: u8) -> usize {
        (state | 1).ilog2() as usize + 1
    }

    /// The cells that are in any state but 0.
    #[inline(always)]
    pub fn occupied(planes: &[Tile]) -> Tile {
        let mut any = Tile::EMPTY;
        for plane in planes {
            any.0.iter_mut().zip(&plane.0).for_each(|(any, row)| *any |= row);
        }
        any
    }

    /// The planes of two stacks, combined cell by cell.
    pub fn combine(ours: &[Tile], theirs: &[Tile], how: Combine) -> impl Iterator<Item = Tile> {
        let (first, second) = (Tile::occupied(ours).0, Tile::occupied(theirs).0);
        (0..ours.len().max(theirs.len())).map(move |plane| {
            let [ours, theirs] = [ours, theirs].map(|stack| &stack.get(plane).unwrap_or(&Tile::EMPTY).0);
            Tile(std::array::from_fn(|y| (ours[y] | theirs[y] & !first[y]) & how.keep(first[y], second[y])))
        })
    }

    /// The state of a cell.
    #[inline]
    pub fn state(planes: &[Tile], x: usize, y: usize) -> u8 {
        planes.iter().rev().fold(0, |state, plane| state << 1 | (plane.0[y] >> x & 1) as u8)
    }

    /// Puts some cells of a row in a state.
    #[inline]
    pub fn paint(planes: &mut [Tile], cells: u64, y: usize, state: u8) {
        for (bit, plane) in planes.iter_mut().enumerate() {
            plane.0[y] = plane.0[y] & !cells | if state >> bit & 1 == 1 { cells } else { 0 };
        }
    }

    /// The square that starts at any cell, from the aligned tiles under it.
    #[inline(always)]
    pub fn window<'a>((x, y): Point, tile_at: impl Fn(Point) -> Option<&'a Tile>) -> Tile {
        let mut window = Tile::EMPTY;
        for corner in Rect::tile((x, y)).corners() {
            if let Some(tile) = tile_at(corner) {
                window.stamp(corner.0 - x, corner.1 - y, &tile.0);
            }
        }
        window
    }

    /// Adds rows whose first cell goes to (x, y), less than a side away. What falls outside is lost.
    #[inline(always)]
    pub fn stamp(&mut self, x: i64, y: i64, rows: &[u64]) {
        let (left, right) = ((-x).max(0), x.max(0));
        let rows = rows.get((-y).max(0) as usize..).unwrap_or_default();
        for (to, from) in self.0[y.max(0) as usize..].iter_mut().zip(rows) {
            *to |= from >> left << right;
        }
    }

    /// The part that is inside a rectangle.
    #[inline(always)]
    pub fn within(&self, rect: Rect) -> Tile {
        let (rows, columns) = (rect.rows(), rect.columns());
        Tile(std::array::from_fn(|y| if rows.contains(&y) { self.0[y] & columns } else { 0 }))
    }

    /// The columns that hold a cell.
    #[inline(always)]
    fn columns(&self) -> u64 {
        self.0.iter().fold(0, |any, row| any | row)
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.columns() == 0
    }

    #[inline(always)]
    pub fn population(&self) -> u64 {
        self.0.iter().map(|row| u64::from(row.count_ones())).sum()
    }

    /// The least rectangle that holds every cell.
    #[inline(always)]
    pub fn bounds(&self) -> Option<Rect> {
        let columns = self.columns();
        Some(Rect {
            top: self.0.iter().position(|&row| row != 0)? as i64,
            bottom: self.0.iter().rposition(|&row| row != 0)? as i64 + 1,
            left: columns.trailing_zeros().into(),
            right: Tile::SIDE - i64::from(columns.leading_zeros()),
        })
    }

    /// Swaps x and y, by swapping the off-diagonal quarters of ever smaller squares.
    #[inline(always)]
    pub fn transpose(&mut self) {
        self.swap_quarters::<32>();
        self.swap_quarters::<16>();
        self.swap_quarters::<8>();
        self.swap_quarters::<4>();
        self.swap_quarters::<2>();
        self.swap_quarters::<1>();
    }

    #[inline(always)]
    fn swap_quarters<const HALF: usize>(&mut self) {
        let left_halves = u64::MAX / ((1 << HALF) + 1);
        for square in self.0.chunks_exact_mut(2 * HALF) {
            for y in 0..HALF {
                let swapped = (square[y] >> HALF ^ square[y + HALF]) & left_halves;
                square[y] ^= swapped << HALF;
                square[y + HALF] ^= swapped;
            }
        }
    }
}

/// The cells from `left` and `top` up to, but not including, `right` and `bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Rect {
    pub const fn new((left, top): Point, width: i64, height: i64) -> Rect {
        Rect { left, top, right: left + width, bottom: top + height }
    }

    /// The place of a tile.
    pub fn tile(corner: Point) -> Rect {
        Rect::new(corner, Tile::SIDE, Tile::SIDE)
    }

    pub fn width(self) -> i64 {
        self.right - self.left
    }

    pub fn height(self) -> i64 {
        self.bottom - self.top
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn contains(self, other: Rect) -> bool {
        self.intersect(other) == other
    }

    pub fn shift(self, x: i64, y: i64) -> Rect {
        Rect { left: self.left + x, top: self.top + y, right: self.right + x, bottom: self.bottom + y }
    }

    /// Moves every side outwards.
    pub fn grow(self, by: i64) -> Rect {
        Rect { left: self.left - by, top: self.top - by, right: self.right + by, bottom: self.bottom + by }
    }

    pub fn intersect(self, other: Rect) -> Rect {
        Rect {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// The least rectangle that holds both.
    pub fn hull(self, other: Rect) -> Rect {
        Rect {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The top left cells of the aligned squares of some size that this overlaps, row by row.
    #[inline]
    pub fn squares(self, side: i64) -> impl Iterator<Item = Point> {
        let left = self.left.div_euclid(side) * side;
        let first = (!self.is_empty()).then_some((left, self.top.div_euclid(side) * side));
        std::iter::successors(first, move |&(x, y)| match x + side < self.right {
            true => Some((x + side, y)),
            false => (y + side < self.bottom).then_some((left, y + side)),
        })
    }

    /// The corners of the aligned tiles that this overlaps.
    pub fn corners(self) -> impl Iterator<Item = Point> {
        self.squares(Tile::SIDE)
    }

    /// The bits that this covers in a row of the tile at (0, 0).
    #[inline]
    pub fn columns(self) -> u64 {
        let from = |x: i64| u64::MAX.unbounded_shl(x.clamp(0, Tile::SIDE) as u32);
        from(self.left) & !from(self.right)
    }

    /// The rows that this covers in the tile at (0, 0).
    #[inline]
    pub fn rows(self) -> Range<usize> {
        let top = self.top.clamp(0, Tile::SIDE);
        top as usize..self.bottom.clamp(top, Tile::SIDE) as usize
    }
}

/// The positions of the set bits of a word, from the lowest.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(position)
    })
}
