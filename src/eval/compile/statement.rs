//! Compiles statements, blocks and loops.

use super::{Compiler, LATER, Loop};
use crate::eval::code::{Op, Operand, Register};
use crate::eval::resolve::Meaning;
use crate::source::Span;
use crate::syntax::ast::{Binding, Block, Expr, ExprKind, Name, Statement, StatementKind};
use crate::value::Value;

/// What becomes of the value of a block or a conditional.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fate {
    Dropped,
    Kept(Register),
    Returned,
}

impl Compiler<'_> {
    pub(super) fn statement(&mut self, statement: &Statement) {
        let span = statement.span;
        match &statement.kind {
            StatementKind::Let { binding, value } => self.declare(|this| {
                let register = this.push(value);
                this.bind(binding, register);
            }),
            StatementKind::Function { name, function } => {
                self.declare(|this| this.named_function(name, function))
            }
            StatementKind::Assign {
                target: target @ Expr { kind: ExprKind::List(_), .. }, value, ..
            } => {
                self.scoped(|this| {
                    let from = this.push(value);
                    this.store(target, from);
                });
            }
            StatementKind::Assign { target, operator, value } => {
                self.scoped(|this| this.assign(target, *operator, value));
            }
            StatementKind::For { binding, sequence, body } => {
                self.scoped(|this| this.for_loop(binding, sequence, body));
            }
            StatementKind::While { condition, body } => self.while_loop(condition, body),
            StatementKind::Return(Some(value)) => self.deliver(value, Fate::Returned),
            StatementKind::Return(None) => self.deliver_none(Fate::Returned, span),
            StatementKind::Break => self.leave_turn(span, |turn| &mut turn.breaks),
            StatementKind::Continue => self.leave_turn(span, |turn| &mut turn.continues),
            StatementKind::Assert { condition, reason } => {
                self.scoped(|this| this.assert(condition, reason.as_ref()));
            }
            StatementKind::Import { span, .. } => self.import(*span),
            StatementKind::Test(_) => {}
            StatementKind::Expr(expr) => self.deliver(expr, Fate::Dropped),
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

    /// Gives the value in a register to the names of a binding.
    pub(super) fn bind(&mut self, binding: &Binding, register: Register) {
        match binding {
            Binding::Name(name) => self.bind_name(name, register),
            Binding::Unpack(parts, span) => {
                let first = self.frame.next;
                let registers: Vec<Register> = parts.iter().map(|_| self.allocate()).collect();
                let (count, from) = (parts.len() as u32, Operand::temporary(register));
                self.emit(Op::Unpack { first, count, from }, *span);
                parts.iter().zip(registers).for_each(|(part, register)| self.bind(part, register));
            }
        }
    }

    pub(super) fn bind_name(&mut self, name: &Name, register: Register) {
        match self.meaning(name) {
            Meaning::Global(slot) => self.transfer(slot, Operand::temporary(register), name.span),
            Meaning::Local(local) => {
                self.frame.locals.insert(local, register);
                if self.facts.locals[local as usize].is_shared() {
                    self.emit(Op::Share { register }, name.span);
                }
            }
            Meaning::Builtin(_) => unreachable!("a definition makes a variable"),
        }
    }

    /// Compiles an expression whose value has this fate.
    pub(super) fn deliver(&mut self, expr: &Expr, fate: Fate) {
        self.scoped(|this| match (&expr.kind, fate) {
            (ExprKind::Block(block), _) => this.block(block, fate),
            (ExprKind::If { branches, otherwise }, _) => {
                this.conditional(branches, otherwise.as_ref(), fate, expr.span);
            }
            (_, Fate::Dropped) => {
                let register = this.push(expr);
                this.clear_from(register, expr.span);
            }
            (_, Fate::Kept(to)) => {
                let value = this.operand(expr);
                this.transfer(to, value, expr.span);
            }
            (_, Fate::Returned) => {
                let value = this.last_operand(expr);
                this.leave_function(value, expr.span);
            }
        });
    }

    pub(super) fn deliver_none(&mut self, fate: Fate, span: Span) {
        match fate {
            Fate::Dropped => {}
            Fate::Kept(to) => self.load(to, Value::None, span),
            Fate::Returned => self.scoped(|this| {
                let none = this.push_constant(Value::None, span);
                this.leave_function(Operand::temporary(none), span);
            }),
        }
    }

    fn leave_function(&mut self, value: Operand, span: Span) {
        if self.frame.tries > 0 {
            self.emit(Op::LeaveTry { count: self.frame.tries }, span);
        }
        self.emit(Op::Return { value, live: self.frame.next }, span);
    }

    pub(super) fn block(&mut self, block: &Block, fate: Fate) {
        self.scoped(|this| {
            let first = this.frame.next;
            match block.statements.split_last() {
                Some((Statement { kind: StatementKind::Expr(last), .. }, others)) => {
                    others.iter().for_each(|statement| this.statement(statement));
                    this.deliver(last, fate);
                }
                _ => {
                    block.statements.iter().for_each(|statement| this.statement(statement));
                    this.deliver_none(fate, block.span);
                }
            }
            if fate != Fate::Returned {
                this.clear_from(first, block.span);
            }
        });
    }

    fn conditional(&mut self, branches: &[(Expr, Block)], otherwise: Option<&Block>, fate: Fate, span: Span) {
        let mut ends = Vec::new();
        for (index, (condition, block)) in branches.iter().enumerate() {
            let skips = self.jump_if(condition, false);
            self.block(block, fate);
            let nothing_follows = index + 1 == branches.len() && otherwise.is_none() && fate == Fate::Dropped;
            if fate != Fate::Returned && !nothing_follows {
                ends.push(self.emit(Op::Jump { target: LATER }, span));
            }
            self.land(skips);
        }
        match otherwise {
            Some(block) => self.block(block, fate),
            None => self.deliver_none(fate, span),
        }
        self.land(ends);
    }

    /// The test comes after the body, which saves a jump on each turn.
    fn while_loop(&mut self, condition: &Expr, body: &Block) {
        let entry = self.emit(Op::Jump { target: LATER }, condition.span);
        let start = self.here();
        let breaks = self.turn(self.frame.next, body);
        self.land([entry]);
        let repeats = self.jump_if(condition, true);
        self.aim(repeats, start);
        self.land(breaks);
    }

    fn for_loop(&mut self, binding: &Binding, sequence: &Expr, body: &Block) {
        let first = self.push(sequence);
        let (_cursor, item) = (self.allocate(), self.allocate());
        self.emit(Op::StartFor { first }, sequence.span);
        let entry = self.emit(Op::Jump { target: LATER }, sequence.span);
        let target = self.here();
        self.bind(binding, item);
        let breaks = self.turn(self.frame.next, body);
        self.land([entry]);
        self.emit(Op::Next { first, target }, sequence.span);
        self.land(breaks);
        self.clear_from(first, sequence.span);
    }

    /// Compiles the body of a loop, and gives the jumps that break out of it.
    fn turn(&mut self, first: Register, body: &Block) -> Vec<u32> {
        self.frame.loops.push(Loop {
            first,
            tries: self.frame.tries,
            breaks: Vec::new(),
            continues: Vec::new(),
        });
        self.block(body, Fate::Dropped);
        let turn = self.frame.loops.pop().expect("the loop was just pushed");
        self.land(turn.continues);
        turn.breaks
    }

    fn leave_turn(&mut self, span: Span, jumps: fn(&mut Loop) -> &mut Vec<u32>) {
        let mut turn = self.frame.loops.pop().expect("the resolver allows this only in a loop");
        if self.frame.tries > turn.tries {
            self.emit(Op::LeaveTry { count: self.frame.tries - turn.tries }, span);
        }
        self.clear_from(turn.first, span);
        jumps(&mut turn).push(self.emit(Op::Jump { target: LATER }, span));
        self.frame.loops.push(turn);
    }
}
