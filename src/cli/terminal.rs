//! Remembers how the terminal was, so that it can be restored if a signal ends the process.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The escape sequences that undo what the REPL sets: bracketed paste.
pub(super) const UNDO_REPL: &str = "\x1b[?2004l\r\n";

/// The escape sequences that undo what the player sets: no line wrap, no cursor, and the alternate screen.
pub(super) const UNDO_PLAYER: &str = "\x1b[?7h\x1b[?25h\x1b[?1049l";

struct Saved {
    undo: &'static str,
    mode: Option<mode::Mode>,
}

/// A stack, since the REPL can start the player.
fn saved() -> MutexGuard<'static, Vec<Saved>> {
    static SAVED: Mutex<Vec<Saved>> = Mutex::new(Vec::new());
    SAVED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs work that changes the terminal's modes, and that changes them back itself if it returns.
pub(super) fn protect<T>(undo: &'static str, work: impl FnOnce() -> T) -> T {
    saved().push(Saved { undo, mode: mode::Mode::current() });
    let result = work();
    saved().pop();
    result
}

/// Undoes the changes of any work that is under way. Nothing more can be printed afterwards.
pub(super) fn restore() {
    let saved = saved();
    if saved.is_empty() || saved.iter().flat_map(|saved| &saved.mode).any(mode::Mode::is_in_background) {
        return;
    }
    saved.iter().rev().flat_map(|saved| &saved.mode).for_each(mode::Mode::set);
    let mut output = io::stdout().lock();
    if io::IsTerminal::is_terminal(&output) {
        // There is nobody to tell if the terminal has gone.
        let _ = saved.iter().rev().try_for_each(|saved| output.write_all(saved.undo.as_bytes()));
        let _ = output.flush();
    }
    std::mem::forget(output);
}

#[cfg(unix)]
mod mode {
    use std::fs::File;
    use std::io::{self, IsTerminal};
    use std::os::fd::{AsFd, OwnedFd};

    use rustix::termios::{self, OptionalActions, Termios};

    pub struct Mode(OwnedFd, Termios);

    impl Mode {
        pub fn current() -> Option<Mode> {
            let terminal = match io::stdin().is_terminal() {
                true => io::stdin().as_fd().try_clone_to_owned().ok()?,
                false => File::open("/dev/tty").ok()?.into(),
            };
            let settings = termios::tcgetattr(&terminal).ok()?;
            Some(Mode(terminal, settings))
        }

        /// After Ctrl-Z the terminal is the shell's, and changing it would suspend the process again.
        pub fn is_in_background(&self) -> bool {
            termios::tcgetpgrp(&self.0).is_ok_and(|group| group != rustix::process::getpgrp())
        }

        pub fn set(&self) {
            let _ = termios::tcsetattr(&self.0, OptionalActions::Now, &self.1);
        }
    }
}

/// A Windows shell sets the console's modes for itself.
#[cfg(not(unix))]
mod mode {
    pub struct Mode;

    impl Mode {
        pub fn current() -> Option<Mode> {
            Some(Mode)
        }

        pub fn is_in_background(&self) -> bool {
            false
        }

        pub fn set(&self) {}
    }
}
