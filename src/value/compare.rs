//! Equality and order. Each can fail: on a value nested too deeply, or when time runs out.

use std::cmp::Ordering;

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

    /// The same, for the pairs that need no descent.
    #[inline(always)]
    pub fn quick_equals(&self, other: &Value) -> Option<bool> {
        match (self, other) {
            (Value::Int(a), Value::Int(b)) => Some(a == b),
            (Value::Text(a), Value::Text(b)) => a.quick_equals(b),
            (_, Value::None | Value::False | Value::True) => {
                Some(std::mem::discriminant(self) == std::mem::discriminant(other))
            }
            _ => None,
        }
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
        a.quick_equals(b).map_or_else(|| self.equal_otherwise(a, b), Ok)
    }

    fn equal_otherwise(self, a: &Value, b: &Value) -> Result<bool> {
        Ok(match (a, b) {
            (Value::Text(a), Value::Text(b)) => a == b,
            (Value::List(a), Value::List(b)) => a.len() == b.len() && self.deeper()?.equal_items(a, b)?,
            (Value::Map(a), Value::Map(b)) => a.len() == b.len() && self.deeper()?.equal_entries(a, b)?,
            (Value::Set(a), Value::Set(b)) => a.len() == b.len() && self.deeper()?.is_subset(a, b)?,
            (Value::List(_) | Value::Lazy(_), Value::List(_) | Value::Lazy(_)) => {
                a.length() == b.length() && self.deeper()?.first_unequal(a, b)?.is_none()
            }
            (Value::Range(a), Value::Range(b)) => a.identity() == b.identity(),
            (Value::Function(a), Value::Function(b)) => {
                std::ptr::eq(a.count(), b.count())
                    || matches!(a.target, Target::Builtin(_)) && a.target == b.target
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
            let is_equal = match (a, b) {
                (Value::Int(a), Value::Int(b)) => a == b,
                _ => self.budget.check().map(|()| self.equal(a, b))??,
            };
            if !is_equal {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// [`Walk::equal`] for two keys with the same hash, which are often one list or lists of integers.
    #[inline]
    pub fn equal_keys(self, a: &Value, b: &Value) -> Result<bool> {
        if let (Value::List(a), Value::List(b)) = (a, b) {
            let is_same_integer = |pair| matches!(pair, (&Value::Int(a), &Value::Int(b)) if a == b);
            if std::ptr::eq(a.count(), b.count())
                || a.len() == b.len() && a.iter().zip(b.iter()).all(is_same_integer)
            {
                return Ok(true);
            }
        }
        self.equal(a, b)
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
            (Value::Text(a), Value::Text(b)) => Ok(a.order(b)),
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
            if !a.is_plain() {
                self.budget.check()?;
            }
            match self.order(a, b) {
                Ok(Ordering::Equal) => {}
                // Items that have no order may still be equal, and then later ones decide.
                Err(_) if self.equal(a, b)? => {}
                decided => return decided,
            }
        }
        Ok(a.len().cmp(&b.len()))
    }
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
