//! Reads a file of any kind by its content, and the same text as a board and a timeline.

#![no_main]

use gardner_fuzz::examine;

const SCRIPT: &str = r#"
    try board(input())
    try timeline(input())
    let one = try load("file")
    let all = load("file", all: true)
    # The lines of one timeline may also be several timelines.
    assert not one.ok or type(one.value) == "timeline" or one.value == all[0]
    for b in all.filter(x => type(x) == "board") { assert board(notation(b), width: b.width()) == b }
"#;

libfuzzer_sys::fuzz_target!(|input: &[u8]| examine(input, "file", SCRIPT));
