//! A plot in Braille dots.

use foldhash::HashSet;
use unicode_width::UnicodeWidthStr;

use super::bars::named_bars;
use super::canvas::Canvas;
use super::painted;
use crate::scale::Scale;
use crate::{Plot, PlotKind, Style, Tint, escape_controls};

/// The most lines and columns inside the axes.
const LINES: usize = 13;
const MAX_COLUMNS: usize = 100;

/// Without colour, a mark at the end of each line tells it from the others.
const KEYS: [char; Tint::DISTINCT] = ['●', '○', '■', '□', '▲', '△', '◆', '◇', '▼', '▽', '+', '×'];

pub(crate) fn plot(plot: &Plot, style: Style) -> String {
    if let PlotKind::NamedBar(names) = &plot.kind {
        return named_bars(plot, names, style);
    }
    let scales = plot.scales([style.width.min(MAX_COLUMNS) / 12, 5]);
    let left = scales[1].ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0) + 1;
    let columns = style.width.saturating_sub(left + 5).clamp(20, MAX_COLUMNS);
    // Each tick gets a line of its own, evenly spaced.
    let gaps = scales[1].ticks.len().saturating_sub(1).max(1);
    let lines = (LINES - 1).div_ceil(gaps) * gaps + 1;
    let mut canvas = Canvas::default();
    axes(&mut canvas, &scales, left, columns, lines);
    let (mut legend, mut keys) = (Vec::new(), Vec::new());
    let (width, height) = ((2 * columns - 1) as f32, (4 * (lines - 1)) as f32);
    let place = |[x, y]: [f32; 2]| [x + (2 * left + 2) as f32, y + 2.0];
    let bars = (plot.kind == PlotKind::Bar).then(|| plot.bars(&scales, width, height));
    for (index, series) in plot.series.iter().enumerate() {
        let (tint, key) = (Tint::series(index), KEYS[index % KEYS.len()]);
        let end = if plot.kind == PlotKind::Scatter {
            for [x, y] in series.spots(&scales, width, height).into_iter().map(place) {
                canvas.put(x.round() as usize / 2, y.round() as usize / 4, key, tint);
            }
            None
        } else if let Some(bars) = &bars {
            // Without colour, stripes tell a bar from its neighbours.
            let spacing = if style.colour { 1 } else { 1 + index % 2 };
            for &[left, top, right, bottom] in &bars[index] {
                let first = left.round() as usize;
                for x in (first..(right.round() as usize).max(first + 1)).step_by(spacing).map(|x| x as f32) {
                    line(&mut canvas, place([x, top]), place([x, bottom]), tint);
                }
            }
            bars[index]
                .last()
                .map(|&[_, top, right, _]| place([(right - 3.0).max(0.0), (top - 4.0).max(0.0)]))
        } else {
            let outline: Vec<_> = series.outline(&scales, width, height).into_iter().map(place).collect();
            for (&from, &to) in outline.iter().zip(outline.iter().skip(1).chain(outline.last())) {
                line(&mut canvas, from, to, tint);
            }
            // Many lines cross and merge, so each is also marked where it starts.
            let start = outline.first().filter(|_| plot.series.len() > KEYS.len() / 2);
            keys.extend(start.map(|[x, y]| ([x.round() as usize / 2, y.round() as usize / 4], key, tint)));
            outline.last().copied()
        };
        if let Some(name) = &series.name {
            keys.extend(end.map(|[x, y]| ([x.round() as usize / 2 + 1, y.round() as usize / 4], key, tint)));
            legend.push(painted(&format!("{key} {}", escape_controls(name)), tint, style));
        }
    }
    // Keys go on top of every line, and side by side where lines end together.
    let mut taken = HashSet::default();
    for ([column, row], key, tint) in keys {
        let free = (column..column + KEYS.len()).find(|&column| taken.insert((column, row)));
        canvas.put(free.unwrap_or(column), row, key, tint);
    }
    let indented = |text: String| format!("{:left$} {text}", "");
    let title = plot.title.as_deref().map(escape_controls).map(indented);
    let [x_label, y_label] = plot.axes.each_ref().map(|axis| axis.label.as_deref().map(escape_controls));
    let x_label =
        x_label.map(|label| indented(" ".repeat(columns.saturating_sub(label.width()) / 2) + &label));
    let legend = legend.chunks(KEYS.len() / 2).map(|names| indented(names.join("   ")));
    let lines = title.into_iter().chain(y_label).chain(canvas.lines(style)).chain(x_label).chain(legend);
    lines.collect::<Vec<_>>().join("\n")
}

fn axes(canvas: &mut Canvas, [x, y]: &[Scale; 2], left: usize, columns: usize, lines: usize) {
    canvas.upright(left, 0, lines, Tint::Faint);
    canvas.across(lines, left, left + columns, Tint::Faint);
    for (part, label) in &y.ticks {
        let row = ((1.0 - part) * (lines - 1) as f32).round() as usize;
        canvas.write(left - 1 - label.len(), row, label, Tint::Ink);
        canvas.put(left, row, '┤', Tint::Faint);
    }
    let mut free = 0;
    for (part, label) in &x.ticks {
        let column = left + 1 + (part * (2 * columns - 1) as f32).round() as usize / 2;
        let start = column.saturating_sub(label.len() / 2);
        if start >= free {
            canvas.put(column, lines, '┬', Tint::Faint);
            canvas.write(start, lines + 1, label, Tint::Ink);
            free = start + label.len() + 1;
        }
    }
}

fn line(canvas: &mut Canvas, [x, y]: [f32; 2], [to_x, to_y]: [f32; 2], tint: Tint) {
    let steps = (to_x - x).abs().max((to_y - y).abs()).ceil().max(1.0);
    for step in 0..=steps as usize {
        let along = |from: f32, to: f32| (from + (to - from) * step as f32 / steps).round() as usize;
        canvas.dot(along(x, to_x), along(y, to_y), tint);
    }
}
