//! A plot in Braille dots.

use super::grid::Grid;
use super::painted;
use crate::picture::plot::Scale;
use crate::picture::{Plot, Style, Tint, harmless};

/// The most lines and columns inside the axes.
const LINES: usize = 13;
const MAX_COLUMNS: usize = 100;

/// Without colour, a mark at the end of each line tells it from the others.
const KEYS: [char; 6] = ['●', '○', '■', '□', '▲', '△'];

pub(in crate::picture) fn plot(plot: &Plot, style: Style) -> String {
    let scales = plot.scales([style.width.min(MAX_COLUMNS) / 12, 5]);
    let left = scales[1].ticks.iter().map(|(_, label)| label.len()).max().unwrap_or(0) + 1;
    let columns = style.width.saturating_sub(left + 5).clamp(20, MAX_COLUMNS);
    // Each tick gets a line of its own, evenly spaced.
    let gaps = scales[1].ticks.len().saturating_sub(1).max(1);
    let lines = (LINES - 1).div_ceil(gaps) * gaps + 1;
    let mut grid = Grid::default();
    axes(&mut grid, &scales, left, columns, lines);
    let mut legend = Vec::new();
    for (index, series) in plot.series.iter().enumerate() {
        let outline = series.outline(&scales, (2 * columns - 1) as f32, (4 * (lines - 1)) as f32);
        let outline: Vec<_> =
            outline.into_iter().map(|[x, y]| [x + (2 * left + 2) as f32, y + 2.0]).collect();
        let (tint, key) = (Tint::nth(index), KEYS[index % KEYS.len()]);
        for (&from, &to) in outline.iter().zip(outline.iter().skip(1).chain(outline.last())) {
            line(&mut grid, from, to, tint);
        }
        if let (Some(name), Some([x, y])) = (&series.name, outline.last()) {
            grid.put(x.round() as usize / 2 + 1, y.round() as usize / 4, key, tint);
            legend.push(painted(&format!("{key} {}", harmless(name)), tint, style));
        }
    }
    let indented = |text: String| format!("{:left$} {text}", "");
    let title = plot.title.as_deref().map(harmless).map(indented);
    let legend = (!legend.is_empty()).then(|| indented(legend.join("   ")));
    title.into_iter().chain(grid.lines(style)).chain(legend).collect::<Vec<_>>().join("\n")
}

fn axes(grid: &mut Grid, [x, y]: &[Scale; 2], left: usize, columns: usize, lines: usize) {
    grid.upright(left, 0, lines, Tint::Faint);
    grid.across(lines, left, left + columns, Tint::Faint);
    for (value, label) in &y.ticks {
        let row = ((1.0 - y.part(*value)) * (lines - 1) as f32).round() as usize;
        grid.write(left - 1 - label.len(), row, label, Tint::Ink);
        grid.put(left, row, '┤', Tint::Faint);
    }
    let mut free = 0;
    for (value, label) in &x.ticks {
        let column = left + 1 + (x.part(*value) * (2 * columns - 1) as f32).round() as usize / 2;
        let start = column.saturating_sub(label.len() / 2);
        if start >= free {
            grid.put(column, lines, '┬', Tint::Faint);
            grid.write(start, lines + 1, label, Tint::Ink);
            free = start + label.len() + 1;
        }
    }
}

fn line(grid: &mut Grid, [x, y]: [f32; 2], [to_x, to_y]: [f32; 2], tint: Tint) {
    let steps = (to_x - x).abs().max((to_y - y).abs()).ceil().max(1.0);
    for step in 0..=steps as usize {
        let along = |from: f32, to: f32| (from + (to - from) * step as f32 / steps).round() as usize;
        grid.dot(along(x, to_x), along(y, to_y), tint);
    }
}
