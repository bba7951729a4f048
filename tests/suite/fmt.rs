//! `gardner fmt` at the command line. Its style and its laws are tested beside it, in the library.

#![allow(clippy::unwrap_used, reason = "a test's helpers may fail like a test")]

use std::fs;
use std::time::SystemTime;

use tempfile::TempDir;

use crate::support::{Finished, finish, gardner, root};

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }
    folder
}

fn fmt(folder: &TempDir, arguments: &[&str], input: &str) -> Finished {
    finish(gardner(folder.path()).arg("fmt").args(arguments), input)
}

fn content(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

#[test]
fn the_examples_are_formatted() {
    let run = finish(gardner(root()).args(["fmt", "--check", "examples"]), "");
    assert_eq!(run.status, Some(0), "run `gardner fmt examples`:\n{}{}", run.out, run.err);
}

#[test]
fn a_folder_is_searched_for_scripts() {
    let names = ["a.gdn", "deep/_b.gdn", "notes.txt", ".hidden/c.gdn"];
    let folder = folder(&names.map(|name| (name, &b"1+1"[..])));
    let run = fmt(&folder, &["."], "");
    assert_eq!((run.status, run.out, run.err), (Some(0), String::new(), String::new()));
    assert_eq!(names.map(|name| content(&folder, name) == b"1 + 1\n"), [true, true, false, false]);
}

#[test]
fn a_file_of_another_type_is_not_rewritten() {
    let names = ["a.stdin", "a.snap", "a.gdn", "tool"];
    let folder = folder(&names.map(|name| (name, &b"1+1"[..])));
    assert_eq!(fmt(&folder, &names, "").status, Some(1));
    assert_eq!(names.map(|name| content(&folder, name) == b"1+1"), [true, true, false, false]);
}

#[test]
fn a_check_names_the_files_and_writes_nothing() {
    let folder = folder(&[("a.gdn", b"1+1"), ("b.gdn", b"1 + 1\n"), ("c.gdn", b" 2\n")]);
    let run = fmt(&folder, &["--check", "a.gdn", "b.gdn", "c.gdn"], "");
    assert_eq!((run.status, run.out.as_str()), (Some(1), "a.gdn\nc.gdn\n"));
    assert_eq!(content(&folder, "a.gdn"), b"1+1");
    assert_eq!(fmt(&folder, &["--check", "b.gdn"], "").status, Some(0));
}

#[test]
fn a_formatted_file_is_not_touched() {
    let folder = folder(&[("a.gdn", b"1 + 1\r\n")]);
    let path = folder.path().join("a.gdn");
    fs::File::options().write(true).open(&path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert_eq!(fmt(&folder, &["a.gdn"], "").status, Some(0));
    assert_eq!(path.metadata().unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH);
}

#[test]
fn a_broken_or_missing_file_is_reported_and_the_others_are_done() {
    let folder = folder(&[("bad.gdn", b"let x=(1"), ("good.gdn", b"no_such_name( )")]);
    let run = fmt(&folder, &["bad.gdn", "lost.gdn", "good.gdn"], "");
    assert_eq!(run.status, Some(1));
    assert!(
        run.err.contains("gardner::syntax::") && run.err.contains("gardner::io::not_found"),
        "{}",
        run.err
    );
    assert_eq!(content(&folder, "bad.gdn"), b"let x=(1");
    assert_eq!(content(&folder, "good.gdn"), b"no_such_name()\n");
}

#[test]
fn a_dash_is_a_filter() {
    let folder = folder(&[]);
    let seen = |arguments: &[&str], input| {
        let run = fmt(&folder, arguments, input);
        (run.status.unwrap(), run.out)
    };
    assert_eq!(seen(&["-"], "1+1"), (0, "1 + 1\n".into()));
    assert_eq!(seen(&["-"], "1 + 1\n"), (0, "1 + 1\n".into()));
    assert_eq!(seen(&["-"], "1 +"), (1, String::new()));
    assert_eq!(seen(&["--check", "-"], "1+1"), (1, "<stdin>\n".into()));
    assert_eq!(seen(&["--check", "-"], "1\n"), (0, String::new()));
}

#[test]
fn a_file_keeps_its_encoding_and_line_ends() {
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let folder = folder(&[
        ("marked.gdn", "\u{feff}1+1\r\n'ñ'".as_bytes()),
        ("latin.gdn", b"'\xf1'+'\x80'\n"),
        ("wide.gdn", &wide("\u{feff}'ñ'+'€'\r\n")),
    ]);
    assert_eq!(fmt(&folder, &["."], "").status, Some(0));
    assert_eq!(content(&folder, "marked.gdn"), "\u{feff}1 + 1\r\n'ñ'\r\n".as_bytes());
    assert_eq!(content(&folder, "latin.gdn"), b"'\xf1' + '\x80'\n");
    assert_eq!(content(&folder, "wide.gdn"), wide("\u{feff}'ñ' + '€'\r\n"));
}

#[test]
fn deep_nesting_is_formatted_or_refused() {
    let nested = |depth| format!("{}1{}", "if a {\n".repeat(depth), "\n}".repeat(depth));
    assert_eq!(fmt(&folder(&[]), &["-"], &nested(190)).status, Some(0));
    assert!(fmt(&folder(&[]), &["-"], &nested(5000)).err.contains("gardner::limit::nesting"));
}
