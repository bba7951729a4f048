//! Says where two large values differ, for a failed assertion.

use gardner_base::Budget;
use gardner_life::{Combine, Pattern};
use gardner_puzzle::Board;

use super::{Sequence, Value};
use crate::source::{Result, counted};
use crate::syntax;

/// How many characters of a string are shown on each side of the first difference.
const CONTEXT: usize = 16;

/// The first place where two unequal values differ, and what each has there.
pub(crate) struct Difference {
    /// The indices and fields that lead to it, as source.
    pub path: String,
    pub left: String,
    pub right: String,
}

impl Value {
    /// Gives `None` if the two have no parts in common to look into.
    pub fn difference(&self, other: &Value, budget: &Budget) -> Result<Option<Difference>> {
        let here = |[left, right]: [String; 2]| Some(Difference { path: String::new(), left, right });
        Ok(match (self, other) {
            (Value::Text(a), Value::Text(b)) if a.characters().max(b.characters()) > 2 * CONTEXT => {
                here(texts(a, b))
            }
            (Value::Board(a), Value::Board(b)) => boards(a, b).and_then(here),
            (Value::Pattern(a), Value::Pattern(b)) => patterns(a, b, budget)?.and_then(here),
            (Value::Set(a), Value::Set(b)) => {
                let [mut only_a, mut only_b] = [a.clone(), b.clone()];
                only_a.subtract(b, budget)?;
                only_b.subtract(a, budget)?;
                here([only_a, only_b].map(|only| match only.iter().next() {
                    Some(first) if only.len() == 1 => format!("the only one with {}", first.brief()),
                    Some(first) => format!("the only one with {} and {} more", first.brief(), only.len() - 1),
                    None => "a subset of the other".to_owned(),
                }))
            }
            (Value::Map(a), Value::Map(b)) => {
                for (key, _) in a.iter().chain(b.iter()) {
                    let step = match key {
                        Value::Text(name) if name.len() < 4 * CONTEXT && syntax::is_word(name) => {
                            format!(".{}", &**name)
                        }
                        _ => format!("[{}]", key.brief()),
                    };
                    if let Some(found) = parts(|| step, [a.get(key, budget)?, b.get(key, budget)?], budget)? {
                        return Ok(Some(found));
                    }
                }
                None
            }
            (Value::List(_) | Value::Lazy(_), Value::List(_) | Value::Lazy(_))
            | (Value::Timeline(_), Value::Timeline(_)) => sequences(self, other, budget)?,
            _ => None,
        })
    }
}

fn sequences(a: &Value, b: &Value, budget: &Budget) -> Result<Option<Difference>> {
    let (Ok(mut a), Ok(mut b)) = (Sequence::new(a.clone()), Sequence::new(b.clone())) else {
        return Ok(None);
    };
    // An event is a timeline of one event, so there is nothing further in.
    if matches!(a.whole(), Value::Timeline(_)) && a.total().max(b.total()) == 1 {
        return Ok(None);
    }
    for index in 0..a.total().max(b.total()) {
        budget.check()?;
        if let Some(found) = parts(|| format!("[{index}]"), [a.next().as_ref(), b.next().as_ref()], budget)? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

fn parts(
    step: impl FnOnce() -> String,
    pair: [Option<&Value>; 2],
    budget: &Budget,
) -> Result<Option<Difference>> {
    let inner = match pair {
        [Some(a), Some(b)] if a.equals(b, budget)? => return Ok(None),
        [Some(a), Some(b)] => a.difference(b, budget)?,
        _ => None,
    };
    let [left, right] = pair.map(|part| part.map_or_else(|| "missing".to_owned(), Value::brief));
    let found = inner.unwrap_or(Difference { path: String::new(), left, right });
    Ok(Some(Difference { path: step() + &found.path, ..found }))
}

fn texts(a: &str, b: &str) -> [String; 2] {
    let same = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    let start = same.saturating_sub(CONTEXT);
    [a, b].map(|text| {
        let around: String = text.chars().skip(start).take(2 * CONTEXT).collect();
        format!("{} around character {same}", Value::from(around).quoted())
    })
}

fn boards(a: &Board, b: &Board) -> Option<[String; 2]> {
    if (a.width(), a.height()) != (b.width(), b.height()) {
        return Some([a, b].map(|board| format!("a {}×{} board", board.width(), board.height())));
    }
    let cell = a.tiles().iter().zip(b.tiles()).position(|(a, b)| a != b)?;
    let place = format!("in row {}, column {}", cell / a.width() + 1, cell % a.width() + 1);
    Some([a, b].map(|board| match board.tiles()[cell] {
        0 => format!("a board with the blank {place}"),
        tile => format!("a board with {tile} {place}"),
    }))
}

fn patterns(a: &Pattern, b: &Pattern, budget: &Budget) -> Result<Option<[String; 2]>> {
    if a.rule() != b.rule() {
        return Ok(Some([a, b].map(|pattern| format!("a pattern under {}", pattern.rule()))));
    }
    let extra = [a.combine(b, Combine::Difference, budget)?, b.combine(a, Combine::Difference, budget)?];
    let describe = |extra: &Pattern| match extra.cells().and_then(|mut cells| cells.next()) {
        Some((x, y, _)) => {
            format!(
                "a pattern with {} that the other lacks, from ({x}, {y})",
                counted(extra.population(), "cell")
            )
        }
        None => "a pattern with no cell that the other lacks".to_owned(),
    };
    if extra.iter().any(|extra| !extra.population().is_zero()) {
        return Ok(Some(extra.each_ref().map(describe)));
    }
    // The same cells are alive, so some differ in state.
    for ((x, y, first), (_, _, second)) in
        a.cells().into_iter().flatten().zip(b.cells().into_iter().flatten())
    {
        budget.check()?;
        if first != second {
            return Ok(Some(
                [first, second].map(|state| format!("a pattern with state {state} at ({x}, {y})")),
            ));
        }
    }
    Ok(None)
}
