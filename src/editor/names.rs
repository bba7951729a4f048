//! The name under the cursor, and where it is defined.

use super::definition::Definition;
use super::document::{Document, Workspace, touches};
use super::scope::Scope;
use crate::source::Span;
use crate::syntax::{self, Token};

/// The name that the cursor is in or just after, and what it stands for.
pub(super) fn at(
    workspace: &dyn Workspace,
    document: &Document,
    cursor: usize,
) -> Option<(Span, Definition)> {
    let (text, analysis) = (document.source.text(), document.analysis(workspace));
    let is_name = |token: &Token| matches!(token, Token::Name | Token::Function | Token::Field);
    let (token, span) =
        syntax::tokens(text).into_iter().find(|(it, span)| is_name(it) && touches(*span, cursor))?;
    if let Some(module) = &analysis.module {
        return Some((span, Definition::resolved(module, &analysis.globals, span)?));
    }
    let (start, name) = (span.start as usize, &text[span.range()]);
    let scope = Scope::at(workspace, &document.source, start);
    let variables =
        match (scope.as_ref().zip(owner(text, start)).and_then(|(it, owner)| it.members(owner)), token) {
            (Some(members), _) => members,
            (None, Token::Field) => return None,
            (None, _) => scope.map(|scope| scope.variables()).unwrap_or_default(),
        };
    let named = variables.into_iter().filter(|variable| variable.name() == name).map(Definition::Variable);
    let mut candidates = named.chain(Definition::builtin(name));
    let found =
        if token == Token::Function { Definition::called(candidates.collect()) } else { candidates.next() };
    Some((span, found?))
}

/// For the byte after the dot in `lib.name`, the variable before the dot.
pub(super) fn owner(text: &str, start: usize) -> Option<&str> {
    let before = text[..start].strip_suffix('.')?;
    let (token, span) = syntax::tokens(before).pop()?;
    (token == Token::Name && span.end as usize == before.len()).then(|| &before[span.range()])
}
