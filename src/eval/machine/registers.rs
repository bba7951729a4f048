//! The fast path's view of the stack and of the code, without bounds checks.
//!
//! It relies on what `bytecode/verify.rs` has checked: an op names only registers below its function's count,
//! globals and constants that exist, and addresses in its function; and the variable that it changes is not among
//! its other operands. Debug builds check every access to the stack too.

#![allow(unsafe_code, reason = "bounds checks are a large part of each op")]

use std::marker::PhantomData;
use std::mem;
use std::ops::Range;

use super::dispatch::{Handler, Instruction};
use crate::eval::bytecode::{Address, Kind, Op, Opcode, Operand, Register};
use crate::value::{Upvalue, Value};

/// The stack, and the constants of one chunk.
pub(super) struct Stack<'a> {
    start: *mut Value,
    end: *mut Value,
    constants: *const Value,
    first_frame: Frame,
    borrow: PhantomData<&'a mut [Value]>,
}

/// Where a function's registers start.
#[derive(Clone, Copy)]
pub(super) struct Frame(*mut Value);

/// The current frame's registers, the globals and the constants. It is two words, so it is passed in registers.
pub(super) struct Registers<'a> {
    frame: *mut Value,
    stack: &'a Stack<'a>,
}

impl<'a> Stack<'a> {
    /// The stack must have room for the registers of the function whose frame starts at `base`.
    #[inline(always)]
    pub fn new(stack: &'a mut [Value], base: usize, constants: &'a [Value]) -> Stack<'a> {
        let Range { start, end } = stack.as_mut_ptr_range();
        let first_frame = Frame(start.wrapping_add(base));
        Stack { start, end, constants: constants.as_ptr(), first_frame, borrow: PhantomData }
    }

    #[inline(always)]
    pub fn registers(&mut self) -> Registers<'_> {
        self.registers_at(self.first_frame)
    }

    /// The frame must be one of this stack's.
    #[inline(always)]
    pub fn registers_at(&mut self, frame: Frame) -> Registers<'_> {
        Registers { frame: frame.0, stack: self }
    }
}

impl<'a> Registers<'a> {
    #[inline(always)]
    pub fn frame(&self) -> Frame {
        Frame(self.frame)
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> Registers<'_> {
        Registers { ..*self }
    }

    #[inline(always)]
    pub fn base(&self) -> usize {
        (self.frame.addr() - self.stack.start.addr()) / size_of::<Value>()
    }

    /// Whether a frame of so many registers can start at `first`.
    #[inline(always)]
    pub fn has_room(&self, first: Register, count: u32) -> bool {
        self.frame.addr() + first.bytes() + count as usize * size_of::<Value>() <= self.stack.end.addr()
    }

    /// Moves to a callee's frame, for which there must be room.
    #[inline(always)]
    pub fn enter(&mut self, first: Register) {
        self.frame = self.frame.wrapping_byte_add(first.bytes());
    }

    /// Moves back to a caller's frame.
    #[inline(always)]
    pub fn leave(&mut self, base: usize) {
        self.frame = self.stack.start.wrapping_add(base);
    }

    #[inline(always)]
    fn slot(&self, start: *mut Value, register: Register) -> *mut Value {
        let slot = start.wrapping_byte_add(register.bytes());
        debug_assert!((self.stack.start..self.stack.end).contains(&slot));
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
        unsafe {
            std::slice::from_raw_parts_mut(
                self.stack.start,
                self.stack.end.offset_from_unsigned(self.stack.start),
            )
        }
    }

    #[inline(always)]
    pub fn constant(&self, constant: Register) -> &'a Value {
        // SAFETY: the constants are those of the op's own chunk.
        unsafe { &*self.stack.constants.byte_add(constant.bytes()) }
    }

    /// A simple operand. Operands go by reference: by value, each would be packed into a word and then unpacked.
    #[inline(always)]
    pub fn input(&self, operand: &Operand) -> &Value {
        debug_assert!(operand.is_simple());
        let start = std::hint::select_unpredictable(
            operand.is_in_frame(),
            self.frame.cast_const(),
            self.stack.constants,
        );
        // SAFETY: as for `get` or for `constant`.
        unsafe { &*start.byte_add(operand.register.bytes()) }
    }

    /// An operand of any kind.
    #[inline(always)]
    pub fn peek(&self, operand: &Operand) -> &Value {
        if operand.is_in_frame() {
            return self.get(operand.register);
        }

        if operand.kind == Kind::Global {
            // SAFETY: the globals are the bottom of the stack.
            return unsafe { &*self.slot(self.stack.start, operand.register) };
        }
        // The hint keeps this a series of comparisons, which is quicker than a jump table.
        std::hint::cold_path();
        if operand.is_upvalue() {
            // SAFETY: only the machine borrows an upvalue's content, and never while an op is under way.
            unsafe { &*self.upvalue(operand).value.as_ptr() }
        } else if operand.kind == Kind::Captured {
            self.captured(operand.register)
        } else {
            self.constant(operand.register)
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
            frozen.is_none().then(|| self.slot(self.stack.start, root.register))?
        } else {
            let upvalue = self.upvalue(root);
            frozen.is_none_or(|serial| upvalue.serial >= serial).then_some(upvalue.value.as_ptr())?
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

/// Points at an op of a chunk that has been verified.
#[derive(Clone, Copy)]
pub(super) struct ProgramCounter<'a>(*const Instruction, PhantomData<&'a [Instruction]>);

impl<'a> ProgramCounter<'a> {
    #[inline(always)]
    pub fn new(ops: &'a [Instruction], address: Address) -> ProgramCounter<'a> {
        debug_assert!((address as usize) < ops.len());
        ProgramCounter(ops.as_ptr().wrapping_add(address as usize), PhantomData)
    }

    #[inline(always)]
    fn instruction(self) -> &'a Instruction {
        // SAFETY: every op that can run next is in the chunk.
        unsafe { &*self.0 }
    }

    #[inline(always)]
    pub fn op(self) -> &'a Op {
        &self.instruction().op
    }

    #[inline(always)]
    pub fn handler(self) -> Handler {
        self.instruction().handler.get()
    }

    /// The handler must be one for this op's opcode and kinds of operand, and for those of any op that it runs too.
    pub fn set_handler(self, handler: Handler) {
        self.instruction().handler.set(handler);
    }

    /// The op, for its own handler.
    #[inline(always)]
    pub fn op_of(self, opcode: Opcode) -> &'a Op {
        // SAFETY: a handler is chosen by the op's opcode.
        unsafe { std::hint::assert_unchecked(self.op().opcode() as u8 == opcode as u8) };
        self.op()
    }

    /// This op must be one that goes on to the next.
    #[inline(always)]
    pub fn next(self) -> ProgramCounter<'a> {
        ProgramCounter(self.0.wrapping_add(1), PhantomData)
    }

    #[inline(always)]
    pub fn address_in(self, ops: &[Instruction]) -> Address {
        ((self.0.addr() - ops.as_ptr().addr()) / size_of::<Instruction>()) as Address
    }
}
