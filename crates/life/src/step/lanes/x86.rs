//! Lanes in AVX2 and AVX-512 registers.
//!
//! The two vector types are private to this file, which hands them to a job only under a [`Level`]
//! that has been detected. That is what makes each use of their instructions sound.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable};

use super::changing::{OccupiedRows, advance_changing_rows};
use super::{Job, Lanes, Lookup, methods};

/// Proof that the processor has AVX2, and perhaps AVX-512 as it is since Ice Lake and Zen 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::step) struct Level {
    avx512: bool,
}

impl Level {
    pub(super) fn available() -> impl Iterator<Item = Level> {
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        let avx512 = avx2
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vpopcntdq");
        [avx2.then_some(Level { avx512: false }), avx512.then_some(Level { avx512 })].into_iter().flatten()
    }

    pub(super) fn avx512(self) -> bool {
        self.avx512
    }

    #[inline(always)]
    pub(super) fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: a `Level` exists only if these features were detected.
        unsafe { if self.avx512 { with_avx512(work) } else { with_avx2(work) } }
    }

    /// See [`advance_changing_rows`]. The square is `WIDTH` cells wide and high.
    pub(super) fn advance_changing_rows<const WIDTH: usize>(
        self,
        square: &mut [u8],
        tables: [&Lookup; 2],
        generations: u32,
    ) -> u32 {
        // SAFETY: a `Level` exists only if these features were detected.
        unsafe {
            if self.avx512 {
                with_avx512(
                    #[inline(always)]
                    || advance_changing_rows::<Avx512<WIDTH>, WIDTH>(square, tables, generations),
                )
            } else {
                with_avx2(
                    #[inline(always)]
                    || advance_changing_rows::<Avx2<WIDTH>, WIDTH>(square, tables, generations),
                )
            }
        }
    }

    /// Runs a job on rows of `WIDTH` cells, which fill so many narrow vectors, or so many wide ones.
    pub(super) fn run<const WIDTH: usize, const NARROW: usize, const WIDE: usize>(self, job: impl Job) {
        // SAFETY: a `Level` exists only if these features were detected.
        unsafe {
            if self.avx512 {
                with_avx512(
                    #[inline(always)]
                    || job.run::<Avx512<WIDTH>, WIDE>(),
                );
            } else {
                with_avx2(
                    #[inline(always)]
                    || job.run::<Avx2<WIDTH>, NARROW>(),
                );
            }
        }
    }
}

#[target_feature(enable = "avx2,bmi1,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx512f,avx512vl,avx512bw,avx512vbmi,avx512vpopcntdq,bmi1,popcnt")]
fn with_avx512<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[inline(always)]
pub(super) fn prefetch(word: &u64) {
    // SAFETY: every x86-64 processor has this instruction, and it changes nothing but the cache.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(word).cast()) }
}

/// Wraps the result of some instructions as a vector of the type whose method this is.
macro_rules! vector {
    ($instructions:expr) => {
        // SAFETY: the type is used only where its instructions have been detected; see above.
        Self(unsafe { $instructions })
    };
}

/// Rows of `WIDTH` cells in 256 bits.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx2<const WIDTH: usize>(__m256i);

// SAFETY: a vector is plain bits, without padding.
unsafe impl<const WIDTH: usize> Zeroable for Avx2<WIDTH> {}
// SAFETY: as above.
unsafe impl<const WIDTH: usize> Pod for Avx2<WIDTH> {}

impl<const WIDTH: usize> Avx2<WIDTH> {
    methods! {
        bytes(byte: u8) => Self::splat(u64::from_le_bytes([byte; 8]));
        shift(self, up: i32) => vector!(match up {
            0.. => _mm256_sll_epi64(self.0, _mm_cvtsi32_si128(up)),
            _ => _mm256_srl_epi64(self.0, _mm_cvtsi32_si128(-up)),
        });
    }

    /// Where in a square of `N` vectors to find a member of one of its groups of four.
    #[inline(always)]
    fn place<const N: usize>(group: usize, member: usize) -> usize {
        if Self::STRIPED { member * N / 4 + group } else { 4 * group + member }
    }

    /// Turns consecutive rows from each stripe into vectors with one row from each, or back.
    #[inline(always)]
    fn transpose([Self(a), Self(b), Self(c), Self(d)]: [Self; 4]) -> [Self; 4] {
        // SAFETY: the type is used only where its instructions have been detected; see above.
        unsafe {
            let low = [_mm256_permute2x128_si256::<0x20>(a, c), _mm256_permute2x128_si256::<0x20>(b, d)];
            let high = [_mm256_permute2x128_si256::<0x31>(a, c), _mm256_permute2x128_si256::<0x31>(b, d)];
            [
                Self(_mm256_unpacklo_epi64(low[0], low[1])),
                Self(_mm256_unpackhi_epi64(low[0], low[1])),
                Self(_mm256_unpacklo_epi64(high[0], high[1])),
                Self(_mm256_unpackhi_epi64(high[0], high[1])),
            ]
        }
    }
}

impl<const WIDTH: usize> Lanes for Avx2<WIDTH> {
    /// Moving rows between lanes takes two instructions here.
    const STRIPED: bool = WIDTH == 64;

    #[inline(always)]
    fn read<const N: usize>(rows: &[u8]) -> [Self; N] {
        let (rows, mut square) = (rows.as_chunks::<32>().0, [Self::splat(0); N]);
        for (depth, four) in square.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            for (stripe, vector) in four.iter_mut().enumerate() {
                *vector = bytemuck::cast(rows[Self::place::<N>(depth, stripe)]);
            }
            if Self::STRIPED {
                *four = Self::transpose(*four);
            }
        }
        square
    }

    #[inline(always)]
    fn write<const N: usize>(square: &[Self; N], rows: &mut [u8]) {
        let rows = rows.as_chunks_mut::<32>().0;
        for (depth, &four) in square.as_chunks::<4>().0.iter().enumerate() {
            let four = if Self::STRIPED { Self::transpose(four) } else { four };
            for (stripe, &vector) in four.iter().enumerate() {
                rows[Self::place::<N>(depth, stripe)] = bytemuck::cast(vector);
            }
        }
    }

    methods! {
        splat(word: u64) => vector!(_mm256_set1_epi64x(word as i64));
        west(self) => vector!(_mm256_slli_epi64::<1>(self.0));
        east(self) => vector!(_mm256_srli_epi64::<1>(self.0));
        north(self, before: Self) => vector!({
            let straddle = _mm256_permute2x128_si256::<0x21>(before.0, self.0);
            match WIDTH {
                64 => _mm256_alignr_epi8::<8>(self.0, straddle),
                _ => _mm256_alignr_epi8::<12>(self.0, straddle),
            }
        });
        south(self, after: Self) => vector!({
            let straddle = _mm256_permute2x128_si256::<0x21>(self.0, after.0);
            match WIDTH {
                64 => _mm256_alignr_epi8::<8>(straddle, self.0),
                _ => _mm256_alignr_epi8::<4>(straddle, self.0),
            }
        });
        and(self, other: Self) => vector!(_mm256_and_si256(self.0, other.0));
        or(self, other: Self) => vector!(_mm256_or_si256(self.0, other.0));
        xor(self, other: Self) => vector!(_mm256_xor_si256(self.0, other.0));
        and_not(self, other: Self) => vector!(_mm256_andnot_si256(other.0, self.0));
    }

    #[inline(always)]
    fn look_up([north, centre, south]: [Self; 3], table: &Lookup) -> Self {
        // SAFETY: the type is used only where its instructions have been detected; see above.
        unsafe {
            let table = |quarter: usize| bytemuck::cast::<_, __m256i>([table.quarters[quarter]; 2]);
            let (one_hot, [three_bits, fourth_bit]) =
                (Self::splat(0x8040_2010_0804_0201).0, [Self::bytes(7), Self::bytes(8)]);
            let mut next = _mm256_setzero_si256();
            /// Computes one bit of every byte, from the lowest up.
            macro_rules! bits {
                ($($x:literal)*) => {$(
                    let index = south.shift(1 - $x).and(three_bits).or(centre.shift(4 - $x).and(fourth_bit)).0;
                    // A blend reads the high bit of each byte.
                    let (alive, east) = (centre.shift(7 - $x).0, centre.shift(6 - $x).0);
                    let outcomes = _mm256_blendv_epi8(
                        _mm256_blendv_epi8(_mm256_shuffle_epi8(table(0), index), _mm256_shuffle_epi8(table(1), index), alive),
                        _mm256_blendv_epi8(_mm256_shuffle_epi8(table(2), index), _mm256_shuffle_epi8(table(3), index), alive),
                        east,
                    );
                    let row = _mm256_shuffle_epi8(one_hot, north.shift(1 - $x).and(three_bits).0);
                    // An average with all ones or all zeros shifts that bit in from the top.
                    next = _mm256_avg_epu8(next, _mm256_cmpeq_epi8(_mm256_and_si256(outcomes, row), row));
                )*};
            }
            bits!(0 1 2 3 4 5 6 7);
            Self(next)
        }
    }
}

impl<const WIDTH: usize> OccupiedRows for Avx2<WIDTH> {
    #[inline(always)]
    fn occupied_rows(self) -> u64 {
        // SAFETY: the type is used only where its instructions have been detected; see above.
        unsafe {
            let zero = _mm256_setzero_si256();
            (match WIDTH {
                64 => _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(self.0, zero))) ^ 0xF,
                _ => _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, zero))) ^ 0xFF,
            }) as u64
        }
    }
}

/// Rows of `WIDTH` cells in 512 bits.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Avx512<const WIDTH: usize>(__m512i);

// SAFETY: a vector is plain bits, without padding.
unsafe impl<const WIDTH: usize> Zeroable for Avx512<WIDTH> {}
// SAFETY: as above.
unsafe impl<const WIDTH: usize> Pod for Avx512<WIDTH> {}

/// The truth tables of three functions of three bits, each of which is a single instruction.
const SELECT: i32 = 0b1100_1010;
const PARITY: i32 = 0b1001_0110;
const MAJORITY: i32 = 0b1110_1000;

impl<const WIDTH: usize> Lanes for Avx512<WIDTH> {
    methods! {
        splat(word: u64) => vector!(_mm512_set1_epi64(word as i64));
        west(self) => vector!(_mm512_slli_epi64::<1>(self.0));
        east(self) => vector!(_mm512_srli_epi64::<1>(self.0));
        north(self, before: Self) => vector!(match WIDTH {
            64 => _mm512_alignr_epi64::<7>(self.0, before.0),
            _ => _mm512_alignr_epi32::<15>(self.0, before.0),
        });
        south(self, after: Self) => vector!(match WIDTH {
            64 => _mm512_alignr_epi64::<1>(after.0, self.0),
            _ => _mm512_alignr_epi32::<1>(after.0, self.0),
        });
        and(self, other: Self) => vector!(_mm512_and_si512(self.0, other.0));
        or(self, other: Self) => vector!(_mm512_or_si512(self.0, other.0));
        xor(self, other: Self) => vector!(_mm512_xor_si512(self.0, other.0));
        and_not(self, other: Self) => vector!(_mm512_andnot_si512(other.0, self.0));
        select(self, yes: Self, no: Self) => vector!({
            _mm512_ternarylogic_epi64::<SELECT>(self.0, yes.0, no.0)
        });
    }

    #[inline(always)]
    fn add(self, second: Self, third: Self) -> [Self; 2] {
        [
            vector!(_mm512_ternarylogic_epi64::<PARITY>(self.0, second.0, third.0)),
            vector!(_mm512_ternarylogic_epi64::<MAJORITY>(self.0, second.0, third.0)),
        ]
    }

    #[inline(always)]
    fn look_up([north, centre, south]: [Self; 3], table: &Lookup) -> Self {
        vector!(look_up(north.0, centre.0, south.0, table))
    }
}

impl<const WIDTH: usize> OccupiedRows for Avx512<WIDTH> {
    #[inline(always)]
    fn occupied_rows(self) -> u64 {
        // SAFETY: the type is used only where its instructions have been detected; see above.
        unsafe {
            match WIDTH {
                64 => _mm512_test_epi64_mask(self.0, self.0).into(),
                _ => _mm512_test_epi32_mask(self.0, self.0).into(),
            }
        }
    }
}

/// Each byte of a row holds four pairs of cells. Each pair gets a vector of indices, a byte apiece.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi")]
fn look_up(north: __m512i, centre: __m512i, south: __m512i, table: &Lookup) -> __m512i {
    let blend = |mask, set, clear| _mm512_ternarylogic_epi64::<SELECT>(_mm512_set1_epi8(mask), set, clear);
    let even = blend(0x33, north, _mm512_slli_epi64::<2>(centre));
    let odd = blend(0x33, _mm512_srli_epi64::<2>(north), centre);
    let own = [
        blend(0x0f, even, _mm512_slli_epi64::<4>(south)),
        blend(0x0f, odd, _mm512_slli_epi64::<2>(south)),
        blend(0x0f, _mm512_srli_epi64::<4>(even), south),
        blend(0x0f, _mm512_srli_epi64::<4>(odd), _mm512_srli_epi64::<2>(south)),
    ];
    let pairs =
        [_mm512_slli_epi64::<8>(own[3]), own[0], own[1], own[2], own[3], _mm512_srli_epi64::<8>(own[0])];
    let find = |table: [u8; 64], pair: usize| {
        _mm512_permutexvar_epi8(pairs[pair], bytemuck::cast::<_, Avx512<64>>(table).0)
    };
    let mut next = [_mm512_setzero_si512(); 2];
    for x in 0..8 {
        let (pair, side) = (1 + x / 2, x % 2);
        let outer = find(table.columns[1 - side], pair + 2 * side - 1);
        let alive = _mm512_test_epi8_mask(find(table.fates[side], pair), outer);
        next[side] = _mm512_mask_add_epi8(next[side], alive, next[side], _mm512_set1_epi8(1 << x));
    }
    _mm512_or_si512(next[0], next[1])
}
