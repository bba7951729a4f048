//! Improves finished bytecode, without moving any op.

use crate::eval::bytecode::Op;

/// Sends each jump to a jump straight on. Going backwards, a later jump has been threaded already.
pub(super) fn thread_jumps(ops: &mut [Op]) {
    for address in (0..ops.len()).rev() {
        if let Some(Op::Jump { target }) = ops[address].target().map(|target| ops[target as usize])
            && !matches!(ops[address], Op::Try { .. })
        {
            ops[address].replace_target(target);
        }
    }
}
