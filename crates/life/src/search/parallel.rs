//! Shares the search tree among threads. They take the earliest subtrees first, and the earliest solution wins.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use gardner_base::{Budget, Stop, workers};

use super::problem::Problem;
use super::solver::{Path, Pause, Solver};

/// The steps between two looks at the budget and at the other threads: about a millisecond.
const SLICE: u32 = 1 << 12;

/// The most subtrees that may wait for a thread.
const MAX_WAITING: usize = 256;

#[derive(Default)]
struct Shared {
    waiting: BTreeSet<Path>,
    /// How many threads are in a subtree, and so may yet add to `waiting`.
    busy: usize,
    solutions: BTreeMap<Path, Vec<bool>>,
    steps: u64,
    stop: Option<Stop>,
}

struct Search<'a> {
    problem: &'a Problem<'a>,
    all: bool,
    budget: &'a Budget,
    shared: Mutex<Shared>,
    changed: Condvar,
}

/// The first solution or all of them, in the order of the tree. Each says which variables are alive.
pub(super) fn solutions(problem: &Problem<'_>, all: bool, budget: &Budget) -> Result<Vec<Vec<bool>>, Stop> {
    let shared = Mutex::new(Shared { waiting: [Path::new()].into(), ..Shared::default() });
    let search = Search { problem, all, budget, shared, changed: Condvar::new() };
    workers::on_threads(budget.threads(), || search.work());
    let Shared { solutions, stop, .. } = std::mem::take(&mut *search.lock());
    stop.map_or_else(|| Ok(solutions.into_values().take(if all { usize::MAX } else { 1 }).collect()), Err)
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
            let stop = self.explore(&mut solver, &path, &mut steps).err();
            let mut shared = self.lock();
            (shared.busy, shared.stop) = (shared.busy - 1, shared.stop.or(stop));
            self.changed.notify_all();
        }
    }

    /// Waits for a subtree, until no thread can make another.
    fn next_subtree(&self) -> Option<Path> {
        let mut shared = self.lock();
        while shared.stop.is_none() {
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
        !self.all && shared.solutions.first_key_value().is_some_and(|(found, _)| found < path)
    }

    fn explore(&self, solver: &mut Solver<'_>, root: &Path, steps: &mut u32) -> Result<(), Stop> {
        loop {
            self.budget.check()?;
            match solver.run(steps) {
                Pause::Exhausted => return Ok(()),
                Pause::Solution => {
                    self.lock().solutions.insert(solver.path(), solver.solution());
                    if !self.all {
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
