//! Reads a rule string, and runs a small pattern under it.

#![no_main]

use gardner_fuzz::examine;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let script = "let r = rule(input()); assert rule(str(r)) == r; pattern { OO }.under(r).evolve(2)";
    examine(input, "input", script);
});
