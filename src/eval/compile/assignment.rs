//! Compiles assignments. One that builds a place's new value from its old one must not copy that.

use super::effects::Effects;
use super::statement::{Destination, is_scalar};
use super::{Compiler, append};
use crate::eval::bytecode::{Address, Kind, Op, Operand, Path, Register, Step};
use crate::source::Span;
use crate::syntax::ast::{Arithmetic, Expr, ExprKind, Link, Name};
use crate::syntax::visit::Node;
use crate::value::Value;

/// An assignment such as `s.xs = f(s.xs)`, while its right side is compiled.
pub(super) struct Overwrite {
    path: u32,
    /// Where the right side may read the place.
    reads: Vec<Span>,
    /// Each [`Op::Vacate`] so far.
    vacates: Vec<Address>,
}

impl Compiler<'_> {
    /// `target = value`.
    pub(super) fn assign(&mut self, target: &Expr, value: &Expr) {
        match (self.place(target), &value.kind) {
            (Some((name, [])), ExprKind::If { .. }) if self.root(name).kind == Kind::Variable => {
                self.expression_into(value, Destination::Register(self.root(name).register));
            }
            (Some((name, links)), _) => {
                let path = self.path(name, links, self.effects(value));
                let from = self.new_value(name, &path, value);
                self.write(path, from, [target.span.to(value.span), target.span, value.span]);
            }
            // A swap needs no list.
            (None, ExprKind::List(values))
                if let ExprKind::List(targets) = &target.kind
                    && targets.len() == values.len() =>
            {
                let first = self.frame.next;
                self.push_all(values);
                self.store_all(targets, first);
            }
            (None, _) => {
                let from = self.push(value);
                self.store(target, from);
            }
        }
    }

    /// Computes the value that is about to be assigned to a path.
    fn new_value(&mut self, name: &Name, path: &Path, value: &Expr) -> Operand {
        let reads = if is_scalar(value) { Vec::new() } else { self.reads_of(name, path, value) };
        // Whether nothing can see the place between its last read and the assignment, even after an error.
        let is_hidden =
            path.root.kind == Kind::Variable && self.is_private(path.root.register) && self.frame.tries == 0;
        match (&value.kind, &reads[..]) {
            (_, []) => self.operand(value),
            // Liveness analysis moves the variable.
            (_, [_]) if is_hidden && path.steps.is_empty() => self.operand(value),
            (ExprKind::Arithmetic(first, rest), [read, ..])
                if *read == first.span && can_update(path, rest) =>
            {
                self.update(path, first, rest)
            }
            _ if is_hidden && self.effects(value) != Effects::Assigns => self.overwrite(path, value, reads),
            _ => self.operand(value),
        }
    }

    /// The parts of an expression that start with a path's variable, and are long enough to reach its place.
    fn reads_of(&self, name: &Name, path: &Path, value: &Expr) -> Vec<Span> {
        let mut reads = Vec::new();
        Node::Expr(value).walk(&mut |node| {
            let Node::Expr(expr) = node else { return true };
            let (head, length) = match &expr.kind {
                ExprKind::Chain(head, links) if !path.steps.is_empty() => (&**head, links.len()),
                _ => (expr, 0),
            };
            if let ExprKind::Name(read) = &head.kind
                && length >= path.steps.len()
                && self.resolution.symbols.get(&read.span.start) == Some(&self.symbol(name))
            {
                reads.push(expr.span);
            }
            true
        });
        reads
    }

    /// Computes `first + a + b`, where `first` is probably the value at a path.
    fn update(&mut self, path: &Path, first: &Expr, rest: &[(Arithmetic, Expr)]) -> Operand {
        let (sum, (operator, last)) = (self.push(first), &rest[rest.len() - 1]);
        let right = if rest.len() == 1 {
            self.operand(last)
        } else {
            let (joined, mut before) = (self.push_constant(Value::Unset, first.span), first.span);
            for (_, operand) in rest {
                let right = self.scoped(|this| this.operand(operand));
                let op = Op::Accumulate { operator: *operator, sum, right };
                self.emit_between(op, [before.to(operand.span), before, operand.span]);
                before = before.to(operand.span);
            }
            Operand::temporary(joined)
        };
        self.emit_update(path, sum, *operator, right, [first.span.to(last.span), first.span, last.span]);
        Operand::temporary(self.free_above(sum))
    }

    fn emit_update(
        &mut self,
        path: &Path,
        left: Register,
        operator: Arithmetic,
        right: Operand,
        spans: [Span; 3],
    ) {
        let right = self.apart_from(path.root, right, spans[2]);
        let path = append(&mut self.code.paths, path.clone());
        self.emit_between(Op::Update { operator, left, right, path }, spans);
    }

    /// Computes a value, and vacates its place before each call that may have been given the old one.
    fn overwrite(&mut self, path: &Path, value: &Expr, reads: Vec<Span>) -> Operand {
        let number = append(&mut self.code.paths, path.clone());
        self.frame.overwrite = Some(Overwrite { path: number, reads, vacates: Vec::new() });
        let result = self.operand(value);
        let vacates = self.frame.overwrite.take().map(|overwrite| overwrite.vacates).unwrap_or_default();
        let mut later = vacates.first().map_or(0..0, |&first| first..self.code.ops.len() as Address);
        let last_read = later.rfind(|&address| self.may_read(address, path));
        for address in vacates.into_iter().filter(|&address| Some(address) < last_read) {
            self.code.ops[address as usize] = Op::Jump { target: address + 1 };
        }
        result
    }

    /// Comes just before a call, whose arguments have been computed.
    pub(super) fn vacate_for(&mut self, call: Span) {
        let Some(mut overwrite) = self.frame.overwrite.take() else { return };
        if overwrite.reads.iter().any(|read| call.contains(*read) || read.start == call.start) {
            overwrite.vacates.push(self.emit(Op::Vacate { path: overwrite.path }, call));
        }
        self.frame.overwrite = Some(overwrite);
    }

    /// Whether an op may read the place at a path.
    fn may_read(&self, address: Address, path: &Path) -> bool {
        let name = |field: u32| &self.code.field_names[field as usize];
        match (self.code.ops[address as usize], path.steps.first()) {
            (Op::Vacate { .. }, _) => false,
            (Op::Field { field, .. }, Some(&Step::Field(own))) if name(field) != name(own) => false,
            _ => self.code.reads(address).any(|read| read == path.root),
        }
    }

    /// Assigns the value in a register to a place, or to a list of them.
    fn store(&mut self, target: &Expr, from: Register) {
        let first = self.frame.next;
        self.scoped(|this| match (this.place(target), &target.kind) {
            (Some((name, links)), _) => {
                let path = this.path(name, links, Effects::None);
                this.write(path, Operand::temporary(from), [target.span; 3]);
            }
            (None, ExprKind::List(targets)) => {
                this.unpack(Operand::temporary(from), targets.len(), target.span);
                this.store_all(targets, first);
            }
            (None, _) => drop(this.emit(Op::Clear { first: from, count: 1 }, target.span)),
        });
    }

    fn store_all(&mut self, targets: &[Expr], first: Register) {
        (0..).zip(targets).for_each(|(index, target)| self.store(target, first + index));
    }

    /// `target operator= value`.
    pub(super) fn modify(&mut self, target: &Expr, operator: Arithmetic, value: &Expr) {
        let (name, links) = target.as_place().expect("the parser allows only a place here");
        let (spans, effects) = ([target.span.to(value.span), target.span, value.span], self.effects(value));
        if let (Operand { kind: Kind::Variable, register }, []) = (self.root(name), links) {
            let left = self.left_operand(target, value);
            return self.operate(register, (left, target.span), operator, value);
        }
        let path = self.path(name, links, effects);
        if effects == Effects::None {
            let right = self.operand(value);
            let right = self.apart_from(path.root, right, value.span);
            let path = append(&mut self.code.paths, path);
            self.emit_between(Op::Modify { operator, right, path }, spans);
        } else {
            let (part, right) = (self.read_path(&path), self.operand(value));
            self.emit_update(&path, part, operator, right, spans);
            self.write(path, Operand::temporary(part), spans);
        }
    }

    /// A target as a variable and a path into it; or `None` for a list, or for a `_` that is no variable.
    fn place<'e>(&self, target: &'e Expr) -> Option<(&'e Name, &'e [Link])> {
        target.as_place().filter(|(name, _)| self.resolution.symbols.contains_key(&name.span.start))
    }
}

/// Whether some operations can change the value at a path in place, and need [`Op::Update`] to do so.
fn can_update(path: &Path, operations: &[(Arithmetic, Expr)]) -> bool {
    match operations {
        [_] if path.root.kind == Kind::Variable && path.steps.is_empty() => false,
        [(operator, _)] => matches!(operator, Arithmetic::Add | Arithmetic::Or | Arithmetic::Subtract),
        [(first @ (Arithmetic::Add | Arithmetic::Or), _), rest @ ..] => {
            rest.iter().all(|(next, _)| next == first)
        }
        _ => false,
    }
}
