//! A summed-area table, in which the live cells of any rectangle are counted with four look-ups.
//!
//! A neighbourhood is a sum of rectangles, so its count needs one look-up at each of their corners. Where
//! corners make a long staircase, as in a diamond, a second sum along the diagonal covers it with two look-ups.

use std::collections::BTreeMap;

use crate::flat::{Flat, Point, Rect, Tile, ones};
use crate::kernel::Segment;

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
    /// Look-ups to add, each with one to subtract.
    pairs: Vec<[Probe; 2]>,
    /// The other look-ups, each with its factor.
    scaled: Vec<(Probe, i32)>,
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
    pub fn new(segments: impl Iterator<Item = Segment>) -> Stencil {
        // The factor of the summed area at each corner, by row and column.
        let mut corners = BTreeMap::<(i64, i64), i32>::new();
        for Segment { dy, left, right, weight } in segments {
            for (x, y, sign) in [(left, dy, 1), (right, dy, -1), (left, dy + 1, -1), (right, dy + 1, 1)] {
                *corners.entry((y.into(), x.into())).or_default() += sign * weight;
            }
        }
        corners.retain(|_, factor| *factor != 0);

        let mut probes = Vec::new();
        while let Some(((y, x), factor)) = corners.pop_first() {
            probes.push((Probe { table: AREA, at: (x, y) }, factor));
            for (table, slope) in [(DOWN_RIGHT, 1), (DOWN_LEFT, -1)] {
                let stair = |step: usize| (y + step as i64, x + slope * step as i64);
                let steps = (1..).take_while(|&step| corners.get(&stair(step)) == Some(&factor)).count();
                if steps >= STAIRCASE {
                    (1..=steps).for_each(|step| _ = corners.remove(&stair(step)));
                    let (bottom, end) = stair(steps);
                    probes.extend([
                        (Probe { table, at: (end, bottom) }, factor),
                        (Probe { table, at: (x, y) }, -factor),
                    ]);
                }
            }
        }
        let has_staircase = probes.iter().any(|(probe, _)| probe.table != AREA);
        let with_factor = |wanted| probes.iter().filter(move |(_, factor)| *factor == wanted);
        let pairs: Vec<[Probe; 2]> =
            with_factor(1).zip(with_factor(-1)).map(|(plus, minus)| [plus.0, minus.0]).collect();
        let unpaired = [1, -1].into_iter().flat_map(|factor| with_factor(factor).skip(pairs.len()));
        let scaled = probes.iter().filter(|(_, factor)| factor.abs() > 1).chain(unpaired).copied().collect();
        Stencil { pairs, scaled, has_staircase }
    }

    pub fn probes(&self) -> usize {
        2 * self.pairs.len() + self.scaled.len()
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
    /// Sums a rectangle of cells, reusing the memory of the last one.
    #[inline(always)]
    pub fn fill(&mut self, flat: &Flat, rect: Rect, state_weights: Option<&[i32]>, stencils: &[Stencil]) {
        let eights = rect.width() as usize / 8 + 1;
        (self.corner, self.pitch) = ((rect.left, rect.top), 8 * eights);
        let [area, down_right, down_left] = &mut self.tables;
        match state_weights {
            None => sum_areas(flat, rect, eights, area),
            Some(weights) => sum_weights(flat, rect, weights, eights, area),
        }
        if stencils.iter().any(|stencil| stencil.has_staircase) {
            // A diagonal may run on past the end of a row, since only differences along it are used.
            sum_along(area, self.pitch + 1, down_right);
            sum_along(area, self.pitch - 1, down_left);
        }
    }

    /// The counts of 64 cells of a row, from (x, y). Negative ones are in two's complement.
    #[inline(always)]
    pub fn counts(&self, stencil: &Stencil, (x, y): Point) -> [u32; 64] {
        let row = |Probe { table, at }: &Probe| {
            let (x, y) = (x + at.0 - self.corner.0, y + at.1 - self.corner.1);
            &self.tables[*table].as_flattened()[y as usize * self.pitch + x as usize..][..64]
        };
        let mut counts = [0u32; 64];
        for [added, subtracted] in &stencil.pairs {
            let (added, subtracted) = (row(added), row(subtracted));
            for x in 0..64 {
                counts[x] = counts[x].wrapping_add(added[x]).wrapping_sub(subtracted[x]);
            }
        }
        for (probe, factor) in &stencil.scaled {
            let sums = row(probe);
            for x in 0..64 {
                counts[x] = counts[x].wrapping_add(sums[x].wrapping_mul(*factor as u32));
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

/// Like [`sum_areas`], where each state has a weight.
fn sum_weights(flat: &Flat, rect: Rect, weights: &[i32], eights: usize, sums: &mut Vec<[u32; 8]>) {
    let (pitch, height) = (8 * eights, rect.height() as usize);
    sums.clear();
    sums.resize((height + 1) * eights + 8, [0; 8]);
    let sums = sums.as_flattened_mut();
    for (left, top) in Rect::new((0, 0), rect.width(), rect.height()).corners() {
        let window = |plane| {
            flat.window(rect.left + left, rect.top + top, plane)
                .within(rect.shift(-rect.left - left, -rect.top - top))
        };
        let planes: Vec<Tile> = (0..flat.planes()).map(window).collect();
        for (y, row) in Tile::occupied(&planes).0.into_iter().enumerate() {
            for x in ones(row) {
                let state =
                    planes.iter().rev().fold(0, |state, plane| state << 1 | (plane.0[y] >> x & 1) as usize);
                sums[(top as usize + y + 1) * pitch + left as usize + x + 1] = weights[state] as u32;
            }
        }
    }
    for y in 1..=height {
        let mut before = 0_u32;
        for at in y * pitch..(y + 1) * pitch {
            before = before.wrapping_add(sums[at]);
            sums[at] = before.wrapping_add(sums[at - pitch]);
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
