//! Mirek Wójtowicz's MCell format: tagged settings, and RLE on lines that start with `#L`.

use gardner_base::Fault;

use super::rle::{Dialect, Runs};
use super::{Reader, bad_pattern, is_comment, tagged};
use crate::text::{Piece, filled_lines};
use crate::{Pattern, Rule};

pub(super) fn read(reader: &Reader<'_>, text: Piece<'_>) -> Result<Pattern, Fault> {
    if let Some(line) = filled_lines(text).find(|line| !is_comment(line)) {
        return Err(bad_pattern("every line of an MCell file starts with `#`").mark(line.range(), "not this"));
    }
    let setting = |tag| filled_lines(text).find_map(|line| tagged(line, tag));
    let mut rules = reader.rule(setting("#GOLLY").or(setting("#RULE")))?;
    if let Some(board) = setting("#BOARD").filter(|_| reader.under.is_none()) {
        rules.written = on_board(reader, &rules.written, board, setting("#WRAP"))?;
    }

    let mut runs = Runs::new(&rules.written, Dialect::MCell, reader.budget);
    for line in filled_lines(text).filter_map(|line| tagged(line, "#L")) {
        if runs.read(line)?.is_break() {
            break;
        }
    }
    let cells = runs.finish()?.on_plane()?;
    let pattern = match cells.bounds().filter(|_| rules.written.grid().is_bounded()) {
        Some(bounds) => {
            let (dx, dy) = (-(bounds.width / 2_u8).as_ibig(), -(bounds.height / 2_u8).as_ibig());
            cells.shift(&dx, &dy, reader.budget)?
        }
        None => cells,
    };
    rules.wanted.get_or_insert(rules.written.clone());
    rules.apply(pattern, reader.budget)
}

/// The rule on the grid that `#BOARD 80x60` and `#WRAP 1` describe, unless it has one already.
fn on_board(
    reader: &Reader<'_>,
    rule: &Rule,
    board: Piece<'_>,
    wrap: Option<Piece<'_>>,
) -> Result<Rule, Fault> {
    let topology = match wrap {
        Some(wrap) if wrap.as_str() == "1" => 'T',
        Some(wrap) if wrap.as_str() != "0" => {
            return Err(
                bad_pattern("`#WRAP` is 1 for a torus or 0 for a plane").mark(wrap.range(), "neither")
            );
        }
        _ => 'P',
    };
    let sides = board.as_str().split_once(['x', 'X']);
    let sides =
        sides.and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)));
    let Some((width @ ..=1_000_000_000_u32, height @ ..=1_000_000_000_u32)) = sides else {
        return Err(
            bad_pattern("a board's size is written like `80x60`").mark(board.range(), "not like this")
        );
    };
    match rule.grid().is_bounded() {
        true => Ok(rule.clone()),
        // Larger than Life adjusts its grid, so the two are parsed together.
        false => Rule::parse(&format!("{rule}:{topology}{width},{height}"), reader.files, reader.budget),
    }
}
