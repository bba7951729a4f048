//! A timeline's chart in box-drawing characters.

use std::ops::RangeInclusive;

use gardner_base::{Budget, Fault};
use gardner_timeline::{Reading, Timeline};

use super::canvas::Canvas;
use super::painted;
use crate::chart::{Chart, Jump, Labels, Mark, Point};
use crate::{Style, Tint};

/// The columns for a lane's name, such as "future 12", and the fewest for the rest.
const GUTTER: usize = 9;
const LEAST_COLUMNS: usize = 40;

/// A timeline's futures, jumps and loops.
pub fn timeline(t: &Timeline, reading: Reading, style: Style, budget: &Budget) -> Result<String, Fault> {
    let layout = chart_for(t, reading, style, budget)?;
    Ok(chart(&layout, layout.len(), style))
}

/// Lays out a timeline to fit a terminal.
pub(crate) fn chart_for(
    t: &Timeline,
    reading: Reading,
    style: Style,
    budget: &Budget,
) -> Result<Chart, Fault> {
    let columns = style.width.saturating_sub(GUTTER).max(LEAST_COLUMNS);
    Chart::new(t, reading, columns, Labels::Inline, budget)
}

/// A chart after its first `shown` events.
pub(crate) fn chart(chart: &Chart, shown: usize, style: Style) -> String {
    let marks = chart.marks(shown);
    let mut names = vec![String::new(); chart.rows()];
    for mark in &marks {
        if let Mark::Lane { number, start, .. } = *mark {
            names[start.row] = if number < 100 { format!("future {number}") } else { format!("#{number}") };
        }
    }
    let axis = axis(chart).lines(style);
    let mut heads = vec![String::new(); axis.len()];
    heads[axis.len() - 2] = "year".to_owned();
    let rows = heads.into_iter().zip(axis).chain(names.into_iter().zip(lanes(chart, &marks).lines(style)));
    let line = |(name, row): (String, String)| painted(&format!("{name:GUTTER$}"), Tint::Faint, style) + &row;
    let mut lines: Vec<String> = rows.map(|row| line(row).trim_end().to_owned()).collect();
    let key = format!("{:GUTTER$}━ lived  ┄ {}  A alternator  ▼ jump, by event number", "", chart.dotted());
    lines.push(painted(&key, Tint::Faint, style));
    lines.push(match chart.shows_paradox(shown) {
        true => painted(&format!("✕ {}", chart.caption(shown)), Tint::Red, style),
        false => format!("● {}", chart.caption(shown)),
    });
    lines.extend(chart.omissions().map(|note| painted(&format!("  {note}"), Tint::Faint, style)));
    let width = chart.notes(chart.len()).map(|(label, _)| label.len()).max().unwrap_or(0);
    lines.extend(chart.notes(shown).map(|(label, note)| {
        format!("  {}  {note}", painted(&format!("{label:width$}"), Tint::Faint, style))
    }));
    lines.join("\n")
}

fn axis(chart: &Chart) -> Canvas {
    let mut canvas = Canvas::default();
    let labels = || chart.ticks().iter().filter_map(|tick| tick.label.as_ref());
    let rule = labels().map(|label| label.tier).max().unwrap_or(0) + 1;
    for label in labels() {
        canvas.write(label.start, rule - 1 - label.tier, &label.text, Tint::Ink);
    }
    canvas.across(rule, 0, chart.ticks().last().map_or(0, |tick| tick.column + 2), Tint::Faint);
    for tick in chart.ticks() {
        canvas.put(tick.column, rule, '┴', Tint::Faint);
    }
    canvas
}

fn lanes(chart: &Chart, marks: &[Mark]) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.extend(chart.rows());
    let mut stretch = |columns: RangeInclusive<usize>, row: usize, symbol: char, tint: Tint| {
        columns.for_each(|column| canvas.put(column, row, symbol, tint));
    };
    let mut corners = Vec::new();
    for mark in marks {
        match *mark {
            Mark::Lane { start, end, parent, .. } => {
                corners.extend(parent.map(|parent| (start, parent)));
                let first = start.column + usize::from(parent.is_some());
                stretch(
                    first..=if parent.is_some() { end.max(first) } else { end },
                    start.row,
                    '┄',
                    Tint::Faint,
                );
            }
            Mark::Lived { start, end } => {
                let is_corner = corners.iter().any(|&(corner, _)| corner == start);
                stretch(start.column + usize::from(is_corner)..=end, start.row, '━', Tint::Ink);
            }
            _ => {}
        }
    }
    for (Point { column, row }, parent) in corners {
        canvas.upright(column, parent, row, Tint::Amber);
        canvas.across(row, column, column + 1, Tint::Amber);
    }
    jumps(&mut canvas, marks);
    for mark in marks {
        let (at, symbol, tint) = match *mark {
            Mark::Start(at) => (at, '○', Tint::Ink),
            Mark::Alternator(at) => (at, 'A', Tint::Amber),
            Mark::Target(at) => (at, '✕', Tint::Red),
            Mark::Traveller(at) => (at, '●', Tint::Ink),
            _ => continue,
        };
        canvas.put(at.column + usize::from(mark.is_beside_alternator(marks)), at.row, symbol, tint);
    }
    canvas
}

fn jumps(canvas: &mut Canvas, marks: &[Mark]) {
    let jumps =
        || marks.iter().filter_map(|mark| if let Mark::Jump(jump) = mark { Some(jump) } else { None });
    for &Jump { from, to, row, tint, .. } in jumps() {
        canvas.upright(from.column, from.row, row, tint);
        canvas.across(row, from.column, to.column, tint);
        canvas.upright(to.column, row, to.row, tint);
    }
    for jump in jumps() {
        // An arrow stops one row short of a spot that has a symbol of its own.
        let short = usize::from(marks.iter().any(|mark| mark.spot() == Some(jump.to)));
        let (row, head) =
            if jump.to.row > jump.row { (jump.to.row - short, '▼') } else { (jump.to.row + short, '▲') };
        canvas.put(jump.to.column, row, head, jump.tint);
    }
    for jump in jumps() {
        canvas.write(jump.place.start, jump.row, &jump.label, jump.tint);
    }
}
