//! Mirek Wójtowicz's MCell format: tagged settings, and RLE on lines that start with `#L`.

use dashu_int::{IBig, UBig};
use gardner_base::Fault;

use super::rle::{Dialect, Runs};
use super::{Reading, bad_pattern, is_comment, tagged};
use crate::grid::Grid;
use crate::text::{Piece, filled_lines};
use crate::{Pattern, Rule};

/// How MCell's rule tables spell LifeHistory, and Life.
const HISTORICAL: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
const LIFE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";

pub(super) fn read(reading: &Reading<'_>, text: Piece<'_>) -> Result<Pattern, Fault> {
    if let Some(line) = filled_lines(text).find(|line| !is_comment(line)) {
        return Err(bad_pattern("every line of an MCell file starts with `#`").mark(line.range(), "not this"));
    }
    let setting = |tag| filled_lines(text).find_map(|line| tagged(line, tag));
    let (name, dialect) = match setting("#GOLLY").or(setting("#RULE")) {
        Some(table) if let Some(more) = table.strip_prefix(HISTORICAL) => (
            Some(Piece::whole("LifeHistory")),
            if more.is_empty() { Dialect::MCell } else { Dialect::Historical },
        ),
        Some(table) if table.starts_with(LIFE) => (None, Dialect::MCell),
        name => (name, Dialect::MCell),
    };
    let mut rules = reading.rules(name)?;
    if let Some(board) = setting("#BOARD").filter(|_| reading.under.is_none()) {
        rules.written = on_board(reading, &rules.written, board, setting("#WRAP"))?;
    }

    let mut runs = Runs::new(&rules.written, dialect, reading.budget);
    for line in filled_lines(text).filter_map(|line| tagged(line, "#L")) {
        runs.read(line.before('!'))?;
    }
    let cells = runs.finish()?.0.finish(rules.written.on(Grid::PLANE), Default::default())?;
    // Where Golly puts the cells. An odd cell to spare goes before them.
    let centred = |length: UBig, side: u32| (IBig::from(side) + 1 - length.as_ibig()) / 2 - side / 2;
    let grid = rules.written.grid();
    let pattern = match cells.bounds().filter(|_| grid.is_bounded()) {
        Some(bounds) => cells.shift(
            &centred(bounds.width, grid.width),
            &centred(bounds.height, grid.height),
            reading.budget,
        )?,
        None => cells,
    };
    rules.wanted.get_or_insert(rules.written.clone());
    rules.apply(pattern, reading.budget)
}

/// The rule on the grid that `#BOARD 80x60` and `#WRAP 1` describe, unless it has one already.
fn on_board(
    reading: &Reading<'_>,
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
        false => Rule::parse(&format!("{rule}:{topology}{width},{height}"), reading.files, reading.budget),
    }
}
