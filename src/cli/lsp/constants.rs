//! The values that can be known without running anything: literals, and variables that only ever hold one.

use std::sync::Arc;

use foldhash::HashMap;

use super::names::touches;
use crate::eval::resolve::{Globals, Meaning, Module};
use crate::eval::{Prepared, World};
use crate::limits;
use crate::source::Location;
use crate::syntax::ast::{
    Binding, Block, Expr, ExprKind, Function, LinkKind, Literal, Statement, StatementKind,
};
use crate::value::{Text, Value};

pub(super) struct Constants<'a> {
    globals: &'a Globals,
    /// The script, and then what it imports.
    modules: Vec<Outline<'a>>,
}

struct Outline<'a> {
    module: &'a Module,
    /// The value of each `let`, by the byte where its name starts.
    values: HashMap<u32, &'a Expr>,
    /// Each comes before those inside it.
    literals: Vec<(&'a Expr, &'a Literal)>,
}

impl<'a> Constants<'a> {
    pub fn of(script: &'a Module, globals: &'a Globals) -> Constants<'a> {
        let outline = |module: &'a Module| {
            let mut outline = Outline { module, values: HashMap::default(), literals: Vec::new() };
            outline.block(&module.script);
            outline
        };
        Constants { globals, modules: script.with_imports().into_iter().map(outline).collect() }
    }

    /// The innermost literal of the script that the cursor is in.
    pub fn literal_at(&self, cursor: usize) -> Option<(&'a Expr, &'a Literal)> {
        self.modules[0].literals.iter().rfind(|(expr, _)| touches(expr.span, cursor)).copied()
    }

    /// The value of an expression of the script.
    pub fn value(&self, expr: &Expr, world: &mut World) -> Option<Value> {
        self.evaluate(self.modules[0].module, expr, world, 0)
    }

    /// The value of the variable that is defined at a place.
    pub fn variable(&self, name: &Location, world: &mut World) -> Option<Value> {
        self.follow(name, world, 0)
    }

    fn follow(&self, name: &Location, world: &mut World, depth: usize) -> Option<Value> {
        let outline = self.modules.iter().find(|it| Arc::ptr_eq(&it.module.source, &name.source))?;
        let (_, changed) = self.definition(outline.module, name.span.start)?;
        let value = outline.values.get(&name.span.start).filter(|_| !changed && depth < limits::NESTING)?;
        self.evaluate(outline.module, value, world, depth + 1)
    }

    /// For the name at a byte: where its variable is defined, and whether anything changes that.
    fn definition(&self, module: &Module, start: u32) -> Option<(Location, bool)> {
        match *module.facts.meanings.get(&start)? {
            Meaning::Global(slot) => {
                self.globals.slots.get(slot as usize).map(|it| (it.place.clone(), it.changed))
            }
            Meaning::Local(local) => {
                module.facts.locals.get(local as usize).map(|it| (module.source.at(it.span), it.changed))
            }
            Meaning::Builtin(_) => None,
        }
    }

    fn evaluate(&self, module: &Module, expr: &Expr, world: &mut World, depth: usize) -> Option<Value> {
        world.budget.check().ok()?;
        match &expr.kind {
            ExprKind::Int(number) => Some(number.clone().into()),
            // A rule's name is looked for beside the text that it is written in.
            ExprKind::Text(_, Some(written)) => Some(Text::from(module.source.at(*written)).into()),
            ExprKind::Name(name) => self.follow(&self.definition(module, name.span.start)?.0, world, depth),
            ExprKind::Literal(literal) => match module.facts.literals.get(&literal.body.start)? {
                Prepared::Value(value) => Some(value.clone()),
                Prepared::Template(fill) => {
                    let part = |part: &Expr| {
                        Some((self.evaluate(module, part, world, depth + 1)?, module.source.at(part.span)))
                    };
                    let parts = literal.parts.iter().map(part).collect::<Option<_>>()?;
                    fill(world, parts).ok()
                }
            },
            _ => None,
        }
    }
}

impl<'a> Outline<'a> {
    fn block(&mut self, block: &'a Block) {
        block.statements.iter().for_each(|statement| self.statement(statement));
    }

    fn statement(&mut self, statement: &'a Statement) {
        match &statement.kind {
            StatementKind::Let { binding, value } => {
                if let Binding::Name(name) = binding {
                    self.values.insert(name.span.start, value);
                }
                self.expression(value);
            }
            StatementKind::Function { function, .. } => self.function(function),
            StatementKind::Assign { target, value, .. } => self.all([target, value]),
            StatementKind::For { sequence: head, body, .. }
            | StatementKind::While { condition: head, body } => {
                self.expression(head);
                self.block(body);
            }
            StatementKind::Return(value) => self.all(value),
            StatementKind::Assert { condition, reason } => self.all([condition].into_iter().chain(reason)),
            StatementKind::Expr(expr) => self.expression(expr),
            StatementKind::Test(test) => self.block(&test.body),
            StatementKind::Break | StatementKind::Continue | StatementKind::Import { .. } => {}
        }
    }

    fn all(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.expression(expr));
    }

    fn expression(&mut self, expr: &'a Expr) {
        use ExprKind::{And, Bool, Compare, Float, Int, List, Name, Not, Or, Range, Sign, Template, Try};
        match &expr.kind {
            ExprKind::None | Bool(_) | Int(_) | Float(_) | ExprKind::Text(..) | Name(_) => {}
            Template(items) | List(items) | And(items) | Or(items) => self.all(items),
            Sign { operand, .. } | Not(operand) | Try(operand) => self.expression(operand),
            Compare(left, _, right)
            | ExprKind::Formatted(left, right)
            | Range { start: left, end: right, .. } => self.all([&**left, right]),
            ExprKind::Map(entries) => self.all(entries.iter().flat_map(|(key, value)| [key, value])),
            ExprKind::Arithmetic(first, rest) => {
                self.all([&**first].into_iter().chain(rest.iter().map(|(_, operand)| operand)));
            }
            ExprKind::If { branches, otherwise } => {
                self.all(branches.iter().map(|(condition, _)| condition));
                branches.iter().map(|(_, block)| block).chain(otherwise).for_each(|block| self.block(block));
            }
            ExprKind::Block(block) => self.block(block),
            ExprKind::Function(function) => self.function(function),
            ExprKind::Chain(head, links) => {
                self.expression(head);
                links.iter().for_each(|link| self.link(&link.kind));
            }
            ExprKind::Literal(literal) => {
                self.literals.push((expr, literal));
                self.all(&literal.parts);
            }
        }
    }

    fn function(&mut self, function: &'a Function) {
        self.all(function.parameters.iter().flat_map(|parameter| &parameter.default).chain([&function.body]));
    }

    fn link(&mut self, link: &'a LinkKind) {
        match link {
            LinkKind::Call(arguments) | LinkKind::Method(_, arguments) => {
                self.all(arguments.iter().map(|argument| &argument.value));
            }
            LinkKind::Field(_) => {}
            LinkKind::Index(index) => self.expression(index),
            LinkKind::Slice { start, end, .. } => self.all(start.iter().chain(end).map(|end| &**end)),
        }
    }
}
