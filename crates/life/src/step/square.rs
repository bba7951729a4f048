//! The sizes of square that a stepper works on.

use super::lanes::{Isa, Job, Lanes};
use crate::flat::Tile;

/// One plane of a square of cells: a word for each row, with its low bit leftmost.
pub(super) trait Square {
    fn bytes(&self) -> &[u8];
    fn bytes_mut(&mut self) -> &mut [u8];
    fn row(&self, y: usize) -> u64;
    fn flip(&mut self, y: usize, cells: u64);
    /// Runs a job with the vectors that fit this size.
    fn run(isa: Isa, job: impl Job);

    #[inline(always)]
    fn load<L: Lanes, const N: usize>(&self) -> [L; N] {
        L::read(self.bytes())
    }

    #[inline(always)]
    fn store<L: Lanes, const N: usize>(&mut self, vectors: &[L; N]) {
        L::write(vectors, self.bytes_mut());
    }
}

/// Makes a type a square, given where its words are and how to run a job on that many.
macro_rules! square {
    ($type:ty $(, .$field:tt)?: $word:ty => $run:ident) => {
        impl Square for $type {
            #[inline(always)]
            fn bytes(&self) -> &[u8] {
                bytemuck::cast_slice(&self$(.$field)?[..])
            }

            #[inline(always)]
            fn bytes_mut(&mut self) -> &mut [u8] {
                bytemuck::cast_slice_mut(&mut self$(.$field)?[..])
            }

            fn row(&self, y: usize) -> u64 {
                self$(.$field)?[y].into()
            }

            fn flip(&mut self, y: usize, cells: u64) {
                self$(.$field)?[y] ^= cells as $word;
            }

            fn run(isa: Isa, job: impl Job) {
                isa.$run(job);
            }
        }
    };
}

square!(Tile, .0: u64 => run_64);
square!([u64; 48]: u64 => run_most);
square!([u64; 32]: u64 => run_half);
square!([u32; 32]: u32 => run_32);
