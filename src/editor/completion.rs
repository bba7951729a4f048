//! What could be typed at the cursor. The editor narrows the list to what has been typed so far.

use std::collections::BTreeSet;

use super::definition::{Definition, Variable};
use super::document::Document;
use super::paragraph::Paragraph;
use super::scope::Scope;
use crate::eval::{Parameter, Passing};
use crate::source::Span;
use crate::stdlib::LIBRARY;
use crate::syntax::{self, KEYWORDS, Token};

/// The most variables, and the most fields, that are offered.
const MOST: usize = 1000;

/// Words that are keywords only in certain places.
const CONTEXTUAL_KEYWORDS: [&str; 4] = ["as", "fails", "test", "under"];

pub struct Completions {
    /// The byte where the word being typed starts.
    pub start: usize,
    /// Whether the list was cut down to what fits the word so far, so that the editor must ask again.
    pub is_partial: bool,
    /// The likeliest first.
    pub items: Vec<Completion>,
}

pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    /// A line of code, or nothing.
    pub detail: String,
    pub description: Vec<Paragraph>,
}

#[derive(Clone, Copy)]
pub enum CompletionKind {
    Function,
    /// A map's key, or the name of an argument.
    Field,
    Variable,
    Module,
    Keyword,
}

impl Document {
    /// Gives `None` where no name can be typed.
    pub fn complete(&self, cursor: usize) -> Option<Completions> {
        let text = self.source.text();
        // One more letter shows what a word typed here would be part of, even in a string that is still open.
        let (token, word) = syntax::tokens(&format!("{}q", &text[..cursor])).pop()?;
        let (start, after_dot) = (word.start as usize, token == Token::Field);
        if !matches!(token, Token::Name | Token::Field) || after_dot && ends_in_number(&text[..start]) {
            return None;
        }
        let scope = Scope::at(self, start);
        let members = scope.as_ref().and_then(Scope::members);
        let in_module = members.is_some();
        let fields = if after_dot && !in_module { fields(text, word.start) } else { BTreeSet::new() };
        let variables = members.or_else(|| scope.as_ref().map(Scope::variables)).unwrap_or_default();
        let is_partial = variables.len().max(fields.len()) > MOST;
        let fits = |name: &str| !is_partial || name.starts_with(&text[start..cursor]);

        let fields = fields.into_iter().filter(|field| fits(field)).take(MOST);
        let mut items: Vec<Completion> = fields.map(|field| bare(field, CompletionKind::Field)).collect();
        if let Some(callee) = scope.as_ref().and_then(Scope::callee) {
            let argument =
                |name| Completion { detail: callee.headline(), ..bare(name, CompletionKind::Field) };
            items.extend(optional(callee.parameters()).map(|name| argument(format!("{name}:"))));
        }
        let mut seen = BTreeSet::new();
        let usable = variables
            .into_iter()
            .filter(|it| (!after_dot || in_module || it.is_function()) && fits(it.name()));
        items.extend(usable.filter(|it| seen.insert(it.name().to_owned())).take(MOST).map(variable));
        if !in_module {
            let builtins = LIBRARY
                .builtins
                .iter()
                .filter(|it| (after_dot || !it.changes_place()) && !seen.contains(it.name));
            items.extend(
                builtins.map(|it| described(it.name, CompletionKind::Function, &Definition::Builtin(it))),
            );
        }
        if !after_dot {
            let keywords =
                KEYWORDS.into_iter().chain(CONTEXTUAL_KEYWORDS).filter(|&word| !seen.contains(word));
            items.extend(keywords.map(|keyword| bare(keyword, CompletionKind::Keyword)));
        }
        Some(Completions { start, is_partial, items })
    }
}

/// The names of the parameters that are usually passed by name.
pub(crate) fn optional(parameters: &[Parameter]) -> impl Iterator<Item = &str> {
    let optional = parameters.iter().filter(|it| matches!(it.passing, Passing::Optional | Passing::Named));
    optional.map(|parameter| &*parameter.name).filter(|name| syntax::is_word(name))
}

/// Whether a text ends in digits and a dot, which more often start a float or a range than a call.
fn ends_in_number(before: &str) -> bool {
    let last = syntax::tokens(before).pop();
    last.is_some_and(|(token, span)| token == Token::Number && span.end as usize + 1 == before.len())
}

/// Values have no types before a run, so this is every key and field in the text but the one being typed.
fn fields(text: &str, typed: u32) -> BTreeSet<&str> {
    let is_field = |(token, span): &(Token, Span)| {
        *token == Token::Field || *token == Token::Name && text[span.end as usize..].starts_with(':')
    };
    let spans = syntax::tokens(text).into_iter().filter(is_field).filter(|(_, span)| span.start != typed);
    spans.map(|(_, span)| &text[span.range()]).collect()
}

fn variable(variable: Variable) -> Completion {
    let kind = match (variable.is_module, variable.is_function()) {
        (true, _) => CompletionKind::Module,
        (_, true) => CompletionKind::Function,
        _ => CompletionKind::Variable,
    };
    described(variable.name().to_owned(), kind, &Definition::Variable(variable))
}

fn described(label: impl Into<String>, kind: CompletionKind, definition: &Definition) -> Completion {
    Completion {
        label: label.into(),
        kind,
        detail: definition.headline(),
        description: definition.description(),
    }
}

fn bare(label: impl Into<String>, kind: CompletionKind) -> Completion {
    Completion { label: label.into(), kind, detail: String::new(), description: Vec::new() }
}
