//! Divides cells into boards, and the lines of numbers above each.
//!
//! A board has each tile once. So the next board starts where tiles repeat, and a line is a size, not a row, if the
//! board below it is whole without it.

use std::ops::Range;

use foldhash::HashSet;
use gardner_base::Fault;

use super::layout::folded_width;
use super::scan::{Scan, WrittenCell, span};
use super::{Origin, Reader, USE_A_STRING};
use crate::board::shape_fault;

pub(super) type Row<'a> = &'a [WrittenCell];

/// The cells of one board, and the lines of one or two numbers above them.
pub(super) struct Part<'a> {
    pub heading: Vec<Row<'a>>,
    pub cells: Row<'a>,
}

impl Part<'_> {
    /// The width that a size line gives to a board that is written as one row.
    pub fn stated_width(&self) -> Option<usize> {
        let is_flat =
            self.cells.iter().skip(1).all(|cell| !cell.before.new_row && cell.before.semicolons == 0);
        let [width, height] = size(self.heading.last()?)?;
        (is_flat && width.saturating_mul(height).abs_diff(self.cells.len()) <= 1).then_some(width)
    }
}

/// The numbers of a row like `4 3` or `4 x 3`.
pub(super) fn size(row: Row<'_>) -> Option<[usize; 2]> {
    match *row {
        [a, b] | [a, WrittenCell { tile: 0, .. }, b] if a.tile != 0 && b.tile != 0 => {
            Some([a.tile as usize, b.tile as usize])
        }
        _ => None,
    }
}

/// Instance numbers, and numbers below the last board, are `skipped`.
pub(super) fn split<'a>(
    scan: &'a Scan,
    reader: Reader<'_>,
    skipped: &mut Vec<Range<usize>>,
) -> Result<Vec<Part<'a>>, Fault> {
    let whole = || vec![Part { heading: Vec::new(), cells: &scan.cells }];
    if reader.origin == Origin::Integers || scan.cells.is_empty() {
        return Ok(whole());
    }
    let rows: Vec<Row<'_>> = scan.cells.chunk_by(|_, next| !next.before.new_row).collect();
    let is_numbered = are_numbered(&rows, reader);
    if reader.origin == Origin::Literal {
        let (message, place) = match heading_rows(&rows, scan) {
            0 if is_numbered => ("this number is one too many for a board", span(&rows[0][..1])),
            0 => return Ok(whole()),
            _ => ("a board literal has no size line", span(rows[0])),
        };
        return Err(shape_fault(message).mark(place, "not part of the board").help(USE_A_STRING));
    }
    let (mut parts, mut rest): (Vec<Part<'_>>, _) = (Vec::new(), &rows[..]);
    while !rest.is_empty() {
        reader.budget.check()?;
        // A judge's input may end with a size of 0.
        let is_number =
            |row: &Row<'_>| row.len() == 1 || row.len() == 2 && row.iter().all(|cell| cell.tile == 0);
        if parts.last().is_some_and(|part| part.cells.len() > 4) && rest.iter().all(is_number) {
            skipped.extend(rest.iter().map(|row| span(row)));
            break;
        }
        let (heading, below) = rest.split_at(heading_rows(rest, scan));
        let (board, others) = below.split_at(if is_numbered { 1 } else { board_rows(below) });
        let mut cells = scan.within(span(board[0]).start..span(board[board.len() - 1]).end);
        if is_numbered && cells.len() > 1 {
            skipped.push(cells[0].place());
            cells = &cells[1..];
        }
        parts.push(Part { heading: heading.to_vec(), cells });
        rest = others;
    }
    Ok(parts)
}

/// Whether an empty line or a title comes before a row, where it does not come before every row.
fn is_after_gap(rows: &[Row<'_>], index: usize) -> bool {
    rows[index][0].before.is_apart && !rows[1][0].before.is_apart
}

/// Whether the tiles at the start of some rows fill a board of so many cells.
fn fill(rows: &[Row<'_>], cells: usize) -> bool {
    let together = (0..rows.len()).take_while(|&index| index == 0 || !is_after_gap(rows, index));
    let tiles = together.flat_map(|index| rows[index]).map(|cell| cell.tile).filter(|&tile| tile != 0);
    let mut seen = HashSet::default();
    let bytes = rows.first().zip(rows.last()).map_or(0, |(first, last)| span(last).end - span(first).start);
    (4..=bytes + 1).contains(&cells)
        && tiles.take(cells - 1).take_while(|&tile| tile as usize <= cells && seen.insert(tile)).count()
            == cells - 1
}

/// Whether each board is one row, after an instance number.
fn are_numbered(rows: &[Row<'_>], Reader { origin, width, .. }: Reader<'_>) -> bool {
    let is_numbered = |row: Row<'_>| {
        row[0].tile != 0
            && row[0].place().end < row[1].place().start
            && (origin == Origin::File || row[1].before.dividers == 0)
            && folded_width(row.len() - 1, width).is_ok_and(|width| width > 1)
            && fill(&[&row[1..]], row.len() - 1)
    };
    let mut long = rows.iter().filter(|row| row.len() > 1);
    match (long.next(), long.next()) {
        (Some(first), Some(second)) => is_numbered(first) && is_numbered(second),
        // If the number fits in with the tiles, it is more likely one of them, on a board that lacks its width.
        (Some(only), None) => is_numbered(only) && !fill(&[only], only.len()),
        _ => false,
    }
}

/// How many of the first rows are a count or a size.
fn heading_rows(rows: &[Row<'_>], scan: &Scan) -> usize {
    let has_own_line = |index: usize| rows.get(index + 1).is_some_and(|next| next[0].before.new_line);
    // A row that is one cell short may end in the blank, unless its tile comes again.
    let is_too_short = |index: usize| {
        let (row, below) = (rows[index], &rows[index + 1..]);
        row.len() + 1 < below[0].len()
            || row.len() < below[0].len()
                && below.iter().copied().flatten().any(|cell| cell.tile == row[0].tile)
    };
    let numbers = (0..)
        .take_while(|&index| has_own_line(index) && matches!(rows[index], [cell] if cell.tile != 0))
        .count();
    let is_size = |[width, height]: [usize; 2]| {
        let row = rows[numbers];
        let is_one_word = row.len() == 3 && row[1].place().is_empty();
        let is_short = row.len() == 2 && row[1].before.dividers < 2 || row.len() == 3 && scan.is_compact;
        is_one_word
            || fill(&rows[numbers + 1..], width.saturating_mul(height))
            || is_short && is_too_short(numbers)
    };
    match size(rows[numbers]) {
        Some(size) if has_own_line(numbers) && is_size(size) => numbers + 1,
        _ if numbers > 0 && (is_too_short(numbers - 1) || numbers > 1 && rows[numbers].len() > 1) => numbers,
        _ => 0,
    }
}

/// How many rows the first board has.
fn board_rows(rows: &[Row<'_>]) -> usize {
    let (mut seen, mut cells, mut highest, mut whole) = (HashSet::default(), 0_usize, 0, None);
    let mut shorter = None;
    for (height, pair) in (1..).zip(rows.windows(2)) {
        let (row, next) = (pair[0], pair[1]);
        seen.extend(row.iter().map(|cell| cell.tile));
        cells += row.len();
        highest = row.iter().fold(highest, |highest, cell| highest.max(cell.tile as usize));
        // The first row of a taller board could continue this one, but not past an empty line.
        let has_ended = whole.is_some_and(|whole| is_after_gap(rows, whole));
        if cells >= 4 && [seen.len(), highest + 1, height * row.len()] == [cells; 3] && !has_ended {
            shorter = whole.replace(height);
        }
        let (repeats, new_line) =
            (next.iter().filter(|cell| seen.contains(&cell.tile)).count(), next[0].before.new_line);
        // A square is a board even if it has a wrong tile, or an empty cell for its blank.
        if cells >= 8 && (cells + 1).isqrt().pow(2) >= cells && new_line && 2 * repeats > next.len() {
            return height;
        }
        if let Some(whole) = whole.filter(|_| repeats > 0 || new_line && next.len() != row.len()) {
            // The size of the next board can look like one more row.
            let is_size =
                |&at: &usize| size(rows[at]).is_some_and(|[a, b]| fill(&rows[at + 1..], a.saturating_mul(b)));
            return shorter.filter(is_size).unwrap_or(whole);
        }
    }
    rows.len()
}
