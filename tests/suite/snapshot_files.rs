//! `gardner test` never loses a snapshot: pruning, merging, reviewing, and runs that overlap.

use std::process::Stdio;

use crate::runner::{MARK, recorded, statuses, stored};
use crate::support::{Folder, gardner};

#[test]
fn only_prune_deletes_and_only_what_is_obsolete_and_only_if_all_is_well() {
    let folder = recorded("test 'kept' { 1 }\ntest 'gone' { 2 }");
    folder.write("a.gdn", "test 'kept' { 3 }");
    folder.write("gone.snap", format!("\u{feff}{MARK}1\n").replace('\n', "\r\n"));
    folder.write("node_modules/other.snap", "=== gone\n1\n");
    folder.write("last.gdn", "1");
    folder.write("last.snap", format!("{MARK}1\n=== gone\n2\n"));
    folder.write("typo.gdn", "test 'kept' { 1 ");
    folder.write("typo.snap", format!("{MARK}=== kept\n1\n"));
    let mut log = folder.log(&[&["test", "--update", "a.gdn", "gone.snap"], &["test", "--prune"]]);
    assert_eq!(stored(&folder, "a.snap"), "=== kept\n3\n=== gone\n2\n");
    folder.write("typo.gdn", "test 'kept' { 1 }");
    log += &folder.log(&[&["test", "--prune"]]);
    insta::assert_snapshot!(log);
    let left = ["a.snap", "last.snap", "typo.snap"].map(|name| stored(&folder, name));
    assert_eq!(left, ["=== kept\n3\n", "1\n", "=== kept\n1\n"]);
    assert_eq!(folder.read("node_modules/other.snap"), "=== gone\n1\n");
    assert!(!folder.0.path().join("gone.snap").exists());
}

#[test]
fn commenting_out_every_test_keeps_the_sections_in_any_format() {
    for mark in [MARK, ""] {
        let folder =
            Folder::with(&[("a.gdn", "0 # test 'a' { 1 }"), ("a.snap", &format!("{mark}=== a\n1\n"))]);
        assert_eq!(statuses(&folder, &["--update"]), ["-: updated"]);
        assert_eq!(stored(&folder, "a.snap"), "0\n=== a\n1\n");
    }
}

#[test]
fn a_released_snapshot_is_rewritten_only_by_an_update() {
    let (script, old) = ("print('=== title\n<<<<<<< a\n>>>>>>> b')", "=== title\n<<<<<<< a\n>>>>>>> b\n");
    for script in [script.to_owned(), format!("{script}\ntest 'first' {{ }}")] {
        let folder = Folder::with(&[("a.gdn", &script), ("a.snap", old)]);
        assert_eq!(folder.run(&["test", "--prune"], "").status, Some(0));
        assert_eq!(folder.read("a.snap"), old);
        assert!(folder.run(&["test", "--update"], "").out.contains("migrated a.snap"));
        assert_eq!(stored(&folder, "a.snap"), "\\=== title\n\\<<<<<<< a\n>>>>>>> b\n");
        assert_eq!(folder.run(&["test"], "").status, Some(0));
    }
    let silent = Folder::with(&[("a.gdn", ""), ("a.snap", "=== title\n")]);
    assert_eq!(statuses(&silent, &[]), ["-: failed"]);
}

#[test]
fn a_later_format_is_left_alone() {
    let later = MARK.replace('3', "4");
    let folder = Folder::with(&[("a.gdn", "1"), ("a.snap", &later)]);
    assert!(folder.run(&["test", "--update"], "").err.contains("later release"));
    assert_eq!(folder.read("a.snap"), later);
}

#[test]
fn a_merge_conflict_is_named_and_can_be_regenerated() {
    let conflict =
        "=== a\n<<<<<<< HEAD\n1\n=== ours\n2\n||||||| base\n0\n=======\n3\n=== theirs\n>>>>>>> x\n4\n";
    let folder = Folder::with(&[("a.gdn", "test 'a' { 1 }"), ("a.snap", &format!("{MARK}{conflict}"))]);
    insta::assert_snapshot!(folder.log(&[&["test"], &["test", "--update"]]));
    assert_eq!(stored(&folder, "a.snap"), "=== a\n1\n=== ours\n2\n4\n=== theirs\n4\n");
}

#[test]
fn overlapping_updates_keep_each_others_sections() {
    let folder = Folder::with(&[("a.gdn", "test \"{n}\" for n in 0..8 { n }")]);
    let start = |n: u8| {
        let mut command = gardner(folder.0.path());
        command.args(["test", "--update", "--filter", &n.to_string()]).stdout(Stdio::null()).spawn().unwrap()
    };
    for mut run in (0..8).map(start).collect::<Vec<_>>() {
        assert!(run.wait().unwrap().success());
    }
    assert_eq!(folder.run(&["test"], "").status, Some(0));
}

const THREE: &str = "test 'a' { 1 }\ntest 'b' { 2 }\ntest 'c' { 3 }";

#[test]
fn a_review_writes_only_what_is_accepted() {
    let reviews = [
        ("always\naccept\nabort\na\n", "=== b\n2\n"),
        ("r\na\n", "=== b\n2\n"),
        ("n\nA\n", "=== b\n2\n=== c\n3\n"),
        ("y\nq\ny\n", "=== a\n1\n"),
    ];
    for (answers, snapshot) in reviews {
        let folder = Folder::with(&[("a.gdn", THREE)]);
        assert_eq!(folder.run(&["test", "--review"], answers).status, Some(1));
        assert_eq!(stored(&folder, "a.snap"), snapshot);
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_review_keeps_its_answers_and_what_another_run_wrote() {
    let folder = Folder::with(&[("a.gdn", THREE), ("a.snap", "=== c\nold\n")]);
    let mut command = gardner(folder.0.path());
    command.args(["test", "--review"]);
    let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    for key in ["a", "\x03"] {
        terminal.exp_string("[q]uit").unwrap();
        if key == "a" {
            assert_eq!(statuses(&folder, &["--update", "--exact", "--filter", "b"]), ["b: updated"]);
        }
        terminal.send(key).and_then(|_| terminal.flush()).unwrap();
    }
    terminal.exp_string("interrupted").unwrap();
    assert_eq!(stored(&folder, "a.snap"), "=== a\n1\n=== b\n2\n=== c\nold\n");
}
