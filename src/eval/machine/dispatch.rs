//! The inner loop, as threaded code: each op has a handler, which ends by calling the next op's.
//!
//! An optimised build makes those calls jumps. Nothing guarantees that, so each op burns one unit of *fuel*, and
//! the handlers return when it runs out. That bounds the native stack, and is when the budget is checked.

use super::Position;
use super::fast_assign::Places;
use super::loans::Loan;
use super::registers::{Frame, ProgramCounter, Registers, Stack};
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

pub(super) type Handler = for<'a> fn(ProgramCounter<'a>, Frame, &mut Machine<'a>) -> Exit;

/// What the handlers work with.
pub(super) struct Machine<'a> {
    pub stack: Stack<'a>,
    pub code: Code<'a>,
    pub places: Places<'a>,
    pub frames: &'a mut Vec<Position>,
    pub loans: &'a mut Vec<Loan>,
    /// A return ends the run if only so many frames are left.
    pub floor: usize,
    /// How many more ops may run.
    pub fuel: u32,
    pub stopped_at: Position,
}

/// The chunk that is running.
pub(super) struct Code<'a> {
    pub chunk: &'a Chunk,
    pub number: u32,
    pub id: u64,
    pub ops: &'a [Op],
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

/// Goes on to an op's handler, if there is fuel for it.
#[inline(always)]
pub(super) fn dispatch<'a>(
    pc: ProgramCounter<'a>,
    frame: Frame,
    m: &mut Machine<'a>,
    handlers: &[Handler],
) -> Exit {
    m.fuel -= 1;
    if m.fuel == 0 {
        std::hint::cold_path();
        return stop(pc, frame, m, Exit::OutOfFuel);
    }
    handlers[pc.op().opcode() as usize](pc, frame, m)
}

/// Takes a handler's arguments, so that a handler can end in this.
#[inline(never)]
pub(super) fn stop<'a>(pc: ProgramCounter<'a>, frame: Frame, m: &mut Machine<'a>, exit: Exit) -> Exit {
    m.stopped_at = m.code.position(pc, &m.stack.registers_at(frame));
    // Otherwise a caller would know the result, and call this instead of jumping to it.
    std::hint::black_box(exit)
}

/// Defines the handlers of some ops. Each is named after its op, and has two tiers: see `quick.rs`.
///
/// A body gives `None`, having changed nothing, to pass the op to the next tier, and then to the slow path.
macro_rules! handlers {
    (|$pc:ident, $r:ident, $m:ident| $($name:ident $fields:tt => $body:expr,)*) => {$(
        #[inline(never)]
        #[allow(non_snake_case, reason = "it has the name of its op")]
        fn $name<'a, const QUICK: bool>($pc: ProgramCounter<'a>, frame: Frame, $m: &mut Machine<'a>) -> Exit {
            let $r = &mut $m.stack.registers_at(frame);
            let flow = run_inline(#[inline(always)] || {
                let Op::$name $fields = *$pc.op_of(Opcode::$name) else { return None };
                $body
            });
            let next_frame = $r.frame();
            match flow {
                Some(Flow::To(next)) => dispatch(next, next_frame, $m, &HANDLERS),
                Some(Flow::Stop(exit)) => stop($pc, frame, $m, exit),
                Some(Flow::Leave(call)) => {
                    $m.stopped_at = call;
                    Exit::Done
                }
                None => {
                    std::hint::cold_path();
                    if QUICK { $name::<false>($pc, frame, $m) } else { stop($pc, frame, $m, Exit::Slow) }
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

pub(super) use handlers;
