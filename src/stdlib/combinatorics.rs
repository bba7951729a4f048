//! Every way to pair up, order or choose items.

use super::reshaping::{rows_of, sequences};
use crate::eval::{Context, Rest};
use crate::permutation::next_permutation;
use crate::source::Result;
use crate::value::{List, Sequence, Value};

builtins!(
    /// The Cartesian product: a list for each way to take one item from every sequence, the last changing fastest.
    #[example(r#"product(0..2, "ab")"#, r#"[[0, "a"], [0, "b"], [1, "a"], [1, "b"]]"#)]
    fn product(cx: &mut Context, xs: Sequence, others: Rest) -> Result<List> {
        let factors = sequences(xs, others)?;
        let rows = factors.iter().map(Sequence::total).fold(1, u64::saturating_mul);
        if rows == 0 {
            return Ok(List::default());
        }
        let factors: Vec<Vec<Value>> =
            factors.into_iter().map(|xs| xs.into_vec(&cx.budget)).collect::<Result<_>>()?;
        let mut picks = vec![0; factors.len()];
        rows_of(rows, factors.len(), &cx.budget, || {
            let row = factors.iter().zip(&picks).map(|(items, &pick)| items[pick].clone()).collect();
            for (pick, items) in picks.iter_mut().zip(&factors).rev() {
                *pick = (*pick + 1) % items.len();
                if *pick > 0 {
                    break;
                }
            }
            row
        })
    }

    /// Every order of the items, starting with the one given.
    #[example("permutations(1..=3).take(3)", "[[1, 2, 3], [1, 3, 2], [2, 1, 3]]")]
    fn permutations(cx: &mut Context, xs: Sequence) -> Result<List> {
        let items = xs.into_vec(&cx.budget)?;
        let rows = (1..=items.len() as u64).fold(1, u64::saturating_mul);
        let mut order: Vec<usize> = (0..items.len()).collect();
        rows_of(rows, items.len(), &cx.budget, || {
            let row = picked(&items, &order);
            next_permutation(&mut order);
            row
        })
    }

    /// Every choice of `k` of the items, each in the order given.
    #[example("combinations(1..=3, 2)", "[[1, 2], [1, 3], [2, 3]]")]
    fn combinations(cx: &mut Context, xs: Sequence, k: usize) -> Result<List> {
        let items = xs.into_vec(&cx.budget)?;
        let Some(spare) = items.len().checked_sub(k) else { return Ok(List::default()) };
        let mut picks: Vec<usize> = (0..k).collect();
        rows_of(binomial(items.len() as u64, k.min(spare) as u64), k, &cx.budget, || {
            let row = picked(&items, &picks);
            if let Some(last) = (0..k).rfind(|&place| picks[place] < place + spare) {
                let next = picks[last] + 1;
                picks[last..].iter_mut().zip(next..).for_each(|(pick, index)| *pick = index);
            }
            row
        })
    }
);

fn picked(items: &[Value], picks: &[usize]) -> List {
    picks.iter().map(|&pick| items[pick].clone()).collect()
}

/// `n` choose `k`, or `u64::MAX` if that is more.
fn binomial(n: u64, k: u64) -> u64 {
    let step = |ways: u64, taken: u64| {
        u64::try_from(u128::from(ways) * u128::from(n - taken) / u128::from(taken + 1))
    };
    (0..k).try_fold(1, step).unwrap_or(u64::MAX)
}
