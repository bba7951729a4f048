//! Every way to pair up, order or choose items. A long result is a lazy list.

use dashu_int::UBig;
use gardner_base::Budget;

use super::integers::{combination_count, permutation_count};
use super::reshaping::sequences;
use crate::eval::{Context, Rest};
use crate::source::Result;
use crate::syntax::ast::Arithmetic;
use crate::value::{Arrangement, LazyList, List, Sequence, Value};

builtins!(
    /// The Cartesian product: a list for each way to take one item from every sequence. The last changes fastest.
    ///
    /// `repeat` uses the sequences so many times over.
    ///
    /// Like `permutations` and `combinations`, it makes the items of a long result only when they are needed.
    #[example(r#"product(0..2, "ab")"#, r#"[[0, "a"], [0, "b"], [1, "a"], [1, "b"]]"#)]
    fn product(
        cx: &mut Context,
        xs: Sequence,
        others: Rest,
        #[named(default = 1)] repeat: usize,
    ) -> Result<Value> {
        let factors = sequences(xs, others)?;
        if repeat == 0 {
            return Ok(List::from_iter([List::default()]).into());
        }
        let total = factors.len().saturating_mul(repeat);
        List::reserve((total as u64).saturating_mul(2), &cx.budget)?;
        let mut count =
            Value::from(factors.iter().flat_map(|factor| factor.whole().length()).product::<UBig>());
        count.apply(Arithmetic::Power, &repeat.into(), &cx.budget)?;
        let count = count.to_integer().unwrap_or_default().into_parts().1;
        let sources = if count.is_zero() { Vec::new() } else { indexable(factors, &cx.budget)? };
        let sources = sources.into_iter().cycle().take(total).collect();
        LazyList::new(Arrangement::Product, sources, count).into_value(&cx.budget)
    }

    /// Every order of the items, starting with the one given.
    #[example("permutations(1..=3).take(3)", "[[1, 2, 3], [1, 3, 2], [2, 1, 3]]")]
    fn permutations(cx: &mut Context, xs: Sequence) -> Result<Value> {
        List::reserve(xs.total(), &cx.budget)?;
        let count = permutation_count(xs.total() as usize)?;
        arrangements(Arrangement::Permutations, xs, count, &cx.budget)
    }

    /// Every choice of `k` of the items. Each keeps the items in their original order.
    #[example("combinations(1..=3, 2)", "[[1, 2], [1, 3], [2, 3]]")]
    fn combinations(cx: &mut Context, xs: Sequence, k: usize) -> Result<Value> {
        let count = combination_count(&xs.whole().length().unwrap_or_default(), &k.into())?;
        List::reserve(if count.is_zero() { 0 } else { k as u64 }, &cx.budget)?;
        arrangements(Arrangement::Combinations(k), xs, count, &cx.budget)
    }
);

fn arrangements(kind: Arrangement, xs: Sequence, count: UBig, budget: &Budget) -> Result<Value> {
    let sources = if count.is_zero() { Vec::new() } else { indexable(vec![xs], budget)? };
    LazyList::new(kind, sources, count).into_value(budget)
}

/// The sequences as values in which any item can be found at once.
fn indexable(sequences: Vec<Sequence>, budget: &Budget) -> Result<Vec<Value>> {
    let indexable = |xs: Sequence| match xs.whole() {
        Value::List(_) | Value::Range(_) if xs.total() < u64::MAX => Ok(xs.whole().clone()),
        _ => xs.into_vec(budget).map(|items| List::from(items).into()),
    };
    sequences.into_iter().map(indexable).collect()
}
