//! Runs a square through some generations of a bit-sliced rule, in registers where they suffice.

use super::lanes::{Job, Lanes};
use super::logic::Logic;
use super::square::Square;

/// A square's planes, and the generations to take them through.
pub(super) struct Advance<'a, F, S> {
    pub logic: F,
    pub states: u16,
    pub planes: &'a mut [S],
    pub generations: u32,
    /// Whether the first step starts from an odd generation.
    pub odd: bool,
}

impl<F: Logic, S: Square> Job for Advance<'_, F, S> {
    #[inline(always)]
    fn run<L: Lanes, const N: usize>(mut self) {
        let parities = (0..self.generations).map(|step| self.odd != (step % 2 == 1));
        if self.states == 2 {
            let mut alive = self.planes[0].load::<L, N>();
            for odd in parities {
                self.logic.step(&mut alive, odd);
            }
            return self.planes[0].store(&alive);
        }
        for odd in parities {
            let before = Decay::<L, N>::new(self.planes, self.states);
            let mut thriving = before.alive;
            self.logic.step(&mut thriving, odd);
            before.apply(&thriving, self.planes);
        }
    }
}

/// Pairs of two-state squares of 32×32 cells. Each pair is stepped as one rectangle, which disturbs only their rims.
pub(super) struct AdvancePairs<'a, F> {
    pub logic: F,
    pub pairs: &'a mut [[[u32; 32]; 2]],
    pub generations: u32,
    pub odd: bool,
}

impl<F: Logic> Job for AdvancePairs<'_, F> {
    #[inline(always)]
    fn run<L: Lanes, const N: usize>(mut self) {
        for pair in self.pairs {
            let mut alive = L::read::<N>(bytemuck::bytes_of(pair));
            for step in 0..self.generations {
                self.logic.step(&mut alive, self.odd != (step % 2 == 1));
            }
            L::write(&alive, bytemuck::bytes_of_mut(pair));
        }
    }
}

/// What the states of a Generations rule mean for the next step.
pub(super) struct Decay<L, const N: usize> {
    /// The cells in state 1.
    pub alive: [L; N],
    /// The cells in any higher state.
    dying: [L; N],
    /// The cells in the highest state.
    oldest: [L; N],
}

impl<L: Lanes, const N: usize> Decay<L, N> {
    #[inline(always)]
    pub fn new(planes: &[impl Square], states: u16) -> Self {
        let mut decay =
            Decay { alive: planes[0].load(), dying: [L::splat(0); N], oldest: [L::splat(u64::MAX); N] };
        for (bit, plane) in planes.iter().enumerate() {
            let high = L::splat(if bit > 0 { u64::MAX } else { 0 });
            let clear_when_oldest = L::splat(if (states - 1) >> bit & 1 == 0 { u64::MAX } else { 0 });
            let bits = plane.load::<L, N>();
            for (index, &bits) in bits.iter().enumerate() {
                decay.alive[index] = decay.alive[index].and_not(bits.and(high));
                decay.dying[index] = decay.dying[index].or(bits.and(high));
                decay.oldest[index] = decay.oldest[index].and(bits.xor(clear_when_oldest));
            }
        }
        decay
    }

    /// Adds one to the state of each cell that is born, fails to survive or is dying, and clears the oldest.
    /// `thriving` is the cells that would be alive next if there were only two states.
    #[inline(always)]
    pub fn apply(&self, thriving: &[L; N], planes: &mut [impl Square]) {
        let mut carry = *thriving;
        for (index, carry) in carry.iter_mut().enumerate() {
            *carry = carry.xor(self.alive[index]).or(self.dying[index]);
        }
        let moving = carry;
        for plane in planes {
            let mut bits = plane.load::<L, N>();
            for (index, bits) in bits.iter_mut().enumerate() {
                let sum = bits.xor(carry[index]).and_not(self.oldest[index].and(moving[index]));
                (*bits, carry[index]) = (sum, bits.and(carry[index]));
            }
            plane.store(&bits);
        }
    }
}
