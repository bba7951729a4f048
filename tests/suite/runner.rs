//! `gardner test`: named tests, snapshots and reports.

#![allow(clippy::unwrap_used, reason = "a test's helpers may fail like a test")]

use serde_json::Value as Json;

use crate::support::Folder;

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

fn recorded(script: &str) -> Folder {
    let folder = Folder::with(&[("a.gdn", script)]);
    let run = folder.run(&["test", "--update"], "");
    assert_eq!(run.status, Some(0), "{}{}", run.out, run.err);
    folder
}

/// Each test's name and status.
fn statuses(folder: &Folder, options: &[&str]) -> Vec<String> {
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
        folder.read("t/zero.snap"),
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
    assert_eq!(folder.read("twice.snap"), "42\n");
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
test "passes" { exit(0) }
test "doomed" { solve(board { 2 1 / 3 _ }) }"#;
    folder.write("a.gdn", script);
    insta::assert_snapshot!(folder.log(&[
        &["test"],
        &["test", "--filter", "pases"],
        &["test", "--filter", "sum", "--update"]
    ]));
    assert_eq!(folder.read("a.snap"), "=== sum\n3\n=== sum, again\nkept\n");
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

#[test]
fn only_prune_deletes_and_only_what_is_obsolete() {
    let folder = recorded("test 'kept' { 1 }\ntest 'gone' { 2 }");
    folder.write("a.gdn", "test 'kept' { 3 }");
    folder.write("gone.snap", "1\n");
    folder.write("insta.snap", "---\nsource: lib.rs\n---\n");
    folder.write("last.gdn", "1");
    folder.write("last.snap", "1\n=== gone\n2\n");
    folder.write("typo.gdn", "test 'kept' { 1 ");
    folder.write("typo.snap", "=== kept\n1\n");
    insta::assert_snapshot!(folder.log(&[&["test", "--update", "a.gdn", "gone.snap"], &["test", "--prune"]]));
    let left = ["a", "insta", "last", "typo"].map(|name| folder.read(&format!("{name}.snap")));
    assert_eq!(left, ["=== kept\n3\n", "---\nsource: lib.rs\n---\n", "1\n", "=== kept\n1\n"]);
    assert!(!folder.0.path().join("gone.snap").exists());
}

#[test]
fn a_merge_conflict_is_named_and_can_be_regenerated() {
    let folder = Folder::with(&[
        ("a.gdn", "test 'a' { 1 }"),
        ("a.snap", "<<<<<<< HEAD\n=== a\n1\n=======\n>>>>>>> x\n"),
    ]);
    insta::assert_snapshot!(folder.log(&[&["test"], &["test", "--update"]]));
    assert_eq!(folder.read("a.snap"), "=== a\n1\n");
}

#[test]
fn a_first_test_can_be_added_to_a_script_that_prints_headings() {
    let folder = recorded("print('=== title')");
    folder.write("a.gdn", "print('=== title')\ntest 'new' { }");
    assert_eq!(statuses(&folder, &[]), ["new: passed"]);
}

const THREE: &str = "test 'a' { 1 }\ntest 'b' { 2 }\ntest 'c' { 3 }";

#[test]
fn a_review_writes_only_what_is_accepted() {
    let reviews = [("r\na\n", "=== b\n2\n"), ("n\nA\n", "=== b\n2\n=== c\n3\n"), ("y\nq\ny\n", "=== a\n1\n")];
    for (answers, snapshot) in reviews {
        let folder = Folder::with(&[("a.gdn", THREE)]);
        assert_eq!(folder.run(&["test", "--review"], answers).status, Some(1));
        assert_eq!(folder.read("a.snap"), snapshot);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_review_keeps_its_answers_and_the_other_sections() {
    let folder = Folder::with(&[("a.gdn", THREE), ("a.snap", "=== c\nold\n")]);
    let mut command = crate::support::gardner(folder.0.path());
    command.args(["test", "--review"]);
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    for key in ["a", "\x03"] {
        terminal.exp_string("[q]uit").unwrap();
        terminal.send(key).and_then(|_| terminal.flush()).unwrap();
    }
    terminal.exp_string("interrupted").unwrap();
    assert_eq!(folder.read("a.snap"), "=== a\n1\n=== c\nold\n");
}
