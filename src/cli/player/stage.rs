//! Takes over the terminal, and gives it back however the show ends.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

use crate::picture::Style;
use crate::picture::animation::Screen;

/// The lines at the top of a frame that stay when it is too tall, since they may hold an axis.
const HEAD: usize = 3;

/// A signal that would end the process waits here while the stage is up.
static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { at_once: Arc::new(AtomicBool::new(true)), waiting: Arc::default() };
    for &signal in TERM_SIGNALS.iter().filter(|&&signal| signal != signal_hook::consts::SIGINT) {
        // If this fails, the signal still does what it always did.
        let _ = flag::register_conditional_default(signal, Arc::clone(&signals.at_once))
            .and_then(|_| flag::register_usize(signal, Arc::clone(&signals.waiting), signal as usize));
    }
    signals
});

struct Signals {
    at_once: Arc<AtomicBool>,
    waiting: Arc<AtomicUsize>,
}

/// Whether the process has been told to end, which it does once the stage is dropped.
pub(super) fn must_end() -> bool {
    SIGNALS.waiting.load(Ordering::SeqCst) != 0
}

pub(super) struct Stage {
    colour: bool,
}

impl Stage {
    pub fn enter(colour: bool) -> io::Result<Stage> {
        terminal::enable_raw_mode()?;
        SIGNALS.at_once.store(false, Ordering::SeqCst);
        let stage = Stage { colour };
        execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap)?;
        Ok(stage)
    }

    /// It has at least two lines.
    pub fn screen(&self) -> Screen {
        let (columns, lines) =
            terminal::size().ok().filter(|&(columns, lines)| columns > 0 && lines > 1).unwrap_or((80, 24));
        Screen { style: Style { colour: self.colour, width: columns.into() }, lines: lines.into() }
    }

    /// A frame goes out in one write, so that it does not flicker.
    pub fn show(&self, frame: &str, status: &str) -> io::Result<()> {
        let room = self.screen().lines - 1;
        let mut lines: Vec<&str> = frame.lines().collect();
        let (head, excess) = (HEAD.min(room), lines.len().saturating_sub(room));
        if excess > 0 {
            lines.drain(head..head + excess);
        }
        lines.resize(room, "");
        let status = if self.colour { format!("\x1b[2m{status}\x1b[0m") } else { status.to_owned() };
        let mut bytes = Vec::new();
        for (row, line) in (0..).zip(lines.into_iter().chain([status.as_str()])) {
            queue!(bytes, MoveTo(0, row), Clear(ClearType::UntilNewLine), Print(line))?;
        }
        io::stdout().write_all(&bytes)?;
        io::stdout().flush()
    }
}

impl Drop for Stage {
    fn drop(&mut self) {
        // There is nobody left to tell if the terminal has gone.
        let _ = execute!(io::stdout(), EnableLineWrap, Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
        SIGNALS.at_once.store(true, Ordering::SeqCst);
        if must_end() {
            let _ = low_level::emulate_default_handler(SIGNALS.waiting.load(Ordering::SeqCst) as i32);
        }
    }
}
