//! Maps, which keep their keys in the order of insertion.
//!
//! The keys are shared apart from the values, so that all the records from one literal have one set of keys.

use std::cell::Cell;
use std::rc::Rc;

use gardner_base::Budget;

use super::compare::Walk;
use super::keys::{Keys, Shape};
use super::nested_drop::drop_all;
use super::{Text, Value};
use crate::source::Result;

#[derive(Clone, Default)]
pub(crate) struct Map(Rc<Entries>);

#[derive(Clone, Default)]
struct Entries {
    keys: Rc<Keys>,
    values: Vec<Value>,
}

/// A field's name at one place in a script, with an inline cache of where it was last found.
pub(crate) struct Field {
    pub name: Text,
    shape: Cell<Shape>,
    entry: Cell<usize>,
}

impl Field {
    pub fn new(name: &str) -> Field {
        Field { name: name.into(), shape: Cell::new(Shape::fresh()), entry: Cell::new(0) }
    }

    #[inline(always)]
    fn entry_in(&self, keys: &Keys) -> Option<usize> {
        if keys.shape.get() == Some(self.shape.get()) { Some(self.entry.get()) } else { self.look_up(keys) }
    }

    #[inline(never)]
    fn look_up(&self, keys: &Keys) -> Option<usize> {
        self.entry.set(entry_named(keys, self.name.hash(), &self.name)?);
        self.shape.set(keys.shape.get().unwrap_or_else(Shape::fresh));
        keys.shape.set(Some(self.shape.get()));
        Some(self.entry.get())
    }
}

fn entry_named(keys: &Keys, hash: u32, name: &str) -> Option<usize> {
    keys.find_by(hash, |key| matches!(key, Value::Text(key) if key.as_str() == name))
}

impl Map {
    /// A record, as built-ins return: fields with distinct names.
    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Map {
        Map::of_fields(fields.into_iter().map(|(name, value)| (name.into(), value)))
    }

    fn of_fields(fields: impl Iterator<Item = (Text, Value)>) -> Map {
        let (mut keys, mut values) = (Keys::default(), Vec::new());
        for (name, value) in fields {
            keys.push(name.hash(), name.into());
            values.push(value);
        }
        Map(Rc::new(Entries { keys: Rc::new(keys), values }))
    }

    /// Makes records with these fields. They share their names, which matters when there are millions.
    pub fn records<const N: usize>(names: [&str; N]) -> impl Fn([Value; N]) -> Map {
        let blank = Map::record(names.map(|name| (name, Value::None)));
        move |values| blank.with_values(values.into())
    }

    /// A record to give to [`Map::with_values`]. Blanks with the same names in order may have one shape.
    pub fn blank(names: impl Iterator<Item = Text>, shape: Shape) -> Map {
        let blank = Map::of_fields(names.map(|name| (name, Value::None)));
        blank.0.keys.shape.set(Some(shape));
        blank
    }

    /// A record with the fields of this blank one, and a value for each.
    #[inline]
    pub fn with_values(&self, values: Vec<Value>) -> Map {
        Map(Rc::new(Entries { keys: Rc::clone(&self.0.keys), values }))
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.keys.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Value, &Value)> {
        self.0.keys.from(0).map(|(entry, key)| (key, &self.0.values[entry]))
    }

    /// The first entry at or after a position, and the position after it.
    pub fn entry_from(&self, position: usize) -> Option<(&Value, &Value, usize)> {
        self.0.keys.from(position).next().map(|(entry, key)| (key, &self.0.values[entry], entry + 1))
    }

    /// Fails only for a key that cannot be hashed.
    pub fn get(&self, key: &Value, budget: &Budget) -> Result<Option<&Value>> {
        self.get_within(key, Walk::new(budget))
    }

    #[inline]
    pub(super) fn get_within(&self, key: &Value, walk: Walk<'_>) -> Result<Option<&Value>> {
        Ok(self.0.keys.find(walk.hash(key)?, key, walk)?.map(|entry| &self.0.values[entry]))
    }

    /// The value under a key that is a string.
    pub fn field(&self, name: &str) -> Option<&Value> {
        entry_named(&self.0.keys, Text::hash_of(name), name).map(|entry| &self.0.values[entry])
    }

    #[inline(always)]
    pub fn cached(&self, field: &Field) -> Option<&Value> {
        self.0.values.get(field.entry_in(&self.0.keys)?)
    }

    #[inline(always)]
    pub fn cached_mut(&mut self, field: &Field) -> Option<&mut Value> {
        let entry = field.entry_in(&self.0.keys)?;
        Rc::make_mut(&mut self.0).values.get_mut(entry)
    }

    /// The value under a key, to change it.
    pub fn find_mut(&mut self, key: &Value, budget: &Budget) -> Result<Option<&mut Value>> {
        let walk = Walk::new(budget);
        let entry = self.0.keys.find(walk.hash(key)?, key, walk)?;
        Ok(entry.map(|entry| &mut Rc::make_mut(&mut self.0).values[entry]))
    }

    /// The value under a key, which is first added with `none` if it is missing.
    pub fn entry(&mut self, key: &Value, budget: &Budget) -> Result<&mut Value> {
        let walk = Walk::new(budget);
        let hash = walk.hash(key)?;
        let found = self.0.keys.find(hash, key, walk)?;
        let Entries { keys, values } = Rc::make_mut(&mut self.0);
        let entry = found.unwrap_or(values.len());
        if found.is_none() {
            keys.make_room(budget)?;
            Rc::make_mut(keys).push(hash, key.clone());
            values.push(Value::None);
        }
        Ok(&mut values[entry])
    }

    pub fn insert(&mut self, key: Value, value: Value, budget: &Budget) -> Result<()> {
        self.entry(&key, budget)?.set(value);
        Ok(())
    }

    pub fn remove(&mut self, key: &Value, budget: &Budget) -> Result<Option<Value>> {
        let walk = Walk::new(budget);
        let hash = walk.hash(key)?;
        Ok(self.0.keys.find(hash, key, walk)?.map(|entry| {
            let Entries { keys, values } = Rc::make_mut(&mut self.0);
            let value = std::mem::take(&mut values[entry]);
            Rc::make_mut(keys).remove(hash, entry, values);
            value
        }))
    }

    /// The values, with `none` for each hole.
    pub(super) fn slots(&self) -> &[Value] {
        &self.0.values
    }

    pub(super) fn keys(&self) -> &Rc<Keys> {
        &self.0.keys
    }

    /// The map of some keys without holes, and a value for each.
    pub(super) fn from_parts(keys: Rc<Keys>, values: Vec<Value>) -> Map {
        Map(Rc::new(Entries { keys, values }))
    }

    pub(super) fn allocation(&self) -> super::Allocation {
        super::Allocation::of(&self.0)
    }
}

impl Drop for Entries {
    #[inline]
    fn drop(&mut self) {
        drop_all(&mut self.values);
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
                for (key, value) in map.iter().take(step % 7) {
                    assert_eq!(map.get(key, &budget).unwrap().map(Value::brief), Some(value.brief()));
                }
            }
        }
    }
}
