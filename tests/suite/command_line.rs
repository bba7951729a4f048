//! The command line: its commands, options, exit statuses and limits.

#![allow(clippy::unwrap_used, reason = "a test's helpers may fail like a test")]

use std::fs;

use tempfile::TempDir;

use crate::support::{Finished, finish, gardner};

/// A folder with some files, to run commands in.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn run(&self, arguments: &[&str], input: &str) -> Finished {
        finish(gardner(self.0.path()).args(arguments), input)
    }

    /// Some commands and all that comes of them, for a snapshot.
    fn log(&self, commands: &[&[&str]]) -> String {
        let entry = |arguments: &&[&str]| {
            let run = self.run(arguments, "");
            format!(
                "$ gardner {}\n{}{}[exit {}]\n",
                arguments.join(" "),
                run.out,
                run.err,
                run.status.unwrap()
            )
        };
        commands.iter().map(entry).collect::<Vec<_>>().join("\n")
    }
}

#[test]
fn what_follows_the_script_is_its_own() {
    let folder = Folder::with(&[("a.gdn", "args()")]);
    for start in [&["a.gdn"][..], &["run", "a.gdn"], &["--threads", "1", "run", "a.gdn"], &["-e", "args()"]] {
        let run = folder.run(&[start, &["-5", "--sandbox", "test", "--help"]].concat(), "");
        assert_eq!(run.out, "[\"-5\", \"--sandbox\", \"test\", \"--help\"]\n", "{start:?}: {}", run.err);
        assert_eq!(folder.run(&[start, &["check"]].concat(), "").out, "[\"check\"]\n");
    }
}

#[test]
fn standard_input_is_a_script_or_its_data() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run(&[], "1 +\n2").out, "3\n");
    assert_eq!(folder.run(&[], "print(1)\n(").status, Some(1));
    assert_eq!(folder.run(&["-e", "[input(), input()]"], "a\r\n").out, "[\"a\\n\", \"a\\n\"]\n");
}

#[test]
fn exit_statuses() {
    let folder = Folder::with(&[]);
    let commands: [&[&str]; 6] = [
        &["-e", "-1"],
        &["-e", "1 // 0"],
        &["absent.gdn"],
        &["--no-such"],
        &["--max-memory", "lots"],
        &["-e", "exit(7)"],
    ];
    assert_eq!(commands.map(|arguments| folder.run(arguments, "").status.unwrap()), [0, 1, 1, 2, 2, 7]);
}

#[test]
fn a_script_saved_by_a_windows_editor_runs_the_same() {
    let script = "board b {\r\n\u{a0}1 2\r\n 3 _\r\n}\r\nprint(\"é\", b.width() – 1)\r\n";
    let folder = Folder::with(&[]);
    folder.write(
        "wide.gdn",
        format!("\u{feff}{script}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    folder.write("narrow.gdn", encoding_rs::WINDOWS_1252.encode(script).0);
    assert_eq!(["wide.gdn", "narrow.gdn"].map(|name| folder.run(&[name], "").out), ["é 1\n", "é 1\n"]);
}

#[test]
fn limits_and_the_sandbox() {
    let folder = Folder::with(&[("secret.txt", "x")]);
    insta::assert_snapshot!(folder.log(&[
        &["--timeout", "0.1", "-e", "while true { try 1 }"],
        &["--max-memory", "100M", "-e", "let s = 'a'; while true { s += s }"],
        &["--sandbox", "-e", "read('secret.txt')"],
        &[
            "--sandbox",
            "-e",
            "[try write('a', ''), try files('*'), try load('a'), try save(1, 'a')].map(r => r.code).unique()"
        ],
        &["--sandbox", "--error-format", "json", "-e", "import 'secret.txt'"],
    ]));
}

#[test]
fn check_reports_everything_and_runs_nothing() {
    let script = "print('never')\nprnt(1)\nboard b { 1 1 / 2 _ }\ntimeline t { T5 }";
    let folder = Folder::with(&[("bad.gdn", script), ("good.gdn", "fail('never')")]);
    let run = folder.run(&["check", "--error-format", "json", "good.gdn", "bad.gdn"], "");
    let lines = run.err.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    assert_eq!(
        lines.map(|error| error["labels"][0]["line"].to_string()).collect::<Vec<_>>(),
        ["2", "3", "4"]
    );
    assert_eq!((run.status, run.out.as_str()), (Some(1), ""));
    assert_eq!(folder.run(&["check", "good.gdn"], "").status, Some(0));
}

#[test]
fn snapshot_tests() {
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
fn a_first_word_that_is_no_script_gets_advice() {
    let folder = Folder::with(&[("glider.rle", "bo$2bo$3o!")]);
    insta::assert_snapshot!(folder.log(&[&["glider.rle"], &["chek", "a.gdn"], &["help", "for"]]));
}

/// Each is one operation, which shared parts make far longer than its operands are large.
#[test]
fn the_time_limit_stops_a_single_long_operation() {
    for script in [
        "let t = repeat(timeline { 1 }, 300_000); (t + timeline { A }) in (t + t)",
        "let s = repeat('a', 10^7); (s + 'b') in repeat([s + 'c'], 10^6)",
        "let s = repeat('a', 10^7); repeat([s + 'b'], 10^6) == repeat([s + 'b'], 10^6)",
        "solved(2).slide(repeat([repeat('LR', 10^5)], 10^6))",
    ] {
        let folder = Folder::with(&[("long.gdn", script)]);
        let run = folder.run(&["--timeout", "0.2", "test"], "");
        assert!(run.err.starts_with("gardner::limit::timeout"), "{script}: {}", run.err);
    }
}

#[test]
fn a_long_line_is_cut_down_to_what_matters() {
    let folder = Folder::with(&[("long.gdn", &format!("[{0}1 // 0, {0}]", "1, ".repeat(30_000)))]);
    insta::assert_snapshot!(folder.log(&[&["long.gdn"]]));
}

#[test]
fn nesting_is_allowed_up_to_its_limit() {
    let folder = Folder::with(&[]);
    for (open, close) in [("(", ")"), ("[", "][0]"), ("abs(", ")"), ("if true { ", " }"), ("+", "")] {
        let nested =
            |depth: usize| folder.run(&[], &format!("{}1{}", open.repeat(depth), close.repeat(depth)));
        assert_eq!(nested(200).out, "1\n", "{open}");
        assert!(
            [201, 50_000].iter().all(|&depth| nested(depth).err.starts_with("gardner::limit::nesting")),
            "{open}"
        );
    }
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader};
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::{Child, Command, Stdio};

    use super::*;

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
        rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT)
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(130), "{code}");
        String::from_utf8(output.stderr).unwrap()
    }

    #[test]
    fn ctrl_c_stops_a_loop_and_a_wait_for_input() {
        insta::assert_snapshot!(interrupted("print('ready'); while true { try 1 }"));
        assert!(interrupted("print('ready'); input()").starts_with("gardner::limit::interrupted"));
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
        let mut sh = Command::new("sh");
        let run =
            finish(sh.args(["-c", script, env!("CARGO_BIN_EXE_gardner")]).current_dir(folder.0.path()), "");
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
        assert_eq!(
            found("./d/up/[a-c].rle") + &found("*/b.rle") + &found("absent"),
            "d/up/a.rle\nd/b.rle\n\n"
        );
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
    }
}
