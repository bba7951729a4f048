//! Functions of numbers.

use dashu_int::ops::{Gcd, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, UBig};

use crate::Budget;
use crate::eval::{Arg, Argument, Context, FromArgument};
use crate::limits::{self, Limit};
use crate::source::Result;
use crate::syntax::ast::{Arithmetic, Sign};
use crate::value::{Sequence, Value, number};

/// An integer or a float, left as it is.
struct Number(Value);

impl FromArgument<'_> for Number {
    fn from_argument(argument: Argument<'_>) -> Result<Number> {
        if argument.value.is_number() {
            Ok(Number(argument.value.clone()))
        } else {
            Err(argument.mismatch("a number"))
        }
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
    /// A number without its sign.
    #[example("abs(-3)", "3")]
    fn abs(x: Number) -> Result<Value> {
        x.0.signed(if x.0.to_f64().is_some_and(f64::is_sign_negative) { Sign::Minus } else { Sign::Plus })
    }

    /// The sum of some numbers, which for none is 0.
    #[example("sum(1..=100)", "5050")]
    fn sum(cx: &mut Context, xs: Arg<Sequence>) -> Result<Value> {
        total(xs, &cx.budget)
    }

    /// The average of some numbers, as a float.
    #[example("mean([1, 2, 6])", "3.0")]
    fn mean(cx: &mut Context, xs: Arg<Sequence>) -> Result<Value> {
        let Some(count) = xs.whole().length().filter(|count| !count.is_zero()) else {
            return Err(super::sequences::empty("mean", &xs.blame));
        };
        let mut mean = total(xs, &cx.budget)?;
        mean.apply(Arithmetic::Divide, &count.into(), &cx.budget).map(|()| mean)
    }

    /// The largest integer that is not above a number.
    #[example("[floor(2.7), floor(-2.1)]", "[2, -3]")]
    fn floor(x: Number) -> Value {
        x.rounded(f64::floor)
    }

    /// The smallest integer that is not below a number.
    #[example("[ceil(2.1), ceil(-2.7)]", "[3, -2]")]
    fn ceil(x: Number) -> Value {
        x.rounded(f64::ceil)
    }

    /// The nearest integer, or the nearest float with so many `digits` after the point. Ties go away from zero.
    #[example("[round(2.5), round(3.14159, digits: 2)]", "[3, 3.14]")]
    fn round(x: Number, #[named] digits: Option<i64>) -> Result<Value> {
        match (digits, x.0.to_f64()) {
            (Some(digits), Some(number)) => {
                number::float(number).and_then(|_| number::float(to_digits(number, digits)))
            }
            _ => Ok(x.rounded(f64::round)),
        }
    }

    /// The square root, as a float.
    #[example("sqrt(2)", "1.4142135623730951")]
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

    /// The greatest common divisor of two integers.
    #[example("gcd(12, 18)", "6")]
    fn gcd(a: IBig, b: IBig) -> UBig {
        if a.is_zero() && b.is_zero() { UBig::ZERO } else { a.gcd(b) }
    }

    /// The least common multiple of two integers.
    #[example("lcm(4, 6)", "12")]
    fn lcm(a: IBig, b: IBig) -> Result<Value> {
        let divisor = gcd(a.clone(), b.clone()).max(UBig::ONE);
        number::integer((a.unsigned_abs() / divisor * b.unsigned_abs()).into())
    }

    /// The product of the integers from 1 to `n`.
    #[example("factorial(16) // 2", "10461394944000")]
    fn factorial(cx: &mut Context, n: UBig) -> Result<Value> {
        let bits = libm::lgamma(n.to_f64().value() + 1.0) / std::f64::consts::LN_2;
        match u64::try_from(n) {
            Ok(n) if bits <= limits::INTEGER_BITS as f64 => {
                number::integer(product(1..n + 1, &cx.budget)?.into())
            }
            _ => Err(Limit::Integer.into()),
        }
    }
);

/// A whole float as an integer.
pub(super) fn whole(number: f64) -> Value {
    let float = Value::from(number);
    number::exact_integer(&float).map_or(float, Value::from)
}

fn total(xs: Arg<Sequence>, budget: &Budget) -> Result<Value> {
    if let Value::Range(range) = xs.whole() {
        return number::integer((&range.start + &range.end - 1) * IBig::from(range.len()) / 2);
    }
    let mut total = Value::Int(0);
    for item in xs.value {
        if !item.is_number() {
            return Err(xs.blame.bad_item(&item, "numbers"));
        }
        total.apply(Arithmetic::Add, &item, budget)?;
    }
    Ok(total)
}

/// Rounds the number as it is printed, so that 2.675 is a tie although its float is a little less.
fn to_digits(number: f64, digits: i64) -> f64 {
    let digits = digits.clamp(-700, 700);
    let shifted = |number: f64, places: i64| {
        let text = format!("{number:e}");
        let (mantissa, exponent) = text.split_once('e')?;
        format!("{mantissa}e{}", exponent.parse::<i64>().ok()? + places).parse::<f64>().ok()
    };
    let scaled = shifted(number, digits).filter(|scaled| scaled.abs() < 1e15);
    scaled.and_then(|scaled| shifted(scaled.round() + 0.0, -digits)).unwrap_or(number)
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

/// Multiplies by halves, since large products are quickest between factors of a size.
fn product(factors: std::ops::Range<u64>, budget: &Budget) -> Result<UBig> {
    budget.check()?;
    if factors.end - factors.start < 16 {
        return Ok(factors.map(UBig::from).product());
    }
    let middle = factors.start.midpoint(factors.end);
    Ok(product(factors.start..middle, budget)? * product(middle..factors.end, budget)?)
}
