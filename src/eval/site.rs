//! A call as it is written, and whether its arguments fit a function's parameters.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::Arc;

use compact_str::CompactString;
use gardner_base::Code;

use super::builtin::{Parameter, Passing, signature};
use crate::source::{Diagnostic, Location, Result, Source, Span, counted, nearest};
use crate::syntax::ast::Argument;
use crate::syntax::habits;
use crate::value::Arity;

#[derive(Clone)]
pub(super) struct Site {
    pub place: Location,
    pub callee: Span,
    pub arguments: Vec<Location>,
    /// The names of the last arguments.
    pub names: Vec<(CompactString, Span)>,
    /// The positions of the arguments that have `&`.
    pub in_out: Vec<usize>,
    /// Whether the argument before the dot is passed with `&` to a function that wants that.
    pub may_lend_receiver: bool,
}

/// The arguments of a call: those written at a site or, for a callback, so many that a built-in gives.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'a> {
    pub site: &'a Site,
    /// For a callback, the written argument that gave the function.
    pub through: Option<&'a Location>,
    pub count: usize,
}

impl Site {
    /// `spans` are those of all the arguments, the first being any that stands before the dot.
    pub fn new(
        source: &Arc<Source>,
        whole: Span,
        callee: Span,
        spans: impl Iterator<Item = Span>,
        arguments: &[Argument],
    ) -> Site {
        let names =
            arguments.iter().flat_map(|argument| &argument.name).map(|name| (name.text.clone(), name.span));
        let places: Vec<Location> = spans.map(|span| source.at(span)).collect();
        let positions = (places.len() - arguments.len()..).zip(arguments);
        Site {
            place: source.at(whole),
            callee,
            in_out: positions
                .filter(|(_, argument)| argument.is_in_out)
                .map(|(position, _)| position)
                .collect(),
            arguments: places,
            names: names.collect(),
            may_lend_receiver: false,
        }
    }

    pub fn arity(&self) -> Arity {
        let marks = (0..self.arguments.len()).map(|position| self.in_out.contains(&position));
        Arity::of(marks).filter(|_| self.names.is_empty()).unwrap_or(Arity::IRREGULAR)
    }

    #[inline]
    pub fn written(&self) -> Arguments<'_> {
        Arguments { site: self, through: None, count: self.arguments.len() }
    }
}

/// How many parameters can be given by position, before any that takes the rest.
pub(super) fn positional(parameters: &[Parameter]) -> usize {
    parameters
        .iter()
        .take_while(|parameter| !matches!(parameter.passing, Passing::Named | Passing::Rest))
        .count()
}

impl<'a> Arguments<'a> {
    pub fn place(&self) -> &'a Location {
        self.through.unwrap_or(&self.site.place)
    }

    #[inline]
    pub fn names(&self) -> &'a [(CompactString, Span)] {
        if self.through.is_none() { &self.site.names } else { &[] }
    }

    #[inline]
    pub fn arity(&self) -> Arity {
        let unmarked = || Arity::of(std::iter::repeat_n(false, self.count)).unwrap_or(Arity::IRREGULAR);
        if self.through.is_none() { self.site.arity() } else { unmarked() }
    }

    #[inline]
    pub fn in_out(&self) -> &'a [usize] {
        if self.through.is_none() { &self.site.in_out } else { &[] }
    }

    /// Which of the written arguments a parameter was given.
    #[inline]
    pub fn argument_for(&self, position: usize, name: &str) -> Option<usize> {
        let positional = self.site.arguments.len() - self.site.names.len();
        let named =
            self.site.names.iter().position(|(given, _)| given == name).map(|index| positional + index);
        named.or((position < positional).then_some(position)).filter(|_| self.through.is_none())
    }

    /// Where an argument is written or, failing that, the call.
    #[inline]
    pub fn place_of(&self, argument: Option<usize>) -> &'a Location {
        argument.map_or(self.place(), |argument| &self.site.arguments[argument])
    }

    /// Whether the arguments are simply the first parameters, and the others can be left out.
    #[inline]
    pub fn are_in_order(&self, parameters: &[Parameter]) -> bool {
        self.names().is_empty()
            && self.in_out().is_empty()
            && !parameters.iter().any(Parameter::is_in_out)
            && self.count <= positional(parameters)
            && !parameters[self.count..].iter().any(Parameter::is_required)
    }

    /// Fails unless every argument has a parameter, and every parameter that needs one has an argument.
    pub fn check(&self, name: Option<&str>, parameters: &[Parameter]) -> Result<()> {
        let callee = Callee { name, parameters };
        let (unnamed, fixed) = (self.count - self.names().len(), positional(parameters));
        if unnamed > fixed && parameters.get(fixed).is_none_or(|next| next.passing != Passing::Rest) {
            return Err(callee.too_many(self, fixed));
        }
        let given = unnamed.min(fixed);
        for (name, span) in self.names() {
            let place = || self.site.place.source.at(*span);
            match parameters.iter().position(|parameter| parameter.is_named(name)) {
                Some(index) if index >= given => {}
                Some(_) => {
                    return Err(callee.refusal(format!("is given `{name}` twice"), place(), "again here"));
                }
                None => return Err(callee.unknown(name, place())),
            }
        }
        let is_missing = |parameter: &&Parameter| {
            parameter.is_required() && !self.names().iter().any(|(name, _)| parameter.is_named(name))
        };
        match parameters[given..].iter().find(is_missing) {
            Some(missing) => Err(callee.missing(self, missing)),
            None => self.check_in_out(name, parameters),
        }
    }

    /// Fails unless the arguments that have `&` are those whose parameters have it.
    pub fn check_in_out(&self, name: Option<&str>, parameters: &[Parameter]) -> Result<()> {
        let (callee, mut unexpected) = (Callee { name, parameters }, self.in_out().to_vec());
        for (position, parameter) in callee.parameters.iter().enumerate().filter(|(_, it)| it.is_in_out()) {
            let argument = self.argument_for(position, &parameter.name);
            let is_lent =
                |argument| unexpected.contains(&argument) || argument == 0 && self.site.may_lend_receiver;
            if !argument.is_some_and(is_lent) {
                return Err(callee.missing_ampersand(self, argument, parameter));
            }
            unexpected.retain(|&other| Some(other) != argument);
        }
        unexpected.first().map_or(Ok(()), |&argument| {
            let place = self.place_of(Some(argument)).clone();
            Err(callee.refusal("does not change this argument".to_owned(), place, "so it takes no `&`"))
        })
    }
}

struct Callee<'a> {
    name: Option<&'a str>,
    parameters: &'a [Parameter],
}

impl Callee<'_> {
    #[cold]
    fn refusal(&self, complaint: String, place: Location, label: &str) -> Diagnostic {
        let subject = self.name.map_or_else(|| "this function".to_owned(), |name| format!("`{name}`"));
        Diagnostic::new(Code::Arguments, format!("{subject} {complaint}"))
            .label(place, label)
            .help(format!("it is called as `{}`", signature(self.name.unwrap_or("f"), self.parameters)))
    }

    #[cold]
    fn too_many(&self, given: &Arguments<'_>, most: usize) -> Diagnostic {
        let place = given.place_of(given.argument_for(most, "")).clone();
        let error = match self.parameters.get(most) {
            Some(named) => {
                let complaint = format!("takes only {} without a name", counted(most, "argument"));
                self.refusal(complaint, place, &format!("perhaps `{}: …`", named.name))
            }
            None => {
                let complaint = format!("takes {}, and is given {}", counted(most, "argument"), given.count);
                self.refusal(complaint, place, "one too many")
            }
        };
        self.advise(error, given.count)
    }

    #[cold]
    fn missing(&self, given: &Arguments<'_>, missing: &Parameter) -> Diagnostic {
        let label = format!("given {}", counted(given.count, "argument"));
        let error =
            self.refusal(format!("needs a value for `{}`", missing.name), given.place().clone(), &label);
        let is_given_an_item = given.through.is_some() && given.count == 1 && self.name.is_none();
        if is_given_an_item {
            error.help("to unpack an item, write `([a, b]) => …`")
        } else {
            self.advise(error, given.count)
        }
    }

    #[cold]
    fn missing_ampersand(
        &self,
        given: &Arguments<'_>,
        argument: Option<usize>,
        parameter: &Parameter,
    ) -> Diagnostic {
        let (place, name) = (given.place_of(argument).clone(), &parameter.name);
        let complaint = format!("changes its argument for `{name}`, so that must be a variable with `&`");
        match argument {
            Some(_) => self.refusal(complaint, place, "this has no `&`"),
            None => self.refusal(complaint, place, "this is called with values").help(format!(
                "call it from another function, as in `x => {}(&x)`",
                self.name.unwrap_or("f")
            )),
        }
    }

    #[cold]
    fn unknown(&self, name: &str, place: Location) -> Diagnostic {
        let near = nearest(name, self.parameters.iter().map(|parameter| &*parameter.name));
        let error = self.refusal(format!("has no parameter `{name}`"), place, "unknown");
        self.advise(error.suggest(near), format_args!("{name}:"))
    }

    fn advise(&self, error: Diagnostic, fault: impl Display) -> Diagnostic {
        let is_builtin = self.parameters.iter().all(|parameter| matches!(parameter.name, Cow::Borrowed(_)));
        let advice = self.name.filter(|_| is_builtin).and_then(|name| habits::for_call(name, fault));
        advice.into_iter().fold(error, Diagnostic::help)
    }
}
