//! Vectors of rows, and the choice of instruction set at run time.
//!
//! The logic of every rule is written once, over [`Lanes`], and compiled for each instruction set.

#[cfg(target_arch = "x86_64")]
mod changing;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "x86_64")]
mod x86;

use bytemuck::Pod;

use super::lookup::Lookup;

/// Some rows of a square of cells, one to a lane, with a bit for each cell and the low bit leftmost.
///
/// Every method must be inlined, so that it is compiled with the instructions that its caller may use.
pub(super) trait Lanes: Pod {
    /// Whether each lane runs down a stripe of the square while it is stepped, so that the rows next to those of
    /// one vector are simply the next vector. Otherwise a vector holds consecutive rows, as it does in memory.
    const STRIPED: bool = false;

    /// The same word throughout.
    fn splat(word: u64) -> Self;
    /// Each cell's neighbour to the west. The first column may get junk.
    fn west(self) -> Self;
    /// Each cell's neighbour to the east. The last column may get junk.
    fn east(self) -> Self;
    /// Each lane's row moves to the next lane, and the last of `before` comes into the first.
    fn north(self, before: Self) -> Self;
    /// Each lane's row moves to the lane before, and the first of `after` comes into the last.
    fn south(self, after: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn and_not(self, other: Self) -> Self;

    /// Reads a square's rows into the order in which they are stepped.
    #[inline(always)]
    fn read<const N: usize>(rows: &[u8]) -> [Self; N] {
        let mut square = [Self::splat(0); N];
        bytemuck::cast_slice_mut(&mut square).copy_from_slice(rows);
        square
    }

    /// Undoes [`Lanes::read`].
    #[inline(always)]
    fn write<const N: usize>(square: &[Self; N], rows: &mut [u8]) {
        rows.copy_from_slice(bytemuck::cast_slice(square));
    }

    /// `yes` where this is set, and `no` elsewhere.
    #[inline(always)]
    fn select(self, yes: Self, no: Self) -> Self {
        yes.xor(no).and(self).xor(no)
    }

    /// The low and the high bit of the sum of three bits.
    #[inline(always)]
    fn add(self, second: Self, third: Self) -> [Self; 2] {
        let odd = self.xor(second);
        [odd.xor(third), self.and(second).or(odd.and(third))]
    }

    /// Any function of each cell's square, given the cells above, at and below it. See [`Isa::has_lookup`].
    fn look_up(column: [Self; 3], table: &Lookup) -> Self {
        let cells = column.map(|row| [row.west(), row, row.east()]);
        let matches = |square: u16| {
            let wanted =
                |place: usize| Self::splat(if square >> (8 - place) & 1 == 1 { u64::MAX } else { 0 });
            (0..9).fold(Self::splat(u64::MAX), |all, place| {
                all.and_not(cells[place / 3][place % 3].xor(wanted(place)))
            })
        };
        (0..512).filter(|&square| table.truth.get(square)).map(matches).fold(Self::splat(0), Self::or)
    }
}

/// Work on a square that is held in `N` vectors.
pub(super) trait Job {
    fn run<L: Lanes, const N: usize>(self);
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Isa {
    Portable,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_arch = "x86_64")]
    X86(x86::Level),
}

/// Defines methods that run a job with as many vectors as it takes to hold some rows.
macro_rules! runners {
    ($(#[$doc:meta] $name:ident: $rows:literal rows of $word:ty;)*) => {$(
        #[$doc]
        pub fn $name(self, job: impl Job) {
            #[cfg(any(target_arch = "aarch64", target_arch = "x86_64"))]
            const WIDTH: usize = <$word>::BITS as usize;
            match self {
                Isa::Portable => job.run::<$word, $rows>(),
                #[cfg(target_arch = "aarch64")]
                Isa::Neon => job.run::<neon::Neon<WIDTH>, { $rows * WIDTH / 128 }>(),
                #[cfg(target_arch = "x86_64")]
                Isa::X86(level) => level.run::<WIDTH, { $rows * WIDTH / 256 }, { $rows * WIDTH / 512 }>(job),
            }
        }
    )*};
}

impl Isa {
    /// Those that can be used, from the slowest to the fastest.
    pub fn available() -> impl Iterator<Item = Isa> {
        let sets = std::iter::once(Isa::Portable);
        #[cfg(target_arch = "aarch64")]
        let sets = sets.chain([Isa::Neon]);
        #[cfg(target_arch = "x86_64")]
        let sets = sets.chain(x86::Level::available().map(Isa::X86));
        sets
    }

    pub fn fastest() -> Isa {
        Isa::available().last().unwrap_or(Isa::Portable)
    }

    /// About how many times longer a step takes than with AVX-512.
    pub fn slowness(self) -> u64 {
        match self {
            Isa::Portable => 8,
            #[cfg(target_arch = "aarch64")]
            Isa::Neon => 2,
            #[cfg(target_arch = "x86_64")]
            Isa::X86(level) if level.avx512() => 1,
            #[cfg(target_arch = "x86_64")]
            Isa::X86(_) => 2,
        }
    }

    /// Whether [`Lanes::look_up`] has instructions of its own. Without them, a circuit is far faster.
    pub fn has_lookup(self) -> bool {
        cfg!(target_arch = "x86_64") && self != Isa::Portable
    }

    /// Steps a square of `SIDE` rows by look-ups, skipping the rows that repeat, and returns the number computed.
    ///
    /// It does nothing and returns `None` if this instruction set has no [look-up](Isa::has_lookup).
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
    pub fn advance_changing_rows<const SIDE: usize>(
        self,
        square: &mut [u8],
        tables: [&Lookup; 2],
        generations: u32,
    ) -> Option<u32> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Isa::X86(level) => Some(level.advance_changing_rows::<SIDE>(square, tables, generations)),
            _ => None,
        }
    }

    /// Runs plain code, compiled so that its loops may use this set's vectors. It must be inlined.
    #[inline(always)]
    pub fn vectorize<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            #[cfg(target_arch = "x86_64")]
            Isa::X86(level) => level.vectorize(work),
            _ => work(),
        }
    }

    runners! {
        /// Runs a job on a square of 64×64 cells.
        run_64: 64 rows of u64;
        /// Runs a job on 48 rows of 64 cells.
        run_most: 48 rows of u64;
        /// Runs a job on 32 rows of 64 cells.
        run_half: 32 rows of u64;
        /// Runs a job on a square of 32×32 cells.
        run_32: 32 rows of u32;
        /// Runs a job on two such squares, one above the other.
        run_pair: 64 rows of u32;
    }
}

/// Asks for some memory to be brought into the cache, where the processor can be asked.
#[inline(always)]
pub(super) fn prefetch(words: &[u64]) {
    #[cfg(target_arch = "x86_64")]
    words.iter().step_by(8).for_each(x86::prefetch);
    #[cfg(not(target_arch = "x86_64"))]
    let _ = words;
}

/// Defines methods of [`Lanes`] that are one expression each, and sees that they are inlined.
macro_rules! methods {
    ($($name:ident($($parameters:tt)*) => $body:expr;)*) => {
        $(#[inline(always)] fn $name($($parameters)*) -> Self { $body })*
    };
}
#[cfg(any(target_arch = "aarch64", target_arch = "x86_64"))]
use methods;

/// A plain word is a vector of one row.
macro_rules! one_row {
    ($word:ty) => {
        impl Lanes for $word {
            const STRIPED: bool = true;

            methods! {
                splat(word: u64) => word as $word;
                west(self) => self << 1;
                east(self) => self >> 1;
                north(self, before: Self) => before;
                south(self, after: Self) => after;
                and(self, other: Self) => self & other;
                or(self, other: Self) => self | other;
                xor(self, other: Self) => self ^ other;
                and_not(self, other: Self) => self & !other;
            }
        }
    };
}

one_row!(u32);
one_row!(u64);
