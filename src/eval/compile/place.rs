//! Compiles changes to a variable or to a part of one: assignments, and calls such as `xs.push(1)`.

use super::effects::Effects;
use super::statement::Destination;
use super::{Compiler, append};
use crate::eval::bytecode::{Op, Operand, Path, Register, Role, Step, Storage};
use crate::source::Span;
use crate::syntax::ast::{Arithmetic, Expr, ExprKind, Link, LinkKind, Name};
use crate::value::Value;

impl Compiler<'_> {
    /// `target = value`.
    pub(super) fn assign(&mut self, target: &Expr, value: &Expr) {
        match (self.place(target), &value.kind) {
            (Some((name, [])), ExprKind::If { .. }) if let Storage::Register(to) = self.root(name) => {
                self.expression_into(value, Destination::Register(to));
            }
            (Some((name, links)), _) => {
                let path = self.path(name, links, self.effects(value));
                let from = self.assigned_operand(value);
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
        if let (Storage::Register(to), []) = (self.root(name), links) {
            let left = self.left_operand(target, value);
            return self.operate(to, (left, target.span), operator, value, Role::Plain);
        }
        let path = self.path(name, links, effects);
        if effects == Effects::None {
            let right = self.operand(value);
            let right = self.apart_from(path.root, right, value.span);
            let path = append(&mut self.code.paths, path);
            self.emit_between(Op::Modify { operator, right, path }, spans);
        } else {
            let part = self.read_path(name, &path);
            self.operate(part, (Operand::temporary(part), target.span), operator, value, Role::Plain);
            self.write(path, Operand::temporary(part), spans);
        }
    }

    /// A target as a variable and a path into it; or `None` for a list, or for a `_` that is no variable.
    fn place<'e>(&self, target: &'e Expr) -> Option<(&'e Name, &'e [Link])> {
        target.as_place().filter(|(name, _)| self.resolution.symbols.contains_key(&name.span.start))
    }

    fn root(&self, name: &Name) -> Storage {
        self.storage(self.symbol(name)).expect("the resolver lets only a variable be changed")
    }

    /// Computes the keys of a path, which must keep their values while something with `later` effects is computed.
    fn path(&mut self, name: &Name, links: &[Link], later: Effects) -> Path {
        let mut path = Path { root: self.root(name), steps: Vec::new(), spans: vec![name.span] };
        let effects = links.iter().skip(1).map(|link| self.effects_of_link(link, None)).fold(later, Ord::max);
        for link in links {
            let (step, span) = match &link.kind {
                LinkKind::Field(name) => (Step::Field(self.field(name)), name.span),
                LinkKind::Index(index) => {
                    let key = self.operand(index);
                    let key = self.protect(key, effects, index.span);
                    (Step::Key(self.apart_from(path.root, key, index.span)), index.span)
                }
                _ => unreachable!("only fields and indices make a place"),
            };
            path.steps.push(step);
            path.spans.push(span);
        }
        path
    }

    /// A variable is out of its register while it is changed, so an operand that is the same variable is copied.
    fn apart_from(&mut self, root: Storage, operand: Operand, span: Span) -> Operand {
        let is_root = matches!(root, Storage::Register(register) if operand == Operand::variable(register));
        if is_root { self.push_operand(operand, span) } else { operand }
    }

    pub(super) fn write(&mut self, path: Path, value: Operand, spans: [Span; 3]) {
        if let (Storage::Register(to), []) = (path.root, &path.steps[..]) {
            return self.transfer(to, value, spans[2]);
        }
        let value = self.apart_from(path.root, value, spans[2]);
        let index = self.code.paths.len() as u32;
        let op = match (path.root, &path.steps[..]) {
            (Storage::Register(root), &[Step::Key(key)]) => {
                Op::SetIndex { container: Operand::variable(root), key, value }
            }
            (Storage::Global(root), &[Step::Key(key)]) => {
                Op::SetIndex { container: Operand::global(root), key, value }
            }
            _ => Op::Assign { value, path: index },
        };
        let spans = if path.steps.len() == 1 { [spans[1], path.spans[0], path.spans[1]] } else { spans };
        self.code.paths.push(path);
        self.emit_detailed(op, spans, index);
    }

    /// Reads what is at the end of a path into the next free register, and leaves the keys as they are.
    fn read_path(&mut self, name: &Name, path: &Path) -> Register {
        let to = self.allocate();
        self.read(to, self.symbol(name), true, name.span);
        for (&step, pair) in path.steps.iter().zip(path.spans.windows(2)) {
            let container = Operand::temporary(to);
            let op = match step {
                Step::Field(field) => Op::Field { to, container, field },
                Step::Key(key) => {
                    let key = if key.is_temporary() { Operand::variable(key.register) } else { key };
                    Op::Index { only_read: false, to, container, key }
                }
            };
            self.emit_between(op, [name.span.to(pair[1]), pair[0], pair[1]]);
        }
        to
    }

    /// If a chain starts with a call that changes a place, compiles that and gives how many links it took.
    pub(super) fn change(&mut self, head: &Expr, links: &[Link]) -> Option<usize> {
        let (index, method, arguments) =
            links.iter().enumerate().find_map(|(index, link)| match &link.kind {
                LinkKind::Method(method, arguments) => Some((index, method, arguments)),
                _ => None,
            })?;
        let (number, builtin) = self.builtin_called(method).filter(|(_, builtin)| builtin.changes_place())?;
        let (name, keys) = head.as_place_through(&links[..index])?;

        let (to, whole) = (self.frame.next, head.span.to(links[index].span));
        let path =
            self.path(name, keys, self.effects_of_all(arguments.iter().map(|argument| &argument.value)));
        let (root, path, first) = (path.root, append(&mut self.code.paths, path), self.allocate());
        let op = match (builtin.name, &arguments[..]) {
            (name @ ("push" | "add"), [only]) if only.name.is_none() => {
                let value = self.operand(&only.value);
                Op::Push { into_set: name == "add", value: self.apart_from(root, value, whole), path }
            }
            ("pop", []) => Op::Pop { to, path },
            _ => {
                self.push_arguments(arguments);
                Op::Change { to, path }
            }
        };
        let receiver = keys.last().map_or(head.span, |key| head.span.to(key.span));
        self.emit_call(op, self.site(whole, method.span, Some(receiver), arguments), first, Some(number));
        if matches!(op, Op::Push { .. }) {
            self.load(to, Value::None, whole);
        }
        Some(index + 1)
    }
}
