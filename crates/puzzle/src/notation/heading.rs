//! Accounts for the numbers and titles above boards.

use std::ops::Range;

use gardner_base::Fault;
use gardner_base::wording::counted;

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
        let (width, height, cells) = (board.width(), board.height(), board.tiles().len());
        let agree = |size| [[width, height], [height, width]].contains(&size);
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
        if is_among_rows || beside.any(|(board, _)| holds_row(&text[place.clone()], board, scan.is_compact)) {
            return Err(shape_fault(format!("line {number} could be a title or a row"))
                .mark(place.clone(), "not only tiles")
                .help("put `:` between a label and its row, or `#` before a comment"));
        } else if next == parts.len() && text[place.clone()].contains(|c: char| c.is_ascii_digit()) {
            skipped.push(place.clone());
        }
    }
    Ok(())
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
