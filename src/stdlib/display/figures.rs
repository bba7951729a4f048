//! Tables and plots, from lists and maps.

use indexmap::IndexSet;

use crate::Budget;
use crate::eval::{Arg, Blame, Context};
use crate::picture::{Cell, Figure, Plot, Series, Table};
use crate::source::Result;
use crate::value::{Map, Sequence, Value};

builtins!(
    /// A table with a row for each map in a list, and a column for each key.
    ///
    /// It prints, and saves as `.csv` or a picture. One map alone, such as `tally` gives, has a row for each
    /// key. A missing field or `none` leaves its cell empty.
    #[example(r#"table([{name: "acorn", cells: 7}])"#, "name   cells\n─────  ─────\nacorn      7")]
    fn table(cx: &mut Context, rows: Arg<&Value>) -> Result<Figure> {
        let maps = match rows.value {
            Value::Map(map) => return Ok(Figure::Table(pairs(map, &cx.budget)?)),
            Value::List(list) => list.iter().map(|row| match row {
                Value::Map(map) => Ok(map),
                other => Err(rows.blame.bad_item(other, "a list of maps")),
            }),
            other => return Err(rows.blame.mismatch(other, "a list of maps")),
        };
        Ok(Figure::Table(records(&maps.collect::<Result<Vec<_>>>()?, &cx.budget)?))
    }

    /// A line through numbers, the first at x = 0, or through `[x, y]` pairs.
    ///
    /// It prints, and saves as `.csv` or a picture. A map from names to such lists gives a line for each. A
    /// map from x to y, such as a `tally` of numbers, is one line.
    #[example(r#"save(plot([3, 1, 4]), "p.csv"); read("p.csv").lines()"#, r#"["x,y", "0,3", "1,1", "2,4"]"#)]
    fn plot(cx: &mut Context, numbers: Arg<&Value>, #[named] title: Option<&str>) -> Result<Figure> {
        let line =
            |name, value: &Value| Ok(Series { name, points: points(value, numbers.blame, &cx.budget)? });
        let series = match numbers.value {
            Value::Map(map) if map.iter().all(|(_, y)| y.is_number()) => {
                if let Some((key, _)) = map.iter().find(|(key, _)| !key.is_number()) {
                    let error = numbers.blame.bad_item(key, "a map's keys to be numbers");
                    return Err(
                        error.help("`table` shows counts by name, and `plot(values(…))` draws them in order")
                    );
                }
                let mut series = line(None, numbers.value)?;
                series.points.sort_by(|a, b| a[0].total_cmp(&b[0]));
                vec![series]
            }
            Value::Map(map) => map
                .iter()
                .map(|(name, list)| line(Some(words(name, &cx.budget)?), list))
                .collect::<Result<_>>()?,
            Value::List(_) | Value::Range(_) => vec![line(None, numbers.value)?],
            other => return Err(numbers.blame.mismatch(other, "a list of numbers")),
        };
        Ok(Figure::Plot(Plot { title: title.map(str::to_owned), series }))
    }
);

fn records(maps: &[&Map], budget: &Budget) -> Result<Table> {
    let mut columns = IndexSet::<_, foldhash::fast::RandomState>::default();
    let mut rows = Vec::new();
    for map in maps {
        budget.check()?;
        let mut row = vec![Cell::Empty; columns.len()];
        for (key, value) in map.iter() {
            // `1` and `"1"` are different keys with one heading.
            let (index, _) = columns.insert_full((words(key, budget)?, matches!(key, Value::Text(_))));
            row.resize(columns.len(), Cell::Empty);
            row[index] = cell(value, budget)?;
        }
        rows.push(row);
    }
    let missing: usize = rows.iter().map(|row| columns.len() - row.len()).sum();
    budget.reserve((missing * size_of::<Cell>()) as u64)?;
    rows.iter_mut().for_each(|row| row.resize(columns.len(), Cell::Empty));
    Ok(Table { columns: columns.into_iter().map(|(name, _)| name).collect(), rows })
}

fn pairs(map: &Map, budget: &Budget) -> Result<Table> {
    let rows = map.iter().map(|(key, value)| Ok(vec![cell(key, budget)?, cell(value, budget)?]));
    Ok(Table { columns: vec!["key".to_owned(), "value".to_owned()], rows: rows.collect::<Result<_>>()? })
}

fn cell(value: &Value, budget: &Budget) -> Result<Cell> {
    Ok(match value {
        Value::None => Cell::Empty,
        _ if value.is_number() => Cell::Number(value.repr(budget)?),
        _ => Cell::Text(words(value, budget)?),
    })
}

/// A value on one line: a string or a rule bare, and anything else as source.
fn words(value: &Value, budget: &Budget) -> Result<String> {
    budget.check()?;
    if matches!(value, Value::Text(_) | Value::Rule(_)) { value.to_text(budget) } else { value.repr(budget) }
}

fn points(line: &Value, blame: Blame<'_>, budget: &Budget) -> Result<Vec<[f64; 2]>> {
    const WANTED: &str = "numbers or `[x, y]` pairs of them";
    let items = Sequence::new(line.clone()).map_err(|other| blame.bad_item(&other, "lists of numbers"))?;
    budget.reserve(items.total().saturating_mul(size_of::<[f64; 2]>() as u64))?;
    let number = |value: &Value| match value.to_f64() {
        Some(number) if number.is_finite() => Ok(number),
        Some(_) => Err(blame.invalid(line.clone(), "numbers below 10^308").help("plot their `log`")),
        None => Err(blame.bad_item(value, WANTED)),
    };
    let point = |(index, item): (usize, Value)| {
        budget.check()?;
        match &item {
            Value::List(pair) if pair.len() == 2 => Ok([number(&pair[0])?, number(&pair[1])?]),
            _ => Ok([index as f64, number(&item)?]),
        }
    };
    items.enumerate().map(point).collect()
}
