//! Every diagnostic code in the manual, which is generated from the source, is in a snapshot.

use std::collections::BTreeSet;

use crate::support::{files, read};

#[test]
fn every_code_has_a_snapshot() {
    let snapshots: String = files("tests", "snap").iter().map(read).collect();
    let shown: BTreeSet<&str> = snapshots.lines().map(str::trim).collect();
    let manual = read("docs/diagnostics.md");
    let codes: Vec<&str> = manual
        .lines()
        .filter(|row| row.starts_with("| `gardner::"))
        .filter_map(|row| row.strip_prefix("| `")?.split('`').next())
        .collect();
    assert!(!codes.is_empty());
    let missing: Vec<&str> = codes.into_iter().filter(|code| !shown.contains(code)).collect();
    assert_eq!(missing, Vec::<&str>::new());
}
