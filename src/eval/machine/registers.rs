//! The fast path's view of the stack and of the code, without bounds checks.
//!
//! This is the interpreter's only unchecked access; `docs/performance.md` says what it gains. It relies on the
//! compiler: an op names only registers below its function's count, globals and constants that exist, and
//! addresses in its chunk, and no code runs off its end. Debug builds check every access.

#![allow(unsafe_code, reason = "bounds checks are a large part of each op")]

use std::marker::PhantomData;
use std::mem;

use crate::eval::bytecode::{Address, Kind, Op, Operand, Register};
use crate::value::Value;

/// The current frame's registers, the globals and the constants.
pub(super) struct Registers<'a> {
    frame: *mut Value,
    stack: *mut [Value],
    constants: &'a [Value],
    borrow: PhantomData<&'a mut [Value]>,
}

impl<'a> Registers<'a> {
    /// The stack must have room for the registers of the function whose frame starts at `base`.
    #[inline(always)]
    pub fn new(stack: &'a mut [Value], base: usize, constants: &'a [Value]) -> Registers<'a> {
        let stack: *mut [Value] = stack;
        Registers { frame: stack.cast::<Value>().wrapping_add(base), stack, constants, borrow: PhantomData }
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
        self.base() + first.index() + count as usize <= self.stack.len()
    }

    /// Moves to a callee's frame, for which there must be room.
    #[inline(always)]
    pub fn enter(&mut self, first: Register) {
        self.frame = self.frame.wrapping_byte_add(first.bytes());
    }

    /// Moves back to a caller's frame.
    #[inline(always)]
    pub fn leave(&mut self, base: usize) {
        self.frame = self.stack.cast::<Value>().wrapping_add(base);
    }

    #[inline(always)]
    fn slot(&self, start: *mut Value, register: Register) -> *mut Value {
        let slot = start.wrapping_byte_add(register.bytes());
        debug_assert!((slot.addr() - self.stack.addr()) / size_of::<Value>() < self.stack.len());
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
    pub fn row(&mut self, first: Register, count: u32) -> &mut [Value] {
        debug_assert!(self.has_room(first, count));
        // SAFETY: as for `get_mut`.
        unsafe { std::slice::from_raw_parts_mut(self.frame.byte_add(first.bytes()), count as usize) }
    }

    #[inline(always)]
    pub fn global(&self, global: Register) -> &Value {
        // SAFETY: the globals are the bottom of the stack.
        unsafe { &*self.slot(self.stack.cast(), global) }
    }

    #[inline(always)]
    pub fn global_mut(&mut self, global: Register) -> &mut Value {
        // SAFETY: as for `global`, and the result borrows all of the stack.
        unsafe { &mut *self.slot(self.stack.cast(), global) }
    }

    #[inline(always)]
    pub fn constant(&self, constant: Register) -> &'a Value {
        debug_assert!(constant.index() < self.constants.len());
        // SAFETY: the constants are those of the op's own chunk.
        unsafe { &*self.constants.as_ptr().byte_add(constant.bytes()) }
    }

    /// Operands go by reference. By value, each would be packed into a word and then unpacked.
    #[inline(always)]
    pub fn peek(&self, operand: &Operand) -> &Value {
        if operand.is_in_frame() {
            self.get(operand.register)
        } else if operand.kind == Kind::Constant {
            self.constant(operand.register)
        } else {
            self.global(operand.register)
        }
    }

    #[inline(always)]
    pub fn take(&mut self, operand: &Operand) -> Value {
        if operand.is_temporary() {
            mem::take(self.get_mut(operand.register))
        } else {
            self.peek(operand).clone()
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
        // SAFETY: jumps stay in the chunk, and its last op does not go on to a next.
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
    pub fn advance(&mut self) {
        self.current = self.current.wrapping_add(1);
    }

    #[inline(always)]
    pub fn jump(&mut self, target: Address) {
        self.current = self.ops.as_ptr().wrapping_add(target as usize);
    }
}
