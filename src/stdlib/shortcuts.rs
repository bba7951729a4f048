//! The commonest cases of the commonest built-ins, which the machine runs without a call.
//!
//! Each gives `None` for any other case, and for any error. The built-in itself is then called.

use crate::value::{Text, Value, number};

pub(super) fn abs(x: &Value) -> Option<Value> {
    match x {
        Value::Int(number) => number.checked_abs().map(Value::Int),
        Value::Float(number) => Some(number.get().abs().into()),
        _ => None,
    }
}

pub(super) fn sqrt(x: &Value) -> Option<Value> {
    to_f64(x).filter(|&number| number >= 0.0).map(|number| number.sqrt().into())
}

pub(super) fn float(x: &Value) -> Option<Value> {
    to_f64(x).map(Value::from)
}

fn to_f64(x: &Value) -> Option<f64> {
    match *x {
        Value::Int(number) => Some(number as f64),
        Value::Float(number) => Some(number.get()),
        _ => None,
    }
}

pub(super) fn floor(x: &Value) -> Option<Value> {
    rounded(x, |fraction| -i64::from(fraction < 0.0))
}

pub(super) fn ceil(x: &Value) -> Option<Value> {
    rounded(x, |fraction| i64::from(fraction > 0.0))
}

pub(super) fn round(x: &Value) -> Option<Value> {
    rounded(x, |fraction| i64::from(fraction >= 0.5) - i64::from(fraction <= -0.5))
}

pub(super) fn int(x: &Value) -> Option<Value> {
    rounded(x, |_| 0)
}

/// Rounds towards zero, and adds a correction for the fraction that was cut off.
fn rounded(x: &Value, correction: impl FnOnce(f64) -> i64) -> Option<Value> {
    match *x {
        Value::Int(number) => Some(Value::Int(number)),
        Value::Float(number) if number.get().abs() < 1e18 => {
            let whole = number.get() as i64;
            Some(Value::Int(whole + correction(number.get() - whole as f64)))
        }
        _ => None,
    }
}

pub(super) fn popcount(n: &Value) -> Option<Value> {
    if let Value::Int(number) = n { Some(number.unsigned_abs().count_ones().into()) } else { None }
}

pub(super) fn xor(a: &Value, b: &Value) -> Option<Value> {
    if let (Value::Int(a), Value::Int(b)) = (a, b) { Some(Value::Int(a ^ b)) } else { None }
}

pub(super) fn min(a: &Value, b: &Value) -> Option<Value> {
    match (a, b) {
        (&Value::Int(a), &Value::Int(b)) => Some(Value::Int(a.min(b))),
        _ => Some(if number::quick_order(b, a)?.is_lt() { b } else { a }.clone()),
    }
}

pub(super) fn max(a: &Value, b: &Value) -> Option<Value> {
    match (a, b) {
        (&Value::Int(a), &Value::Int(b)) => Some(Value::Int(a.max(b))),
        _ => Some(if number::quick_order(b, a)?.is_gt() { b } else { a }.clone()),
    }
}

pub(super) fn str(x: &Value) -> Option<Value> {
    match x {
        &Value::Int(number) => Some(itoa::Buffer::new().format(number).into()),
        Value::Text(text) => Some(Text::clone(text).into()),
        _ => None,
    }
}

pub(super) fn ord(c: &Value) -> Option<Value> {
    let Value::Text(text) = c else { return None };
    if let &[byte] = text.as_bytes() { Some(byte.into()) } else { None }
}

pub(super) fn chr(n: &Value) -> Option<Value> {
    let &Value::Int(code) = n else { return None };
    char::from_u32(code.try_into().ok()?).map(Value::from)
}
