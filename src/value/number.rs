//! Arithmetic on integers of any size and on floats.

use std::cmp::Ordering;

use dashu_int::ops::{BitTest, DivRem, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};
use gardner_base::Code;
use gardner_base::limits::{self, Limit};

use super::Value;
use crate::source::{Diagnostic, Result};
use crate::syntax::ast::{self, Arithmetic, Comparison};

/// Up to here, a float can hold every integer.
const EXACT_IN_FLOAT: i64 = 1 << 53;

impl Value {
    pub fn is_number(&self) -> bool {
        matches!(self, Value::Int(_) | Value::Big(_) | Value::Float(_))
    }

    /// The value as a machine integer. A whole float up to 2^53 serves as one.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match *self {
            Value::Int(number) => Some(number),
            Value::Float(number) => Some(number.get())
                .filter(|n| n.fract() == 0.0 && n.abs() <= EXACT_IN_FLOAT as f64)
                .map(|n| n as i64),
            _ => None,
        }
    }

    /// The same for an integer of any size.
    pub fn to_integer(&self) -> Option<IBig> {
        match self {
            Value::Big(number) => Some(IBig::clone(number)),
            _ => self.to_i64().map(IBig::from),
        }
    }

    /// The nearest float, which is infinite for a huge integer.
    pub fn to_f64(&self) -> Option<f64> {
        match self {
            Value::Int(number) => Some(*number as f64),
            Value::Big(number) => Some(number.to_f64().value()),
            Value::Float(number) => Some(number.get()),
            _ => None,
        }
    }
}

/// The integer that a number equals, whatever its kind and size.
pub(crate) fn exact_integer(value: &Value) -> Option<IBig> {
    match *value {
        Value::Float(number) if number.get().fract() == 0.0 => IBig::try_from(number.get()).ok(),
        _ => value.to_integer(),
    }
}

/// The integer that an optional sign and some digits spell, or `None` for any other text.
pub(crate) fn parse_integer(text: &str) -> Result<Option<Value>> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    match text.parse::<i64>() {
        Ok(small) => Ok(Some(small.into())),
        Err(_) if !digits.bytes().all(|byte| byte.is_ascii_digit()) => Ok(None),
        Err(_) if digits.len() * 3 > limits::INTEGER_BITS => Err(Limit::Integer.into()),
        Err(_) => text.parse::<IBig>().ok().map(integer).transpose(),
    }
}

/// The order of two machine numbers, unless that takes more than a machine's comparison.
#[inline(always)]
pub(crate) fn quick_order(a: &Value, b: &Value) -> Option<Ordering> {
    let exact = |number: i64| (number.unsigned_abs() <= EXACT_IN_FLOAT as u64).then_some(number as f64);
    let (a, b) = match (a, b) {
        (Value::Int(a), Value::Int(b)) => return Some(a.cmp(b)),
        (Value::Float(a), Value::Float(b)) => (a.get(), b.get()),
        (Value::Float(a), &Value::Int(b)) => (a.get(), exact(b)?),
        (&Value::Int(a), Value::Float(b)) => (exact(a)?, b.get()),
        _ => return None,
    };
    a.partial_cmp(&b)
}

/// Whether a comparison holds, unless it is `in`. The machine inlines this for each comparison.
#[inline(always)]
pub(crate) fn holds<T: PartialOrd>(comparison: Comparison, a: T, b: T) -> bool {
    match comparison {
        Comparison::Equal => a == b,
        Comparison::NotEqual => a != b,
        Comparison::Less => a < b,
        Comparison::LessOrEqual => a <= b,
        Comparison::Greater => a > b,
        Comparison::GreaterOrEqual => a >= b,
        Comparison::In | Comparison::NotIn => unreachable!("a number holds nothing"),
    }
}

/// The exact order of two numbers, or `None` if either is not one.
pub(crate) fn order(a: &Value, b: &Value) -> Option<Ordering> {
    match (a, b) {
        _ if let Some(order) = quick_order(a, b) => Some(order),
        (Value::Float(_), Value::Int(_) | Value::Big(_)) => order(b, a).map(Ordering::reverse),
        (_, Value::Float(b)) => {
            let by_whole_part = a.to_integer()?.cmp(&IBig::try_from(b.get().floor()).ok()?);
            Some(by_whole_part.then(if b.get().fract() == 0.0 { Ordering::Equal } else { Ordering::Less }))
        }
        (Value::Big(a), Value::Big(b)) => Some(a.cmp(b)),
        _ => Some(a.to_integer()?.cmp(&b.to_integer()?)),
    }
}

/// The result for two machine numbers, if it is one too. The machine inlines this for each operator.
#[inline(always)]
pub(crate) fn quick(operator: Arithmetic, a: &Value, b: &Value) -> Option<Value> {
    let is_exact = |number: i64| number.unsigned_abs() <= EXACT_IN_FLOAT as u64;
    let (a, b) = if let Value::Int(a) = *a {
        match *b {
            Value::Int(b) if operator != Arithmetic::Divide => return small(operator, a, b).map(Value::Int),
            Value::Int(b) if is_exact(a) && is_exact(b) => (a as f64, b as f64),
            Value::Float(b) => (a as f64, b.get()),
            _ => return None,
        }
    } else {
        match (a, b) {
            (Value::Float(a), Value::Float(b)) => (a.get(), b.get()),
            (Value::Float(a), &Value::Int(b)) => (a.get(), b as f64),
            _ => return None,
        }
    };
    finite(floats(operator, a, b)?)
}

#[inline(always)]
pub(crate) fn finite(number: f64) -> Option<Value> {
    // This test takes the fewest instructions.
    (!(number * 0.0).is_nan()).then(|| number.into())
}

/// The same for a sign.
#[inline(always)]
pub(crate) fn quick_sign(sign: ast::Sign, number: &Value) -> Option<Value> {
    match (sign, number) {
        (ast::Sign::Minus, Value::Int(number)) => number.checked_neg().map(Value::Int),
        (ast::Sign::Minus, Value::Float(number)) => Some((-number.get()).into()),
        (ast::Sign::Invert, Value::Int(number)) => Some(Value::Int(!number)),
        _ => None,
    }
}

/// The result for two machine integers, if it is one too.
#[inline(always)]
pub(crate) fn small(operator: Arithmetic, a: i64, b: i64) -> Option<i64> {
    match operator {
        Arithmetic::Add => a.checked_add(b),
        Arithmetic::Subtract => a.checked_sub(b),
        Arithmetic::Multiply => a.checked_mul(b),
        // The machine rounds towards zero, which is one too high where it leaves a negative remainder.
        Arithmetic::FloorDivide if b > 0 => Some(a / b - i64::from(a % b < 0)),
        Arithmetic::Remainder if b > 0 => Some(a % b + if a % b < 0 { b } else { 0 }),
        Arithmetic::Power => a.checked_pow(b.try_into().ok()?),
        Arithmetic::And => Some(a & b),
        Arithmetic::Or => Some(a | b),
        Arithmetic::ShiftLeft if (0..64).contains(&b) => Some(a << b).filter(|shifted| shifted >> b == a),
        Arithmetic::ShiftRight if b >= 0 => Some(a >> b.min(63)),
        _ => None,
    }
}

/// The result for any two numbers, or `None` if either is not one.
pub(super) fn apply(operator: Arithmetic, a: &Value, b: &Value) -> Option<Result<Value>> {
    Some(match (a, b) {
        _ if !a.is_number() => return None,
        _ if let Some(result) = quick(operator, a, b) => Ok(result),
        (&Value::Int(a), &Value::Int(b)) => integers(operator, &a.into(), &b.into()),
        (Value::Big(a), Value::Big(b)) => integers(operator, a, b),
        (Value::Big(a), &Value::Int(b)) => integers(operator, a, &b.into()),
        (&Value::Int(a), Value::Big(b)) => integers(operator, &a.into(), b),
        _ if is_bitwise(operator) => integers(operator, &a.to_integer()?, &b.to_integer()?),
        _ => checked_floats(operator, a.to_f64()?, b.to_f64()?),
    })
}

fn is_bitwise(operator: Arithmetic) -> bool {
    matches!(operator, Arithmetic::And | Arithmetic::Or | Arithmetic::ShiftLeft | Arithmetic::ShiftRight)
}

fn integers(operator: Arithmetic, a: &IBig, b: &IBig) -> Result<Value> {
    match operator {
        Arithmetic::Add => integer(a + b),
        Arithmetic::Subtract => integer(a - b),
        Arithmetic::Multiply if a.bit_len() + b.bit_len() > limits::INTEGER_BITS + 1 => {
            Err(Limit::Integer.into())
        }
        Arithmetic::Multiply => integer(a * b),
        Arithmetic::Power => power(a, b),
        Arithmetic::And => integer(a & b),
        Arithmetic::Or => integer(a | b),
        Arithmetic::ShiftLeft | Arithmetic::ShiftRight => shift(operator, a, b),
        _ if b.is_zero() => Err(division_by_zero()),
        Arithmetic::Divide => float(quotient(a, b)),
        Arithmetic::FloorDivide => integer(divide_down(a, b).0),
        Arithmetic::Remainder => integer(divide_down(a, b).1),
    }
}

fn shift(direction: Arithmetic, number: &IBig, count: &IBig) -> Result<Value> {
    if count.sign() == Sign::Negative {
        return Err(
            Diagnostic::new(Code::InvalidValue, "a shift cannot be negative").help("shift the other way")
        );
    }
    match usize::try_from(count).unwrap_or(usize::MAX) {
        count if direction == Arithmetic::ShiftRight => integer(number >> count.min(number.bit_len() + 1)),
        _ if number.is_zero() => Ok(Value::Int(0)),
        count if count <= limits::INTEGER_BITS => integer(number << count),
        _ => Err(Limit::Integer.into()),
    }
}

fn divide_down(a: &IBig, b: &IBig) -> (IBig, IBig) {
    let (quotient, remainder) = a.div_rem(b);
    let rounded_up = !remainder.is_zero() && remainder.sign() != b.sign();
    if rounded_up { (quotient - 1, remainder + b) } else { (quotient, remainder) }
}

/// The float nearest to a quotient, even of integers that are themselves too large for floats.
fn quotient(a: &IBig, b: &IBig) -> f64 {
    if a.bit_len() <= 53 && b.bit_len() <= 53 {
        return a.to_f64().value() / b.to_f64().value();
    }
    let shift = 66 + b.bit_len() as i32 - a.bit_len() as i32;
    let (above, below) =
        (a.unsigned_abs() << shift.max(0) as usize, b.unsigned_abs() << (-shift).max(0) as usize);
    let (bits, remainder) = above.div_rem(below);
    // A last bit stands for the remainder, so that a near tie is rounded the right way.
    let size = libm::ldexp((bits | UBig::from(!remainder.is_zero())).to_f64().value(), -shift);
    if a.sign() == b.sign() { size } else { -size }
}

/// The reciprocal of an integer with more bits than this is zero as a float.
const UNDERFLOW_BITS: f64 = 1080.0;

fn power(base: &IBig, exponent: &IBig) -> Result<Value> {
    let size = base.unsigned_abs();
    let sign = if base.sign() == Sign::Negative && exponent.unsigned_abs().bit(0) { -1 } else { 1 };
    if exponent.sign() == Sign::Negative {
        // Dividing by the exact power rounds only once.
        let reciprocal = match usize::try_from(-exponent) {
            _ if base.is_zero() => return Err(division_by_zero()),
            _ if size.is_one() => 1.0,
            Ok(n) if log2(&size) * n as f64 <= UNDERFLOW_BITS => quotient(&IBig::ONE, &size.pow(n).into()),
            _ => 0.0,
        };
        return float(f64::from(sign) * reciprocal);
    }
    if size <= UBig::ONE && !exponent.is_zero() {
        return integer(IBig::from(size) * sign);
    }
    match usize::try_from(exponent) {
        Ok(0) => Ok(Value::Int(1)),
        Ok(exponent) if log2(&size) * exponent as f64 <= limits::INTEGER_BITS as f64 => {
            integer(base.pow(exponent))
        }
        _ => Err(Limit::Integer.into()),
    }
}

/// libm can be out in the last digit, which would show in `10.0^-5`. So powers of whole numbers are found exactly.
#[inline(never)]
fn float_power(base: f64, exponent: f64) -> f64 {
    let near = libm::pow(base, exponent);
    let is_rounded = near.is_normal() && !(1.0..=EXACT_IN_FLOAT as f64).contains(&near.abs());
    let exact = || power(&exact_integer(&base.into())?, &exact_integer(&exponent.into())?).ok()?.to_f64();
    is_rounded.then(exact).flatten().unwrap_or(near)
}

/// `n` choose `k`.
pub(crate) fn binomial(n: &UBig, k: usize) -> UBig {
    if *n < UBig::from(k) {
        return UBig::ZERO;
    }
    let k = usize::try_from(n - k).map_or(k, |others| others.min(k));
    product(&(n - k + 1u8), k) / product(&UBig::ONE, k)
}

/// The product of so many integers from `first` up. It goes by halves, since large products are quickest between
/// factors of a size.
pub(crate) fn product(first: &UBig, count: usize) -> UBig {
    if count < 16 {
        return (0..count).map(|step| first + step).product();
    }
    product(first, count / 2) * product(&(first + count / 2), count - count / 2)
}

/// The binary logarithm of a positive integer of any size.
pub(crate) fn log2(number: &UBig) -> f64 {
    let dropped = number.bit_len().saturating_sub(64);
    libm::log2((number >> dropped).to_f64().value()) + dropped as f64
}

/// The result for two floats, which need not be finite, unless the operator is for bits.
#[inline(always)]
pub(crate) fn floats(operator: Arithmetic, a: f64, b: f64) -> Option<f64> {
    let remainder = || {
        let truncated = a % b;
        if truncated != 0.0 && (truncated < 0.0) != (b < 0.0) { truncated + b } else { truncated.copysign(b) }
    };
    Some(match operator {
        Arithmetic::Add => a + b,
        Arithmetic::Subtract => a - b,
        Arithmetic::Multiply => a * b,
        Arithmetic::Power => float_power(a, b),
        Arithmetic::Divide => a / b,
        Arithmetic::FloorDivide => ((a - remainder()) / b).round(),
        Arithmetic::Remainder => remainder(),
        _ => return None,
    })
}

fn checked_floats(operator: Arithmetic, a: f64, b: f64) -> Result<Value> {
    float(a)?;
    float(b)?;
    match operator {
        Arithmetic::Power if a == 0.0 && b < 0.0 => Err(division_by_zero()),
        Arithmetic::Divide | Arithmetic::FloorDivide | Arithmetic::Remainder if b == 0.0 => {
            Err(division_by_zero())
        }
        _ => float(floats(operator, a, b).unwrap_or(f64::NAN)),
    }
}

/// An integer as a value, if it is within the limit.
pub(crate) fn integer(number: IBig) -> Result<Value> {
    if number.bit_len() > limits::INTEGER_BITS { Err(Limit::Integer.into()) } else { Ok(number.into()) }
}

/// A float as a value, if it is a number.
#[inline]
pub(crate) fn float(number: f64) -> Result<Value> {
    if number.is_finite() {
        return Ok(number.into());
    }
    let why =
        if number.is_nan() { "the result is not a real number" } else { "this is too large for a float" };
    Err(Diagnostic::new(Code::NotFinite, why))
}

#[cold]
fn division_by_zero() -> Diagnostic {
    Diagnostic::new(Code::DivisionByZero, "division by zero")
}
