//! From a script's values to the typed parameters of a built-in, and from its result back.

use std::mem;
use std::ops::Deref;

use dashu_int::{IBig, UBig};
use gardner_base::Code;
use gardner_life::Pattern;

use super::{Builtin, Call, Passing};
use crate::source::{Diagnostic, Location, Result, listed, nearest};
use crate::syntax::habits;
use crate::value::{BoardValue, Function, List, Map, Sequence, Set, Text, TimelineValue, Value, number};

/// What a built-in was given for one of its parameters.
pub(crate) struct Argument<'a> {
    pub value: &'a mut Value,
    pub(super) call: &'a Call<'a>,
    pub(super) builtin: &'static Builtin,
    pub(super) position: usize,
}

impl<'a> Argument<'a> {
    /// Fills in the default, if no value was given.
    #[inline]
    pub fn or(self, default: impl Into<Value>) -> Self {
        if matches!(self.value, Value::Unset) {
            *self.value = default.into();
        }
        self
    }

    #[inline]
    fn written(&self) -> Option<usize> {
        self.call.given.argument_for(self.position, &self.builtin.parameters[self.position].name)
    }

    #[inline]
    pub fn blame(&self) -> Blame<'a> {
        Blame {
            place: self.call.given.place_of(self.written()),
            builtin: self.builtin,
            position: self.position,
        }
    }

    #[cold]
    pub fn mismatch(&self, wanted: &str) -> Diagnostic {
        self.blame().mismatch(self.value, wanted)
    }
}

/// Which argument of which built-in a value was, to word an error about it.
#[derive(Clone, Copy)]
pub(crate) struct Blame<'a> {
    pub place: &'a Location,
    builtin: &'static Builtin,
    position: usize,
}

impl Blame<'_> {
    /// "`evolve` needs an integer for `n`".
    fn needs(&self, wanted: &str) -> String {
        let (function, parameter) = (self.builtin.name, &self.builtin.parameters[self.position]);
        let obvious = self.position == 0 || parameter.passing == Passing::Rest;
        format!("`{function}` needs {wanted}")
            + &if obvious { String::new() } else { format!(" for `{}`", parameter.name) }
    }

    /// The error for a value of the wrong type.
    #[cold]
    pub fn mismatch(&self, found: &Value, wanted: &str) -> Diagnostic {
        let message = format!("{}, not {}", self.needs(wanted), found.described());
        let error =
            Diagnostic::new(Code::TypeMismatch, message).label(self.place.clone(), found.introduced());
        let before = &self.place.source.text()[..self.place.span.range().start];
        match (wanted, found) {
            ("a board" | "a timeline" | "a pattern", Value::Text(_) | Value::List(_)) => {
                error.help(format!("`{}(…)` makes one", &wanted[2..]))
            }
            ("a board", Value::Pattern(_)) if matches!(self.builtin.name, "width" | "height") => {
                error.help(format!("for a pattern, write `p.bounds().{}`", self.builtin.name))
            }
            (Sequence::WANTED, _) if before.ends_with("..") || before.ends_with("..=") => {
                error.help("a range before a dot needs brackets: `(1..5).map(f)`")
            }
            _ => self.advise(error, found),
        }
    }

    fn advise(&self, error: Diagnostic, found: &Value) -> Diagnostic {
        habits::for_call(self.builtin.name, found.type_name()).into_iter().fold(error, Diagnostic::help)
    }

    /// The error for an item of the wrong type, within the argument.
    #[cold]
    pub fn bad_item(&self, item: &Value, wanted: &str) -> Diagnostic {
        let message = format!("{}, and one is {}", self.needs(wanted), item.described());
        let label = format!("this holds {}", item.brief());
        self.advise(Diagnostic::new(Code::TypeMismatch, message).label(self.place.clone(), label), item)
    }

    /// The error for a value of the right type that still will not do.
    #[cold]
    pub fn invalid(&self, found: impl Into<Value>, wanted: &str) -> Diagnostic {
        Diagnostic::new(Code::InvalidValue, self.needs(wanted))
            .label(self.place.clone(), format!("this is {}", found.into().brief()))
    }
}

/// A type that a built-in's parameter can have.
pub(crate) trait FromArgument<'a>: Sized {
    const PASSING: Passing = Passing::Required;
    /// Whether it takes a lazy list without making the items.
    const LAZY: bool = false;
    /// The names of the types that it takes, if that is not every type.
    const TYPES: &'static [&'static str] = &[];

    fn from_argument(argument: Argument<'a>) -> Result<Self>;
}

/// A parameter that can be blamed: `n.blame.invalid(*n, "an even number")`.
pub(crate) struct Arg<'a, T> {
    pub value: T,
    pub blame: Blame<'a>,
}

impl<T> Arg<'_, T> {
    /// Where the argument is written.
    pub fn place(&self) -> Location {
        self.blame.place.clone()
    }
}

impl Arg<'_, &str> {
    /// What the word means, among the choices.
    pub fn choose<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let words = || choices.iter().map(|(word, _)| *word);
        let chosen = choices.iter().find(|(word, _)| *word == self.value).map(|&(_, meaning)| meaning);
        chosen.ok_or_else(|| {
            let written =
                |word: &str| if word.contains('\\') { format!("'{word}'") } else { format!("\"{word}\"") };
            let wanted = listed(words().map(written), "or");
            self.blame.invalid(self.value, &wanted).suggest(nearest(self.value, words()))
        })
    }
}

impl<T> Deref for Arg<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<'a, T: FromArgument<'a>> FromArgument<'a> for Arg<'a, T> {
    const PASSING: Passing = T::PASSING;
    const LAZY: bool = T::LAZY;
    const TYPES: &'static [&'static str] = T::TYPES;

    #[inline]
    fn from_argument(argument: Argument<'a>) -> Result<Self> {
        let blame = argument.blame();
        Ok(Arg { value: T::from_argument(argument)?, blame })
    }
}

/// A parameter that may be left out, or be `none`.
impl<'a, T: FromArgument<'a>> FromArgument<'a> for Option<T> {
    const PASSING: Passing = Passing::Optional;
    const LAZY: bool = T::LAZY;
    const TYPES: &'static [&'static str] = T::TYPES;

    #[inline]
    fn from_argument(argument: Argument<'a>) -> Result<Self> {
        match argument.value {
            Value::Unset | Value::None => Ok(None),
            _ => T::from_argument(argument).map(Some),
        }
    }
}

/// A parameter that may be left out, but for which `none` is a mistake.
pub(crate) struct Omissible<T>(pub Option<T>);

impl<'a, T: FromArgument<'a>> FromArgument<'a> for Omissible<T> {
    const PASSING: Passing = Passing::Optional;
    const LAZY: bool = T::LAZY;
    const TYPES: &'static [&'static str] = T::TYPES;

    #[inline]
    fn from_argument(argument: Argument<'a>) -> Result<Self> {
        let is_given = !matches!(argument.value, Value::Unset);
        is_given.then(|| T::from_argument(argument)).transpose().map(Omissible)
    }
}

/// Any number of further arguments.
pub(crate) struct Rest<'a> {
    pub values: Vec<Value>,
    call: &'a Call<'a>,
    first: Blame<'a>,
}

impl<'a> Rest<'a> {
    pub fn blame(&self, index: usize) -> Blame<'a> {
        Blame {
            place: self.call.given.place_of(self.call.given.argument_for(self.first.position + index, "")),
            ..self.first
        }
    }
}

impl<'a> FromArgument<'a> for Rest<'a> {
    const PASSING: Passing = Passing::Rest;

    fn from_argument(argument: Argument<'a>) -> Result<Self> {
        let values = match mem::take(argument.value) {
            Value::List(list) => list.into_vec(),
            _ => Vec::new(),
        };
        Ok(Rest { values, call: argument.call, first: argument.blame() })
    }
}

/// A function for the built-in to call, through `Context::call`.
pub(crate) struct Callback<'a> {
    pub(super) function: &'a Function,
    pub(super) call: Call<'a>,
}

impl<'a> FromArgument<'a> for Callback<'a> {
    fn from_argument(argument: Argument<'a>) -> Result<Self> {
        let (blame, call) = (argument.blame(), argument.call.through(argument.written()));
        match &*argument.value {
            Value::Function(function) => Ok(Callback { function, call }),
            other => Err(blame.mismatch(other, "a function")),
        }
    }
}

impl FromArgument<'_> for Sequence {
    const TYPES: &'static [&'static str] = &["list", "range", "string", "set", "map", "timeline"];
    const LAZY: bool = true;

    #[inline]
    fn from_argument(argument: Argument<'_>) -> Result<Self> {
        Sequence::new(mem::take(argument.value))
            .map_err(|value| argument.blame().mismatch(&value, Sequence::WANTED))
    }
}

/// Any value, which may be a lazy list.
pub(crate) struct Unforced<'a>(pub &'a Value);

impl<'a> FromArgument<'a> for Unforced<'a> {
    const LAZY: bool = true;

    fn from_argument(argument: Argument<'a>) -> Result<Self> {
        Ok(Unforced(argument.value))
    }
}

impl FromArgument<'_> for Value {
    #[inline]
    fn from_argument(argument: Argument<'_>) -> Result<Self> {
        Ok(mem::take(argument.value))
    }
}

impl<'a> FromArgument<'a> for &'a Value {
    #[inline]
    fn from_argument(argument: Argument<'a>) -> Result<Self> {
        Ok(argument.value)
    }
}

/// The place that the built-in is called on, and changes.
impl<'a> FromArgument<'a> for &'a mut Value {
    const PASSING: Passing = Passing::Place;

    #[inline]
    fn from_argument(argument: Argument<'a>) -> Result<Self> {
        Ok(argument.value)
    }
}

/// Places that must hold one kind of value.
macro_rules! places {
    ($($kind:ident, $name:literal, $wanted:literal;)*) => {$(
        impl<'a> FromArgument<'a> for &'a mut $kind {
            const PASSING: Passing = Passing::Place;
            const TYPES: &'static [&'static str] = &[$name];

            #[inline]
            fn from_argument(argument: Argument<'a>) -> Result<Self> {
                if !matches!(argument.value, Value::$kind(_)) {
                    return Err(argument.mismatch($wanted));
                }
                let Value::$kind(content) = argument.value else { unreachable!("its kind was just checked") };
                Ok(content)
            }
        }
    )*};
}

places! {
    List, "list", "a list";
    Set, "set", "a set";
}

/// Parameters that take one kind of value.
macro_rules! kinds {
    ($($type:ty, $name:literal, $wanted:literal, $pattern:pat => $value:expr;)*) => {$(
        impl<'a> FromArgument<'a> for $type {
            const TYPES: &'static [&'static str] = &[$name];

            #[inline]
            fn from_argument(argument: Argument<'a>) -> Result<Self> {
                let Argument { value, call, builtin, position } = argument;
                match &*value {
                    $pattern => Ok($value),
                    other => Err(Argument { value: &mut other.clone(), call, builtin, position }.mismatch($wanted)),
                }
            }
        }
    )*};
}

kinds! {
    bool, "bool", "a boolean", truth @ (Value::False | Value::True) => matches!(truth, Value::True);
    &'a str, "string", "a string", Value::Text(text) => text.as_str();
    &'a Text, "string", "a string", Value::Text(text) => text;
    &'a Map, "map", "a map", Value::Map(map) => map;
    &'a BoardValue, "board", "a board", Value::Board(board) => board;
    &'a TimelineValue, "timeline", "a timeline", Value::Timeline(timeline) => timeline;
    &'a Pattern, "pattern", "a pattern", Value::Pattern(pattern) => pattern;
}

impl FromArgument<'_> for f64 {
    const TYPES: &'static [&'static str] = &["int", "float"];

    fn from_argument(argument: Argument<'_>) -> Result<Self> {
        let number = argument.value.to_f64().ok_or_else(|| argument.mismatch("a number"))?;
        number::float(number)
            .map(|_| number)
            .map_err(|error| error.label(argument.blame().place.clone(), "here"))
    }
}

impl FromArgument<'_> for IBig {
    const TYPES: &'static [&'static str] = &["int"];

    #[inline]
    fn from_argument(argument: Argument<'_>) -> Result<Self> {
        argument.value.to_integer().ok_or_else(|| match argument.value {
            Value::Float(number) if number.get().fract() == 0.0 => argument
                .mismatch("an integer")
                .help("past 2^53 a float is not exact: write `10^30`, not `1e30`"),
            _ => argument.mismatch("an integer"),
        })
    }
}

/// Parameters that take some of the integers.
macro_rules! integers {
    ($($type:ty, $too_small:literal;)*) => {$(
        impl FromArgument<'_> for $type {
            const TYPES: &'static [&'static str] = &["int"];

            #[inline]
            fn from_argument(argument: Argument<'_>) -> Result<Self> {
                if let Some(Ok(number)) = argument.value.to_i64().map(<$type>::try_from) {
                    return Ok(number);
                }
                let blame = argument.blame();
                let number = IBig::from_argument(argument)?;
                let wanted = if number < IBig::ZERO { $too_small } else { "a smaller number" };
                <$type>::try_from(number.clone()).map_err(|_| blame.invalid(number, wanted))
            }
        }
    )*};
}

integers! {
    i64, "a number nearer to zero";
    u64, "a number that is not negative";
    usize, "a number that is not negative";
    UBig, "a number that is not negative";
}

/// What a built-in can return: anything that makes a value, or a result of one.
pub(crate) trait Returned {
    fn into_result(self) -> Result<Value>;
}

impl<T: Into<Value>> Returned for T {
    #[inline]
    fn into_result(self) -> Result<Value> {
        Ok(self.into())
    }
}

impl<T: Into<Value>, E: Into<Diagnostic>> Returned for Result<T, E> {
    #[inline]
    fn into_result(self) -> Result<Value> {
        self.map(Into::into).map_err(Into::into)
    }
}
