//! Finds the entry of a key from its fingerprint.
//!
//! As in Lua's tables, small natural numbers index an array, if they would fill enough of it. Other keys are hashed.

use hashbrown::HashTable;

use super::hash::Fingerprint;

/// An array's place takes 4 bytes and a hashed key about 20, so an array that is this sparse is no larger.
const PLACES_PER_KEY: usize = 5;

/// A smaller table stays in the cache anyway.
const LEAST_FOR_ARRAY: usize = 24;

const VACANT: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct KeyIndex {
    /// The entry of each number below its length, or [`VACANT`].
    array: Box<[u32]>,
    hashed: HashTable<Slot>,
    len: usize,
}

/// The fingerprint is kept so that growing the table does not read the keys.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
struct Slot {
    fingerprint: Fingerprint,
    entry: u32,
}

impl Slot {
    #[inline(always)]
    fn hash(&self) -> u64 {
        self.fingerprint.hash()
    }
}

impl KeyIndex {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.array) + self.hashed.allocation_size()
    }

    /// The entry with this fingerprint for which `is_it` holds.
    #[inline(always)]
    pub fn find(&self, fingerprint: Fingerprint, mut is_it: impl FnMut(usize) -> bool) -> Option<usize> {
        if let Some(&entry) = self.array.get(fingerprint.position()) {
            return (entry != VACANT).then_some(entry as usize);
        }
        let matches = |slot: &Slot| fingerprint == { slot.fingerprint } && is_it(slot.entry as usize);
        self.hashed.find(fingerprint.hash(), matches).map(|slot| slot.entry as usize)
    }

    /// Adds a key that is not there.
    #[inline]
    pub fn insert(&mut self, fingerprint: Fingerprint, entry: usize) {
        let is_full = self.hashed.len() == self.hashed.capacity() && self.hashed.len() >= LEAST_FOR_ARRAY;
        if is_full && (self.array.len()..=self.len * PLACES_PER_KEY * 2).contains(&fingerprint.position()) {
            self.grow_array();
        }
        self.len += 1;
        self.place(Slot { fingerprint, entry: entry as u32 });
    }

    #[inline(always)]
    fn place(&mut self, slot: Slot) {
        match self.array.get_mut(slot.fingerprint.position()) {
            Some(entry) => *entry = slot.entry,
            None => drop(self.hashed.insert_unique(slot.hash(), slot, Slot::hash)),
        }
    }

    /// Lengthens the array to the greatest power of two that is worth its memory, and moves keys there.
    #[inline(never)]
    fn grow_array(&mut self) {
        let mut by_width = [0; usize::BITS as usize + 1];
        for slot in &self.hashed {
            by_width[(usize::BITS - slot.fingerprint.position().leading_zeros()) as usize] += 1;
        }
        let (mut covered, mut best) = (self.len - self.hashed.len(), None);
        for (width, &count) in by_width.iter().enumerate().take(31).filter(|&(_, &count)| count > 0) {
            covered += count;
            best = (covered * PLACES_PER_KEY >= 1 << width).then_some((1 << width, covered)).or(best);
        }
        let Some((length, covered)) = best else { return };
        let mut array = std::mem::take(&mut self.array).into_vec();
        array.resize(length, VACANT);
        self.array = array.into();
        // The room to spare pays for the next count.
        let old = std::mem::replace(&mut self.hashed, HashTable::with_capacity((self.len - covered) * 3 / 2));
        old.into_iter().for_each(|slot| self.place(slot));
    }

    /// Removes a key that is there.
    pub fn remove(&mut self, fingerprint: Fingerprint, entry: usize) {
        self.len -= 1;
        if let Some(entry) = self.array.get_mut(fingerprint.position()) {
            *entry = VACANT;
        } else if let Ok(slot) =
            self.hashed.find_entry(fingerprint.hash(), |slot| slot.entry as usize == entry)
        {
            slot.remove();
        }
    }

    /// Gives each entry a new number, and frees the room of the keys that have been removed.
    pub fn renumber(&mut self, numbers: &[u32]) {
        if self.array.len() > 4 * PLACES_PER_KEY * self.len {
            for (number, entry) in (0..).zip(std::mem::take(&mut self.array)).filter(|&(_, it)| it != VACANT)
            {
                self.place(Slot { fingerprint: Fingerprint::of_integer(number), entry });
            }
        }
        self.hashed.shrink_to(2 * self.hashed.len(), Slot::hash);
        let in_array = self.array.iter_mut().filter(|entry| **entry != VACANT);
        let entries = in_array.chain(self.hashed.iter_mut().map(|slot| &mut slot.entry));
        entries.for_each(|entry| *entry = numbers[*entry as usize]);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(gardner_base::testing::seeded(48))]

        #[test]
        fn an_index_behaves_like_an_ordered_map(
            spread in 1..12i64,
            keys in prop::collection::vec(-9..300i64, 0..600),
            kept in 1..80usize,
        ) {
            let (mut index, mut model) = (KeyIndex::default(), BTreeMap::new());
            let agree = |index: &KeyIndex, model: &BTreeMap<i64, usize>| {
                let find = |key| index.find(Fingerprint::of_integer(key), |_| true);
                index.len() == model.len() && (-200..4000).all(|key| find(key) == model.get(&key).copied())
            };
            let reversed: Vec<u32> = (0..600).rev().collect();
            for _ in 0..2 {
                for (entry, key) in keys.iter().map(|key| key * spread).enumerate() {
                    model.entry(key).or_insert_with(|| {
                        index.insert(Fingerprint::of_integer(key), entry);
                        entry
                    });
                }
                prop_assert!(agree(&index, &model));
                for (key, entry) in model.extract_if(.., |_, entry| *entry % kept != 0) {
                    index.remove(Fingerprint::of_integer(key), entry);
                }
                index.renumber(&reversed);
                model.values_mut().for_each(|entry| *entry = reversed[*entry] as usize);
                prop_assert!(agree(&index, &model));
            }
        }
    }

    #[test]
    fn only_dense_keys_get_an_array() {
        let array_for = |step: i64| {
            let mut index = KeyIndex::default();
            (0..1000).for_each(|entry| index.insert(Fingerprint::of_integer(entry as i64 * step), entry));
            index.array.len()
        };
        assert_eq!([array_for(1), array_for(100)].map(|length| length >= 512), [true, false]);
    }
}
