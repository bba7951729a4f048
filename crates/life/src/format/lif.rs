//! The older formats: Life 1.05 is pictures at given places, Life 1.06 a list of cells,
//! and dblife a picture with counts.

use dashu_int::{IBig, UBig};
use gardner_base::Fault;

use super::picture::USUAL;
use super::rle::{Dialect, Runs};
use super::{Reading, default_origin, is_comment, point, rules, stray, tagged, tagged_closely};
use crate::text::{Piece, filled_lines, lines};
use crate::{Builder, Pattern};

/// The position in a line such as `#P -4 -1`.
fn position(line: Piece<'_>) -> Option<Piece<'_>> {
    tagged_closely(line, "#P", |rest| point(rest).is_ok())
}

/// Whether a text without a signature is Life 1.05.
pub(super) fn has_blocks(text: Piece<'_>) -> bool {
    filled_lines(text).filter_map(position).any(|place| point(place).is_ok())
}

/// Reads Life 1.05, in which `#P x y` places the rows after it.
pub(super) fn read_blocks(reading: &Reading<'_>, text: Piece<'_>) -> Result<Pattern, Fault> {
    let mut builder = Builder::new(reading.budget);
    let (mut left, mut y) = (IBig::ZERO, IBig::ZERO);
    for line in filled_lines(text) {
        if let Some(place) = position(line).filter(|place| !place.is_empty()) {
            (left, y) = point(place)?;
        } else if !is_comment(&line) || line.contains('.') && line.chars().all(|c| "#.".contains(c)) {
            let near = i32::try_from(&left).ok().zip(i32::try_from(&y).ok());
            for (x, cell) in (0_i64..).zip(line.characters()).filter(|(_, cell)| cell.as_str() != ".") {
                // A row that started with `#` would be a comment.
                if !cell.starts_with(|c| c != '#' && USUAL.contains(c)) {
                    return Err(stray(cell, "Life 1.05").help("`.` is a dead cell, and `*` a live one"));
                }
                match near {
                    Some((left, y)) => builder.run(i64::from(left) + x, y.into(), 1, 1)?,
                    None => builder.far_run(&(&left + x), &y, &UBig::ONE, 1)?,
                }
            }
            y += 1;
        }
    }
    finish(reading, text, builder, None)
}

/// Reads Life 1.06.
pub(super) fn read_cells(reading: &Reading<'_>, text: Piece<'_>) -> Result<Pattern, Fault> {
    let mut builder = Builder::new(reading.budget);
    for line in filled_lines(text).filter(|line| !is_comment(line)) {
        let (x, y) = point(line)?;
        builder.far_run(&x, &y, &UBig::ONE, 1)?;
    }
    finish(reading, text, builder, None)
}

/// Whether a text is in David Bell's dblife format, whose rows are like `2O9.4O`.
pub(super) fn is_dblife(text: Piece<'_>) -> bool {
    let is_row = |row: Piece<'_>| {
        row.bytes().all(|byte| byte.is_ascii_digit() || b".Oo*".contains(&byte))
            && !row.ends_with(|c: char| c.is_ascii_digit())
    };
    let rows = || filled_lines(text).filter(|line| !is_dblife_remark(line));
    // With only `o`, or on one line with only `o` and `.`, it is RLE.
    let is_telling =
        |row: Piece<'_>| row.contains(['O', '*']) || row.contains('.') && rows().nth(1).is_some();
    rows().any(|row| row.bytes().any(|byte| byte.is_ascii_digit()))
        && rows().all(is_row)
        && rows().any(is_telling)
}

/// Whether a line is a comment, or cursor moves such as `5k3h@!`, which Golly ignores too.
fn is_dblife_remark(line: &str) -> bool {
    is_comment(line) || line.ends_with("@!")
}

pub(super) fn read_dblife(reading: &Reading<'_>, text: Piece<'_>) -> Result<Pattern, Fault> {
    let mut runs = Runs::new(&Default::default(), Dialect::Dblife, reading.budget);
    let rows = lines(text).map(Piece::trim).filter(|line| !is_dblife_remark(line));
    for row in rows.skip_while(|row| row.is_empty()) {
        runs.read(row)?;
        runs.end_row()?;
    }
    let (builder, size) = runs.finish()?;
    finish(reading, text, builder, Some(size))
}

/// The pattern under the rule that the text names. With a `size`, the text has no position of its own.
fn finish(
    reading: &Reading<'_>,
    text: Piece<'_>,
    builder: Builder<'_>,
    size: Option<(u64, u64)>,
) -> Result<Pattern, Fault> {
    let comments = || filled_lines(text).filter(|line| is_comment(line));
    let name =
        comments().find_map(|line| tagged(line, "#R")).or_else(|| comments().find_map(rules::named_in));
    let rules = reading.rules(name)?;
    let origin = size.map(|size| default_origin(rules.written.grid(), size)).unwrap_or_default();
    rules.apply(builder.finish(rules.written.clone(), origin)?, reading.budget)
}
