//! The common ways to read a part of a value.

use gardner_base::Budget;

use super::registers::{ProgramCounter, Registers};
use crate::eval::bytecode::{Chunk, Op, Operand, Register};
use crate::source::Result;
use crate::value::Value;

#[inline(always)]
pub(super) fn item<'v>(container: &'v Value, key: &Value) -> Option<&'v Value> {
    if let (Value::List(list), &Value::Int(index)) = (container, key) { list.at(index) } else { None }
}

#[inline(always)]
pub(super) fn field<'v>(container: &'v Value, field: u32, chunk: &Chunk) -> Option<&'v Value> {
    if let Value::Map(map) = container { map.cached(&chunk.fields[field as usize]) } else { None }
}

/// Copies a value that is bound for a register. If the next ops only take a part of it, as in `rows[y][x]`, they are
/// run here, which saves counting a reference to each container on the way. Gives the last op's register and result.
#[inline(always)]
pub(super) fn follow(
    mut value: &Value,
    mut register: Register,
    r: &Registers<'_>,
    pc: &mut ProgramCounter<'_>,
    chunk: &Chunk,
) -> (Register, Value) {
    while !value.is_plain() {
        let is_next = |container: &Operand| container.is_temporary() && container.register == register;
        let (to, part) = match *pc.next_op() {
            Op::Index { to, ref container, ref key, .. } if is_next(container) => {
                (to, item(value, r.peek(key)))
            }
            Op::Field { to, ref container, field: name } if is_next(container) => {
                (to, field(value, name, chunk))
            }
            _ => break,
        };
        let Some(part) = part else { break };
        (register, value) = (to, part);
        pc.advance();
    }
    (register, value.clone())
}

/// Any other case of [`Op::Index`].
#[inline(never)]
pub(super) fn index(
    mut r: Registers<'_>,
    to: Register,
    container: &Operand,
    key: &Operand,
    only_read: bool,
    budget: &Budget,
) -> Result<()> {
    let part = match (r.peek(container), r.peek(key)) {
        (Value::Text(text), &Value::Int(at)) if let Some(character) = text.ascii_at(at, only_read) => {
            character.into()
        }
        (container, key) => container.index(key, budget)?,
    };
    r.release(container);
    r.release(key);
    r.put(to, part);
    Ok(())
}
