//! Numbers distinct keys. HashLife spends most of its time here, waiting for memory.

use bytemuck::Pod;

use crate::tree::{Id, Node};

/// A slot that holds no id.
const VACANT: u32 = u32::MAX;

/// Keys, each with a value, numbered in order of arrival. The key of all zeros is number 0.
///
/// A key is a whole number of 16-byte words.
pub(super) struct Interner<K, V> {
    entries: Vec<(K, V)>,
    /// An open-addressed index, at most half full. The high bits that a slot's id leaves free hold
    /// more of the key's hash, so that a search seldom reads an entry in vain.
    slots: Vec<u32>,
}

impl<K: Pod + Eq, V: Copy> Interner<K, V> {
    pub fn new(zero_value: V) -> Self {
        let mut interner = Interner { entries: vec![(K::zeroed(), zero_value)], slots: Vec::new() };
        interner.reindex();
        interner
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// The memory taken, with the index at its emptiest.
    pub fn bytes(&self) -> usize {
        self.len() * (size_of::<(K, V)>() + 4 * size_of::<u32>())
    }

    #[inline(always)]
    pub fn key(&self, id: Id) -> &K {
        &self.entries[id as usize].0
    }

    #[inline(always)]
    pub fn value(&self, id: Id) -> V {
        self.entries[id as usize].1
    }

    #[inline(always)]
    pub fn set_value(&mut self, id: Id, value: V) {
        self.entries[id as usize].1 = value;
    }

    /// The id of a key, which gets the value `fresh` if it is new.
    #[inline(always)]
    pub fn intern(&mut self, key: &K, fresh: V) -> Id {
        self.intern_hashed(key, hash(key), fresh)
    }

    /// Starts to load a key's slot, and returns its hash.
    #[inline(always)]
    pub fn prefetch(&self, key: &K) -> u64 {
        let hash = hash(key);
        prefetch(self.slots.as_ptr().wrapping_add(hash as usize & (self.slots.len() - 1)));
        hash
    }

    #[inline(always)]
    pub fn intern_hashed(&mut self, key: &K, hash: u64, fresh: V) -> Id {
        let mask = self.slots.len() - 1;
        let (mut place, tag) = (hash as usize & mask, tag(hash, mask));
        loop {
            let slot = self.slots[place];
            if slot == VACANT {
                break;
            }
            let id = slot ^ tag;
            if self.entries.get(id as usize).is_some_and(|entry| same(&entry.0, key)) {
                return id;
            }
            place = (place + 1) & mask;
        }
        let id = self.entries.len() as Id;
        self.slots[place] = tag | id;
        self.entries.push((*key, fresh));
        if self.entries.len() * 2 > mask {
            self.reindex();
        }
        id
    }

    /// Keeps the entries that are marked, in order, and lets `rewrite` change them.
    pub fn retain(&mut self, marks: &[bool], mut rewrite: impl FnMut(&mut K, &mut V)) {
        let mut marks = marks.iter();
        self.entries.retain(|_| marks.next() == Some(&true));
        self.entries.iter_mut().for_each(|(key, value)| rewrite(key, value));
        self.entries.shrink_to_fit();
        self.reindex();
    }

    #[cold]
    fn reindex(&mut self) {
        // While the index is small, growing it in fewer steps saves more time than it costs memory.
        let spread = if (64..1 << 15).contains(&self.entries.len()) { 4 } else { 2 };
        let mask = (self.entries.len() * spread + 1).next_power_of_two().max(16) - 1;
        // The old index goes first, so that the two never take memory together.
        self.slots = Vec::new();
        self.slots = vec![VACANT; mask + 1];
        for (id, (key, _)) in (0..).zip(&self.entries) {
            let hash = hash(key);
            let mut place = hash as usize & mask;
            while self.slots[place] != VACANT {
                place = (place + 1) & mask;
            }
            self.slots[place] = tag(hash, mask) | id;
        }
    }
}

impl<V: Copy> Interner<Node, V> {
    /// Interns several nodes, so that the waits for their slots overlap.
    #[inline(always)]
    pub fn intern_all<const N: usize>(&mut self, nodes: [Node; N], fresh: V) -> [Id; N] {
        let (mut keys, mut hashes, mut ids) = ([[0u64; 2]; N], [0; N], [0; N]);
        for i in 0..N {
            // A key is read in words. Reading one that was just written in halves would stall the processor.
            let [nw, ne, sw, se] = nodes[i];
            keys[i] = [bytemuck::cast([nw, ne]), bytemuck::cast([sw, se])];
            hashes[i] = self.prefetch(bytemuck::cast_ref(&keys[i]));
        }
        for i in 0..N {
            ids[i] = self.intern_hashed(bytemuck::cast_ref(&keys[i]), hashes[i], fresh);
        }
        ids
    }
}

/// Compares a short key word by word, as it was written.
#[inline(always)]
pub(super) fn same<K: Pod + Eq>(first: &K, second: &K) -> bool {
    match [first, second].map(|&key| bytemuck::try_cast::<K, [u64; 2]>(key)) {
        [Ok(first), Ok(second)] => (first[0] ^ second[0]) | (first[1] ^ second[1]) == 0,
        _ => first == second,
    }
}

#[inline(always)]
fn tag(hash: u64, mask: usize) -> u32 {
    (hash >> 32) as u32 & !(mask as u32)
}

/// One widening multiplication for each 16 bytes, its halves folded together.
#[inline(always)]
pub(super) fn hash<K: Pod>(key: &K) -> u64 {
    let (words, _) = bytemuck::bytes_of(key).as_chunks::<16>();
    words.iter().fold(0x243F_6A88_85A3_08D3, |hash, word| {
        let word = u128::from_le_bytes(*word);
        let product =
            u128::from(word as u64 ^ hash) * u128::from((word >> 64) as u64 ^ 0x9E37_79B9_7F4A_7C15);
        product as u64 ^ (product >> 64) as u64
    })
}

/// Asks for the memory at an address to be on its way.
#[inline(always)]
#[allow(unsafe_code)]
fn prefetch<T>(address: *const T) {
    // SAFETY: a prefetch reads nothing and cannot fault, and every x86-64 processor has SSE.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    // SAFETY: a prefetch reads nothing and cannot fault.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
