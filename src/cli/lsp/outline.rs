//! The top-level definitions and tests of a script.

use gen_lsp_types::{SymbolKind, Uri};
use serde_json::{Value as Json, json};

use super::features::Features;
use crate::syntax::ast::{Binding, ExprKind, Name, StatementKind};

impl Features<'_> {
    /// Gives `None` after a syntax error. A client may know only the older of the protocol's two forms of a symbol.
    pub fn outline(&self, uri: &Uri) -> Option<Vec<Json>> {
        let mut symbols = Vec::new();
        for statement in &self.open.document.analysis().module.as_ref()?.script.statements {
            let (names, kind) = match &statement.kind {
                StatementKind::Function { name, .. } => (vec![name], SymbolKind::Function),
                StatementKind::Let { binding, value } => match value.kind {
                    ExprKind::Function(_) => (names_in(binding), SymbolKind::Function),
                    _ => (names_in(binding), SymbolKind::Variable),
                },
                StatementKind::Test(test) => (vec![&test.name], SymbolKind::Method),
                _ => continue,
            };
            for Name { text, span } in names {
                let name =
                    if kind == SymbolKind::Method { format!("test {text:?}") } else { text.to_string() };
                let (range, selection) = (self.range(statement.span), self.range(*span));
                symbols.push(match self.client.nested_symbols {
                    true => json!({"name": name, "kind": kind, "range": range, "selectionRange": selection}),
                    false => json!({"name": name, "kind": kind, "location": {"uri": uri, "range": range}}),
                });
            }
        }
        Some(symbols)
    }
}

fn names_in(binding: &Binding) -> Vec<&Name> {
    match binding {
        Binding::Name(name) => vec![name],
        Binding::Unpack(parts, _) => parts.iter().flat_map(names_in).collect(),
    }
}
