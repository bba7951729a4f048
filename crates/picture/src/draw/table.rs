//! A table with horizontal rules and no vertical ones.

use super::{MARGIN, SLACK, truncated};
use crate::scene::{Anchor, Colour, Font, Pen};
use crate::{Scene, Table, Tint};

/// A picture shows no more than this; a `.csv` file has everything.
const MAX_ROWS: usize = 100;
const MAX_COLUMNS: usize = 20;
const ROW: f32 = 28.0;
const PADDING: f32 = 12.0;

pub(crate) fn table(table: &Table) -> Scene {
    let rows = &table.rows[..table.rows.len().min(MAX_ROWS)];
    let column = |index: usize| -> Vec<String> {
        let cells = rows.iter().map(|row| row[index].text());
        [table.columns[index].as_str()].into_iter().chain(cells).map(truncated).collect()
    };
    let columns: Vec<_> = (0..table.columns.len().min(MAX_COLUMNS)).map(column).collect();
    let body = Font::new(Tint::Ink, 14.0);
    let font = |row: usize| if row == 0 { body.bold() } else { body };
    let measure = |texts: &Vec<String>| {
        texts.iter().enumerate().map(|(row, text)| font(row).width(text) * SLACK).fold(0.0, f32::max).ceil()
            + 2.0 * PADDING
    };
    let widths: Vec<f32> = columns.iter().map(measure).collect();
    let (all_rows, all_columns) = (table.rows.len(), table.columns.len());
    let note = (rows.len() < all_rows || columns.len() < all_columns)
        .then(|| format!("{} of {all_rows} rows, {} of {all_columns} columns", rows.len(), columns.len()))
        .or_else(|| columns.is_empty().then(|| "an empty table".to_owned()));
    let small = Font::new(Tint::Faint, 12.0);
    let width = widths.iter().sum::<f32>().max(note.as_deref().map_or(0.0, |note| small.width(note)));
    let top_of = |row: usize| MARGIN + row as f32 * ROW;
    let bottom = top_of(rows.len() + 1);
    let height = bottom + MARGIN + if note.is_some() { 16.0 } else { 0.0 };
    let mut scene = Scene::new(width + 2.0 * MARGIN, height, "A table");
    for row in 0..=rows.len() + 1 {
        let pen = match row {
            1 => Pen::new(Tint::Ink, 1.0),
            _ if row == 0 || row > rows.len() => Pen::new(Tint::Ink, 2.0),
            _ => Pen::new(Colour::SHADE, 1.0),
        };
        let y = top_of(row) + pen.width / 2.0;
        scene.line(&[[MARGIN, y], [MARGIN + width, y]], pen);
    }
    let mut left = MARGIN;
    for (index, (texts, width)) in columns.iter().zip(widths).enumerate() {
        let (x, anchor) = match table.is_numeric(index) {
            true => (left + width - PADDING, Anchor::End),
            false => (left + PADDING, Anchor::Start),
        };
        for (row, text) in texts.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            scene.text([x, top_of(row) + ROW / 2.0 + 0.5], text, font(row).anchored(anchor));
        }
        left += width;
    }
    if let Some(note) = note {
        scene.text([MARGIN, bottom + 18.0], &note, small);
    }
    scene
}
