//! The index of a map: from a key's hash to the number of its entry.
//!
//! This is plain linear probing. In a large map a look-up is all cache misses, and here it is one miss
//! where a table that keeps its control bytes apart, as the standard library's does, has two.

#[derive(Clone, Default)]
pub(super) struct Slots {
    /// A power of two of them, or none; never more than half are taken.
    slots: Vec<Slot>,
    taken: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Slot {
    hash: u32,
    entry: u32,
}

const FREE: Slot = Slot { hash: 0, entry: u32::MAX };

impl Slots {
    pub fn len(&self) -> usize {
        self.taken
    }

    /// The entries whose keys have this hash.
    #[inline]
    pub fn with_hash(&self, hash: u32) -> impl Iterator<Item = usize> {
        let run = self.from(hash).map_while(|at| self.slots.get(at).filter(|slot| slot.entry != FREE.entry));
        run.filter(move |slot| slot.hash == hash).map(|slot| slot.entry as usize)
    }

    /// The positions at which a hash is tried, in turn.
    #[inline]
    fn from(&self, hash: u32) -> impl Iterator<Item = usize> + use<> {
        let mask = self.slots.len().wrapping_sub(1);
        (hash as usize..).map(move |at| at & mask)
    }

    #[inline]
    pub fn insert(&mut self, hash: u32, entry: usize) {
        self.taken += 1;
        if 2 * self.taken > self.slots.len() {
            self.rebuild(|entry| entry);
        }
        self.place(Slot { hash, entry: entry as u32 });
    }

    pub fn remove(&mut self, hash: u32, entry: usize) {
        let mask = self.slots.len() - 1;
        let mut run = self.from(hash);
        let Some(mut hole) = run.find(|&at| self.slots[at].entry as usize == entry) else { return };
        // Later slots move back into the hole if they belong at or before it, so that no run is broken.
        for at in run {
            let slot = self.slots[at];
            if slot == FREE {
                break;
            } else if at.wrapping_sub(slot.hash as usize) & mask >= at.wrapping_sub(hole) & mask {
                (self.slots[hole], hole) = (slot, at);
            }
        }
        self.slots[hole] = FREE;
        self.taken -= 1;
    }

    /// Gives each entry the number that is listed under its old one.
    pub fn renumber(&mut self, numbers: &[u32]) {
        self.rebuild(|entry| numbers[entry as usize]);
    }

    fn rebuild(&mut self, renumber: impl Fn(u32) -> u32) {
        let size = (2 * self.taken).next_power_of_two().max(8);
        for slot in
            std::mem::replace(&mut self.slots, vec![FREE; size]).into_iter().filter(|&slot| slot != FREE)
        {
            self.place(Slot { entry: renumber(slot.entry), ..slot });
        }
    }

    #[inline]
    fn place(&mut self, slot: Slot) {
        let free =
            self.from(slot.hash).find(|&at| self.slots[at] == FREE).expect("half of the slots are free");
        self.slots[free] = slot;
    }
}
