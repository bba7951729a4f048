//! Compiles statements and blocks.

use std::slice;

use super::{Compiler, UNPATCHED};
use crate::eval::bytecode::{Op, Operand, Register};
use crate::eval::resolve::Symbol;
use crate::source::Span;
use crate::syntax::ast::{Arithmetic, Binding, Block, Expr, ExprKind, Name, Statement, StatementKind};
use crate::value::Value;

/// Where the value of a block or a conditional goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Destination {
    Discard,
    Register(Register),
    Return,
}

impl Compiler<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Let { binding, value } => self.declare(|this| this.define(binding, value)),
            StatementKind::Function { name, function } => {
                self.declare(|this| this.named_function(name, function))
            }
            StatementKind::Assign { target, operator: None, value } => {
                self.scoped(|this| this.assign(target, value))
            }
            &StatementKind::Assign { ref target, operator: Some(operator), ref value } => {
                self.scoped(|this| this.modify(target, operator, value));
            }
            StatementKind::For { binding, sequence, body } => {
                self.scoped(|this| {
                    this.for_loop(binding, sequence, |this| this.block(body, Destination::Discard))
                });
            }
            StatementKind::While { condition, body } => self.while_loop(condition, body),
            StatementKind::Return(Some(value)) => self.expression_into(value, Destination::Return),
            StatementKind::Return(None) => self.none_into(Destination::Return, span),
            StatementKind::Break => self.leave_iteration(span, |current| &mut current.breaks),
            StatementKind::Continue => self.leave_iteration(span, |current| &mut current.continues),
            StatementKind::Assert { condition, reason } => {
                self.scoped(|this| this.assert(condition, reason.as_ref()));
            }
            StatementKind::Import { span, .. } => self.import(*span),
            StatementKind::Test(test) => self.named_test(test, span),
            StatementKind::Expr(expr) => self.expression_into(expr, Destination::Discard),
        }
    }

    /// Compiles a declaration. A local keeps the register that its value was computed in; a global does not.
    fn declare(&mut self, compile: impl FnOnce(&mut Self)) {
        let (next, locals) = (self.frame.next, self.frame.locals.len());
        compile(self);
        if self.frame.locals.len() == locals {
            self.frame.next = next;
        }
    }

    fn define(&mut self, binding: &Binding, value: &Expr) {
        let (bindings, values) = match (binding, &value.kind) {
            // A list that is unpacked at once need not be made.
            (Binding::Unpack(parts, _), ExprKind::List(items)) if parts.len() == items.len() => {
                (&parts[..], &items[..])
            }
            _ => (slice::from_ref(binding), slice::from_ref(value)),
        };
        let first = self.frame.next;
        self.push_all(values);
        for (index, (binding, value)) in (0..).zip(bindings.iter().zip(values)) {
            self.bind(binding, first + index);
            if is_scalar(value) {
                self.note_scalar(binding, first + index);
            }
        }
    }

    /// Notes that a variable starts as a number or a boolean. If it stays one, its register is never cleared.
    pub(super) fn note_scalar(&mut self, binding: &Binding, register: Register) {
        if matches!(binding, Binding::Name(name) if !self.is_changed(self.symbol(name))) {
            self.frame.needs_clearing[register.index()] = false;
        }
    }

    /// Gives the value in a register to the names of a binding.
    pub(super) fn bind(&mut self, binding: &Binding, register: Register) {
        match binding {
            Binding::Name(name) => self.bind_name(name, register),
            Binding::Unpack(parts, span) => {
                let first = self.unpack(Operand::temporary(register), parts.len(), *span);
                (0..).zip(parts).for_each(|(index, part)| self.bind(part, first + index));
            }
        }
    }

    /// Puts the items of a sequence in the next free registers, and gives the first.
    pub(super) fn unpack(&mut self, from: Operand, count: usize, span: Span) -> Register {
        let first = self.frame.next;
        (0..count).for_each(|_| _ = self.allocate());
        self.emit(Op::Unpack { first, from, count: count as u32 }, span);
        first
    }

    pub(super) fn bind_name(&mut self, name: &Name, register: Register) {
        match self.symbol(name) {
            Symbol::Global(slot) => {
                self.transfer(Register::nth(slot), Operand::temporary(register), name.span)
            }
            Symbol::Local(local) => {
                self.frame.locals.insert(local, Operand::variable(register));
                if self.resolution.locals[local as usize].is_shared() {
                    self.emit(Op::Share { register }, name.span);
                }
            }
            Symbol::Builtin(_) => unreachable!("a definition makes a variable"),
        }
    }

    /// Compiles an expression, and sends its value to a destination.
    pub(super) fn expression_into(&mut self, expr: &Expr, destination: Destination) {
        self.scoped(|this| match (&expr.kind, destination) {
            (ExprKind::Block(block), _) => this.block(block, destination),
            (ExprKind::If { branches, otherwise }, _) => {
                this.conditional(branches, otherwise.as_ref(), destination, expr.span);
            }
            (_, Destination::Discard) => {
                let register = this.push(expr);
                this.discard(register, expr.span);
            }
            (_, Destination::Register(to)) => {
                let value = this.operand(expr);
                this.transfer(to, value, expr.span);
            }
            (_, Destination::Return) => {
                let value = this.operand(expr);
                this.leave_function(value, expr.span);
            }
        });
    }

    pub(super) fn none_into(&mut self, destination: Destination, span: Span) {
        match destination {
            Destination::Discard => {}
            Destination::Register(to) => self.load(to, Value::None, span),
            Destination::Return => {
                let none = self.constant(Value::None);
                self.leave_function(none, span);
            }
        }
    }

    /// Drops the value that has just been computed. A constant, such as the `none` from `push`, is never loaded.
    fn discard(&mut self, register: Register, span: Span) {
        if matches!(self.last_op(), Some(&mut Op::Constant { to, .. }) if to == register) {
            self.code.ops.pop();
            self.code.debug_info.pop();
        } else {
            self.clear_from(register, span);
        }
    }

    fn leave_function(&mut self, value: Operand, span: Span) {
        if self.frame.tries > 0 {
            self.emit(Op::LeaveTry { count: self.frame.tries }, span);
        }
        let first = *self.frame.pinned.last().expect("a function's first register is pinned") + 1;
        let end = if value.is_temporary() { value.register } else { self.frame.next };
        self.emit(Op::Return { value, first, count: end - first }, span);
    }

    pub(super) fn block(&mut self, block: &Block, destination: Destination) {
        self.release_sequence_before(block);
        self.scoped(|this| {
            let first = this.frame.next;
            match block.statements.split_last() {
                Some((Statement { kind: StatementKind::Expr(last), .. }, others)) => {
                    others.iter().for_each(|statement| this.statement(statement));
                    this.expression_into(last, destination);
                }
                _ => {
                    block.statements.iter().for_each(|statement| this.statement(statement));
                    this.none_into(destination, block.span);
                }
            }
            if destination != Destination::Return {
                this.clear_from(first, block.span);
            }
        });
    }

    fn conditional(
        &mut self,
        branches: &[(Expr, Block)],
        otherwise: Option<&Block>,
        destination: Destination,
        span: Span,
    ) {
        let mut ends = Vec::new();
        for (index, (condition, block)) in branches.iter().enumerate() {
            let skips = self.jump_if(condition, false);
            self.block(block, destination);
            let nothing_follows =
                index + 1 == branches.len() && otherwise.is_none() && destination == Destination::Discard;
            if destination != Destination::Return && !nothing_follows {
                ends.push(self.emit(Op::Jump { target: UNPATCHED }, span));
            }
            self.patch_jumps(skips);
        }
        match otherwise {
            Some(block) => self.block(block, destination),
            None => self.none_into(destination, span),
        }
        self.patch_jumps(ends);
    }
}

/// Whether an expression can only give a number, a boolean or `none`. When in doubt, no.
pub(super) fn is_scalar(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::None
        | ExprKind::Bool(_)
        | ExprKind::Int(_)
        | ExprKind::Float(_)
        | ExprKind::Sign { .. } => true,
        ExprKind::Not(_) | ExprKind::Compare(..) | ExprKind::And(_) | ExprKind::Or(_) => true,
        ExprKind::Arithmetic(first, rest) => {
            let takes_collections = |operator| {
                matches!(operator, Arithmetic::Add | Arithmetic::Subtract | Arithmetic::And | Arithmetic::Or)
            };
            is_scalar(first)
                || rest.iter().any(|(operator, next)| !takes_collections(*operator) || is_scalar(next))
        }
        _ => false,
    }
}
