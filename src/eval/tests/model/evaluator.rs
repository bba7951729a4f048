//! Runs a script by walking its syntax tree, with none of the machine's short cuts.

use std::cell::RefCell;
use std::rc::Rc;

use dashu_int::IBig;
use dashu_int::ops::Abs;

use super::place::{Place, change};
use super::value::{Closure, Result, Scope, Stop, Value, Variable};
use crate::syntax::ast::{
    Argument, Binding, Block, Expr, ExprKind, Function, Link, LinkKind, Sign, StatementKind,
};

/// The most statements that a program may run.
const FUEL: usize = 20_000;

/// How deep blocks and calls may nest.
const DEEPEST: usize = 60;

/// An argument that has been evaluated.
enum Given<'a> {
    Value(Value<'a>),
    Place(Place<'a>),
}

#[derive(Default)]
struct Evaluator<'a> {
    scope: Scope<'a>,
    /// Every variable so far.
    variables: Vec<Variable<'a>>,
    /// How many of them are older than the current item of `parallel_map`.
    frozen: usize,
    runs_tests: bool,
    output: String,
    steps: usize,
    depth: usize,
}

/// What a script prints with `print`, and how it ends. A named test prints whether it passes.
pub(super) fn run(script: &Block, runs_tests: bool) -> (String, Result<'_>) {
    let mut evaluator = Evaluator { runs_tests, ..Evaluator::default() };
    let ended = evaluator.block(script);
    (evaluator.output, ended)
}

impl<'a> Evaluator<'a> {
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.clone();
        self.depth += 1;
        let result = work(self);
        self.depth -= 1;
        self.scope = outer;
        result
    }

    fn variable(&self, name: &str) -> Option<Variable<'a>> {
        self.scope.iter().rfind(|(known, _)| *known == name).map(|(_, variable)| variable.clone())
    }

    fn define(&mut self, name: &'a str, value: Value<'a>) -> Variable<'a> {
        let variable = Rc::new(RefCell::new(value));
        self.scope.push((name, variable.clone()));
        self.variables.push(variable.clone());
        variable
    }

    fn bind(&mut self, binding: &'a Binding, value: Value<'a>) -> Result<'a, ()> {
        match binding {
            Binding::Name(name) => drop(self.define(&name.text, value)),
            Binding::Unpack(parts, _) => {
                for (part, item) in parts.iter().zip(unpack(&value, parts.len())?) {
                    self.bind(part, item)?;
                }
            }
        }
        Ok(())
    }

    fn block(&mut self, block: &'a Block) -> Result<'a> {
        self.scoped(|this| {
            block.statements.iter().try_fold(Value::None, |_, next| this.statement(&next.kind))
        })
    }

    fn statement(&mut self, statement: &'a StatementKind) -> Result<'a> {
        self.steps += 1;
        match statement {
            _ if self.steps > FUEL || self.depth > DEEPEST => return Err(Stop::NotModelled),
            StatementKind::Expr(expr) => return self.expression(expr),
            StatementKind::Let { binding, value } => {
                let value = self.expression(value)?;
                self.bind(binding, value)?;
            }
            StatementKind::Function { name, function } => {
                self.define(&name.text, Value::None).replace(self.closure(function));
            }
            StatementKind::Assign { target, operator: None, value } if target.as_place().is_none() => {
                let value = self.expression(value)?;
                self.store(target, value)?;
            }
            StatementKind::Assign { target, operator, value } => {
                let place = self.place(target)?;
                let new = match operator {
                    Some(operator) => place.read()?.operate(*operator, &self.expression(value)?)?,
                    None => self.expression(value)?,
                };
                place.write(new)?;
            }
            StatementKind::For { binding, sequence, body } => {
                for item in self.expression(sequence)?.items()? {
                    if !self.scoped(|this| this.bind(binding, item).and_then(|()| this.iteration(body)))? {
                        break;
                    }
                }
            }
            StatementKind::While { condition, body } => {
                while self.expression(condition)?.truth()? && self.iteration(body)? {}
            }
            StatementKind::Return(Some(value)) => return Err(Stop::Return(self.expression(value)?)),
            StatementKind::Break => return Err(Stop::Break),
            StatementKind::Continue => return Err(Stop::Continue),
            StatementKind::Assert { condition, .. } if self.expression(condition)?.truth()? => {}
            StatementKind::Assert { .. } => return Err(Stop::Error),
            StatementKind::Test(_) if !self.runs_tests => {}
            StatementKind::Test(test) => {
                let before: Vec<Value> =
                    self.variables.iter().map(|variable| variable.borrow().clone()).collect();
                match self.block(&test.body) {
                    Err(Stop::NotModelled) => return Err(Stop::NotModelled),
                    ended => self.output += &format!("{}\n", ended.is_ok()),
                }
                self.variables.iter().zip(before).for_each(|(variable, old)| drop(variable.replace(old)));
            }
            other => unreachable!("the programs have no {other:?}"),
        }
        Ok(Value::None)
    }

    /// Runs the body of a loop, and gives whether to go on.
    fn iteration(&mut self, body: &'a Block) -> Result<'a, bool> {
        match self.block(body) {
            Ok(_) | Err(Stop::Continue) => Ok(true),
            Err(Stop::Break) => Ok(false),
            Err(other) => Err(other),
        }
    }

    fn store(&mut self, target: &'a Expr, value: Value<'a>) -> Result<'a, ()> {
        let ExprKind::List(targets) = &target.kind else { return self.place(target)?.write(value) };
        targets
            .iter()
            .zip(unpack(&value, targets.len())?)
            .try_for_each(|(target, item)| self.store(target, item))
    }

    fn place(&mut self, target: &'a Expr) -> Result<'a, Place<'a>> {
        let (name, links) = target.as_place().unwrap();
        self.place_at(&name.text, links)
    }

    fn place_at(&mut self, name: &str, links: &'a [Link]) -> Result<'a, Place<'a>> {
        let variable = self.variable(name).unwrap();
        let is_frozen = self.variables[..self.frozen].iter().any(|old| Rc::ptr_eq(old, &variable));
        Ok(Place {
            variable,
            keys: links.iter().map(|link| self.key(link)).collect::<Result<_>>()?,
            is_frozen,
        })
    }

    fn key(&mut self, link: &'a Link) -> Result<'a> {
        match &link.kind {
            LinkKind::Field(name) => Ok(Value::Text(name.text.to_string())),
            LinkKind::Index(index) => self.expression(index),
            other => unreachable!("the programs have no {other:?} here"),
        }
    }

    fn closure(&self, function: &'a Function) -> Value<'a> {
        Value::Function(Rc::new(Closure { function, scope: self.scope.clone() }))
    }

    fn all(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) -> Result<'a, Vec<Value<'a>>> {
        exprs.into_iter().map(|expr| self.expression(expr)).collect()
    }

    fn arguments(&mut self, arguments: &'a [Argument]) -> Result<'a, Vec<Value<'a>>> {
        self.all(arguments.iter().map(|argument| &argument.value))
    }

    fn expression(&mut self, expr: &'a Expr) -> Result<'a> {
        Ok(match &expr.kind {
            ExprKind::None => Value::None,
            ExprKind::Bool(truth) => Value::Bool(*truth),
            ExprKind::Int(number) => Value::Int(number.clone()),
            ExprKind::Float(number) => Value::Float(*number),
            ExprKind::Text(text, _) => Value::Text(text.clone()),
            ExprKind::Template(parts) => {
                Value::Text(self.all(parts)?.iter().map(Value::printed).collect()).bounded()?
            }
            ExprKind::Name(name) => self.place_at(&name.text, &[])?.read()?,
            ExprKind::List(items) => Value::List(self.all(items)?).bounded()?,
            ExprKind::Map(entries) => {
                let mut map = Value::Map(Vec::new());
                for (key, value) in entries {
                    map.store(&self.expression(key)?, self.expression(value)?)?;
                }
                map.bounded()?
            }
            ExprKind::Sign { sign, operand } => match (sign, self.expression(operand)?) {
                (Sign::Minus, Value::Float(number)) => Value::Float(-number),
                (Sign::Minus, other) => Value::Int(-other.integer()?),
                (_, other) => Value::Int(!other.integer()?),
            },
            ExprKind::Not(operand) => Value::Bool(!self.expression(operand)?.truth()?),
            ExprKind::Try(operand) => {
                let ok = |truth| (Value::Text("ok".into()), Value::Bool(truth));
                match self.expression(operand) {
                    Ok(value) => Value::Map(vec![ok(true), (Value::Text("value".into()), value)]),
                    Err(Stop::Error) => Value::Map(vec![ok(false)]),
                    Err(other) => return Err(other),
                }
            }
            ExprKind::Arithmetic(first, rest) => {
                let first = self.expression(first)?;
                rest.iter().try_fold(first, |left, (operator, right)| {
                    left.operate(*operator, &self.expression(right)?)
                })?
            }
            ExprKind::Compare(left, comparison, right) => {
                Value::Bool(self.expression(left)?.compare(*comparison, &self.expression(right)?)?)
            }
            ExprKind::And(parts) => Value::Bool(!self.any_is(parts, false)?),
            ExprKind::Or(parts) => Value::Bool(self.any_is(parts, true)?),
            ExprKind::Range { start, end, inclusive } => {
                let [start, end] = [self.expression(start)?, self.expression(end)?];
                let (start, end) = (start.integer()?, end.integer()? + u8::from(*inclusive));
                let items = (0..FUEL).map(|step| &start + step).take_while(|item| *item < end);
                Value::List(items.map(Value::Int).collect()).bounded()?
            }
            ExprKind::If { branches, otherwise } => {
                for (condition, block) in branches {
                    if self.expression(condition)?.truth()? {
                        return self.block(block);
                    }
                }
                otherwise.as_ref().map_or(Ok(Value::None), |block| self.block(block))?
            }
            ExprKind::Block(block) => self.block(block)?,
            ExprKind::Function(function) => self.closure(function),
            ExprKind::Chain(head, links) => self.chain(head, links)?,
            other => unreachable!("the programs have no {other:?}"),
        })
    }

    fn any_is(&mut self, conditions: &'a [Expr], wanted: bool) -> Result<'a, bool> {
        for condition in conditions {
            if self.expression(condition)?.truth()? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn chain(&mut self, head: &'a Expr, links: &'a [Link]) -> Result<'a> {
        let Some((last, before)) = links.split_last() else { return self.expression(head) };
        match (&head.kind, &last.kind) {
            (ExprKind::Name(name), LinkKind::Method(method, arguments))
                if matches!(&*method.text, "push" | "pop" | "add" | "insert") =>
            {
                let place = self.place_at(&name.text, before)?;
                let (arguments, mut changed) = (self.arguments(arguments)?, place.read()?);
                let result = change(&method.text, &mut changed, &arguments)?;
                place.write(changed).map(|()| result)
            }
            (ExprKind::Name(name), LinkKind::Call(arguments)) if before.is_empty() => {
                self.call_name(&name.text, None, arguments)
            }
            (ExprKind::Name(variable), LinkKind::Method(name, arguments))
                if let Some(callee) = self.variable(&name.text).map(|callee| callee.borrow().clone())
                    && matches!(&callee, Value::Function(it) if it.function.parameters[0].is_in_out) =>
            {
                let others = self.arguments(arguments)?.into_iter().map(Given::Value);
                let receiver = Given::Place(self.place_at(&variable.text, before)?);
                self.call(&callee, [receiver].into_iter().chain(others).collect())
            }
            (_, LinkKind::Method(name, arguments)) => {
                let receiver = self.chain(head, before)?;
                self.call_name(&name.text, Some(receiver), arguments)
            }
            (_, LinkKind::Call(arguments)) => {
                let (callee, arguments) = (self.chain(head, before)?, self.given(None, arguments)?);
                self.call(&callee, arguments)
            }
            _ => self.chain(head, before)?.index(&self.key(last)?),
        }
    }

    fn call_name(
        &mut self,
        name: &str,
        receiver: Option<Value<'a>>,
        arguments: &'a [Argument],
    ) -> Result<'a> {
        let Some(callee) = self.variable(name).map(|variable| variable.borrow().clone()) else {
            let arguments: Vec<_> = receiver.into_iter().chain(self.arguments(arguments)?).collect();
            return self.builtin(name, &arguments);
        };
        let arguments = self.given(receiver, arguments)?;
        self.call(&callee, arguments)
    }

    /// Evaluates the arguments without `&`, and then the keys of the others.
    fn given(
        &mut self,
        receiver: Option<Value<'a>>,
        arguments: &'a [Argument],
    ) -> Result<'a, Vec<Given<'a>>> {
        let mut values =
            self.all(arguments.iter().filter(|it| !it.is_in_out).map(|it| &it.value))?.into_iter();
        let others = arguments.iter().map(|argument| match argument.is_in_out {
            true => self.place(&argument.value).map(Given::Place),
            false => Ok(Given::Value(values.next().unwrap())),
        });
        receiver.map(|value| Ok(Given::Value(value))).into_iter().chain(others).collect()
    }

    fn call(&mut self, callee: &Value<'a>, arguments: Vec<Given<'a>>) -> Result<'a> {
        let Value::Function(closure) = callee else { return Err(Stop::Error) };
        let (mut arguments, mut loans) = (arguments.into_iter(), Vec::new());
        let result = self.scoped(|this| {
            this.scope = closure.scope.clone();
            for parameter in &closure.function.parameters {
                match (arguments.next(), &parameter.binding, parameter.is_in_out) {
                    (Some(Given::Value(value)), binding, false) => this.bind(binding, value)?,
                    (Some(Given::Place(place)), Binding::Name(name), true) => {
                        let (part, whole) = place.lend()?;
                        loans.push((place, whole, this.define(&name.text, part)));
                    }
                    (None, binding, _) if let Some(default) = &parameter.default => {
                        this.expression(default).and_then(|value| this.bind(binding, value))?;
                    }
                    _ => return Err(Stop::Error),
                }
            }
            this.expression(&closure.function.body)
        });
        for (place, whole, parameter) in loans {
            place.variable.replace(whole);
            place.write(parameter.borrow().clone())?;
        }
        if let Err(Stop::Return(value)) = result { Ok(value) } else { result }
    }

    fn builtin(&mut self, name: &str, arguments: &[Value<'a>]) -> Result<'a> {
        Ok(match (name, arguments) {
            ("print", _) => {
                self.output += &(arguments.iter().map(Value::printed).collect::<Vec<_>>().join(" ") + "\n");
                Value::None
            }
            ("len", [sequence]) => Value::Int(sequence.items()?.len().into()),
            ("abs", [Value::Float(number)]) => Value::Float(number.abs()),
            ("abs", [number]) => Value::Int(number.integer()?.abs()),
            ("floor", [Value::Float(number)]) => Value::Int(IBig::try_from(number.floor()).unwrap()),
            ("floor", [number]) => Value::Int(number.integer()?),
            ("xor", [a @ Value::Int(_), b]) => Value::Int(a.integer()? ^ b.integer()?),
            ("min" | "max", [first, others @ ..]) => {
                let mut best = first;
                for other in others {
                    let order = if name == "min" { other.order(best)? } else { best.order(other)? };
                    best = if order.is_lt() { other } else { best };
                }
                best.clone()
            }
            ("get", [map @ Value::Map(_), key, default]) => {
                map.index(key).unwrap_or_else(|_| default.clone())
            }
            ("set", [Value::None]) => Value::Set(Vec::new()),
            ("set", [items]) => {
                let mut set = Value::Set(Vec::new());
                items.items()?.into_iter().try_for_each(|item| change("add", &mut set, &[item]).map(drop))?;
                set
            }
            ("map" | "parallel_map", [items, function]) => {
                let results = items.items()?.into_iter().map(|item| {
                    let frozen = if name == "map" { self.frozen } else { self.variables.len() };
                    let outer = std::mem::replace(&mut self.frozen, frozen);
                    let result = self.call(function, vec![Given::Value(item)]);
                    self.frozen = outer;
                    result
                });
                Value::List(results.collect::<Result<_>>()?).bounded()?
            }
            _ => return Err(Stop::NotModelled),
        })
    }
}

fn unpack<'a>(value: &Value<'a>, count: usize) -> Result<'a, Vec<Value<'a>>> {
    Some(value.items()?).filter(|items| items.len() == count).ok_or(Stop::Error)
}
