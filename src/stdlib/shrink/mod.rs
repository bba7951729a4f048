//! Finds a simplest value of which something is true, such as an input that a program gets wrong.

mod parts;
mod search;
mod tree;

use gardner_base::Code;

use self::parts::Table;
use self::tree::Part;
use crate::eval::{Arg, Callback, Context};
use crate::source::{Diagnostic, Result, Severity};
use crate::value::{Map, Value};

/// The most parts of a value whose verdict is remembered. Larger ones are seldom tried twice.
const REMEMBERED: usize = 100;

builtins!(
    /// A simplest value like `x` for which `f` is still true.
    ///
    /// At any depth, it deletes items, events, characters, keys and live cells, joins neighbouring lists, moves
    /// numbers towards 0, and moves boards towards the goal. The same `x` and `f` always give the same result.
    ///
    /// It is an error unless `f(x)` is true. After that, an error in `f` counts as false.
    #[example("shrink([5, 812, -3, 970], xs => xs.any(x => x >= 900))", "[900]")]
    fn shrink(cx: &mut Context, x: Arg<&Value>, f: Callback) -> Result<Value> {
        let refusal = match cx.call(&f, [x.value.clone()]) {
            Ok(Value::True) => None,
            Ok(other) => Some(Diagnostic::new(Code::InvalidValue, format!("it gives {}", other.brief()))),
            Err(error) if error.severity() == Severity::Error => {
                let message = format!("it fails: {}", error.message());
                Some(error.recast(Code::InvalidValue, message))
            }
            Err(stop) => return Err(stop),
        };
        if let Some(refusal) = refusal {
            let message =
                format!("`shrink` needs a value for which the function is true, but {}", refusal.message());
            return Err(refusal.recast(Code::InvalidValue, message).label(x.place(), "for this value"));
        }
        let mut table = Table::default();
        let start = table.take_apart(x.value, 0, cx)?;
        let simplest =
            search::simplest(start, Property { cx, f: &f, table: &table, verdicts: Map::default() })?;
        table.build(&simplest, &cx.budget)
    }
);

/// What is to stay true.
struct Property<'a, 'b> {
    cx: &'a mut Context<'b>,
    f: &'a Callback<'a>,
    table: &'a Table,
    /// The function may run a program, so it is worth not asking twice.
    verdicts: Map,
}

impl Property<'_, '_> {
    fn holds(&mut self, candidate: &Part) -> Result<bool> {
        self.cx.budget.check()?;
        let Some(value) = caught(self.table.build(candidate, &self.cx.budget))? else { return Ok(false) };
        let key = (candidate.size() <= REMEMBERED).then(|| value.clone());
        if let Some(key) = &key
            && let Ok(Some(verdict)) = self.verdicts.get(key, &self.cx.budget)
        {
            return Ok(matches!(verdict, Value::True));
        }
        let holds = matches!(caught(self.cx.call(self.f, [value]))?, Some(Value::True));
        if let Some(key) = key {
            caught(self.verdicts.insert(key, holds.into(), &self.cx.budget))?;
        }
        Ok(holds)
    }
}

/// Drops an error that `try` would catch.
fn caught<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(stop) if stop.severity() != Severity::Error => Err(stop),
        result => Ok(result.ok()),
    }
}
