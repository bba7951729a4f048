//! `animate`, through a pseudo-terminal.

#![allow(clippy::unwrap_used, reason = "a test's helpers may fail like a test")]

use rexpect::process::Signal;
use rexpect::session::{PtySession, spawn_command};

use crate::support::{gardner, root};

const ENTER: &str = "\x1b[?1049h";
const LEAVE: &str = "\x1b[?25h\x1b[?1049l";

/// Starts a script, and waits for its first frame.
fn show(script: &str) -> PtySession {
    let mut command = gardner(root());
    command.env("TERM", "xterm").args(["--color", "never", "-e", script]);
    let mut terminal = spawn_command(command, Some(30_000)).unwrap();
    terminal.exp_string(ENTER).unwrap();
    terminal.exp_string("q quit").unwrap();
    terminal
}

fn press(terminal: &mut PtySession, keys: &str, expected: &str) {
    terminal.send(keys).unwrap();
    terminal.flush().unwrap();
    terminal.exp_string(expected).unwrap();
}

#[test]
fn keys_pause_step_and_zoom_and_the_script_goes_on() {
    let mut terminal = show("animate(pattern('glider'), step: 7); print('after')");
    press(&mut terminal, " ", "paused");
    press(&mut terminal, "r...,oo", "scale 1:2");
    press(&mut terminal, "q", LEAVE);
    terminal.exp_string("generation 14,").unwrap();
    terminal.exp_string("after").unwrap();
}

#[test]
fn it_ends_by_itself_if_no_key_is_pressed() {
    let mut terminal = show("animate(board { 1 2 / _ 3 })");
    terminal.exp_string(LEAVE).unwrap();
    terminal.exp_string("move 1 of 1").unwrap();
}

#[test]
fn an_endless_frame_can_be_left() {
    let script = "animate(soup(64, 64, rule: 'B2/S'), step: 10^12); print('after')";
    for (key, sequel) in [("q", "after"), ("\x03", "gardner::limit::interrupted")] {
        let mut terminal = show(script);
        press(&mut terminal, &format!(".{key}"), LEAVE);
        terminal.exp_string(sequel).unwrap();
    }
}

#[test]
fn a_signal_restores_the_terminal() {
    let mut terminal = show("animate(pattern('glider')); print('after')");
    terminal.process_mut().signal(Signal::SIGTERM).unwrap();
    terminal.exp_string(LEAVE).unwrap();
    assert!(!terminal.exp_eof().unwrap().contains("after"));
}
