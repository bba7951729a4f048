//! Compiles changes to a variable or to a part of one: assignments, and calls such as `xs.push(1)`.

use super::expression::is_harmless;
use super::{Compiler, append};
use crate::eval::code::{Home, Op, Operand, Path};
use crate::eval::resolve::Meaning;
use crate::source::Span;
use crate::syntax::ast::{Arithmetic, Expr, ExprKind, Link, LinkKind, Name};
use crate::value::Value;

impl Compiler<'_> {
    pub(super) fn assign(&mut self, target: &Expr, operator: Option<Arithmetic>, value: &Expr) {
        let (name, links) = target.as_place().expect("the parser allows only a place here");
        let spans = [target.span.to(value.span), target.span, value.span];
        let first = self.frame.next;
        match (self.root(name), links, operator) {
            // `xs = xs + [x]` is `xs += [x]`, which changes the list in place.
            (_, [], None) if let Some((operator, right)) = self.as_update(name, value) => {
                self.assign(target, Some(operator), right);
            }
            (Home::Register(to), [], None) => match &value.kind {
                ExprKind::Arithmetic(first, rest) => self.arithmetic(to, first, rest),
                _ => {
                    let from = self.operand(value);
                    self.transfer(to, from, value.span);
                }
            },
            (Home::Register(to), [], Some(operator)) => {
                let left = self.operand_before(target, value);
                self.operate(to, (left, target.span), operator, value);
            }
            (Home::Register(container), [link], None) => {
                let (key, at) = self.key(link, |this, key| this.operand_before(key, value));
                let op = Op::SetIndex { container, key, value: self.operand(value) };
                self.emit_between(op, [target.span, name.span, at]);
            }
            (_, _, None) => {
                let path = self.path(name, links, 0);
                self.push(value);
                self.emit_between(Op::Assign { first, path }, spans);
            }
            (_, _, Some(operator)) => {
                let path = self.path(name, links, 0);
                if is_harmless(value) {
                    self.push_constant(Value::Unset, target.span);
                } else {
                    self.read_path(name, path);
                }
                self.push(value);
                self.emit_between(Op::Update { operator, first, path }, spans);
            }
        }
    }

    /// Assigns the value in a register to a place, or to a list of them.
    pub(super) fn store(&mut self, target: &Expr, from: u32) {
        let (first, from) = (self.frame.next, Operand::temporary(from));
        if let ExprKind::List(items) = &target.kind {
            let registers: Vec<u32> = items.iter().map(|_| self.allocate()).collect();
            self.emit(Op::Unpack { first, count: items.len() as u32, from }, target.span);
            items.iter().zip(registers).for_each(|(item, register)| self.store(item, register));
        } else if let Some((name, links)) = target.as_place() {
            let (path, to) = (self.path(name, links, 0), self.allocate());
            self.transfer(to, from, target.span);
            self.emit(Op::Assign { first, path }, target.span);
        }
    }

    fn root(&self, name: &Name) -> Home {
        self.home(self.meaning(name)).expect("the resolver lets only a variable be changed")
    }

    /// The operator and the right side of `name operator right`.
    fn as_update<'e>(&self, name: &Name, value: &'e Expr) -> Option<(Arithmetic, &'e Expr)> {
        let ExprKind::Arithmetic(left, rest) = &value.kind else { return None };
        match (&left.kind, &rest[..]) {
            (ExprKind::Name(left), [(operator, right)]) if self.meaning(left) == self.meaning(name) => {
                Some((*operator, right))
            }
            _ => None,
        }
    }

    /// Computes the keys of a path, and adds it to the program.
    fn path(&mut self, name: &Name, links: &[Link], builtin: u32) -> u32 {
        let keys = links.iter().map(|link| self.key(link, |this, key| Operand::temporary(this.push(key))).1);
        let spans: Vec<Span> = [name.span].into_iter().chain(keys).collect();
        let path = Path { root: self.root(name), spans, builtin };
        append(&mut self.program.paths, path)
    }

    /// Reads what is at the end of a path whose keys are the topmost registers.
    fn read_path(&mut self, name: &Name, path: u32) {
        let spans = self.program.paths[path as usize].spans.clone();
        let to = self.allocate();
        self.read(to, self.meaning(name), true, name.span);
        for (key, pair) in (to + 1 - spans.len() as u32..).zip(spans.windows(2)) {
            let op = Op::Index { to, container: Operand::temporary(to), key: Operand::variable(key) };
            self.emit_between(op, [name.span.to(pair[1]), pair[0], pair[1]]);
        }
    }

    /// If a chain starts with a call that changes a place, compiles that and gives how many links it took.
    pub(super) fn change(&mut self, head: &Expr, links: &[Link]) -> Option<usize> {
        let (index, method, arguments) =
            links.iter().enumerate().find_map(|(index, link)| match &link.kind {
                LinkKind::Method(method, arguments) => Some((index, method, arguments)),
                _ => None,
            })?;
        let &[Meaning::Builtin(builtin)] = &self.facts.callees[&method.span.start][..] else { return None };
        let changes = self.library.builtins[builtin as usize].changes_place();
        let (name, keys) = head.as_place_through(&links[..index]).filter(|_| changes)?;

        let (first, whole) = (self.frame.next, head.span.to(links[index].span));
        let path = self.path(name, keys, builtin);
        self.allocate();
        let receiver = keys.last().map_or(head.span, |key| head.span.to(key.span));
        let site = self.push_arguments(whole, method.span, Some(receiver), arguments);
        self.emit(Op::Change { first, path, site }, whole);
        Some(index + 1)
    }
}
