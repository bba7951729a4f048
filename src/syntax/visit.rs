//! A generic walk over the AST, for passes that care about only a few kinds of node.

use super::ast::{Block, Expr, ExprKind, Function, Link, LinkKind, Statement, StatementKind};

#[derive(Clone, Copy)]
pub(crate) enum Node<'a> {
    Statement(&'a Statement),
    Expr(&'a Expr),
}

impl<'a> Node<'a> {
    /// Visits this node and its descendants in source order. Where `visit` gives false, the children are skipped.
    pub fn walk(self, visit: &mut impl FnMut(Node<'a>) -> bool) {
        Walker(visit).node(self);
    }
}

impl Block {
    /// [`Node::walk`] for each statement.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(Node<'a>) -> bool) {
        Walker(visit).block(self);
    }
}

struct Walker<'a, 'v>(&'v mut dyn FnMut(Node<'a>) -> bool);

impl<'a> Walker<'a, '_> {
    fn node(&mut self, node: Node<'a>) {
        match node {
            _ if !self.0(node) => {}
            Node::Statement(statement) => self.of_statement(statement),
            Node::Expr(expr) => self.of_expr(expr),
        }
    }

    fn of_statement(&mut self, statement: &'a Statement) {
        match &statement.kind {
            StatementKind::Let { value, .. } | StatementKind::Expr(value) => self.exprs([value]),
            StatementKind::Function { function, .. } => self.function(function),
            StatementKind::Assign { target, value, .. } => self.exprs([target, value]),
            StatementKind::For { sequence: head, body, .. }
            | StatementKind::While { condition: head, body } => {
                self.exprs([head]);
                self.block(body);
            }
            StatementKind::Return(value) => self.exprs(value),
            StatementKind::Assert { condition, reason } => self.exprs([condition].into_iter().chain(reason)),
            StatementKind::Test(test) => {
                self.exprs(test.table.iter().flat_map(|table| [&table.name, &table.sequence]));
                self.block(&test.body);
            }
            StatementKind::Break | StatementKind::Continue | StatementKind::Import { .. } => {}
        }
    }

    fn of_expr(&mut self, expr: &'a Expr) {
        match &expr.kind {
            ExprKind::None | ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Float(_) => {}
            ExprKind::Text(..) | ExprKind::Name(_) => {}
            ExprKind::Template(items) | ExprKind::List(items) => self.exprs(items),
            ExprKind::And(operands) | ExprKind::Or(operands) => self.exprs(operands),
            ExprKind::Map(entries) => self.exprs(entries.iter().flat_map(|(key, value)| [key, value])),
            ExprKind::Sign { operand, .. } | ExprKind::Not(operand) | ExprKind::Try(operand) => {
                self.exprs([&**operand]);
            }
            ExprKind::Arithmetic(first, rest) => {
                self.exprs([&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand)));
            }
            ExprKind::Compare(left, _, right)
            | ExprKind::Formatted(left, right)
            | ExprKind::Range { start: left, end: right, .. } => self.exprs([&**left, &**right]),
            ExprKind::If { branches, otherwise } => {
                for (condition, block) in branches {
                    self.exprs([condition]);
                    self.block(block);
                }
                otherwise.iter().for_each(|block| self.block(block));
            }
            ExprKind::Block(block) => self.block(block),
            ExprKind::Function(function) => self.function(function),
            ExprKind::Chain(head, links) => {
                self.exprs([&**head]);
                links.iter().for_each(|link| self.link(link));
            }
            ExprKind::Literal(literal) => self.exprs(&literal.parts),
        }
    }

    fn link(&mut self, link: &'a Link) {
        match &link.kind {
            LinkKind::Call(arguments) | LinkKind::Method(_, arguments) => {
                self.exprs(arguments.iter().map(|argument| &argument.value));
            }
            LinkKind::Field(_) => {}
            LinkKind::Index(index) => self.exprs([index]),
            LinkKind::Slice { start, end, .. } => self.exprs(start.iter().chain(end).map(|end| &**end)),
        }
    }

    fn function(&mut self, function: &'a Function) {
        self.exprs(
            function.parameters.iter().flat_map(|parameter| &parameter.default).chain([&function.body]),
        );
    }

    fn block(&mut self, block: &'a Block) {
        block.statements.iter().for_each(|statement| self.node(Node::Statement(statement)));
    }

    fn exprs(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.node(Node::Expr(expr)));
    }
}
