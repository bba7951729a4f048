//! The values that scripts compute with.
//!
//! A value is 16 bytes. Anything larger is shared behind a reference count and copied when a holder
//! changes it, so values never alias and unshared data changes in place.

mod arithmetic;
mod board;
mod buffer;
mod compare;
pub(crate) mod copies;
mod counted;
mod difference;
mod format;
mod function;
mod hash;
mod holes;
mod index;
pub(crate) mod json;
mod key_index;
mod keys;
mod lazy;
mod list;
mod map;
mod nested_drop;
pub(crate) mod number;
mod packed;
mod pool;
mod print;
mod range;
mod sequence;
mod serialize;
mod set;
mod text;
mod timeline;
mod upvalue;

use std::cell::Cell;
use std::mem;
use std::rc::Rc;

use dashu_int::{IBig, UBig};
use gardner_base::Code;
use gardner_life::{Pattern, Rule};
use gardner_picture::Figure;
use gardner_puzzle::Board;

pub(crate) use self::board::BoardValue;
pub(crate) use self::difference::Difference;
pub(crate) use self::function::{Arity, Callable, EntryPoint, Function, Target};
pub(crate) use self::keys::Shape;
pub(crate) use self::lazy::{Arrangement, LazyList, Progression};
pub(crate) use self::list::List;
pub(crate) use self::map::{Field, Map};
pub(crate) use self::range::Range;
pub(crate) use self::sequence::Sequence;
pub(crate) use self::serialize::{Deserializer, Message, Serialized, Serializer};
pub(crate) use self::set::Set;
pub(crate) use self::text::Text;
pub(crate) use self::timeline::{TimelineValue, WrittenEvent};
pub(crate) use self::upvalue::{Upvalue, Upvalues};
use crate::source::Diagnostic;

/// Every variant holds one word or nothing, and none a `bool` or an `f64`. That lets the compiler move a value
/// as two machine words; otherwise it copies bytes through memory, and the machine runs at half the speed.
#[derive(Default)]
pub(crate) enum Value {
    #[default]
    None,
    /// In a variable whose `let` has not run or that is lent with `&`, or in a parameter that was not given.
    /// Scripts never see it.
    Unset,
    False,
    True,
    Int(i64),
    Float(Float),
    Text(Text),
    List(List),
    Set(Set),
    Map(Map),
    Function(Function),
    /// An integer too large for `Int`.
    Big(Rc<IBig>),
    /// A list that makes its items on demand. Built-ins see it only through [`Sequence`].
    Lazy(Rc<LazyList>),
    Range(Rc<Range>),
    Board(Rc<BoardValue>),
    Timeline(Rc<TimelineValue>),
    Rule(Rule),
    Pattern(Pattern),
    Figure(Rc<Figure>),
    /// A variable that closures share. Scripts see only what is in it.
    Shared(Rc<Upvalue>),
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
            Value::List(_) | Value::Lazy(_) => "list",
            Value::Set(_) => "set",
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
        let old = mem::replace(self, value);
        if old.is_plain() { mem::forget(old) } else { old.drop_counted() }
    }

    /// Moves the value out. What is left is some plain value.
    #[inline(always)]
    pub fn take(&mut self) -> Value {
        // Looking at the tag keeps the two words from being read as one, which would stall after a recent write.
        self.is_plain().then(|| self.quick_clone()).flatten().unwrap_or_else(|| mem::take(self))
    }

    /// Clones the value, unless that takes a call.
    #[inline(always)]
    #[allow(unsafe_code, reason = "a safe match on the kinds compiles to a jump table")]
    pub fn quick_clone(&self) -> Option<Value> {
        if !self.is_plain() {
            self.count()?.update(|count| count + 1);
        }
        // SAFETY: the value owns nothing, or else a reference that has just been counted for the copy.
        Some(unsafe { std::ptr::read(self) })
    }

    /// Whether releasing the value frees nothing, and takes no call.
    #[inline(always)]
    pub fn is_quick_to_release(&self) -> bool {
        self.is_plain() || self.count().is_some_and(|count| count.get() > 1)
    }

    /// Releases such a value, and gives whether it was one.
    #[inline(always)]
    pub fn quick_release(&mut self) -> bool {
        if self.is_plain() {
            return true;
        }
        match self.count() {
            Some(count) if count.get() > 1 => count.set(count.get() - 1),
            _ => return false,
        }
        mem::forget(mem::take(self));
        true
    }

    /// Drops any shared data. What is left is some plain value.
    #[inline(always)]
    pub fn release(&mut self) {
        if !self.quick_release() {
            mem::take(self).drop_last();
        }
    }

    #[inline(never)]
    fn drop_counted(mut self) {
        if self.quick_release() { mem::forget(self) } else { self.drop_last() }
    }

    #[inline(never)]
    fn drop_last(self) {
        match self {
            Value::List(list) => drop(list),
            Value::Map(map) => drop(map),
            other => drop(other),
        }
    }

    /// The reference count of one of the common types. It is their first word, so the arms compile to one.
    #[inline(always)]
    fn count(&self) -> Option<&Cell<usize>> {
        match self {
            Value::Text(text) => Some(text.count()),
            Value::List(list) => Some(list.count()),
            Value::Set(set) => Some(set.0.count()),
            Value::Map(map) => Some(map.count()),
            Value::Function(function) => Some(function.count()),
            _ => None,
        }
    }

    /// Whether changing the value would copy it first.
    #[inline]
    pub fn is_shared(&self) -> bool {
        self.allocation().is_some_and(|allocation| allocation.holders > 1)
    }

    /// The upvalue in the register of a variable that closures share.
    #[inline(always)]
    pub fn upvalue(&self) -> &Upvalue {
        let Value::Shared(upvalue) = self else {
            unreachable!("a variable is shared from its definition on")
        };
        upvalue
    }

    /// Whether it prints as a picture.
    pub fn is_drawing(&self) -> bool {
        matches!(self, Value::Board(_) | Value::Timeline(_) | Value::Pattern(_) | Value::Figure(_))
    }

    #[inline(never)]
    fn clone_uncommon(&self) -> Value {
        macro_rules! cloned {
            ($($kind:ident)*) => {
                match self {
                    $(Value::$kind(content) => Value::$kind(content.clone()),)*
                    _ => unreachable!("the other types are cloned inline"),
                }
            };
        }
        cloned!(Big Lazy Range Board Timeline Rule Pattern Figure Shared)
    }

    /// The allocation of a value that can grow or hold others.
    #[inline]
    fn allocation(&self) -> Option<Allocation> {
        match self {
            Value::Lazy(lazy) => Some(Allocation::of(lazy)),
            Value::Timeline(timeline) => Some(Allocation::of(timeline)),
            Value::Shared(upvalue) => Some(Allocation::of(upvalue)),
            _ => self.count().map(Allocation::at),
        }
    }
}

impl Clone for Value {
    #[inline(always)]
    fn clone(&self) -> Value {
        match self.quick_clone() {
            Some(clone) => clone,
            None => self.clone_uncommon(),
        }
    }
}

/// A shared allocation: where it is, and how many values hold it.
#[derive(Clone, Copy)]
struct Allocation {
    address: usize,
    holders: usize,
}

impl Allocation {
    fn at(count: &Cell<usize>) -> Allocation {
        Allocation { address: count.as_ptr().addr(), holders: count.get() }
    }

    fn of<T>(counted: &Rc<T>) -> Allocation {
        Allocation { address: Rc::as_ptr(counted).addr(), holders: Rc::strong_count(counted) }
    }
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
    Set => Value::Set,
    LazyList => |lazy| Value::Lazy(Rc::new(lazy)),
    Range => |range| Value::Range(Rc::new(range)),
    Function => Value::Function,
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
        Value::List(items.into_iter().map(Into::into).collect::<Vec<Value>>().into())
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Value {
        Value::List(items.into_iter().collect())
    }
}
