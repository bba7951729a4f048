//! Enforces time and memory limits by setting a flag that the work polls.
//!
//! A background thread reads the clock and the memory in use, so a poll is a single load. WebAssembly has no
//! threads, so there the polls take turns to do that.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::memory;
use crate::clock::Instant;

/// How often the thread takes its measurements.
const INTERVAL: Duration = Duration::from_millis(10);

/// The allocator may still hold what an earlier run freed. Work may always grow by this much, whatever its limit.
const LEAST_GROWTH: u64 = 4 << 20;

/// The states other than a [`Stop`].
const RUNNING: u8 = 0;
/// There are limits, and their clock starts at the first poll.
const ARMED: u8 = 4;

/// Why work was stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Someone called `cancel`, as Ctrl-C does.
    Cancelled = 1,
    /// The time is up.
    Time = 2,
    /// The memory is used up.
    Memory = 3,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Limits {
    pub time: Option<Duration>,
    pub memory: Option<u64>,
}

impl Limits {
    pub fn memory(&self) -> u64 {
        self.memory.unwrap_or_else(memory::default_limit)
    }
}

#[derive(Debug, Default)]
pub(super) struct Monitor {
    state: AtomicU8,
    #[cfg(target_family = "wasm")]
    polls: AtomicU8,
    jobs: Mutex<Jobs>,
}

#[derive(Debug, Default)]
struct Jobs {
    open: Vec<Job>,
    last_id: u64,
    has_thread: bool,
}

/// A stretch of work under one set of limits.
#[derive(Debug)]
struct Job {
    /// 0 for the job that a poll opens, which lasts until another begins.
    id: u64,
    limits: Limits,
    start: Instant,
    /// The memory in use at the first measurement.
    baseline: Option<u64>,
}

impl Monitor {
    #[inline]
    pub fn check(self: &Arc<Self>, limits: &Limits) -> Result<(), Stop> {
        #[cfg(target_family = "wasm")]
        if self.polls.fetch_add(1, Relaxed).is_multiple_of(64) {
            self.measure(&mut self.lock());
        }
        if self.state.load(Relaxed) == RUNNING { Ok(()) } else { self.check_slowly(limits) }
    }

    #[cold]
    #[inline(never)]
    fn check_slowly(self: &Arc<Self>, limits: &Limits) -> Result<(), Stop> {
        let has_limits = limits.time.is_some() || limits.memory.is_some();
        if has_limits && self.change(ARMED, RUNNING) {
            self.open(&mut self.lock(), 0, *limits);
        }
        self.stop().map_or(Ok(()), Err)
    }

    pub fn stop(&self) -> Option<Stop> {
        let state = self.state.load(Relaxed);
        [Stop::Cancelled, Stop::Time, Stop::Memory].into_iter().find(|&stop| stop as u8 == state)
    }

    /// Makes the next poll start the clock.
    pub fn arm(&self) {
        self.change(RUNNING, ARMED);
    }

    pub fn cancel(&self) {
        self.state.store(Stop::Cancelled as u8, Relaxed);
    }

    pub fn cancel_if_watched(&self) -> bool {
        let jobs = self.lock();
        jobs.open.iter().find(|job| job.id != 0).inspect(|_| self.cancel()).is_some()
    }

    /// Opens a job, and gives its id. A limit that was reached earlier is forgotten, but a cancellation is not.
    pub fn begin(self: &Arc<Self>, limits: Limits) -> u64 {
        let mut jobs = self.lock();
        jobs.open.retain(|job| job.id != 0);
        jobs.last_id += 1;
        let id = jobs.last_id;
        self.forget_limits_reached();
        self.open(&mut jobs, id, limits);
        id
    }

    pub fn end(&self, id: u64) {
        let mut jobs = self.lock();
        jobs.open.retain(|job| job.id != id);
        self.state.store(RUNNING, Relaxed);
    }

    fn forget_limits_reached(&self) {
        let _ = self
            .state
            .fetch_update(Relaxed, Relaxed, |state| (state != Stop::Cancelled as u8).then_some(RUNNING));
    }

    fn open(self: &Arc<Self>, jobs: &mut Jobs, id: u64, limits: Limits) {
        jobs.open.push(Job { id, limits, start: Instant::now(), baseline: None });
        if cfg!(target_family = "wasm") || jobs.has_thread {
            return;
        }
        let monitor = Arc::downgrade(self);
        let enforce = move || {
            while let Some(monitor) = monitor.upgrade() {
                let mut jobs = monitor.lock();
                monitor.measure(&mut jobs);
                jobs.has_thread = !jobs.open.is_empty();
                if !jobs.has_thread {
                    return;
                }
                drop(jobs);
                thread::sleep(INTERVAL);
            }
        };
        // Without a thread to spare, `Budget::reserve` still refuses what cannot fit.
        jobs.has_thread = thread::Builder::new().stack_size(1 << 17).spawn(enforce).is_ok();
    }

    fn measure(&self, jobs: &mut Jobs) {
        for job in &mut jobs.open {
            let usage = memory::usage();
            let has_grown = usage.resident > *job.baseline.get_or_insert(usage.resident) + LEAST_GROWTH;
            if job.limits.time.is_some_and(|time| job.start.elapsed() >= time) {
                self.change(RUNNING, Stop::Time as u8);
            } else if has_grown && usage.left(job.limits.memory()) == 0 {
                self.change(RUNNING, Stop::Memory as u8);
            }
        }
    }

    fn change(&self, from: u8, to: u8) -> bool {
        self.state.compare_exchange(from, to, Relaxed, Relaxed).is_ok()
    }

    fn lock(&self) -> MutexGuard<'_, Jobs> {
        self.jobs.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
