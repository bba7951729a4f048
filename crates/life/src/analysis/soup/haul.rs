//! The results of a run of consecutive soups, and how two such runs add up.

use std::cmp::Reverse;

use foldhash::HashMap;

use crate::analysis::census::{Census, ranked};

/// What some consecutive soups gave. Soups are known by their numbers, from 0.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Haul {
    /// How many soups ran.
    pub soups: u64,
    /// For each apgcode, its count and its first soups.
    objects: HashMap<String, (u64, Vec<u64>)>,
    /// The soups that did not settle, in order. They add nothing to the census.
    pub unsettled: Vec<u64>,
    /// Soups with their lifespans, the longest first.
    pub longest: Vec<(u64, u64)>,
    /// How many soups to keep for each object, and in `longest`.
    max_samples: usize,
    max_longest: usize,
}

impl Haul {
    pub(super) fn new(max_samples: usize, max_longest: usize) -> Haul {
        Haul { max_samples, max_longest, ..Haul::default() }
    }

    /// The objects of all the soups, counted.
    pub fn census(&self) -> Census {
        ranked(self.objects.iter().map(|(code, &(count, _))| (code.clone(), count)))
    }

    /// The first soups that gave an object of the census.
    pub fn samples(&self, code: &str) -> &[u64] {
        &self.objects[code].1
    }

    pub(super) fn add(&mut self, code: &str, soup: u64) {
        let (count, samples) = match self.objects.get_mut(code) {
            Some(entry) => entry,
            None => self.objects.entry(code.to_owned()).or_default(),
        };
        *count += 1;
        if samples.len() < self.max_samples && samples.last() != Some(&soup) {
            samples.push(soup);
        }
    }

    /// The lifespan that a later soup must have to be among the longest.
    pub(super) fn lifespan_to_reach(&self) -> u64 {
        match self.max_longest.checked_sub(1) {
            Some(last) => self.longest.get(last).map_or(0, |&(_, lifespan)| lifespan + 1),
            None => u64::MAX,
        }
    }

    /// Adds the soups that come next.
    pub(super) fn append(&mut self, next: Haul) {
        self.soups += next.soups;
        for (code, (count, samples)) in next.objects {
            let (total, first) = self.objects.entry(code).or_default();
            *total += count;
            first.extend(samples.into_iter().take(self.max_samples - first.len()));
        }
        self.unsettled.extend(next.unsettled);
        if !next.longest.is_empty() {
            self.longest.extend(next.longest);
            self.longest.sort_by_key(|&(soup, lifespan)| (Reverse(lifespan), soup));
            self.longest.truncate(self.max_longest);
        }
    }
}
