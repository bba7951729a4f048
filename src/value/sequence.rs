//! Going through a list, range, string, set, map or timeline, one item at a time.

use dashu_int::UBig;
use gardner_base::Budget;

use super::{List, Value};
use crate::source::Result;

/// The items of a sequence. A map's are `[key, value]` pairs.
#[derive(Clone)]
pub(crate) struct Sequence {
    whole: Value,
    cursor: usize,
}

impl Value {
    /// How many items there are, if this is a sequence.
    pub fn length(&self) -> Option<UBig> {
        match self {
            Value::Range(range) => Some(range.len()),
            Value::Lazy(lazy) => Some(lazy.length.clone()),
            _ => self.small_length().map(UBig::from),
        }
    }

    /// The same, if it is a machine integer.
    #[inline]
    pub fn small_length(&self) -> Option<usize> {
        match self {
            Value::List(list) => Some(list.len()),
            Value::Text(text) => Some(text.characters()),
            Value::Map(map) => Some(map.len()),
            Value::Set(set) => Some(set.len()),
            Value::Timeline(timeline) => Some(timeline.events().len()),
            Value::Range(range) => range.len().try_into().ok(),
            Value::Lazy(lazy) => (&lazy.length).try_into().ok(),
            _ => None,
        }
    }

    #[inline]
    pub fn is_sequence(&self) -> bool {
        matches!(self, Value::Range(_) | Value::Lazy(_)) || self.small_length().is_some()
    }

    /// The item of a sequence at a cursor that started from 0, which is moved on.
    #[inline]
    pub fn next_item(&self, cursor: &mut usize) -> Option<Value> {
        match self {
            Value::List(list) => list.item(*cursor).inspect(|_| *cursor += 1),
            _ => self.next_made_item(cursor),
        }
    }

    /// The item of a set or a map that has so many before it.
    pub fn nth_entry(&self, index: usize) -> Option<Value> {
        let keys = match self {
            Value::Set(set) => &set.0,
            Value::Map(map) => map.keys(),
            _ => return None,
        };
        (index < keys.len()).then(|| self.next_item(&mut keys.nth(index)))?
    }

    #[inline(never)]
    fn next_made_item(&self, cursor: &mut usize) -> Option<Value> {
        let at = *cursor;
        let (item, next) = match self {
            Value::Range(range) => match range.small() {
                Some(mut small) => (small.nth(at)?.into(), at + 1),
                None => (Some(&range.start + at).filter(|item| range.contains(item))?.into(), at + 1),
            },
            Value::Text(text) => text[at..].chars().next().map(|c| (c.into(), at + c.len_utf8()))?,
            Value::Lazy(lazy) => (lazy.row(at)?, at + 1),
            Value::Set(set) => set.0.from(at).next().map(|(entry, item)| (item.clone(), entry + 1))?,
            Value::Map(map) => {
                map.entry_from(at).map(|(key, value, next)| ([key.clone(), value.clone()].into(), next))?
            }
            Value::Timeline(timeline) if at < timeline.events().len() => {
                (timeline.slice(at..at + 1).into(), at + 1)
            }
            _ => return None,
        };
        *cursor = next;
        Some(item)
    }
}

impl Sequence {
    pub const WANTED: &str = "a list, range, string, set, map or timeline";

    /// Gives the value back if it is not a sequence.
    pub fn new(whole: Value) -> Result<Sequence, Value> {
        if whole.is_sequence() { Ok(Sequence { whole, cursor: 0 }) } else { Err(whole) }
    }

    pub fn whole(&self) -> &Value {
        &self.whole
    }

    /// How many items there are in all, or `u64::MAX` if there are more.
    pub fn total(&self) -> u64 {
        self.whole.small_length().map_or(u64::MAX, |length| length as u64)
    }

    /// The same as [`Sequence::into_vec`], as a list that is not shared.
    pub fn into_list(self, budget: &Budget) -> Result<List> {
        match self.whole {
            Value::List(list) if list.count().get() == 1 => Ok(list),
            _ => self.into_vec(budget).map(List::from),
        }
    }

    /// All the items, if they fit in memory. An unshared list gives up its own.
    pub fn into_vec(self, budget: &Budget) -> Result<Vec<Value>> {
        // Every item of a string, map or timeline is an allocation of several words.
        let words =
            if matches!(self.whole, Value::List(_) | Value::Range(_) | Value::Set(_)) { 1 } else { 6 };
        List::reserve(self.total().saturating_mul(words), budget)?;
        match self.whole {
            Value::List(list) => Ok(list.into_vec()),
            Value::Lazy(lazy) => lazy.to_list(budget).map(List::into_vec),
            Value::Range(range) if let Some(small) = range.small() => Ok(small.map(Value::Int).collect()),
            _ => self.map(|item| Ok(budget.check().map(|()| item)?)).collect(),
        }
    }
}

impl Iterator for Sequence {
    type Item = Value;

    #[inline]
    fn next(&mut self) -> Option<Value> {
        self.whole.next_item(&mut self.cursor)
    }
}
