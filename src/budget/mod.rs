//! What long work may spend: time, memory and threads. It also carries cancellation and progress.

mod memory;

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::{Arc, OnceLock, Weak};
use std::thread;
use std::time::{Duration, Instant};

use crate::Fault;
use crate::code::Code;

/// How often a watched budget looks at the clock and at the memory in use.
const WATCH_INTERVAL: Duration = Duration::from_millis(10);

/// Requests smaller than this are left to the watcher, since measuring costs a system call.
const SMALL_REQUEST: u64 = 1 << 20;

/// The limits on a piece of work, and the means to stop it. Clones stop together.
///
/// The default has no time limit, half of the machine's memory and all of its cores.
#[derive(Clone, Default)]
pub struct Budget {
    stop: Arc<AtomicU8>,
    time: Option<Duration>,
    memory: Option<u64>,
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

/// Why work was stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    Cancelled = 1,
    Time = 2,
    Memory = 3,
}

impl Budget {
    /// Limits the time, which counts from the start of each run of a session, or from [`Budget::watch`].
    #[must_use]
    pub fn with_timeout(self, time: Duration) -> Budget {
        Budget { time: Some(time), ..self }
    }

    /// Limits, roughly, the bytes of memory that the process may use.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Budget {
        Budget { memory: Some(bytes), ..self }
    }

    /// Limits the threads that work at once.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Budget {
        Budget { threads: Some(threads), ..self }
    }

    /// Has long work report how far it has got. The observer is called often, from any thread.
    #[must_use]
    pub fn with_progress(self, observer: impl Fn(Progress<'_>) + Send + Sync + 'static) -> Budget {
        Budget { observer: Some(Arc::new(observer)), ..self }
    }

    /// Stops the work that is under way on this budget, from any thread.
    pub fn cancel(&self) {
        self.stop.store(Stop::Cancelled as u8, Ordering::Relaxed);
    }

    /// A budget with the same limits that stops only by itself, and reports no progress.
    pub(crate) fn apart(&self) -> Budget {
        Budget { stop: Arc::default(), observer: None, ..self.clone() }
    }

    /// Fails once the work should stop. This is one load from memory, so call it freely.
    #[inline]
    pub(crate) fn check(&self) -> Result<(), Stop> {
        match self.stop.load(Ordering::Relaxed) {
            0 => Ok(()),
            1 => Err(Stop::Cancelled),
            2 => Err(Stop::Time),
            _ => Err(Stop::Memory),
        }
    }

    /// Fails if this many more bytes would not fit. Ask before any allocation that input can inflate.
    #[inline]
    pub(crate) fn reserve(&self, bytes: u64) -> Result<(), Stop> {
        if bytes >= SMALL_REQUEST && bytes > self.memory_left() { Err(Stop::Memory) } else { self.check() }
    }

    /// The bytes that may still be taken. This costs a few microseconds.
    pub(crate) fn memory_left(&self) -> u64 {
        self.memory_limit().saturating_sub(memory::in_use())
    }

    pub(crate) fn memory_limit(&self) -> u64 {
        self.memory.unwrap_or_else(memory::default_limit)
    }

    /// How many threads may work at once.
    pub(crate) fn threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
        self.threads.map_or_else(cores, NonZeroUsize::get)
    }

    /// Reports on long work. The observer decides whether and when to show it.
    pub(crate) fn progress(&self, task: &str, fraction: Option<f64>) {
        if let Some(observer) = &self.observer {
            observer(Progress { task, fraction });
        }
    }

    /// Starts the clock, and a thread that enforces the time and memory limits until the guard is dropped.
    ///
    /// It also forgets any earlier stop. A session does this for each run; do it yourself around calls of an engine.
    pub fn watch(&self) -> Watch {
        self.stop.store(0, Ordering::Relaxed);
        let guard = Arc::new(());
        let (budget, alive) = (self.clone(), Arc::downgrade(&guard));
        // Without a thread to spare, `reserve` still refuses what cannot fit.
        let _ = thread::Builder::new().stack_size(1 << 17).spawn(move || budget.enforce(&alive));
        Watch { _alive: guard }
    }

    fn enforce(&self, alive: &Weak<()>) {
        let start = Instant::now();
        // The allocator may still hold what an earlier, stopped run freed: only growth counts then.
        let floor = memory::in_use() + 4 * SMALL_REQUEST;
        let stop = loop {
            thread::sleep(WATCH_INTERVAL);
            if alive.strong_count() == 0 {
                return;
            } else if self.time.is_some_and(|time| start.elapsed() >= time) {
                break Stop::Time;
            } else if memory::in_use() > self.memory_limit().max(floor) {
                break Stop::Memory;
            }
        };
        let _ = self.stop.compare_exchange(0, stop as u8, Ordering::Relaxed, Ordering::Relaxed);
    }
}

/// Keeps a budget's limits in force. See [`Budget::watch`].
#[derive(Debug)]
#[must_use = "the limits end when this is dropped"]
pub struct Watch {
    _alive: Arc<()>,
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("time", &self.time)
            .field("memory", &self.memory)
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
