//! Any function of a 3×3 square as tables of 64 bytes, which AVX-512 can look up 64 times at once.

use super::lanes::Lanes;
use super::logic::{Logic, replace_each};
use crate::life::kernel::Truth;

/// Two cells side by side share six cells of their squares, a *pair*. Its index has two bits for each row
/// from the north, and the low one of each two is the left column.
#[derive(Clone, Debug)]
pub(super) struct Lookup {
    pub truth: Truth,
    /// For the left and the right cell of a pair, a bit for each column that could complete its square.
    pub fates: [[u8; 64]; 2],
    /// The bit that stands for the left and for the right column of a pair.
    pub columns: [[u8; 64]; 2],
}

impl Lookup {
    pub fn new(truth: &Truth) -> Lookup {
        // A column is three bits, with the north lowest.
        let column =
            |pair: usize, side: usize| (0..3).map(|y| (pair >> (2 * y + side) & 1) << y).sum::<usize>();
        let square =
            |columns: [usize; 3]| (0..9).fold(0, |bits, at| bits << 1 | columns[at % 3] >> (at / 3) & 1);
        let fates = |side: usize, pair: usize| {
            let (left, right) = (column(pair, 0), column(pair, 1));
            let around = |outer| if side == 0 { [outer, left, right] } else { [left, right, outer] };
            (0..8).map(|outer| u8::from(truth.get(square(around(outer)) as u16)) << outer).sum()
        };
        Lookup {
            truth: *truth,
            fates: [0, 1].map(|side| std::array::from_fn(|pair| fates(side, pair))),
            columns: [0, 1].map(|side| std::array::from_fn(|pair| 1 << column(pair, side))),
        }
    }
}

impl Logic for &[Lookup; 2] {
    #[inline(always)]
    fn step<L: Lanes, const N: usize>(&mut self, alive: &mut [L; N], odd: bool) {
        replace_each(
            alive,
            #[inline(always)]
            |_, column| L::look_up(column, &self[usize::from(odd)]),
        );
    }
}

/// What [`Lanes::look_up`] means, one square at a time.
pub(super) fn plainly<L: Lanes>(column: [L; 3], truth: &Truth) -> L {
    let cells = column.map(|row| [row.west(), row, row.east()]);
    let matches = |square: u16| {
        let wanted = |place: usize| L::splat(if square >> (8 - place) & 1 == 1 { u64::MAX } else { 0 });
        (0..9).fold(L::splat(u64::MAX), |all, place| {
            all.and_not(cells[place / 3][place % 3].xor(wanted(place)))
        })
    };
    (0..512).filter(|&square| truth.get(square)).map(matches).fold(L::splat(0), L::or)
}
