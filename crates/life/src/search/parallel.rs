//! Shares the search tree among threads. They take the earliest subtrees first, and the earliest solution wins.

use std::collections::BTreeSet;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use gardner_base::{Budget, Fault, workers};

use super::problem::Problem;
use super::solver::{Path, Pause, Solver};

/// The steps between two looks at the budget and at the other threads: about a millisecond.
const SLICE: u32 = 1 << 12;

/// The most subtrees that may wait for a thread.
const MAX_WAITING: usize = 256;

/// Takes a solution: its place in the order of the tree, and which variables are alive.
type Report<'a> = &'a (dyn Fn(Path, Vec<bool>) -> Result<(), Fault> + Sync);

#[derive(Default)]
struct Shared {
    waiting: BTreeSet<Path>,
    /// How many threads are in a subtree, and so may yet add to `waiting`.
    busy: usize,
    /// The earliest solution so far, if only one is wanted.
    first: Option<Path>,
    steps: u64,
    fault: Option<Fault>,
}

struct Search<'a> {
    problem: &'a Problem<'a>,
    all: bool,
    report: Report<'a>,
    budget: &'a Budget,
    shared: Mutex<Shared>,
    changed: Condvar,
}

/// Reports `all` solutions, or else the first and perhaps some later ones. They come in any order.
pub(super) fn solve(
    problem: &Problem<'_>,
    all: bool,
    report: Report<'_>,
    budget: &Budget,
) -> Result<(), Fault> {
    let shared = Mutex::new(Shared { waiting: [Path::new()].into(), ..Shared::default() });
    let search = Search { problem, all, report, budget, shared, changed: Condvar::new() };
    workers::on_threads(budget.threads(), || search.work());
    search.lock().fault.take().map_or(Ok(()), Err)
}

impl Search<'_> {
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        let Some(mut solver) = Solver::new(self.problem) else { return };
        // A slice may span many small subtrees.
        let mut steps = SLICE;
        while let Some(path) = self.next_subtree() {
            solver.enter(&path);
            let fault = self.explore(&mut solver, &path, &mut steps).err();
            let mut shared = self.lock();
            (shared.busy, shared.fault) = (shared.busy - 1, shared.fault.take().or(fault));
            self.changed.notify_all();
        }
    }

    /// Waits for a subtree, until no thread can make another.
    fn next_subtree(&self) -> Option<Path> {
        let mut shared = self.lock();
        while shared.fault.is_none() {
            match shared.waiting.pop_first() {
                Some(path) if self.is_too_late(&path, &shared) => {}
                Some(path) => {
                    shared.busy += 1;
                    return Some(path);
                }
                None if shared.busy == 0 => break,
                None => shared = self.changed.wait(shared).unwrap_or_else(PoisonError::into_inner),
            }
        }
        None
    }

    /// Whether the one solution that is wanted has been found before this subtree.
    fn is_too_late(&self, path: &Path, shared: &Shared) -> bool {
        shared.first.as_ref().is_some_and(|found| found < path)
    }

    fn explore(&self, solver: &mut Solver<'_>, root: &Path, steps: &mut u32) -> Result<(), Fault> {
        loop {
            self.budget.check()?;
            match solver.run(steps) {
                Pause::Exhausted => return Ok(()),
                Pause::Solution => {
                    (self.report)(solver.path(), solver.solution())?;
                    if !self.all {
                        let first = &mut self.lock().first;
                        *first = first.take().into_iter().chain([solver.path()]).min();
                        return Ok(());
                    }
                }
                Pause::OutOfSteps => {
                    *steps = SLICE;
                    let mut shared = self.lock();
                    if self.is_too_late(root, &shared) {
                        return Ok(());
                    }
                    shared.steps += u64::from(SLICE);
                    self.budget
                        .progress(&format!("searching: {} million steps", shared.steps / 1_000_000), None);
                    let room = if self.budget.threads() > 1 { MAX_WAITING - shared.waiting.len() } else { 0 };
                    shared.waiting.extend(std::iter::from_fn(|| solver.split_off()).take(room));
                    self.changed.notify_all();
                }
            }
        }
    }
}
