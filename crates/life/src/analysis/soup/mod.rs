//! A search through Catagolue's soups on every core.

mod hashsoup;
mod haul;
mod linear;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use dashu_int::IBig;
use gardner_base::clock::Instant;
use gardner_base::{Budget, Fault, Stop, workers};

pub use self::hashsoup::SoupSymmetry;
pub use self::haul::Haul;
use super::ash::Separator;
use super::simulate::Simulator;
use super::stabilise::{Fate, Limits, stabilise};
use super::subject::{Subject, needs_apgcodes};
use super::verdict::Verdict;
use crate::flat::Placed;
use crate::{Pattern, Rule};

/// The most soups that a thread takes at a time.
const BATCH: u64 = 64;

const REPORT_INTERVAL: Duration = Duration::from_millis(200);

impl Pattern {
    /// The soup that Catagolue makes from a seed.
    pub fn hashsoup(seed: &str, symmetry: SoupSymmetry, budget: &Budget) -> Result<Pattern, Stop> {
        let Placed { at: (x, y), flat } = symmetry.soup(seed, budget)?;
        Ok(Pattern::from_flat(Rule::life(), IBig::ZERO, (x.into(), y.into()), flat))
    }
}

/// Which soups to run, and what to record.
pub struct SoupSearch<'a> {
    /// How many soups to run.
    pub soups: u64,
    /// The seed for each number from 0.
    pub seed: &'a (dyn Fn(u64) -> String + Sync),
    /// The symmetry of each soup.
    pub symmetry: SoupSymmetry,
    /// How far to follow each one.
    pub limits: Limits,
    /// How many of the longest-lived soups to keep, and how many soups for each object.
    pub longest: usize,
    /// How many seeds to keep for each object.
    pub samples: usize,
    /// Whether to count soups that grow linearly.
    pub growth: bool,
}

impl SoupSearch<'_> {
    /// Threads do not change the result. If the budget runs out, the haul covers the soups up to some number.
    pub fn run(&self, rule: &Rule, budget: &Budget) -> Result<(Haul, Option<Stop>), Fault> {
        needs_apgcodes("soup_search", rule)?;
        // Each soup runs on one thread, and only the search as a whole reports its progress.
        let quiet = budget.clone().with_threads(NonZeroUsize::MIN).with_progress(|_| {});
        let subject = Subject::new(&Pattern::empty(rule.clone()), &quiet)?;
        let shared = Mutex::new(Shared { total: self.empty_haul(), ..Shared::default() });
        let run = Run {
            search: self,
            sim: subject.sim(),
            budget,
            started: Instant::now(),
            done: AtomicU64::new(0),
            shared,
        };
        workers::on_threads((budget.threads() as u64).min(self.soups) as usize, || run.work());
        let Shared { total, stop, .. } = std::mem::take(&mut *run.lock());
        Ok((total, stop))
    }

    fn empty_haul(&self) -> Haul {
        Haul::new(self.samples, self.longest)
    }

    /// Adds one soup to a haul, with its lifespan if that is at least `long_lived`.
    fn add(
        &self,
        number: u64,
        long_lived: u64,
        separator: &mut Separator<'_>,
        haul: &mut Haul,
    ) -> Result<(), Stop> {
        let sim = separator.sim;
        let soup = self.symmetry.soup(&(self.seed)(number), sim.budget)?;
        let run = stabilise(&soup, self.limits, separator)?;
        if let Some(objects) = run.fate.objects(sim)? {
            // All that can be interrupted comes first, so that a haul never holds a part of a soup.
            let parts =
                objects.iter().map(|object| object.species.parts(sim)).collect::<Result<Vec<_>, _>>()?;
            let lifespan = if run.time >= long_lived { Verdict::of(&run, &soup, sim)?.start() } else { None };
            haul.longest.extend(lifespan.map(|lifespan| (number, lifespan)));
            parts.into_iter().flatten().for_each(|part| haul.add(&part.code, number));
        } else if let (Fate::Growth(growth), true) = (&run.fate, self.growth)
            && let Some(codes) = linear::codes(growth, separator)?
        {
            codes.iter().for_each(|code| haul.add(code, number));
        } else {
            haul.unsettled.push(number);
        }
        haul.soups += 1;
        Ok(())
    }
}

struct Run<'a> {
    search: &'a SoupSearch<'a>,
    sim: Simulator<'a>,
    budget: &'a Budget,
    started: Instant,
    done: AtomicU64,
    shared: Mutex<Shared>,
}

#[derive(Default)]
struct Shared {
    /// The first soup that no thread has taken.
    next: u64,
    /// The soups from 0 up to the first that is not finished.
    total: Haul,
    /// Batches that wait for an earlier one, by their first soups.
    waiting: BTreeMap<u64, Haul>,
    stop: Option<Stop>,
}

impl Run<'_> {
    fn lock(&self) -> MutexGuard<'_, Shared> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) {
        let (mut separator, mut reported) = (Separator::new(self.sim), self.started);
        while let Some((mut batch, long_lived)) = self.next_batch() {
            let (first, mut haul) = (batch.start, self.search.empty_haul());
            let outcome = batch.try_for_each(|number| {
                self.search.add(number, long_lived, &mut separator, &mut haul)?;
                let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
                if reported.elapsed() >= REPORT_INTERVAL {
                    reported = Instant::now();
                    self.report(done);
                }
                Ok(())
            });
            let shared = &mut *self.lock();
            shared.stop = shared.stop.or(outcome.err());
            shared.waiting.insert(first, haul);
            while let Some(next) = shared.waiting.remove(&shared.total.soups) {
                shared.total.append(next);
            }
        }
    }

    /// Some soups to run, and the lifespan that one needs to be among the longest.
    fn next_batch(&self) -> Option<(Range<u64>, u64)> {
        let mut shared = self.lock();
        let (first, left) = (shared.next, self.search.soups - shared.next);
        // Batches shrink towards the end, so that the threads finish together.
        shared.next += left.div_ceil(4 * self.budget.threads() as u64).min(BATCH);
        (left > 0 && shared.stop.is_none()).then(|| (first..shared.next, shared.total.lifespan_to_reach()))
    }

    fn report(&self, done: u64) {
        let rate = done as f64 / self.started.elapsed().as_secs_f64();
        let left = match ((self.search.soups - done) as f64 / rate) as u64 {
            seconds @ ..120 => format!("{seconds} s"),
            seconds @ ..7200 => format!("{} min", seconds / 60),
            seconds => format!("{} h", seconds / 3600),
        };
        let task = format!("searching soups: {rate:.0} a second, {left} left");
        self.budget.progress(&task, Some(done as f64 / self.search.soups as f64));
    }
}
