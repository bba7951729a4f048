//! Catagolue's soups, and a search through many of them on every core.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};

use dashu_int::IBig;
use foldhash::HashMap;
use sha2::{Digest, Sha256};

use super::ash::Separator;
use super::census::{Census, ranked};
use super::simulate::Simulator;
use super::stabilise::{Limits, stabilise};
use super::subject::{Subject, needs_apgcodes};
use crate::budget::Stop;
use crate::life::flat::{Flat, Placed, Tile};
use crate::life::{Pattern, Rule};
use crate::workers;
use crate::{Budget, Fault};

/// How many soups a thread takes at a time.
const BATCH: u64 = 16;

/// What a search found. Soups are known by their numbers, from 0.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Haul {
    pub census: Census,
    /// For each line of the census, the first soup that gave the object.
    pub samples: Vec<u64>,
    /// The soups that did not settle, in order. They add nothing to the census.
    pub unsettled: Vec<u64>,
}

impl Pattern {
    /// The 16×16 soup that Catagolue makes from a seed.
    pub(crate) fn hashsoup(seed: &str) -> Pattern {
        let Placed { at: (x, y), flat } = soup(seed);
        Pattern::from_flat(Rule::life(), IBig::ZERO, (x.into(), y.into()), flat)
    }
}

/// Each two bytes of the seed's SHA-256 are a row, with the high bit leftmost.
fn soup(seed: &str) -> Placed {
    let mut tile = Tile::EMPTY;
    for (row, bytes) in tile.0.iter_mut().zip(Sha256::digest(seed).chunks_exact(2)) {
        *row = u16::from_be_bytes([bytes[0], bytes[1]]).reverse_bits().into();
    }
    Flat::of_square(&[tile])
}

/// Takes the census of `soups` soups, given the seed for each number. Threads do not change the result.
pub(crate) fn soup_search(
    soups: u64,
    seed: impl Fn(u64) -> String + Sync,
    rule: &Rule,
    budget: &Budget,
) -> Result<Haul, Fault> {
    // Each soup runs on one thread, and only the search as a whole reports its progress.
    let quiet = budget.clone().with_threads(NonZeroUsize::MIN).with_progress(|_| {});
    needs_apgcodes("soup_search", rule)?;
    let subject = Subject::new(&Pattern::empty(rule.clone()), &quiet)?;
    let search = Search { soups, next: AtomicU64::new(0), seed, sim: subject.sim(), budget };
    let threads = (budget.threads() as u64).min(soups.div_ceil(BATCH));
    let mut tally = Tally::default();
    for part in workers::on_threads(threads as usize, || search.work()) {
        tally.merge(part?);
    }
    Ok(tally.into_haul())
}

struct Search<'a, F> {
    soups: u64,
    /// The first batch that no thread has taken.
    next: AtomicU64,
    seed: F,
    sim: Simulator<'a>,
    budget: &'a Budget,
}

impl<F: Fn(u64) -> String> Search<'_, F> {
    fn work(&self) -> Result<Tally, Stop> {
        let give_up = |_: &Stop| self.next.store(self.soups.div_ceil(BATCH), Ordering::Relaxed);
        self.take_batches().inspect_err(give_up)
    }

    fn take_batches(&self) -> Result<Tally, Stop> {
        let (mut separator, mut tally) = (Separator::new(self.sim), Tally::default());
        loop {
            let first = self.next.fetch_add(1, Ordering::Relaxed).saturating_mul(BATCH);
            if first >= self.soups {
                return Ok(tally);
            }
            for number in first..self.soups.min(first.saturating_add(BATCH)) {
                let fate = stabilise(&soup(&(self.seed)(number)), Limits::DEFAULT, &mut separator)?.fate;
                if !fate.count(self.sim, |code| tally.add(code, 1, number))? {
                    tally.unsettled.push(number);
                }
            }
            self.budget.progress("searching soups", Some(first as f64 / self.soups as f64));
        }
    }
}

/// What one thread has found.
#[derive(Default)]
struct Tally {
    /// For each apgcode, its count and its first soup.
    objects: HashMap<String, (u64, u64)>,
    unsettled: Vec<u64>,
}

impl Tally {
    fn add(&mut self, code: &str, count: u64, soup: u64) {
        if let Some((total, first)) = self.objects.get_mut(code) {
            (*total, *first) = (*total + count, soup.min(*first));
        } else {
            self.objects.insert(code.to_owned(), (count, soup));
        }
    }

    fn merge(&mut self, other: Tally) {
        other.objects.iter().for_each(|(code, &(count, first))| self.add(code, count, first));
        self.unsettled.extend(other.unsettled);
    }

    fn into_haul(mut self) -> Haul {
        let census = ranked(self.objects.iter().map(|(code, &(count, _))| (code.clone(), count)));
        let samples = census.iter().map(|(code, _)| self.objects[code].1).collect();
        self.unsettled.sort_unstable();
        Haul { census, samples, unsettled: self.unsettled }
    }
}
