//! The values that scripts compute with.
//!
//! A value is 16 bytes. Anything larger is shared behind a reference count and copied when a holder
//! changes it, so values never alias and unshared data changes in place.

mod arithmetic;
mod board;
mod compare;
mod format;
mod function;
mod index;
pub(crate) mod json;
mod list;
mod map;
pub(crate) mod number;
mod print;
mod range;
mod sequence;
mod slots;
mod text;
mod timeline;

use std::cell::RefCell;
use std::rc::Rc;

use dashu_int::{IBig, UBig};

pub(crate) use self::board::BoardValue;
pub(crate) use self::function::{Function, Target};
pub(crate) use self::list::List;
pub(crate) use self::map::Map;
pub(crate) use self::range::Range;
pub(crate) use self::sequence::Sequence;
pub(crate) use self::text::Text;
pub(crate) use self::timeline::TimelineValue;
use crate::code::Code;
use crate::life::{Pattern, Rule};
use crate::picture::Figure;
use crate::puzzle::Board;
use crate::source::Diagnostic;

/// Every variant holds one word or nothing, and none a `bool` or an `f64`. That lets the compiler move a value
/// as two machine words; otherwise it copies bytes through memory, and the machine runs at half the speed.
#[derive(Clone, Default)]
pub(crate) enum Value {
    #[default]
    None,
    /// In a variable whose `let` has not run, or a parameter that was not given. Scripts never see it.
    Unset,
    False,
    True,
    Int(i64),
    Float(Float),
    /// An integer too large for `Int`.
    Big(Rc<IBig>),
    Text(Text),
    List(List),
    Range(Rc<Range>),
    Map(Map),
    Function(Rc<Function>),
    Board(Rc<BoardValue>),
    Timeline(Rc<TimelineValue>),
    Rule(Rule),
    Pattern(Pattern),
    Figure(Rc<Figure>),
    /// A variable that closures share. Scripts see only what is in it.
    Shared(Rc<RefCell<Value>>),
}

/// A float that is neither NaN nor infinite, kept as its bits.
#[derive(Clone, Copy)]
pub(crate) struct Float(u64);

impl Float {
    #[inline]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

const _: () = assert!(size_of::<Value>() == 16);

impl Value {
    /// What `type` calls this value.
    pub fn type_name(&self) -> &'static str {
        match self {
            Value::None | Value::Unset | Value::Shared(_) => "none",
            Value::False | Value::True => "bool",
            Value::Int(_) | Value::Big(_) => "int",
            Value::Float(_) => "float",
            Value::Text(_) => "string",
            Value::List(_) => "list",
            Value::Range(_) => "range",
            Value::Map(_) => "map",
            Value::Function(_) => "function",
            Value::Board(_) => "board",
            Value::Timeline(_) => "timeline",
            Value::Rule(_) => "rule",
            Value::Pattern(_) => "pattern",
            Value::Figure(figure) => figure.kind(),
        }
    }

    /// The type as it reads in a sentence: `an integer`, `a list`, `none`.
    pub fn described(&self) -> String {
        match self.type_name() {
            "none" => "none".to_owned(),
            "int" => "an integer".to_owned(),
            "bool" => "a boolean".to_owned(),
            other => format!("a {other}"),
        }
    }

    /// The error for finding this value where something else is needed: `what` needs `wanted`.
    #[cold]
    pub fn mismatch(&self, what: &str, wanted: &str) -> Diagnostic {
        Diagnostic::new(Code::TypeMismatch, format!("{what} needs {wanted}, not {}", self.described()))
    }

    /// A label for the place where this value was written: `this is a list: [1, 2]`.
    pub fn introduced(&self) -> String {
        match self {
            Value::False
            | Value::True
            | Value::Int(_)
            | Value::Float(_)
            | Value::Text(_)
            | Value::List(_) => {
                format!("this is {}: {}", self.described(), self.brief())
            }
            _ => format!("this is {}", self.described()),
        }
    }

    #[inline(always)]
    pub fn to_bool(&self) -> Option<bool> {
        matches!(self, Value::False | Value::True).then_some(matches!(self, Value::True))
    }

    /// A clone, without a call when it is a machine integer.
    #[inline(always)]
    pub fn copied(&self) -> Value {
        if let Value::Int(number) = *self { Value::Int(number) } else { self.clone() }
    }

    /// Whether dropping the value does nothing.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        matches!(
            self,
            Value::None | Value::Unset | Value::False | Value::True | Value::Int(_) | Value::Float(_)
        )
    }

    /// Assigns, without a call to the destructor when there is nothing to destroy.
    #[inline(always)]
    pub fn set(&mut self, value: Value) {
        if self.is_plain() { std::mem::forget(std::mem::replace(self, value)) } else { *self = value }
    }
}

/// Drops values without recursion, since a script can nest them a million deep.
fn dismantle(mut pending: Vec<Value>) {
    while let Some(mut value) = pending.pop() {
        match &mut value {
            Value::List(list) => list.surrender(&mut pending),
            Value::Map(map) => map.surrender(&mut pending),
            Value::Function(function) => {
                pending.extend(Rc::get_mut(function).into_iter().flat_map(|only| only.captures.drain(..)));
            }
            Value::Shared(shared) => pending.extend(Rc::get_mut(shared).map(|only| only.take())),
            _ => {}
        }
    }
}

/// Whether a value can hold others, and so needs [`dismantle`].
fn is_container(value: &Value) -> bool {
    matches!(value, Value::List(_) | Value::Map(_) | Value::Function(_) | Value::Shared(_))
}

macro_rules! conversions {
    ($($type:ty => $convert:expr,)*) => {$(
        impl From<$type> for Value {
            #[inline]
            fn from(value: $type) -> Value {
                ($convert)(value)
            }
        }
    )*};
}

conversions! {
    () => |()| Value::None,
    bool => |truth| if truth { Value::True } else { Value::False },
    i64 => Value::Int,
    i32 => |number| Value::Int(i64::from(number)),
    u8 => |number| Value::Int(i64::from(number)),
    u16 => |number| Value::Int(i64::from(number)),
    u32 => |number| Value::Int(i64::from(number)),
    u64 => |number| Value::from(i128::from(number)),
    usize => |number| Value::from(number as i128),
    i128 => |number| i64::try_from(number).map_or_else(|_| Value::from(IBig::from(number)), Value::Int),
    u128 => |number| Value::from(IBig::from(number)),
    UBig => |number| Value::from(IBig::from(number)),
    IBig => |number: IBig| i64::try_from(&number).map_or_else(|_| Value::Big(Rc::new(number)), Value::Int),
    f64 => |number: f64| Value::Float(Float(number.to_bits())),
    Text => Value::Text,
    &str => |text| Value::Text(Text::from(text)),
    String => |text| Value::Text(Text::from(text)),
    char => |character: char| Value::from(&*character.encode_utf8(&mut [0; 4])),
    List => Value::List,
    Map => Value::Map,
    Range => |range| Value::Range(Rc::new(range)),
    Function => |function| Value::Function(Rc::new(function)),
    Board => |board| Value::from(BoardValue::from(board)),
    BoardValue => |board| Value::Board(Rc::new(board)),
    TimelineValue => |timeline| Value::Timeline(Rc::new(timeline)),
    Rule => Value::Rule,
    Pattern => Value::Pattern,
    Figure => |figure| Value::Figure(Rc::new(figure)),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Value {
        value.map_or(Value::None, Into::into)
    }
}

impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Value {
        Value::List(items.into_iter().collect())
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Value {
        Value::List(items.into_iter().collect())
    }
}
