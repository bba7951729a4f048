//! A grid as text, with a line round each piece.

use foldhash::HashMap;
use unicode_width::UnicodeWidthStr;

use super::canvas::joint;
use super::painted;
use crate::{Grid, Style, Tint};

/// The most rows that are drawn with lines, and the most that are shown at all.
const MAX_OUTLINED: usize = 20;
const MAX_ROWS: usize = 100;

const EMPTY: &str = "·";

pub(crate) fn grid(grid: &Grid, style: Style) -> String {
    let shown =
        (0..grid.height.min(MAX_ROWS)).flat_map(|y| (0..grid.width).filter_map(move |x| grid.at(x, y)));
    let widest = shown.map(|name| grid.name(name).width()).fold(1, usize::max);
    if grid.width * (widest + 3) < style.width && grid.height <= MAX_OUTLINED {
        outlined(grid, widest, style)
    } else {
        bare(grid, widest, style)
    }
}

fn outlined(grid: &Grid, widest: usize, style: Style) -> String {
    let pieces = grid.pieces();
    let names: HashMap<_, _> =
        pieces.iter().map(|piece| (piece.centre().map(|halves| halves / 2), piece)).collect();
    // Outside the grid is different from an empty cell, which gives the frame.
    let content = |x: usize, y: usize| (x < grid.width && y < grid.height).then(|| grid.at(x, y));
    let is_left_edge = |x: usize, y: usize| content(x.wrapping_sub(1), y) != content(x, y);
    let is_top_edge = |x: usize, y: usize| content(x, y.wrapping_sub(1)) != content(x, y);
    let mut lines = Vec::new();
    for y in 0..=grid.height {
        let (mut border, mut row) = (String::new(), String::new());
        for x in 0..=grid.width {
            let (up, left) = (is_left_edge(x, y.wrapping_sub(1)), is_top_edge(x.wrapping_sub(1), y));
            border.push(joint([up, is_left_edge(x, y), left, is_top_edge(x, y)]));
            row += &if is_left_edge(x, y) { painted("│", Tint::Faint, style) } else { " ".to_owned() };
            if x < grid.width {
                border += &if is_top_edge(x, y) { "─" } else { " " }.repeat(widest + 2);
                let (name, tint) = match names.get(&[x, y]) {
                    Some(piece) => (piece.name.as_str(), piece.tint),
                    None => (if grid.at(x, y).is_none() { EMPTY } else { "" }, Tint::Faint),
                };
                row += &format!(" {} ", cell(name, tint, widest, style));
            }
        }
        lines.push(painted(&border, Tint::Faint, style));
        lines.extend((y < grid.height).then_some(row));
    }
    lines.join("\n")
}

fn bare(grid: &Grid, widest: usize, style: Style) -> String {
    let space = if grid.width * (widest + 1) <= style.width || widest > 1 { " " } else { "" };
    let (columns, rows) =
        (grid.width.min((style.width / (widest + space.len())).max(1)), grid.height.min(MAX_ROWS));
    let at = |x, y| match grid.at(x, y) {
        Some(name) => cell(&grid.name(name), grid.tint(name), widest, style),
        None => cell(EMPTY, Tint::Faint, widest, style),
    };
    let mut lines: Vec<_> =
        (0..rows).map(|y| (0..columns).map(|x| at(x, y)).collect::<Vec<_>>().join(space)).collect();
    if (columns, rows) != (grid.width, grid.height) {
        let caption = format!("# the top left corner of a {}×{} grid", grid.width, grid.height);
        lines.push(painted(&caption, Tint::Faint, style));
    }
    lines.join("\n")
}

fn cell(name: &str, tint: Tint, width: usize, style: Style) -> String {
    " ".repeat(width - name.width()) + &painted(name, tint, style)
}
