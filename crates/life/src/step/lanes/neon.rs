//! Lanes in NEON registers, which every 64-bit Arm processor has.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::{Pod, Zeroable};

use super::{Lanes, methods};

/// Wraps the result of some instructions as a vector.
macro_rules! vector {
    ($instructions:expr) => {
        // SAFETY: NEON is part of the architecture, and these instructions touch no memory.
        Self(unsafe { $instructions })
    };
}

/// Rows of `WIDTH` cells in 128 bits.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Neon<const WIDTH: usize>(uint32x4_t);

// SAFETY: a vector is plain bits, without padding.
unsafe impl<const WIDTH: usize> Zeroable for Neon<WIDTH> {}
// SAFETY: as above.
unsafe impl<const WIDTH: usize> Pod for Neon<WIDTH> {}

impl<const WIDTH: usize> Lanes for Neon<WIDTH> {
    methods! {
        splat(word: u64) => vector!(vreinterpretq_u32_u64(vdupq_n_u64(word)));
        west(self) => vector!(vreinterpretq_u32_u64(vshlq_n_u64::<1>(vreinterpretq_u64_u32(self.0))));
        east(self) => vector!(vreinterpretq_u32_u64(vshrq_n_u64::<1>(vreinterpretq_u64_u32(self.0))));
        north(self, before: Self) => vector!(match WIDTH {
            64 => vextq_u32::<2>(before.0, self.0),
            _ => vextq_u32::<3>(before.0, self.0),
        });
        south(self, after: Self) => vector!(match WIDTH {
            64 => vextq_u32::<2>(self.0, after.0),
            _ => vextq_u32::<1>(self.0, after.0),
        });
        and(self, other: Self) => vector!(vandq_u32(self.0, other.0));
        or(self, other: Self) => vector!(vorrq_u32(self.0, other.0));
        xor(self, other: Self) => vector!(veorq_u32(self.0, other.0));
        and_not(self, other: Self) => vector!(vbicq_u32(self.0, other.0));
        select(self, yes: Self, no: Self) => vector!(vbslq_u32(self.0, yes.0, no.0));
    }

    #[inline(always)]
    fn add(self, second: Self, third: Self) -> [Self; 2] {
        let odd = self.xor(second);
        [odd.xor(third), odd.select(third, self)]
    }
}
