//! A square of 64×64 states, and which of them have just changed.

use crate::flat::{Point, Rect, Tile, ones};
use crate::step::bytes::{gather, spread};
use crate::step::table::TableRule;

const SIDE: usize = Tile::SIDE as usize;
pub(super) const AREA: usize = SIDE * SIDE;

/// The cells that a chunk owns. The rest are its halo.
pub(super) const INTERIOR: Rect = Rect::new((1, 1), Tile::SIDE - 2, Tile::SIDE - 2);

/// The bytes that an offset of type `u8` can reach. With so many spare, reading a neighbourhood needs no check.
const REACH: usize = 256;

pub(super) struct Chunk {
    /// The top left cell, which is in the halo.
    pub corner: Point,
    /// The rows of `changed` that are not zero.
    changed_rows: u64,
    /// The columns and the rows in which a cell has no copy in a halo or beyond an edge of the grid.
    private: [u64; 2],
    /// The cells that changed in the last generation.
    changed: Tile,
    /// The cells of the interior that are on the grid and that can ever change.
    mutable: Tile,
    states: [u8; AREA + REACH],
}

/// A cell's index in its chunk, and its new state.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    index: u16,
    state: u8,
}

impl Chunk {
    /// An empty chunk, on a grid that covers `area`.
    pub fn new(corner: Point, area: Rect, rule: &TableRule) -> Box<Chunk> {
        let owned = INTERIOR.intersect(area.shift(-corner.0, -corner.1));
        let private = owned.grow(-1);
        Box::new(Chunk {
            corner,
            changed_rows: 0,
            private: [private.columns(), private.rows().fold(0, |rows, y| rows | 1 << y)],
            changed: Tile::EMPTY,
            mutable: if rule.has_births { Tile::FULL.within(owned) } else { Tile::EMPTY },
            states: [0; AREA + REACH],
        })
    }

    /// Fills an empty chunk, and lists its live cells that are at an edge of the grid.
    pub fn load(&mut self, planes: &[Tile], rule: &TableRule, area: Rect, on_edge: &mut Vec<(Point, u8)>) {
        for (bit, plane) in planes.iter().enumerate() {
            for (row, &cells) in
                self.states.chunks_exact_mut(SIDE).zip(&plane.0).filter(|(_, cells)| **cells != 0)
            {
                for (states, byte) in row.as_chunks_mut::<8>().0.iter_mut().zip(cells.to_le_bytes()) {
                    *states = (u64::from_le_bytes(*states) | spread(byte) << bit).to_le_bytes();
                }
            }
        }
        self.changed = Tile::occupied(planes);
        self.changed_rows = (0..SIDE).fold(0, |rows, y| rows | u64::from(self.changed.0[y] != 0) << y);
        let live = self.changed.within(INTERIOR);
        if !rule.has_births {
            self.mutable = live;
        }
        let (left, top) = self.corner;
        let inner = live.within(area.grow(-1).shift(-left, -top));
        for y in 0..SIDE {
            let cell = |x: usize| ((left + x as i64, top + y as i64), self.states[y * SIDE + x]);
            on_edge.extend(ones(live.0[y] & !inner.0[y]).map(cell));
        }
    }

    pub fn is_awake(&self) -> bool {
        self.changed_rows != 0
    }

    pub fn is_empty(&self) -> bool {
        self.states == [0; AREA + REACH]
    }

    /// Sets a cell, and returns whether the chunk was asleep.
    #[inline(always)]
    pub fn wake_with(&mut self, x: usize, y: usize, state: u8) -> bool {
        let was_asleep = !self.is_awake();
        self.set(x, y, state);
        was_asleep
    }

    #[inline(always)]
    fn set(&mut self, x: usize, y: usize, state: u8) {
        self.states[y * SIDE + x] = state;
        self.changed.0[y] |= 1 << x;
        self.changed_rows |= 1 << y;
    }

    /// Looks up every cell next to a change, under a rule that reads so many `cells`.
    ///
    /// Returns how many those were, and how many `changes` it wrote.
    #[inline(always)]
    pub fn find_changes(
        &self,
        rule: &TableRule,
        cells: usize,
        changes: &mut [Change; AREA],
    ) -> (usize, usize) {
        let (root, nodes, offsets) = (rule.table.root, &rule.table.nodes[..], rule.offsets);
        let (mut looked_up, mut found) = (0, 0);
        for y in ones(dilate(self.changed_rows) & INTERIOR.columns()) {
            let (beside, across) =
                (self.changed.0[y], self.changed.0[(y - 1) % SIDE] | self.changed.0[(y + 1) % SIDE]);
            let near = if rule.has_diagonals { dilate(beside | across) } else { dilate(beside) | across };
            for x in ones(near & self.mutable.0[y]) {
                let index = y * SIDE + x;
                let square = &self.states[(index - SIDE - 1) % AREA..][..REACH];
                let mut node = root;
                for &offset in &offsets[..cells] {
                    node = nodes[node as usize + usize::from(square[usize::from(offset)])];
                }
                // Whether a cell changes is hard to predict, so this has no branch.
                changes[found % AREA] = Change { index: index as u16, state: node as u8 };
                found += usize::from(node as u8 != square[SIDE + 1]);
                looked_up += 1;
            }
        }
        (looked_up, found)
    }

    /// Makes the changes, lists those that have copies elsewhere, and returns the change in population.
    #[inline(always)]
    pub fn apply(&mut self, changes: &[Change], exports: &mut Vec<(Point, u8)>) -> i64 {
        ones(std::mem::take(&mut self.changed_rows)).for_each(|y| self.changed.0[y] = 0);
        let mut growth = 0;
        for &Change { index, state } in changes {
            let (x, y) = (usize::from(index) % SIDE, usize::from(index) / SIDE % SIDE);
            growth += i64::from(state != 0) - i64::from(self.states[y * SIDE + x] != 0);
            self.set(x, y, state);
            if self.private[0] >> x & self.private[1] >> y & 1 == 0 {
                exports.push(((self.corner.0 + x as i64, self.corner.1 + y as i64), state));
            }
        }
        growth
    }

    /// The states as bit planes, up to the highest that is in use.
    pub fn planes(&self) -> impl Iterator<Item = Tile> {
        let rows = self.states.as_chunks::<SIDE>().0;
        let used = self.states.iter().fold(0, |any, state| any | state);
        (0..u8::BITS - used.leading_zeros()).map(move |bit| {
            let mut plane = Tile::EMPTY;
            for (cells, row) in plane.0.iter_mut().zip(rows) {
                for (part, states) in row.as_chunks::<8>().0.iter().enumerate() {
                    *cells |= gather(u64::from_le_bytes(*states) >> bit) << (8 * part);
                }
            }
            plane
        })
    }
}

#[inline(always)]
fn dilate(bits: u64) -> u64 {
    bits << 1 | bits | bits >> 1
}
