//! The index of a map: from a key's hash to the number of its entry.
//!
//! This is plain linear probing. In a large map a look-up is all cache misses, so a slot is only four bytes,
//! and is one miss where a table that keeps its control bytes apart, as the standard library's does, has two.

use crate::pages::Pages;

#[derive(Clone, Default)]
pub(super) struct Slots {
    /// The slots, and then as many words for the entries' hashes. There are a power of two of each, or none,
    /// and never more than half of the slots are taken.
    ///
    /// The bits of a hash that choose its slot need not be kept there, so they hold its entry's number plus one.
    words: Pages<u32>,
    taken: usize,
}

const FREE: u32 = 0;

impl Slots {
    pub fn len(&self) -> usize {
        self.taken
    }

    /// The entries whose keys may have this hash.
    #[inline]
    pub fn with_hash(&self, hash: u32) -> impl Iterator<Item = usize> {
        let slots = &self.words[..self.words.len() / 2];
        let mask = mask_for(slots);
        let run = positions(hash, mask).map_while(|at| slots.get(at).filter(|&&slot| slot != FREE));
        run.filter(move |&slot| (slot ^ hash) & !mask == 0).map(move |&slot| entry_in(slot, mask))
    }

    /// The hash of an entry's key. For one that was removed, it is any number.
    #[inline]
    pub fn hash_of(&self, entry: usize) -> u32 {
        self.words[self.words.len() / 2 + entry]
    }

    /// Adds an entry whose number is higher than any other's.
    #[inline]
    pub fn insert(&mut self, hash: u32, entry: usize) {
        self.taken += 1;
        let needed = (2 * self.taken).max(entry + 2);
        if 2 * needed > self.words.len() {
            self.rebuild(needed, |entry| entry);
        }
        place(&mut self.words, hash, entry);
    }

    pub fn remove(&mut self, hash: u32, entry: usize) {
        let (slots, hashes) = halves(&mut self.words);
        let mask = mask_for(slots);
        let mut run = positions(hash, mask);
        let Some(mut hole) = run.find(|&at| slots[at] & mask == entry as u32 + 1) else { return };
        // Later slots move back into the hole if they belong at or before it, so that no run is broken.
        for at in run {
            let behind = |from: usize| at.wrapping_sub(from) & mask as usize;
            if slots[at] == FREE {
                break;
            } else if behind(hashes[entry_in(slots[at], mask)] as usize) >= behind(hole) {
                (slots[hole], hole) = (slots[at], at);
            }
        }
        slots[hole] = FREE;
        self.taken -= 1;
    }

    /// Gives each entry the number that is listed under its old one, and leaves no gaps.
    pub fn renumber(&mut self, numbers: &[u32]) {
        self.rebuild(2 * self.taken, |entry| numbers[entry] as usize);
    }

    fn rebuild(&mut self, needed: usize, renumber: impl Fn(usize) -> usize) {
        let mut words = Pages::zeroed(2 * needed.next_power_of_two().max(8));
        let (slots, hashes) = halves(&mut self.words);
        let mask = mask_for(slots);
        for entry in slots.iter().filter(|&&slot| slot != FREE).map(|&slot| entry_in(slot, mask)) {
            place(&mut words, hashes[entry], renumber(entry));
        }
        self.words = words;
    }
}

/// The slots and the hashes.
#[inline]
fn halves(words: &mut [u32]) -> (&mut [u32], &mut [u32]) {
    words.split_at_mut(words.len() / 2)
}

/// The bits of a hash that choose among some slots.
#[inline]
fn mask_for(slots: &[u32]) -> u32 {
    slots.len().wrapping_sub(1) as u32
}

#[inline]
fn entry_in(slot: u32, mask: u32) -> usize {
    (slot & mask) as usize - 1
}

/// The positions at which a hash is tried, in turn.
#[inline]
fn positions(hash: u32, mask: u32) -> impl Iterator<Item = usize> {
    (hash as usize..).map(move |at| at & mask as usize)
}

#[inline]
fn place(words: &mut [u32], hash: u32, entry: usize) {
    let (slots, hashes) = halves(words);
    let mask = mask_for(slots);
    let free = positions(hash, mask).find(|&at| slots[at] == FREE).expect("half of the slots are free");
    (slots[free], hashes[entry]) = (hash & !mask | (entry as u32 + 1), hash);
}
