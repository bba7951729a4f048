//! The name under the cursor, and where it is defined.

use super::definition::Definition;
use super::document::{Document, touches};
use super::scope::Scope;
use crate::source::Span;
use crate::syntax::{self, Token};

/// The name that the cursor is in or just after, and what it stands for.
pub(super) fn at(document: &Document, cursor: usize) -> Option<(Span, Definition)> {
    let (text, analysis) = (document.source.text(), document.analysis());
    let is_name = |token: &Token| matches!(token, Token::Name | Token::Function | Token::Field);
    let (token, span) =
        syntax::tokens(text).into_iter().find(|(it, span)| is_name(it) && touches(*span, cursor))?;
    if let Some(module) = &analysis.module {
        return Some((span, Definition::resolved(module, &analysis.globals, span)?));
    }
    let (scope, name) = (Scope::at(document, span.start as usize), &text[span.range()]);
    let variables = match scope.as_ref().and_then(Scope::members) {
        Some(members) => members,
        None if token == Token::Field => return None,
        None => scope.map(|scope| scope.variables()).unwrap_or_default(),
    };
    let named = variables.into_iter().filter(|variable| variable.name() == name).map(Definition::Variable);
    let mut candidates = named.chain(Definition::builtin(name));
    let found =
        if token == Token::Function { Definition::called(candidates.collect()) } else { candidates.next() };
    Some((span, found?))
}
