//! Distinct values in the order of insertion: the items of a set, or the keys of a map.
//!
//! A removed key leaves a hole, so that removal takes constant time without disturbing the order.

use std::cell::{Cell, RefCell};
use std::sync::atomic::{AtomicU64, Ordering};

use gardner_base::Budget;

use super::compare::Walk;
use super::hash::Fingerprint;
use super::holes::Holes;
use super::key_index::KeyIndex;
use super::nested_drop::release_all;
use super::{Text, Value, copies};
use crate::source::Result;

#[derive(Default)]
pub(super) struct Keys {
    /// A hole is `Unset`.
    entries: Vec<Value>,
    index: KeyIndex,
    /// No entry before this one is left, which keeps a map that is used as a queue quick.
    first: usize,
    /// Assigned on demand, and cleared by every change, since other keys may have the same shape.
    pub shape: Cell<Shape>,
    /// Made when [`Keys::nth`] needs it.
    holes: RefCell<Option<Box<Holes>>>,
}

/// Keys with the same shape are equal, and have the same entry numbers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Shape(pub(super) u64);

impl Shape {
    /// The shape of keys that have not been given one.
    pub(super) const NONE: Shape = Shape(0);

    pub fn fresh() -> Shape {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Shape(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl Keys {
    #[inline]
    pub fn len(&self) -> usize {
        self.index.len()
    }

    /// The keys from an entry on, each with the number of its entry.
    #[inline]
    pub fn from(&self, entry: usize) -> impl Iterator<Item = (usize, &Value)> {
        let start = entry.clamp(self.first, self.entries.len());
        (start..).zip(&self.entries[start..]).filter(|(_, key)| !matches!(key, Value::Unset))
    }

    /// The entry that has so many keys before it, which must be there.
    pub fn nth(&self, index: usize) -> usize {
        if self.entries.len() - self.first == self.len() {
            return self.first + index;
        }
        let holes = &mut *self.holes.borrow_mut();
        holes.take_if(|holes| !holes.covers(self.entries.len()));
        let count = || Box::new(Holes::new(self.entries.iter().map(|key| matches!(key, Value::Unset))));
        holes.get_or_insert_with(count).entry_after(index)
    }

    /// A key's fingerprint, and its entry if it is there.
    #[inline(always)]
    pub fn find(&self, key: &Value, walk: Walk<'_>) -> Result<(Fingerprint, Option<usize>)> {
        let fingerprint = walk.fingerprint(key)?;
        let entry = if fingerprint.is_exact() {
            self.index.find(fingerprint, |_| true)
        } else {
            self.find_equal(fingerprint, key, walk)?
        };
        Ok((fingerprint, entry))
    }

    pub fn find_text(&self, text: &Text) -> Option<usize> {
        let is_it = |entry: usize| matches!(&self.entries[entry], Value::Text(known) if known == text);
        self.index.find(Fingerprint::of_text(text), is_it)
    }

    #[inline(never)]
    fn find_equal(&self, fingerprint: Fingerprint, key: &Value, walk: Walk<'_>) -> Result<Option<usize>> {
        let mut failure = None;
        let is_it = |entry: usize| {
            walk.equal_keys(&self.entries[entry], key).map_err(|error| failure = Some(error)) != Ok(false)
        };
        let found = self.index.find(fingerprint, is_it);
        failure.map_or(Ok(found), Err)
    }

    /// Fails if there is no memory for another key.
    #[inline]
    pub fn make_room(&self, budget: &Budget) -> Result<()> {
        if self.entries.len() == self.entries.capacity() {
            // Entries are numbered in 32 bits; more than that would need 128 GiB anyway.
            let bytes = self.entries.len() as u64 * 64;
            budget.reserve(if self.entries.len() > i32::MAX as usize { u64::MAX } else { bytes })?;
        }
        Ok(())
    }

    /// Adds a key that is not there.
    #[inline]
    pub fn push(&mut self, fingerprint: Fingerprint, key: Value) {
        self.index.insert(fingerprint, self.entries.len());
        self.entries.push(key);
        self.shape.set(Shape::NONE);
    }

    /// Removes an entry, and gives how many are left, with holes. If that closes the holes, a map's values move too.
    pub fn remove(&mut self, fingerprint: Fingerprint, entry: usize, values: &mut [Value]) -> usize {
        self.index.remove(fingerprint, entry);
        self.entries[entry].set(Value::Unset);
        self.holes.get_mut().iter_mut().for_each(|holes| holes.add(entry));
        self.shape.set(Shape::NONE);
        while matches!(self.entries.get(self.first), Some(Value::Unset)) {
            self.first += 1;
        }
        if self.entries.len() > 2 * self.len() + 8 {
            self.close_holes(values);
        }
        self.entries.len()
    }

    fn close_holes(&mut self, values: &mut [Value]) {
        let is_kept = |key: &Value| !matches!(key, Value::Unset);
        let renumber = |kept: &mut u32, key| Some(std::mem::replace(kept, *kept + u32::from(is_kept(key))));
        let numbers: Vec<u32> = self.entries.iter().scan(0, renumber).collect();
        self.index.renumber(&numbers);
        for entry in (0..values.len()).filter(|&entry| is_kept(&self.entries[entry])) {
            values.swap(numbers[entry] as usize, entry);
        }
        self.entries.retain(is_kept);
        (self.first, self.holes) = (0, RefCell::default());
    }
}

/// Keys are copied in order to be changed, so the copy has no shape.
impl Clone for Keys {
    fn clone(&self) -> Keys {
        copies::note(size_of_val(&self.entries[..]) + self.index.bytes());
        let (entries, index) = (self.entries.clone(), self.index.clone());
        Keys { entries, index, first: self.first, shape: Cell::default(), holes: RefCell::default() }
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        release_all(&mut self.entries);
        self.entries.drain(..).for_each(std::mem::forget);
    }
}
