//! Remembers how the terminal was, so that it can be restored if a signal ends the process.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;

#[cfg(unix)]
use rustix::termios::{self, OptionalActions, Termios};

use crate::host::lock;

/// The escape sequences that undo what the REPL sets: bracketed paste.
pub(super) const UNDO_REPL: &str = "\x1b[?2004l\r\n";

/// The escape sequences that undo what the player sets: no line wrap, no cursor, and the alternate screen.
pub(super) const UNDO_PLAYER: &str = "\x1b[?7h\x1b[?25h\x1b[?1049l";

struct Saved {
    undo: &'static str,
    /// A Windows shell sets the console's modes for itself.
    #[cfg(unix)]
    mode: Option<(std::os::fd::OwnedFd, Termios)>,
}

/// A stack, since the REPL can start the player.
static SAVED: Mutex<Vec<Saved>> = Mutex::new(Vec::new());

/// Runs work that changes the terminal's modes, and that changes them back itself if it returns.
pub(super) fn protect<T>(undo: &'static str, work: impl FnOnce() -> T) -> T {
    lock(&SAVED).push(Saved {
        undo,
        #[cfg(unix)]
        mode: current_mode(),
    });
    let result = work();
    lock(&SAVED).pop();
    result
}

/// Undoes the changes of any work that is under way. Nothing more can be printed afterwards.
pub(super) fn restore() {
    let saved = lock(&SAVED);
    if saved.is_empty() {
        return;
    }
    #[cfg(unix)]
    for (terminal, settings) in saved.iter().rev().flat_map(|saved| &saved.mode) {
        // After Ctrl-Z the terminal is the shell's, and changing it would suspend the process again.
        if termios::tcgetpgrp(terminal).is_ok_and(|group| group != rustix::process::getpgrp()) {
            return;
        }
        let _ = termios::tcsetattr(terminal, OptionalActions::Now, settings);
    }
    let mut output = io::stdout().lock();
    if output.is_terminal() {
        // There is nobody to tell if the terminal has gone.
        let _ = saved.iter().rev().try_for_each(|saved| output.write_all(saved.undo.as_bytes()));
        let _ = output.flush();
    }
    std::mem::forget(output);
}

#[cfg(unix)]
fn current_mode() -> Option<(std::os::fd::OwnedFd, Termios)> {
    let terminal = match io::stdin().is_terminal() {
        true => std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().ok()?,
        false => std::fs::File::open("/dev/tty").ok()?.into(),
    };
    let settings = termios::tcgetattr(&terminal).ok()?;
    Some((terminal, settings))
}
