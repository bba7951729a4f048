//! Reads a macrocell file.

#![no_main]

use gardner_fuzz::{PATTERN_CHECKS, examine};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    examine(&[b"[M2]\n", input].concat(), "p.mc", &format!("let p = load('p.mc') {PATTERN_CHECKS}"));
});
