//! The machine that runs bytecode.
//!
//! Frames live on the heap, so a deep script does not use the native stack. Only a built-in that calls
//! back into the script, such as `map`, starts a nested run.

mod assign;
mod bind_arguments;
mod call;
mod failure;
mod fast_path;
mod slow_path;

use std::ops::{Deref, DerefMut};

pub(crate) use self::call::Call;
use super::code::{Address, Operand, Program, Register};
use super::{Library, World};
use crate::source::{Diagnostic, Result};
use crate::value::{List, Value};

/// A running script. Built-ins are handed this, and reach the [`World`] through it.
pub(crate) struct Context<'a> {
    program: &'a Program,
    library: &'a Library,
    world: &'a mut World,
    stack: Vec<Value>,
    frames: Vec<Frame>,
    handlers: Vec<Handler>,
    /// The op that called the built-in that is under way.
    calling: usize,
    /// The answer that an assertion wants from it.
    asserted: Option<bool>,
    /// Why the assertion that is being judged does not hold, if a built-in could say.
    proof: Option<Diagnostic>,
    /// The last value that the top level printed.
    echoed: Value,
    /// Space in which interpolated strings are put together.
    scratch: String,
}

/// An op, and the start of the registers that it works on.
#[derive(Clone, Copy)]
struct Position {
    address: usize,
    base: usize,
}

/// Where a caller stands: at its call.
type Frame = Position;

/// An open `try`.
struct Handler {
    frames: usize,
    /// Where to go on after an error.
    resume: Position,
    to: Register,
}

impl Position {
    #[inline(always)]
    fn slot(self, register: Register) -> usize {
        self.base + register as usize
    }

    #[inline(always)]
    fn next(self) -> Position {
        Position { address: self.address + 1, ..self }
    }

    #[inline(always)]
    fn jump(self, target: Address) -> Position {
        Position { address: target as usize, ..self }
    }

    #[inline(always)]
    fn jump_if(self, condition: bool, target: Address) -> Position {
        if condition {
            return self.jump(target);
        }
        // Without the hint this is a conditional move, and the next op would wait for the comparison.
        std::hint::cold_path();
        self.next()
    }
}

/// Runs a script's code on a stack that starts with the globals. Gives the last value that it printed.
pub(super) fn run(
    program: &Program,
    library: &Library,
    world: &mut World,
    stack: &mut Vec<Value>,
    start: Address,
) -> Result<Value> {
    let mut context = Context {
        program,
        library,
        world,
        stack: std::mem::take(stack),
        frames: Vec::new(),
        handlers: Vec::new(),
        calling: 0,
        asserted: None,
        proof: None,
        echoed: Value::None,
        scratch: String::new(),
    };
    let ended = context.run(Position { address: start as usize, base: 0 });
    *stack = context.stack;
    ended.map(|()| context.echoed)
}

impl Context<'_> {
    /// Runs until the script halts or the current function returns.
    #[inline(never)]
    fn run(&mut self, mut at: Position) -> Result<()> {
        let (floor, handlers) = (self.frames.len(), self.handlers.len());
        loop {
            let Some(stopped) = self.sprint(at, floor) else { return Ok(()) };
            at = match self.step(stopped) {
                Ok(next) => next,
                Err(error) => self.recover(error, stopped, floor, handlers)?,
            };
        }
    }

    #[inline]
    fn peek(&self, at: Position, operand: Operand) -> &Value {
        &self.stack[at.slot(operand.register())]
    }

    #[inline]
    fn take(&mut self, at: Position, operand: Operand) -> Value {
        let value = &mut self.stack[at.slot(operand.register())];
        if operand.is_temporary() { std::mem::take(value) } else { value.copied() }
    }

    /// Empties an operand that was only peeked at, if it is a temporary.
    #[inline]
    fn release(&mut self, at: Position, operand: Operand) {
        if operand.is_temporary() {
            self.put(at, operand.register(), Value::None);
        }
    }

    #[inline]
    fn put(&mut self, at: Position, to: Register, value: Value) {
        self.stack[at.slot(to)].set(value);
    }

    /// Takes the values out of some registers.
    #[inline]
    fn drain(&mut self, at: Position, first: Register, count: u32) -> impl Iterator<Item = Value> {
        self.stack[at.slot(first)..at.slot(first + count)].iter_mut().map(std::mem::take)
    }

    #[inline]
    fn take_from<const N: usize>(&mut self, slot: usize) -> [Value; N] {
        let values = &mut self.stack[slot..slot + N];
        std::array::from_fn(|index| std::mem::take(&mut values[index]))
    }

    /// Makes the stack at least this tall.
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
