//! The standard streams: buffered output, diagnostics and progress.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::{Arc, Mutex, Once};
use std::thread;
use std::time::Duration;

use clap::ColorChoice;
use gardner_base::Budget;
use gardner_base::limits::Limit;
use gardner_picture::Style;
use gardner_picture::animation::Animation;

use super::options::{ErrorFormat, Options};
use super::progress::Bar;
use super::terminal;
use crate::host::{Host, in_background, lock, output_error, read_available_input, read_input};
use crate::source::{Diagnostic, Result};

/// The longest that output waits in its buffer.
const FLUSH_INTERVAL: Duration = Duration::from_millis(50);

/// Clones are the same console.
#[derive(Clone)]
pub(super) struct Console(Arc<Streams>);

struct Streams {
    output: Mutex<BufWriter<Stdout>>,
    is_terminal: bool,
    color: ColorChoice,
    format: ErrorFormat,
    bar: Bar,
    flusher: Once,
}

impl Console {
    pub fn new(options: &Options) -> Console {
        Console(Arc::new(Streams {
            output: Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout())),
            is_terminal: io::stdout().is_terminal(),
            color: options.color,
            format: options.error_format,
            bar: Bar::default(),
            flusher: Once::new(),
        }))
    }

    /// Shows a budget's progress, if standard error is a terminal.
    pub fn show_progress(&self, budget: Budget) -> Budget {
        if !io::stderr().is_terminal() || self.0.format == ErrorFormat::Json {
            return budget;
        }
        let console = self.clone();
        budget.with_progress(move |progress| {
            console.start_flusher();
            console.0.bar.report(progress);
        })
    }

    /// Prints a line of a command's own output.
    pub fn say(&self, line: &str) -> Result<()> {
        self.write(line).and_then(|()| self.write("\n")).map_err(|error| output_error(&error))
    }

    /// Prints bytes as they are.
    pub fn send(&self, bytes: &[u8]) -> Result<()> {
        lock(&self.0.output).write_all(bytes).map_err(|error| output_error(&error))
    }

    pub fn report(&self, diagnostic: &Diagnostic) {
        self.complain(&self.draw(diagnostic));
    }

    /// Reports without waiting for standard output, whose reader may have stalled.
    pub fn report_at_once(&self, diagnostic: &Diagnostic) {
        self.0.bar.clear();
        let _ = io::stderr().write_all(self.draw(diagnostic).as_bytes());
    }

    fn draw(&self, diagnostic: &Diagnostic) -> String {
        let is_terminal = io::stderr().is_terminal();
        let width = if is_terminal { columns() } else { 100 };
        match self.0.format {
            ErrorFormat::Human => diagnostic.draw(Style { colour: self.colour_on(is_terminal), width }),
            ErrorFormat::Json => diagnostic.to_json() + "\n",
        }
    }

    /// Writes to standard error, after whatever is waiting for standard output.
    pub fn complain(&self, text: &str) {
        let _ = self.flush();
        let _ = io::stderr().write_all(text.as_bytes());
    }

    pub fn flush(&self) -> Result<()> {
        self.0.bar.clear();
        lock(&self.0.output).flush().map_err(|error| output_error(&error))
    }

    pub fn has_colour(&self) -> bool {
        self.colour_on(self.0.is_terminal)
    }

    fn colour_on(&self, is_terminal: bool) -> bool {
        let refused = || std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) || is_dumb();
        self.0.color == ColorChoice::Always || self.0.color == ColorChoice::Auto && is_terminal && !refused()
    }

    fn write(&self, text: &str) -> io::Result<()> {
        if self.0.is_terminal {
            self.0.bar.clear();
            let mut output = lock(&self.0.output);
            return output.write_all(text.as_bytes()).and_then(|()| output.flush());
        }
        self.start_flusher();
        lock(&self.0.output).write_all(text.as_bytes())
    }

    /// Starts a thread that flushes buffered output during a long computation, and clears a stale bar.
    fn start_flusher(&self) {
        self.0.flusher.call_once(|| {
            let console = self.clone();
            let _ = in_background(move || {
                loop {
                    thread::sleep(FLUSH_INTERVAL);
                    console.0.bar.expire();
                    let _ = lock(&console.0.output).flush();
                }
            });
        });
    }
}

impl Host for Console {
    fn print(&mut self, text: &str) -> io::Result<()> {
        self.write(text)
    }

    fn eprint(&mut self, text: &str) -> io::Result<()> {
        self.complain(text);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        lock(&self.0.output).flush()
    }

    fn warn(&mut self, warning: &Diagnostic) {
        self.report(warning);
    }

    fn input(&mut self, budget: &Budget) -> Result<Vec<u8>> {
        Console::flush(self)?;
        read_input(Limit::File, budget)
    }

    fn available_input(&mut self, budget: &Budget) -> Result<Vec<u8>> {
        Console::flush(self)?;
        read_available_input(budget)
    }

    fn style(&self) -> Style {
        let width = if self.0.is_terminal { columns() } else { Style::PLAIN.width };
        Style { colour: self.has_colour(), width }
    }

    fn play(&mut self, animation: &mut dyn Animation, budget: &Budget) -> Result<Option<String>> {
        if !self.0.is_terminal || is_dumb() {
            return Ok(None);
        }
        Console::flush(self)?;
        terminal::protect(terminal::UNDO_PLAYER, || super::player::play(animation, self.has_colour(), budget))
    }
}

fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

fn columns() -> usize {
    let columns = crossterm::terminal::size().map_or(0, |(columns, _)| usize::from(columns));
    if columns == 0 { Style::PLAIN.width } else { columns }
}
