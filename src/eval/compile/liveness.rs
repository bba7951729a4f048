//! Turns the last read of a variable into a move.
//!
//! A value that only one variable holds can be changed in place. So `xs = with(xs, x)` takes constant time only
//! if the call takes the list out of `xs`, which nothing can tell when `xs` is not read again before it is set.

use crate::eval::bytecode::{Address, Bytecode, Kind, Op, Operand, Register};
use crate::syntax::ast::Arithmetic;

/// How many ops are looked at before a variable is taken to be live. It keeps compiling linear.
const HORIZON: usize = 256;

/// The variable that an op would gain by taking, rather than copying.
pub(super) fn movable(mut op: Op) -> Option<Register> {
    match op {
        Op::Copy { from, .. } => Some(from),
        _ => match op.as_binary()? {
            (Arithmetic::Add | Arithmetic::Or, op) if op.left.kind == Kind::Variable => {
                Some(op.left.register)
            }
            _ => None,
        },
    }
}

pub(super) fn move_last_reads(code: &mut Bytecode, reads: &[Address]) {
    // For each op, the read whose search last came to it.
    let mut visited = vec![Address::MAX; code.ops.len()];
    for &address in reads {
        let mut op = code.ops[address as usize];
        let Some(variable) = movable(op).filter(|&variable| op.result().is_none_or(|to| *to != variable))
        else {
            continue;
        };
        if is_live_after(code, address, variable, &mut visited) {
            continue;
        }
        match &mut code.ops[address as usize] {
            op @ &mut Op::Copy { to, from } => *op = Op::Move { to, from },
            op => op.as_binary().into_iter().for_each(|(_, op)| op.left = Operand::temporary(variable)),
        }
    }
}

fn is_live_after(code: &Bytecode, start: Address, variable: Register, visited: &mut [Address]) -> bool {
    let mut pending = vec![start + 1];
    for _ in 0..HORIZON {
        let Some(address) = pending.pop() else { return false };
        if std::mem::replace(&mut visited[address as usize], start) == start {
            continue;
        } else if code.reads(address).any(|read| read.is_in_frame() && read.register == variable) {
            return true;
        }
        let mut op = code.ops[address as usize];
        match op {
            Op::Return { .. } | Op::Halt | Op::FailAssertion { .. } => {}
            Op::Clear { first, count } if (first..first + count).contains(&variable) => {}
            Op::Next { first, .. } if first + 2 == variable => {}
            Op::Jump { target } | Op::StartFor { target, .. } | Op::StartRange { target, .. } => {
                pending.push(target)
            }
            _ if { op }.result().is_some_and(|to| *to == variable) => {}
            _ => pending.extend(op.replace_target(0).into_iter().chain([address + 1])),
        }
    }
    true
}
