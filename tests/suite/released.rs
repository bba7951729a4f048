//! What users stored with an earlier release still opens, and their scripts give the same results.

use crate::support::{finish, gardner, root};

#[test]
fn scripts_saved_files_and_snapshots() {
    let run = finish(gardner(root()).args(["test", "tests/released"]), "");
    assert_eq!(run.status, Some(0), "{}{}", run.out, run.err);
    assert!(run.out.contains("7 passed"), "{}", run.out);
}

#[cfg(unix)]
#[test]
fn history() {
    const UP: &str = "\x1b[A";
    let folder =
        crate::support::Folder::with(&[("history", &crate::support::read("tests/released/history"))]);
    let mut command = gardner(folder.0.path());
    command.env("TERM", "xterm");
    let mut repl = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
    for (keys, result) in [(UP.to_owned(), "666"), (UP.repeat(2), "42")] {
        repl.exp_string(">>>").unwrap();
        repl.send_line(&keys).unwrap();
        repl.exp_string(result).unwrap();
    }
}
