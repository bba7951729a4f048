//! Parses and resolves a script, with its literals.

#![no_main]

use gardner_fuzz::{draw, session};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    session().sandboxed().check("fuzz.gdn", &String::from_utf8_lossy(input)).iter().take(3).for_each(draw);
});
