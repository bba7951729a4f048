//! Runs a script.

#![no_main]

use gardner_fuzz::{draw, session};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    session().sandboxed().run("fuzz.gdn", &String::from_utf8_lossy(input)).err().iter().for_each(draw);
});
