//! A table in aligned columns.

use unicode_width::UnicodeWidthStr;

use super::painted;
use crate::{Style, Table, Tint, escape_controls};

/// A longer cell sticks out, rather than have every other row padded to match it.
const MAX_WIDTH: usize = 100;

pub(crate) fn table(table: &Table, style: Style) -> String {
    if table.columns.is_empty() {
        return painted("(an empty table)", Tint::Faint, style);
    }
    let measure = |column: usize| {
        let texts = table.rows.iter().map(|row| row[column].text()).chain([table.columns[column].as_str()]);
        let width = texts.map(|text| escape_controls(text).width()).max().unwrap_or(0);
        (width.min(MAX_WIDTH), table.is_numeric(column))
    };
    let columns: Vec<(usize, bool)> = (0..table.columns.len()).map(measure).collect();
    let rules: Vec<String> = columns.iter().map(|&(width, _)| "─".repeat(width)).collect();
    let mut text = painted(&line(table.columns.iter().map(String::as_str), &columns), Tint::Blue, style);
    text += &format!("\n{}", painted(&rules.join("  "), Tint::Faint, style));
    for row in &table.rows {
        text.push('\n');
        text += &line(row.iter().map(|cell| cell.text()), &columns);
    }
    text
}

fn line<'a>(cells: impl Iterator<Item = &'a str>, columns: &[(usize, bool)]) -> String {
    let padded = cells.map(escape_controls).zip(columns).map(|(text, &(width, flush_right))| {
        let padding = " ".repeat(width.saturating_sub(text.width()));
        if flush_right { padding + &text } else { text + &padding }
    });
    padded.collect::<Vec<_>>().join("  ").trim_end().to_owned()
}
