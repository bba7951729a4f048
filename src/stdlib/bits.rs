//! Functions of the bits of integers. `xor` also takes sets and patterns.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};
use gardner_life::Combine;

use crate::eval::{Arg, Context};
use crate::source::Result;
use crate::value::Value;

builtins!(
    /// The bits of two integers, the items of two sets or the live cells of two patterns that are in exactly one.
    #[example(
        "[xor(0b1100, 0b1010), xor(pattern { OO. }, pattern { .OO }).cells()]",
        "[6, [[0, 0], [2, 0]]]"
    )]
    #[intrinsic(Pair(xor))]
    fn xor(cx: &mut Context, p: Arg<Value>, q: Arg<&Value>) -> Result<Value> {
        match (p.value, q.value) {
            (Value::Pattern(p), Value::Pattern(q)) => Ok(p.combine(q, Combine::Xor, &cx.budget)?.into()),
            (Value::Set(p), Value::Set(q)) => p.symmetric_difference(q, &cx.budget).map(Value::from),
            (first @ (Value::Pattern(_) | Value::Set(_)), other) => {
                Err(q.blame.mismatch(other, &first.described()))
            }
            (first @ (Value::False | Value::True), _) => Err(p
                .blame
                .mismatch(&first, "an integer, a set or a pattern")
                .help("for booleans, write `a != b`")),
            (first, other) => {
                let first = first
                    .to_integer()
                    .ok_or_else(|| p.blame.mismatch(&first, "an integer, a set or a pattern"))?;
                Ok((first ^ other.to_integer().ok_or_else(|| q.blame.mismatch(other, "an integer"))?).into())
            }
        }
    }

    /// How many bits of an integer are 1. The sign is ignored.
    #[example("popcount(0b1011)", "3")]
    #[intrinsic(Unary(popcount))]
    fn popcount(n: IBig) -> usize {
        n.unsigned_abs().count_ones()
    }

    /// How many binary digits an integer has. The sign is ignored, and 0 has none.
    #[example("[bit_length(255), bit_length(256)]", "[8, 9]")]
    fn bit_length(n: IBig) -> usize {
        n.unsigned_abs().bit_len()
    }
);
