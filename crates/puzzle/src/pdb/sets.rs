//! Sets of cells, and the numbering of those of one size.

/// A set of cells, a bit for each.
pub(super) type CellSet = u32;

/// A set is ranked in two halves of this many cells, each by a small table.
const HALF: usize = 13;

/// The members of a set, in ascending order.
pub(super) fn members(mut cells: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        cell
    })
}

/// How many members of a set come before each of two cells. A portable build cannot count on an
/// instruction for counting bits, so both counts are made at once, in the halves of one number.
#[inline]
fn places(set: CellSet, cells: [usize; 2]) -> [usize; 2] {
    let [low, high] = cells.map(|cell| u64::from(set & ((1 << cell) - 1)));
    let bits = high << 32 | low;
    let pairs = bits - (bits >> 1 & 0x5555_5555_5555_5555);
    let fours = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    let sums = ((fours + (fours >> 4)) & 0x0f0f_0f0f_0f0f_0f0f).wrapping_mul(0x0101_0101);
    [(sums >> 24 & 0xff) as usize, (sums >> 56) as usize]
}

/// The occupied cells after a slide, and the tile's place among them before it and after it.
#[inline]
pub(super) fn slide(occupied: CellSet, from: usize, to: usize) -> (CellSet, usize, usize) {
    let others = occupied ^ 1 << from;
    let [before, after] = places(others, [from, to]);
    (others | 1 << to, before, after)
}

/// The ways to choose `k` of `n` things.
pub(super) fn binomial(n: usize, k: usize) -> usize {
    if k > n { 0 } else { (0..k).fold(1, |ways, i| ways * (n - i) / (i + 1)) }
}

/// Every set of `size` cells, in ascending order (Gosper's hack).
pub(super) fn subsets(cells: usize, size: usize) -> impl Iterator<Item = CellSet> {
    let next = |&set: &CellSet| {
        let carried = set + (1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1 << size) - 1), next).take(binomial(cells, size))
}

/// Finds where a set comes in [`subsets`], from what its low half and its high half add to that.
pub(super) struct Ranks(Box<[[u32; 1 << HALF]; 2]>);

impl Ranks {
    pub fn new(cells: usize, size: usize) -> Ranks {
        let choose: Vec<Vec<usize>> =
            (0..cells).map(|n| (0..=size).map(|k| binomial(n, k)).collect()).collect();
        let rank = |set: CellSet, before: usize| {
            members(set).zip(before + 1..).map(|(cell, nth)| choose[cell][nth] as u32).sum()
        };
        let mut ranks = Box::new([[0; 1 << HALF]; 2]);
        for half in 0..1 << cells.min(HALF) {
            let Some(others) = size.checked_sub((half as CellSet).count_ones() as usize) else { continue };
            ranks[0][half] = rank(half as CellSet, 0);
            if half << HALF < 1 << cells {
                ranks[1][half] = rank((half as CellSet) << HALF, others);
            }
        }
        Ranks(ranks)
    }

    #[inline]
    pub fn of(&self, set: CellSet) -> usize {
        let half = |which: usize| self.0[which][(set as usize >> (which * HALF)) % (1 << HALF)];
        (half(0) + half(1)) as usize
    }
}
