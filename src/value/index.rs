//! Reaching into a value: `xs[i]`, `xs[a..b]`, `m[key]` and `m.key`.

use std::ops;

use dashu_int::{IBig, Sign, UBig};
use gardner_base::{Budget, Code};

use super::{List, Map, Range, Value};
use crate::source::{Diagnostic, Result, counted, listed, nearest};

impl Value {
    #[inline]
    pub fn index(&self, key: &Value, budget: &Budget) -> Result<Value> {
        match (self, key) {
            (Value::Map(map), _) => map.get(key, budget)?.cloned().ok_or_else(|| map.missing(key)),
            _ => self.index_sequence(key, budget),
        }
    }

    fn index_sequence(&self, key: &Value, budget: &Budget) -> Result<Value> {
        match (self, key) {
            (_, Value::Range(range)) => {
                self.slice(Some(&range.start), Some(&range.written_end()), range.inclusive, budget)
            }
            (Value::List(list), _) => Ok(list.item(self.position(key, list.len())?).into()),
            (Value::Text(text), _) => {
                let at = self.position(key, text.characters())?;
                Ok(text.slice(at..at + 1).into())
            }
            (Value::Timeline(timeline), _) => {
                let at = self.position(key, timeline.events().len())?;
                Ok(timeline.slice(at..at + 1).into())
            }
            (Value::Lazy(lazy), _) => {
                let index = key.to_integer().ok_or_else(|| self.bad_index(key))?;
                let at =
                    UBig::try_from(if index.sign() == Sign::Negative { index + &lazy.length } else { index });
                let at = at.ok().filter(|at| *at < lazy.length);
                at.map(|at| lazy.row_at(at)).ok_or_else(|| self.outside(key, &lazy.length))
            }
            (Value::Range(range), _) => {
                let index = key.to_integer().ok_or_else(|| self.bad_index(key))?;
                let item = if index.sign() == Sign::Negative { &range.end } else { &range.start } + index;
                if range.contains(&item) { Ok(item.into()) } else { Err(self.outside(key, range.len())) }
            }
            _ => Err(self.no_parts(key)),
        }
    }

    /// The position of a part of a list or map that is to be changed. See [`Value::part_mut`].
    pub fn locate_part(&mut self, key: &Value, budget: &Budget) -> Result<usize> {
        self.force(budget)?;
        match &*self {
            Value::List(list) => self.position(key, list.len()),
            Value::Map(map) => map.position(key, budget)?.ok_or_else(|| map.missing(key)),
            text @ Value::Text(_) => Err(text
                .mismatch("changing a part", "a list or a map")
                .help(r#"build a new string: `s = s[..i] + "x" + s[i + 1..]`"#)),
            other => Err(other.mismatch("changing a part", "a list or a map")),
        }
    }

    /// The part at a position that [`Value::locate_part`] gave.
    pub fn part_mut(&mut self, position: usize) -> &mut Value {
        match self {
            Value::List(list) => &mut list.items_mut()[position],
            Value::Map(map) => &mut map.slots_mut()[position],
            _ => unreachable!("only a list or a map has parts to change"),
        }
    }

    /// `self[key] = value`. A map gains the key if it lacks it.
    pub fn assign(&mut self, key: &Value, value: Value, budget: &Budget) -> Result<()> {
        match self {
            Value::Map(map) => map.entry(key, budget).map(|part| part.set(value)),
            _ => self.locate_part(key, budget).map(|position| self.part_mut(position).set(value)),
        }
    }

    /// A negative end counts from the back, and an end beyond the sequence is taken as its end.
    pub fn slice(
        &self,
        start: Option<&IBig>,
        end: Option<&IBig>,
        inclusive: bool,
        budget: &Budget,
    ) -> Result<Value> {
        let within = |length: IBig| {
            let offset =
                |index: &IBig| if index.sign() == Sign::Negative { index + &length } else { index.clone() };
            let start = start.map_or(IBig::ZERO, offset).clamp(IBig::ZERO, length.clone());
            let end = end.map_or(length.clone(), |end| offset(end) + u8::from(inclusive));
            start.clone()..end.clamp(start, length.clone())
        };
        let small = |length: usize| -> ops::Range<usize> {
            let part = within(length.into());
            usize::try_from(part.start).unwrap_or(length)..usize::try_from(part.end).unwrap_or(length)
        };
        match self {
            Value::List(list) => Ok(List::copy_of(&list[small(list.len())]).into()),
            Value::Text(text) => Ok(text.slice(small(text.characters())).into()),
            Value::Timeline(timeline) => {
                // `t[0..]` has no `from`, so that `t[..i] + t[i..]` is `t` for every `i`.
                let is_beginning = start.is_none_or(|start| start.is_zero() && end.is_some());
                let part = timeline.slice(small(timeline.events().len()));
                Ok(if is_beginning { part.starting_as(timeline) } else { part }.into())
            }
            Value::Lazy(lazy) => {
                let part = within(lazy.length.clone().into());
                let count = (part.end - &part.start).into_parts().1;
                lazy.rows(part.start.into_parts().1, &count, budget).map(Value::from)
            }
            Value::Range(range) => {
                let part = within(range.len().into());
                Ok(Range::new(&range.start + part.start, &range.start + part.end, false).into())
            }
            _ => Err(self.mismatch("a slice", "a list, string, range or timeline")),
        }
    }

    /// The commonest case of [`Value::slice`]: a short part of a list or a string, between natural numbers or
    /// `Unset` for open ends.
    #[inline(never)]
    pub fn quick_slice(&self, start: &Value, end: &Value) -> Option<Value> {
        // The inner loop makes hundreds of these between two checks of the time and the memory.
        const LONGEST: usize = 1024;
        let part = |length: usize| {
            let position = |end: &Value, open: usize| match *end {
                Value::Int(index) => usize::try_from(index).ok().map(|index| index.min(length)),
                _ => matches!(end, Value::Unset).then_some(open),
            };
            let (start, end) = (position(start, 0)?, position(end, length)?);
            (end.checked_sub(start)? <= LONGEST).then_some(start..end)
        };
        match self {
            Value::List(list) => Some(List::copy_of(&list[part(list.len())?]).into()),
            Value::Text(text) => Some(text.slice(part(text.characters())?).into()),
            _ => None,
        }
    }

    /// The position that an index means in this sequence of `length` items.
    #[inline]
    pub fn position(&self, index: &Value, length: usize) -> Result<usize> {
        let at = match index.to_i64() {
            Some(back @ ..0) => length.checked_add_signed(back as isize),
            Some(at) => usize::try_from(at).ok(),
            None if matches!(index, Value::Big(_)) => None,
            None => return Err(self.bad_index(index)),
        };
        at.filter(|&at| at < length).ok_or_else(|| self.outside(index, length))
    }

    #[cold]
    fn outside(&self, index: &Value, length: impl std::fmt::Display) -> Diagnostic {
        let noun = match self {
            Value::Text(_) => "character",
            Value::Timeline(_) => "event",
            _ => "item",
        };
        let message =
            format!("index {} is outside {} of {}", index.brief(), self.described(), counted(length, noun));
        Diagnostic::new(Code::BadIndex, message).help("the first index is 0, and -1 is the last")
    }

    #[cold]
    fn bad_index(&self, index: &Value) -> Diagnostic {
        match index {
            Value::Text(_) => self.no_parts(index),
            Value::Float(_) => index.mismatch("an index", "an integer").help("`//` divides and rounds down"),
            _ => index.mismatch("an index", "an integer"),
        }
    }

    #[cold]
    fn no_parts(&self, key: &Value) -> Diagnostic {
        match key {
            Value::Text(_) => {
                let message =
                    format!("{} has no field {}: only a map has fields", self.described(), key.brief());
                Diagnostic::new(Code::NoField, message)
            }
            _ => {
                let error = self.mismatch("indexing", "a list, string, range, map or timeline");
                match self {
                    Value::Set(_) => error.help("`x in s` tests for an item, and `list(s)` can be indexed"),
                    Value::Board(_) => error.help("`tiles(b)` is the list of a board's tiles"),
                    Value::Pattern(_) => {
                        error.help("`cell(p, x, y)` is one cell's state, and `cells(p)` lists them")
                    }
                    _ => error,
                }
            }
        }
    }
}

impl Map {
    /// The error for a key that is not there.
    #[cold]
    pub fn missing(&self, key: &Value) -> Diagnostic {
        const FEW: usize = 12;
        let error = Diagnostic::new(Code::MissingKey, format!("the map has no key {}", key.brief()));
        let names = self.iter().take(10 * FEW).filter_map(|(key, _)| match key {
            Value::Text(name) => Some(name.as_str()),
            _ => None,
        });
        match key {
            Value::Text(name) if let Some(near) = nearest(name, names) => error.suggest(Some(near)),
            Value::List(pair)
                if pair.len() == 2
                    && self.iter().take(FEW).any(|(key, _)| key.brief() == pair[0].brief()) =>
            {
                error.help(
                    "a loop over a map gives pairs: write `for [key, value] in m`, or `for key in m.keys()`",
                )
            }
            _ if (1..=FEW).contains(&self.len()) => {
                error.help(format!("it has {}", listed(self.iter().map(|(key, _)| key.brief()), "and")))
            }
            _ => error.help(
                "`key in m` tests for a key, and `m.get(key, default)` gives a default if it is missing",
            ),
        }
    }
}
