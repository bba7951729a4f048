//! Functions of a 3×3 square, computed for a whole vector of cells at once by adders and gates.

use super::lanes::Lanes;
use crate::life::kernel::Truth;

/// Which cells of a square are alive in the next generation, if dead cells surround it.
pub(super) trait Logic {
    fn next<L: Lanes, const N: usize>(&mut self, alive: &[L; N], odd: bool) -> [L; N];
}

/// The cells above, at and below those of one vector of a square.
#[inline(always)]
pub(super) fn column<L: Lanes>(square: &[L], index: usize) -> [L; 3] {
    let before = if index > 0 { square[index - 1] } else { L::splat(0) };
    let after = if index + 1 < square.len() { square[index + 1] } else { L::splat(0) };
    [square[index].north(before), square[index], square[index].south(after)]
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
    fn next<L: Lanes, const N: usize>(&mut self, alive: &[L; N], _: bool) -> [L; N] {
        let mut next = *alive;
        for (index, cells) in next.iter_mut().enumerate() {
            let Count { one, twos: [first, second], four } = Count::around(column(alive, index));
            let from_two_to_five = four.xor(first.or(second));
            let two_or_five = first.xor(second).xor(one);
            *cells = from_two_to_five.and_not(two_or_five).and(one.or(*cells));
        }
        next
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
    fn next<L: Lanes, const N: usize>(&mut self, alive: &[L; N], odd: bool) -> [L; N] {
        let rule = &self[usize::from(odd)];
        let mut next = *alive;
        for (index, cells) in next.iter_mut().enumerate() {
            let [one, two, four, eight] = Count::around(column(alive, index)).bits();
            let few = two.select(rule.pair(2, one, *cells), rule.pair(0, one, *cells));
            let many = two.select(rule.pair(6, one, *cells), rule.pair(4, one, *cells));
            *cells = eight.select(rule.pair(8, one, *cells), four.select(many, few));
        }
        next
    }
}
