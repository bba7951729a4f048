//! Warnings for changes to a copy, which those used to reference semantics expect others to see.

use std::ops::Range;

use gardner_base::Code;

use super::{Declaration, Resolver, Symbol};
use crate::source::{Severity, Span};
use crate::syntax::ast::{Block, Expr, ExprKind, Function, LinkKind, Name, Statement, StatementKind};
use crate::syntax::visit::Node;

/// The built-ins that are called for their effect outside the script.
const WITH_EFFECTS: [&str; 10] =
    ["animate", "eprint", "exit", "explain", "fail", "help", "print", "save", "seed", "write"];

impl Resolver<'_, '_> {
    /// Warns of each of a function's parameters, or of a loop's variables, that was changed to no effect.
    /// In a function that has `no_result`, even a change that the function itself reads is lost.
    pub(super) fn warn_of_lost_changes(&mut self, locals: Range<usize>, no_result: bool) {
        for local in self.resolution.locals[locals].iter().filter(|local| !local.is_in_out) {
            let Some((change, seen_from)) = local.last_change else { continue };
            let label = if !local.captured && local.last_read < seen_from {
                "nothing reads this afterwards"
            } else if no_result && local.changed_in_place {
                "this is the function's only effect"
            } else {
                continue;
            };
            let definition = self.source.at(local.span);
            let name = definition.text();
            let (owner, reason, help) = match local.declaration {
                Declaration::Parameter => (
                    "caller",
                    "a parameter is the function's own copy",
                    format!(
                        "to change the caller's variable, write `&{name}` here and a `&` in each call; \
                         or return `{name}` and assign the result, as in `{name} = f(…, {name})`"
                    ),
                ),
                _ => (
                    "sequence",
                    "a loop's variable is a copy of the item",
                    "loop over the indices and change `xs[i]`, or build a new list with `map`".to_owned(),
                ),
            };
            let message = format!("the {owner} will not see this change to `{name}`");
            let warning = self.error(Code::LostChange, message, change, label).label(definition, reason);
            self.loader.found.push(warning.help(help).with_severity(Severity::Warning));
        }
    }

    pub(super) fn note_copy(&mut self, name: &Name, original: Span) {
        if let Symbol::Local(local) = self.resolution.symbols[&name.span.start] {
            self.resolution.locals[local as usize].original = Some(original);
        }
    }

    /// Warns of `let row = rows[0]; row.push(1)`, if nothing reads `row` afterwards.
    pub(super) fn warn_of_changed_copies(&mut self) {
        for local in self.resolution.locals.iter().filter(|local| local.changed_in_place && !local.captured) {
            if let (Some(original), Some((change, seen_from))) = (local.original, local.last_change)
                && local.last_read < seen_from
            {
                let (copy, original) = (self.source.at(local.span), self.source.at(original));
                let message = format!("`{}` will not see this change to `{}`", original.text(), copy.text());
                let help = format!(
                    "change `{0}` itself, or assign it afterwards: `{0} = {1}`",
                    original.text(),
                    copy.text()
                );
                let warning = self.error(Code::LostChange, message, change, "nothing reads this afterwards");
                let warning = warning.label(copy, "this is a copy").help(help);
                self.loader.found.push(warning.with_severity(Severity::Warning));
            }
        }
    }

    /// Whether a function that changes a parameter gives no value, and has no effect outside itself.
    pub(super) fn has_no_result(
        &self,
        name: Option<&Name>,
        function: &Function,
        parameters: Range<usize>,
    ) -> bool {
        let locals = &self.resolution.locals[parameters.clone()];
        if locals.iter().any(|parameter| parameter.is_in_out)
            || !locals.iter().any(|parameter| parameter.changed_in_place)
        {
            return false;
        }
        let itself = name.and_then(|name| self.resolution.symbols.get(&name.span.start)).copied();
        let body = Body { resolver: self, itself, first_local: parameters.start as u32 };
        let mut has_result = body.gives_value(&function.body);
        Node::Expr(&function.body).walk(&mut |node| {
            has_result |= body.has_effect(node);
            !has_result
        });
        !has_result
    }
}

/// The body of a function that has just been resolved.
struct Body<'r, 'a, 'b> {
    resolver: &'r Resolver<'a, 'b>,
    itself: Option<Symbol>,
    /// Locals before this one belong to the functions around it.
    first_local: u32,
}

impl Body<'_, '_, '_> {
    fn gives_value(&self, expr: &Expr) -> bool {
        let of_block = |block: &Block| match block.statements.last() {
            Some(Statement { kind: StatementKind::Expr(last), .. }) => self.gives_value(last),
            _ => false,
        };
        match &expr.kind {
            ExprKind::None => false,
            ExprKind::Block(block) => of_block(block),
            ExprKind::If { branches, otherwise } => {
                branches.iter().map(|(_, block)| block).chain(otherwise).any(of_block)
            }
            _ => !self.is_recursion(expr) && self.resolver.valueless_call(expr).is_none(),
        }
    }

    fn has_effect(&self, node: Node<'_>) -> bool {
        match node {
            Node::Statement(statement) => match &statement.kind {
                StatementKind::Assert { .. } => true,
                StatementKind::Return(Some(value)) => self.gives_value(value),
                StatementKind::Assign { target, .. } => target
                    .targets()
                    .into_iter()
                    .filter_map(Expr::as_place)
                    .any(|(name, _)| self.is_outer(name)),
                // A call whose value is dropped is made for its effect. Any other is taken for a query.
                StatementKind::Expr(call @ Expr { kind: ExprKind::Chain(..) | ExprKind::Try(_), .. }) => {
                    !self.is_recursion(call)
                        && !call.last_callee().is_some_and(|name| self.resolver.changes(name))
                }
                _ => false,
            },
            Node::Expr(Expr { kind: ExprKind::Chain(head, links), .. }) => {
                let methods = links.iter().filter_map(|link| match &link.kind {
                    LinkKind::Method(name, _) => Some(name),
                    _ => None,
                });
                let root = head.as_place().map(|(name, _)| name);
                let changes_outer =
                    |name| self.resolver.changes(name) && root.is_some_and(|root| self.is_outer(root));
                root.into_iter()
                    .chain(methods)
                    .any(|name| WITH_EFFECTS.contains(&&*name.text) || changes_outer(name))
            }
            Node::Expr(_) => false,
        }
    }

    fn is_recursion(&self, expr: &Expr) -> bool {
        let callees =
            expr.last_callee().and_then(|name| self.resolver.resolution.callees.get(&name.span.start));
        self.itself.is_some() && callees.and_then(|callees| callees.first().copied()) == self.itself
    }

    fn is_outer(&self, name: &Name) -> bool {
        let symbol = self.resolver.resolution.symbols.get(&name.span.start);
        !matches!(symbol, Some(&Symbol::Local(n)) if n >= self.first_local)
    }
}
