//! Compiles expressions.

use compact_str::CompactString;

use super::statement::Destination;
use super::{Compiler, UNPATCHED, append};
use crate::eval::builtin::Prepared;
use crate::eval::bytecode::{Binary, Kind, Op, Operand, Register};
use crate::eval::resolve::Symbol;
use crate::eval::site::Site;
use crate::source::Span;
use crate::syntax::ast::{Arithmetic, Expr, ExprKind, Literal};
use crate::value::{Function, Map, Shape, Text, Value};

/// A map literal with more entries than this is a table, and gains nothing from a shape.
const MOST_FIELDS: usize = 64;

impl Compiler<'_> {
    /// Computes an expression in the next free register, which is then taken.
    pub(super) fn push(&mut self, expr: &Expr) -> Register {
        let to = self.frame.next;
        self.compute(expr, to);
        self.free_above(to)
    }

    pub(super) fn push_all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> u32 {
        exprs.into_iter().map(|expr| self.push(expr)).fold(0, |count, _| count + 1)
    }

    /// Like [`Compiler::push`], but a constant or a variable of this frame is read where it is.
    pub(super) fn operand(&mut self, expr: &Expr) -> Operand {
        let operand = self.any_operand(expr);
        self.simple(operand, expr.span)
    }

    /// Loads an operand into the next free register, unless it is simple already.
    pub(super) fn simple(&mut self, operand: Operand, span: Span) -> Operand {
        if operand.is_simple() { operand } else { self.push_operand(operand, span) }
    }

    /// Like [`Compiler::operand`], for an op that can read any variable where it is.
    pub(super) fn any_operand(&mut self, expr: &Expr) -> Operand {
        match &expr.kind {
            _ if let Some(value) = self.constant_value(expr) => self.constant(value),
            ExprKind::Name(name) if let Ok(variable) = self.storage(self.symbol(name)) => variable,
            _ => Operand::temporary(self.push(expr)),
        }
    }

    /// An operand in the frame, which keeps its value while `right` is computed.
    pub(super) fn left_operand(&mut self, left: &Expr, right: &Expr) -> Operand {
        let operand = self.operand(left);
        match self.only_read(operand) {
            operand if operand.kind == Kind::Variable => {
                self.protect(operand, self.effects(right), left.span)
            }
            operand => self.push_operand(operand, left.span),
        }
    }

    /// The value of an expression that is written out in full.
    pub(super) fn constant_value(&self, expr: &Expr) -> Option<Value> {
        Some(match &expr.kind {
            ExprKind::None => Value::None,
            ExprKind::Bool(truth) => (*truth).into(),
            ExprKind::Int(number) => number.clone().into(),
            ExprKind::Float(number) => (*number).into(),
            ExprKind::Text(_, Some(written)) => Text::from(self.module.source.at(*written)).into(),
            ExprKind::Text(text, None) => text.as_str().into(),
            ExprKind::List(items) if !items.is_empty() => {
                items.iter().map(|item| self.constant_value(item)).collect::<Option<Vec<_>>>()?.into()
            }
            _ => return None,
        })
    }

    /// `to` is the next free register.
    fn compute(&mut self, expr: &Expr, to: Register) {
        let span = expr.span;
        match &expr.kind {
            _ if let Some(value) = self.constant_value(expr) => self.load(to, value, span),
            ExprKind::None
            | ExprKind::Bool(_)
            | ExprKind::Int(_)
            | ExprKind::Float(_)
            | ExprKind::Text(..) => {
                unreachable!("these are constants")
            }
            ExprKind::Name(name) => self.read(to, self.symbol(name), true, span),
            ExprKind::Template(parts) => {
                let count = self.push_all(parts);
                self.emit(Op::Interpolate { first: to, count }, span);
            }
            ExprKind::Formatted(value, spec) => {
                self.push_all([&**value, spec]);
                self.emit_between(Op::Format { first: to }, [span, value.span, spec.span]);
            }
            ExprKind::List(items) => {
                let count = self.push_all(items);
                self.emit(Op::List { to, first: to, count }, span);
            }
            ExprKind::Map(entries) => self.map(to, entries, span),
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
            ExprKind::Arithmetic(first, rest) => self.arithmetic(first, rest),
            ExprKind::Not(_) | ExprKind::Compare(..) | ExprKind::And(_) | ExprKind::Or(_) => {
                self.truth(to, expr)
            }
            ExprKind::If { .. } | ExprKind::Block(_) => {
                self.allocate();
                self.expression_into(expr, Destination::Register(to));
            }
            ExprKind::Try(operand) => self.attempt(to, operand),
            ExprKind::Function(function) => self.function(None, function),
            ExprKind::Chain(head, links) => self.chain(head, links, None),
            ExprKind::Literal(literal) => self.literal(to, literal, span),
        }
    }

    /// Reads a name's value. Unless it is `required`, a top-level variable may still be unset.
    pub(super) fn read(&mut self, to: Register, symbol: Symbol, required: bool, span: Span) {
        let op = match self.storage(symbol) {
            Ok(Operand { kind: Kind::Variable, register }) => Op::Copy { to, from: register },
            Ok(from) => Op::Load { to, from, required },
            Err(builtin) => {
                let name = self.library.builtins[builtin as usize].name;
                if let Some(number) = self.library.constant(name) {
                    return self.load(to, number, span);
                }
                return self.load(to, Function::builtin(name, builtin), span);
            }
        };
        self.emit(op, span);
    }

    /// Computes a chain of operations in the next free register.
    fn arithmetic(&mut self, first: &Expr, rest: &[(Arithmetic, Expr)]) {
        let (to, (operator, second)) = (self.frame.next, &rest[0]);
        let is_number = |expr: &Expr| matches!(expr.kind, ExprKind::Int(_) | ExprKind::Float(_));
        let spans = [first.span.to(second.span), first.span, second.span];
        if is_number(first)
            && !is_number(second)
            && matches!(operator, Arithmetic::Add | Arithmetic::Multiply)
        {
            let (left, right) = (self.left_operand(second, first), self.operand(first));
            let op = Binary { operator: *operator, to, left, right, swapped: true };
            self.emit_between(Op::Arithmetic(op), spans);
        } else {
            let left = self.left_operand(first, second);
            self.operate(to, (left, first.span), *operator, second);
        }
        for (index, (operator, right)) in rest.iter().enumerate().skip(1) {
            let left = (Operand::temporary(self.free_above(to)), first.span.to(rest[index - 1].1.span));
            self.operate(to, left, *operator, right);
        }
    }

    pub(super) fn operate(
        &mut self,
        to: Register,
        (left, at): (Operand, Span),
        operator: Arithmetic,
        right: &Expr,
    ) {
        let operand = self.operand(right);
        let op =
            Op::Arithmetic(Binary { operator, to, left, right: self.only_read(operand), swapped: false });
        self.emit_between(op, [at.to(right.span), at, right.span]);
    }

    fn map(&mut self, to: Register, entries: &[(Expr, Expr)], span: Span) {
        let op = match self.blank_record(entries) {
            Some(blank) => {
                let count = self.push_all(entries.iter().map(|(_, value)| value));
                Op::Record { to, first: to, blank: self.constant(blank).register, count }
            }
            None => Op::Map {
                first: to,
                count: self.push_all(entries.iter().flat_map(|(key, value)| [key, value])),
            },
        };
        self.emit(op, span);
    }

    /// The record that has a literal's keys, if they are distinct strings.
    fn blank_record(&mut self, entries: &[(Expr, Expr)]) -> Option<Map> {
        let mut keys: Vec<Text> = Vec::new();
        for (key, _) in entries {
            match self.constant_value(key)? {
                Value::Text(key) if keys.len() < MOST_FIELDS && !keys.contains(&key) => keys.push(key),
                _ => return None,
            }
        }
        let names = keys.iter().map(|key| CompactString::new(key.as_str())).collect();
        Some(Map::blank(keys.into_iter(), *self.shapes.entry(names).or_insert_with(Shape::fresh)))
    }

    fn attempt(&mut self, record: Register, operand: &Expr) {
        let handler = self.emit(Op::Try { record, target: UNPATCHED }, operand.span);
        self.frame.tries += 1;
        self.push(operand);
        self.frame.tries -= 1;
        self.emit(Op::EndTry { record }, operand.span);
        self.patch_jumps([handler]);
    }

    fn literal(&mut self, first: Register, literal: &Literal, span: Span) {
        match self.resolution.literals[&literal.body.start].clone() {
            Prepared::Value(value) => self.load(first, value, span),
            Prepared::Template(template) => {
                self.push_all(&literal.parts);
                let site = Site::new(
                    &self.module.source,
                    span,
                    span,
                    literal.parts.iter().map(|part| part.span),
                    &[],
                );
                let op = Op::Literal { first, template: append(&mut self.code.templates, template) };
                self.emit_call(op, site, first, None);
            }
        }
    }
}
