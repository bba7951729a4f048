//! Values as plain trees, which can leave the thread of their session.

use dashu_int::IBig;
use gardner_base::Budget;
use gardner_base::limits::{self, Limit};

use super::Object;
use crate::source::Result;
use crate::value::{Map, Range, Sequence, Set, Value, number};

/// A value. What stands for a function is up to the user of this type.
#[allow(missing_docs, reason = "they are the language's types")]
pub enum Data<Function> {
    None,
    Bool(bool),
    Int(IBig),
    Float(f64),
    Text(String),
    List(Vec<Self>),
    Set(Vec<Self>),
    Map(Vec<(Self, Self)>),
    /// Its start, and the first integer after it.
    Range(Box<[IBig; 2]>),
    Object(Object),
    Function(Function),
}

/// The depth of the items of a container, unless that is too deep.
pub fn deeper(depth: usize) -> Result<usize> {
    if depth < limits::NESTING { Ok(depth + 1) } else { Err(Limit::Nesting.into()) }
}

/// Converts an item, even on a thread with a small stack.
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(64 << 10, 1 << 20, work)
}

impl<Function> Data<Function> {
    /// Copies a value.
    pub fn of(
        value: &crate::Value,
        budget: &Budget,
        function: &mut dyn FnMut(crate::Value) -> Function,
    ) -> Result<Self> {
        // Shared parts are copied each time, so a small value can need any time and memory.
        let _watch = value.0.is_sequence().then(|| budget.watch());
        Data::at_depth(&value.0, 0, budget, function)
    }

    fn at_depth(
        value: &Value,
        depth: usize,
        budget: &Budget,
        function: &mut dyn FnMut(crate::Value) -> Function,
    ) -> Result<Self> {
        if let Some(object) = Object::of(value) {
            return Ok(Data::Object(object));
        }
        let mut inner = |part: &Value| {
            budget.check()?;
            with_stack(|| Data::at_depth(part, deeper(depth)?, budget, function))
        };
        Ok(match value {
            _ if let Some(truth) = value.to_bool() => Data::Bool(truth),
            _ if let Some(number) = value.to_integer() => Data::Int(number),
            _ if let Some(number) = value.to_f64() => Data::Float(number),
            Value::Text(text) => Data::Text(text.as_str().to_owned()),
            Value::Range(range) => Data::Range(Box::new([range.start.clone(), range.end.clone()])),
            Value::Set(set) => Data::Set(set.iter().map(inner).collect::<Result<_>>()?),
            Value::Map(map) => Data::Map(
                map.iter().map(|(key, value)| Ok((inner(key)?, inner(value)?))).collect::<Result<_>>()?,
            ),
            Value::Function(_) => Data::Function(function(crate::Value(value.clone()))),
            _ if let Ok(items) = Sequence::new(value.clone()) => {
                budget.reserve(items.total().saturating_mul(size_of::<Self>() as u64))?;
                Data::List(items.map(|item| inner(&item)).collect::<Result<_>>()?)
            }
            _ => Data::None,
        })
    }

    /// Makes the value. It fails for what a script cannot hold, such as NaN.
    pub fn into_value(
        self,
        budget: &Budget,
        function: &mut dyn FnMut(Function) -> crate::Value,
    ) -> Result<crate::Value> {
        let mut inner = |part: Self| with_stack(|| part.into_value(budget, function)).map(|value| value.0);
        Ok(crate::Value(match self {
            Data::None => Value::None,
            Data::Bool(truth) => truth.into(),
            Data::Int(integer) => number::integer(integer)?,
            Data::Float(float) => number::float(float)?,
            Data::Text(text) => text.into(),
            Data::List(items) => items.into_iter().map(inner).collect::<Result<Vec<_>>>()?.into(),
            Data::Set(items) => {
                Set::of(&items.into_iter().map(inner).collect::<Result<Vec<_>>>()?, budget)?.into()
            }
            Data::Map(entries) => {
                let mut map = Map::default();
                entries
                    .into_iter()
                    .try_for_each(|(key, value)| map.insert(inner(key)?, inner(value)?, budget))?;
                map.into()
            }
            Data::Range(ends) => {
                let [start, end] = *ends;
                Range::new(start, end, false).into()
            }
            Data::Object(object) => object.to_value(),
            Data::Function(callable) => function(callable).0,
        }))
    }
}
