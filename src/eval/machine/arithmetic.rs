//! Operators on anything but two machine numbers. A string or list that replaces its own left operand grows in place.

use std::mem;

use super::blame::blame_operands;
use super::fast_assign::Variables;
use super::registers::Registers;
use super::{Context, Position};
use crate::eval::bytecode::{Binary, Op, Operand, Role};
use crate::source::Result;
use crate::syntax::ast::Arithmetic;
use crate::value::Value;

impl Context<'_> {
    #[inline]
    pub(super) fn arithmetic(&mut self, at: Position, operator: Arithmetic, op: &Binary) -> Result<()> {
        let mut right = self.take(at, op.right);
        match op.role {
            Role::Plain => {}
            Role::Swapped => {
                let left = self.take(at, op.left);
                return self.apply(at, &mut right, operator, &left).map(|()| self.put(at, op.to, right));
            }
            Role::StartsRow if self.peek(at, op.left).joins(operator, &right) => {
                let left = self.take(at, op.left);
                self.put(at, op.to, left);
                self.put(at, op.to + 1, right);
                return Ok(());
            }
            Role::StartsRow => self.put(at, op.to + 1, Value::Unset),
            Role::ContinuesRow | Role::EndsRow => match self.gather(at, operator, op, right)? {
                Some(gathered) => right = gathered,
                None => return Ok(()),
            },
        }
        self.operate(at, operator, op, &right)
    }

    #[inline]
    fn apply(&self, at: Position, left: &mut Value, operator: Arithmetic, right: &Value) -> Result<()> {
        left.apply(operator, right, &self.budget)
            .map_err(|error| blame_operands(error, self.places(at), left, right))
    }

    /// Adds an operand to those of a row that wait. Gives what to apply to the sum now, if anything.
    fn gather(
        &mut self,
        at: Position,
        operator: Arithmetic,
        op: &Binary,
        right: Value,
    ) -> Result<Option<Value>> {
        let (sum, waiting) = (at.slot(op.left.register), at.slot(op.left.register + 1));
        if !self.stack[sum].is_growable() || matches!(self.stack[waiting], Value::Unset) {
            return Ok(Some(right));
        }
        let mut gathered = mem::replace(&mut self.stack[waiting], Value::Unset);
        if !gathered.joins(operator, &right) {
            self.stack[sum].apply(operator, &gathered, &self.world.budget)?;
            return Ok(Some(right));
        }
        self.apply(at, &mut gathered, operator, &right)?;
        if op.role == Role::EndsRow {
            return Ok(Some(gathered));
        }
        self.stack[waiting] = gathered;
        Ok(None)
    }

    #[inline]
    fn operate(&mut self, at: Position, operator: Arithmetic, op: &Binary, right: &Value) -> Result<()> {
        let to = at.slot(op.to);
        if op.left.register != op.to {
            let mut left = self.take(at, op.left);
            let replaces_itself = left.is_same_buffer(&self.stack[to]);
            if !replaces_itself && !self.is_stored_next(at, op) {
                return self.apply(at, &mut left, operator, right).map(|()| self.stack[to].set(left));
            }
            self.stack[to].set(left);
        }
        if self.stack[to].is_growable() && self.is_stored_next(at, op) {
            return self.operate_on_part(at, operator, op, right);
        }
        let applied = self.stack[to].apply(operator, right, &self.world.budget);
        applied.map_err(|error| blame_operands(error, self.places(at), &self.stack[to], right))
    }

    /// Whether the next op assigns this one's result to a place.
    #[inline]
    fn is_stored_next(&self, at: Position, op: &Binary) -> bool {
        matches!(self.op(at.next()), Op::Assign { value, .. } | Op::SetIndex { value, .. } if *value == Operand::temporary(op.to))
    }

    /// For `m.k = m.k + more`. If the place still holds the left operand, which is in `to`, it is changed there.
    fn operate_on_part(
        &mut self,
        at: Position,
        operator: Arithmetic,
        op: &Binary,
        right: &Value,
    ) -> Result<()> {
        let (chunk, budget) = (self.chunk(at), &self.world.budget);
        let path = chunk.code.path_at(at.address + 1).expect("an assignment has a path");
        let variables = Variables { chunk, budget, frozen: self.frozen };
        let mut registers = Registers::new(&mut self.stack, at.base, &chunk.constants);
        let applied = variables.with_part(&mut registers, path.root, &path.steps, |part, r| {
            part.is_same_buffer(r.get(op.to)).then(|| {
                r.put(op.to, Value::None);
                let applied = part.apply(operator, right, budget);
                r.put(op.to, part.clone());
                applied
            })
        });
        let left = &mut self.stack[at.slot(op.to)];
        let applied = applied.unwrap_or_else(|| left.apply(operator, right, budget));
        applied.map_err(|error| blame_operands(error, self.places(at), &self.stack[at.slot(op.to)], right))
    }
}
