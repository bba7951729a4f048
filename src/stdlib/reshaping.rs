//! Functions that cut, turn and pair up sequences. A string stays a string, and a timeline a timeline.

use dashu_int::{IBig, UBig};
use gardner_base::Budget;

use crate::eval::{Arg, Blame, Context, Rest};
use crate::source::Result;
use crate::value::{Arrangement, List, Progression, Sequence, TimelineValue, Value};

builtins!(
    /// The items from last to first.
    #[example(r#"[reverse(1..=3), reverse("live")]"#, r#"[[3, 2, 1], "evil"]"#)]
    fn reverse(cx: &mut Context, xs: Sequence) -> Result<Value> {
        Ok(match xs.whole() {
            whole if let Some(terms) = Progression::of(whole) => {
                let (length, last) = (terms.length.clone(), IBig::from(terms.length.clone()) - 1);
                terms.select(last, IBig::NEG_ONE, length).into_list(Arrangement::Progression, &cx.budget)?
            }
            Value::Text(text) => text.chars().rev().collect::<String>().into(),
            Value::Timeline(timeline) => {
                TimelineValue::from_iter(timeline.iter().rev()).starting_as(timeline).into()
            }
            _ => {
                let mut items = xs.into_vec(&cx.budget)?;
                items.reverse();
                List::from(items).into()
            }
        })
    }

    /// The first `n` items, or all if there are fewer.
    #[example("(1..10^18).take(3)", "[1, 2, 3]")]
    fn take(cx: &mut Context, xs: Sequence, n: UBig) -> Result<Value> {
        match xs.whole() {
            Value::Map(_) | Value::Set(_) => {
                Ok(List::from_iter(xs.take(n.try_into().unwrap_or(usize::MAX))).into())
            }
            whole => part(whole, None, Some(n.into()), &cx.budget),
        }
    }

    /// All but the first `n` items.
    #[example("[5, 6, 7].skip(1)", "[6, 7]")]
    fn skip(cx: &mut Context, xs: Sequence, n: UBig) -> Result<Value> {
        if let Some(terms) = Progression::of(xs.whole()) {
            let left = &terms.length - n.clone().min(terms.length.clone());
            return terms.select(n.into(), IBig::ONE, left).into_list(Arrangement::Progression, &cx.budget);
        }
        part(&sliceable(xs, &cx.budget)?, Some(n.into()), None, &cx.budget)
    }

    /// Splits a sequence into pieces of `size` items. The last may be shorter.
    #[example("(1..=5).chunks(2)", "[[1, 2], [3, 4], [5]]")]
    fn chunks(cx: &mut Context, xs: Sequence, size: Arg<u64>) -> Result<List> {
        let (total, size) = (xs.total(), size.positive()?);
        List::reserve(total.saturating_add(total.div_ceil(size).saturating_mul(6)), &cx.budget)?;
        let whole = sliceable(xs, &cx.budget)?;
        let chunk = |index: u64| {
            let start = IBig::from(index * size);
            part(&whole, Some(start.clone()), Some(start + size), &cx.budget)
        };
        (0..total.div_ceil(size)).map(chunk).collect()
    }

    /// The list of every run of `n` neighbouring items.
    #[example(
        r#"[windows(1..=4, 3), windows("life", 2)]"#,
        r#"[[[1, 2, 3], [2, 3, 4]], ["li", "if", "fe"]]"#
    )]
    fn windows(cx: &mut Context, xs: Sequence, n: Arg<u64>) -> Result<List> {
        let size = n.positive()?;
        let count = xs.total().saturating_sub(size - 1);
        let words = if matches!(xs.whole(), Value::Text(_)) { size / 16 } else { size };
        List::reserve(count.saturating_mul(words.saturating_add(6)), &cx.budget)?;
        let whole = sliceable(xs, &cx.budget)?;
        (0..count)
            .map(|start| part(&whole, Some(start.into()), Some((start + size).into()), &cx.budget))
            .collect()
    }

    /// The list of the first item and every `n`th one after it.
    ///
    /// Like `reverse`, `skip` and `enumerate`, it makes the items of a long range only when they are needed.
    #[example("(0..10).step_by(3)", "[0, 3, 6, 9]")]
    fn step_by(cx: &mut Context, xs: Sequence, n: Arg<u64>) -> Result<Value> {
        let step = UBig::from(n.positive()?);
        let count = (xs.whole().length().unwrap_or_default() + &step - 1u8) / &step;
        if let Some(terms) = Progression::of(xs.whole()) {
            return terms
                .select(IBig::ZERO, step.into(), count)
                .into_list(Arrangement::Progression, &cx.budget);
        }
        let count = u64::try_from(count).unwrap_or(u64::MAX);
        List::reserve(count, &cx.budget)?;
        let whole = sliceable(xs, &cx.budget)?;
        let item = |index: u64| {
            cx.budget.check()?;
            whole.index(&(index * &step).into(), &cx.budget)
        };
        (0..count).map(item).collect::<Result<List>>().map(Value::from)
    }

    /// A list of `height` rows, each of which is a list of `width` copies of a value.
    #[example("grid(3, 2, 0)", "[[0, 0, 0], [0, 0, 0]]")]
    fn grid(cx: &mut Context, width: usize, height: usize, value: Value) -> Result<List> {
        List::reserve((width as u64).saturating_add(1).saturating_mul(height.max(1) as u64), &cx.budget)?;
        let row = Value::from(List::repeat(&value, width));
        Ok(vec![row; height].into())
    }

    /// A sequence repeated `n` times, or a list of `n` copies of any other value.
    #[example(r#"[repeat([1, 2], 2), repeat("-", 3), repeat(0, 2)]"#, r#"[[1, 2, 1, 2], "---", [0, 0]]"#)]
    fn repeat(cx: &mut Context, xs: Value, n: UBig) -> Result<Value> {
        let times = |length: usize| if length == 0 { 0 } else { usize::try_from(&n).unwrap_or(usize::MAX) };
        let total = |length: usize| length.saturating_mul(times(length));
        let items = match Sequence::new(xs) {
            Ok(xs) => match xs.whole() {
                Value::Text(text) => {
                    cx.budget.reserve(total(text.len()) as u64)?;
                    return Ok(text.repeat(times(text.len())).into());
                }
                Value::Timeline(timeline) => {
                    let length = timeline.events().len();
                    TimelineValue::reserve(total(length) as u64, &cx.budget)?;
                    let events = (0..times(length)).flat_map(|_| timeline.iter());
                    return Ok(TimelineValue::from_iter(events).starting_as(timeline).into());
                }
                _ => xs.into_vec(&cx.budget)?,
            },
            Err(item) => vec![item],
        };
        List::reserve(total(items.len()) as u64, &cx.budget)?;
        if let [only] = &items[..] {
            return Ok(List::repeat(only, times(1)).into());
        }
        let mut all = Vec::with_capacity(total(items.len()));
        (0..times(items.len())).for_each(|_| all.extend_from_slice(&items));
        Ok(List::from(all).into())
    }

    /// Pairs up the items of several sequences. It stops at the end of the shortest. `transpose` takes a list of them.
    #[example(r#"zip([1, 2, 3], "ab")"#, r#"[[1, "a"], [2, "b"]]"#)]
    fn zip(cx: &mut Context, xs: Sequence, others: Rest) -> Result<List> {
        zipped(sequences(xs, others)?, &cx.budget)
    }

    /// The list of `[index, item]` for each item.
    #[example(r#"enumerate("ab")"#, r#"[[0, "a"], [1, "b"]]"#)]
    fn enumerate(cx: &mut Context, xs: Sequence) -> Result<Value> {
        if let Some(terms) = Progression::of(xs.whole()) {
            return terms.into_list(Arrangement::Enumeration, &cx.budget);
        }
        let rows = xs.total();
        let mut pairs = (0..).map(Value::Int).zip(xs);
        let pair = || pairs.next().into_iter().flat_map(<[Value; 2]>::from).collect();
        rows_of(rows, 2, &cx.budget, pair).map(Value::from)
    }
);

fn zipped(mut all: Vec<Sequence>, budget: &Budget) -> Result<List> {
    let rows = all.iter().map(Sequence::total).min().unwrap_or(0);
    rows_of(rows, all.len(), budget, || all.iter_mut().flat_map(Iterator::next).collect())
}

/// The columns of some rows, as far as the shortest row goes.
pub(super) fn transposed(rows: &List, blame: Blame<'_>, budget: &Budget) -> Result<List> {
    let row =
        |row: &Value| Sequence::new(row.clone()).map_err(|other| blame.bad_item(&other, "a list of rows"));
    zipped(rows.iter().map(row).collect::<Result<_>>()?, budget)
}

/// A list of so many short lists, if they fit in memory.
fn rows_of(rows: u64, width: usize, budget: &Budget, mut row: impl FnMut() -> List) -> Result<List> {
    const OVERHEAD: u64 = 5;
    List::reserve(rows.saturating_mul((width as u64).saturating_add(OVERHEAD)), budget)?;
    let mut all = Vec::with_capacity(rows as usize);
    for _ in 0..rows {
        budget.check()?;
        all.push(row().into());
    }
    Ok(all.into())
}

/// Several arguments that must all be sequences.
pub(super) fn sequences(first: Sequence, mut others: Rest) -> Result<Vec<Sequence>> {
    let values = std::mem::take(&mut others.values).into_iter().enumerate();
    let sequence =
        |(index, value)| Sequence::new(value).map_err(|v| others.blame(index).mismatch(&v, Sequence::WANTED));
    [Ok(first)].into_iter().chain(values.map(sequence)).collect()
}

/// The sequence as a value that can be sliced, which a map or a set cannot.
fn sliceable(xs: Sequence, budget: &Budget) -> Result<Value> {
    match xs.whole() {
        Value::Map(_) | Value::Set(_) => Ok(List::from(xs.into_vec(budget)?).into()),
        whole => Ok(whole.clone()),
    }
}

/// A slice, which of a range is a list.
fn part(whole: &Value, start: Option<IBig>, end: Option<IBig>, budget: &Budget) -> Result<Value> {
    budget.check()?;
    match Sequence::new(whole.slice(start.as_ref(), end.as_ref(), false, budget)?) {
        Ok(part) if matches!(whole, Value::Range(_)) => Ok(List::from(part.into_vec(budget)?).into()),
        Ok(part) => Ok(part.whole().clone()),
        Err(part) => Ok(part),
    }
}
