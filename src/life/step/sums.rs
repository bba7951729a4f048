//! A summed-area table, in which the live cells of any rectangle are counted with four look-ups.

use crate::life::flat::{Flat, Point, Rect, Tile};

/// For each byte, how many of its bits are set below each one.
static RUNNING_COUNTS: [[u32; 8]; 256] = {
    let mut counts = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        counts[index / 8][index % 8] = ((index / 8) & ((1 << (index % 8)) - 1)).count_ones();
        index += 1;
    }
    counts
};

/// For each corner of a cell in a rectangle, how many live cells of the rectangle are above and to the left.
pub(super) struct Sums {
    corner: Point,
    /// The length of a row of `sums`.
    pitch: usize,
    /// They come in eights, for the eight cells of a byte.
    sums: Vec<[u32; 8]>,
}

impl Sums {
    #[inline(always)]
    pub fn new(flat: &Flat, rect: Rect) -> Sums {
        let (pitch, height) = (rect.width() as usize / 8 + 1, rect.height() as usize);
        // A row of 64 counts may start at the last cell, and what it reads past the end is not used.
        let mut sums = vec![[0; 8]; (height + 1) * pitch + 8];
        let mut bytes = vec![0; pitch.next_multiple_of(8) * 64];
        for top in (0..height).step_by(64) {
            let (words, _) = bytes.as_chunks_mut::<8>();
            let across = words.len() / 64;
            for word in 0..across {
                let tile = alive(flat, rect.left + 64 * word as i64, rect.top + top as i64);
                (0..64).for_each(|y| words[y * across + word] = tile.0[y].to_le_bytes());
            }
            for (y, bytes) in (top..height).zip(bytes.chunks_exact(8 * across)) {
                let (above, row) = sums[y * pitch..].split_at_mut(pitch);
                let mut before = 0;
                for ((&byte, above), row) in bytes.iter().zip(above).zip(row) {
                    let (above, running) = (*above, RUNNING_COUNTS[usize::from(byte)]);
                    *row = std::array::from_fn(|x| above[x] + running[x] + before);
                    before += byte.count_ones();
                }
            }
        }
        Sums { corner: (rect.left, rect.top), pitch, sums }
    }

    /// Adds the live cells of a rectangle to the first count, and to each next count those of the
    /// rectangle one cell further right.
    #[inline(always)]
    pub fn add(&self, mut counts: [u32; 64], rect: Rect) -> [u32; 64] {
        let Rect { left, top, right, bottom } = rect.shift(-self.corner.0, -self.corner.1);
        let from =
            |x: i64, y: i64| &self.sums.as_flattened()[y as usize * self.pitch * 8 + x as usize..][..64];
        let (whole, beside) = (from(right, bottom), from(left, bottom));
        let (above, both) = (from(right, top), from(left, top));
        for (x, count) in counts.iter_mut().enumerate() {
            *count = count.wrapping_add((whole[x] + both[x]).wrapping_sub(beside[x] + above[x]));
        }
        counts
    }
}

/// The cells in state 1, in the square that starts at a cell.
#[inline(always)]
fn alive(flat: &Flat, x: i64, y: i64) -> Tile {
    let mut alive = flat.window(x, y, 0);
    for plane in 1..flat.planes() {
        alive.0.iter_mut().zip(&flat.window(x, y, plane).0).for_each(|(alive, dying)| *alive &= !dying);
    }
    alive
}
