//! The machine that runs bytecode.
//!
//! Frames live on the heap, so a deep script does not use the native stack. Only a built-in that calls
//! back into the script, such as `map`, starts a nested run.

mod arithmetic;
mod assertion;
mod assign;
mod bind_arguments;
mod blame;
mod call;
mod copying;
mod dispatch;
mod failure;
mod fast_assign;
mod fast_path;
mod fast_read;
mod known;
mod loans;
mod named_test;
mod parallel;
mod quick;
mod registers;
mod slow_path;
mod specialise;

use std::mem;
use std::ops::{Deref, DerefMut};

pub(crate) use self::call::Call;
pub(super) use self::copying::Copies;
use self::dispatch::Exit;
pub(super) use self::dispatch::Instruction;
use self::loans::Loan;
pub(crate) use self::parallel::Setup;
use self::registers::Stack;
use super::bytecode::{Address, Chunk, Op, Operand, Program, Register};
use super::probe::Probe;
use super::{Library, TestObserver, World};
use crate::source::{Diagnostic, Location, Result};
use crate::value::{List, Target, Upvalues, Value, copies};

/// What outlives a run.
#[derive(Default)]
pub(super) struct Memory {
    /// Between runs, just the top-level variables.
    pub stack: Vec<Value>,
    pub upvalues: Upvalues,
    /// What the last run copied.
    pub copies: Copies,
    /// While a profile is being taken, where the machine says what it is doing.
    pub probe: Option<Probe>,
}

/// A running script. Built-ins are handed this, and reach the [`World`] through it.
pub(crate) struct Context<'a> {
    program: &'a Program,
    library: &'static Library,
    world: &'a mut World,
    observer: Option<&'a mut dyn TestObserver>,
    stack: Vec<Value>,
    /// How many values at the bottom of the stack are top-level variables.
    globals: usize,
    upvalues: &'a mut Upvalues,
    /// Where each caller stands: at its call.
    frames: Vec<Position>,
    handlers: Vec<Handler>,
    /// The `&` arguments of the calls that are under way.
    loans: Vec<Loan>,
    copies: Copies,
    probe: Option<Probe>,
    /// How many nested runs are under way, apart from the first few.
    deep_callbacks: usize,
    /// Inside `parallel_map`, the serial number of the first upvalue that may be changed. No global may.
    frozen: Option<u64>,
    /// The op that called the built-in that is under way.
    calling: Position,
    /// The answer that an assertion wants from that built-in.
    asserted: Option<bool>,
    /// Why the assertion that is being judged does not hold, if a built-in could say.
    proof: Option<Diagnostic>,
    /// The last value that the top level printed.
    echoed: Value,
    /// Space in which interpolated strings are put together.
    scratch: String,
}

/// An op, and the start of the registers that it works on.
#[derive(Clone, Copy, Default)]
struct Position {
    chunk: u32,
    address: Address,
    base: usize,
}

/// An open `try`.
struct Handler {
    frames: usize,
    /// Where to go on after an error.
    resume: Position,
    record: Register,
}

impl Position {
    #[inline(always)]
    fn slot(self, register: Register) -> usize {
        self.base + register.index()
    }

    #[inline(always)]
    fn next(self) -> Position {
        self.jump(self.address + 1)
    }

    #[inline(always)]
    fn jump(self, address: Address) -> Position {
        Position { address, ..self }
    }
}

/// Runs a chunk's top level, and gives the last value that it printed. Named tests run only if there is an observer.
pub(super) fn run(
    program: &Program,
    chunk: u32,
    library: &'static Library,
    world: &mut World,
    memory: &mut Memory,
    observer: Option<&mut dyn TestObserver>,
) -> Result<Value> {
    let start = Position { chunk, ..Position::default() };
    let mut context =
        Context::new(program, library, world, mem::take(&mut memory.stack), &mut memory.upvalues);
    (context.observer, context.probe) = (observer.map(|observer| observer as _), memory.probe.clone());
    let ended = context.grow(context.chunk(start).code.registers as usize).and_then(|()| context.run(start));
    context.probe.iter().for_each(Probe::clear);
    (memory.stack, memory.copies) = (only_globals(context.stack, context.globals), context.copies);
    ended.map(|()| context.echoed)
}

/// Runs a function of this program that has captured nothing, with an argument for each parameter.
pub(super) fn call(
    program: &Program,
    function: &Value,
    arguments: impl Iterator<Item = Value>,
    library: &'static Library,
    world: &mut World,
    memory: &mut Memory,
) -> Result<Value> {
    let Value::Function(function) = function else { unreachable!("it was compiled as a function") };
    let Target::Bytecode(entry) = function.target else { unreachable!("it was compiled") };
    let start = Position { chunk: entry.chunk, address: entry.address, base: memory.stack.len() };
    let mut context =
        Context::new(program, library, world, mem::take(&mut memory.stack), &mut memory.upvalues);
    context.stack.extend([Value::None].into_iter().chain(arguments));
    let ended = context.grow(start.base + entry.registers as usize).and_then(|()| context.run(start));
    let result = ended.map(|()| mem::take(&mut context.stack[start.base]));
    memory.stack = only_globals(context.stack, context.globals);
    result
}

fn only_globals(mut stack: Vec<Value>, globals: usize) -> Vec<Value> {
    stack.truncate(globals);
    stack.shrink_to(2 * globals + USUAL_STACK);
    stack
}

/// How many ops run between two checks of the budget. It is low where each may keep a native frame.
const FUEL: u32 = if cfg!(any(debug_assertions, target_family = "wasm")) { 24 } else { 1024 };

/// How many registers are worth keeping from one run to the next.
const USUAL_STACK: usize = 1 << 10;

impl<'a> Context<'a> {
    fn new(
        program: &'a Program,
        library: &'static Library,
        world: &'a mut World,
        globals: Vec<Value>,
        upvalues: &'a mut Upvalues,
    ) -> Context<'a> {
        // No op is to be charged for what was copied between runs.
        copies::take();
        Context {
            program,
            library,
            world,
            observer: None,
            globals: globals.len(),
            stack: globals,
            upvalues,
            frames: Vec::new(),
            handlers: Vec::new(),
            loans: Vec::new(),
            copies: Copies::default(),
            probe: None,
            deep_callbacks: 0,
            frozen: None,
            calling: Position::default(),
            asserted: None,
            proof: None,
            echoed: Value::None,
            scratch: String::new(),
        }
    }

    /// Runs until the script halts or the current function returns.
    #[inline(never)]
    fn run(&mut self, mut at: Position) -> Result<()> {
        let floor =
            failure::Floor { frames: self.frames.len(), handlers: self.handlers.len(), base: at.base };
        loop {
            let stop = self.budget.check().err();
            let fuel = if stop.is_some() || self.probe.is_some() { 1 } else { FUEL };
            self.probe.iter().for_each(|probe| probe.set(at.chunk, at.address));
            // Stopping only at a branch or a call never leaves an assignment half done.
            if let Some(stop) = stop.filter(|_| self.op(at).is_branch_or_call()) {
                at = self.recover(stop.into(), at, &floor)?;
                continue;
            }
            let (exit, op) = self.fast_path(at, floor.frames, fuel);
            let next = match exit {
                Exit::Ended => return Ok(()),
                Exit::Slow => self.slow_path(op),
                Exit::Done => Ok(op.next()),
                Exit::OutOfFuel => Ok(op),
            };
            if copies::any() {
                self.charge_copies(op, copies::take());
            }
            at = next.or_else(|error| self.recover(error, op, &floor))?;
        }
    }

    #[inline(always)]
    fn chunk(&self, at: Position) -> &'a Chunk {
        &self.program.chunks[at.chunk as usize]
    }

    #[inline(always)]
    fn op(&self, at: Position) -> &'a Op {
        &self.chunk(at).code.ops[at.address as usize]
    }

    /// The places of an op's whole expression and of its first two operands.
    fn places(&self, at: Position) -> [Location; 3] {
        self.chunk(at).code.places(at.address)
    }

    /// The place of an op's whole expression.
    fn whole(&self, at: Position) -> Location {
        let [whole, ..] = self.places(at);
        whole
    }

    #[inline(always)]
    fn frame(&mut self, at: Position) -> Stack<'_> {
        let constants = &self.chunk(at).constants;
        Stack::new(&mut self.stack, at.base, constants)
    }

    /// The value of an operand of any kind.
    #[inline]
    fn take(&mut self, at: Position, operand: Operand) -> Value {
        let mut frame = self.frame(at);
        let mut registers = frame.registers();
        if operand.is_temporary() { registers.take(&operand) } else { registers.peek(&operand).clone() }
    }

    #[inline]
    fn put(&mut self, at: Position, to: Register, value: Value) {
        self.stack[at.slot(to)].set(value);
    }

    /// Takes the values out of some registers.
    #[inline]
    fn drain(&mut self, at: Position, first: Register, count: u32) -> impl Iterator<Item = Value> {
        self.stack[at.slot(first)..at.slot(first + count)].iter_mut().map(mem::take)
    }

    #[inline]
    fn take_from<const N: usize>(&mut self, slot: usize) -> [Value; N] {
        let values = &mut self.stack[slot..slot + N];
        std::array::from_fn(|index| mem::take(&mut values[index]))
    }

    /// Makes the stack at least this tall. It never shrinks during a run.
    #[inline]
    fn grow(&mut self, height: usize) -> Result<()> {
        if height > self.stack.len() { self.double(height) } else { Ok(()) }
    }

    #[cold]
    fn double(&mut self, height: usize) -> Result<()> {
        List::reserve(height as u64, &self.world.budget)?;
        self.stack.resize(height.max(self.stack.len() * 2), Value::None);
        Ok(())
    }
}

impl Deref for Context<'_> {
    type Target = World;

    #[inline]
    fn deref(&self) -> &World {
        self.world
    }
}

impl DerefMut for Context<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut World {
        self.world
    }
}
