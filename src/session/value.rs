//! Values as Rust programs see them.

use std::fmt;

use gardner_base::Budget;
use gardner_life::{Pattern, Rule};
use gardner_puzzle::Board;
use gardner_timeline::{Event, Timeline};

use crate::value;

/// A value from a script. It displays as `print` shows it, and its `Debug` form is its `repr`.
#[derive(Clone)]
pub struct Value(pub(crate) value::Value);

impl Value {
    /// A map with these fields, in this order.
    pub fn record<'a>(fields: impl IntoIterator<Item = (&'a str, Value)>) -> Value {
        Value(value::Map::record(fields.into_iter().map(|(name, value)| (name, value.0))).into())
    }

    /// What `type` calls it: `"int"`, `"list"`, `"board"` and so on.
    pub fn type_name(&self) -> &str {
        self.0.type_name()
    }

    /// The value, if it is a boolean.
    pub fn as_bool(&self) -> Option<bool> {
        self.0.to_bool()
    }

    /// The value, if it is an integer that fits.
    pub fn as_i64(&self) -> Option<i64> {
        self.0.to_i64()
    }

    /// The nearest float, if the value is a number.
    pub fn as_f64(&self) -> Option<f64> {
        self.0.to_f64()
    }

    /// The value, if it is a string.
    pub fn as_str(&self) -> Option<&str> {
        if let value::Value::Text(text) = &self.0 { Some(text) } else { None }
    }

    /// The value, if it is a board.
    pub fn as_board(&self) -> Option<&Board> {
        if let value::Value::Board(board) = &self.0 { Some(board) } else { None }
    }

    /// The events, if the value is a timeline. [`Value::as_calendar_timeline`] has its first year as well.
    pub fn as_timeline(&self) -> Option<&[Event]> {
        self.as_calendar_timeline().map(Timeline::events)
    }

    /// The first year and the events, if the value is a timeline.
    pub fn as_calendar_timeline(&self) -> Option<&Timeline> {
        if let value::Value::Timeline(timeline) = &self.0 { Some(timeline.plain()) } else { None }
    }

    /// The value, if it is a rule.
    pub fn as_rule(&self) -> Option<&Rule> {
        if let value::Value::Rule(rule) = &self.0 { Some(rule) } else { None }
    }

    /// The value, if it is a pattern.
    pub fn as_pattern(&self) -> Option<&Pattern> {
        if let value::Value::Pattern(pattern) = &self.0 { Some(pattern) } else { None }
    }

    /// The items, if the value is a sequence. A map's are `[key, value]` lists.
    pub fn items(&self) -> Option<impl Iterator<Item = Value> + use<>> {
        value::Sequence::new(self.0.clone()).ok().map(|items| items.map(Value))
    }

    /// The value under a name, if this is a map that has it.
    pub fn field(&self, name: &str) -> Option<Value> {
        if let value::Value::Map(map) = &self.0 { map.field(name).cloned().map(Value) } else { None }
    }
}

macro_rules! convert_from {
    ($($type:ty),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Value {
                Value(value.into())
            }
        }
    )*};
}

convert_from!((), bool, i64, &str, String, Board, Rule, Pattern);

/// Scripts have no NaN or infinity, so those become `none`.
impl From<f64> for Value {
    fn from(number: f64) -> Value {
        Value(number.is_finite().then_some(number).into())
    }
}

/// A list.
impl From<Vec<Value>> for Value {
    fn from(items: Vec<Value>) -> Value {
        Value(items.into_iter().map(|item| item.0).collect::<Vec<_>>().into())
    }
}

/// A timeline.
impl From<Vec<Event>> for Value {
    fn from(events: Vec<Event>) -> Value {
        Value::from(Timeline::from(events))
    }
}

/// A timeline.
impl From<&[Event]> for Value {
    fn from(events: &[Event]) -> Value {
        Value::from(events.to_vec())
    }
}

impl From<Timeline> for Value {
    fn from(timeline: Timeline) -> Value {
        Value(value::TimelineValue::from(timeline).into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.to_text(&Budget::default()).unwrap_or_else(|_| self.0.brief()))
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.repr(&Budget::default()).unwrap_or_else(|_| self.0.brief()))
    }
}
