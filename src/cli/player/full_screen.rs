//! Puts the terminal in raw mode on its alternate screen, and restores it when dropped.

use std::io::{self, Write};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use gardner_picture::Style;
use gardner_picture::animation::Screen;

/// The lines at the top of a frame that stay when it is too tall, since they may hold an axis.
const HEAD: usize = 3;

pub(super) struct FullScreen {
    colour: bool,
}

impl FullScreen {
    pub fn enter(colour: bool) -> io::Result<FullScreen> {
        terminal::enable_raw_mode()?;
        let display = FullScreen { colour };
        execute!(io::stdout(), EnterAlternateScreen, Hide, DisableLineWrap)?;
        Ok(display)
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

impl Drop for FullScreen {
    fn drop(&mut self) {
        // There is nobody left to tell if the terminal has gone.
        let _ = execute!(io::stdout(), EnableLineWrap, Show, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}
