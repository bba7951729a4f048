//! Life 1.05, which is pictures at given places, and Life 1.06, which is a list of cells.

use dashu_int::{IBig, UBig};
use gardner_base::Fault;

use super::{Reader, is_comment, picture, point, position_line, rule_line, tagged};
use crate::text::{Piece, filled_lines};
use crate::{Builder, Pattern};

/// Reads Life 1.05, in which `#P x y` places the rows after it.
pub(super) fn read_blocks(reader: &Reader<'_>, text: Piece<'_>) -> Result<Pattern, Fault> {
    let mut builder = Builder::new(reader.budget);
    let mut at = (IBig::ZERO, IBig::ZERO);
    for line in filled_lines(text) {
        if let Some(place) = position_line(line).filter(|place| !place.is_empty()) {
            at = point(place)?;
        } else if !is_comment(&line) {
            picture::draw(&mut builder, line, &at)?;
            at.1 += 1;
        }
    }
    finish(reader, text, builder)
}

/// Reads Life 1.06.
pub(super) fn read_cells(reader: &Reader<'_>, text: Piece<'_>) -> Result<Pattern, Fault> {
    let mut builder = Builder::new(reader.budget);
    for line in filled_lines(text).filter(|line| !is_comment(line)) {
        let (x, y) = point(line)?;
        builder.far_run(&x, &y, &UBig::ONE, 1)?;
    }
    finish(reader, text, builder)
}

fn finish(reader: &Reader<'_>, text: Piece<'_>, builder: Builder<'_>) -> Result<Pattern, Fault> {
    let rules =
        reader.rule(filled_lines(text).find_map(|line| tagged(line, "#R").or_else(|| rule_line(line))))?;
    let pattern = builder.finish(rules.written.clone(), Default::default())?;
    rules.apply(pattern, reader.budget)
}
