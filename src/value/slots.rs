//! The index of a map: from a key's hash to the number of its entry.
//!
//! This is plain linear probing. In a large map a look-up is all cache misses, and here it is one miss
//! where a table that keeps its control bytes apart, as the standard library's does, has two.

use crate::budget::Pages;

#[derive(Clone, Default)]
pub(super) struct Slots {
    /// A power of two of them, or none; never more than half are taken.
    slots: Pages<Slot>,
    taken: usize,
}

/// A hash, and its entry's number plus one.
type Slot = [u32; 2];

const FREE: Slot = [0, 0];

impl Slots {
    pub fn len(&self) -> usize {
        self.taken
    }

    /// The entries whose keys have this hash.
    #[inline]
    pub fn with_hash(&self, hash: u32) -> impl Iterator<Item = usize> {
        let slots = &self.slots[..];
        let run = positions(slots, hash).map_while(|at| slots.get(at).filter(|&&slot| slot != FREE));
        run.filter(move |[known, _]| *known == hash).map(|&[_, entry]| entry as usize - 1)
    }

    #[inline]
    pub fn insert(&mut self, hash: u32, entry: usize) {
        self.taken += 1;
        if 2 * self.taken > self.slots.len() {
            self.rebuild(|entry| entry);
        }
        place(&mut self.slots, [hash, entry as u32 + 1]);
    }

    pub fn remove(&mut self, hash: u32, entry: usize) {
        let slots = &mut self.slots[..];
        let (mut run, mask) = (positions(slots, hash), slots.len() - 1);
        let Some(mut hole) = run.find(|&at| slots[at] == [hash, entry as u32 + 1]) else { return };
        // Later slots move back into the hole if they belong at or before it, so that no run is broken.
        for at in run {
            let slot @ [home, _] = slots[at];
            if slot == FREE {
                break;
            } else if at.wrapping_sub(home as usize) & mask >= at.wrapping_sub(hole) & mask {
                (slots[hole], hole) = (slot, at);
            }
        }
        slots[hole] = FREE;
        self.taken -= 1;
    }

    /// Gives each entry the number that is listed under its old one.
    pub fn renumber(&mut self, numbers: &[u32]) {
        self.rebuild(|entry| numbers[entry as usize]);
    }

    fn rebuild(&mut self, renumber: impl Fn(u32) -> u32) {
        let mut slots = Pages::zeroed((2 * self.taken).next_power_of_two().max(8));
        for &[hash, entry] in self.slots.iter().filter(|&&slot| slot != FREE) {
            place(&mut slots, [hash, renumber(entry - 1) + 1]);
        }
        self.slots = slots;
    }
}

/// The positions at which a hash is tried, in turn.
#[inline]
fn positions(slots: &[Slot], hash: u32) -> impl Iterator<Item = usize> + use<> {
    let mask = slots.len().wrapping_sub(1);
    (hash as usize..).map(move |at| at & mask)
}

#[inline]
fn place(slots: &mut [Slot], slot: Slot) {
    let free = positions(slots, slot[0]).find(|&at| slots[at] == FREE).expect("half of the slots are free");
    slots[free] = slot;
}
