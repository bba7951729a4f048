//! The common ways to read values. Each gives `None`, having changed nothing, for any other case and for any error.

use std::mem;

use gardner_base::Budget;

use super::quick;
use super::registers::Registers;
use crate::eval::bytecode::{Binary, Branch, Op, Operand, Register};
use crate::syntax::ast::{Arithmetic, Comparison};
use crate::value::{Field, Value, number};

/// The result for two machine numbers. The `QUICK` tier leaves the operators that take a call on floats.
#[inline(always)]
pub(super) fn calculate<const QUICK: bool>(
    operator: Arithmetic,
    left: &Value,
    right: &Value,
) -> Option<Value> {
    let is_simple = matches!(
        operator,
        Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply | Arithmetic::Divide
    );
    if is_simple || !QUICK { number::quick(operator, left, right) } else { None }
}

/// The same for an operator that is not known until the op runs. The `QUICK` tier takes the commonest two.
#[inline(always)]
pub(super) fn calculate_any<const QUICK: bool>(
    operator: Arithmetic,
    left: &Value,
    right: &Value,
) -> Option<Value> {
    match operator {
        _ if !QUICK => number::quick(operator, left, right),
        Arithmetic::Add => number::quick(Arithmetic::Add, left, right),
        Arithmetic::Subtract => number::quick(Arithmetic::Subtract, left, right),
        _ => None,
    }
}

/// A key as a position. A negative index is beyond the end of any list.
#[inline(always)]
pub(super) fn position(key: &Value) -> Option<usize> {
    if let Value::Int(index) = *key { usize::try_from(index as u64).ok() } else { None }
}

/// The part of a container that an [`Op::Index`] or an [`Op::Field`] reads, unless it is packed.
#[inline(always)]
pub(super) fn part_of<'v, const QUICK: bool>(
    container: &'v Value,
    op: &Op,
    r: &Registers<'_>,
    fields: &[Field],
) -> Option<&'v Value> {
    match (op, container) {
        (Op::Index { key, .. }, Value::List(list)) => list.unpacked_items().get(position(r.input(key))?),
        (&Op::Field { field, .. }, Value::Map(map)) => map.cached::<QUICK>(fields.get(field as usize)?),
        _ => None,
    }
}

/// Runs an [`Op::Index`] on a list, or an [`Op::Field`].
#[inline(always)]
pub(super) fn read_part<const QUICK: bool>(
    r: &mut Registers<'_>,
    op: &Op,
    container: &Operand,
    to: Register,
    fields: &[Field],
) -> Option<()> {
    r.check_replace::<QUICK>(container, to)?;
    let whole = r.peek(container);
    let part = match (part_of::<QUICK>(whole, op, r, fields), whole, op) {
        (Some(part), ..) => quick::copy::<QUICK>(part)?,
        (None, Value::List(list), Op::Index { key, .. }) => list.packed_item(position(r.input(key))?)?,
        _ => return None,
    };
    r.replace::<QUICK>(container, to, part);
    Some(())
}

/// The other cases of [`Op::Index`].
#[inline(always)]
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
pub(super) fn contains(mut r: Registers<'_>, op: &Branch, budget: &Budget) -> Option<bool> {
    let is_in = match (r.peek(&op.right), r.input(&op.left)) {
        (Value::Map(map), key) => map.position(key, budget).ok()?.is_some(),
        (Value::Set(set), item) => set.contains(item, budget).ok()?,
        (container, item) => budget.check().ok().and_then(|()| container.contains(item, budget).ok())?,
    };
    r.release(&op.left);
    r.release(&op.right);
    Some(is_in)
}

/// Whether a comparison holds, unless it is `in`.
#[inline(always)]
pub(super) fn compare<const QUICK: bool>(
    r: &mut Registers<'_>,
    comparison: Comparison,
    op: &Branch,
    budget: &Budget,
) -> Option<bool> {
    #[inline(never)]
    fn in_full(left: &Value, comparison: Comparison, right: &Value, budget: &Budget) -> Option<bool> {
        budget.check().ok().and_then(|()| left.compare(comparison, right, budget).ok())
    }
    let (left, right) = (r.get(op.left.register), r.input(&op.right));
    let holds = match (left, right, comparison) {
        (&Value::Int(a), &Value::Int(b), _) => return Some(number::holds(comparison, a, b)),
        (Value::Float(a), Value::Float(b), _) => return Some(number::holds(comparison, a.get(), b.get())),
        (_, _, Comparison::Equal) if let Some(is_equal) = left.quick_equals(right) => is_equal,
        (_, _, Comparison::NotEqual) if let Some(is_equal) = left.quick_equals(right) => !is_equal,
        (Value::Text(a), Value::Text(b), _) if let Some(order) = a.quick_order(b) => {
            number::holds(comparison, order as i8, 0)
        }
        _ if QUICK => return None,
        _ if let Some(order) = number::quick_order(left, right) => {
            return Some(number::holds(comparison, order as i8, 0));
        }
        _ => in_full(left, comparison, right, budget)?,
    };
    r.check_release::<QUICK>(&op.left)?;
    if op.right.is_temporary() {
        // If these are the last two holders of a string, the left one keeps it until its register is reused.
        quick::release::<QUICK>(r.get_mut(op.right.register))?;
    }
    if op.left.is_temporary() {
        quick::release::<QUICK>(r.get_mut(op.left.register));
    }
    Some(holds)
}

/// `+` on two strings, if the result is short or the left one can grow in place.
#[inline(never)]
pub(super) fn concatenate(mut r: Registers<'_>, op: &Binary, budget: &Budget) -> Option<()> {
    let (Arithmetic::Add, whole @ Value::Text(left), Value::Text(right)) =
        (op.operator, r.get(op.left.register), r.input(&op.right))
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

#[inline(always)]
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

#[inline(always)]
pub(super) fn next_item(sequence: &Value, cursor: &mut i64) -> Option<Value> {
    let mut position = *cursor as usize;
    if let Value::Text(text) = sequence
        && let Some(character) = text.ascii_at(position, true)
    {
        *cursor += 1;
        return Some(character.into());
    }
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
