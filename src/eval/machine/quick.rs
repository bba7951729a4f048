//! Moving values in the two tiers of a handler.
//!
//! The `QUICK` tier calls no function, so it needs no stack frame. It first checks that nothing has to be freed,
//! and gives `None` otherwise. In the other tier, those checks always pass.

use std::mem;

use super::registers::Registers;
use crate::eval::bytecode::{Operand, Register};
use crate::value::Value;

#[inline(always)]
pub(super) fn copy<const QUICK: bool>(value: &Value) -> Option<Value> {
    if QUICK { value.quick_clone() } else { Some(value.clone()) }
}

#[inline(always)]
pub(super) fn check_overwrite<const QUICK: bool>(place: &Value) -> Option<()> {
    (!QUICK || place.is_plain()).then_some(())
}

/// Assigns to a place that has been checked.
#[inline(always)]
pub(super) fn overwrite<const QUICK: bool>(place: &mut Value, value: Value) {
    if QUICK {
        debug_assert!(place.is_plain());
        mem::forget(mem::replace(place, value));
    } else {
        place.set(value);
    }
}

#[inline(always)]
pub(super) fn release<const QUICK: bool>(value: &mut Value) -> Option<()> {
    if QUICK {
        return value.quick_release().then_some(());
    }
    value.release();
    Some(())
}

impl Registers<'_> {
    /// The value of a simple operand.
    #[inline(always)]
    pub fn try_take<const QUICK: bool>(&mut self, operand: &Operand) -> Option<Value> {
        if operand.is_temporary() {
            Some(mem::take(self.get_mut(operand.register)))
        } else {
            copy::<QUICK>(self.input(operand))
        }
    }

    /// Stores a result, which is made only if it can be stored.
    #[inline(always)]
    pub fn store<const QUICK: bool>(
        &mut self,
        to: Register,
        make: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<()> {
        check_overwrite::<QUICK>(self.get(to))?;
        let value = make(self)?;
        overwrite::<QUICK>(self.get_mut(to), value);
        Some(())
    }

    /// Checks that an operand can be emptied if it is a temporary.
    #[inline(always)]
    pub fn check_release<const QUICK: bool>(&self, operand: &Operand) -> Option<()> {
        (!QUICK || !operand.is_temporary() || self.get(operand.register).is_quick_to_release()).then_some(())
    }

    /// Checks that a result can replace the operand that it comes from.
    #[inline(always)]
    pub fn check_replace<const QUICK: bool>(&self, operand: &Operand, to: Register) -> Option<()> {
        self.check_release::<QUICK>(operand)?;
        if operand.is_temporary() && operand.register == to {
            Some(())
        } else {
            check_overwrite::<QUICK>(self.get(to))
        }
    }

    /// Stores such a result, and empties the operand if it is a temporary.
    #[inline(always)]
    pub fn replace<const QUICK: bool>(&mut self, operand: &Operand, to: Register, result: Value) {
        if operand.is_temporary() {
            release::<QUICK>(self.get_mut(operand.register));
        }
        overwrite::<QUICK>(self.get_mut(to), result);
    }

    /// Clears some registers, and puts a function's result in the first of its frame.
    #[inline(always)]
    pub fn leave_frame<const QUICK: bool>(
        &mut self,
        value: &Operand,
        first: Register,
        count: u32,
    ) -> Option<()> {
        if QUICK && !value.is_temporary() && !self.input(value).is_plain() {
            return None;
        }
        let result = mem::ManuallyDrop::new(self.try_take::<QUICK>(value)?);
        let is_clear =
            self.slice(first, count).iter_mut().all(|register| release::<QUICK>(register).is_some())
                && release::<QUICK>(self.get_mut(Register::FIRST)).is_some();
        if is_clear || value.is_temporary() {
            // If the quick tier gives up, the result goes back to where it was.
            let to = if is_clear { Register::FIRST } else { value.register };
            overwrite::<true>(self.get_mut(to), mem::ManuallyDrop::into_inner(result));
        }
        is_clear.then_some(())
    }
}
