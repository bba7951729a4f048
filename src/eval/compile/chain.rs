//! Compiles a row of calls, fields and indices.

use super::{Compiler, append};
use crate::eval::bytecode::{Op, Operand, Register};
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind, Link, LinkKind, Name};
use crate::value::Value;

impl Compiler<'_> {
    /// Computes a chain in the next free register. An assertion says what it wants the last call to give.
    pub(super) fn chain(&mut self, head: &Expr, links: &[Link], asserted: Option<bool>) {
        let first = self.frame.next;
        let (mut value, done) = self.start_chain(head, links);
        for index in done..links.len() {
            let before = if index == 0 { head.span } else { head.span.to(links[index - 1].span) };
            self.link(first, (value, before), &links[index]);
            value = Operand::temporary(self.free_above(first));
        }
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
            _ if let Some(done) = self.change(head, links) => done,
            (ExprKind::Name(name), LinkKind::Call(arguments)) => {
                self.call_name(first, name, None, arguments, head.span.to(links[0].span));
                1
            }
            _ => return (self.any_operand(head), 0),
        };
        (Operand::temporary(self.free_above(first)), done)
    }

    /// Applies a link to a value, and leaves the result in `first`. A value that is a temporary is there too.
    fn link(&mut self, first: Register, (value, before): (Operand, Span), link: &Link) {
        let whole = before.to(link.span);
        match &link.kind {
            LinkKind::Field(name) => {
                let field = self.field(name);
                self.emit_between(
                    Op::Field { to: first, container: value, field },
                    [whole, before, name.span],
                );
            }
            LinkKind::Index(index) => {
                let container = self.protect(value, self.effects(index), before);
                let key = self.any_operand(index);
                self.emit_between(
                    Op::Index { only_read: false, to: first, container, key },
                    [whole, before, index.span],
                );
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
                self.call_name(first, name, Some((value, before)), arguments, whole)
            }
            LinkKind::Call(arguments) => {
                let callee = self.push_operand(value, before);
                let site = self.site(whole, before, None, arguments);
                self.call_after(first, callee, first + 1, arguments, site);
            }
        }
    }

    pub(super) fn field(&mut self, name: &Name) -> u32 {
        append(&mut self.code.field_names, name.text.clone())
    }
}
