//! Compiles a chain of calls, fields and indices.

use super::call::Receiver;
use super::effects::Effects;
use super::{Compiler, append};
use crate::eval::bytecode::{Op, Operand, Register};
use crate::eval::resolve::Lending;
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind, Link, LinkKind, Name};
use crate::value::Value;

impl Compiler<'_> {
    /// Computes a chain in the next free register. An assertion says what it wants the last call to give.
    pub(super) fn chain(&mut self, head: &Expr, links: &[Link], asserted: Option<bool>) {
        let first = self.frame.next;
        let (value, done) = self.start_chain(head, links);
        self.links(first, value, span_through(head, &links[..done]), &links[done..]);
        // A call's site is added after those of its arguments, so the last call's is the last.
        if let Some(Link { kind: LinkKind::Call(_) | LinkKind::Method(..), .. }) = links.last()
            && let Some(call) = self.code.calls.last_mut()
        {
            call.asserted = asserted;
        }
    }

    /// Compiles the head, with any links that belong with it. Gives its value and their count.
    fn start_chain(&mut self, head: &Expr, links: &[Link]) -> (Operand, usize) {
        let first = self.frame.next;
        let done = match (&head.kind, &links[0].kind) {
            _ if let Some(done) = self.call_on_place(head, links) => done,
            (ExprKind::Name(name), LinkKind::Call(arguments)) => {
                self.call_name(first, name, None, arguments, head.span.to(links[0].span));
                1
            }
            _ => return (self.any_operand(head), 0),
        };
        (Operand::temporary(self.free_above(first)), done)
    }

    /// If a chain starts with a call that may change the place before its dot, compiles that far, and gives
    /// how many links that took.
    fn call_on_place(&mut self, head: &Expr, links: &[Link]) -> Option<usize> {
        let (variable, path, call) = head.as_receiver(links)?;
        let LinkKind::Method(method, arguments) = &call.kind else { return None };
        let (first, span) = (self.frame.next, span_through(head, path));
        let whole = span.to(call.span);
        if let Some(builtin) = self.builtin_called(method).filter(|(_, builtin)| builtin.changes_place()) {
            let site = self.site(whole, method.span, Some(span), arguments);
            self.change((variable, path), builtin, arguments, site);
            return Some(path.len() + 1);
        }
        let value = match self.lending(method)? {
            Lending::Always => None,
            // The keys are computed again if the place is lent.
            Lending::IfWanted if self.effects_of_keys(path) != Effects::None => return None,
            Lending::IfWanted => {
                let variable = self.any_operand(head);
                Some(self.links(first, variable, head.span, path))
            }
        };
        self.call_name(
            first,
            method,
            Some(Receiver { value, span, place: Some((variable, path)) }),
            arguments,
            whole,
        );
        Some(path.len() + 1)
    }

    /// Applies links to a value that is written at `span`. Any temporary is in `first`.
    fn links(&mut self, first: Register, mut value: Operand, mut span: Span, links: &[Link]) -> Operand {
        for link in links {
            self.link(first, (value, span), link);
            (value, span) = (Operand::temporary(self.free_above(first)), span.to(link.span));
        }
        value
    }

    fn link(&mut self, first: Register, (value, before): (Operand, Span), link: &Link) {
        let whole = before.to(link.span);
        match &link.kind {
            LinkKind::Field(name) => {
                let op = Op::Field { to: first, container: value, field: self.field(name) };
                self.emit_between(op, [whole, before, name.span]);
            }
            LinkKind::Index(index) => {
                let container = self.protect(value, self.effects(index), before);
                let op = Op::Index { only_read: false, to: first, container, key: self.operand(index) };
                self.emit_between(op, [whole, before, index.span]);
            }
            LinkKind::Slice { start, end, inclusive } => {
                self.push_operand(value, before);
                for end in [start, end] {
                    match end {
                        Some(end) => self.push(end),
                        None => self.push_constant(Value::Unset, link.span),
                    };
                }
                self.emit_between(Op::Slice { inclusive: *inclusive, first }, [whole, before, link.span]);
            }
            LinkKind::Method(name, arguments) => {
                let receiver = Receiver { value: Some(value), span: before, place: None };
                self.call_name(first, name, Some(receiver), arguments, whole);
            }
            LinkKind::Call(arguments) => {
                let callee = self.push_operand(value, before);
                self.call(first, callee, None, arguments, self.site(whole, before, None, arguments));
            }
        }
    }

    pub(super) fn field(&mut self, name: &Name) -> u32 {
        append(&mut self.code.field_names, name.text.clone())
    }
}

fn span_through(head: &Expr, links: &[Link]) -> Span {
    links.last().map_or(head.span, |last| head.span.to(last.span))
}
