//! Finds the calls whose arguments cannot fit the function, without running them.

use super::{Globals, Module, Symbol};
use crate::eval::site::Site;
use crate::eval::{Library, Parameter, Passing};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{Argument, Expr, ExprKind, LinkKind, Name, StatementKind};
use crate::syntax::visit::Node;

/// An error for each wrong call in a module. Those under `try`, or in a test that must fail, may be deliberate.
pub(super) fn check(module: &Module, library: &Library, globals: &Globals) -> Vec<Diagnostic> {
    let checker = Checker { module, library, globals };
    let mut found = Vec::new();
    for statement in &module.script.statements {
        if matches!(&statement.kind, StatementKind::Test(test) if test.fails.is_some()) {
            continue;
        }
        Node::Statement(statement).walk(&mut |node| {
            if let Node::Expr(expr) = node {
                checker.chain(expr, &mut found);
            }
            !matches!(node, Node::Expr(Expr { kind: ExprKind::Try(_), .. }))
        });
    }
    found
}

struct Checker<'a> {
    module: &'a Module,
    library: &'a Library,
    globals: &'a Globals,
}

impl Checker<'_> {
    fn chain(&self, expr: &Expr, found: &mut Vec<Diagnostic>) {
        let ExprKind::Chain(head, links) = &expr.kind else { return };
        let mut before = head.span;
        for (index, link) in links.iter().enumerate() {
            let whole = before.to(link.span);
            found.extend(match (&head.kind, &link.kind) {
                (_, LinkKind::Method(callee, arguments)) => self.call(whole, callee, Some(before), arguments),
                (ExprKind::Name(callee), LinkKind::Call(arguments)) if index == 0 => {
                    self.call(whole, callee, None, arguments)
                }
                _ => None,
            });
            before = whole;
        }
    }

    fn call(
        &self,
        whole: Span,
        callee: &Name,
        receiver: Option<Span>,
        arguments: &[Argument],
    ) -> Option<Diagnostic> {
        let parameters =
            self.parameters(*self.module.resolution.callees.get(&callee.span.start)?.first()?)?;
        // `push(xs, 1)` has been reported already.
        if receiver.is_none() && parameters.first().is_some_and(|first| first.passing == Passing::Place) {
            return None;
        }
        let spans = receiver.into_iter().chain(arguments.iter().map(|argument| argument.value.span));
        let mut site = Site::new(&self.module.source, whole, callee.span, spans, arguments);
        site.may_lend_receiver = self.module.resolution.receivers.contains_key(&callee.span.start);
        site.written().check(Some(&callee.text), parameters).err()
    }

    /// The parameters of what a name means, if that can only be one function.
    fn parameters(&self, symbol: Symbol) -> Option<&[Parameter]> {
        match symbol {
            Symbol::Builtin(index) => Some(self.library.builtins[index as usize].parameters),
            _ => Some(&self.module.resolution.definition(symbol, self.globals)?.parameters),
        }
    }
}
