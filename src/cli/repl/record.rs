//! The entries that succeeded, for `:save`.

use super::LAST;
use crate::source::Source;
use crate::syntax::ast::{Statement, StatementKind};
use crate::syntax::{self, Token};

#[derive(Default)]
pub(super) struct Record {
    entries: Vec<String>,
    /// The entry whose value `_` holds, until it has been made to say so.
    last_value: Option<usize>,
}

impl Record {
    pub fn add(&mut self, code: String, gave_value: bool) {
        let is_last = |(token, span): &(Token, crate::source::Span)| {
            *token == Token::Name && code[span.range()] == *LAST
        };
        if let Some(index) = self.last_value.take_if(|_| syntax::tokens(&code).iter().any(is_last)) {
            name_the_value(&mut self.entries[index]);
        }
        if gave_value {
            self.last_value = Some(self.entries.len());
        }
        self.entries.push(code);
    }

    pub fn script(&self) -> String {
        self.entries.iter().flat_map(|entry| [entry.trim_end(), "\n"]).collect()
    }
}

/// A script has no last value, so an entry that a later one refers to must set `_` itself.
fn name_the_value(entry: &mut String) {
    let Ok(script) = syntax::parse(&Source::new("", entry.as_str())) else { return };
    let is_expression = |statement: &&Statement| matches!(statement.kind, StatementKind::Expr(_));
    if let Some(Statement { span, .. }) = script.statements.iter().rfind(is_expression) {
        entry.insert_str(span.end as usize, &format!("; {LAST}"));
        entry.insert_str(span.start as usize, &format!("let {LAST} = "));
    }
}
