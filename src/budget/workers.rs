//! Shares a list of jobs out among threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

/// Does the jobs, starting them in order, on up to `threads` threads of which the caller's is one.
/// Each thread has a state of its own, and the states are returned.
pub(crate) fn share<Job, State: Send>(
    threads: usize,
    jobs: impl Iterator<Item = Job> + Send,
    state: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, Job) + Sync,
) -> Vec<State> {
    let helpers = threads.min(jobs.size_hint().1.unwrap_or(usize::MAX)).saturating_sub(1);
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).next();
    let run = || {
        let mut state = state();
        while let Some(job) = next() {
            work(&mut state, job);
        }
        state
    };
    thread::scope(|scope| {
        // If the system has no thread to spare, the others do its share.
        let helpers: Vec<_> =
            (0..helpers).map_while(|_| thread::Builder::new().spawn_scoped(scope, run).ok()).collect();
        let mut states = vec![run()];
        states.extend(helpers.into_iter().map(|helper| helper.join().expect("jobs do not panic")));
        states
    })
}
