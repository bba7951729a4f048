//! The items of a long list that are all booleans, all machine integers or all floats, without their tags.

use super::Value;

#[derive(Clone)]
pub(super) enum Packed {
    Bools(Vec<bool>),
    Ints(Vec<i64>),
    Floats(Vec<f64>),
}

/// Evaluates an expression for the vector of any kind.
macro_rules! with_items {
    ($packed:expr, $items:ident => $result:expr) => {
        match $packed {
            Packed::Bools($items) => $result,
            Packed::Ints($items) => $result,
            Packed::Floats($items) => $result,
        }
    };
}

/// Evaluates an expression for the vector and a value as one of its items, if the value is of its kind.
macro_rules! with_item {
    ($packed:expr, $value:expr, |$items:ident, $item:ident| $result:expr) => {
        match ($packed, $value) {
            (Packed::Ints($items), &Value::Int($item)) => $result,
            (Packed::Bools($items), value) => value.to_bool().and_then(|$item| $result),
            (Packed::Floats($items), Value::Float(number)) => Some(number.get()).and_then(|$item| $result),
            _ => None,
        }
    };
}

impl Packed {
    pub fn repeat(item: &Value, count: usize) -> Option<Packed> {
        match *item {
            Value::Int(number) => Some(Packed::Ints(vec![number; count])),
            Value::Float(number) => Some(Packed::Floats(vec![number.get(); count])),
            _ => item.to_bool().map(|truth| Packed::Bools(vec![truth; count])),
        }
    }

    pub fn of(values: &[Value]) -> Option<Packed> {
        let mut packed = Packed::repeat(values.first()?, 0)?;
        values.iter().try_for_each(|value| packed.push(value)).map(|()| packed)
    }

    /// The items as values. There is room for as many more, so that a list is not packed again soon.
    pub fn unpack(&self) -> Vec<Value> {
        let mut values = Vec::with_capacity(self.len().saturating_mul(2).min(super::buffer::MAX_CAPACITY));
        with_items!(self, items => values.extend(items.iter().copied().map(Value::from)));
        values
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        with_items!(self, items => items.len())
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        with_items!(self, items => items.len() == items.capacity())
    }

    pub fn bytes(&self) -> usize {
        with_items!(self, items => size_of_val(&items[..]))
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Value> {
        with_items!(self, items => items.get(index).map(|&item| item.into()))
    }

    /// Gives `None` if there is no such index, or if the value is of another kind.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: &Value) -> Option<()> {
        with_item!(self, value, |items, item| items.get_mut(index).map(|slot| *slot = item))
    }

    /// Gives `None` if the value is of another kind.
    #[inline]
    pub fn push(&mut self, value: &Value) -> Option<()> {
        with_item!(self, value, |items, item| {
            items.push(item);
            Some(())
        })
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Value> {
        with_items!(self, items => items.pop().map(Value::from))
    }
}
