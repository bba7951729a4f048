//! Sorting, and the least and the greatest.

use std::cmp::Ordering;

use gardner_base::Budget;

use crate::eval::{Arg, Callback, Context, Rest};
use crate::source::Result;
use crate::value::{List, Sequence, Value, number};

builtins!(
    /// The items in order, or in the order of what `by` returns for each. Equal items keep their order.
    #[example(r#"["pear", "fig", "kiwi"].sort(by: len, descending: true)"#, r#"["pear", "kiwi", "fig"]"#)]
    fn sort(
        cx: &mut Context,
        xs: Sequence,
        #[named] by: Option<Callback>,
        #[named(default = false)] descending: bool,
    ) -> Result<List> {
        let mut list = xs.into_list(&cx.budget)?;
        let items = list.items_mut();
        List::reserve(2 * items.len() as u64, &cx.budget)?;
        let keys_by = |by| items.iter().map(|item| cx.call(by, [item.clone()])).collect::<Result<Vec<_>>>();
        let mut keys = by.as_ref().map(keys_by).transpose()?;
        // Reversing both before and after keeps equal items in their order.
        if descending {
            keys.iter_mut().for_each(|keys| keys.reverse());
            items.reverse();
        }
        if keys.is_none()
            && let Some(mut numbers) = machine_integers(items)
        {
            numbers.sort_unstable();
            items.iter_mut().zip(numbers).for_each(|(item, number)| item.set(Value::Int(number)));
        } else if keys.is_none()
            && let Some(order) = infallible_order(items)
        {
            items.sort_by(order);
        } else {
            let order = sorted_indices(keys.as_deref().unwrap_or(items), &cx.budget)?;
            list = order.into_iter().map(|index| items[index].take()).collect();
        }
        if descending {
            list.items_mut().reverse();
        }
        Ok(list)
    }

    /// The smallest item of a sequence, or of several values. `by` gives the key to compare. The first wins a tie.
    #[example("[min(3, 1, 2), [-5, 2].min(by: abs)]", "[1, 2]")]
    #[intrinsic(Fold(min))]
    fn min(cx: &mut Context, xs: Arg<Value>, others: Rest, #[named] by: Option<Callback>) -> Result<Value> {
        extreme(cx, xs, others, by, Ordering::Less)
    }

    /// The largest item of a sequence, or of several values. `by` gives the key to compare. The first wins a tie.
    #[example("[max(3, 1, 2), [-5, 2].max(by: abs)]", "[3, -5]")]
    #[intrinsic(Fold(max))]
    fn max(cx: &mut Context, xs: Arg<Value>, others: Rest, #[named] by: Option<Callback>) -> Result<Value> {
        extreme(cx, xs, others, by, Ordering::Greater)
    }
);

fn extreme(
    cx: &mut Context,
    xs: Arg<Value>,
    others: Rest,
    by: Option<Callback>,
    wanted: Ordering,
) -> Result<Value> {
    let name = if wanted.is_lt() { "min" } else { "max" };
    let best = if others.values.is_empty() {
        let xs = Sequence::new(xs.value)
            .map_err(|one| xs.blame.mismatch(&one, "a sequence, or several values"))?;
        best(cx, xs, by, wanted)?
    } else {
        best(cx, [xs.value].into_iter().chain(others.values), by, wanted)?
    };
    best.ok_or_else(|| super::sequences::empty(name, &xs.blame))
}

fn best(
    cx: &mut Context,
    items: impl Iterator<Item = Value>,
    by: Option<Callback>,
    wanted: Ordering,
) -> Result<Option<Value>> {
    let mut best: Option<(Value, Value)> = None;
    for item in items {
        cx.budget.check()?;
        let key = by.as_ref().map_or_else(|| Ok(item.clone()), |by| cx.call(by, [item.clone()]))?;
        if best.as_ref().map_or(Ok(wanted), |(best, _)| key.order(best, &cx.budget))? == wanted {
            best = Some((key, item));
        }
    }
    Ok(best.map(|(_, item)| item))
}

fn machine_integers(values: &[Value]) -> Option<Vec<i64>> {
    let mut numbers = Vec::with_capacity(values.len());
    for value in values {
        let Value::Int(number) = value else { return None };
        numbers.push(*number);
    }
    Some(numbers)
}

/// How to compare some values, if they are all strings or all floats.
fn infallible_order(values: &[Value]) -> Option<impl Fn(&Value, &Value) -> Ordering + use<>> {
    let are_alike = values.iter().all(|value| matches!(value, Value::Text(_)))
        || values.iter().all(|value| matches!(value, Value::Float(_)));
    are_alike.then_some(|a: &Value, b: &Value| match (a, b) {
        (Value::Text(a), Value::Text(b)) => a.order(b),
        _ => number::quick_order(a, b).unwrap_or(Ordering::Equal),
    })
}

/// The indices of some keys, in their stable order.
fn sorted_indices(keys: &[Value], budget: &Budget) -> Result<Vec<usize>> {
    if let Some(numbers) = machine_integers(keys) {
        let mut pairs: Vec<(i64, usize)> = numbers.into_iter().zip(0..).collect();
        pairs.sort_unstable();
        return Ok(pairs.into_iter().map(|(_, index)| index).collect());
    }
    if let Some(order) = infallible_order(keys) {
        let mut indices: Vec<usize> = (0..keys.len()).collect();
        indices.sort_by(|&a, &b| order(&keys[a], &keys[b]));
        return Ok(indices);
    }
    // A merge sort of our own, since a comparison can fail and the standard library's cannot stop.
    let (mut from, mut to): (Vec<usize>, Vec<usize>) =
        ((0..keys.len()).collect(), Vec::with_capacity(keys.len()));
    let mut width = 1;
    while width < keys.len() {
        for run in from.chunks(2 * width) {
            let (mut left, mut right) = run.split_at(width.min(run.len()));
            while let ([a, ..], [b, ..]) = (left, right) {
                budget.check()?;
                let side = if keys[*a].order(&keys[*b], budget)?.is_le() { &mut left } else { &mut right };
                to.extend(side.split_off_first());
            }
            to.extend(left.iter().chain(right));
        }
        std::mem::swap(&mut from, &mut to);
        to.clear();
        width *= 2;
    }
    Ok(from)
}
