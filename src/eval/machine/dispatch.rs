//! The inner loop, as threaded code: each op has a handler, which ends by calling the next op's.
//!
//! An optimised build makes those calls jumps. Nothing guarantees that, so each op burns one unit of *fuel*, and
//! the handlers return when it runs out. That bounds the native stack, and is when the budget is checked.

use std::cell::Cell;

use super::Position;
use super::fast_assign::Places;
use super::loans::Loan;
use super::registers::{Frame, ProgramCounter, Registers, Stack};
use super::specialise::specialise;
use crate::eval::bytecode::{Address, Chunk, Op};

/// Why the handlers stopped at an op.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    /// The script halted, or the function that this run began with returned.
    Ended,
    /// The op is for the slow path, and nothing of it has been done.
    Slow,
    /// The op is done, and it copied a value or was a call from another chunk.
    Done,
    /// The op is the next to run.
    OutOfFuel,
}

/// What a handler does after its op.
pub(super) enum Flow<'a> {
    To(ProgramCounter<'a>),
    Stop(Exit),
    /// A function has returned to this call, in another chunk.
    Leave(Position),
}

/// Its last argument is the fuel: how many more ops may run.
pub(super) type Handler = for<'a> fn(ProgramCounter<'a>, Frame, &mut Machine<'a>, u32) -> Exit;

/// An op, and the handler that runs it.
// A power of two makes an address one shift from a pointer.
#[repr(C, align(32))]
pub(in crate::eval) struct Instruction {
    pub(super) op: Op,
    pub(super) handler: Cell<Handler>,
}

const _: () = assert!(size_of::<Instruction>() == 32);

impl Instruction {
    pub fn new(op: Op) -> Instruction {
        Instruction { op, handler: Cell::new(specialise) }
    }
}

/// What the handlers work with.
pub(super) struct Machine<'a> {
    pub stack: Stack<'a>,
    pub code: Code<'a>,
    pub places: Places<'a>,
    pub frames: &'a mut Vec<Position>,
    pub loans: &'a mut Vec<Loan>,
    /// A return ends the run if only so many frames are left.
    pub floor: usize,
    pub stopped_at: Position,
}

/// The chunk that is running.
pub(super) struct Code<'a> {
    pub chunk: &'a Chunk,
    pub number: u32,
    pub id: u64,
    pub ops: &'a [Instruction],
}

impl<'a> Code<'a> {
    #[inline(always)]
    pub fn jump(&self, target: Address) -> Option<Flow<'a>> {
        Some(Flow::To(ProgramCounter::new(self.ops, target)))
    }

    #[inline(always)]
    pub fn position(&self, pc: ProgramCounter<'_>, r: &Registers<'_>) -> Position {
        Position { chunk: self.number, address: pc.address_in(self.ops), base: r.base() }
    }
}

#[inline(always)]
pub(super) fn next(pc: ProgramCounter<'_>) -> Option<Flow<'_>> {
    Some(Flow::To(pc.next()))
}

#[inline(always)]
pub(super) fn jump_if<'a>(
    condition: bool,
    target: Address,
    pc: ProgramCounter<'a>,
    code: &Code<'a>,
) -> Option<Flow<'a>> {
    if condition {
        // Any side effect keeps this a branch. A conditional move would make the next op wait for the condition.
        std::hint::black_box(());
        return code.jump(target);
    }
    next(pc)
}

/// Goes on to an op's handler, if there is fuel for it.
#[inline(always)]
pub(super) fn dispatch<'a>(pc: ProgramCounter<'a>, frame: Frame, m: &mut Machine<'a>, fuel: u32) -> Exit {
    if fuel == 1 {
        std::hint::cold_path();
        return stop(pc, frame, m, Exit::OutOfFuel);
    }
    pc.handler()(pc, frame, m, fuel - 1)
}

/// The handler of an op that is for the slow path.
pub(super) fn slow<'a>(pc: ProgramCounter<'a>, frame: Frame, m: &mut Machine<'a>, _: u32) -> Exit {
    stop(pc, frame, m, Exit::Slow)
}

/// Takes a handler's arguments, so that a handler can end in this.
#[inline(never)]
pub(super) fn stop<'a>(pc: ProgramCounter<'a>, frame: Frame, m: &mut Machine<'a>, exit: Exit) -> Exit {
    m.stopped_at = m.code.position(pc, &m.stack.registers_at(frame));
    // Otherwise a caller would know the result, and call this instead of jumping to it.
    std::hint::black_box(exit)
}

/// Defines handlers. A body gives `None`, having changed nothing, to pass the op to the handler after `else`.
macro_rules! handler {
    ($(
        $(#[$meta:meta])*
        $visibility:vis fn $name:ident[$($generics:tt)*]($pc:ident, $r:ident, $m:ident)
        else $otherwise:expr => $body:block
    )*) => {$(
        $(#[$meta])*
        #[inline(never)]
        $visibility fn $name<'a, $($generics)*>(
            $pc: ProgramCounter<'a>,
            frame: $crate::eval::machine::registers::Frame,
            $m: &mut $crate::eval::machine::dispatch::Machine<'a>,
            fuel: u32,
        ) -> $crate::eval::machine::dispatch::Exit {
            use $crate::eval::machine::dispatch::{Exit, Flow, dispatch, run_inline, stop};
            let $r = &mut $m.stack.registers_at(frame);
            let flow = run_inline(#[inline(always)] || $body);
            let next_frame = $r.frame();
            match flow {
                Some(Flow::To(next)) => dispatch(next, next_frame, $m, fuel),
                Some(Flow::Stop(exit)) => stop($pc, frame, $m, exit),
                Some(Flow::Leave(call)) => {
                    $m.stopped_at = call;
                    Exit::Done
                }
                None => {
                    std::hint::cold_path();
                    ($otherwise)($pc, frame, $m, fuel)
                }
            }
        }
    )*};
}

/// Lets a handler's body use `?`.
#[inline(always)]
pub(super) fn run_inline<'a>(body: impl FnOnce() -> Option<Flow<'a>>) -> Option<Flow<'a>> {
    body()
}

pub(super) use handler;
