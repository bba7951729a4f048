//! How the core reaches the world outside it.
//!
//! The command line, the test runner, the language server and embedders differ only in their [`Host`].

mod capture;
mod disk;
mod error;
mod file_system;
mod glob;
mod invocation;
mod memory;
mod native;
#[cfg(not(target_family = "wasm"))]
mod program;
mod replace;
mod stream;

use std::io;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use gardner_base::Budget;
use gardner_picture::Style;
use gardner_picture::animation::Animation;
use gardner_timeline::Reading;

pub(crate) use self::capture::Capture;
pub(crate) use self::disk::Disk;
#[cfg(feature = "cli")]
pub(crate) use self::error::io_error;
pub(crate) use self::error::output_error;
pub use self::file_system::{FileKind, FileSystem};
pub(crate) use self::invocation::Invocation;
pub use self::memory::MemoryFiles;
#[cfg(feature = "cli")]
pub(crate) use self::program::end_programs;
#[cfg(feature = "cli")]
pub(crate) use self::replace::abandon_writes;
#[cfg(feature = "cli")]
pub(crate) use self::stream::{in_background, read_available_input, read_input};
use crate::source::{Diagnostic, Result};
use crate::value::Value;

/// Locks a mutex even if a thread has panicked with it, since the clean-up must still run.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) trait Host {
    /// Writes to standard output.
    fn print(&mut self, text: &str) -> io::Result<()>;

    /// Writes a text in which some ranges are drawings of values. A host that can show images uses those instead.
    fn print_drawings(&mut self, text: &str, _: &[(Range<usize>, &Value)], _: Reading) -> io::Result<()> {
        self.print(text)
    }

    /// Says that the next output is a value at the top level, which a notebook shows as the cell's result.
    fn echo_follows(&mut self) {}

    /// Writes to standard error.
    fn eprint(&mut self, text: &str) -> io::Result<()>;

    /// Writes any output that is waiting in a buffer.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn warn(&mut self, warning: &Diagnostic);

    /// All of standard input that has not been read yet.
    fn input(&mut self, budget: &Budget) -> Result<Vec<u8>>;

    /// As much of that as has arrived. It is empty only at the end.
    fn available_input(&mut self, budget: &Budget) -> Result<Vec<u8>> {
        self.input(budget)
    }

    /// What standard output can show.
    fn style(&self) -> Style {
        Style::PLAIN
    }

    /// Whether an animation is to be a GIF for [`Host::show_gif`].
    fn shows_gifs(&self) -> bool {
        false
    }

    fn show_gif(&mut self, _: Vec<u8>) {}

    /// Plays an animation, and gives the frame that it stopped at; or none, if there is no screen for it.
    fn play(&mut self, _: &mut dyn Animation, _: &Budget) -> Result<Option<String>> {
        Ok(None)
    }
}
