//! What could be typed at the cursor. The editor narrows the list to what has been typed so far.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::names::{self, Variable};
use super::scope;
use super::workspace::{Document, Workspace};
use crate::eval::{Builtin, Passing};
use crate::source::Span;
use crate::stdlib::{LIBRARY, help};
use crate::syntax::{self, KEYWORDS, Token};

/// The most variables, and the most fields, that are offered.
const MOST: usize = 1000;

// The protocol's kinds of item.
const FUNCTION: u8 = 3;
const FIELD: u8 = 5;
const VARIABLE: u8 = 6;
const KEYWORD: u8 = 14;

pub(super) fn at(workspace: &Workspace, document: &Document, cursor: usize) -> Option<Json> {
    let text = document.source.text();
    // One more letter shows what a word typed here would be part of, even in a string that is still open.
    let probe = format!("{}x", &text[..cursor]);
    let (token, word) = *syntax::tokens(&probe).last()?;
    let before = &text[..word.start as usize];
    if !matches!(token, Token::Name | Token::Field) || token == Token::Field && ends_in_number(before) {
        return None;
    }
    let scope = scope::at(workspace, &document.source, before.len());
    // A list too long to send is cut down to what fits the word so far, and the editor is told to ask again.
    let typed = &text[before.len()..cursor];
    let fields = if token == Token::Field { fields(text, word.start) } else { BTreeSet::new() };
    let is_long = scope.variables.len().max(fields.len()) > MOST;
    let fits = |name: &str| !is_long || name.starts_with(typed);

    let mut items: Vec<Json> =
        fields.into_iter().filter(|it| fits(it)).take(MOST).map(|it| item(it, FIELD)).collect();
    if before.trim_end().ends_with(['(', ',']) {
        let callee = scope.callee.and_then(|name| names::builtin(&text[name.range()]));
        items.extend(callee.into_iter().flat_map(argument_names));
    }
    let mut seen = BTreeSet::new();
    let variables = scope.variables.iter().rev().filter(|it| token == Token::Name || it.is_function());
    let variables = variables.filter(|it| fits(it.place.text()) && seen.insert(it.place.text()));
    items.extend(variables.take(MOST).map(variable));
    let builtins = LIBRARY.builtins.iter().filter(|it| token == Token::Field || !it.changes_place());
    items.extend(builtins.filter(|it| !seen.contains(it.name)).map(|it| builtin(it)));
    if token == Token::Name {
        items.extend(KEYWORDS.into_iter().chain(["under"]).map(|keyword| item(keyword, KEYWORD)));
    }
    for (rank, item) in items.iter_mut().enumerate() {
        item["sortText"] = format!("{rank:04}").into();
    }
    Some(json!({"isIncomplete": is_long, "items": items}))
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

fn argument_names(callee: &'static Builtin) -> impl Iterator<Item = Json> {
    let named =
        callee.parameters.iter().filter(|it| matches!(it.passing, Passing::Named | Passing::Optional));
    named.map(|parameter| {
        described(&format!("{}:", parameter.name), FIELD, help::usage(callee), String::new())
    })
}

fn variable(variable: &Variable) -> Json {
    let kind = if variable.is_function() { FUNCTION } else { VARIABLE };
    described(variable.place.text(), kind, variable.headline(), variable.about())
}

fn builtin(builtin: &Builtin) -> Json {
    described(builtin.name, FUNCTION, help::usage(builtin), help::markdown(builtin))
}

fn described(label: &str, kind: u8, detail: String, markdown: String) -> Json {
    let mut item = item(label, kind);
    item["detail"] = detail.into();
    if !markdown.is_empty() {
        item["documentation"] = json!({"kind": "markdown", "value": markdown});
    }
    item
}

fn item(label: &str, kind: u8) -> Json {
    json!({"label": label, "kind": kind})
}
