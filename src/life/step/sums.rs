//! A summed-area table, in which the live cells of any rectangle are counted with four look-ups.
//!
//! A neighbourhood is a pile of rectangles. Where their corners make a long staircase, as in a diamond,
//! a second sum along the diagonal takes in the whole staircase with two look-ups.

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

/// The fewest steps that make a staircase worth tables of its own.
const STAIRCASE: usize = 8;

/// A neighbourhood, as the look-ups that add up to its count.
pub(super) struct Stencil {
    /// The two are as long as each other, since a neighbourhood is symmetric.
    added: Vec<Probe>,
    subtracted: Vec<Probe>,
    has_staircase: bool,
}

/// A place in a table, counted from the cell whose neighbourhood it is.
#[derive(Clone, Copy)]
struct Probe {
    table: usize,
    at: Point,
}

/// The summed-area table, and its running sums down to the right and down to the left.
const AREA: usize = 0;
const DOWN_RIGHT: usize = 1;
const DOWN_LEFT: usize = 2;

impl Stencil {
    /// For the neighbourhood whose rows, from the top, reach so far to either side.
    pub fn new(reach: &[u16]) -> Stencil {
        let mut top = -(reach.len() as i64 / 2);
        let band = |rows: &[u16]| {
            let (reach, height) = (i64::from(rows[0]), rows.len() as i64);
            top += height;
            Rect::new((-reach, top - height), 2 * reach + 1, height)
        };
        let bands: Vec<Rect> = reach.chunk_by(|a, b| a == b).map(band).collect();
        let mut stencil = Stencil { added: Vec::new(), subtracted: Vec::new(), has_staircase: false };
        for (right, bottom) in [(false, false), (false, true), (true, false), (true, true)] {
            let corner = |band: &Rect| {
                (if right { band.right } else { band.left }, if bottom { band.bottom } else { band.top })
            };
            stencil.include(&bands.iter().map(corner).collect::<Vec<_>>(), right == bottom);
        }
        stencil
    }

    /// Adds or subtracts the summed areas at some corners, which go from the top down.
    fn include(&mut self, mut corners: &[Point], is_added: bool) {
        let (with, against) = match is_added {
            true => (&mut self.added, &mut self.subtracted),
            false => (&mut self.subtracted, &mut self.added),
        };
        while let Some(&(x, y)) = corners.split_off_first() {
            with.push(Probe { table: AREA, at: (x, y) });
            for (table, slope) in [(DOWN_RIGHT, 1), (DOWN_LEFT, -1)] {
                let steps =
                    (1..).zip(corners).take_while(|&(step, &at)| at == (x + slope * step, y + step)).count();
                if steps >= STAIRCASE {
                    with.push(Probe { table, at: corners[steps - 1] });
                    against.push(Probe { table, at: (x, y) });
                    (corners, self.has_staircase) = (&corners[steps..], true);
                }
            }
        }
    }

    pub fn probes(&self) -> usize {
        self.added.len() + self.subtracted.len()
    }
}

/// For each corner of a cell in a rectangle, how many live cells of the rectangle are above and to the left.
#[derive(Default)]
pub(super) struct Sums {
    corner: Point,
    /// The length of a row of a table.
    pitch: usize,
    /// Entries come in eights, for the eight cells of a byte.
    tables: [Vec<[u32; 8]>; 3],
}

impl Sums {
    /// Takes on a rectangle of cells, in the memory of the last.
    #[inline(always)]
    pub fn fill(&mut self, flat: &Flat, rect: Rect, stencil: &Stencil) {
        let eights = rect.width() as usize / 8 + 1;
        (self.corner, self.pitch) = ((rect.left, rect.top), 8 * eights);
        let [area, down_right, down_left] = &mut self.tables;
        sum_areas(flat, rect, eights, area);
        if stencil.has_staircase {
            // A diagonal may run on past the end of a row, since only differences along it are used.
            sum_along(area, self.pitch + 1, down_right);
            sum_along(area, self.pitch - 1, down_left);
        }
    }

    /// The counts of 64 cells of a row, from (x, y).
    #[inline(always)]
    pub fn counts(&self, stencil: &Stencil, (x, y): Point) -> [u32; 64] {
        let row = |Probe { table, at }: &Probe| {
            let (x, y) = (x + at.0 - self.corner.0, y + at.1 - self.corner.1);
            &self.tables[*table].as_flattened()[y as usize * self.pitch + x as usize..][..64]
        };
        let mut counts = [0u32; 64];
        for (added, subtracted) in stencil.added.iter().zip(&stencil.subtracted) {
            let (added, subtracted) = (row(added), row(subtracted));
            for x in 0..64 {
                counts[x] = counts[x].wrapping_add(added[x]).wrapping_sub(subtracted[x]);
            }
        }
        counts
    }
}

#[inline(always)]
fn sum_areas(flat: &Flat, rect: Rect, eights: usize, sums: &mut Vec<[u32; 8]>) {
    let (across, height) = (eights.div_ceil(8), rect.height() as usize);
    // A row of 64 counts may start at the last cell, and what it reads past the end is not used.
    sums.resize((height + 1) * eights + 8, [0; 8]);
    sums[..eights].fill([0; 8]);
    let mut words = vec![[0; 8]; across * 64];
    for top in (0..height).step_by(64) {
        for word in 0..across {
            let tile = alive(flat, rect.left + 64 * word as i64, rect.top + top as i64);
            (0..64).for_each(|y| words[y * across + word] = tile.0[y].to_le_bytes());
        }
        for (y, words) in (top..height).zip(words.chunks_exact(across)) {
            let (above, row) = sums[y * eights..].split_at_mut(eights);
            let mut before = 0;
            for ((&byte, above), row) in words.as_flattened().iter().zip(above).zip(row) {
                let (above, running) = (*above, RUNNING_COUNTS[usize::from(byte)]);
                *row = std::array::from_fn(|x| above[x] + running[x] + before);
                before += byte.count_ones();
            }
        }
    }
}

/// Adds to each entry all those that are a multiple of `step` before it.
#[inline(always)]
fn sum_along(entries: &[[u32; 8]], step: usize, sums: &mut Vec<[u32; 8]>) {
    entries.clone_into(sums);
    let mut before: &[u32] = &[];
    for sums in sums.as_flattened_mut().chunks_mut(step) {
        sums.iter_mut().zip(before).for_each(|(sum, before)| *sum = sum.wrapping_add(*before));
        before = sums;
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
