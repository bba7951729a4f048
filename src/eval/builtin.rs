//! What the evaluator knows of the standard library: a table of built-ins, and how to read a literal.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::{Call, Context, World};
use crate::source::{Location, Result, Source};
use crate::syntax::ast::{self, Literal};
use crate::value::Value;

pub(crate) struct Library {
    pub builtins: Vec<&'static Builtin>,
    /// The built-ins whose bare name stands for a number, and not for a function.
    pub constants: &'static [(&'static str, f64)],
    /// Reads a literal, whose body is at the given place, before the script runs.
    pub literal: fn(&Literal, &Location, &mut World) -> Result<Prepared>,
    /// Notes the state of the built-ins that a named test must leave as it was.
    pub checkpoint: fn(&mut World) -> Restore,
}

pub(crate) type Restore = Box<dyn FnOnce(&mut World)>;

impl Library {
    pub fn constant(&self, name: &str) -> Option<f64> {
        self.constants.iter().find(|(constant, _)| *constant == name).map(|&(_, number)| number)
    }

    pub fn find(&self, name: &str) -> Option<u32> {
        self.builtins.iter().position(|builtin| builtin.name == name).map(|index| index as u32)
    }
}

/// A literal that has been read as far as it can be without running anything.
#[derive(Clone)]
pub(crate) enum Prepared {
    Value(Value),
    Template(Template),
}

/// Completes a literal, given the value and the place of each expression inside it.
pub(crate) type Template = Arc<dyn Fn(&mut World, Vec<(Value, Location)>) -> Result<Value> + Send + Sync>;

/// One built-in function, as `builtins!` declares it.
pub(crate) struct Builtin {
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    /// The return type in Rust, for Python's type stubs.
    pub returns: &'static str,
    /// The doc comment, whose lines each start with a space.
    pub doc: &'static str,
    /// A script, and what it prints.
    pub example: (&'static str, &'static str),
    pub intrinsic: Option<Intrinsic>,
    pub run: fn(&mut Context<'_>, &Call<'_>, &'static Builtin) -> Result<Value>,
}

/// How the inner loop runs the commonest case of a built-in without calling it. Given its arguments by position,
/// such a built-in calls no function of the script.
#[derive(Clone, Copy)]
pub(crate) enum Intrinsic {
    Length,
    Get,
    Push,
    Add,
    Pop,
    Unary(UnaryShortcut),
    /// Its shortcut takes only machine numbers.
    Pair(BinaryShortcut),
    /// The same for two or more arguments.
    Fold(BinaryShortcut),
}

/// Gives a built-in's result, or `None` to have the built-in called.
#[derive(Clone, Copy)]
pub(crate) struct Shortcut<F>(pub F);

pub(crate) type UnaryShortcut = Shortcut<fn(&Value) -> Option<Value>>;
pub(crate) type BinaryShortcut = Shortcut<fn(&Value, &Value) -> Option<Value>>;

/// The address would differ from one build to the next.
impl<F> fmt::Debug for Shortcut<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("…")
    }
}

impl Builtin {
    /// Whether this changes the place that it is called on, as `push` does.
    pub fn changes_place(&self) -> bool {
        self.parameters.first().is_some_and(|first| first.passing == Passing::Place)
    }
}

/// A parameter of a built-in or of a script's function.
#[derive(Clone)]
pub(crate) struct Parameter {
    pub name: Cow<'static, str>,
    pub passing: Passing,
    /// The default as source, if there is one to show.
    pub default: Option<&'static str>,
    /// Whether it takes a lazy list as it is. For any other parameter, the items are made first.
    pub lazy: bool,
    /// The names of the types that it takes, for completion. It is empty if that is not known.
    pub types: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passing {
    /// By position or by name.
    Required,
    Optional,
    /// By name only, and optional.
    Named,
    /// Any number of further arguments.
    Rest,
    /// The place before the dot.
    Place,
    /// With `&`: the function changes the caller's variable.
    InOut,
}

impl Parameter {
    pub const fn new(name: &'static str, passing: Passing) -> Parameter {
        Parameter { name: Cow::Borrowed(name), passing, default: None, lazy: false, types: &[] }
    }

    /// A parameter of a script's function.
    pub(super) fn written(source: &Source, parameter: &ast::Parameter) -> Parameter {
        let passing = match parameter {
            ast::Parameter { is_in_out: true, .. } => Passing::InOut,
            ast::Parameter { default: Some(_), .. } => Passing::Optional,
            _ => Passing::Required,
        };
        let name = source.text()[parameter.binding.span().range()].to_owned().into();
        Parameter { name, passing, default: None, lazy: true, types: &[] }
    }

    pub const fn lazy_if(mut self, lazy: bool) -> Parameter {
        self.lazy = lazy;
        self
    }

    pub const fn of_types(mut self, types: &'static [&'static str]) -> Parameter {
        self.types = types;
        self
    }

    pub fn is_in_out(&self) -> bool {
        self.passing == Passing::InOut
    }

    pub fn is_required(&self) -> bool {
        matches!(self.passing, Passing::Required | Passing::Place | Passing::InOut)
    }

    /// Whether an argument of this name is for this parameter.
    pub fn is_named(&self, name: &str) -> bool {
        self.name == name && self.passing != Passing::Rest
    }

    pub const fn default(mut self, source: &'static str) -> Parameter {
        self.default = Some(source);
        if matches!(self.passing, Passing::Required) {
            self.passing = Passing::Optional;
        }
        self
    }
}

/// How a function is called: `round(x, digits:)`, `evolve(p, n = 1)`, `print(values…)`.
pub(crate) fn signature(name: &str, parameters: &[Parameter]) -> String {
    let written = |Parameter { name, passing, default, .. }: &Parameter| match (passing, default) {
        (Passing::Named, Some(default)) => format!("{name}: {default}"),
        (Passing::Named, None) => format!("{name}:"),
        (Passing::Optional, Some(default)) => format!("{name} = {default}"),
        (Passing::Optional, None) => format!("{name}?"),
        (Passing::InOut, _) => format!("&{name}"),
        (Passing::Rest, _) => format!("{name}…"),
        (Passing::Required | Passing::Place, _) => name.to_string(),
    };
    let list = |parameters: &[Parameter]| parameters.iter().map(written).collect::<Vec<_>>().join(", ");
    match parameters {
        [place, rest @ ..] if place.passing == Passing::Place => {
            format!("{}.{name}({})", place.name, list(rest))
        }
        _ => format!("{name}({})", list(parameters)),
    }
}
