//! What follows from partial knowledge of a 3×3 square and the next state of its centre, as a table.

use crate::kernel::Truth;

/// The cells of a constraint: the square, numbered as for a [`Truth`], and then the successor.
pub(super) const CELLS: usize = 10;

/// The states of a variable. Those of a constraint's cells are the digits of its *descriptor*, in base 3.
pub(super) const DEAD: u8 = 0;
pub(super) const ALIVE: u8 = 1;
pub(super) const UNKNOWN: u8 = 2;

/// The implication of a descriptor that the rule cannot satisfy.
pub(super) const CONFLICT: u32 = u32::MAX;

const ALL_CELLS: u32 = (1 << CELLS) - 1;

/// Tables have an entry for every `u16`, so that a look-up needs no bounds check.
type ByDescriptor<T> = Box<[T; 1 << 16]>;

pub(super) struct Implications {
    /// The unknown cells that must be alive, and in the next [`CELLS`] bits those that must be dead.
    pub forced: ByDescriptor<u32>,
    /// How near the constraint is to forcing something: high when few cells are unknown and most guesses fail.
    pub tightness: ByDescriptor<u16>,
}

/// What is known of the ways to fill in a descriptor's unknown cells.
#[derive(Clone, Copy, Default)]
struct Completions {
    /// The cells that are dead in some valid one, and in the next [`CELLS`] bits those that are alive in some.
    possible: u32,
    invalid: u32,
    unknown: u32,
}

impl Implications {
    pub fn new(truth: &Truth) -> Implications {
        let mut all = vec![Completions::default(); 3usize.pow(CELLS as u32)];
        complete(&mut all, CELLS as u32, 0, truth);
        let ways: [u32; CELLS + 1] = std::array::from_fn(|unknown| 3u32.pow(unknown as u32));
        let mut table = Implications { forced: zeroes(), tightness: zeroes() };
        for (descriptor, Completions { possible, invalid, unknown }) in all.into_iter().enumerate() {
            table.forced[descriptor] =
                if possible == 0 { CONFLICT } else { !possible & (unknown << CELLS | unknown) };
            table.tightness[descriptor] =
                (invalid * u32::from(u16::MAX) / ways[unknown.count_ones() as usize]) as u16;
        }
        table
    }
}

/// Fills in the descriptors that differ only in their first `cells` digits. Of the other cells, these are `alive`.
fn complete(descriptors: &mut [Completions], cells: u32, alive: u32, truth: &Truth) {
    let Some(cell) = cells.checked_sub(1) else {
        let is_valid = truth.get(alive as u16 % 512) == (alive >= 512);
        let possible = if is_valid { alive << CELLS | ALL_CELLS & !alive } else { 0 };
        descriptors[0] = Completions { possible, invalid: u32::from(!is_valid), unknown: 0 };
        return;
    };
    let (if_dead, rest) = descriptors.split_at_mut(descriptors.len() / 3);
    let (if_alive, if_unknown) = rest.split_at_mut(if_dead.len());
    complete(if_dead, cell, alive, truth);
    complete(if_alive, cell, alive | 1 << cell, truth);
    for (either, (dead, alive)) in if_unknown.iter_mut().zip(if_dead.iter().zip(&*if_alive)) {
        *either = Completions {
            possible: alive.possible | dead.possible,
            invalid: alive.invalid + dead.invalid,
            unknown: dead.unknown | 1 << cell,
        };
    }
}

fn zeroes<T: Clone + Default>() -> ByDescriptor<T> {
    vec![T::default(); 1 << 16].try_into().ok().expect("the length is that of the table")
}
