//! Operators on anything but two machine numbers. A string or list that replaces its own left operand grows in place.

use std::mem;

use super::blame::blame_operands;
use super::fast_assign::Places;
use super::registers::Stack;
use super::{Context, Position};
use crate::eval::bytecode::{Binary, Operand, Register};
use crate::source::Result;
use crate::syntax::ast::Arithmetic;
use crate::value::Value;

impl Context<'_> {
    #[inline]
    pub(super) fn arithmetic(&mut self, at: Position, op: &Binary) -> Result<()> {
        let (operator, mut right, to) = (op.operator, self.take(at, op.right), at.slot(op.to));
        if op.swapped {
            let left = self.take(at, op.left);
            return self.apply(at, &mut right, operator, &left).map(|()| self.stack[to].set(right));
        }
        if op.left.register != op.to {
            let mut left = self.take(at, op.left);
            if !left.is_same_buffer(&self.stack[to]) {
                return self.apply(at, &mut left, operator, &right).map(|()| self.stack[to].set(left));
            }
        }
        self.apply_in(at, op.to, operator, &right)
    }

    #[inline]
    fn apply(&self, at: Position, left: &mut Value, operator: Arithmetic, right: &Value) -> Result<()> {
        left.apply(operator, right, &self.budget)
            .map_err(|error| blame_operands(error, self.places(at), left, right))
    }

    /// The same for a left operand that stays in its register.
    #[inline]
    fn apply_in(&mut self, at: Position, left: Register, operator: Arithmetic, right: &Value) -> Result<()> {
        let applied = self.stack[at.slot(left)].apply(operator, right, &self.world.budget);
        applied.map_err(|error| blame_operands(error, self.places(at), &self.stack[at.slot(left)], right))
    }

    /// Queues an operand of a chain of `+` or `|`. If it cannot be joined to the sum, the operator is applied now.
    pub(super) fn accumulate(
        &mut self,
        at: Position,
        operator: Arithmetic,
        sum: Register,
        right: Operand,
    ) -> Result<()> {
        let (right, queue) = (self.take(at, right), at.slot(sum + 1));
        let is_queued = !matches!(self.stack[queue], Value::Unset);
        if is_queued && self.stack[queue].joins(operator, &right) {
            return self.apply_in(at, sum + 1, operator, &right);
        } else if is_queued {
            let queued = mem::replace(&mut self.stack[queue], Value::Unset);
            self.apply_in(at, sum, operator, &queued)?;
        } else if self.stack[at.slot(sum)].joins(operator, &right) {
            self.stack[queue] = right;
            return Ok(());
        }
        self.apply_in(at, sum, operator, &right)
    }

    /// For `m.k = m.k + more`. If the place still holds the left operand, it is changed there.
    pub(super) fn update(
        &mut self,
        at: Position,
        operator: Arithmetic,
        left: Register,
        right: Operand,
        path: u32,
    ) -> Result<()> {
        let (right, chunk, budget) = (self.take(at, right), self.chunk(at), &self.world.budget);
        let places = Places { paths: &chunk.code.paths, fields: &chunk.fields, budget, frozen: self.frozen };
        let mut stack = Stack::new(&mut self.stack, at.base, &chunk.constants);
        let mut registers = stack.registers();
        if registers.get(left).is_growable()
            && let Some((place, mut r)) = places.place(&mut registers, path)
            && place.is_same_buffer(r.get(left))
        {
            r.put(left, Value::None);
            let applied = place.apply(operator, &right, budget);
            r.put(left, place.clone());
            return applied
                .map_err(|error| blame_operands(error, self.places(at), &self.stack[at.slot(left)], &right));
        }
        self.apply_in(at, left, operator, &right)
    }
}
