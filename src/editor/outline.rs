//! The top-level definitions and tests of a script.

use super::document::{Document, Workspace};
use crate::source::Span;
use crate::syntax::ast::{Binding, ExprKind, Name, StatementKind};

pub(crate) struct Symbol {
    pub name: Name,
    pub kind: SymbolKind,
    /// The whole statement.
    pub span: Span,
}

#[derive(Clone, Copy)]
pub(crate) enum SymbolKind {
    Function,
    Variable,
    Test,
}

/// Gives `None` after a syntax error.
pub(crate) fn of(workspace: &dyn Workspace, document: &Document) -> Option<Vec<Symbol>> {
    let mut symbols = Vec::new();
    for statement in &document.analysis(workspace).module.as_ref()?.script.statements {
        let (names, kind) = match &statement.kind {
            StatementKind::Function { name, .. } => (vec![name], SymbolKind::Function),
            StatementKind::Let { binding, value } => match value.kind {
                ExprKind::Function(_) => (names_in(binding), SymbolKind::Function),
                _ => (names_in(binding), SymbolKind::Variable),
            },
            StatementKind::Test(test) => (vec![&test.name], SymbolKind::Test),
            _ => continue,
        };
        symbols.extend(names.into_iter().map(|name| Symbol {
            name: name.clone(),
            kind,
            span: statement.span,
        }));
    }
    Some(symbols)
}

fn names_in(binding: &Binding) -> Vec<&Name> {
    match binding {
        Binding::Name(name) => vec![name],
        Binding::Unpack(parts, _) => parts.iter().flat_map(names_in).collect(),
    }
}
