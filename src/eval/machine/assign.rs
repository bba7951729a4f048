//! Changes a variable or a part of one, in place.

use std::cell::RefCell;
use std::mem;

use super::failure::{blame_key, blame_operands};
use super::{Context, Position};
use crate::eval::code::{Home, Operand, Path, Register};
use crate::source::Result;
use crate::syntax::ast::Arithmetic;
use crate::value::Value;

impl Context<'_> {
    pub(super) fn set_index(
        &mut self,
        at: Position,
        container: Register,
        key: Operand,
        value: Operand,
    ) -> Result<()> {
        let (key, value) = (self.take(at, key), self.take(at, value));
        let container = &mut self.stack[at.slot(container)];
        container.assign(&key, value, &self.world.budget).map_err(|error| {
            let [_, owner, place] = self.program.places(at.address);
            blame_key(error, (container, owner), (&key, place))
        })
    }

    pub(super) fn assign(&mut self, at: Position, first: Register, path: u32) -> Result<()> {
        let path = &self.program.paths[path as usize];
        let keys = path.spans.len() - 1;
        let [value] = self.take_from(at.slot(first) + keys);
        if keys == 0 {
            return self.with_part(at, first, path, 0, |_, variable| {
                variable.set(value);
                Ok(())
            });
        }
        let [key] = self.take_from(at.slot(first) + keys - 1);
        self.with_part(at, first, path, keys - 1, |this, container| {
            let assigned = container.assign(&key, value, &this.budget);
            assigned.map_err(|error| this.blame_step(error, at, path, keys - 1, [container, &key]))
        })
    }

    pub(super) fn update(
        &mut self,
        at: Position,
        operator: Arithmetic,
        first: Register,
        path: u32,
    ) -> Result<()> {
        let path = &self.program.paths[path as usize];
        let keys = path.spans.len() - 1;
        let [before, right] = self.take_from(at.slot(first) + keys);
        self.with_part(at, first, path, keys, |this, part| {
            // Mostly this puts back what is there, and so drops the second reference to it.
            if !matches!(before, Value::Unset) {
                *part = before;
            }
            let applied = part.apply(operator, &right, &this.budget);
            applied.map_err(|error| blame_operands(error, this.program.places(at.address), part, &right))
        })
    }

    pub(super) fn change(&mut self, at: Position, first: Register, path: u32, site: u32) -> Result<()> {
        let path = &self.program.paths[path as usize];
        let keys = path.spans.len() - 1;
        let receiver = first + keys as u32;
        let result = self.with_part(at, first, path, keys, |this, part| {
            mem::swap(part, &mut this.stack[at.slot(receiver)]);
            let result = this.call_builtin(path.builtin, &this.written_call(at, receiver, site));
            mem::swap(part, &mut this.stack[at.slot(receiver)]);
            result
        })?;
        self.put(at, first, result);
        Ok(())
    }

    /// Works on the part of a variable that the first `keys` keys of a path lead to. The variable is out
    /// of its home meanwhile, which is safe since no script runs, and is put back whatever happens.
    #[inline]
    fn with_part<T>(
        &mut self,
        at: Position,
        first: Register,
        path: &Path,
        keys: usize,
        work: impl FnOnce(&mut Self, &mut Value) -> Result<T>,
    ) -> Result<T> {
        let mut variable = Value::None;
        self.exchange(at, path.root, &mut variable);
        let result = self.descend(at, first, path, keys, &mut variable).and_then(|part| work(self, part));
        self.exchange(at, path.root, &mut variable);
        result
    }

    #[inline]
    fn exchange(&mut self, at: Position, home: Home, value: &mut Value) {
        match home {
            Home::Register(register) => mem::swap(&mut self.stack[at.slot(register)], value),
            Home::Shared(register) => mem::swap(&mut *self.shared(at, register).borrow_mut(), value),
            Home::Global(slot) => mem::swap(&mut self.stack[slot as usize], value),
        }
    }

    pub(super) fn shared(&self, at: Position, register: Register) -> &RefCell<Value> {
        match &self.stack[at.slot(register)] {
            Value::Shared(shared) => shared,
            _ => unreachable!("a variable is shared from its definition on"),
        }
    }

    #[inline]
    fn descend<'v>(
        &mut self,
        at: Position,
        first: Register,
        path: &Path,
        keys: usize,
        mut part: &'v mut Value,
    ) -> Result<&'v mut Value> {
        if matches!(part, Value::Unset) {
            return Err(self.not_yet_set(self.whole(at).source.at(path.spans[0])));
        }
        for step in 0..keys {
            let [key] = self.take_from(at.slot(first) + step);
            // The error cannot borrow the part while the result does, so it gets a stand-in of the same kind.
            let stand_in =
                if matches!(part, Value::List(_) | Value::Map(_)) { Value::Unset } else { part.clone() };
            part = part
                .index_mut(&key, &self.budget)
                .map_err(|error| self.blame_step(error, at, path, step, [&stand_in, &key]))?;
        }
        Ok(part)
    }
}
