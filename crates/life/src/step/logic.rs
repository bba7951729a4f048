//! Functions of a 3×3 square, computed for a whole vector of cells at once by adders and gates.

use super::lanes::Lanes;
use super::lookup::Lookup;
use crate::kernel::Truth;

/// A rule for which cells are alive.
pub(super) trait Logic {
    /// Takes a square to its next generation, as if dead cells surrounded it.
    fn step<L: Lanes, const N: usize>(&mut self, alive: &mut [L; N], odd: bool);
}

/// Replaces each vector of a square, given its index and the cells that were above, at and below it.
#[inline(always)]
pub(super) fn replace_each<L: Lanes, const N: usize>(
    square: &mut [L; N],
    mut next: impl FnMut(usize, [L; 3]) -> L,
) {
    let [mut before, last] = if L::STRIPED { beyond_stripes(square) } else { [L::splat(0); 2] };
    for index in 0..N {
        let (cells, after) = (square[index], if index + 1 < N { square[index + 1] } else { last });
        let column = if L::STRIPED {
            [before, cells, after]
        } else {
            [cells.north(before), cells, cells.south(after)]
        };
        (square[index], before) = (next(index, column), cells);
    }
}

/// The rows just above the stripes of a square, and just below them.
#[inline(always)]
fn beyond_stripes<L: Lanes, const N: usize>(square: &[L; N]) -> [L; 2] {
    [square[N - 1].north(L::splat(0)), square[0].south(L::splat(0))]
}

/// How many cells of a 3×3 square are alive, with the last carries not yet added.
pub(super) struct Count<L> {
    one: L,
    twos: [L; 2],
    four: L,
}

impl<L: Lanes> Count<L> {
    #[inline(always)]
    pub fn around([north, centre, south]: [L; 3]) -> Count<L> {
        let [low, high] = north.add(centre, south);
        let [one, carry] = low.west().add(low, low.east());
        let [two, four] = high.west().add(high, high.east());
        Count { one, twos: [carry, two], four }
    }

    /// The count in binary, from its low bit.
    #[inline(always)]
    pub fn bits(self) -> [L; 4] {
        let Count { one, twos: [first, second], four } = self;
        let carry = first.and(second);
        [one, first.xor(second), four.xor(carry), four.and(carry)]
    }
}

/// B3/S23, which deserves the shortest way: a count of 3, or of 4 with the centre among them.
pub(super) struct Conway;

impl Conway {
    pub fn truth() -> Truth {
        Truth::from_fn(|square| square.count_ones() == 3 || (square & !Truth::CENTRE).count_ones() == 3)
    }
}

impl Logic for Conway {
    #[inline(always)]
    fn step<L: Lanes, const N: usize>(&mut self, alive: &mut [L; N], _: bool) {
        if L::STRIPED {
            return step_stripes(alive);
        }
        replace_each(
            alive,
            #[inline(always)]
            |_, column| {
                let Count { one, twos: [first, second], four } = Count::around(column);
                let from_two_to_five = four.xor(first.or(second));
                let two_or_five = first.xor(second).xor(one);
                from_two_to_five.and_not(two_or_five).and(one.or(column[1]))
            },
        );
    }
}

/// Conway's rule in 21 operations. Down a stripe, the sums along each row serve three rows in turn.
#[inline(always)]
fn step_stripes<L: Lanes, const N: usize>(alive: &mut [L; N]) {
    const { assert!(N.is_multiple_of(2)) };
    let [first, last] = beyond_stripes(alive);
    let (mut above, mut row) = (Row::of(first), Row::of(alive[0]));
    // Two at a time, so that the rows can take turns in the registers instead of being moved along.
    for pair in 0..N / 2 {
        for index in 2 * pair..2 * pair + 2 {
            let below = Row::of(if index + 1 < N { alive[index + 1] } else { last });
            let [one, carry] = above.three[0].add(below.three[0], row.sides[0]);
            let [a, b, c, d] = [above.three[1], below.three[1], row.sides[1], carry];
            let two_or_three = a.xor(b).xor(c.xor(d)).and(a.or(b).xor(c.or(d)));
            alive[index] = two_or_three.and(one.or(row.cells));
            (above, row) = (row, below);
        }
    }
}

/// Cells, with the low and the high bit of how many are alive beside each, and of that with the cell itself.
#[derive(Clone, Copy)]
struct Row<L> {
    cells: L,
    sides: [L; 2],
    three: [L; 2],
}

impl<L: Lanes> Row<L> {
    #[inline(always)]
    fn of(cells: L) -> Row<L> {
        let (west, east) = (cells.west(), cells.east());
        Row { cells, sides: [west.xor(east), west.and(east)], three: west.add(east, cells) }
    }
}

/// A rule that only counts: for each count of the whole square, a word of ones or of zeros that
/// says whether a dead centre is born, and another that says whether a live one survives.
#[derive(Clone, Copy, Debug)]
pub(super) struct Totalistic([[u64; 2]; 10]);

impl Totalistic {
    pub fn new(truth: &Truth) -> Option<Totalistic> {
        let place = |square: u16| (square.count_ones() as usize, usize::from(square & Truth::CENTRE != 0));
        let mut fates = [[0; 2]; 10];
        for (count, centre) in (0..512).filter(|&square| truth.get(square)).map(place) {
            fates[count][centre] = u64::MAX;
        }
        let counted = Truth::from_fn(|square| fates[place(square).0][place(square).1] != 0);
        (counted == *truth).then_some(Totalistic(fates))
    }

    #[inline(always)]
    fn fate<L: Lanes>(&self, count: usize, centre: L) -> L {
        let [born, survives] = self.0[count];
        match count {
            0 => L::splat(born),
            9 => L::splat(survives),
            _ => centre.select(L::splat(survives), L::splat(born)),
        }
    }

    /// The fate of cells whose count is this even number, plus `one`.
    #[inline(always)]
    fn pair<L: Lanes>(&self, count: usize, one: L, centre: L) -> L {
        one.select(self.fate(count + 1, centre), self.fate(count, centre))
    }
}

impl Logic for &[Totalistic; 2] {
    #[inline(always)]
    fn step<L: Lanes, const N: usize>(&mut self, alive: &mut [L; N], odd: bool) {
        let rule = &self[usize::from(odd)];
        replace_each(
            alive,
            #[inline(always)]
            |_, column| {
                let ([one, two, four, eight], cells) = (Count::around(column).bits(), column[1]);
                let few = two.select(rule.pair(2, one, cells), rule.pair(0, one, cells));
                let many = two.select(rule.pair(6, one, cells), rule.pair(4, one, cells));
                eight.select(rule.pair(8, one, cells), four.select(many, few))
            },
        );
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
