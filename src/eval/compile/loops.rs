//! Compiles loops. The test comes after the body, which saves a jump on each iteration.

use super::statement::Destination;
use super::{Compiler, UNPATCHED};
use crate::eval::bytecode::{Address, Op, Register};
use crate::source::Span;
use crate::syntax::ast::{Binding, Block, Expr, ExprKind, Statement, StatementKind};
use crate::syntax::visit::Node;

pub(super) struct Loop {
    /// The first register that belongs to one iteration.
    first: Register,
    /// The collection that a `for` goes through.
    sequence: Option<Register>,
    tries: u32,
    pub breaks: Vec<Address>,
    pub continues: Vec<Address>,
}

impl Compiler<'_> {
    pub(super) fn while_loop(&mut self, condition: &Expr, body: &Block) {
        let entry = self.emit(Op::Jump { target: UNPATCHED }, condition.span);
        let start = self.label();
        let breaks = self.iteration(None, |this| this.block(body, Destination::Discard));
        self.patch_jumps([entry]);
        for repeat in self.jump_if(condition, true) {
            self.code.ops[repeat as usize].replace_target(start);
        }
        self.patch_jumps(breaks);
    }

    pub(super) fn for_loop(&mut self, binding: &Binding, sequence: &Expr, body: impl FnOnce(&mut Self)) {
        let (first, span) = (self.frame.next, sequence.span);
        let (entry, item) = if let ExprKind::Range { start, end, inclusive } = &sequence.kind {
            self.push_all([&**start, end]);
            let item = self.allocate();
            self.frame.needs_clearing[first.index()..item.index()].fill(false);
            self.note_scalar(binding, item);
            let op = Op::StartRange { inclusive: *inclusive, first, target: UNPATCHED };
            (self.emit_between(op, [span, start.span, end.span]), item)
        } else {
            let (_sequence, _cursor, item) = (self.push(sequence), self.allocate(), self.allocate());
            (self.emit(Op::StartFor { first, target: UNPATCHED }, span), item)
        };
        let target = self.label();
        self.bind(binding, item);
        let is_range = matches!(sequence.kind, ExprKind::Range { .. });
        let breaks = self.iteration((!is_range).then_some(first), body);
        self.patch_jumps([entry]);
        self.emit(Op::Next { first, target }, span);
        self.patch_jumps(breaks);
        self.clear_from(first, span);
    }

    /// Compiles the body of a loop, and gives the jumps that break out of it.
    fn iteration(&mut self, sequence: Option<Register>, body: impl FnOnce(&mut Self)) -> Vec<Address> {
        let (first, tries) = (self.frame.next, self.frame.tries);
        self.frame.loops.push(Loop { first, sequence, tries, breaks: Vec::new(), continues: Vec::new() });
        body(self);
        let finished = self.frame.loops.pop().expect("the loop was just pushed");
        self.patch_jumps(finished.continues);
        finished.breaks
    }

    /// If a block is certain to end its `for` loop, drops the loop's sequence first. Otherwise
    /// `for [k, v] in m { m.remove(k); break }` would copy `m`.
    pub(super) fn release_sequence_before(&mut self, block: &Block) {
        let Some(&Loop { sequence: Some(first), tries, .. }) = self.frame.loops.last() else { return };
        let [_, .., Statement { kind: StatementKind::Break | StatementKind::Return(_), .. }] =
            &block.statements[..]
        else {
            return;
        };
        let mut may_continue = tries != self.frame.tries;
        for statement in &block.statements {
            Node::Statement(statement).walk(&mut |node| {
                may_continue |=
                    matches!(node, Node::Statement(Statement { kind: StatementKind::Continue, .. }));
                !may_continue
            });
        }
        if !may_continue {
            self.emit(Op::Clear { first, count: 1 }, block.span);
        }
    }

    /// Compiles a `break` or a `continue`.
    pub(super) fn leave_iteration(&mut self, span: Span, jumps: fn(&mut Loop) -> &mut Vec<Address>) {
        let mut current = self.frame.loops.pop().expect("the resolver allows this only in a loop");
        if self.frame.tries > current.tries {
            self.emit(Op::LeaveTry { count: self.frame.tries - current.tries }, span);
        }
        self.clear_from(current.first, span);
        jumps(&mut current).push(self.emit(Op::Jump { target: UNPATCHED }, span));
        self.frame.loops.push(current);
    }
}
