//! Steps only those rows of a square that differ from two generations ago.
//!
//! A look-up costs several times as much as Conway's rule, so it pays to skip still lifes and blinkers.

use bytemuck::{bytes_of, pod_read_unaligned};

use super::{Lanes, Lookup};

/// The rows of a square, with an empty row before them and room after them for a vector to overhang.
type Padded = [u8; 80 * size_of::<u64>()];

pub(super) trait OccupiedRows: Lanes {
    /// A bit for each row that holds a cell.
    fn occupied_rows(self) -> u64;
}

/// Takes a square of `SIDE` rows through some generations, with each of two tables in turn.
///
/// One more ring at the rim goes wrong in each generation, so it is neither compared nor always computed.
/// Returns the number of rows computed.
#[inline(always)]
pub(super) fn advance_changing_rows<L: OccupiedRows, const SIDE: usize>(
    square: &mut [u8],
    tables: [&Lookup; 2],
    generations: u32,
) -> u32 {
    let (row_bytes, vector_rows) = (SIDE / 8, size_of::<L>() / (SIDE / 8));
    let read = |rows: &Padded, y: usize| pod_read_unaligned::<L>(&rows[y * row_bytes..][..size_of::<L>()]);
    // Each generation is written over the one two before it.
    let [mut now, mut next] = [&mut [0; size_of::<Padded>()], &mut [0; size_of::<Padded>()]];
    now[row_bytes..][..SIDE * row_bytes].copy_from_slice(square);

    // It is as if the two generations before the first were empty.
    let mut occupied = 0;
    for y in (0..SIDE).step_by(vector_rows) {
        occupied |= read(now, y + 1).occupied_rows() << y;
    }
    let (mut changed, mut valid, mut computed) = (occupied, u64::MAX >> (64 - SIDE), 0);
    for generation in 0..generations as usize {
        valid &= valid << 1 & valid >> 1;
        let valid_columns = L::splat(if SIDE == 64 { valid } else { valid << 32 | valid });
        // The first generation did not come from an empty one, so the third cannot be copied from it.
        let mut due =
            (changed << 1 | changed | changed >> 1 | if generation == 1 { occupied } else { 0 }) & valid;
        changed = 0;
        while due != 0 {
            let y = due.trailing_zeros() as usize;
            let cells =
                L::look_up([read(now, y), read(now, y + 1), read(now, y + 2)], tables[generation % 2]);
            changed |= cells.xor(read(next, y + 1)).and(valid_columns).occupied_rows() << y;
            next[(y + 1) * row_bytes..][..size_of::<L>()].copy_from_slice(bytes_of(&cells));
            due &= u64::MAX << vector_rows << y;
            computed += vector_rows as u32;
        }
        changed &= valid;
        std::mem::swap(&mut now, &mut next);
    }
    square.copy_from_slice(&now[row_bytes..][..SIDE * row_bytes]);
    computed
}
