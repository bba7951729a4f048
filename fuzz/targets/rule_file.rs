//! Reads a `.rule` file, and runs a small pattern under it.

#![no_main]

use gardner_fuzz::examine;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    examine(input, "Fuzz.rule", "pattern { OOO }.under(load('Fuzz.rule')).evolve(2)");
});
