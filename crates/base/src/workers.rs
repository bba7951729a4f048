//! Shares jobs among threads. Where threads cannot be started, as in WebAssembly, the caller does all the jobs.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{mem, process, thread};

use rayon_core::{ThreadPool, ThreadPoolBuilder};

use crate::clock::Instant;

/// How long the caller waits for the last jobs without going to sleep, since waking takes about as long.
const SPIN_TIME: Duration = Duration::from_micros(200);

thread_local! {
    /// Threads are kept, since a list of jobs may take little longer than starting one. Each caller has its own,
    /// so that no session waits for another's work. The number is the process that started them.
    static POOL: Cell<Option<(ThreadPool, u32)>> = const { Cell::new(None) };
}

/// Does the jobs, starting them in order, on up to `threads` threads of which the caller's is one.
/// Each thread has a state of its own, and the states are returned.
pub fn share<Job, State: Send>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, Job) + Sync,
) -> Vec<State> {
    let threads = threads.min(jobs.size_hint().1.unwrap_or(usize::MAX));
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    on_threads(threads, || {
        let mut state = state();
        while let Some(job) = next() {
            work(&mut state, job);
        }
        state
    })
}

/// Runs some work on each of up to `threads` threads, of which the caller's is one, and gives the results.
pub fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    let results = Mutex::new(Vec::new());
    with_helpers(threads.saturating_sub(1), &|| {
        let result = work();
        results.lock().unwrap_or_else(PoisonError::into_inner).push(result);
    });
    results.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// Runs some work here, and on so many other threads if the system can spare them.
fn with_helpers(helpers: usize, work: &(dyn Fn() + Sync)) {
    if helpers == 0 {
        return work();
    }
    let kept = kept_pool().filter(|pool| pool.current_num_threads() >= helpers);
    let Some(pool) = kept.or_else(|| ThreadPoolBuilder::new().num_threads(helpers).build().ok()) else {
        return work();
    };
    let finished = AtomicUsize::new(0);
    pool.in_place_scope(|scope| {
        for _ in 0..helpers {
            scope.spawn(|_| {
                work();
                finished.fetch_add(1, Ordering::Relaxed);
            });
        }
        work();
        let start = Instant::now();
        while finished.load(Ordering::Relaxed) < helpers && start.elapsed() < SPIN_TIME {
            thread::yield_now();
        }
    });
    POOL.set(Some((pool, process::id())));
}

fn kept_pool() -> Option<ThreadPool> {
    let (pool, owner) = POOL.take()?;
    if owner == process::id() {
        return Some(pool);
    }
    // A fork, as by Python's `multiprocessing`, has copied the pool without its threads.
    mem::forget(pool);
    None
}

/// Starts `work` on up to `threads` other threads, does `own` here, and waits for them all.
/// `own` is told how many threads could be started.
pub fn beside<T>(threads: usize, work: impl Fn() + Sync, own: impl FnOnce(usize) -> T) -> T {
    /// What a main thread usually has.
    const STACK: usize = 8 << 20;
    if cfg!(target_family = "wasm") {
        return own(0);
    }
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().stack_size(STACK).spawn_scoped(scope, &work).ok();
        own((0..threads).map_while(start).count())
    })
}

/// Runs some work on a stack of so many bytes, if the system can spare one.
pub fn with_stack<T: Send>(bytes: usize, work: impl FnOnce() -> T + Send) -> Option<T> {
    if cfg!(target_family = "wasm") {
        return Some(stacker::grow(bytes, work));
    }
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work).ok()?;
        Some(worker.join().unwrap_or_else(|payload| std::panic::resume_unwind(payload)))
    })
}
