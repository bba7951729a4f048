//! Improves finished bytecode, without moving any op.

use crate::eval::bytecode::{Bytecode, Op, Operand};

pub(super) fn optimise(code: &mut Bytecode) {
    for address in (0..code.ops.len()).rev() {
        thread_jump(&mut code.ops, address);
        chain_reads(&mut code.ops[address..]);
    }
}

/// Sends a jump to a jump straight on. The later jump has been threaded already.
fn thread_jump(ops: &mut [Op], address: usize) {
    if let Some(Op::Jump { target }) = ops[address].target().map(|target| ops[target as usize])
        && !matches!(ops[address], Op::Try { .. })
    {
        ops[address].replace_target(target);
    }
}

/// Marks the first read of `rows[y][x]`, which saves counting a reference to the row.
fn chain_reads(ops: &mut [Op]) {
    if let [Op::Index { chained, to, .. } | Op::Field { chained, to, .. }, next, ..] = ops {
        *chained = match *next {
            Op::Index { container, key, .. } => {
                container == Operand::temporary(*to) && key.frame_register() != Some(*to)
            }
            Op::Field { container, .. } => container == Operand::temporary(*to),
            _ => false,
        };
    }
}
