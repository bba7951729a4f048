//! The two sizes of square that a stepper works on.

use super::lanes::{Isa, Job, Lanes};
use crate::life::flat::Tile;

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
        let mut vectors = [L::splat(0); N];
        bytemuck::cast_slice_mut(&mut vectors).copy_from_slice(self.bytes());
        vectors
    }

    #[inline(always)]
    fn store<L: Lanes, const N: usize>(&mut self, vectors: &[L; N]) {
        self.bytes_mut().copy_from_slice(bytemuck::cast_slice(vectors));
    }
}

impl Square for Tile {
    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        bytemuck::bytes_of(&self.0)
    }

    #[inline(always)]
    fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::bytes_of_mut(&mut self.0)
    }

    fn row(&self, y: usize) -> u64 {
        self.0[y]
    }

    fn flip(&mut self, y: usize, cells: u64) {
        self.0[y] ^= cells;
    }

    fn run(isa: Isa, job: impl Job) {
        isa.run_64(job);
    }
}

impl Square for [u32; 32] {
    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        bytemuck::bytes_of(self)
    }

    #[inline(always)]
    fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::bytes_of_mut(self)
    }

    fn row(&self, y: usize) -> u64 {
        self[y].into()
    }

    fn flip(&mut self, y: usize, cells: u64) {
        self[y] ^= cells as u32;
    }

    fn run(isa: Isa, job: impl Job) {
        isa.run_32(job);
    }
}
