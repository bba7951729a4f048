//! The values that can be known without running anything: literals, and variables that only ever hold one.

use std::sync::Arc;

use foldhash::HashMap;
use gardner_base::limits;

use super::document::touches;
use crate::eval::resolve::{Globals, Module, Symbol};
use crate::eval::{Prepared, World};
use crate::source::Location;
use crate::syntax::ast::{Binding, Expr, ExprKind, Literal, Statement, StatementKind};
use crate::syntax::visit::Node;
use crate::value::{Text, Value};

pub(super) struct Constants<'a> {
    globals: &'a Globals,
    /// The script, and then what it imports.
    modules: Vec<Index<'a>>,
}

struct Index<'a> {
    module: &'a Module,
    /// The value of each `let`, by the byte where its name starts.
    values: HashMap<u32, &'a Expr>,
    /// Each comes before those inside it.
    literals: Vec<(&'a Expr, &'a Literal)>,
}

impl<'a> Constants<'a> {
    pub fn of(script: &'a Module, globals: &'a Globals) -> Constants<'a> {
        Constants { globals, modules: script.with_imports().into_iter().map(Index::of).collect() }
    }

    /// The innermost literal of the script that the cursor is in.
    pub fn literal_at(&self, cursor: usize) -> Option<(&'a Expr, &'a Literal)> {
        self.modules[0].literals.iter().rfind(|(expr, _)| touches(expr.span, cursor)).copied()
    }

    /// The value of an expression of the script.
    pub fn value(&self, expr: &Expr, world: &mut World) -> Option<Value> {
        self.evaluate(self.modules[0].module, expr, world, 0)
    }

    /// The value of the variable that is defined at a place, which has been reached through `depth` others.
    pub fn variable(&self, name: &Location, world: &mut World, depth: usize) -> Option<Value> {
        let index = self.modules.iter().find(|it| Arc::ptr_eq(&it.module.source, &name.source))?;
        let (_, changed) = self.definition(index.module, name.span.start)?;
        let value = index.values.get(&name.span.start).filter(|_| !changed && depth < limits::NESTING)?;
        self.evaluate(index.module, value, world, depth + 1)
    }

    /// For the name at a byte: where its variable is defined, and whether anything changes that.
    fn definition(&self, module: &Module, start: u32) -> Option<(Location, bool)> {
        match *module.resolution.symbols.get(&start)? {
            Symbol::Global(slot) => {
                self.globals.slots.get(slot as usize).map(|it| (it.place.clone(), it.changed))
            }
            Symbol::Local(local) => {
                module.resolution.locals.get(local as usize).map(|it| (module.source.at(it.span), it.changed))
            }
            Symbol::Builtin(_) => None,
        }
    }

    fn evaluate(&self, module: &Module, expr: &Expr, world: &mut World, depth: usize) -> Option<Value> {
        world.budget.check().ok()?;
        match &expr.kind {
            ExprKind::Int(number) => Some(number.clone().into()),
            // A rule's name is looked for beside the text that it is written in.
            ExprKind::Text(_, Some(written)) => Some(Text::from(module.source.at(*written)).into()),
            ExprKind::Name(name) => self.variable(&self.definition(module, name.span.start)?.0, world, depth),
            ExprKind::Literal(literal) => match module.resolution.literals.get(&literal.body.start)? {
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

impl<'a> Index<'a> {
    fn of(module: &'a Module) -> Index<'a> {
        let (mut values, mut literals) = (HashMap::default(), Vec::new());
        module.script.walk(&mut |node| {
            match node {
                Node::Statement(Statement {
                    kind: StatementKind::Let { binding: Binding::Name(name), value },
                    ..
                }) => _ = values.insert(name.span.start, value),
                Node::Expr(expr @ Expr { kind: ExprKind::Literal(literal), .. }) => {
                    literals.push((expr, &**literal));
                }
                _ => {}
            }
            true
        });
        Index { module, values, literals }
    }
}
