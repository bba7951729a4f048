//! Asks whether to accept each change to a snapshot.

use std::io::{self, IsTerminal};

use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::terminal::{disable_raw_mode, enable_raw_mode};
use gardner_base::Stop;

use crate::cli::console::Console;
use crate::cli::terminal;
use crate::host::io_error;
use crate::source::Result;

const QUESTION: &str = "Accept this output? [a]ccept, [r]eject, [A]ccept all, [q]uit reviewing: ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    Accept,
    Reject,
    AcceptAll,
    RejectAll,
}

/// Takes one key from a terminal, or else one line of standard input.
pub(super) fn ask(console: &Console) -> Result<Answer> {
    console.send(QUESTION.as_bytes())?;
    console.flush()?;
    let answer =
        if io::stdin().is_terminal() { terminal::protect("\r\n", read_key) } else { read_line().map(Some) };
    let answer = answer.map_err(|error| io_error("read", "the answer", &error))?;
    console.say(match answer {
        Some(Answer::Accept | Answer::AcceptAll) => "accepted",
        Some(Answer::Reject | Answer::RejectAll) => "rejected",
        None => "",
    })?;
    answer.ok_or_else(|| Stop::Cancelled.into())
}

fn meaning(key: char) -> Option<Answer> {
    match key {
        'a' | 'y' => Some(Answer::Accept),
        'r' | 'n' | 's' => Some(Answer::Reject),
        'A' => Some(Answer::AcceptAll),
        'q' => Some(Answer::RejectAll),
        _ => None,
    }
}

/// Gives `None` for Ctrl-C.
fn read_key() -> io::Result<Option<Answer>> {
    let wait = || loop {
        let Some(key) = event::read()?.as_key_press_event() else { continue };
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('c'), true) => return Ok(None),
            (KeyCode::Char('d'), true) | (KeyCode::Esc, _) => return Ok(Some(Answer::RejectAll)),
            (KeyCode::Char(key), false) if meaning(key).is_some() => return Ok(meaning(key)),
            _ => {}
        }
    };
    enable_raw_mode()?;
    let answer = wait();
    disable_raw_mode().and(answer)
}

/// Only a whole answer counts, so that no other word can accept a change.
fn read_line() -> io::Result<Answer> {
    let Some(line) = io::stdin().lines().next().transpose()? else { return Ok(Answer::RejectAll) };
    Ok(match line.trim_start_matches('\u{feff}').trim() {
        "accept" | "yes" => Answer::Accept,
        "quit" | "abort" => Answer::RejectAll,
        word => word.parse().ok().and_then(meaning).unwrap_or(Answer::Reject),
    })
}
