//! gardner as a Unix process: signals, pipes, resource limits, links and permissions.

#![allow(clippy::unwrap_used, reason = "a test's helpers may fail like a test")]

use std::io::{BufRead, BufReader, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Finished, Folder, finish, gardner};

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// Runs a shell command, in which `$0` is gardner.
fn shell(folder: &Folder, script: &str) -> Finished {
    finish(
        Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_gardner")]).current_dir(folder.0.path()),
        "",
    )
}

/// Starts a script, and waits for the first line that it prints.
fn started(folder: &Folder, code: &str) -> Child {
    let mut command = gardner(folder.0.path());
    command.args(["-e", code]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

fn interrupted(code: &str) -> String {
    let folder = Folder::with(&[]);
    let mut child = started(&folder, code);
    let _still_open = child.stdin.take();
    send(&child, Signal::INT);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(Signal::INT.as_raw()), "{code}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn ctrl_c_stops_a_loop_and_a_wait_for_input() {
    insta::assert_snapshot!(interrupted("print('ready'); while true { try 1 }"));
    assert!(interrupted("print('ready'); input()").starts_with("gardner::limit::interrupted"));
}

#[test]
fn a_line_is_answered_while_the_input_is_still_open() {
    let folder = Folder::with(&[]);
    let mut child =
        started(&folder, "print('ready'); print(int(read_line()) + 1); print(repr(input()), read_line())");
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    input.write_all(b"41\r\nthe ").unwrap();
    assert_eq!(output.next().unwrap().unwrap(), "42");
    input.write_all(b"rest").unwrap();
    drop(input);
    assert_eq!(output.next().unwrap().unwrap(), r#""the rest" none"#);
    assert!(child.wait().unwrap().success());
    assert!(interrupted("print('ready'); read_line()").starts_with("gardner::limit::interrupted"));
}

#[test]
fn lines_are_read_in_any_encoding_and_by_every_test() {
    let folder = Folder::with(&[("a.stdin", "n\none\ntwo")]);
    let utf_16: Vec<u8> = "\u{feff}año\r\n\u{10a}".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let lines = finish(gardner(folder.0.path()).args(["-e", "(0..3).map(_ => read_line())"]), utf_16);
    assert_eq!(lines.out, "[\"año\", \"\u{10a}\", none]\n");
    let tests = "test 'a' { assert input() == \"one\\ntwo\" }\ntest 'b {n}' for n in 0..2 { assert read_line() == 'one' }";
    folder.write("a.gdn", format!("let n = read_line()\n{}", tests.replace('\'', "\"")));
    assert_eq!(folder.run(&["test"], "").status, Some(0));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::with(&[]);
    let mut child = started(&folder, "for i in 0..10^12 { print(i) }");
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn a_failed_write_leaves_the_old_file_whole() {
    let folder = Folder::with(&[("kept.txt", "old")]);
    // The limit on a file's size stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" -e 'write(\"kept.txt\", \"x\".repeat(100000))'";
    let run = shell(&folder, script);
    assert!(run.err.starts_with("gardner::io::failed"), "{}", run.err);
    assert_eq!(
        (folder.read("kept.txt").as_str(), fs::read_dir(folder.0.path()).unwrap().count()),
        ("old", 1)
    );
}

#[test]
fn the_time_limit_holds_when_nobody_reads() {
    let folder = Folder::with(&[]);
    let mut command = gardner(folder.0.path());
    command.args(["--timeout", "0.1", "-e", "while true { print(1) }"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_write_to_standard_output_keeps_its_place() {
    let folder = Folder::with(&[("log", "old\n")]);
    let log = fs::File::options().append(true).open(folder.0.path().join("log")).unwrap();
    let code = r#"print("a"); write("/dev/stdout", "b\n"); print("c")"#;
    gardner(folder.0.path()).args(["-e", code]).stdout(log).status().unwrap();
    assert_eq!(folder.read("log"), "old\na\nb\nc\n");
}

#[test]
fn a_glob_does_not_go_round_in_circles() {
    let folder = Folder::with(&[("a.rle", ""), ("d/b.rle", ""), ("d/e/c.rle", ""), (".hid/x.rle", "")]);
    ["d/up", "d/back"].iter().for_each(|link| symlink("..", folder.0.path().join(link)).unwrap());
    let found = |glob: &str| folder.run(&["-e", &format!("files('{glob}').join(' ')")], "").out;
    assert_eq!(found("**/*.rle"), "a.rle d/b.rle d/e/c.rle\n");
    assert_eq!(found("./d/up/[a-c].rle") + &found("*/b.rle") + &found("absent"), "d/up/a.rle\nd/b.rle\n\n");
}

#[test]
fn a_write_keeps_links_and_permissions() {
    let folder = Folder::with(&[("real.txt", "old")]);
    let real = folder.0.path().join("real.txt");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&real, folder.0.path().join("link.txt")).unwrap();
    folder.run(&["-e", "write('link.txt', 'new')"], "");
    assert_eq!(
        (folder.read("real.txt").as_str(), real.metadata().unwrap().permissions().mode() & 0o777),
        ("new", 0o640)
    );
    let circle = folder.0.path().join("circle");
    symlink("circle", &circle).unwrap();
    assert!(folder.run(&["-e", "write('circle', '')"], "").status == Some(1) && circle.is_symlink());
}

#[test]
fn a_signal_during_a_write_leaves_no_temporary_file() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let folder = Folder::with(&[]);
        let mut child = started(
            &folder,
            "let s = 'x'.repeat(10^7); write('a', s); print(1); while true { write('a', s) }",
        );
        thread::sleep(Duration::from_millis(30));
        send(&child, signal);
        assert_eq!(child.wait().unwrap().signal(), Some(signal.as_raw()));
        assert_eq!((fs::read_dir(folder.0.path()).unwrap().count(), folder.read("a").len()), (1, 10_000_000));
    }
}

#[test]
fn a_signal_that_the_parent_ignores_stays_ignored() {
    let script = "trap '' HUP; { sleep 0.3; kill -HUP $$; sleep 0.2; echo 42; } >pipe & exec \"$0\" -e 'input()' <pipe";
    assert_eq!(shell(&Folder::with(&[]), &format!("mkfifo pipe; {script}")).out.trim(), "42");
}

#[test]
fn a_signal_restores_the_terminal() {
    for (arguments, ready, undone) in
        [("", "> ", "\x1b[?2004l"), ("-e 'animate(pattern(\"glider\"))'", "quit", "\x1b[?1049l")]
    {
        let folder = Folder::with(&[]);
        let script = format!("stty sane; sh -c 'echo pid $$.; exec \"$@\"' - \"$0\" {arguments}; stty -a");
        let mut command = Command::new("sh");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_gardner")]).current_dir(folder.0.path());
        command.env("TERM", "xterm").env("GARDNER_HISTORY", "");
        let mut terminal = rexpect::session::spawn_command(command, Some(60_000)).unwrap();
        terminal.exp_string("pid ").unwrap();
        let pid = Pid::from_raw(terminal.exp_char('.').unwrap().parse().unwrap()).unwrap();
        terminal.exp_string(ready).unwrap();
        kill_process(pid, Signal::TERM).unwrap();
        terminal.exp_string(undone).unwrap();
        assert!(terminal.exp_eof().unwrap().contains(" icanon"), "{arguments}");
    }
}

#[test]
fn the_time_limit_holds_while_the_script_is_awaited_or_nothing_can_be_written() {
    let folder = Folder::with(&[]);
    let mut waiting = gardner(folder.0.path());
    waiting.args(["--timeout", "0.1"]).stdin(Stdio::piped()).stderr(Stdio::null());
    let (_never_read, pipe) = std::io::pipe().unwrap();
    let mut blocked = gardner(folder.0.path());
    blocked
        .args(["--timeout", "0.1", "-e", "while true { print(1) }"])
        .stdout(pipe.try_clone().unwrap())
        .stderr(pipe);
    for mut command in [waiting, blocked] {
        let mut child = command.spawn().unwrap();
        let _still_open = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(1));
    }
}

#[test]
fn a_write_through_a_link_to_standard_output_keeps_its_place() {
    let folder = Folder::with(&[]);
    symlink("/dev/stdout", folder.0.path().join("link")).unwrap();
    shell(&folder, r#"{ echo a; "$0" -e 'write("link", "b\nc\n"); print("d")'; echo e; } >log"#);
    assert_eq!(folder.read("log"), "a\nb\nc\nd\ne\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_small_address_space_gives_a_diagnostic() {
    for code in
        ["let s = []; while true { s.push(str(len(s)).repeat(20)) }", "let s = [0]; while true { s += s }"]
    {
        let run =
            shell(&Folder::with(&[]), &format!("ulimit -v 250000; exec \"$0\" --max-memory 8G -e '{code}'"));
        assert!(run.err.starts_with("gardner::limit::memory"), "{code}: {}", run.err);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn help_that_cannot_be_written_is_a_failure() {
    assert_eq!(shell(&Folder::with(&[]), "\"$0\" --help >/dev/full").status, Some(1));
}
