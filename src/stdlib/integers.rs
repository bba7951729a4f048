//! Functions of integers: divisors, counting and modular powers.

use std::f64::consts::LN_2;

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{BitTest, Gcd, SquareRoot, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};
use gardner_base::limits::{self, Limit};

use super::arguments::integer;
use crate::eval::{Arg, Context};
use crate::source::Result;
use crate::syntax::ast::Arithmetic;
use crate::value::{Value, number};

builtins!(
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

    /// The square root of an integer, rounded down.
    #[example("[isqrt(24), isqrt(10^40)]", "[4, 100000000000000000000]")]
    fn isqrt(n: UBig) -> UBig {
        n.sqrt()
    }

    /// The product of the integers from 1 to `n`.
    #[example("factorial(16) // 2", "10461394944000")]
    fn factorial(n: UBig) -> Result<Value> {
        number::integer(permutation_count(usize::try_from(n).unwrap_or(usize::MAX))?.into())
    }

    /// The number of ways to choose `k` things out of `n`.
    #[example("[binomial(52, 5), binomial(3, 4)]", "[2598960, 0]")]
    fn binomial(n: UBig, k: UBig) -> Result<Value> {
        number::integer(combination_count(&n, &k)?.into())
    }

    /// `a ^ b`. With `mod`, it is the remainder of that power, and a negative `b` takes the modular inverse.
    #[example("[pow(2, 10), pow(2, 10^18, mod: 1_000_000_007), pow(3, -1, mod: 7)]", "[1024, 719476260, 5]")]
    fn pow(
        cx: &mut Context,
        a: Arg<Value>,
        b: Arg<Value>,
        #[named] r#mod: Option<Arg<IBig>>,
    ) -> Result<Value> {
        let Some(modulus) = r#mod else {
            if let Some(bad) = [&a, &b].into_iter().find(|operand| !operand.is_number()) {
                return Err(bad.blame.mismatch(bad, "a number"));
            }
            let mut power = a.value;
            return power.apply(Arithmetic::Power, &b, &cx.budget).map(|()| power);
        };
        let (base, (sign, exponent)) = (integer(&a, a.blame)?, integer(&b, b.blame)?.into_parts());
        match (&*modulus).unsigned_abs() {
            size if size.is_zero() => Err(modulus.blame.invalid(0, "a number other than 0")),
            size if size.is_one() => Ok(0.into()),
            size => {
                let ring = ConstDivisor::new(size);
                let (mut power, mut base) = (ring.reduce(1u8), ring.reduce(base));
                if sign == Sign::Negative {
                    base = base.inv().ok_or_else(|| {
                        a.blame.invalid(a.value.clone(), "a number that is coprime to `mod`")
                    })?;
                }
                // One bit at a time, so that a huge power can be stopped.
                for bit in (0..exponent.bit_len()).rev() {
                    cx.budget.check()?;
                    power = if exponent.bit(bit) { power.sqr() * &base } else { power.sqr() };
                }
                let mut remainder = Value::from(power.residue());
                remainder.apply(Arithmetic::Remainder, &modulus.value.into(), &cx.budget).map(|()| remainder)
            }
        }
    }
);

/// `n!`, if it is within the limit on integers.
pub(super) fn permutation_count(n: usize) -> Result<UBig> {
    let bits = libm::lgamma(n as f64 + 1.0) / LN_2;
    if bits > limits::INTEGER_BITS as f64 {
        return Err(Limit::Integer.into());
    }
    Ok(number::product(&UBig::ONE, n))
}

/// `n` choose `k`, if the product that it is computed from is near the limit on integers.
pub(super) fn combination_count(n: &UBig, k: &UBig) -> Result<UBig> {
    if k > n {
        return Ok(UBig::ZERO);
    }
    let fewer = usize::try_from(k.clone().min(n - k)).unwrap_or(usize::MAX);
    let is_within_reach = fewer.saturating_mul(n.bit_len()) <= 2 * limits::INTEGER_BITS;
    if is_within_reach { Ok(number::binomial(n, fewer)) } else { Err(Limit::Integer.into()) }
}
