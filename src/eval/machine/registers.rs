//! The fast path's view of the stack and of the code, without bounds checks.
//!
//! It relies on what `bytecode/verify.rs` has checked: an op names only registers below its function's count,
//! globals and constants that exist, and addresses in its function; and the variable that it changes is not among
//! its other operands. Debug builds check every access to the stack too.

#![allow(unsafe_code, reason = "bounds checks are a large part of each op")]

use std::marker::PhantomData;
use std::mem;
use std::ops::Range;

use crate::eval::bytecode::{Address, Kind, Op, Operand, Register};
use crate::value::{Upvalue, Value};

/// The current frame's registers, the globals and the constants.
pub(super) struct Registers<'a> {
    frame: *mut Value,
    stack: *mut Value,
    end: *mut Value,
    constants: *const Value,
    borrow: PhantomData<&'a mut [Value]>,
}

impl<'a> Registers<'a> {
    /// The stack must have room for the registers of the function whose frame starts at `base`.
    #[inline(always)]
    pub fn new(stack: &'a mut [Value], base: usize, constants: &'a [Value]) -> Registers<'a> {
        let Range { start, end } = stack.as_mut_ptr_range();
        Registers {
            frame: start.wrapping_add(base),
            stack: start,
            end,
            constants: constants.as_ptr(),
            borrow: PhantomData,
        }
    }

    /// A copy to pass to a function that is not inlined, which lets this one stay in the processor's registers.
    #[inline(always)]
    pub fn reborrow(&mut self) -> Registers<'_> {
        Registers { ..*self }
    }

    #[inline(always)]
    pub fn base(&self) -> usize {
        (self.frame.addr() - self.stack.addr()) / size_of::<Value>()
    }

    /// Whether a frame of so many registers can start at `first`.
    #[inline(always)]
    pub fn has_room(&self, first: Register, count: u32) -> bool {
        self.frame.addr() + first.bytes() + count as usize * size_of::<Value>() <= self.end.addr()
    }

    /// Moves to a callee's frame, for which there must be room.
    #[inline(always)]
    pub fn enter(&mut self, first: Register) {
        self.frame = self.frame.wrapping_byte_add(first.bytes());
    }

    /// Moves back to a caller's frame.
    #[inline(always)]
    pub fn leave(&mut self, base: usize) {
        self.frame = self.stack.wrapping_add(base);
    }

    #[inline(always)]
    fn slot(&self, start: *mut Value, register: Register) -> *mut Value {
        let slot = start.wrapping_byte_add(register.bytes());
        debug_assert!((self.stack..self.end).contains(&slot));
        slot
    }

    #[inline(always)]
    pub fn get(&self, register: Register) -> &Value {
        // SAFETY: the register is in the frame, and the frame is in the stack that this borrows.
        unsafe { &*self.slot(self.frame, register) }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, register: Register) -> &mut Value {
        // SAFETY: as for `get`, and the result borrows all of the stack.
        unsafe { &mut *self.slot(self.frame, register) }
    }

    #[inline(always)]
    pub fn slice(&mut self, first: Register, count: u32) -> &mut [Value] {
        debug_assert!(self.has_room(first, count));
        // SAFETY: as for `get_mut`.
        unsafe { std::slice::from_raw_parts_mut(self.frame.byte_add(first.bytes()), count as usize) }
    }

    /// The whole stack.
    #[inline(always)]
    pub fn stack(&mut self) -> &mut [Value] {
        // SAFETY: this is the slice that `new` was given, and the result borrows all of it.
        unsafe { std::slice::from_raw_parts_mut(self.stack, self.end.offset_from_unsigned(self.stack)) }
    }

    #[inline(always)]
    pub fn constant(&self, constant: Register) -> &'a Value {
        // SAFETY: the constants are those of the op's own chunk.
        unsafe { &*self.constants.byte_add(constant.bytes()) }
    }

    /// A simple operand. Operands go by reference: by value, each would be packed into a word and then unpacked.
    #[inline(always)]
    pub fn input(&self, operand: &Operand) -> &Value {
        debug_assert!(operand.is_simple());
        if operand.is_in_frame() { self.get(operand.register) } else { self.constant(operand.register) }
    }

    /// An operand of any kind.
    #[inline(always)]
    pub fn peek(&self, operand: &Operand) -> &Value {
        if operand.is_in_frame() {
            self.get(operand.register)
        } else if operand.kind == Kind::Global {
            // SAFETY: the globals are the bottom of the stack.
            unsafe { &*self.slot(self.stack, operand.register) }
        } else if operand.kind == Kind::Constant {
            self.constant(operand.register)
        } else if operand.kind == Kind::Captured {
            self.captured(operand.register)
        } else {
            // SAFETY: only the machine borrows an upvalue's content, and never while an op is under way.
            unsafe { &*self.upvalue(operand).value.as_ptr() }
        }
    }

    #[inline(always)]
    fn captured(&self, capture: Register) -> &Value {
        match self.get(Register::FIRST) {
            Value::Function(function) if let Some(value) = function.captures().get(capture.index()) => value,
            _ => unreachable!("a closure's frame starts with the closure"),
        }
    }

    /// The value that holds the upvalue of a variable that closures share.
    #[inline(always)]
    pub fn upvalue_holder(&self, variable: &Operand) -> &Value {
        if variable.kind == Kind::Upvalue {
            self.get(variable.register)
        } else {
            self.captured(variable.register)
        }
    }

    #[inline(always)]
    fn upvalue(&self, variable: &Operand) -> &Upvalue {
        self.upvalue_holder(variable).upvalue()
    }

    /// The variable of an op's path, to change it, and the registers for the op's other operands. There is none if
    /// the variable is `frozen`: see [`super::Context::frozen`].
    #[inline(always)]
    pub fn split(&mut self, root: &Operand, frozen: Option<u64>) -> Option<(&mut Value, Registers<'_>)> {
        let variable = if root.is_in_frame() {
            self.slot(self.frame, root.register)
        } else if root.kind == Kind::Global {
            frozen.is_none().then(|| self.slot(self.stack, root.register))?
        } else {
            let upvalue = self.upvalue(root);
            frozen.is_none_or(|serial| upvalue.serial >= serial).then(|| upvalue.value.as_ptr())?
        };
        // SAFETY: as for `peek`, and the op's other operands are simple and are not this variable.
        Some((unsafe { &mut *variable }, self.reborrow()))
    }

    /// The value of a simple operand.
    #[inline(always)]
    pub fn take(&mut self, operand: &Operand) -> Value {
        if operand.is_temporary() {
            mem::take(self.get_mut(operand.register))
        } else {
            self.input(operand).clone()
        }
    }

    /// Empties an operand that was only peeked at, if it is a temporary.
    #[inline(always)]
    pub fn release(&mut self, operand: &Operand) {
        if operand.is_temporary() {
            self.get_mut(operand.register).release();
        }
    }

    #[inline(always)]
    pub fn put(&mut self, to: Register, value: Value) {
        self.get_mut(to).set(value);
    }
}

/// Points at the op that is being run.
pub(super) struct ProgramCounter<'a> {
    ops: &'a [Op],
    current: *const Op,
}

impl<'a> ProgramCounter<'a> {
    #[inline(always)]
    pub fn new(ops: &'a [Op], address: Address) -> ProgramCounter<'a> {
        ProgramCounter { ops, current: ops.as_ptr().wrapping_add(address as usize) }
    }

    #[inline(always)]
    pub fn op(&self) -> &'a Op {
        debug_assert!((self.address() as usize) < self.ops.len());
        // SAFETY: every op that can run next is in the chunk.
        unsafe { &*self.current }
    }

    /// The op after this one, which must be one that goes on to it.
    #[inline(always)]
    pub fn next_op(&self) -> &'a Op {
        ProgramCounter { current: self.current.wrapping_add(1), ..*self }.op()
    }

    #[inline(always)]
    pub fn address(&self) -> Address {
        ((self.current.addr() - self.ops.as_ptr().addr()) / size_of::<Op>()) as Address
    }

    #[inline(always)]
    pub fn is_after(&self, target: Address) -> bool {
        self.ops.as_ptr().wrapping_add(target as usize) <= self.current
    }

    #[inline(always)]
    pub fn advance(&mut self) {
        self.current = self.current.wrapping_add(1);
    }

    #[inline(always)]
    pub fn jump(&mut self, target: Address) {
        self.current = self.ops.as_ptr().wrapping_add(target as usize);
    }
}
