//! How the core reaches the world outside it.
//!
//! The command line, the snapshot runner, the language server and embedders differ only in their [`Host`].

mod capture;
mod disk;
mod glob;
mod stream;

use std::io;

pub(crate) use self::capture::Capture;
pub(crate) use self::disk::{Disk, io_error};
pub(crate) use self::stream::read_stream;
use crate::Budget;
use crate::picture::Style;
use crate::picture::animation::Animation;
use crate::source::{Diagnostic, Result};

pub(crate) trait Host {
    /// Writes to standard output.
    fn print(&mut self, text: &str) -> io::Result<()>;

    /// Writes to standard error.
    fn eprint(&mut self, text: &str);

    fn warn(&mut self, warning: &Diagnostic);

    /// All of standard input.
    fn input(&mut self, budget: &Budget) -> Result<Vec<u8>>;

    /// What standard output can show.
    fn style(&self) -> Style {
        Style::PLAIN
    }

    /// Plays an animation, and gives the frame that it stopped at; or none, if there is no screen for it.
    fn play(&mut self, _: &mut dyn Animation, _: &Budget) -> Result<Option<String>> {
        Ok(None)
    }
}

/// The error for failing to print. When nobody reads the output any more, the script just ends.
pub(crate) fn output_error(error: &io::Error) -> Diagnostic {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Diagnostic::exit(0),
        _ => io_error("write", "standard output", error),
    }
}
