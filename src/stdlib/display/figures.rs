//! Tables and plots, from lists and maps.

use gardner_base::{Budget, Code};
use gardner_picture::{AxisOptions, Figure, Plot, PlotKind, Series, Table, TableCell};
use indexmap::IndexSet;

use crate::eval::{Arg, Blame, Context};
use crate::source::{Diagnostic, Result};
use crate::stdlib::numbers::to_digits;
use crate::value::{Map, Sequence, Value};

/// The most digits after the point that a table can ask for.
const MAX_DIGITS: usize = 30;

builtins!(
    /// A table with a row for each map in a list, and a column for each key.
    ///
    /// It prints, and saves as `.csv`, `.md`, `.html`, `.tex` or an image. A single map, such as the result of `tally`,
    /// gets a row for each key. A missing field or `none` leaves its cell empty. `digits` rounds the floats.
    #[example(r#"table([{name: "acorn", cells: 7}])"#, "name   cells\n─────  ─────\nacorn      7")]
    fn table(cx: &mut Context, rows: Arg<&Value>, #[named] digits: Option<Arg<usize>>) -> Result<Figure> {
        let at_most =
            |digits: Arg<usize>| digits.require(*digits <= MAX_DIGITS, &format!("at most {MAX_DIGITS}"));
        let digits = digits.map(at_most).transpose()?;
        let maps = match rows.value {
            Value::Map(map) => return Ok(Figure::Table(pairs(map, digits, &cx.budget)?)),
            Value::List(list) => list.iter().map(|row| match row {
                Value::Map(map) => Ok(map),
                other => Err(rows.blame.bad_item(other, "a list of maps")),
            }),
            other => return Err(rows.blame.mismatch(other, "a list of maps")),
        };
        Ok(Figure::Table(records(&maps.collect::<Result<Vec<_>>>()?, digits, &cx.budget)?))
    }

    /// A line, scatter or bar chart of numbers, the first at x = 0, or of `[x, y]` pairs.
    ///
    /// It prints, and saves as `.csv` or an image. A map from x to y, such as a `tally` of numbers, is one series.
    /// A map from names to series draws them all, with a legend.
    ///
    /// `log` is `"x"`, `"y"` or `"xy"`. `kind` is `"line"`, `"scatter"` or `"bar"`. With bars, x may also be a name, as
    /// in a `census`.
    #[example(r#"save(plot([3, 1, 4]), "p.csv"); read("p.csv").lines()"#, r#"["x,y", "0,3", "1,1", "2,4"]"#)]
    fn plot(
        cx: &mut Context,
        numbers: Arg<&Value>,
        #[named] title: Option<&str>,
        #[named] x_label: Option<&str>,
        #[named] y_label: Option<&str>,
        #[named] log: Option<Arg<&str>>,
        #[named(default = "line")] kind: Arg<&str>,
    ) -> Result<Figure> {
        let kinds = [("line", &PlotKind::Line), ("scatter", &PlotKind::Scatter), ("bar", &PlotKind::Bar)];
        let kind = kind.choose(&kinds)?;
        let choices = [("x", [true, false]), ("y", [false, true]), ("xy", [true, true])];
        let is_log = log.as_ref().map(|log| log.choose(&choices)).transpose()?.unwrap_or_default();
        let lists = match numbers.value {
            Value::Map(map) if !map.iter().all(|(_, y)| y.is_number()) => map
                .iter()
                .map(|(name, list)| Ok((Some(words(name, &cx.budget)?), list)))
                .collect::<Result<_>>()?,
            Value::Map(_) | Value::List(_) | Value::Range(_) => vec![(None, numbers.value)],
            other => return Err(numbers.blame.mismatch(other, "a list of numbers")),
        };
        let is_named = lists.iter().any(|(_, list)| has_names(list));
        let names = (kind.has_bars() && is_named).then(IndexSet::default);
        let mut reader = PointReader { blame: numbers.blame, names, budget: &cx.budget };
        let series = lists.into_iter().map(|(name, list)| Ok(Series { name, points: reader.points(list)? }));
        let series = series.collect::<Result<_>>()?;
        let kind = reader.names.map_or(kind.clone(), |names| PlotKind::NamedBar(names.into_iter().collect()));
        let axis = |label: Option<&str>, is_log| AxisOptions { label: label.map(str::to_owned), is_log };
        let axes = [axis(x_label, is_log[0]), axis(y_label, is_log[1])];
        let plot = Plot { title: title.map(str::to_owned), series, kind, axes };
        if let Some(log) = log {
            check_logarithms(&plot, numbers.blame, log.blame)?;
        }
        Ok(Figure::Plot(plot))
    }
);

fn records(maps: &[&Map], digits: Option<usize>, budget: &Budget) -> Result<Table> {
    let mut columns = IndexSet::<_, foldhash::fast::RandomState>::default();
    let mut rows = Vec::new();
    for map in maps {
        budget.check()?;
        let mut row = vec![TableCell::Empty; columns.len()];
        for (key, value) in map.iter() {
            // `1` and `"1"` are different keys with one heading.
            let (index, _) = columns.insert_full((words(key, budget)?, matches!(key, Value::Text(_))));
            row.resize(columns.len(), TableCell::Empty);
            row[index] = cell(value, digits, budget)?;
        }
        rows.push(row);
    }
    let missing: usize = rows.iter().map(|row| columns.len() - row.len()).sum();
    budget.reserve((missing * size_of::<TableCell>()) as u64)?;
    rows.iter_mut().for_each(|row| row.resize(columns.len(), TableCell::Empty));
    Ok(Table { columns: columns.into_iter().map(|(name, _)| name).collect(), rows })
}

fn pairs(map: &Map, digits: Option<usize>, budget: &Budget) -> Result<Table> {
    let rows =
        map.iter().map(|(key, value)| Ok(vec![cell(key, digits, budget)?, cell(value, digits, budget)?]));
    Ok(Table { columns: vec!["key".to_owned(), "value".to_owned()], rows: rows.collect::<Result<_>>()? })
}

fn cell(value: &Value, digits: Option<usize>, budget: &Budget) -> Result<TableCell> {
    Ok(match value {
        Value::None => TableCell::Empty,
        Value::Float(number) if let Some(digits) = digits.filter(|_| number.get().abs() < 1e16) => {
            let rounded = to_digits(number.get(), digits as i64).unwrap_or(number.get());
            TableCell::Number(format!("{rounded:.digits$}"))
        }
        _ if value.is_number() => TableCell::Number(value.repr(budget)?),
        _ => TableCell::Text(words(value, budget)?),
    })
}

/// A value on one line: a string or a rule bare, and anything else as source.
pub(super) fn words(value: &Value, budget: &Budget) -> Result<String> {
    budget.check()?;
    if matches!(value, Value::Text(_) | Value::Rule(_)) { value.to_text(budget) } else { value.repr(budget) }
}

/// Whether some x of a series is not a number.
fn has_names(series: &Value) -> bool {
    match series {
        Value::Map(map) => map.iter().any(|(x, _)| !x.is_number()),
        Value::List(items) => items
            .iter()
            .any(|item| matches!(item, Value::List(pair) if pair.len() == 2 && !pair[0].is_number())),
        _ => false,
    }
}

struct PointReader<'a> {
    blame: Blame<'a>,
    /// If x is a name, the names so far. A point's x is then the index of its name.
    names: Option<IndexSet<String, foldhash::fast::RandomState>>,
    budget: &'a Budget,
}

impl PointReader<'_> {
    fn points(&mut self, series: &Value) -> Result<Vec<[f64; 2]>> {
        let (blame, budget) = (self.blame, self.budget);
        let items = Sequence::new(series.clone()).ok().filter(|_| !matches!(series, Value::Text(_)));
        let items = items.ok_or_else(|| blame.bad_item(series, "numbers, or lists of them"))?;
        budget.reserve(items.total().saturating_mul(size_of::<[f64; 2]>() as u64))?;
        let number = |value: &Value| match value.to_f64() {
            Some(number) if number.is_finite() => Ok(number),
            Some(_) => Err(blame.invalid(series.clone(), "numbers below 10^308").help("plot their `log`")),
            None => Err(blame.bad_item(value, "numbers or `[x, y]` pairs of them")),
        };
        let mut point = |x: &Value, y: &Value| match &mut self.names {
            Some(names) => Ok([names.insert_full(words(x, budget)?).0 as f64, number(y)?]),
            None if !x.is_number() => {
                Err(blame.bad_item(x, "each x to be a number").help("`kind: \"bar\"` draws counts by name"))
            }
            None => Ok([number(x)?, number(y)?]),
        };
        let points = (0i64..).zip(items).map(|(index, item)| {
            budget.check()?;
            match &item {
                Value::List(pair) if pair.len() == 2 => point(&pair[0], &pair[1]),
                _ => point(&index.into(), &item),
            }
        });
        let mut points = points.collect::<Result<Vec<_>>>()?;
        if matches!(series, Value::Map(_)) {
            points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        }
        Ok(points)
    }
}

fn check_logarithms(plot: &Plot, numbers: Blame<'_>, log: Blame<'_>) -> Result<()> {
    let refuse = |message: String| Diagnostic::new(Code::InvalidValue, message);
    if plot.axes[0].is_log && matches!(plot.kind, PlotKind::NamedBar(_)) {
        let error = refuse("names cannot have a logarithmic axis".to_owned())
            .label(log.place.clone(), "x is the names");
        return Err(error.help("`log: \"y\"` applies to the lengths of the bars"));
    }
    for &[x, y] in plot.series.iter().flat_map(|series| &series.points) {
        let (axis, value, help) = match plot.axes.each_ref().map(|axis| axis.is_log) {
            [true, _] if x <= 0.0 => {
                ("x", x, "a list of numbers starts at x = 0; give `[x, y]` pairs with a positive x")
            }
            [_, true] if y < 0.0 || (y == 0.0 && !plot.kind.has_bars()) => {
                ("y", y, "leave such points out, or use a linear axis")
            }
            _ => continue,
        };
        let error = refuse(format!("a logarithmic axis cannot show {axis} = {value}"))
            .label(numbers.place.clone(), "in these numbers");
        return Err(error.label(log.place.clone(), "this needs positive numbers").help(help));
    }
    Ok(())
}
