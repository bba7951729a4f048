//! `run`: a program's streams, where it is refused, and that nothing of it is left behind.

#![allow(clippy::unwrap_used, reason = "a test's helpers may fail like a test")]

use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Stdio};
use std::{fs, thread};

use gardner::Session;
use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Folder, gardner, seen};

#[test]
fn streams_statuses_and_refusals() {
    let folder = Folder::with(&[
        ("solution.py", ""),
        ("inner/a.gdn", "run(['cat', 'b.txt']).output"),
        ("inner/b.txt", "b"),
    ]);
    let log = folder.log(&[
        &["-e", r#"run(["sh", "-c", 'cat; printf "a\r\n" >&2; exit 3'], input: "año")"#],
        &["-e", r#"run(["sh", "-c", "echo so far; kill -9 $$"])"#],
        &["-e", r#"run(["sh", "-c", "exec >&- 2>&-; sleep 60"], timeout: 0.1)"#],
        &["-e", r#"run(["echo", "a; echo $HOME > x"]).output"#],
        &["-e", r#"let big = "x".repeat(10^6); [run(["cat"], input: big).output == big, run(["true"], input: big).status]"#],
        &["-e", r#"parallel_map(1..=3, n => run(["echo", str(n)]).output.trim())"#],
        &["-e", r#"run(["solution.py"])"#],
        &["-e", r#"run(["./solution.py"])"#],
        &["-e", r#"run(["python3 solution.py"])"#],
        &["--sandbox", "-e", r#"run(["true"])"#],
    ]);
    insta::assert_snapshot!(log);
    folder.run(&["test", "--update", "inner"], "");
    assert!(folder.read("inner/a.snap").ends_with("\nb\n"), "a test's programs run in its folder");
}

#[test]
fn a_script_that_cannot_start_is_not_called_missing() {
    let folder = Folder::with(&[("crlf.sh", "#!/bin/sh\r\necho 1\r\n")]);
    fs::set_permissions(folder.0.path().join("crlf.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    let error = folder.run(&["-e", "run(['./crlf.sh'])"], "").err;
    assert!(error.contains("the interpreter that it names does not exist"), "{error}");
}

#[test]
fn a_session_runs_programs_only_if_its_host_allows_it() {
    let output = |mut session: Session| seen(&mut session, "a.gdn", "run(['echo', 'ran']).output.trim()");
    assert_eq!(output(Session::new().with_programs().in_folder(".")), "ran\n");
    for session in [
        Session::new(),
        Session::new().sandboxed().with_programs(),
        Session::new().with_programs().sandboxed(),
    ] {
        assert!(output(session).starts_with("gardner::io::sandbox"));
    }
}

#[test]
fn output_counts_towards_the_memory_limit() {
    let run = Folder::with(&[]).run(&["--max-memory", "100M", "-e", "run(['yes'])"], "");
    assert!(run.err.starts_with("gardner::limit::memory"), "{}", run.err);
}

/// The child holds a pipe open, so reading that to its end shows that the child has ended.
#[test]
fn children_end_however_the_program_does() {
    for (options, ending, timeout, signal) in [
        (&[][..], "", "none", None),
        (&[], "wait", "2", None),
        (&["--timeout", "2"], "wait", "none", None),
        (&[], "wait", "none", Some(Signal::INT)),
        (&[], "wait", "none", Some(Signal::TERM)),
    ] {
        let folder = Folder::with(&[]);
        let pipe = folder.0.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let shell = format!("exec 3>pipe; (sleep 30; echo survived >&3) & {ending}");
        let script = format!("run(['sh', '-c', '{shell}'], timeout: {timeout})");
        let mut command = gardner(folder.0.path());
        let mut child = command
            .args(options)
            .args(["-e", &script])
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut pipe = fs::File::open(pipe).unwrap();
        if let Some(signal) = signal {
            thread::sleep(std::time::Duration::from_millis(50));
            kill_process(Pid::from_child(&child), signal).unwrap();
        }
        let mut said = String::new();
        pipe.read_to_string(&mut said).unwrap();
        child.wait().unwrap();
        assert_eq!(said, "", "{options:?} {script} {signal:?}");
    }
}
