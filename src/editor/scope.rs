//! Which names can be used at a cursor. The resolver finds them in a repaired copy of the text.

use std::cmp::Reverse;
use std::sync::Arc;

use super::definition::{Definition, Variable};
use super::document::Document;
use super::recovery::repair;
use crate::eval::resolve::{CURSOR, Globals, Module, Symbol};
use crate::source::Source;
use crate::syntax::ast::{Argument, ExprKind, LinkKind, Name};
use crate::syntax::visit::Node;
use crate::syntax::{self, Token};

pub(super) struct Scope {
    original: Arc<Source>,
    /// The byte where the word at the cursor starts.
    start: usize,
    repaired: Module,
    globals: Globals,
}

impl Scope {
    /// The scope of the word that starts at a byte, which may come after a dot.
    pub fn at(document: &Document, start: usize) -> Option<Scope> {
        let (original, text) = (Arc::clone(&document.source), document.source.text());
        let repaired = match text[..start].strip_suffix('.').filter(|owner| !owner.ends_with('.')) {
            Some(owner) => repair(text, owner.len(), &format!("[{CURSOR}]")),
            None => repair(text, start, CURSOR),
        };
        let analysis = document.analyse(&Source::new(original.name(), repaired?));
        Some(Scope { original, start, repaired: analysis.module?, globals: analysis.globals })
    }

    /// The variables, innermost and latest first. Shadowed ones are included, since a call can reach them.
    pub fn variables(&self) -> Vec<Variable> {
        let visible = self.repaired.resolution.scope_at_cursor.iter().flatten();
        let mut symbols: Vec<_> =
            visible.flat_map(|(name, symbols)| symbols.iter().map(move |it| (name, *it))).collect();
        symbols.sort_by_key(|(_, symbol)| match *symbol {
            Symbol::Local(number) => Reverse((true, number)),
            Symbol::Global(number) | Symbol::Builtin(number) => Reverse((false, number)),
        });
        symbols.into_iter().filter_map(|(name, symbol)| self.variable(name, symbol)).collect()
    }

    /// If the cursor follows `lib.`, what `import … as lib` has brought in.
    pub fn members(&self) -> Option<Vec<Variable>> {
        let before = self.original.text()[..self.start].strip_suffix('.')?;
        let (Token::Name, owner) = syntax::tokens(before).pop()? else { return None };
        let name = &before[owner.start as usize..];
        let visible = self.repaired.resolution.scope_at_cursor.as_ref()?;
        let &Symbol::Global(slot) = visible.get(name)?.last()? else { return None };
        let members = self.globals.members(slot)?.iter().rev();
        Some(members.filter_map(|(name, slot)| self.variable(name, Symbol::Global(*slot))).collect())
    }

    /// The function that is called, if the cursor starts an argument.
    pub fn callee(&self) -> Option<Definition> {
        let mut callee = None;
        self.repaired.script.walk(&mut |node| {
            callee = callee.or_else(|| callee_at_cursor(node));
            callee.is_none()
        });
        Definition::resolved(&self.repaired, &self.globals, callee?.span)
    }

    /// A variable, with its place moved back from the repaired text to the same line and column of the original.
    fn variable(&self, name: &str, symbol: Symbol) -> Option<Variable> {
        let Definition::Variable(mut variable) = Definition::of(name, symbol, &self.repaired, &self.globals)
        else {
            return None;
        };
        let (source, span) = (&self.repaired.source, variable.place.span.range());
        if Arc::ptr_eq(&variable.place.source, source) {
            let line = source.line_of(span.start);
            let start = self.original.line(line)?.start + span.start - source.line(line)?.start;
            let moved = start..start + span.len();
            self.original.text().get(moved.clone()).filter(|&found| found == variable.place.text())?;
            variable.place = self.original.at(moved);
        }
        Some(variable)
    }
}

/// The name of the function, if this is a call whose last argument is the cursor.
fn callee_at_cursor(node: Node<'_>) -> Option<&Name> {
    let Node::Expr(call) = node else { return None };
    let ExprKind::Chain(_, links) = &call.kind else { return None };
    let (LinkKind::Method(_, arguments) | LinkKind::Call(arguments)) = &links.last()?.kind else {
        return None;
    };
    let Argument { name: None, value, is_in_out: false } = arguments.last()? else { return None };
    matches!(&value.kind, ExprKind::Name(name) if name.text == CURSOR).then(|| call.last_callee())?
}
