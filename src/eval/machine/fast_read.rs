//! The common ways to read values. Each gives `None`, having changed nothing, for any other case and for any error.

use std::mem;

use gardner_base::Budget;

use super::registers::{ProgramCounter, Registers};
use crate::eval::bytecode::{Binary, Branch, Op, Operand, Register};
use crate::syntax::ast::Comparison;
use crate::value::{Field, List, Value};

/// A key as a position. A negative index is beyond the end of any list.
#[inline(always)]
pub(super) fn position(key: &Value) -> Option<usize> {
    if let Value::Int(index) = *key { usize::try_from(index as u64).ok() } else { None }
}

#[inline(always)]
pub(super) fn list_position<'v>(container: &'v Value, key: &Value) -> Option<(&'v List, usize)> {
    if let Value::List(list) = container { Some((list, position(key)?)) } else { None }
}

#[inline(always)]
pub(super) fn field<'v>(container: &'v Value, field: &Field) -> Option<&'v Value> {
    if let Value::Map(map) = container { map.cached(field) } else { None }
}

/// Copies a part that is bound for a register, after running the ops that are chained to this one. Gives the last
/// op's register and result.
#[inline(always)]
pub(super) fn follow(
    mut part: &Value,
    (mut register, mut is_chained): (Register, bool),
    r: &Registers<'_>,
    pc: &mut ProgramCounter<'_>,
    fields: &[Field],
) -> (Register, Value) {
    while is_chained {
        (part, register, is_chained) = match *pc.next_op() {
            Op::Index { to, chained, ref key, .. }
                if let Some((list, at)) = list_position(part, r.input(key)) =>
            {
                if let Some(item) = list.unpacked_items().get(at) {
                    (item, to, chained)
                } else if let Some(item) = list.packed_item(at) {
                    pc.advance();
                    return (to, item);
                } else {
                    break;
                }
            }
            Op::Field { to, chained, field: name, .. }
                if let Some(inner) = field(part, &fields[name as usize]) =>
            {
                (inner, to, chained)
            }
            _ => break,
        };
        pc.advance();
    }
    (register, part.clone())
}

/// The other cases of [`Op::Index`].
#[inline(never)]
pub(super) fn index(container: &Value, key: &Value, only_read: bool, budget: &Budget) -> Option<Value> {
    match container {
        Value::Text(text)
            if let Some(character) = position(key).and_then(|at| text.ascii_at(at, only_read)) =>
        {
            Some(character.into())
        }
        _ => index_otherwise(container, key, budget),
    }
}

#[inline(never)]
fn index_otherwise(container: &Value, key: &Value, budget: &Budget) -> Option<Value> {
    match container {
        Value::Map(map) => map.get(key, budget).ok()?.cloned(),
        _ => container.index(key, budget).ok(),
    }
}

#[inline(never)]
pub(super) fn get(map: &Value, key: &Value, default: &Value, budget: &Budget) -> Option<Value> {
    let Value::Map(map) = map else { return None };
    Some(map.get(key, budget).ok()?.unwrap_or(default).clone())
}

#[inline(never)]
pub(super) fn contains(container: &Value, item: &Value, budget: &Budget) -> Option<bool> {
    match container {
        Value::Map(map) => Some(map.position(item, budget).ok()?.is_some()),
        _ => container.contains(item, budget).ok(),
    }
}

/// Compares anything but two machine numbers.
#[inline(always)]
pub(super) fn compare(
    r: &mut Registers<'_>,
    comparison: Comparison,
    op: &Branch,
    budget: &Budget,
) -> Option<bool> {
    #[inline(never)]
    fn in_full(left: &Value, comparison: Comparison, right: &Value, budget: &Budget) -> Option<bool> {
        left.compare(comparison, right, budget).ok()
    }
    let (left, right) = (r.get(op.left.register), r.input(&op.right));
    let truth = match comparison {
        Comparison::Equal if let Some(is_equal) = left.quick_equals(right) => is_equal,
        Comparison::NotEqual if let Some(is_equal) = left.quick_equals(right) => !is_equal,
        _ => in_full(left, comparison, right, budget)?,
    };
    r.release(&op.left);
    r.release(&op.right);
    Some(truth)
}

/// `+` on two strings, if the result is short or the left one can grow in place.
#[inline(never)]
pub(super) fn concatenate(mut r: Registers<'_>, op: &Binary, budget: &Budget) -> Option<()> {
    let (whole @ Value::Text(left), Value::Text(right)) = (r.get(op.left.register), r.input(&op.right))
    else {
        return None;
    };
    let joined = match left.joined_if_short(right) {
        Some(joined) => joined.into(),
        None if (op.left.register == op.to || op.left.is_temporary()) && !whole.is_shared() => {
            let (right, left) = (right.clone(), r.get_mut(op.left.register));
            let Value::Text(text) = left else { unreachable!("it was just seen to be a string") };
            text.append(&right, budget).ok()?;
            mem::take(left)
        }
        None => return None,
    };
    r.release(&op.left);
    r.release(&op.right);
    r.put(op.to, joined);
    Some(())
}

#[inline(never)]
pub(super) fn unpack(mut r: Registers<'_>, from: &Operand, first: Register, count: u32) -> Option<()> {
    matches!(r.input(from), Value::List(list) if list.unpacked_items().len() == count as usize && count > 0)
        .then_some(())?;
    let mut whole = r.take(from);
    if let Value::List(list) = &whole {
        r.slice(first, count)
            .iter_mut()
            .zip(list.unpacked_items())
            .for_each(|(to, item)| to.set(item.clone()));
    }
    whole.release();
    mem::forget(whole);
    Some(())
}

/// The next item of any sequence but a list.
#[inline(never)]
pub(super) fn next_item(sequence: &Value, cursor: &mut i64) -> Option<Value> {
    let mut position = *cursor as usize;
    sequence.next_item(&mut position).inspect(|_| *cursor = position as i64)
}

/// Combines two or more numbers.
#[inline(never)]
pub(super) fn fold(numbers: &[Value], combine: fn(&Value, &Value) -> Option<Value>) -> Option<Value> {
    let [first, second, others @ ..] = numbers else { return None };
    others
        .iter()
        .try_fold(combine(first, second)?, |so_far, next| combine(&mem::ManuallyDrop::new(so_far), next))
}
