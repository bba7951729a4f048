//! Every way to pair up, order or choose items. A long result is a lazy list.

use dashu_int::UBig;
use gardner_base::Budget;

use super::integers::{combination_count, permutation_count};
use super::reshaping::sequences;
use crate::eval::{Context, Rest};
use crate::source::Result;
use crate::value::{Arrangement, LazyList, List, Sequence, Value};

/// Up to so many rows are simply made.
const FEW_ROWS: u16 = 1000;

builtins!(
    /// The Cartesian product: a list for each way to take one item from every sequence. The last changes fastest.
    ///
    /// Like `permutations` and `combinations`, it makes the items of a long result only when they are needed.
    #[example(r#"product(0..2, "ab")"#, r#"[[0, "a"], [0, "b"], [1, "a"], [1, "b"]]"#)]
    fn product(cx: &mut Context, xs: Sequence, others: Rest) -> Result<Value> {
        let factors = sequences(xs, others)?;
        let count: UBig = factors.iter().flat_map(|factor| factor.whole().length()).product();
        arrangements(Arrangement::Product, factors, count, &cx.budget)
    }

    /// Every order of the items, starting with the one given.
    #[example("permutations(1..=3).take(3)", "[[1, 2, 3], [1, 3, 2], [2, 1, 3]]")]
    fn permutations(cx: &mut Context, xs: Sequence) -> Result<Value> {
        List::reserve(xs.total(), &cx.budget)?;
        let count = permutation_count(xs.total() as usize)?;
        arrangements(Arrangement::Permutations, vec![xs], count, &cx.budget)
    }

    /// Every choice of `k` of the items. Each keeps the items in their original order.
    #[example("combinations(1..=3, 2)", "[[1, 2], [1, 3], [2, 3]]")]
    fn combinations(cx: &mut Context, xs: Sequence, k: usize) -> Result<Value> {
        let count = combination_count(&xs.whole().length().unwrap_or_default(), &k.into())?;
        List::reserve(if count.is_zero() { 0 } else { k as u64 }, &cx.budget)?;
        arrangements(Arrangement::Combinations(k), vec![xs], count, &cx.budget)
    }
);

fn arrangements(kind: Arrangement, sources: Vec<Sequence>, count: UBig, budget: &Budget) -> Result<Value> {
    if count.is_zero() {
        return Ok(List::default().into());
    }
    let indexable = |xs: Sequence| match xs.whole() {
        Value::List(_) | Value::Range(_) if xs.total() < u64::MAX => Ok(xs.whole().clone()),
        _ => xs.into_vec(budget).map(|items| List::from(items).into()),
    };
    let lazy = LazyList::new(kind, sources.into_iter().map(indexable).collect::<Result<_>>()?, count);
    Ok(if lazy.length <= FEW_ROWS.into() { lazy.to_list(budget)?.into() } else { lazy.into() })
}
