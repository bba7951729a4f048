//! Equality, order and hashing. Each can fail: on a value nested too deeply, or when time runs out.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use foldhash::fast::FixedState;
use gardner_base::limits::{self, Limit};
use gardner_base::{Budget, Code};

use super::{Map, Set, Target, Value, number};
use crate::source::{Diagnostic, Result};
use crate::syntax::ast::Comparison;

impl Value {
    #[inline]
    pub fn equals(&self, other: &Value, budget: &Budget) -> Result<bool> {
        Walk::new(budget).equal(self, other)
    }

    #[inline]
    pub fn order(&self, other: &Value, budget: &Budget) -> Result<Ordering> {
        Walk::new(budget).order(self, other)
    }

    #[inline]
    pub fn compare(&self, comparison: Comparison, other: &Value, budget: &Budget) -> Result<bool> {
        Ok(match comparison {
            Comparison::Equal => self.equals(other, budget)?,
            Comparison::NotEqual => !self.equals(other, budget)?,
            Comparison::Less => self.order(other, budget)?.is_lt(),
            Comparison::LessOrEqual => self.order(other, budget)?.is_le(),
            Comparison::Greater => self.order(other, budget)?.is_gt(),
            Comparison::GreaterOrEqual => self.order(other, budget)?.is_ge(),
            Comparison::In => other.contains(self, budget)?,
            Comparison::NotIn => !other.contains(self, budget)?,
        })
    }

    pub fn contains(&self, item: &Value, budget: &Budget) -> Result<bool> {
        match (self, item) {
            (Value::Map(map), _) => Ok(map.get(item, budget)?.is_some()),
            (Value::Set(set), _) => set.contains(item, budget),
            (Value::Range(range), _) => Ok(number::exact_integer(item).is_some_and(|n| range.contains(&n))),
            (Value::Text(text), Value::Text(part)) => Ok(text.contains(part.as_str())),
            (Value::Text(_), _) => Err(item.mismatch("looking in a string", "a string")),
            (Value::Timeline(whole), Value::Timeline(part)) => {
                let (year, part) = (part.plain().first_year(), part.events());
                if year != 0 {
                    return Ok(whole.plain().first_year() == year && whole.events().starts_with(part));
                }
                for start in 0..=whole.events().len() {
                    budget.check()?;
                    if whole.events()[start..].starts_with(part) {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            (Value::Timeline(_), _) => Err(item.mismatch("looking in a timeline", "a timeline")),
            (Value::Pattern(whole), Value::Pattern(part)) => Ok(whole.contains(part, budget)?),
            (Value::Pattern(_), _) => Err(item
                .mismatch("looking in a pattern", "a pattern")
                .help("`cell(p, x, y)` gives the state of one cell")),
            (Value::List(_) | Value::Lazy(_), _) => Ok(self.index_of(item, budget)?.is_some()),
            _ => Err(self.mismatch("`in`", &format!("{} on its right", super::Sequence::WANTED))),
        }
    }

    /// The index of the first item of this sequence that equals a value.
    pub fn index_of(&self, wanted: &Value, budget: &Budget) -> Result<Option<usize>> {
        if let (Value::List(list), Value::Int(number)) = (self, wanted) {
            let is_it = |item: &Value| match item {
                Value::Int(item) => item == number,
                _ => number::order(item, wanted) == Some(Ordering::Equal),
            };
            return Ok(list.iter().position(is_it));
        }
        let mut cursor = 0;
        for (index, item) in std::iter::from_fn(|| self.next_item(&mut cursor)).enumerate() {
            budget.check()?;
            if item.equals(wanted, budget)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }
}

/// A descent into a value.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub budget: &'a Budget,
    depth: usize,
}

impl<'a> Walk<'a> {
    pub fn new(budget: &'a Budget) -> Walk<'a> {
        Walk { budget, depth: 0 }
    }

    /// Steps into a list or map. Shared parts can make a small value take for ever, so time is checked too.
    #[inline]
    pub fn deeper(self) -> Result<Walk<'a>> {
        if self.depth == limits::NESTING {
            return Err(Limit::Nesting.into());
        }
        self.budget.check()?;
        Ok(Walk { depth: self.depth + 1, ..self })
    }

    #[inline]
    pub fn equal(self, a: &Value, b: &Value) -> Result<bool> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Ok(a == b),
            (Value::Text(a), Value::Text(b)) => Ok(a == b),
            (_, Value::None) => Ok(matches!(a, Value::None)),
            _ => self.equal_otherwise(a, b),
        }
    }

    fn equal_otherwise(self, a: &Value, b: &Value) -> Result<bool> {
        Ok(match (a, b) {
            (Value::False, Value::False) | (Value::True, Value::True) => true,
            (Value::List(a), Value::List(b)) => a.len() == b.len() && self.deeper()?.equal_items(a, b)?,
            (Value::Map(a), Value::Map(b)) => a.len() == b.len() && self.deeper()?.equal_entries(a, b)?,
            (Value::Set(a), Value::Set(b)) => a.len() == b.len() && self.deeper()?.is_subset(a, b)?,
            (Value::List(_) | Value::Lazy(_), Value::List(_) | Value::Lazy(_)) => {
                a.length() == b.length() && self.deeper()?.first_unequal(a, b)?.is_none()
            }
            (Value::Range(a), Value::Range(b)) => a.identity() == b.identity(),
            (Value::Function(a), Value::Function(b)) => {
                Rc::ptr_eq(a, b) || matches!(a.target, Target::Builtin(_)) && a.target == b.target
            }
            (Value::Board(a), Value::Board(b)) => ***a == ***b,
            (Value::Timeline(a), Value::Timeline(b)) => a.plain() == b.plain(),
            (Value::Rule(a), Value::Rule(b)) => a == b,
            (Value::Pattern(a), Value::Pattern(b)) => a == b,
            (Value::Figure(a), Value::Figure(b)) => a == b,
            _ => number::order(a, b) == Some(Ordering::Equal),
        })
    }

    fn equal_items(self, a: &[Value], b: &[Value]) -> Result<bool> {
        for (a, b) in a.iter().zip(b) {
            if !a.is_plain() {
                self.budget.check()?;
            }
            if !self.equal(a, b)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The first items at which two sequences differ, as far as the shorter goes.
    fn first_unequal(self, a: &Value, b: &Value) -> Result<Option<[Value; 2]>> {
        let mut cursors = [0, 0];
        while let (Some(a), Some(b)) = (a.next_item(&mut cursors[0]), b.next_item(&mut cursors[1])) {
            self.budget.check()?;
            if !self.equal(&a, &b)? {
                return Ok(Some([a, b]));
            }
        }
        Ok(None)
    }

    fn is_subset(self, a: &Set, b: &Set) -> Result<bool> {
        for item in a.iter() {
            self.budget.check()?;
            if !b.contains_within(item, self)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn equal_entries(self, a: &Map, b: &Map) -> Result<bool> {
        for (key, value) in a.iter() {
            self.budget.check()?;
            match b.get_within(key, self)? {
                Some(other) if self.equal(value, other)? => {}
                _ => return Ok(false),
            }
        }
        Ok(true)
    }

    #[inline]
    fn order(self, a: &Value, b: &Value) -> Result<Ordering> {
        match (a, b) {
            (Value::Int(a), Value::Int(b)) => Ok(a.cmp(b)),
            _ => self.order_otherwise(a, b),
        }
    }

    fn order_otherwise(self, a: &Value, b: &Value) -> Result<Ordering> {
        match (a, b) {
            (Value::False | Value::True, Value::False | Value::True) => Ok(a.to_bool().cmp(&b.to_bool())),
            (Value::Text(a), Value::Text(b)) => Ok(a.as_str().cmp(b)),
            (Value::Board(a), Value::Board(b)) => Ok((***a).cmp(b)),
            (Value::List(a), Value::List(b)) => self.deeper()?.order_items(a, b),
            (Value::List(_) | Value::Lazy(_), Value::List(_) | Value::Lazy(_)) => {
                let walk = self.deeper()?;
                walk.first_unequal(a, b)?.map_or(Ok(a.length().cmp(&b.length())), |[a, b]| walk.order(&a, &b))
            }
            _ => number::order(a, b).ok_or_else(|| unordered(a, b)),
        }
    }

    fn order_items(self, a: &[Value], b: &[Value]) -> Result<Ordering> {
        for (a, b) in a.iter().zip(b) {
            self.budget.check()?;
            match self.order(a, b) {
                Ok(Ordering::Equal) => {}
                // Items that have no order may still be equal, and then later ones decide.
                Err(_) if self.equal(a, b)? => {}
                decided => return decided,
            }
        }
        Ok(a.len().cmp(&b.len()))
    }

    #[inline]
    pub fn hash(self, value: &Value) -> Result<u32> {
        let mut hasher = FixedState::default().build_hasher();
        match value {
            Value::Text(text) => return Ok(text.hash()),
            &Value::Int(number) => return Ok(hash_integer(number)),
            Value::Float(_) if let Some(whole) = number::exact_integer(value) => {
                return self.hash(&whole.into());
            }
            _ => self.feed(value, &mut hasher)?,
        }
        Ok(folded(hasher.finish()))
    }

    #[inline(always)]
    fn feed(self, value: &Value, hasher: &mut impl Hasher) -> Result<()> {
        match value {
            Value::Int(number) => number.hash(hasher),
            _ => self.feed_otherwise(value, hasher)?,
        }
        Ok(())
    }

    fn feed_otherwise(self, value: &Value, hasher: &mut impl Hasher) -> Result<()> {
        self.budget.check()?;
        match value {
            Value::None | Value::Unset | Value::Shared(_) => hasher.write_u8(2),
            Value::False | Value::True => value.to_bool().hash(hasher),
            Value::Int(number) => number.hash(hasher),
            Value::Big(number) => number.hash(hasher),
            Value::Float(number) => match number::exact_integer(value) {
                Some(whole) => self.feed(&whole.into(), hasher)?,
                None => number.get().to_bits().hash(hasher),
            },
            Value::Text(text) => hasher.write_u32(text.hash()),
            Value::List(list) => {
                let walk = self.deeper()?;
                list.len().hash(hasher);
                list.iter().try_for_each(|item| walk.feed(item, hasher))?;
            }
            Value::Lazy(lazy) => self.feed_otherwise(&lazy.to_list(self.budget)?.into(), hasher)?,
            Value::Set(set) => {
                let walk = self.deeper()?;
                let add = |sum: u64, item| walk.hash(item).map(|hash| sum.wrapping_add(hash.into()));
                set.iter().try_fold(0, add)?.hash(hasher);
            }
            Value::Map(map) => self.deeper()?.hash_entries(map)?.hash(hasher),
            Value::Range(range) => range.identity().hash(hasher),
            Value::Board(board) => (***board).hash(hasher),
            Value::Timeline(timeline) => timeline.plain().hash(hasher),
            Value::Rule(rule) => rule.hash(hasher),
            Value::Pattern(pattern) => pattern.hash(hasher),
            Value::Figure(figure) => figure.hash(hasher),
            Value::Function(_) => {
                return Err(Diagnostic::new(Code::TypeMismatch, "a function cannot be a key or in a set"));
            }
        }
        Ok(())
    }

    /// A sum, since the order of the entries must not matter.
    fn hash_entries(self, map: &Map) -> Result<u64> {
        map.iter().try_fold(0u64, |sum, (key, value)| {
            Ok(sum.wrapping_add(FixedState::default().hash_one((self.hash(key)?, self.hash(value)?))))
        })
    }
}

fn folded(hash: u64) -> u32 {
    (hash ^ hash >> 32) as u32
}

/// Eight neighbouring integers get neighbouring buckets, and so share a cache line. Their tags, at the top, differ.
#[inline]
fn hash_integer(number: i64) -> u32 {
    folded(FixedState::default().hash_one(number >> 3)).wrapping_add((number & 7) as u32 * 0x2000_0001)
}

#[cold]
fn unordered(a: &Value, b: &Value) -> Diagnostic {
    let message = match (a.described(), b.described()) {
        (a, b) if a == b => format!("{a} is neither less nor greater than another"),
        (a, b) => format!("{a} is neither less nor greater than {b}"),
    };
    Diagnostic::new(Code::Unordered, message)
        .help("numbers, strings, booleans, lists and boards each have an order among themselves")
}
