//! `gardner test`: named tests, snapshots and reports.

#![allow(clippy::unwrap_used, reason = "a test's helpers may fail like a test")]

use serde_json::Value as Json;

use crate::support::{Folder, gardner};

pub const MARK: &str = "# gardner snapshot, format 3\n";

const SUITE: &str = r#"timeline doomed { 100 T-50 10 A 20 T-10 }
let log = []
print("=== top")
test "changes" { log.push(random(0..10^9)); len(log) }
test "quiet" { assert log == [] }
test "inside" fails "gardner::value::division_by_zero" {
  print("=== quiet")
  1 // 0
}
test "outside" fails "gardner::timeline::paradox" { travel(doomed) }
test "changes again" { random(0..10^9) }
"#;

pub fn recorded(script: &str) -> Folder {
    let folder = Folder::with(&[("a.gdn", script)]);
    let run = folder.run(&["test", "--update"], "");
    assert_eq!(run.status, Some(0), "{}{}", run.out, run.err);
    folder
}

/// What follows the first line of a snapshot.
pub fn stored(folder: &Folder, name: &str) -> String {
    folder.read(name).strip_prefix(MARK).unwrap().to_owned()
}

/// Each test's name and status.
pub fn statuses(folder: &Folder, options: &[&str]) -> Vec<String> {
    let run = folder.run(&[&["test", "--format", "json"], options].concat(), "");
    let rows = run.out.lines().map(|line| serde_json::from_str::<Json>(line).unwrap());
    rows.map(|row| format!("{}: {}", row["name"].as_str().unwrap_or("-"), row["status"].as_str().unwrap()))
        .collect()
}

#[test]
fn scripts_without_named_tests() {
    let folder = Folder::with(&[
        ("t/sum.gdn", "import '_lib.gdn'\ninput().ints().sum() * two"),
        ("t/sum.stdin", "1 2"),
        ("t/_lib.gdn", "let two = int(read('two.txt'))"),
        ("t/two.txt", "2"),
        ("t/zero.gdn", "# expect: gardner::value::division_by_zero\nprint('so far')\n1 // 0"),
    ]);
    let mut log = folder.log(&[&["test"], &["test", "--update"], &["test", "t"]]);
    assert_eq!(
        stored(&folder, "t/zero.snap"),
        "so far\n--- gardner::value::division_by_zero at zero.gdn:3:6\n0\n"
    );
    folder.write("t/sum.stdin", "5");
    folder.write("t/zero.gdn", "1 // 0");
    log += &folder.log(&[&["test"], &["test", "--update", "t/zero.gdn"]]);
    insta::assert_snapshot!(log);
}

#[test]
fn only_scripts_are_tested() {
    let folder = Folder::with(&[("twice.gdn", "2 * int(input())"), ("twice.stdin", "21")]);
    folder.run(&["test", "--update", "twice.gdn", "twice.stdin"], "");
    assert_eq!(stored(&folder, "twice.snap"), "42\n");
}

#[test]
fn a_snapshot_has_sections_that_survive_edits_above_and_filters() {
    let folder = recorded(SUITE);
    let snapshot = folder.read("a.snap");
    insta::assert_snapshot!(snapshot);
    folder.write("a.gdn", format!("# moved\n{}", SUITE.replace("test", "\n\ntest")));
    folder.write("a.snap", snapshot.replace('\n', "\r\n"));
    assert_eq!(folder.run(&["test"], "").status, Some(0));
    assert_eq!(statuses(&folder, &["--filter", "again"]), ["changes again: passed"]);

    folder.write("a.gdn", SUITE.replace("len(log)", "7"));
    assert_eq!(statuses(&folder, &["--filter", "changes", "--exact", "--update"]), ["changes: updated"]);
    assert_eq!(folder.read("a.snap"), snapshot.replace("changes\n1\n", "changes\n7\n"));
}

#[test]
fn failures_are_explained_and_never_accepted() {
    let folder = recorded("test 'sum' { 1 + 1 }\ntest 'sum, again' { 'kept' }");
    let script = r#"test "sum" { 1 + 2 }
test "sum, again" { print("so far"); eprint("note"); fail("no") }
test "it's wrong" fails "gardner::timeline::paradox" { exit(3) }
test "-fine" fails "gardner::timeline::paradox" { }
test "leaves early" { exit(0); assert false }
test "passes" { }
test "doomed" { solve(board { 2 1 / 3 _ }) }"#;
    folder.write("a.gdn", script);
    insta::assert_snapshot!(folder.log(&[
        &["test"],
        &["test", "--filter", "pases"],
        &["test", "--filter", "sum", "--update"]
    ]));
    assert_eq!(stored(&folder, "a.snap"), "=== sum\n3\n=== sum, again\nkept\n");
}

#[test]
fn tests_that_are_never_reached_do_not_pass() {
    let script = "# expect: gardner::value::division_by_zero\n1 // 0\n# expect: gardner::value::index\ntest 'late' { }";
    let folder =
        Folder::with(&[("a.gdn", script), ("b.gdn", "test 'early' { }\nfail('no')\ntest 'late' { }")]);
    insta::assert_snapshot!(folder.log(&[&["test", "--update"]]));
}

#[test]
fn each_test_has_its_own_time() {
    let script =
        "test 'a' { while true { } }\ntest 'b' { while true { } }\ntest 'c' { for i in 0..1000 { } }";
    let folder = Folder::with(&[("a.gdn", script)]);
    assert_eq!(statuses(&folder, &["--timeout", "0.5"]), ["a: failed", "b: failed", "c: passed"]);
}

#[cfg(unix)]
#[test]
fn a_script_that_cannot_be_stopped_does_not_end_the_run() {
    let folder =
        Folder::with(&[("a.gdn", "test 'blocks' { write('pipe', 'x') }"), ("b.gdn", "test 'later' { }")]);
    assert!(
        std::process::Command::new("mkfifo").arg(folder.0.path().join("pipe")).status().unwrap().success()
    );
    assert_eq!(statuses(&folder, &["--timeout", "1", "--threads", "1"]), ["-: failed", "later: passed"]);
}

#[test]
fn only_the_script_that_takes_too_much_memory_fails() {
    let greedy = "test 'greedy' { let xs = []; while true { xs.push('x'.repeat(1000)) } }";
    let folder =
        Folder::with(&[("a.gdn", greedy), ("b.gdn", "test 'modest' { for i in 0..300_000 { str(i) } }")]);
    assert_eq!(
        statuses(&folder, &["--max-memory", "100M", "--threads", "2"]),
        ["greedy: failed", "modest: passed"]
    );
}

#[test]
fn endless_output_fails_only_its_own_test() {
    let script = "let line = 'x'.repeat(100_000)
        test 'out' { while true { let tried = try print(line) } }
        test 'err' { while true { eprint(line) } }
        test 'next' { }";
    assert_eq!(
        statuses(&Folder::with(&[("a.gdn", script)]), &[]),
        ["out: failed", "err: failed", "next: passed"]
    );
}

#[test]
fn a_script_may_exit_and_a_test_may_expect_that() {
    let folder = recorded("test 'exits' fails 'gardner::value::exit' { exit(0) }\nexit(0)");
    assert_eq!(statuses(&folder, &[]), ["exits: passed"]);
}

#[test]
fn a_closed_pipe_does_not_hide_a_failure() {
    let folder = Folder::with(&[("a.gdn", "test 'a' { assert false }")]);
    let (_, closed) = std::io::pipe().unwrap();
    assert_eq!(gardner(folder.0.path()).arg("test").stdout(closed).output().unwrap().status.code(), Some(1));
}

#[test]
fn a_first_suite_gets_advice() {
    let folder = Folder::with(&[
        ("week1.gdn", r#"test "{b}" for b in [board { 1 / _ }, board { _ / 1 }] { }"#),
        ("unnamed.gdn", "test { 1 }"),
    ]);
    insta::assert_snapshot!(folder.log(&[&["test", "week1"], &["test"]]));
}

#[test]
fn a_helper_is_run_only_if_it_is_named() {
    let folder = Folder::with(&[("_a.gdn", "test 'a' { }"), ("b.gdn", "test 'b' { }")]);
    assert_eq!(statuses(&folder, &[]), ["b: passed"]);
    assert_eq!(statuses(&folder, &[".", "_a.gdn"]), ["a: passed", "b: passed"]);
}

#[cfg(unix)]
#[test]
fn a_sandbox_follows_no_link_out_of_the_folder() {
    for (link, target) in
        [("t.stdin", "../own"), ("t.snap", "../own"), ("t.snap", "../new"), ("u.gdn", "../own")]
    {
        let folder = Folder::with(&[("own", "private words"), ("work/t.gdn", "'read: ' + input()")]);
        std::os::unix::fs::symlink(target, folder.0.path().join("work").join(link)).unwrap();
        let log = folder.log(&[&["test", "--sandbox", "--update", "work"]]);
        assert!(
            log.contains("is a link") && log.ends_with("[exit 1]\n") && !log.contains("private"),
            "{log}"
        );
        assert!(folder.read("own") == "private words" && !folder.0.path().join("new").exists());
    }
    let folder = Folder::with(&[("t.gdn", "test 'a' { assert input() == 'x' }"), ("inputs/x", "x")]);
    std::os::unix::fs::symlink("inputs/x", folder.0.path().join("t.stdin")).unwrap();
    assert_eq!(statuses(&folder, &["--sandbox"]), ["a: passed"]);
}

#[test]
fn a_diff_shows_invisible_characters() {
    let folder = recorded(r#"print("a b  \nc\td\ne\u{a0}f\u{200b}")"#);
    folder.write("a.gdn", r#"print("a b\nc d\ne f")"#);
    let report = folder.run(&["test"], "").out;
    assert!(report.contains("-a b␣␣\n-c␉d\n-e\\u{a0}f\\u{200b}\n+a b\n+c d\n+e f\n"), "{report}");
}

#[test]
fn scripts_run_at_once_and_are_reported_in_order() {
    let waits = "test 'waits' { while files('done') == [] { } }";
    let folder = Folder::with(&[("a.gdn", waits), ("b.gdn", "test 'signals' { write('done', '') }")]);
    let options = ["--threads", "2", "--timeout", "60", ".", "a.gdn"];
    assert_eq!(statuses(&folder, &options), ["waits: passed", "signals: passed"]);
}

#[test]
fn reports_keep_names_and_output_as_text() {
    let folder =
        Folder::with(&[("a.gdn", r#"test "<&\"\n]]>" { print("</x>\u{1b}[0m\u{0}") }; test "ok" { }"#)]);
    assert_eq!(statuses(&folder, &[]), ["<&\"\n]]>: failed", "ok: passed"]);
    let xml = folder.run(&["test", "--format", "junit"], "").out;
    let timeless = xml
        .split(" time=\"")
        .map(|part| part.trim_start_matches(|c: char| c.is_ascii_digit() || ".\"".contains(c)));
    insta::assert_snapshot!(timeless.collect::<String>());
    assert_eq!(statuses(&folder, &["--update"])[0], "<&\"\n]]>: updated");
    assert_eq!(folder.run(&["test"], "").status, Some(0));
}
