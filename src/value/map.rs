//! Maps, which keep their keys in the order of insertion.
//!
//! The keys are shared apart from the values, so that all the records from one literal have one set of keys.

use std::cell::Cell;

use gardner_base::Budget;

use super::buffer::{Buffer, Unique};
use super::compare::Walk;
use super::counted::Counted;
use super::hash::Fingerprint;
use super::keys::{Keys, Shape};
use super::{Text, Value};
use crate::source::Result;

/// A value for each entry of the keys. A hole has `none`.
#[derive(Clone)]
pub(crate) struct Map(Buffer<Counted<Keys>>);

/// How many shapes a field remembers.
const CACHED_SHAPES: usize = 4;

/// A field's name at one place in a script, with an inline cache of its entry in the last few shapes.
pub(crate) struct Field {
    pub name: Text,
    cache: [Cell<(Shape, usize)>; CACHED_SHAPES],
}

impl Field {
    pub fn new(name: &str) -> Field {
        Field { name: name.into(), cache: [const { Cell::new((Shape(u64::MAX), 0)) }; CACHED_SHAPES] }
    }

    #[inline(always)]
    fn slot(&self, shape: Shape) -> &Cell<(Shape, usize)> {
        &self.cache[shape.0 as usize % CACHED_SHAPES]
    }

    /// Gives `usize::MAX` if the field is missing. A `QUICK` look-up only tries the cache.
    #[inline(always)]
    fn entry_in<const QUICK: bool>(&self, keys: &Keys) -> Option<usize> {
        let (shape, entry) = self.slot(keys.shape.get()).get();
        if shape == keys.shape.get() { Some(entry) } else { (!QUICK).then(|| self.look_up(keys)) }
    }

    #[cold]
    #[inline(never)]
    fn look_up(&self, keys: &Keys) -> usize {
        if keys.shape.get() == Shape::NONE {
            keys.shape.set(Shape::fresh());
        }
        let entry = keys.find_text(&self.name).unwrap_or(usize::MAX);
        self.slot(keys.shape.get()).set((keys.shape.get(), entry));
        entry
    }
}

impl Map {
    /// A record, as built-ins return: fields with distinct names.
    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Map {
        Map::of_fields(fields.into_iter().map(|(name, value)| (name.into(), value)))
    }

    fn of_fields(fields: impl Iterator<Item = (Text, Value)>) -> Map {
        let (mut keys, mut values) = (Keys::default(), Vec::new());
        for (name, value) in fields {
            keys.push(Fingerprint::of_text(&name), name.into());
            values.push(value);
        }
        Map::from_parts(Counted::new(keys), values)
    }

    /// Makes records with these fields. They share their names, which matters when there are millions.
    pub fn records<const N: usize>(names: [&str; N]) -> impl Fn([Value; N]) -> Map {
        let blank = Map::record(names.map(|name| (name, Value::None)));
        move |mut values| blank.with_values(&mut values)
    }

    /// A record to give to [`Map::with_values`]. Blanks with the same names in order may have one shape.
    pub fn blank(names: impl Iterator<Item = Text>, shape: Shape) -> Map {
        let blank = Map::of_fields(names.map(|name| (name, Value::None)));
        blank.keys().shape.set(shape);
        blank
    }

    /// A record with the fields of this blank one. It takes a value for each.
    #[inline]
    pub fn with_values(&self, values: &mut [Value]) -> Map {
        Map(Buffer::taking(self.keys().clone(), values))
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.keys().len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Value, &Value)> {
        self.keys().from(0).map(|(entry, key)| (key, &self.0[entry]))
    }

    /// The first entry at or after a position, and the position after it.
    pub fn entry_from(&self, position: usize) -> Option<(&Value, &Value, usize)> {
        self.keys().from(position).next().map(|(entry, key)| (key, &self.0[entry], entry + 1))
    }

    /// Fails only for a key that cannot be hashed.
    #[inline]
    pub fn get(&self, key: &Value, budget: &Budget) -> Result<Option<&Value>> {
        self.get_within(key, Walk::new(budget))
    }

    #[inline]
    pub(super) fn get_within(&self, key: &Value, walk: Walk<'_>) -> Result<Option<&Value>> {
        Ok(self.keys().find(key, walk)?.1.map(|entry| &self.0[entry]))
    }

    /// The number of a key's entry, which stays the same until the map gains or loses a key.
    #[inline]
    pub fn position(&self, key: &Value, budget: &Budget) -> Result<Option<usize>> {
        Ok(self.keys().find(key, Walk::new(budget))?.1)
    }

    /// The value under a key that is a string.
    pub fn field(&self, name: &str) -> Option<&Value> {
        self.keys().find_text(&name.into()).map(|entry| &self.0[entry])
    }

    #[inline(always)]
    pub fn cached<const QUICK: bool>(&self, field: &Field) -> Option<&Value> {
        self.0.get(field.entry_in::<QUICK>(self.keys())?)
    }

    /// The same to change it, unless the map is shared.
    #[inline(always)]
    pub fn cached_mut<const QUICK: bool>(&mut self, field: &Field) -> Option<&mut Value> {
        let entry = field.entry_in::<QUICK>(self.keys())?;
        self.0.get_mut()?.values().get_mut(entry)
    }

    /// The values, with `none` for each hole. A shared map is copied first.
    #[inline]
    pub fn slots_mut(&mut self) -> &mut [Value] {
        self.unshared(0).values()
    }

    #[inline(always)]
    fn unshared(&mut self, more: usize) -> Unique<'_, Counted<Keys>> {
        self.0.make_mut(more, Counted::clone)
    }

    /// The value under a key, which is first added with `none` if it is missing.
    #[inline]
    pub fn entry(&mut self, key: &Value, budget: &Budget) -> Result<&mut Value> {
        let (fingerprint, found) = self.keys().find(key, Walk::new(budget))?;
        let entry = found.unwrap_or(self.0.len());
        if found.is_none() {
            self.keys().make_room(budget)?;
            let mut entries = self.unshared(1);
            entries.head().make_mut().push(fingerprint, key.clone());
            entries.push(Value::None);
        }
        Ok(&mut self.slots_mut()[entry])
    }

    pub fn insert(&mut self, key: Value, value: Value, budget: &Budget) -> Result<()> {
        self.entry(&key, budget)?.set(value);
        Ok(())
    }

    pub fn remove(&mut self, key: &Value, budget: &Budget) -> Result<Option<Value>> {
        let (fingerprint, Some(entry)) = self.keys().find(key, Walk::new(budget))? else { return Ok(None) };
        let (before, mut entries) = (self.0.len(), self.unshared(0));
        let (keys, values) = entries.parts();
        let value = std::mem::take(&mut values[entry]);
        let after = keys.make_mut().remove(fingerprint, entry, values);
        (after..before).for_each(|_| drop(entries.pop()));
        Ok(Some(value))
    }

    /// The values, with `none` for each hole.
    pub(super) fn slots(&self) -> &[Value] {
        &self.0
    }

    #[inline(always)]
    pub(super) fn keys(&self) -> &Counted<Keys> {
        self.0.head()
    }

    /// The map of some keys without holes, and a value for each.
    pub(super) fn from_parts(keys: Counted<Keys>, values: Vec<Value>) -> Map {
        Map(Buffer::from_vec(keys, values))
    }

    #[inline(always)]
    pub(super) fn count(&self) -> &Cell<usize> {
        self.0.count()
    }
}

impl Default for Map {
    fn default() -> Map {
        Map::from_parts(Counted::default(), Vec::new())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(gardner_base::testing::seeded(64))]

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
                for (index, (key, value)) in map.iter().enumerate().take(step % 7 * 6) {
                    let entry = Value::from(map.clone()).nth_entry(index).unwrap();
                    assert_eq!(entry.brief(), Value::from([key.clone(), value.clone()]).brief());
                    assert_eq!(map.get(key, &budget).unwrap().map(Value::brief), Some(value.brief()));
                }
            }
        }
    }
}
