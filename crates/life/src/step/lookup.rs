//! Any function of a 3×3 square as small tables of bytes, which a vector instruction looks up many times at once.

use crate::kernel::Truth;

/// For AVX-512, two cells side by side share six cells of their squares, a *pair*. Its index has two bits for each row
/// from the north, and the low one of each two is the left column.
#[derive(Clone, Debug)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only x86 has the instructions"))]
pub(super) struct Lookup {
    pub truth: Truth,
    /// For the left and the right cell of a pair, a bit for each column that could complete its square.
    pub fates: [[u8; 64]; 2],
    /// The bit that stands for the left and for the right column of a pair.
    pub columns: [[u8; 64]; 2],
    /// For AVX2, whose tables have 16 bytes. The centre and its eastern neighbour choose the table. The three
    /// cells to the south, and above them the western neighbour, are the index. Each row to the north has a bit.
    pub quarters: [[u8; 16]; 4],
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
        // A row's cells have the west in their low bit, and a square has it in the high one.
        let reversed = |row: usize| (row as u16).reverse_bits() >> 13;
        let quarter = |table: usize, index: usize| {
            let lower = reversed(table << 1 | index >> 3) << 3 | reversed(index % 8);
            (0..8).map(|north| u8::from(truth.get(reversed(north) << 6 | lower)) << north).sum()
        };
        Lookup {
            quarters: std::array::from_fn(|table| std::array::from_fn(|index| quarter(table, index))),
            truth: *truth,
            fates: [0, 1].map(|side| std::array::from_fn(|pair| fates(side, pair))),
            columns: [0, 1].map(|side| std::array::from_fn(|pair| 1 << column(pair, side))),
        }
    }
}
