//! Caches what becomes of a small shape that has a tile to itself.
//!
//! In a sparse pattern most of the tiles that are awake hold nothing but a glider, or a piece of one.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::flat::{Point, Tile};

/// The greatest width and height of a small shape, and the bits of its shape.
const SIDE: i64 = 5;
const SHAPE: u32 = (SIDE * SIDE) as u32;

/// Where a small shape is put to be stepped, far from the rim.
const MIDDLE: i64 = 32;

const ENTRIES: usize = 512;

/// A cache that threads share without a lock, since an entry is one word: from the low end, a shape, the
/// shape that it becomes, and the column and row where that is if the first was at [`MIDDLE`].
#[derive(Debug)]
pub(super) struct GliderCache(Box<[AtomicU64]>);

impl GliderCache {
    /// The length of the step that is remembered.
    pub const GENERATIONS: u32 = 8;

    pub fn new() -> GliderCache {
        GliderCache((0..ENTRIES).map(|_| AtomicU64::new(0)).collect())
    }

    /// If the tile holds a small shape that stays one, does to it what `advance` would, and is true.
    /// `advance` must be the same function at every call.
    #[inline(always)]
    pub fn advance(&self, tile: &mut Tile, advance: impl FnOnce(&mut Tile)) -> bool {
        let Some(((left, top), shape)) = small_shape(tile) else { return false };
        let slot = &self.0[(shape.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize % ENTRIES];
        let mut entry = slot.load(Ordering::Relaxed);
        if entry % (1 << SHAPE) != shape {
            let mut alone = Tile::EMPTY;
            alone.stamp(MIDDLE, MIDDLE, &rows(shape));
            advance(&mut alone);
            let Some(((x, y), next)) = small_shape(&alone) else { return false };
            entry = shape | (next | (x as u64 | (y as u64) << 6) << SHAPE) << SHAPE;
            slot.store(entry, Ordering::Relaxed);
        }
        let place = (entry >> (2 * SHAPE)) as i64;
        tile.0[top as usize..][..SIDE as usize].fill(0);
        let (x, y) = (left + place % 64 - MIDDLE, top + place / 64 - MIDDLE);
        let shape = if x.max(y) < Tile::SIDE { entry >> SHAPE } else { 0 };
        // What wraps round lands in the rim, which may be wrong. Clipping it would take branches.
        for (y, row) in (y..).zip(rows(shape)) {
            tile.0[y as usize % 64] |= row.rotate_left(x as u32);
        }
        true
    }
}

/// The top left and the shape of all the cells of a tile, if they are a small shape.
#[inline(always)]
fn small_shape(tile: &Tile) -> Option<(Point, u64)> {
    let columns = tile.0.iter().fold(0, |any, row| any | row);
    let left = columns.trailing_zeros() % 64;
    if columns >> left >> SIDE != 0 {
        return None;
    }
    let rows = (0..64).fold(0u64, |rows, y| rows | u64::from(tile.0[y] != 0) << y);
    let top = rows.trailing_zeros().min((Tile::SIDE - SIDE) as u32);
    let shape =
        tile.0[top as usize..][..SIDE as usize].iter().rfold(0, |shape, row| shape << SIDE | row >> left);
    (rows >> top >> SIDE == 0).then_some(((left.into(), top.into()), shape))
}

#[inline(always)]
fn rows(shape: u64) -> [u64; SIDE as usize] {
    let row = |y: i64| (shape >> (SIDE * y)) % (1 << SIDE);
    [row(0), row(1), row(2), row(3), row(4)]
}
