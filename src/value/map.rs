//! Maps, which keep their keys in the order of insertion.
//!
//! A removed entry leaves a hole, so that removal takes constant time without disturbing the order.

use std::cell::Cell;
use std::rc::Rc;

use super::compare::Walk;
use super::slots::Slots;
use super::{Value, dismantle, is_container};
use crate::Budget;
use crate::source::Result;

/// About how many entries a map can have before its index leaves the cache. The tests' maps are small.
const CACHED_ENTRIES: usize = if cfg!(test) { 8 } else { 1 << 15 };

#[derive(Clone, Default)]
pub(crate) struct Map(Rc<Table>);

#[derive(Clone, Default)]
struct Table {
    slots: Slots,
    /// A hole has the key `Unset`.
    entries: Vec<(Value, Value)>,
    /// No entry before this one is left, which keeps a map that is used as a queue quick.
    first: u32,
    /// In a large map, the entry that was found last, and whether it follows the one that was found before it.
    recent: Cell<u32>,
    in_order: Cell<bool>,
}

impl Map {
    /// A record, as built-ins return: fields with distinct names.
    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Map {
        let mut table = Table::default();
        for (name, value) in fields {
            table.push(Walk::hash_text(name), name.into(), value);
        }
        Map(Rc::new(table))
    }

    /// Makes records with these fields. They share their names, which matters when there are millions.
    pub fn records<const N: usize>(names: [&str; N]) -> impl Fn([Value; N]) -> Map {
        let blank = Map::record(names.map(|name| (name, Value::None)));
        move |values| {
            let mut table = Table::clone(&blank.0);
            table.entries.iter_mut().zip(values).for_each(|((_, field), value)| *field = value);
            Map(Rc::new(table))
        }
    }

    pub fn len(&self) -> usize {
        self.0.slots.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Value, &Value)> {
        let entries = self.0.entries[self.0.first as usize..].iter();
        entries.filter(|(key, _)| !matches!(key, Value::Unset)).map(|(key, value)| (key, value))
    }

    /// The first entry at or after a position, and the position after it.
    pub fn entry_from(&self, position: usize) -> Option<(&Value, &Value, usize)> {
        let entries = self.0.entries.iter().enumerate().skip(position.max(self.0.first as usize));
        let mut left = entries.filter(|(_, (key, _))| !matches!(key, Value::Unset));
        left.next().map(|(index, (key, value))| (key, value, index + 1))
    }

    /// Fails only for a key that cannot be hashed.
    pub fn get(&self, key: &Value, budget: &Budget) -> Result<Option<&Value>> {
        self.get_within(key, Walk::new(budget))
    }

    pub(super) fn get_within(&self, key: &Value, walk: Walk<'_>) -> Result<Option<&Value>> {
        Ok(self.0.find(walk.hash(key)?, key, walk)?.map(|entry| &self.0.entries[entry].1))
    }

    /// The value under a key that is a string.
    pub fn field(&self, name: &str) -> Option<&Value> {
        let mut candidates =
            self.0.slots.with_hash(Walk::hash_text(name)).map(|entry| &self.0.entries[entry]);
        candidates
            .find(|(key, _)| matches!(key, Value::Text(key) if key.as_str() == name))
            .map(|(_, value)| value)
    }

    /// The value under a key that must be there, to change it.
    pub fn get_mut(&mut self, key: &Value, budget: &Budget) -> Result<&mut Value> {
        let walk = Walk::new(budget);
        let entry = self.0.find(walk.hash(key)?, key, walk)?.ok_or_else(|| self.missing(key))?;
        Ok(&mut Rc::make_mut(&mut self.0).entries[entry].1)
    }

    /// The value under a key, which is first added with `none` if it is missing.
    pub fn entry(&mut self, key: Value, budget: &Budget) -> Result<&mut Value> {
        let walk = Walk::new(budget);
        let hash = walk.hash(&key)?;
        let found = self.0.find(hash, &key, walk)?;
        let table = Rc::make_mut(&mut self.0);
        let entry = match found {
            Some(entry) => entry,
            None => {
                table.make_room(budget)?;
                table.push(hash, key, Value::None)
            }
        };
        Ok(&mut table.entries[entry].1)
    }

    pub fn insert(&mut self, key: Value, value: Value, budget: &Budget) -> Result<()> {
        self.entry(key, budget)?.set(value);
        Ok(())
    }

    pub fn remove(&mut self, key: &Value, budget: &Budget) -> Result<Option<Value>> {
        let walk = Walk::new(budget);
        let hash = walk.hash(key)?;
        let found = self.0.find(hash, key, walk)?;
        Ok(found.map(|entry| Rc::make_mut(&mut self.0).remove(hash, entry)))
    }

    /// Hands the keys and values over if nothing else shares them.
    pub(super) fn surrender(&mut self, heir: &mut Vec<Value>) {
        if let Some(table) = Rc::get_mut(&mut self.0) {
            table.surrender(heir);
        }
    }
}

impl Table {
    #[inline]
    fn find(&self, hash: u32, key: &Value, walk: Walk<'_>) -> Result<Option<usize>> {
        let is_large = self.entries.len() > CACHED_ENTRIES;
        let guess = if is_large && self.in_order.get() { self.guess(hash) } else { None };
        let found = match guess {
            Some(entry) if walk.equal(&self.entries[entry].0, key)? => guess,
            _ => self.look_up(hash, key, walk)?,
        };
        if is_large && let Some(entry) = found {
            let before = self.recent.replace(entry as u32) as usize;
            self.in_order.set(entry == before + 1 || entry == before && self.in_order.get());
        }
        Ok(found)
    }

    /// Look-ups that go in order, as in `for k in m.keys() { m[k] }`, can do without the index and its cache
    /// misses. A wrong guess is a miss too, so none is made until they have been seen to.
    #[inline]
    fn guess(&self, hash: u32) -> Option<usize> {
        let recent = self.recent.get() as usize;
        (recent..self.entries.len().min(recent + 2)).find(|&entry| self.slots.hash_of(entry) == hash)
    }

    #[inline]
    fn look_up(&self, hash: u32, key: &Value, walk: Walk<'_>) -> Result<Option<usize>> {
        for entry in self.slots.with_hash(hash) {
            if walk.equal(&self.entries[entry].0, key)? {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    fn make_room(&self, budget: &Budget) -> Result<()> {
        if self.entries.len() == self.entries.capacity() {
            // Entries are numbered in 32 bits; more than that would need 128 GiB anyway.
            let bytes = self.entries.len() as u64 * 64;
            budget.reserve(if self.entries.len() > i32::MAX as usize { u64::MAX } else { bytes })?;
        }
        Ok(())
    }

    fn push(&mut self, hash: u32, key: Value, value: Value) -> usize {
        let entry = self.entries.len();
        self.slots.insert(hash, entry);
        self.entries.push((key, value));
        entry
    }

    fn remove(&mut self, hash: u32, entry: usize) -> Value {
        self.slots.remove(hash, entry);
        let (_, value) = std::mem::replace(&mut self.entries[entry], (Value::Unset, Value::None));
        while matches!(self.entries.get(self.first as usize), Some((Value::Unset, _))) {
            self.first += 1;
        }
        if self.entries.len() > 2 * self.slots.len() + 8 {
            self.close_holes();
        }
        value
    }

    fn close_holes(&mut self) {
        let mut kept = 0;
        let renumber = |(key, _): &(Value, Value)| {
            let number = kept;
            kept += u32::from(!matches!(key, Value::Unset));
            number
        };
        let numbers: Vec<u32> = self.entries.iter().map(renumber).collect();
        self.slots.renumber(&numbers);
        self.entries.retain(|(key, _)| !matches!(key, Value::Unset));
        self.first = 0;
    }

    fn surrender(&mut self, heir: &mut Vec<Value>) {
        heir.extend(self.entries.drain(..).flat_map(|(key, value)| [key, value]).filter(is_container));
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        let mut nested = Vec::new();
        self.surrender(&mut nested);
        dismantle(nested);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(64))]

        #[test]
        fn a_map_behaves_like_a_list_of_pairs(steps in prop::collection::vec((any::<bool>(), 0..40i64), 0..400)) {
            let (budget, mut map, mut model) = (Budget::default(), Map::default(), Vec::new());
            for (step, (adding, key)) in steps.into_iter().enumerate() {
                let known = model.iter().position(|(known, _)| *known == key.to_string());
                if adding {
                    map.insert(key.into(), step.into(), &budget).unwrap();
                    match known {
                        Some(index) => model[index] = (key.to_string(), step.to_string()),
                        None => model.push((key.to_string(), step.to_string())),
                    }
                } else {
                    let removed = map.remove(&key.into(), &budget).unwrap();
                    assert_eq!(removed.map(|value| value.brief()), known.map(|index| model.remove(index).1));
                }
                assert_eq!(map.iter().map(|(key, value)| (key.brief(), value.brief())).collect::<Vec<_>>(), model);
                // Keys in order, which leaves the map guessing at the next change.
                for (key, value) in map.iter().take(step % 7) {
                    assert_eq!(map.get(key, &budget).unwrap().map(Value::brief), Some(value.brief()));
                }
            }
        }
    }
}
