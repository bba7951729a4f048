//! The commonest cases of the commonest built-ins. Any other case, and any error, is left to the built-in itself.

use std::cmp::Ordering;

use gardner_base::Budget;

use super::registers::Registers;
use crate::eval::bytecode::{Intrinsic, Operand, Register};
use crate::value::{Value, number};

#[inline(always)]
pub(super) fn apply(which: Intrinsic, left: &Value, right: &Value) -> Option<Value> {
    let whole = |number: f64| Value::from(number).to_i64().map(Value::Int);
    match (which, left) {
        (Intrinsic::Len, Value::List(list)) => Some(Value::Int(list.len() as i64)),
        (Intrinsic::Len, _) => left.small_length().map(Value::from),
        (Intrinsic::Abs, Value::Int(number)) => number.checked_abs().map(Value::Int),
        (Intrinsic::Abs, Value::Float(number)) => Some(number.get().abs().into()),
        (Intrinsic::Sqrt, &Value::Int(number @ 0..)) => Some((number as f64).sqrt().into()),
        (Intrinsic::Sqrt, Value::Float(number)) if number.get() >= 0.0 => Some(number.get().sqrt().into()),
        (Intrinsic::Floor | Intrinsic::Int, Value::Int(_)) => Some(left.clone()),
        (Intrinsic::Floor, Value::Float(number)) => whole(number.get().floor()),
        (Intrinsic::Int, Value::Float(number)) => whole(number.get().trunc()),
        (Intrinsic::Popcount, Value::Int(number)) => Some(number.unsigned_abs().count_ones().into()),
        (Intrinsic::Min, _) => {
            Some(if number::quick_order(right, left)?.is_lt() { right } else { left }.clone())
        }
        (Intrinsic::Max, _) => {
            Some(if number::quick_order(right, left)?.is_gt() { right } else { left }.clone())
        }
        (Intrinsic::Xor, Value::Int(left)) if let Value::Int(right) = right => Some(Value::Int(left ^ right)),
        _ => None,
    }
}

/// `min` or `max` of several machine numbers.
#[inline(always)]
pub(super) fn extreme(which: Intrinsic, numbers: &[Value]) -> Option<Value> {
    let better = if which == Intrinsic::Min { Ordering::Less } else { Ordering::Greater };
    let (mut best, others) = numbers.split_first()?;
    for other in others {
        if number::quick_order(other, best)? == better {
            best = other;
        }
    }
    Some(best.clone())
}

#[inline(never)]
pub(super) fn get(
    mut r: Registers<'_>,
    default: Register,
    map: &Operand,
    key: &Operand,
    budget: &Budget,
) -> Option<()> {
    let found = match (r.peek(map), r.peek(key)) {
        (_, Value::Unset) => return None,
        (Value::Map(map), key) => map.get(key, budget).ok()?.cloned(),
        _ => return None,
    };
    r.release(map);
    r.release(key);
    if let Some(found) = found {
        r.put(default, found);
    }
    Some(())
}
