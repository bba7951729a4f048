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

#[derive(Clone)]
pub(super) struct Site {
    pub place: Location,
    pub callee: Span,
    pub arguments: Vec<Location>,
    /// The names of the last arguments.
    pub names: Vec<(CompactString, Span)>,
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
        let arguments = spans.map(|span| source.at(span)).collect();
        Site { place: source.at(whole), callee, arguments, names: names.collect() }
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
        parameters[given..]
            .iter()
            .find(is_missing)
            .map_or(Ok(()), |missing| Err(callee.missing(self, missing)))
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
