//! Compiles a row of calls, fields and indices.

use super::{Compiler, LATER, append};
use crate::eval::code::{Home, Op, Operand, Register, Site};
use crate::eval::resolve::Meaning;
use crate::source::Span;
use crate::syntax::ast::{Argument, Expr, ExprKind, Link, LinkKind, Name};
use crate::value::Value;

impl Compiler<'_> {
    /// Computes a chain in the next free register. An assertion says what it wants the last call to give.
    pub(super) fn chain(&mut self, head: &Expr, links: &[Link], asserted: Option<bool>) {
        let (first, sites) = (self.frame.next, self.program.sites.len());
        let (mut value, done) = self.start_chain(head, links);
        for index in done..links.len() {
            let before = if index == 0 { head.span } else { head.span.to(links[index - 1].span) };
            self.link(first, (value, before), &links[index]);
            self.frame.next = first;
            value = Operand::temporary(self.allocate());
        }
        self.frame.next = first;
        self.allocate();
        // A call's site is added after those of its arguments, so the last call's is the last.
        if let Some(Link { kind: LinkKind::Call(_) | LinkKind::Method(..), .. }) = links.last()
            && let Some(site) = self.program.sites[sites..].last_mut()
        {
            site.asserted = asserted;
        }
    }

    /// Compiles the head, with any links that cannot be parted from it. Gives its value and their count.
    fn start_chain(&mut self, head: &Expr, links: &[Link]) -> (Operand, usize) {
        let first = self.frame.next;
        let done = match (&head.kind, &links[0].kind) {
            _ if let Some(done) = self.change(head, links) => done,
            (ExprKind::Name(name), LinkKind::Call(arguments)) => {
                self.call_name(name, None, arguments, head.span.to(links[0].span));
                1
            }
            (_, LinkKind::Field(_)) => return (self.operand(head), 0),
            (_, LinkKind::Index(key)) => return (self.operand_before(head, key), 0),
            _ => return (Operand::temporary(self.push(head)), 0),
        };
        self.frame.next = first;
        (Operand::temporary(self.allocate()), done)
    }

    /// Applies a link to a value, which for all but a field or an index is in `first`.
    fn link(&mut self, first: Register, (value, before): (Operand, Span), link: &Link) {
        let whole = before.to(link.span);
        match &link.kind {
            LinkKind::Field(_) | LinkKind::Index(_) => {
                let (key, at) = self.key(link, Self::operand);
                self.emit_between(Op::Index { to: first, container: value, key }, [whole, before, at]);
            }
            LinkKind::Slice { start, end, inclusive } => {
                for end in [start, end] {
                    match end {
                        Some(end) => self.push(end),
                        None => self.push_constant(Value::Unset, link.span),
                    };
                }
                self.emit_between(Op::Slice { inclusive: *inclusive, first }, [whole, before, link.span]);
            }
            LinkKind::Method(name, arguments) => self.call_name(name, Some(before), arguments, whole),
            LinkKind::Call(arguments) => {
                let site = self.push_arguments(whole, before, None, arguments);
                self.emit(Op::Call { callee: value, first: first + 1, site }, whole);
                self.allocate();
                self.transfer(first, Operand::temporary(first + 1), whole);
            }
        }
    }

    /// The key of a field or an index, and where it is written.
    pub(super) fn key(
        &mut self,
        link: &Link,
        index: impl FnOnce(&mut Self, &Expr) -> Operand,
    ) -> (Operand, Span) {
        match &link.kind {
            LinkKind::Field(name) => {
                (Operand::temporary(self.push_constant(name.text.as_str(), name.span)), name.span)
            }
            LinkKind::Index(key) => (index(self, key), key.span),
            _ => unreachable!("only a field or an index has a key"),
        }
    }

    /// Calls a name. A `receiver`, written before the dot, is already in the topmost register.
    fn call_name(&mut self, name: &Name, receiver: Option<Span>, arguments: &[Argument], whole: Span) {
        let first = self.frame.next - u32::from(receiver.is_some());
        let site = self.push_arguments(whole, name.span, receiver, arguments);
        let count = u16::try_from(self.frame.next - first).ok();
        let positional = count.filter(|_| arguments.iter().all(|argument| argument.name.is_none()));
        let callees = &self.facts.callees[&name.span.start];
        let op = match (&callees[..], positional) {
            (&[Meaning::Builtin(builtin)], _) => Op::CallBuiltin { builtin, first, site },
            (&[Meaning::Global(slot)], Some(count)) => Op::CallGlobal { count, slot, first, site },
            (&[only], _) if let Ok(Home::Register(register)) = self.home(only) => {
                Op::Call { callee: Operand::variable(register), first, site }
            }
            _ => Op::Call { callee: self.first_function(callees, name.span), first, site },
        };
        self.emit(op, whole);
    }

    /// The first of some variables that holds a function, or else the last.
    fn first_function(&mut self, callees: &[Meaning], span: Span) -> Operand {
        let register = self.allocate();
        let (&last, others) = callees.split_last().expect("an unknown name is an error before this");
        let mut found = Vec::new();
        for &callee in others {
            self.read(register, callee, false, span);
            found.push(self.emit(Op::JumpIfFunction { register, target: LATER }, span));
        }
        self.read(register, last, true, span);
        self.land(found);
        Operand::temporary(register)
    }

    pub(super) fn push_arguments(
        &mut self,
        whole: Span,
        callee: Span,
        receiver: Option<Span>,
        arguments: &[Argument],
    ) -> u32 {
        self.push_all(arguments.iter().map(|argument| &argument.value));
        let spans = receiver.into_iter().chain(arguments.iter().map(|argument| argument.value.span));
        self.site(whole, callee, spans, arguments)
    }

    pub(super) fn site(
        &mut self,
        whole: Span,
        callee: Span,
        spans: impl Iterator<Item = Span>,
        named: &[Argument],
    ) -> u32 {
        let source = &self.module.source;
        let names =
            named.iter().flat_map(|argument| &argument.name).map(|name| (name.text.clone(), name.span));
        let site = Site {
            place: source.at(whole),
            callee,
            arguments: spans.map(|span| source.at(span)).collect(),
            names: names.collect(),
            asserted: None,
        };
        append(&mut self.program.sites, site)
    }
}
