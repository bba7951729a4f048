//! Which names can be used at a cursor. The resolver finds them in a repaired copy of the text.

use std::cmp::Reverse;
use std::sync::Arc;

use super::definition::{Definition, Variable};
use super::document::Workspace;
use super::recovery::repair;
use crate::eval::Passing;
use crate::eval::resolve::{CURSOR, Globals, Module, Symbol};
use crate::source::Source;
use crate::syntax::ast::{Argument, Binding, Expr, ExprKind, Function, LinkKind, Name, StatementKind};
use crate::syntax::visit::Node;

pub(super) struct Scope {
    original: Arc<Source>,
    repaired: Module,
    globals: Globals,
}

impl Scope {
    /// The scope of the word that starts at a byte, which may come after a dot.
    pub fn at(workspace: &dyn Workspace, source: &Arc<Source>, start: usize) -> Option<Scope> {
        let text = source.text();
        let repaired = match text[..start].strip_suffix('.').filter(|owner| !owner.ends_with('.')) {
            Some(owner) => repair(text, owner.len(), &format!("[{CURSOR}]")),
            None => repair(text, start, CURSOR),
        };
        let analysis = workspace.analyse(&Source::new(source.name(), repaired?));
        Some(Scope { original: Arc::clone(source), repaired: analysis.module?, globals: analysis.globals })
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

    /// What `import … as name` has brought in, if that is what a name is here.
    pub fn members(&self, name: &str) -> Option<Vec<Variable>> {
        let visible = self.repaired.resolution.scope_at_cursor.as_ref()?;
        let &Symbol::Global(slot) = visible.get(name)?.last()? else { return None };
        let members = self.globals.members(slot)?.iter().rev();
        Some(members.filter_map(|(name, slot)| self.variable(name, Symbol::Global(*slot))).collect())
    }

    /// If the cursor starts an argument: the function, and its parameters that are usually passed by name.
    pub fn named_parameters(&self) -> Option<(Definition, Vec<String>)> {
        let span = find(&self.repaired, callee_at_cursor)?.span;
        let callee = Definition::resolved(&self.repaired, &self.globals, span)?;
        let names = match &callee {
            Definition::Builtin(builtin) => {
                let is_named = |passing| matches!(passing, Passing::Named | Passing::Optional);
                builtin
                    .parameters
                    .iter()
                    .filter(|it| is_named(it.passing))
                    .map(|it| it.name.to_string())
                    .collect()
            }
            Definition::Variable(variable) => {
                let optional = self.function(variable)?.parameters.iter().filter(|it| it.default.is_some());
                let name = |binding: &Binding| match binding {
                    Binding::Name(name) => Some(name.text.to_string()),
                    Binding::Unpack(..) => None,
                };
                optional.filter_map(|parameter| name(&parameter.binding)).collect()
            }
        };
        Some((callee, names))
    }

    fn function(&self, variable: &Variable) -> Option<&Function> {
        let mut modules = self.repaired.with_imports().into_iter();
        find(modules.find(|module| Arc::ptr_eq(&module.source, &variable.place.source))?, |node| match node {
            Node::Statement(statement) => match &statement.kind {
                StatementKind::Function { name, function } if name.span == variable.place.span => {
                    Some(function)
                }
                _ => None,
            },
            Node::Expr(_) => None,
        })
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

/// The first result for a node of a module.
fn find<'a, T>(module: &'a Module, look: impl Fn(Node<'a>) -> Option<T>) -> Option<T> {
    let mut found = None;
    for statement in &module.script.statements {
        Node::Statement(statement).walk(&mut |node| {
            found = found.take().or_else(|| look(node));
            found.is_none()
        });
    }
    found
}

/// The name of the function, if this is a call whose last argument is the cursor.
fn callee_at_cursor(node: Node<'_>) -> Option<&Name> {
    let Node::Expr(Expr { kind: ExprKind::Chain(head, links), .. }) = node else { return None };
    let (callee, arguments) = match (&head.kind, &links.last()?.kind) {
        (_, LinkKind::Method(name, arguments)) => (name, arguments),
        (ExprKind::Name(name), LinkKind::Call(arguments)) if links.len() == 1 => (name, arguments),
        _ => return None,
    };
    let Argument { name: None, value, is_in_out: false } = arguments.last()? else { return None };
    matches!(&value.kind, ExprKind::Name(name) if name.text == CURSOR).then_some(callee)
}
