//! Searches with known cells or a glide, beside rlifesrc. The answer is whether there is such a pattern.

use std::fs;

use crate::command::{Command, scratch};
use crate::row::Row;

/// The top rows of a box: `O` is alive, `.` is dead, and anything else is for the search to decide.
type Known = &'static [&'static str];

const TEN_CELLS: Known = &["", "", "", " OO     OO", " O       O", "  OOO O"];

const TOP_OF_EMULATOR: Known =
    &["", " .......O.......", " ..OO.O...O.OO..", " ..O.........O..", " ...OO.....OO..."];

const FRONT_OF_DART: Known =
    &["", " .......O.......", " ......O.O......", " .....O...O.....", " ......OOO......", " ..............."];

pub fn rows() -> Vec<Row> {
    vec![
        complete("still", "a still life round ten cells", [12, 12, 1, 0], TEN_CELLS),
        complete("emulator", "a period-4 oscillator from its top four rows", [17, 9, 4, 0], TOP_OF_EMULATOR),
        complete("dart", "a c/3 spaceship from its first five rows", [17, 12, 3, -1], FRONT_OF_DART),
        glide("glide-c4", "c/4 spaceship", [9, 13, 8, 2]),
        glide("glide-c5", "c/5 spaceship", [8, 9, 10, 2]),
        glide("flipper", "oscillator", [6, 7, 8, 0]),
    ]
}

fn complete(name: &'static str, what: &str, [width, height, period, dy]: [i32; 4], known: Known) -> Row {
    let cells = |symbol| {
        let in_row =
            move |(y, row): (usize, &&'static str)| row.match_indices(symbol).map(move |(x, _)| [x, y]);
        known.iter().enumerate().flat_map(in_row).collect::<Vec<_>>()
    };
    let (on, off) = (cells('O'), cells('.'));
    let arguments = format!("on: pattern({on:?}), off: pattern({off:?})");
    let states = on.iter().map(|cell| (cell, 1)).chain(off.iter().map(|cell| (cell, 0)));
    let listed: Vec<_> =
        states.map(|([x, y], state)| format!(r#"{{"coord": [{x}, {y}, 0], "state": {state}}}"#)).collect();
    let settings = format!(r#""known_cells": [{}]"#, listed.join(", "));
    Row::new(name, format!("{what}, in {width}×{height}"), ours([width, height, period, dy], &arguments))
        .beside(rlifesrc())
        .prepare(move || configure([width, height, period, dy], &settings))
        .expect(true)
}

/// rlifesrc's box holds only the first half of the period. Up and down are the same problem, and it is given the
/// one that it solves far sooner.
fn glide(name: &'static str, what: &str, [width, height, period, dy]: [i32; 4]) -> Row {
    let job = format!("there is no glide-symmetric {what} of period {period} in {width}×{height}");
    Row::new(name, job, ours([width, height, period, dy], r#"symmetry: "glide""#))
        .beside(rlifesrc().status(1))
        .prepare(move || configure([width, height - dy / 2, period / 2, -dy / 2], r#""transform": "F|""#))
        .expect(false)
}

fn ours([width, height, period, dy]: [i32; 4], arguments: &str) -> Command {
    Command::gardner(&format!("search({width}, {height}, period: {period}, dy: {dy}, {arguments}) != none"))
}

fn rlifesrc() -> Command {
    Command::new("rlifesrc", &["--config", "search.json"])
        .answer(|output| output.starts_with("x =").to_string())
}

/// rlifesrc's `dy` is the movement that takes the last generation back to the first.
fn configure([width, height, period, dy]: [i32; 4], settings: &str) -> std::io::Result<()> {
    let sizes = format!(r#""width": {width}, "height": {height}, "period": {period}, "dy": {}"#, -dy);
    fs::write(scratch().join("search.json"), format!("{{{sizes}, {settings}}}"))
}
