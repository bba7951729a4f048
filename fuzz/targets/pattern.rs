//! Reads RLE, or any other format that the content suggests.

#![no_main]

use gardner_fuzz::{PATTERN_CHECKS, examine};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    examine(input, "p.rle", &format!("let p = pattern(input()); load('p.rle') {PATTERN_CHECKS}"));
});
