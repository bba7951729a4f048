//! Chooses an op's handler when the op first runs, from its operands, their values, and the op after it.
//!
//! A specialised handler is compiled for what is known then, and may run two ops as one. If a later run is of
//! another kind, it changes nothing and passes the op on to a more general handler. So a poor choice costs only time.

mod numbers;
mod reads;

use super::dispatch::{Exit, Handler, Machine};
use super::fast_path::{self as ops, GENERAL, ORDINARY};
use super::known::{Unknown, known};
use super::registers::{Frame, ProgramCounter, Registers};
use crate::eval::bytecode::Kind::{self, Captured, CapturedUpvalue, Constant, Global, Temporary, Variable};
use crate::eval::bytecode::{Op, Opcode, Operand, Register};
use crate::value::Value;

/// Every op's first handler.
pub(super) fn specialise<'a>(pc: ProgramCounter<'a>, frame: Frame, m: &mut Machine<'a>, fuel: u32) -> Exit {
    let handler = choose(pc, frame, m).unwrap_or(ORDINARY[pc.op().opcode() as usize]);
    pc.set_handler(handler);
    handler(pc, frame, m, fuel)
}

fn ordinary<'a>(pc: ProgramCounter<'a>, frame: Frame, m: &mut Machine<'a>, fuel: u32) -> Exit {
    ORDINARY[pc.op().opcode() as usize](pc, frame, m, fuel)
}

/// Whether an op that reads `from` can pass its result to the next op without storing it in `to`. If that is a
/// variable, its old value would stay, and a forgotten reference to a list makes the next change copy that list.
fn can_skip_store(from: &Operand, to: Register, r: &Registers<'_>) -> bool {
    r.get(to).is_plain() || *from == Operand::temporary(to)
}

#[inline(never)]
fn choose<'a>(pc: ProgramCounter<'a>, frame: Frame, m: &mut Machine<'a>) -> Option<Handler> {
    let r = &m.stack.registers_at(frame);
    Some(match *pc.op() {
        Op::Arithmetic(op) => numbers::choose_arithmetic(&op, pc.next().op(), r)?,
        Op::Compare(op) => numbers::choose_comparison(&op, r)?,
        Op::Index { container, .. } | Op::SetIndex { container, .. }
            if !matches!(r.peek(&container), Value::List(_)) =>
        {
            GENERAL[pc.op().opcode() as usize]
        }
        Op::Index { .. } | Op::Field { .. } => reads::choose(pc, r, m.places.fields)?,
        Op::SetIndex { container, .. } => {
            known!(K: Kind = container.kind, in [Variable, Global, CapturedUpvalue] or Unknown =>
                ops::SetIndex::<true, K, Unknown>)
        }
        Op::Assign { path, .. } | Op::Modify { path, .. } | Op::Push { path, .. } => {
            let path = &m.places.paths[path as usize];
            known!(K: Kind = path.root.kind, in [Variable] or Unknown =>
            known!(N: usize = path.steps.len(), in [0, 1, 2] or Unknown => match pc.op().opcode() {
                Opcode::Assign => ops::Assign::<true, K, N>,
                Opcode::Modify => ops::Modify::<true, K, N>,
                _ => ops::Push::<true, K, N>,
            }))
        }
        Op::Load { from, .. } => {
            known!(K: Kind = from.kind, in [Global, Captured, CapturedUpvalue] or Unknown =>
                ops::Load::<true, K, Unknown>)
        }
        Op::Length { from, .. } => {
            known!(K: Kind = from.kind, in [Variable] or Unknown => ops::Length::<true, K, Unknown>)
        }
        Op::Call { callee, .. } => {
            known!(K: Kind = callee.kind, in [Variable, Global, Captured] or Unknown =>
                ops::Call::<true, K, Unknown>)
        }
        Op::Return { value, count, .. } => {
            known!(K: Kind = value.kind, in [Variable, Temporary, Constant] or Unknown =>
            known!(N: usize = count as usize, in [0, 1, 2, 3] or Unknown => ops::Return::<true, K, N>))
        }
        Op::Clear { count, .. } => {
            known!(N: usize = count as usize, in [1, 2] or Unknown => ops::Clear::<true, Unknown, N>)
        }
        _ => return None,
    })
}
