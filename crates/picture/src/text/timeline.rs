//! A timeline's chart in box-drawing characters.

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
pub fn timeline(
    timeline: &Timeline,
    reading: Reading,
    style: Style,
    budget: &Budget,
) -> Result<String, Fault> {
    let layout = chart_for(timeline, reading, style, budget)?;
    Ok(chart(&layout, layout.len(), style))
}

/// Lays out a timeline to fit a terminal.
pub(crate) fn chart_for(
    timeline: &Timeline,
    reading: Reading,
    style: Style,
    budget: &Budget,
) -> Result<Chart, Fault> {
    Chart::new(
        timeline,
        reading,
        style.width.saturating_sub(GUTTER).max(LEAST_COLUMNS),
        Labels::Inline,
        budget,
    )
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
    let mut stretch = |start: Point, end: usize, symbol: char, tint: Tint| {
        (start.column..=end).for_each(|column| canvas.put(column, start.row, symbol, tint));
    };
    let mut corners = Vec::new();
    for mark in marks {
        match *mark {
            Mark::Lane { start, end, parent: Some(parent), .. } => {
                corners.push((start, parent));
                stretch(
                    Point { column: start.column + 1, ..start },
                    end.max(start.column + 1),
                    '┄',
                    Tint::Faint,
                );
            }
            Mark::Lane { start, end, .. } => stretch(start, end, '┄', Tint::Faint),
            Mark::Lived { start, end } => {
                let is_corner = corners.iter().any(|&(corner, _)| corner == start);
                stretch(
                    Point { column: start.column + usize::from(is_corner), ..start },
                    end,
                    '━',
                    Tint::Ink,
                );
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
        if let Some((Point { column, row }, symbol, tint)) = symbol(mark) {
            canvas.put(column + usize::from(mark.is_beside_alternator(marks)), row, symbol, tint);
        }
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

fn symbol(mark: &Mark) -> Option<(Point, char, Tint)> {
    match *mark {
        Mark::Start(point) => Some((point, '○', Tint::Ink)),
        Mark::Alternator(point) => Some((point, 'A', Tint::Amber)),
        Mark::Target(point) => Some((point, '✕', Tint::Red)),
        Mark::Traveller(point) => Some((point, '●', Tint::Ink)),
        _ => None,
    }
}
