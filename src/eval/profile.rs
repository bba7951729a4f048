//! A sampling profiler. The machine says which op it is running, and a thread looks at that regularly.

use std::fmt;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use foldhash::HashMap;

use super::Interpreter;
use super::bytecode::Address;
use super::probe::Probe;
use crate::source::{Location, printable};

const INTERVAL: Duration = Duration::from_micros(500);

const ROWS_SHOWN: usize = 15;

/// The most characters of a line that are shown.
const QUOTED: usize = 60;

/// A profile that is being taken.
pub(crate) struct Sampler {
    /// Dropping this stops the thread.
    running: Sender<()>,
    thread: Option<JoinHandle<HashMap<(u32, Address), u64>>>,
}

/// The lines that took the most time or copied the most, in that order.
pub(crate) struct Profile(Vec<Line>);

struct Line {
    /// Of some op on it.
    place: Location,
    samples: u64,
    copied: u64,
}

impl Interpreter {
    /// Starts to profile the next script that runs.
    pub fn start_profile(&mut self) -> Sampler {
        let (probe, (running, stopped)) = (Probe::default(), mpsc::channel());
        self.memory.probe = Some(probe.clone());
        self.memory.copies.bytes.clear();
        let sample = move || {
            let mut samples = HashMap::default();
            while stopped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                probe.get().into_iter().for_each(|op| *samples.entry(op).or_default() += 1);
            }
            samples
        };
        Sampler { running, thread: thread::Builder::new().spawn(sample).ok() }
    }

    pub fn finish_profile(&mut self, Sampler { running, thread }: Sampler) -> Profile {
        drop(running);
        self.memory.probe = None;
        let samples = thread.and_then(|thread| thread.join().ok()).unwrap_or_default();
        let samples = samples.iter().map(|(op, &count)| (op, count, 0));
        let copies = self.memory.copies.bytes.iter().map(|(op, &bytes)| (op, 0, bytes));
        let mut lines = HashMap::default();
        for (&(chunk, address), samples, copied) in samples.chain(copies) {
            let [place, ..] = self.program.chunks[chunk as usize].code.places(address);
            let key = (Arc::as_ptr(&place.source), place.position().0);
            let line = lines.entry(key).or_insert(Line { place, samples: 0, copied: 0 });
            (line.samples, line.copied) = (line.samples + samples, line.copied + copied);
        }
        let mut lines: Vec<Line> = lines.into_values().collect();
        lines.sort_by_key(|line| (std::cmp::Reverse((line.samples, line.copied)), line.place.span.start));
        Profile(lines)
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return writeln!(f, "That was too quick to profile.");
        }
        let total = self.0.iter().map(|line| line.samples).sum::<u64>().max(1);
        let shown = &self.0[..self.0.len().min(ROWS_SHOWN)];
        let width = shown.iter().map(|line| line.name().chars().count()).max().unwrap_or(0);
        writeln!(f, "{:>6}  {:>9}  line", "time", "copied")?;
        for line in shown {
            let share = 100.0 * line.samples as f64 / total as f64;
            writeln!(
                f,
                "{share:5.1}%  {:>9}  {:width$}  {}",
                bytes(line.copied),
                line.name(),
                line.quoted()
            )?;
        }
        Ok(())
    }
}

impl Line {
    fn name(&self) -> String {
        format!("{}:{}", printable(self.place.source.name()), self.place.position().0)
    }

    fn quoted(&self) -> String {
        let source = &self.place.source;
        let text = source.line(self.place.position().0 - 1).map_or("", |line| source.text()[line].trim());
        let start: String = text.chars().take(QUOTED).collect();
        format!("{}{}", printable(&start), if start.len() < text.len() { "…" } else { "" })
    }
}

fn bytes(count: u64) -> String {
    match [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")].into_iter().find(|&(unit, _)| count as f64 >= unit) {
        Some((unit, name)) => format!("{:.1} {name}", count as f64 / unit),
        None => format!("{count} B"),
    }
}
