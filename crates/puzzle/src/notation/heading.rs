//! Accounts for the numbers and titles above boards.

use std::ops::Range;

use gardner_base::wording::{counted, stated_size};
use gardner_base::{Code, Fault};

use super::Placed;
use super::scan::{Scan, span};
use super::split::{Part, size};
use crate::Board;
use crate::board::shape_fault;

/// Checks that sizes and the count agree with the boards, and that no title is a row. Other numbers are `skipped`.
pub(super) fn check(
    text: &str,
    scan: &Scan,
    parts: &[Part<'_>],
    boards: &[Placed],
    skipped: &mut Vec<Range<usize>>,
) -> Result<(), Fault> {
    let each_has_heading = parts.get(1).is_none_or(|second| !second.heading.is_empty());
    for (index, (part, (board, _))) in parts.iter().zip(boards).enumerate() {
        let cells = board.tiles().len();
        let agree = |size: [usize; 2]| has_size(board, &size);
        let mut lines = &part.heading[..];
        if let [above @ .., [a], [b]] = lines
            && agree([a.tile as usize, b.tile as usize])
        {
            lines = above;
        }
        for (at, line) in lines.iter().enumerate() {
            let (place, number) = (span(line), line[0].tile as usize);
            let may_be_count = index == 0 && at == 0 && line.len() == 1;
            let stated = size(line).unwrap_or([number; 2]);
            let counts_cells = each_has_heading && line.len() == 1 && [cells, cells - 1].contains(&number);
            if agree(stated) || counts_cells || may_be_count && number == boards.len() {
                continue;
            }
            let label = text[..place.start].rsplit('\n').next().unwrap_or_default().to_lowercase();
            let is_labelled = label.contains(char::is_alphabetic) && !label.contains("size");
            if is_labelled || line.len() == 1 && number == index + 1 && each_has_heading {
                skipped.push(place);
                continue;
            }
            let message = match may_be_count && (boards.len() > 1 || lines.len() > 1) {
                true => {
                    format!("the count says {number}, but the text holds {}", counted(boards.len(), "board"))
                }
                false => format!(
                    "the size line says {}×{}, but the board is {}",
                    stated[0],
                    stated[1],
                    board.shape()
                ),
            };
            return Err(shape_fault(message)
                .mark(place, "this line")
                .help("correct it, or put `#` before it"));
        }
    }
    for (number, place) in &scan.titles {
        let next = parts.partition_point(|part| span(part.cells).end < place.start);
        let mut beside = boards[next.saturating_sub(1)..].iter().take(2);
        let is_among_rows = parts.get(next).is_some_and(|part| span(part.cells).start < place.start);
        let title = &text[place.clone()];
        if is_among_rows
            || holds_board(title)
            || beside.any(|(board, _)| holds_row(title, board, scan.is_compact))
        {
            return Err(shape_fault(format!("line {number} could be a title or a row"))
                .mark(place.clone(), "not only tiles")
                .help("put `:` between a label and its row, or `#` before a comment"));
        } else if let Some((board, _)) =
            boards.get(next).filter(|(board, _)| !has_size(board, &stated_size(title)))
        {
            return Err(shape_fault(format!(
                "this size is not that of the board, which is {}",
                board.shape()
            ))
            .mark(place.clone(), "this line")
            .help("correct it, or put `#` before it"));
        } else if next == parts.len() && title.contains(|c: char| c.is_ascii_digit()) {
            skipped.push(place.clone());
        }
    }
    Ok(())
}

/// Whether a board agrees with a side, a count of cells or of tiles, or two sides.
fn has_size(board: &Board, size: &[usize]) -> bool {
    let (width, height, cells) = (board.width(), board.height(), board.tiles().len());
    match *size {
        [number] => [width, height] == [number; 2] || [cells, cells - 1].contains(&number),
        [a, b] => [[width, height], [height, width]].contains(&[a, b]),
        _ => true,
    }
}

/// Whether a title lists the tiles of a whole board, of more cells than a title would count by chance.
fn holds_board(title: &str) -> bool {
    let is_board = |mut tiles: Vec<u32>| {
        tiles.retain(|&tile| tile != 0);
        tiles.sort_unstable();
        tiles.len() >= 5 && tiles.iter().copied().eq(1..=tiles.len() as u32)
    };
    title.split(|c: char| c.is_alphabetic() && !"xX".contains(c)).any(|run| {
        let numbers = || run.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok());
        let digits = |word: &str| word.chars().filter_map(|c| c.to_digit(10)).collect();
        is_board(numbers().collect())
            || run.split([' ', ',', '\t', ':', '-']).filter(|word| word.len() > 5).map(digits).any(is_board)
    })
}

/// A warning if the last line of a board may have been taken for a comment, or a flat list for a column.
pub(super) fn doubt(text: &str, part: &Part<'_>, board: &Board, width: Option<usize>) -> Option<Fault> {
    let (place, cells) = (span(part.cells), board.tiles().len());
    let lines = part.cells.chunk_by(|_, next| !next.before.new_line).count();
    let is_odd_column = board.width() == 1 && lines > 1 && (lines < cells || cells.isqrt().pow(2) == cells);
    if is_odd_column && part.heading.is_empty() && width.is_none() {
        let help = format!(
            "write each row on a line with no brackets; or, for a column, put `1x{cells}` above them"
        );
        let warning = Fault::new(Code::Skipped, "these tiles are read as a board of one column");
        return Some(warning.mark(place, "each ends a row").help(help));
    }
    let next = text[place.end..].trim_start();
    let comment = next.strip_prefix('#')?.lines().next()?;
    let is_next_tile = |word: &str| word.parse().is_ok_and(|tile: usize| tile < cells + board.width());
    let words = || comment.split([' ', ',', '\t']).filter(|word| !word.is_empty());
    let is_row = words().count() + 1 == board.width() && words().all(is_next_tile);
    (is_row && part.cells.iter().all(|cell| cell.tile != 0)).then(|| {
        let start = text.len() - next.len();
        Fault::new(Code::Skipped, "this line is ignored as a comment")
            .mark(start..start + 1 + comment.len(), "a row?")
            .help("write `_` for the blank")
    })
}

/// Whether a title lists about the tiles that one more row of this board would have.
fn holds_row(title: &str, board: &Board, is_compact: bool) -> bool {
    let (width, cells) = (board.width(), board.tiles().len());
    // A board of one cell below a title is a stray digit in some other text.
    cells == 1
        || title.split(|c: char| c.is_alphabetic() || ":/.".contains(c)).any(|run| {
            let words = run.split(|c: char| !c.is_ascii_digit() && c != '_').filter(|word| !word.is_empty());
            let tiles: Vec<usize> = match is_compact {
                true => words.flat_map(str::chars).map(|c| c.to_digit(10).unwrap_or(0) as usize).collect(),
                false => words.map(|word| word.parse().unwrap_or(0)).collect(),
            };
            let is_new = |tile: &&usize| **tile == 0 || (cells..=cells + width).contains(tile);
            // A date is no row.
            tiles.iter().filter(is_new).count() >= (width - 1).max(2)
                && tiles.iter().all(|&tile| tile <= 1000 + 2 * cells)
        })
}
