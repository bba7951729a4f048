//! Improves finished bytecode, without moving any op.

use crate::eval::bytecode::{Bytecode, Op};

pub(super) fn optimise(code: &mut Bytecode) {
    for address in (0..code.ops.len()).rev() {
        thread_jump(&mut code.ops, address);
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
