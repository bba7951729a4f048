//! The limits on time, memory and threads, with cancellation and progress reports.

mod memory;
mod monitor;
#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{fmt, thread};

pub use self::monitor::Stop;
use self::monitor::{Limits, Monitor};
use crate::Fault;
use crate::code::Code;

/// Requests smaller than this are left to the monitor, since measuring costs a system call.
const SMALL_REQUEST: u64 = 1 << 20;

/// The limits on a piece of work, and the means to stop it. Clones stop together.
///
/// The default has no time limit, half of the available memory and all of the cores.
#[derive(Clone, Default)]
pub struct Budget {
    monitor: Arc<Monitor>,
    limits: Limits,
    threads: Option<NonZeroUsize>,
    observer: Option<Arc<Observer>>,
}

type Observer = dyn Fn(Progress<'_>) + Send + Sync;

/// How far a long piece of work has got.
#[derive(Clone, Copy, Debug)]
pub struct Progress<'a> {
    task: &'a str,
    fraction: Option<f64>,
}

impl Progress<'_> {
    /// What is being done, in a few words.
    pub fn task(&self) -> &str {
        self.task
    }

    /// The part that is done, from 0 to 1, if that can be known.
    pub fn fraction(&self) -> Option<f64> {
        self.fraction
    }
}

impl Budget {
    /// Limits the time. A session counts it from the start of each run. Given straight to an engine, the budget
    /// counts it from its first use, or from [`Budget::watch`].
    #[must_use]
    pub fn with_timeout(self, time: Duration) -> Budget {
        self.monitor.arm();
        Budget { limits: Limits { time: Some(time), ..self.limits }, ..self }
    }

    /// Limits, roughly, the bytes of memory that the process may use.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Budget {
        self.monitor.arm();
        Budget { limits: Limits { memory: Some(bytes), ..self.limits }, ..self }
    }

    /// Limits the threads that work at once.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Budget {
        Budget { threads: Some(threads), ..self }
    }

    /// Makes long work report its progress. The observer is called often, from any thread.
    #[must_use]
    pub fn with_progress(self, observer: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Budget {
        Budget { observer: Some(Arc::new(observer)), ..self }
    }

    /// Stops the work on this budget, from any thread. If none is under way, it stops the next.
    ///
    /// The budget can be used again once the cancelled run of a session, or the [`Watch`], has ended.
    pub fn cancel(&self) {
        self.monitor.cancel();
    }

    /// Cancels the work only if a [`Watch`] shows that some is under way, and says whether it did.
    pub fn cancel_if_watched(&self) -> bool {
        self.monitor.cancel_if_watched()
    }

    /// Why the work should stop, if it should. Unlike [`Budget::check`], this never starts the clock.
    pub fn stop(&self) -> Option<Stop> {
        self.monitor.stop()
    }

    /// A budget with the same limits that stops only by itself, and reports no progress.
    pub fn apart(&self) -> Budget {
        Budget { monitor: Arc::default(), observer: None, ..self.clone() }
    }

    /// Fails once the work should stop. This is one load from memory, so call it freely.
    #[inline]
    pub fn check(&self) -> Result<(), Stop> {
        self.monitor.check(&self.limits)
    }

    /// Fails if this many more bytes would not fit. Ask before any allocation that input can inflate.
    #[inline]
    pub fn reserve(&self, bytes: u64) -> Result<(), Stop> {
        if bytes >= SMALL_REQUEST && bytes > self.memory_left() { Err(Stop::Memory) } else { self.check() }
    }

    /// The bytes that may still be taken. This costs a few microseconds.
    pub fn memory_left(&self) -> u64 {
        memory::usage().left(self.memory_limit())
    }

    /// The bytes that the process holds now.
    pub fn memory_in_use(&self) -> u64 {
        memory::usage().resident
    }

    /// The most bytes that it may hold.
    pub fn memory_limit(&self) -> u64 {
        self.limits.memory()
    }

    /// How many threads may work at once.
    pub fn threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
        self.threads.map_or_else(cores, NonZeroUsize::get)
    }

    /// Reports on long work. The observer decides whether and when to show it.
    pub fn progress(&self, task: &str, fraction: Option<f64>) {
        if let Some(observer) = &self.observer {
            observer(Progress { task, fraction });
        }
    }

    /// Starts the clock again, and enforces the time and memory limits until the guard is dropped.
    ///
    /// A session does this for each run. Use it to give each call of an engine the full time.
    pub fn watch(&self) -> Watch {
        Watch { id: self.monitor.begin(self.limits), monitor: Arc::clone(&self.monitor) }
    }
}

/// Keeps a budget's limits in force. See [`Budget::watch`].
#[derive(Debug)]
#[must_use = "the limits end when this is dropped"]
pub struct Watch {
    monitor: Arc<Monitor>,
    id: u64,
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.monitor.end(self.id);
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time", &self.limits.time)
            .field("memory", &self.limits.memory)
            .finish_non_exhaustive()
    }
}

impl From<Stop> for Fault {
    fn from(stop: Stop) -> Fault {
        match stop {
            Stop::Cancelled => Fault::new(Code::Interrupted, "interrupted"),
            Stop::Time => Fault::new(Code::Timeout, "the time limit ran out")
                .help("`--timeout` sets the limit, in seconds"),
            Stop::Memory => Fault::new(Code::MemoryLimit, "this needs more memory than the limit allows")
                .help("`--max-memory` sets the limit, which is otherwise half of the machine's memory"),
        }
    }
}
