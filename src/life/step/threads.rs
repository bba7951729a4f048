//! Shares the jobs of one step among threads, when there is enough to do.

use std::sync::{Mutex, PoisonError};
use std::thread;

use crate::budget::{Budget, Stop};

/// The work, in steps of one tile under Conway's rule, that pays for starting a thread. The tests
/// ask for far less, so that small patterns try the threads too.
const WORK_PER_THREAD: u64 = if cfg!(test) { 500 } else { 20_000 };

/// Does every job, in any order, unless the budget stops them. `work` is about what they cost together.
pub(super) fn share<T>(
    jobs: impl Iterator<Item = T> + Send,
    work: u64,
    budget: &Budget,
    run: impl Fn(T) + Sync,
) -> Result<(), Stop> {
    let threads = if work < 2 * WORK_PER_THREAD { 1 } else { budget.threads() };
    if threads == 1 {
        jobs.take_while(|_| budget.check().is_ok()).for_each(run);
        return budget.check();
    }
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let worker = || std::iter::from_fn(next).take_while(|_| budget.check().is_ok()).for_each(&run);
    thread::scope(|scope| {
        for _ in 1..(work / WORK_PER_THREAD).min(threads as u64) {
            // If a thread cannot be had, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    budget.check()
}
