//! Functions that go through a sequence item by item.

use dashu_int::UBig;
use gardner_base::Code;

use crate::eval::{Arg, Blame, Callback, Context, Unforced};
use crate::source::{Diagnostic, Result};
use crate::value::{List, Map, Sequence, Value, number};

builtins!(
    /// How many items a sequence has. A string's are characters, and a timeline's are events.
    #[example(r#"[len([4, 5]), len("año"), len(0..10^20)]"#, "[2, 3, 100000000000000000000]")]
    #[intrinsic(Length)]
    fn len(xs: Arg<Unforced>) -> Result<UBig> {
        xs.0.length().ok_or_else(|| match xs.0 {
            Value::Pattern(_) => {
                xs.blame.mismatch(xs.0, Sequence::WANTED).help("`population` counts a pattern's cells")
            }
            other => xs.blame.mismatch(other, Sequence::WANTED),
        })
    }

    /// Calls a function on each item, and returns the list of results.
    #[example("(1..=4).map(n => n * n)", "[1, 4, 9, 16]")]
    fn map(cx: &mut Context, xs: Sequence, f: Callback) -> Result<List> {
        let mut items = xs.into_vec(&cx.budget)?;
        for item in &mut items {
            let result = cx.call(&f, [item.take()])?;
            item.set(result);
        }
        Ok(items.into())
    }

    /// The list of the items for which a function returns true.
    #[example("(1..=9).filter(n => n % 3 == 0)", "[3, 6, 9]")]
    fn filter(cx: &mut Context, xs: Sequence, f: Arg<Callback>) -> Result<List> {
        let mut kept = Vec::new();
        for item in xs {
            if holds(cx, &f, item.clone())? {
                List::push_onto(&mut kept, item, &cx.budget)?;
            }
        }
        Ok(kept.into())
    }

    /// Calls a function on each item, and joins the sequences that it returns into one list.
    #[example("[1, 2].flat_map(n => [n, -n])", "[1, -1, 2, -2]")]
    fn flat_map(cx: &mut Context, xs: Sequence, f: Arg<Callback>) -> Result<List> {
        let mut all = List::default();
        for item in xs {
            let part =
                Sequence::new(cx.call(&f, [item])?).map_err(|other| bad_result(&f, &other, "a sequence"))?;
            let part = part.into_vec(&cx.budget)?;
            all.grow(part.len(), &cx.budget)?.extend(part);
        }
        Ok(all)
    }

    /// Combines the items one by one: `f(f(start, first), second)`, and so on.
    #[example("[3, 1, 4].fold(0, (number, digit) => number * 10 + digit)", "314")]
    fn fold(cx: &mut Context, xs: Sequence, start: Value, f: Callback) -> Result<Value> {
        xs.into_iter().try_fold(start, |so_far, item| cx.call(&f, [so_far, item]))
    }

    /// Whether a function returns true for some item. Without a function, whether some item is true.
    #[example("[1, 2].any(n => n > 1)", "true")]
    fn any(cx: &mut Context, xs: Arg<Sequence>, f: Option<Arg<Callback>>) -> Result<bool> {
        let found = first_that(cx, xs, f.as_ref(), true)?;
        found.map_or(Ok(false), |found| cx.justify(true, |_| Ok(counterexample(&found))))
    }

    /// Whether a function returns true for every item. Without a function, whether every item is true.
    #[example("[1, 2].all(n => n > 1)", "false")]
    fn all(cx: &mut Context, xs: Arg<Sequence>, f: Option<Arg<Callback>>) -> Result<bool> {
        let found = first_that(cx, xs, f.as_ref(), false)?;
        found.map_or(Ok(true), |found| cx.justify(false, |_| Ok(counterexample(&found))))
    }

    /// Counts the items for which a function returns true. Given any other value, it counts the items equal to that.
    #[example(r#"[(1..=9).count(n => n % 2 == 1), "banana".count("a")]"#, "[5, 3]")]
    fn count(cx: &mut Context, xs: Sequence, f: Test) -> Result<u64> {
        if let (Value::Text(text), Test::Equal(Value::Text(part))) = (xs.whole(), &f) {
            return Ok(text.matches(part.as_str()).count() as u64);
        }
        xs.into_iter().try_fold(0, |count, item| {
            cx.budget.check()?;
            let counts = match &f {
                Test::Function(f) => holds(cx, f, item)?,
                Test::Equal(wanted) => item.equals(wanted, &cx.budget)?,
            };
            Ok(count + u64::from(counts))
        })
    }

    /// The first item for which a function returns true, or `none`.
    #[example("(1..10^9).find(n => n * n > 200)", "15")]
    fn find(cx: &mut Context, xs: Arg<Sequence>, f: Arg<Callback>) -> Result<Option<Value>> {
        Ok(first_that(cx, xs, Some(&f), true)?.map(|(_, item)| item))
    }

    /// The index of the first item that equals `x`, or of a substring in a string. It is `none` if there is none.
    #[example(r#"[[4, 5, 4].index_of(4), "glider".index_of("de"), [1].index_of(2)]"#, "[0, 3, none]")]
    fn index_of(cx: &mut Context, xs: Sequence, x: Arg<&Value>) -> Result<Value> {
        Ok(match (xs.whole(), x.value) {
            (Value::Text(text), Value::Text(part)) => {
                text.find(part.as_str()).map(|at| text[..at].chars().count()).into()
            }
            (Value::Text(_), other) => return Err(x.blame.mismatch(other, "a string")),
            (Value::Range(range), x) => {
                number::exact_integer(x).filter(|x| range.contains(x)).map(|x| x - &range.start).into()
            }
            (xs, x) => xs.index_of(x, &cx.budget)?.into(),
        })
    }

    /// The list of the items without repeats, in order of first appearance.
    #[example("[3, 1, 3, 2, 1].unique()", "[3, 1, 2]")]
    fn unique(cx: &mut Context, xs: Sequence) -> Result<List> {
        Ok(tally(cx, xs)?.iter().map(|(item, _)| item.clone()).collect())
    }

    /// A map from each item to how often it occurs, in order of first appearance.
    #[example(r#""banana".tally()"#, "{b: 1, a: 3, n: 2}")]
    fn tally(cx: &mut Context, xs: Sequence) -> Result<Map> {
        let mut counts = Map::default();
        for item in xs {
            cx.budget.check()?;
            let count = counts.entry(&item, &cx.budget)?;
            *count = Value::Int(count.to_i64().unwrap_or(0) + 1);
        }
        Ok(counts)
    }

    /// Groups the items by what a function returns for them, as a map of lists.
    #[example(r#"["ant", "bee", "asp"].group(by: word => word[0])"#, r#"{a: ["ant", "asp"], b: ["bee"]}"#)]
    fn group(cx: &mut Context, xs: Sequence, by: Callback) -> Result<Map> {
        let mut groups = Map::default();
        for item in xs {
            let key = cx.call(&by, [item.clone()])?;
            match groups.entry(&key, &cx.budget)? {
                Value::List(group) => group.grow(1, &cx.budget)?.push(item),
                new => *new = [item].into(),
            }
        }
        Ok(groups)
    }
);

/// What `count` counts by.
enum Test<'a> {
    Function(Arg<'a, Callback<'a>>),
    Equal(Value),
}

impl<'a> crate::eval::FromArgument<'a> for Test<'a> {
    fn from_argument(argument: crate::eval::Argument<'a>) -> Result<Self> {
        match argument.value {
            Value::Function(_) => Arg::from_argument(argument).map(Test::Function),
            _ => Value::from_argument(argument).map(Test::Equal),
        }
    }
}

#[inline]
fn holds(cx: &mut Context, f: &Arg<Callback>, item: Value) -> Result<bool> {
    let result = cx.call(f, [item])?;
    result.to_bool().ok_or_else(|| bad_result(f, &result, "a boolean"))
}

/// The first item whose test comes out as `wanted`, and its index. Without a function, an item is its own test.
fn first_that(
    cx: &mut Context,
    xs: Arg<Sequence>,
    f: Option<&Arg<Callback>>,
    wanted: bool,
) -> Result<Option<(usize, Value)>> {
    for (index, item) in xs.value.enumerate() {
        let truth = match f {
            Some(f) => holds(cx, f, item.clone())?,
            None => item
                .to_bool()
                .ok_or_else(|| xs.blame.bad_item(&item, "booleans, or a function to test with"))?,
        };
        if truth == wanted {
            return Ok(Some((index, item)));
        }
    }
    Ok(None)
}

#[cold]
fn counterexample((index, item): &(usize, Value)) -> Diagnostic {
    Diagnostic::new(
        Code::AssertFailed,
        format!("the first counterexample is {}, at index {index}", item.quoted()),
    )
}

#[cold]
fn bad_result(f: &Arg<Callback>, result: &Value, wanted: &str) -> Diagnostic {
    Diagnostic::new(
        Code::TypeMismatch,
        format!("this function must give {wanted}, not {}", result.described()),
    )
    .label(f.place(), format!("it gave {}", result.brief()))
}

/// The error for a sequence that has no item to give.
#[cold]
pub(super) fn empty(function: &str, blame: &Blame) -> Diagnostic {
    Diagnostic::new(Code::Empty, format!("`{function}` needs at least one item"))
        .label(blame.place.clone(), "this is empty")
}
