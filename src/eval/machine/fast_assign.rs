//! The common changes to variables and their parts. Each gives `None`, having changed nothing, for any other case.

use std::mem;

use gardner_base::Budget;

use super::registers::Registers;
use crate::eval::bytecode::{Binary, Chunk, Kind, Operand, Path, Role, Step, Storage};
use crate::syntax::ast::Arithmetic;
use crate::value::{Value, number};

/// What it takes to follow a path.
pub(super) struct Variables<'a> {
    pub chunk: &'a Chunk,
    pub budget: &'a Budget,
    /// See [`super::Context::frozen`].
    pub frozen: Option<u64>,
}

impl Variables<'_> {
    #[inline(always)]
    pub fn set_index(
        &self,
        r: &mut Registers<'_>,
        container: &Operand,
        key: &Operand,
        value: &Operand,
    ) -> Option<()> {
        if let &Value::Int(index) = r.peek(key)
            && let Value::List(list) = r.peek(container)
        {
            list.at(index).filter(|_| container.is_in_frame() || self.frozen.is_none())?;
            let value = r.take(value);
            let list = if container.is_in_frame() {
                r.get_mut(container.register)
            } else {
                r.global_mut(container.register)
            };
            let Value::List(list) = list else { unreachable!("it was just seen to be a list") };
            return list.at_mut(index).map(|item| item.set(value));
        }
        self.set_key(r.reborrow(), container, key, value)
    }

    #[inline(never)]
    fn set_key(
        &self,
        mut r: Registers<'_>,
        container: &Operand,
        key: &Operand,
        value: &Operand,
    ) -> Option<()> {
        let storage = match container.kind {
            Kind::Global => Storage::Global(container.register),
            _ => Storage::Register(container.register),
        };
        self.with_part(&mut r, storage, &[], |container, r| self.store(container, r, key, value))?;
        r.release(key);
        Some(())
    }

    #[inline(always)]
    fn store(
        &self,
        container: &mut Value,
        r: &mut Registers<'_>,
        key: &Operand,
        value: &Operand,
    ) -> Option<()> {
        let part = match container {
            Value::Map(map) => map.entry(r.peek(key), self.budget).ok()?,
            Value::List(list) if let Value::Int(index) = *r.peek(key) => list.at_mut(index)?,
            _ => return None,
        };
        part.set(r.take(value));
        Some(())
    }

    #[inline(never)]
    pub fn assign(&self, mut r: Registers<'_>, path: u32, value: &Operand) -> Option<()> {
        let path = self.path(path);
        match path.steps.split_last() {
            Some((Step::Key(key), before)) => {
                self.with_part(&mut r, path.root, before, |container, r| self.store(container, r, key, value))
            }
            _ => self.with_part(&mut r, path.root, &path.steps, |part, r| {
                part.set(r.take(value));
                Some(())
            }),
        }
        .inspect(|()| release_keys(&mut r, path))
    }

    #[inline(never)]
    pub fn modify(
        &self,
        mut r: Registers<'_>,
        path: u32,
        operator: Arithmetic,
        right: &Operand,
    ) -> Option<()> {
        self.change(&mut r, path, |part, r| {
            number::quick(operator, part, r.peek(right)).map(|result| part.set(result))
        })
    }

    #[inline(never)]
    pub fn push(&self, mut r: Registers<'_>, path: u32, into_set: bool, value: &Operand) -> Option<()> {
        self.change(&mut r, path, |part, r| match part {
            Value::List(list) if !into_set => {
                list.grow(1, self.budget).ok().map(|items| items.push(r.take(value)))
            }
            Value::Set(set) if into_set => {
                set.add(r.peek(value), self.budget).ok().map(|()| r.release(value))
            }
            _ => None,
        })
    }

    #[inline(never)]
    pub fn pop(&self, mut r: Registers<'_>, path: u32) -> Option<Value> {
        self.change(&mut r, path, |part, _| if let Value::List(list) = part { list.pop() } else { None })
    }

    /// `s += more`, for a string in a variable of this frame.
    #[inline(never)]
    pub fn append(&self, mut r: Registers<'_>, op: &Binary) -> Option<()> {
        let is_in_place = op.role == Role::Plain && op.left == Operand::variable(op.to);
        let Value::Text(more) = r.peek(&op.right) else { return None };
        let more = is_in_place.then(|| more.clone())?;
        let Value::Text(text) = r.get_mut(op.to) else { return None };
        text.append(&more, self.budget).ok().map(|()| r.release(&op.right))
    }

    #[inline(always)]
    fn path(&self, path: u32) -> &Path {
        &self.chunk.code.paths[path as usize]
    }

    #[inline(always)]
    fn change<T>(
        &self,
        r: &mut Registers<'_>,
        path: u32,
        work: impl FnOnce(&mut Value, &mut Registers<'_>) -> Option<T>,
    ) -> Option<T> {
        let path = self.path(path);
        self.with_part(r, path.root, &path.steps, work).inspect(|_| release_keys(r, path))
    }

    /// Works on the part of a variable that some steps lead to, if it is there. The keys are left in place.
    #[inline(always)]
    pub fn with_part<T>(
        &self,
        r: &mut Registers<'_>,
        storage: Storage,
        steps: &[Step],
        work: impl FnOnce(&mut Value, &mut Registers<'_>) -> Option<T>,
    ) -> Option<T> {
        if self.frozen.is_some_and(|serial| is_frozen(r, storage, serial)) {
            return None;
        }
        let mut variable = exchange(r, storage, Value::None);
        let root = Some(&mut variable).filter(|root| !matches!(root, Value::Unset));
        let part = root.and_then(|root| steps.iter().try_fold(root, |part, step| self.part(part, r, step)));
        let result = part.and_then(|part| work(part, r));
        mem::forget(exchange(r, storage, variable));
        result
    }

    #[inline(always)]
    fn part<'v>(&self, container: &'v mut Value, r: &Registers<'_>, step: &Step) -> Option<&'v mut Value> {
        match (container, step) {
            (Value::List(list), Step::Key(key)) if let Value::Int(index) = *r.peek(key) => list.at_mut(index),
            (Value::Map(map), Step::Key(key)) => map.find_mut(r.peek(key), self.budget).ok()?,
            (Value::Map(map), &Step::Field(field)) => map.cached_mut(&self.chunk.fields[field as usize]),
            _ => None,
        }
    }
}

/// Whether a variable is a global, or an upvalue that is older than a serial number.
pub(super) fn is_frozen(r: &Registers<'_>, storage: Storage, serial: u64) -> bool {
    match storage {
        Storage::Register(_) => false,
        Storage::Upvalue(register) => r.get(register).upvalue().serial < serial,
        Storage::Global(_) => true,
    }
}

/// Puts a value in a variable, and gives the old one.
#[inline(always)]
pub(super) fn exchange(r: &mut Registers<'_>, storage: Storage, value: Value) -> Value {
    match storage {
        Storage::Register(register) => mem::replace(r.get_mut(register), value),
        Storage::Upvalue(register) => r.get(register).upvalue().value.replace(value),
        Storage::Global(global) => mem::replace(r.global_mut(global), value),
    }
}

#[inline(always)]
fn release_keys(r: &mut Registers<'_>, path: &Path) {
    path.keys().for_each(|key| r.release(key));
}
