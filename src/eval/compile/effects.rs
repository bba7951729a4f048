//! Whether computing an expression can change a variable that an op is going to read where it lives.

use super::Compiler;
use super::call::are_plain;
use crate::eval::bytecode::{Kind, Operand};
use crate::source::Span;
use crate::syntax::ast::{Argument, Expr, ExprKind, Link, LinkKind, Name, StatementKind};
use crate::syntax::visit::Node;

/// The most that computing something may do. When in doubt, more.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Effects {
    None,
    /// It may change upvalues and globals.
    Calls,
    /// It may change any variable.
    Assigns,
}

impl Compiler<'_> {
    /// An operand that keeps its value while something with these effects is computed.
    pub(super) fn protect(&mut self, operand: Operand, effects: Effects, span: Span) -> Operand {
        if self.may_change(operand, effects) { self.push_operand(operand, span) } else { operand }
    }

    pub(super) fn may_change(&self, operand: Operand, effects: Effects) -> bool {
        match (operand.kind, effects) {
            (Kind::Constant | Kind::Temporary | Kind::Captured, _) | (_, Effects::None) => false,
            (Kind::Variable, Effects::Calls) => {
                self.global_in(operand.register).is_some_and(|global| global.shared)
            }
            (Kind::Global | Kind::Upvalue | Kind::CapturedUpvalue, _) | (_, Effects::Assigns) => true,
        }
    }

    pub(super) fn effects_of_arguments(&self, arguments: &[Argument]) -> Effects {
        let of = |it: &Argument| if it.is_in_out { Effects::Assigns } else { self.effects(&it.value) };
        arguments.iter().map(of).fold(Effects::None, Ord::max)
    }

    /// The effects of the keys in a path of fields and indices.
    pub(super) fn effects_of_keys(&self, path: &[Link]) -> Effects {
        let of = |link: &Link| {
            if let LinkKind::Index(key) = &link.kind { self.effects(key) } else { Effects::None }
        };
        path.iter().map(of).fold(Effects::None, Ord::max)
    }

    pub(super) fn effects(&self, expr: &Expr) -> Effects {
        let mut most = Effects::None;
        Node::Expr(expr).walk(&mut |node| {
            most = most.max(self.own_effects(node));
            most != Effects::Assigns && !matches!(node, Node::Expr(Expr { kind: ExprKind::Function(_), .. }))
        });
        most
    }

    /// What a node does, apart from what its children do.
    fn own_effects(&self, node: Node<'_>) -> Effects {
        match node {
            Node::Statement(statement) if !matches!(statement.kind, StatementKind::Expr(_)) => {
                Effects::Assigns
            }
            Node::Expr(Expr { kind: ExprKind::Chain(head, links), .. }) => {
                let of = |(index, link): (usize, &Link)| match (&head.kind, &link.kind) {
                    (_, LinkKind::Method(name, arguments)) => self.effects_of_call(Some(name), arguments),
                    (ExprKind::Name(name), LinkKind::Call(arguments)) if index == 0 => {
                        self.effects_of_call(Some(name), arguments)
                    }
                    (_, LinkKind::Call(arguments)) => self.effects_of_call(None, arguments),
                    _ => Effects::None,
                };
                links.iter().enumerate().map(of).fold(Effects::None, Ord::max)
            }
            _ => Effects::None,
        }
    }

    fn effects_of_call(&self, name: Option<&Name>, arguments: &[Argument]) -> Effects {
        match name.and_then(|name| self.builtin_called(name)) {
            Some((_, builtin)) if builtin.changes_place() => Effects::Assigns,
            Some((_, builtin)) if builtin.intrinsic.is_some() && are_plain(arguments) => Effects::None,
            _ if name.is_some_and(|name| self.lending(name).is_some()) => Effects::Assigns,
            _ if arguments.iter().any(|argument| argument.is_in_out) => Effects::Assigns,
            _ => Effects::Calls,
        }
    }
}
