//! Compiles expressions.

use super::statement::Fate;
use super::{Compiler, LATER, append};
use crate::eval::Prepared;
use crate::eval::code::{Home, Op, Operand, Register};
use crate::eval::resolve::Meaning;
use crate::source::Span;
use crate::syntax::ast::{Arithmetic, Expr, ExprKind, LinkKind, Literal};
use crate::value::{Function, Target, Text, Value};

impl Compiler<'_> {
    /// Computes an expression in the next free register, which is then taken.
    pub(super) fn push(&mut self, expr: &Expr) -> Register {
        let to = self.frame.next;
        self.compute(expr, to);
        self.frame.next = to;
        self.allocate()
    }

    /// Like [`Compiler::push`], but a variable is read where it is.
    pub(super) fn operand(&mut self, expr: &Expr) -> Operand {
        match self.register_of(expr) {
            Some(register) => Operand::variable(register),
            None => Operand::temporary(self.push(expr)),
        }
    }

    /// An operand that is only read after `later` has been computed, which might change a variable.
    pub(super) fn operand_before(&mut self, expr: &Expr, later: &Expr) -> Operand {
        if is_harmless(later) || self.never_changes(expr) {
            self.operand(expr)
        } else {
            Operand::temporary(self.push(expr))
        }
    }

    /// The operand that a function returns. In `(xs, x) => xs + [x]`, the sum can then take `xs` over.
    pub(super) fn last_operand(&mut self, expr: &Expr) -> Operand {
        match &expr.kind {
            ExprKind::Arithmetic(first, rest)
                if let [(Arithmetic::Add, right)] = &rest[..]
                    && self.frame.tries == 0 =>
            {
                let to = self.frame.next;
                let left = Operand::temporary(self.operand_before(first, right).register());
                self.operate(to, (left, first.span), Arithmetic::Add, right);
                self.frame.next = to;
                Operand::temporary(self.allocate())
            }
            _ => self.operand(expr),
        }
    }

    fn register_of(&self, expr: &Expr) -> Option<Register> {
        match &expr.kind {
            ExprKind::Name(name) if let Ok(Home::Register(register)) = self.home(self.meaning(name)) => {
                Some(register)
            }
            _ => None,
        }
    }

    fn never_changes(&self, expr: &Expr) -> bool {
        matches!(&expr.kind, ExprKind::Name(name)
            if matches!(self.meaning(name), Meaning::Local(local) if !self.facts.locals[local as usize].changed))
    }

    /// `to` is the next free register.
    fn compute(&mut self, expr: &Expr, to: Register) {
        let span = expr.span;
        match &expr.kind {
            ExprKind::None => self.load(to, Value::None, span),
            ExprKind::Bool(truth) => self.load(to, *truth, span),
            ExprKind::Int(number) => self.load(to, number.clone(), span),
            ExprKind::Float(number) => self.load(to, *number, span),
            ExprKind::Text(_, Some(written)) => {
                self.load(to, Text::from(self.module.source.at(*written)), span)
            }
            ExprKind::Text(text, None) => self.load(to, text.as_str(), span),
            ExprKind::Name(name) => self.read(to, self.meaning(name), true, span),
            ExprKind::Template(parts) => {
                let count = self.push_all(parts);
                self.emit(Op::Interpolate { first: to, count }, span);
            }
            ExprKind::Formatted(value, spec) => {
                self.push_all([&**value, spec]);
                self.emit(Op::Format { first: to }, span);
            }
            ExprKind::List(items) => {
                let count = self.push_all(items);
                self.emit(Op::List { first: to, count }, span);
            }
            ExprKind::Map(entries) => {
                let count = self.push_all(entries.iter().flat_map(|(key, value)| [key, value]));
                self.emit(Op::Map { first: to, count }, span);
            }
            ExprKind::Range { start, end, inclusive } => {
                self.push_all([&**start, end]);
                self.emit_between(
                    Op::Range { inclusive: *inclusive, first: to },
                    [span, start.span, end.span],
                );
            }
            ExprKind::Sign { sign, operand } => {
                let from = self.operand(operand);
                self.emit(Op::Sign { sign: *sign, to, from }, operand.span);
            }
            ExprKind::Arithmetic(first, rest) => self.arithmetic(to, first, rest),
            ExprKind::Not(_) | ExprKind::Compare(..) | ExprKind::And(_) | ExprKind::Or(_) => {
                self.truth(to, expr)
            }
            ExprKind::If { .. } | ExprKind::Block(_) => {
                self.allocate();
                self.deliver(expr, Fate::Kept(to));
            }
            ExprKind::Try(operand) => self.attempt(to, operand),
            ExprKind::Function(function) => self.function(None, function),
            ExprKind::Chain(head, links) => self.chain(head, links, None),
            ExprKind::Literal(literal) => self.literal(to, literal, span),
        }
    }

    pub(super) fn push_all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> u32 {
        exprs.into_iter().map(|expr| self.push(expr)).fold(0, |count, _| count + 1)
    }

    /// Reads a name's value. Unless it is `required`, a top-level variable may still be unset.
    pub(super) fn read(&mut self, to: Register, meaning: Meaning, required: bool, span: Span) {
        let op = match self.home(meaning) {
            Ok(Home::Register(from)) => Op::Move { to, from: Operand::variable(from) },
            Ok(Home::Shared(from)) => Op::Shared { to, from },
            Ok(Home::Global(slot)) => Op::Global { to, slot, required },
            Err(builtin) => {
                let name = Some(self.library.builtins[builtin as usize].name.into());
                return self.load(
                    to,
                    Function { name, target: Target::Builtin(builtin), captures: Vec::new() },
                    span,
                );
            }
        };
        self.emit(op, span);
    }

    /// Computes a row of operations. Only the last writes to `to`, which may therefore be a variable.
    pub(super) fn arithmetic(&mut self, to: Register, first: &Expr, rest: &[(Arithmetic, Expr)]) {
        let sum = self.frame.next;
        let mut left = (self.operand_before(first, &rest[0].1), first.span);
        for (index, (operator, right)) in rest.iter().enumerate() {
            self.operate(if index + 1 == rest.len() { to } else { sum }, left, *operator, right);
            self.frame.next = sum;
            left = (Operand::temporary(self.allocate()), first.span.to(right.span));
        }
    }

    pub(super) fn operate(
        &mut self,
        to: Register,
        (left, at): (Operand, Span),
        operator: Arithmetic,
        right: &Expr,
    ) {
        let op = match small_constant(right) {
            Some(right) => Op::ArithmeticInt { operator, to, left, right },
            None => Op::Arithmetic { operator, to, left, right: self.operand(right) },
        };
        self.emit_between(op, [at.to(right.span), at, right.span]);
    }

    fn attempt(&mut self, to: Register, operand: &Expr) {
        let handler = self.emit(Op::Try { to, target: LATER }, operand.span);
        self.frame.tries += 1;
        self.push(operand);
        self.frame.tries -= 1;
        self.emit(Op::EndTry { to }, operand.span);
        self.land([handler]);
    }

    fn literal(&mut self, to: Register, literal: &Literal, span: Span) {
        match self.facts.literals[&literal.body.start].clone() {
            Prepared::Value(value) => self.load(to, value, span),
            Prepared::Template(template) => {
                self.push_all(&literal.parts);
                let site = self.site(span, span, literal.parts.iter().map(|part| part.span), &[]);
                let template = append(&mut self.program.templates, template);
                self.emit(Op::Literal { first: to, template, site }, span);
            }
        }
    }
}

/// An integer that fits inside an op.
pub(super) fn small_constant(expr: &Expr) -> Option<i32> {
    match &expr.kind {
        ExprKind::Int(number) => i32::try_from(number).ok(),
        _ => None,
    }
}

/// Whether computing an expression surely changes no variable. When in doubt, no.
pub(super) fn is_harmless(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::None | ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Float(_) => true,
        ExprKind::Text(..) | ExprKind::Name(_) | ExprKind::Function(_) => true,
        ExprKind::Template(items) | ExprKind::List(items) => items.iter().all(is_harmless),
        ExprKind::Sign { operand, .. } => is_harmless(operand),
        ExprKind::Arithmetic(first, rest) => {
            is_harmless(first) && rest.iter().all(|(_, next)| is_harmless(next))
        }
        ExprKind::Chain(head, links) => {
            is_harmless(head)
                && links.iter().all(|link| match &link.kind {
                    LinkKind::Field(_) => true,
                    LinkKind::Index(index) => is_harmless(index),
                    _ => false,
                })
        }
        _ => false,
    }
}
