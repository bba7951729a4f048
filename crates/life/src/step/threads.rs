//! Shares the jobs of one step among threads, when there is enough to do.

use gardner_base::{Budget, Stop, workers};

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
    let jobs = jobs.take_while(|_| budget.check().is_ok());
    match thread_count(work, budget) {
        1 => jobs.for_each(run),
        threads => drop(workers::share(threads, jobs, || (), |(), job| run(job))),
    }
    budget.check()
}

/// The number of threads that so much work is shared among.
pub(super) fn thread_count(work: u64, budget: &Budget) -> usize {
    match (work / WORK_PER_THREAD) as usize {
        ..=1 => 1,
        worth => worth.min(budget.threads()),
    }
}
