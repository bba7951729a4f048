//! Distinct values in the order of insertion: the items of a set, or the keys of a map.
//!
//! A removed key leaves a hole, so that removal takes constant time without disturbing the order.

use std::cell::Cell;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering};

use gardner_base::Budget;
use hashbrown::HashTable;

use super::compare::Walk;
use super::nested_drop::drop_all;
use super::{Value, number};
use crate::source::Result;

#[derive(Default)]
pub(super) struct Keys {
    /// A hole is `Unset`.
    entries: Vec<Value>,
    index: HashTable<Slot>,
    /// No entry before this one is left, which keeps a map that is used as a queue quick.
    first: usize,
    /// Assigned on demand, and cleared by every change, since other keys may have the same shape.
    pub shape: Cell<Option<Shape>>,
}

/// Keys with the same shape are equal, and have the same entry numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shape(NonZeroU64);

/// The hash is kept so that growing the index does not read the keys.
#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    entry: u32,
}

/// The index takes its bucket from the low bits and its tag from the high ones.
#[inline]
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Shape {
    pub fn fresh() -> Shape {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Shape(NonZeroU64::MIN.saturating_add(MADE.fetch_add(1, Ordering::Relaxed)))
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

    /// The entry of a key with this hash.
    #[inline]
    pub fn find(&self, hash: u32, key: &Value, walk: Walk<'_>) -> Result<Option<usize>> {
        match key {
            Value::Text(text) => {
                Ok(self.find_by(hash, |known| matches!(known, Value::Text(known) if known == text)))
            }
            Value::Int(_) => Ok(self.find_by(hash, |known| match (known, key) {
                (Value::Int(known), Value::Int(key)) => known == key,
                _ => number::order(known, key).is_some_and(|order| order.is_eq()),
            })),
            _ => self.find_any(hash, key, walk),
        }
    }

    fn find_any(&self, hash: u32, key: &Value, walk: Walk<'_>) -> Result<Option<usize>> {
        let mut failure = None;
        let mut equal = |known: &Value| {
            matches!((known, key), (Value::List(a), Value::List(b)) if a.as_ptr() == b.as_ptr())
                || walk.equal(known, key).map_err(|error| failure = Some(error)) != Ok(false)
        };
        let found = self.find_by(hash, &mut equal);
        failure.map_or(Ok(found), Err)
    }

    #[inline]
    pub fn find_by<'k>(&'k self, hash: u32, mut is_it: impl FnMut(&'k Value) -> bool) -> Option<usize> {
        let matches = |slot: &Slot| slot.hash == hash && is_it(&self.entries[slot.entry as usize]);
        self.index.find(widened(hash), matches).map(|slot| slot.entry as usize)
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
    pub fn push(&mut self, hash: u32, key: Value) {
        let entry = self.entries.len() as u32;
        self.index.insert_unique(widened(hash), Slot { hash, entry }, |slot| widened(slot.hash));
        self.entries.push(key);
        self.shape.set(None);
    }

    /// Removes an entry. If that closes the holes, the values that go with the entries move along.
    pub fn remove(&mut self, hash: u32, entry: usize, values: &mut Vec<Value>) {
        if let Ok(slot) = self.index.find_entry(widened(hash), |slot| slot.entry as usize == entry) {
            slot.remove();
        }
        self.entries[entry] = Value::Unset;
        self.shape.set(None);
        while matches!(self.entries.get(self.first), Some(Value::Unset)) {
            self.first += 1;
        }
        if self.entries.len() > 2 * self.len() + 8 {
            self.close_holes(values);
        }
    }

    fn close_holes(&mut self, values: &mut Vec<Value>) {
        let is_kept = |key: &Value| !matches!(key, Value::Unset);
        let renumber = |kept: &mut u32, key| Some(std::mem::replace(kept, *kept + u32::from(is_kept(key))));
        let numbers: Vec<u32> = self.entries.iter().scan(0, renumber).collect();
        self.index.shrink_to(2 * self.len(), |slot| widened(slot.hash));
        self.index.iter_mut().for_each(|slot| slot.entry = numbers[slot.entry as usize]);
        let mut keys = self.entries.iter();
        values.retain(|_| keys.next().is_some_and(is_kept));
        self.entries.retain(is_kept);
        self.first = 0;
    }
}

/// Keys are copied in order to be changed, so the copy has no shape.
impl Clone for Keys {
    fn clone(&self) -> Keys {
        Keys {
            entries: self.entries.clone(),
            index: self.index.clone(),
            first: self.first,
            shape: Cell::new(None),
        }
    }
}

impl Drop for Keys {
    fn drop(&mut self) {
        drop_all(&mut self.entries);
    }
}
