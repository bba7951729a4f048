//! The REPL, through a real pseudo-terminal whose screen is emulated.

#![allow(clippy::unwrap_used, reason = "a test's helpers may fail like a test")]

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rexpect::process::PtyProcess;

use crate::support::{finish, gardner};

/// Only a broken test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const UP: &str = "\x1b[A";

struct Terminal {
    _process: PtyProcess,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    screen: vt100::Parser,
}

impl Terminal {
    fn start(folder: &Path, options: &[&str]) -> Terminal {
        let mut command = gardner(folder);
        command.args(options).env("TERM", "xterm").env("EDITOR", "sh editor.sh").env_remove("VISUAL");
        let process = PtyProcess::new(command).unwrap();
        let (keyboard, mut display) =
            (process.get_file_handle().unwrap(), process.get_file_handle().unwrap());
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while display
                .read(&mut bytes)
                .is_ok_and(|count| count > 0 && sender.send(bytes[..count].to_vec()).is_ok())
            {}
        });
        let mut terminal = Terminal {
            _process: process,
            keyboard,
            output,
            screen: vt100::Parser::new(200.try_into().unwrap(), 80.try_into().unwrap(), 0),
        };
        terminal.wait_for(">>>");
        terminal
    }

    fn press(&mut self, keys: &str) -> &mut Terminal {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn text(&self) -> String {
        self.screen.screen().contents().lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
    }

    /// Waits until the screen ends with this text.
    fn wait_for(&mut self, ending: &str) -> &mut Terminal {
        while !self.text().trim_end().ends_with(ending) {
            let bytes = self.output.recv_timeout(PATIENCE);
            assert!(bytes.is_ok(), "waiting for {ending:?}, with the screen:\n{}", self.text());
            self.screen.process(&bytes.unwrap());
        }
        self
    }

    /// Types an entry, and waits for the end of its answer and the next prompt.
    fn ask(&mut self, entry: &str, answer: &str) -> &mut Terminal {
        self.press(entry).press("\r").wait_for(&format!("{answer}\n>>>"))
    }

    fn wait_for_the_end(&mut self) {
        while self
            .output
            .recv_timeout(PATIENCE)
            .inspect_err(|why| assert_eq!(*why, mpsc::RecvTimeoutError::Disconnected))
            .is_ok()
        {}
    }
}

fn in_terminal(options: &[&str], test: impl FnOnce(&mut Terminal, &Path)) {
    let folder = tempfile::tempdir().unwrap();
    test(&mut Terminal::start(folder.path(), options), folder.path());
}

#[test]
fn an_entry_goes_on_while_something_is_open() {
    in_terminal(&[], |terminal, _| {
        terminal
            .ask("1 +\r2", "\n3")
            .ask("[_,\r4]", "\n[3, 4]")
            .ask("board {\r1 2 3\r4 5 _\r}.width()", "\n3");
        terminal.ask("'two\rlines'.len()", "\n9").press(CTRL_D).wait_for_the_end();
    });
}

#[test]
fn pastes_and_lines_typed_ahead_all_run() {
    in_terminal(&[], |terminal, _| {
        terminal.ask("\x1b[200~let a = 2\n[a]\n  .map(n => n * 21)\x1b[201~", "\n[42]");
        terminal.ask("let b = 5\rb += 1\rb * 7", "\n42").press("quit\r").wait_for_the_end();
    });
}

#[test]
fn tests_run_at_once_and_change_nothing() {
    in_terminal(&[], |terminal, _| {
        terminal
            .ask("let xs = [1]; 7", "\n7")
            .ask("test 'grows' { xs.push(2); xs }", "\n[1, 2]\nok       grows");
        terminal.ask("test \"is {n}\" for n in 0..2 { assert xs == [n] }", "╰────\nok       is 1");
        assert!(terminal.text().contains("FAILED   is 0: it ended in"), "{}", terminal.text());
        terminal.ask("test 'grows' { }; _", "\nok       grows\n7");
    });
}

#[test]
fn a_paste_without_brackets_keeps_its_tabs_and_gets_advice() {
    in_terminal(&[], |terminal, _| {
        terminal
            .ask("let\tt = timeline { 10\t20\t\t\tA }; len(t)", "\n3")
            .ask("['10\t20']", "\n[\"10\\t20\"]");
        terminal.ask(">>> 1 + 1", "out").ask("[1]\r  .map(str)", "lines");
        assert!(["REPL's prompt", "`_.map(f)`"].iter().all(|help| terminal.text().contains(help)));
    });
}

#[test]
fn saving_asks_before_it_replaces_someone_elses_text() {
    in_terminal(&[], |terminal, folder| {
        let saved = || fs::read_to_string(folder.join("a.gdn")).unwrap();
        fs::write(folder.join("a.gdn"), "precious").unwrap();
        terminal.ask("1", "\n1").press(":save a.gdn\r").wait_for("[y/N]").ask("", "Nothing was saved.");
        assert_eq!(saved(), "precious");
        terminal.press(":save a.gdn\r").wait_for("[y/N]").ask("y", "1 line to a.gdn.");
        terminal.ask("2\r:save a.gdn", "2 lines to a.gdn.");
        assert_eq!(saved(), "1\n2\n");
    });
}

#[test]
fn errors_keep_the_bindings_and_point_into_earlier_entries() {
    in_terminal(&[], |terminal, _| {
        terminal.ask("let kept = 1; fn half(n) { n // 0 }; kept", "\n1");
        terminal.ask("let made = 2; half(4); let kept = 3", "╰────").ask("[kept, made]", "\n[1, 2]");
        assert!(terminal.text().contains("[<entry 1>:1:33]"), "{}", terminal.text());
        terminal.ask("fn quarter(n) { half(half(n)) }\rfn half(n) { n // 2 }\rquarter(20)", "\n5");
    });
}

#[test]
fn ctrl_c_and_limits_return_to_the_prompt() {
    in_terminal(&["--max-memory", "200M"], |terminal, _| {
        terminal.press("let n = 7; print('busy'); while true { }\r").wait_for("\nbusy");
        terminal.press(CTRL_C).wait_for("╰────\n>>>").press("half typed").wait_for("half typed");
        terminal
            .press(CTRL_C)
            .wait_for("half typed\n>>>")
            .ask("list(0..10^10)", "memory")
            .ask("n * 6", "\n42");
    });
}

#[test]
fn notations_are_read_as_values() {
    in_terminal(&[], |terminal, _| {
        terminal.ask("100 T-50 A\rrepr(_)", "\ntimeline { 100 T-50 A }");
        terminal.ask("from 1985 T=1955 A\rrepr(_)", "\ntimeline { from 1985 T=1955 A }");
        terminal.ask("1 2 / _ 3\rsolve(_)", "\nR").ask("bo$2bo$3o!\rpopulation(_)", "\n5");
        terminal.ask("x = 3, y = 1, rule = B36/S23\r3o!\rrule(_)", "\nB36/S23");
        terminal.ask("\x1b[200~.O.\n..O\nOOO\x1b[201~\r100 * population(_)", "\n500");
    });
}

#[test]
fn cells_files_and_apgcodes_are_patterns() {
    in_terminal(&[], |terminal, _| {
        terminal.ask("\x1b[200~!Name: Blinker\n!It's a {p2}\nOOO\x1b[201~\r10 * population(_)", "\n30");
        terminal.ask("!Name: Tub\r!\r.O\rO.O\r.O\r\r100 * population(_)", "\n400");
        terminal.ask("xq4_153\r1000 * population(_)", "\n5000").ask("let xs4_33 = 7\rxs4_33", "\n7");
    });
}

#[test]
fn continuation_lines_are_indented() {
    in_terminal(&[], |terminal, folder| {
        let shown = ">>> if true {\n      [\n        'a\nb',\n      ]\n    } else { 2 }\n[\"a\\nb\"]";
        terminal.ask("if true {\r[\r'a\rb',\r]\r} else { 2 }", shown).ask(":save if.gdn", "if.gdn.");
        let saved = fs::read_to_string(folder.join("if.gdn")).unwrap();
        assert_eq!(saved, "if true {\n  [\n    'a\nb',\n  ]\n} else { 2 }\n");
    });
}

#[test]
fn edit_opens_the_last_entry_or_a_function() {
    in_terminal(&[], |terminal, folder| {
        fs::write(folder.join("editor.sh"), r#"text=$(sed s/1/20/ "$1"); echo "$text" > "$1""#).unwrap();
        terminal.ask("let a = 1; fn f() { a + 1 }; f()", "\n2").ask(":edit f", "\nfn f() { a + 20 }");
        terminal.ask("f() + 1", "\n22").ask(":edit", "\nf() + 20\n41").ask(":edit g", "the last entry");
        fs::write(folder.join("editor.sh"), "exit 1").unwrap();
        terminal.ask(":edit", "nothing was run");
    });
}

#[test]
fn a_function_may_call_a_later_one() {
    in_terminal(&[], |terminal, _| {
        terminal.ask("fn f(n) { later(n) + 1 }", "define it before you call this function");
        terminal.ask("f(1)", "and try again").ask("fn later(n) { 2 * n }\rf(20)", "\n41");
    });
}

#[test]
fn a_changed_file_is_imported_again() {
    in_terminal(&[], |terminal, folder| {
        fs::write(folder.join("lib.gdn"), "fn base() { 1 }").unwrap();
        terminal.ask("import 'lib.gdn'; import 'lib.gdn' as lib; fn more() { base() + 1 }; more()", "\n2");
        fs::write(folder.join("lib.gdn"), "fn base() { 10 }").unwrap();
        terminal.ask("import 'lib.gdn'; [more(), lib.base()]", "\n[11, 10]");
    });
}

#[test]
fn help_knows_operators_and_defined_functions() {
    in_terminal(&[], |terminal, _| {
        terminal.ask("help <<", "# [2, 7, -7, 16, 15]").ask("fn f(a, b = 1) { }\rhelp f", "\nf(a, b?)");
    });
}

#[test]
fn a_long_value_is_shortened() {
    in_terminal(&[], |terminal, _| {
        terminal
            .ask("list(0..1000)", "…\n(1000 items; `print(_)` shows all of it)")
            .ask("print(_)", "998, 999]");
    });
}

#[test]
fn what_is_saved_runs_as_a_script() {
    in_terminal(&[], |terminal, folder| {
        fs::write(folder.join("lib.gdn"), "let base = 10").unwrap();
        terminal.ask(":load lib.gdn\rbase + 1", "\n11").ask("nonsense", "╰────").ask(":time _ * 2", "s");
        terminal
            .ask(":save gun.rle", "save(_, \"gun.rle\")`")
            .ask(":vars", "\nbase = 10")
            .ask(":save all.gdn", "all.gdn.")
            .ask(":reset\r:vars", "No variables yet.");
        assert_eq!(finish(gardner(folder).arg("all.gdn"), "").out, "11\n22\n");
    });
}

#[test]
fn two_sessions_keep_each_others_history() {
    in_terminal(&[], |first, folder| {
        let mut second = Terminal::start(folder, &[]);
        first.ask("[1,\r1]", "\n[1, 1]");
        second.ask("2 * 2", "\n4").press(CTRL_D).wait_for_the_end();
        first.press(CTRL_D).wait_for_the_end();
        Terminal::start(folder, &[]).press(UP).wait_for("2 * 2").ask(UP, "\n[1, 1]");
    });
}

#[test]
fn colours_hints_completion_and_vi_keys() {
    in_terminal(&["--vi"], |terminal, _| {
        terminal.press("factor\t(").wait_for("factorial(n)");
        assert_eq!(terminal.screen.screen().cell(1, 4).unwrap().fgcolor(), vt100::Color::Idx(4));
        terminal.ask("4)", "\n24").press("+ 2").wait_for("+ 2").press("\x1b").ask("I5 ", "\n7");
    });
}
