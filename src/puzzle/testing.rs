//! What the puzzle tests share: seeded boards, and plain models to compare with.

use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Board;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Default::default() }
}

/// Boards of the given sizes, solvable or not.
pub fn boards(widths: Range<usize>, heights: Range<usize>) -> impl Strategy<Value = Board> {
    (widths, heights).prop_flat_map(|(width, height)| {
        let tiles = Just((0..(width * height) as u32).collect::<Vec<_>>()).prop_shuffle();
        tiles.prop_map(move |tiles| Board::from_permutation(width, tiles))
    })
}
