//! What the property tests share.

use proptest::test_runner::{Config, RngSeed};

/// The seed of every random test: `GARDNER_TEST_SEED` if that is set, and otherwise always the same.
pub fn seed() -> u64 {
    let chosen = std::env::var("GARDNER_TEST_SEED").ok();
    chosen.map_or(1970, |seed| seed.parse().expect("GARDNER_TEST_SEED is a whole number"))
}

/// Settings for a property test whose cases depend only on the [`seed`].
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(seed()), failure_persistence: None, ..Config::default() }
}
