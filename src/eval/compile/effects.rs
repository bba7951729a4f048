//! Whether computing an expression can change a variable that an op is going to read where it lives.

use super::Compiler;
use super::call::are_plain;
use crate::eval::bytecode::{Kind, Operand};
use crate::source::Span;
use crate::syntax::ast::{Argument, Block, Expr, ExprKind, Link, LinkKind, Name, Statement, StatementKind};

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
        let may_change = match (operand.kind, effects) {
            (Kind::Constant | Kind::Temporary | Kind::Captured, _) | (_, Effects::None) => false,
            (Kind::Variable, Effects::Calls) => {
                self.global_in(operand.register).is_some_and(|global| global.shared)
            }
            (Kind::Global | Kind::Upvalue | Kind::CapturedUpvalue, _) | (_, Effects::Assigns) => true,
        };
        if may_change { self.push_operand(operand, span) } else { operand }
    }

    pub(super) fn effects_of_all<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Effects {
        exprs.into_iter().map(|expr| self.effects(expr)).max().unwrap_or(Effects::None)
    }

    pub(super) fn effects_of_arguments(&self, arguments: &[Argument]) -> Effects {
        if arguments.iter().any(|argument| argument.is_in_out) {
            return Effects::Assigns;
        }
        self.effects_of_all(arguments.iter().map(|argument| &argument.value))
    }

    pub(super) fn effects(&self, expr: &Expr) -> Effects {
        match &expr.kind {
            ExprKind::None | ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Float(_) => Effects::None,
            ExprKind::Text(..) | ExprKind::Name(_) | ExprKind::Function(_) => Effects::None,
            ExprKind::Template(items)
            | ExprKind::List(items)
            | ExprKind::And(items)
            | ExprKind::Or(items) => self.effects_of_all(items),
            ExprKind::Map(entries) => {
                self.effects_of_all(entries.iter().flat_map(|(key, value)| [key, value]))
            }
            ExprKind::Sign { operand, .. } | ExprKind::Not(operand) | ExprKind::Try(operand) => {
                self.effects(operand)
            }
            ExprKind::Compare(left, _, right)
            | ExprKind::Formatted(left, right)
            | ExprKind::Range { start: left, end: right, .. } => self.effects_of_all([&**left, right]),
            ExprKind::Arithmetic(first, rest) => {
                self.effects_of_all(rest.iter().map(|(_, next)| next).chain([&**first]))
            }
            ExprKind::If { branches, otherwise } => {
                let blocks = branches.iter().map(|(_, block)| block).chain(otherwise);
                let conditions = self.effects_of_all(branches.iter().map(|(condition, _)| condition));
                blocks.map(|block| self.effects_of_block(block)).fold(conditions, Ord::max)
            }
            ExprKind::Block(block) => self.effects_of_block(block),
            ExprKind::Chain(head, links) => {
                let callee = |index: usize| {
                    if let (ExprKind::Name(name), 0) = (&head.kind, index) { Some(name) } else { None }
                };
                let links =
                    links.iter().enumerate().map(|(index, link)| self.effects_of_link(link, callee(index)));
                links.fold(self.effects(head), Ord::max)
            }
            ExprKind::Literal(literal) => self.effects_of_all(&literal.parts),
        }
    }

    fn effects_of_block(&self, block: &Block) -> Effects {
        match &block.statements[..] {
            [Statement { kind: StatementKind::Expr(only), .. }] => self.effects(only),
            _ => Effects::Assigns,
        }
    }

    /// `before` is the name that the link follows, if it does.
    pub(super) fn effects_of_link(&self, link: &Link, before: Option<&Name>) -> Effects {
        let (name, arguments) = match &link.kind {
            LinkKind::Field(_) => return Effects::None,
            LinkKind::Index(index) => return self.effects(index),
            LinkKind::Slice { start, end, .. } => {
                return self.effects_of_all(start.iter().chain(end).map(|end| &**end));
            }
            LinkKind::Call(arguments) => (before, arguments),
            LinkKind::Method(name, arguments) => (Some(name), arguments),
        };
        let own = match name.and_then(|name| self.builtin_called(name)) {
            Some((_, builtin)) if builtin.changes_place() => Effects::Assigns,
            Some((_, builtin)) if builtin.intrinsic.is_some() && are_plain(arguments) => Effects::None,
            _ if name.is_some_and(|name| self.lending(name).is_some()) => Effects::Assigns,
            _ => Effects::Calls,
        };
        own.max(self.effects_of_arguments(arguments))
    }
}
