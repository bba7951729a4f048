//! The command line: its commands, options, exit statuses and limits.

#![allow(clippy::unwrap_used, reason = "a test's helpers may fail like a test")]

use crate::support::Folder;

#[test]
fn what_follows_the_script_is_its_own() {
    let folder = Folder::with(&[("a.gdn", "args()")]);
    for start in [&["a.gdn"][..], &["run", "a.gdn"], &["--threads", "1", "run", "a.gdn"], &["-e", "args()"]] {
        let run = folder.run(&[start, &["-5", "--vi", "test", "--help"]].concat(), "");
        assert_eq!(run.out, "[\"-5\", \"--vi\", \"test\", \"--help\"]\n", "{start:?}: {}", run.err);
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
fn check_reports_wrong_arguments_if_the_function_is_known() {
    let script = "import 'lib.gdn' as lib
        fn fixed(a, b = 1) { a }; fn twice(a) { a }; fn twice(a, b) { a }
        let swapped = x => x; swapped = max
        if false {
          fixed(); 1.fixed(2, 3); fixed(1, c: 2); sqrt(); lib.f(1); let local = x => x; local()
          fixed(1, b: 2); twice(1); swapped(1, 2); try len(); (len => len(1, 2))(max)
        }
        test 'wrong' fails 'gardner::type::arguments' { len() }";
    let folder = Folder::with(&[("calls.gdn", script), ("lib.gdn", "fn f() { 1 }")]);
    let run = folder.run(&["check", "--error-format", "json", "calls.gdn"], "");
    let errors = run.err.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let blamed: Vec<_> = errors.map(|error| error["labels"][0]["text"].clone()).collect();
    assert_eq!(blamed, ["fixed()", "3", "c", "sqrt()", "1", "local()"]);
    assert_eq!(folder.run(&["calls.gdn"], "").status, Some(0));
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

#[test]
fn utf_16_without_a_mark_is_named_as_the_cause() {
    let folder = Folder::with(&[]);
    folder.write("a.gdn", "print(1)".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    for command in ["run", "check", "fmt"] {
        assert!(folder.run(&[command, "a.gdn"], "").err.contains("save it as UTF-8"), "{command}");
    }
}

#[test]
fn the_colour_option_applies_to_errors_in_the_command_line() {
    let folder = Folder::with(&[]);
    let is_coloured = |arguments: &[&str]| {
        crate::support::finish(
            crate::support::gardner(folder.0.path()).env("CLICOLOR_FORCE", "1").args(arguments),
            "",
        )
        .err
        .contains('\x1b')
    };
    assert!(is_coloured(&["--no-such"]));
    assert!(!is_coloured(&["--no-such", "--color", "never"]) && !is_coloured(&["--color=never", "check"]));
}

#[test]
fn a_safeguard_after_the_script_is_refused() {
    let folder = Folder::with(&[("a.gdn", "args()")]);
    for start in [&["a.gdn"][..], &["run", "a.gdn"], &["-e", "args()"]] {
        let run = |rest: &str| folder.run(&[start, &rest.split(' ').collect::<Vec<_>>()].concat(), "");
        for refused in ["--sandbox", "x --timeout=5", "--max-memory 1G --"] {
            assert_eq!(run(refused).status, Some(2), "{start:?} {refused}");
        }
        assert_eq!(run("-- --sandbox --").out, "[\"--sandbox\", \"--\"]\n");
        assert_eq!(run("x -- --timeout").out, "[\"x\", \"--timeout\"]\n");
        assert_eq!(run("--threads -- x").out, "[\"--threads\", \"--\", \"x\"]\n");
    }
}

#[cfg(unix)]
#[test]
fn a_write_past_the_file_size_limit_leaves_only_the_old_file() {
    let folder = Folder::with(&[("a.txt", "old")]);
    let mut shell = std::process::Command::new("sh");
    let script = "ulimit -f 1; exec \"$0\" -e 'write(\"a.txt\", \"x\".repeat(9999))'";
    shell.args(["-c", script, env!("CARGO_BIN_EXE_gardner")]).current_dir(folder.0.path());
    let run = crate::support::finish(&mut shell, "");
    assert!(run.status == Some(1) && run.err.contains("ulimit -f"), "{}", run.err);
    assert_eq!((folder.read("a.txt"), folder.0.path().read_dir().unwrap().count()), ("old".to_owned(), 1));
}

#[test]
fn a_profile_shows_what_each_line_copied_even_after_an_error() {
    let script = "let big = list(0..1000)\nfn spoil(xs) {\n  xs[0] = 1\n  xs\n}\nfor _ in 0..500 { spoil(big) }\n1 // 0";
    let run = Folder::with(&[("a.gdn", script)]).run(&["--profile", "a.gdn"], "");
    let row = run.err.lines().find(|row| row.ends_with("a.gdn:3  xs[0] = 1"));
    assert!(row.is_some_and(|row| row.contains("%     8.0 MB")) && run.status == Some(1), "{}", run.err);
}

#[test]
fn the_option_to_profile_is_not_ignored_before_a_command() {
    let folder = Folder::with(&[("a.gdn", "")]);
    assert_ne!(folder.run(&["--profile", "run", "a.gdn"], "").err, "");
    assert_eq!(folder.run(&["--profile", "test"], "").status, Some(2));
}

#[test]
fn check_finds_a_missing_or_unexpected_ampersand() {
    let script = "let xs = []\nxs.put(1)\nput(&xs, 1)\nput(xs, 1)\nlen(&xs)\nfn put(&xs, x) { xs.push(x) }";
    let run = Folder::with(&[("a.gdn", script)]).run(&["check", "--error-format", "json", "a.gdn"], "");
    let found = run.err.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let found: Vec<String> = found.map(|it| format!("{} {}", it["code"], it["labels"][0]["line"])).collect();
    assert_eq!(found, [4, 5].map(|line| format!("\"gardner::type::arguments\" {line}")));
}
