//! Every diagnostic code in the source is in the manual and in a snapshot.

use std::collections::BTreeSet;

use crate::support::{files, read};

const AREAS: [&str; 10] =
    ["syntax", "name", "type", "value", "assert", "io", "limit", "puzzle", "timeline", "life"];

/// The codes that stand between two of some mark in a text.
fn codes(text: &str, mark: char) -> BTreeSet<String> {
    let rests = text.split(&format!("{mark}gardner::")).skip(1).map(str::to_owned).collect::<Vec<_>>();
    let names = rests.iter().filter_map(|rest| Some(rest.split_once(mark)?.0));
    let is_code = |name: &&str| {
        name.split_once("::").is_some_and(|(area, what)| {
            AREAS.contains(&area)
                && !what.is_empty()
                && what.chars().all(|c| c.is_ascii_lowercase() || c == '_')
        })
    };
    names.filter(is_code).map(|name| format!("gardner::{name}")).collect()
}

fn in_source() -> BTreeSet<String> {
    files("src", "rs").iter().flat_map(|file| codes(&read(file), '"')).collect()
}

#[test]
fn the_manual_lists_exactly_the_codes_in_use() {
    let listed = codes(&read("docs/diagnostics.md"), '`');
    assert_eq!(in_source().symmetric_difference(&listed).collect::<Vec<_>>(), Vec::<&String>::new());
}

#[test]
fn every_code_has_a_snapshot() {
    let snapshots: String = files("tests", "snap").iter().map(read).collect();
    let shown: BTreeSet<&str> = snapshots.lines().map(str::trim).collect();
    let missing: Vec<String> =
        in_source().into_iter().filter(|code| !shown.contains(code.as_str())).collect();
    assert_eq!(missing, Vec::<String>::new());
}
