//! Tests from a table: `test "…" for item in items { … }`.

use crate::runner::{recorded, statuses, stored};
use crate::support::Folder;

const TABLES: &str = r#"let log = []
fn sizes() { print("made"); log.push(random(0..10)); [1, 2] }
test "size {n}" for n in sizes() {
  log.push(n)
  n += 10
  [len(log), (() => n)()]
}
test "1/{n}" fails "gardner::value::division_by_zero" for n in [0, 0.0] { 1 / n }
test "{name} is {k}" for [name, k] in {one: 1} { assert k == 1 }
test "after" { assert log == [] }
"#;

#[test]
fn each_item_has_its_own_section_wherever_it_is_in_the_table() {
    let folder = recorded(TABLES);
    insta::assert_snapshot!(stored(&folder, "a.snap"));
    folder.write("a.gdn", TABLES.replace("[0, 0.0]", "[1,\n0.0, 0]").replace("[1, 2]", "[2]"));
    let wanted = [
        "size 2: passed",
        "1/1: failed",
        "1/0.0: passed",
        "1/0: passed",
        "one is 1: passed",
        "after: passed",
    ];
    assert_eq!(statuses(&folder, &[]), wanted);
    assert!(folder.run(&["test"], "").out.contains("obsolete a.snap › size 1"));
}

#[test]
fn a_filter_runs_no_other_item() {
    let script = r#"test "item {n}" for n in 0..3 { write("{n}.txt", "") }"#;
    let folder = Folder::with(&[("a.gdn", script), ("b.gdn", "test \"{n}\" for n in [7] { }\nfail('no')")]);
    assert_eq!(statuses(&folder, &["--filter", "item 1"]), ["item 1: passed"]);
    assert_eq!(folder.run(&["-e", "files('*.txt')"], "").out, "[\"1.txt\"]\n");
    assert!(folder.run(&["test", "--filter", "itm 2"], "").err.contains("did you mean `item 2`?"));
}

#[test]
fn each_item_has_its_own_time_and_random_numbers() {
    let script = r#"test "{n}" for n in 0..2 { while n == 0 { } }
        test "random {n}" for n in 0..2 { write("{n}", str(random(0..10^9))) }"#;
    let folder = Folder::with(&[("a.gdn", script)]);
    assert_eq!(statuses(&folder, &["--timeout", "1"])[..2], ["0: failed", "1: passed"]);
    assert_eq!(folder.read("0"), folder.read("1"));
}

#[test]
fn a_faulty_table_fails_without_stopping_the_other_tests() {
    let script = r#"let trips = [
  ["doomed", timeline { 100 T-50 10 A 20 T-10 }],
  ["short"],
]
test "{name}" for [name, trip] in trips { assert not paradox(trip) }
test "same" for n in 0..3 { }
test "{word}" for word in ["last"] { }
test "empty {n}" for n in [] { }
test "no list {n}" fails "gardner::value::index" for n in [][0] { }
test "no sequence {n}" for n in 5 { }
test "last" { }"#;
    let folder = recorded("test 'kept' { 1 }");
    folder.write("a.gdn", script);
    insta::assert_snapshot!(folder.log(&[&["test", "--prune"]]));
    assert_eq!(stored(&folder, "a.snap"), "=== kept\n1\n");
}

#[test]
fn only_the_first_failures_get_a_command() {
    let report = Folder::with(&[("a.gdn", r#"test "{n}" for n in 0..25 { n }"#)]).run(&["test"], "").out;
    assert!(report.contains("--filter 19\n  … and 5 more\n"), "{report}");
}
