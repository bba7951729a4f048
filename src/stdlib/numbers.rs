//! Functions of numbers.

use std::cmp::Ordering;

use dashu_int::IBig;
use dashu_int::ops::{SquareRoot, UnsignedAbs};
use gardner_base::{Budget, Code};

use crate::eval::{Arg, Argument, Context, FromArgument};
use crate::source::Result;
use crate::syntax::ast::{Arithmetic, Sign};
use crate::value::{Progression, Sequence, Value, number};

/// An integer or a float, left as it is.
struct Number(Value);

impl FromArgument<'_> for Number {
    const TYPES: &'static [&'static str] = &["int", "float"];

    fn from_argument(argument: Argument<'_>) -> Result<Number> {
        argument
            .value
            .is_number()
            .then(|| Number(argument.value.clone()))
            .ok_or_else(|| argument.mismatch("a number"))
    }
}

impl Number {
    /// Rounds a float to an integer by some rule. An integer is its own rounding.
    fn rounded(self, rule: fn(f64) -> f64) -> Value {
        match self.0 {
            Value::Float(number) => whole(rule(number.get())),
            integer => integer,
        }
    }
}

builtins!(
    /// The absolute value of a number.
    #[example("abs(-3)", "3")]
    #[intrinsic(Unary(abs))]
    fn abs(x: Number) -> Result<Value> {
        x.0.signed(if x.0.to_f64().is_some_and(f64::is_sign_negative) { Sign::Minus } else { Sign::Plus })
    }

    /// The sum of some numbers, or the union of some patterns. An empty sequence gives 0.
    ///
    /// With `start`, the items are added to that with `+`, so they may also be lists or timelines.
    #[example("[sum(1..=100), sum([[1], [2, 3]], start: [])]", "[5050, [1, 2, 3]]")]
    fn sum(cx: &mut Context, xs: Arg<Sequence>, start: Option<Value>) -> Result<Value> {
        let (mut sum, skipped) = match (start, xs.whole().next_item(&mut 0)) {
            (Some(start), _) if !start.is_number() => (start, 0),
            (None, Some(first @ Value::Pattern(_))) => (first, 1),
            (start, _) => return total(start.unwrap_or(Value::Int(0)), xs, &cx.budget),
        };
        for item in xs.value.skip(skipped) {
            if skipped > 0 && !matches!(item, Value::Pattern(_)) {
                return Err(xs.blame.bad_item(&item, "only patterns or only numbers"));
            }
            cx.budget.check()?;
            sum.apply(Arithmetic::Add, &item, &cx.budget)?;
        }
        Ok(sum)
    }

    /// The average of some numbers, as a float.
    #[example("mean([1, 2, 6])", "3.0")]
    fn mean(cx: &mut Context, xs: Arg<Sequence>) -> Result<Value> {
        let Some(count) = xs.whole().length().filter(|count| !count.is_zero()) else {
            return Err(super::sequences::empty("mean", &xs.blame));
        };
        let again = xs.value.clone();
        match total(Value::Int(0), xs, &cx.budget) {
            Ok(mut sum) => sum.apply(Arithmetic::Divide, &count.into(), &cx.budget).map(|()| sum),
            Err(error) if error.kind() == Code::NotFinite => number::float(scaled_mean(again)),
            Err(error) => Err(error),
        }
    }

    /// The middle one of some numbers, or the average of the middle two.
    #[example("[median([3, 1, 2]), median([4, 1, 3, 2])]", "[2, 2.5]")]
    fn median(cx: &mut Context, xs: Arg<Sequence>) -> Result<Value> {
        let mut numbers = xs.value.into_vec(&cx.budget)?;
        if let Some(other) = numbers.iter().find(|item| !item.is_number()) {
            return Err(xs.blame.bad_item(other, "numbers"));
        }
        let count = numbers.len();
        if count == 0 {
            return Err(super::sequences::empty("median", &xs.blame));
        }
        let order = |a: &Value, b: &Value| number::order(a, b).unwrap_or(Ordering::Equal);
        let (below, middle, _) = numbers.select_nth_unstable_by(count / 2, order);
        match below.iter().max_by(|a, b| order(a, b)).filter(|_| count % 2 == 0) {
            Some(lower) => {
                let pair = Sequence::new([lower.clone(), middle.clone()].into()).ok();
                mean(cx, Arg { value: pair.expect("a list is a sequence"), blame: xs.blame })
            }
            None => Ok(middle.clone()),
        }
    }

    /// A number rounded down to an integer.
    #[example("[floor(2.7), floor(-2.1)]", "[2, -3]")]
    #[intrinsic(Unary(floor))]
    fn floor(x: Number) -> Value {
        x.rounded(f64::floor)
    }

    /// A number rounded up to an integer.
    #[example("[ceil(2.1), ceil(-2.7)]", "[3, -2]")]
    #[intrinsic(Unary(ceil))]
    fn ceil(x: Number) -> Value {
        x.rounded(f64::ceil)
    }

    /// The nearest integer, or the nearest float with so many `digits` after the point. Halves round away from zero.
    #[example("[round(2.5), round(3.14159, digits: 2)]", "[3, 3.14]")]
    #[intrinsic(Unary(round))]
    fn round(x: Number, #[named] digits: Option<i64>) -> Result<Value> {
        match (digits, x.0.to_f64()) {
            (Some(digits), Some(number)) => {
                number::float(number).and_then(|_| number::float(to_digits(number, digits).unwrap_or(number)))
            }
            _ => Ok(x.rounded(f64::round)),
        }
    }

    /// The square root, as a float.
    #[example("sqrt(2)", "1.4142135623730951")]
    #[intrinsic(Unary(sqrt))]
    fn sqrt(x: Arg<Number>) -> Result<Value> {
        match (&x.0, x.0.to_f64()) {
            (_, Some(..0.0) | None) => Err(x.blame.invalid(x.0.clone(), "a number that is not negative")),
            (Value::Big(huge), Some(f64::INFINITY)) => {
                number::float((&**huge).unsigned_abs().sqrt().to_f64().value())
            }
            (_, Some(number)) => number::float(number.sqrt()),
        }
    }

    /// The logarithm to a base, or without one the natural logarithm.
    #[example("[log(1), log(1024, 2), log(10^400, 10)]", "[0.0, 10.0, 400.0]")]
    fn log(x: Arg<Number>, base: Option<Arg<Number>>) -> Result<Value> {
        let Some(base) = base else { return number::float(natural_log(&x)?) };
        if base.0.to_f64() == Some(1.0) {
            return Err(base.blame.invalid(1, "a number other than 1"));
        }
        let power = natural_log(&x)? / natural_log(&base)?;
        // A whole power of an integer has an exact answer, which the division can just miss.
        let exact = (x.0.to_integer().zip(base.0.to_integer()))
            .filter(|_| power > 0.5 && (power - power.round()).abs() < 1e-6)
            .is_some_and(|(x, base)| base.pow(power.round() as usize) == x);
        number::float(if exact { power.round() } else { power })
    }

    /// The number e raised to a power.
    #[example("round(exp(1), digits: 5)", "2.71828")]
    fn exp(x: f64) -> Result<Value> {
        number::float(libm::exp(x))
    }
);

/// A whole float as an integer.
pub(super) fn whole(number: f64) -> Value {
    let float = Value::from(number);
    number::exact_integer(&float).map_or(float, Value::from)
}

fn total(mut total: Value, xs: Arg<Sequence>, budget: &Budget) -> Result<Value> {
    if let Some(Progression { start, step, length }) = Progression::of(xs.whole()) {
        let length = IBig::from(length);
        let sum = number::integer((start * 2 + step * (&length - 1)) * length / 2)?;
        return total.apply(Arithmetic::Add, &sum, budget).map(|()| total);
    }
    for item in xs.value {
        budget.check()?;
        match number::quick(Arithmetic::Add, &total, &item) {
            Some(sum) => total.set(sum),
            None if item.is_number() => total.apply(Arithmetic::Add, &item, budget)?,
            None => return Err(xs.blame.bad_item(&item, "numbers")),
        }
    }
    Ok(total)
}

/// The mean of numbers whose sum is too large for a float. Scaling by a power of two loses no digits.
fn scaled_mean(xs: Sequence) -> f64 {
    const SCALE: f64 = (1u128 << 64) as f64;
    let count = xs.total() as f64;
    xs.map(|item| item.to_f64().unwrap_or(f64::NAN) / SCALE).sum::<f64>() / count * SCALE
}

/// Rounds the number as it is printed, so that 2.675 is a tie although its float is a little less.
pub(super) fn to_digits(number: f64, places: i64) -> Option<f64> {
    let (printed, places) = (format!("{:e}", number.abs()).replace('.', ""), places.clamp(-700, 700));
    let (digits, exponent) = printed.split_once('e')?;
    let dropped = digits.len() as i64 - 1 - exponent.parse::<i64>().ok()? - places;
    if dropped <= 0 {
        return Some(number + 0.0);
    }
    let unit = 10u128.pow(dropped.min(30) as u32);
    let kept = (digits.parse::<u128>().ok()? + unit / 2) / unit;
    Some(format!("{kept}e{}", -places).parse::<f64>().ok()?.copysign(number) + 0.0)
}

fn natural_log(x: &Arg<Number>) -> Result<f64> {
    match (&x.0, x.0.to_f64()) {
        (_, Some(..=0.0) | None) => Err(x.blame.invalid(x.0.clone(), "a positive number")),
        (Value::Big(huge), Some(f64::INFINITY)) => {
            Ok(number::log2(&(&**huge).unsigned_abs()) * std::f64::consts::LN_2)
        }
        (_, Some(number)) => Ok(libm::log(number)),
    }
}
