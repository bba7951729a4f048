//! Lays the cells of one board out in rows, and finds the blank where it is only an empty cell.

use std::ops::Range;

use gardner_base::Fault;
use gardner_base::wording::counted;

use super::Placed;
use super::scan::{Gap, WrittenCell, span};
use crate::Board;
use crate::board::shape_fault;

/// The board that some cells make. In a file, `;` may separate the cells of a single row.
pub(super) fn arrange(
    text: &str,
    cells: &[WrittenCell],
    width: Option<usize>,
    file: bool,
) -> Result<Placed, Fault> {
    let divider = Divider::of(cells, file);
    let ends_row = |gap: Gap| gap.new_row || (gap.semicolons > 0 && divider != Divider::Semicolon);
    Rows { text, divider, rows: cells.chunk_by(|_, next| !ends_row(next.before)).collect() }.into_board(width)
}

/// Which marks separate the cells of a row in this text, so that two of them enclose an empty cell.
#[derive(Clone, Copy, PartialEq)]
enum Divider {
    CommaOrBar,
    Semicolon,
    Tab,
}

impl Divider {
    fn of(cells: &[WrittenCell], file: bool) -> Divider {
        let gaps = || cells.iter().map(|cell| cell.before);
        let inner = || gaps().filter(|gap| !gap.new_row);
        let has_lines = inner().count() + 1 < cells.len();
        // Tabs that line columns up come in runs all over; an empty cell makes at most one run.
        let tabs_separate =
            inner().any(|gap| gap.tabs > 0) && inner().filter(|gap| gap.tabs > 1).count() <= 1;
        if (file || has_lines) && inner().count() > 0 && inner().all(|gap| gap.semicolons > 0) {
            Divider::Semicolon
        } else if tabs_separate
            && gaps().all(|gap| gap.dividers == 0)
            && cells.iter().all(|cell| cell.tile != 0)
        {
            Divider::Tab
        } else {
            Divider::CommaOrBar
        }
    }

    fn count(self, gap: Gap) -> usize {
        usize::from(match self {
            Divider::CommaOrBar => gap.dividers,
            Divider::Semicolon => gap.semicolons,
            Divider::Tab => gap.tabs,
        })
    }
}

struct Rows<'a> {
    text: &'a str,
    divider: Divider,
    rows: Vec<&'a [WrittenCell]>,
}

/// The end of a row at which an empty cell stands.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Left,
    Right,
}

impl Rows<'_> {
    fn into_board(self, width: Option<usize>) -> Result<Placed, Fault> {
        let (width, short) = match self.rows[..] {
            [] => {
                let fault = shape_fault("this board has no tiles").mark(0..self.text.len(), "no rows here");
                return Err(fault.help("write the rows like `1 2 / 3 _`"));
            }
            [row] => self.fold(row, width)?,
            _ => self.stack(width)?,
        };
        let cells = self.rows.iter().map(|row| row.len()).sum();
        let (mut tiles, mut places) = (Vec::with_capacity(cells), Vec::with_capacity(cells));
        let mut add = |tile, place| {
            tiles.push(tile);
            places.push(place);
        };
        for (index, row) in self.rows.iter().enumerate() {
            let Range { start, end } = span(row);
            if short == Some((index, End::Left)) {
                add(0, start..start);
            }
            add(row[0].tile, row[0].place());
            for pair in row.windows(2) {
                for _ in 0..self.empties(&pair[1]) {
                    add(0, pair[0].place().end..pair[1].place().start);
                }
                add(pair[1].tile, pair[1].place());
            }
            if short == Some((index, End::Right)) {
                add(0, end..end);
            }
        }
        Ok((Board::checked(width, tiles, &places)?, places))
    }

    /// The empty cells just before a cell that is not the first in its row; two are already too many.
    fn empties(&self, cell: &WrittenCell) -> usize {
        self.divider.count(cell.before).saturating_sub(1).min(2)
    }

    /// The cells from a row's first written one to its last.
    fn length(&self, row: &[WrittenCell]) -> usize {
        row.len() + row[1..].iter().map(|cell| self.empties(cell)).sum::<usize>()
    }

    fn has_blank(&self) -> bool {
        self.rows.iter().any(|row| self.length(row) > row.len() || row.iter().any(|cell| cell.tile == 0))
    }

    /// The width of a board written as one row, and the end where it has an empty cell, if any.
    fn fold(
        &self,
        row: &[WrittenCell],
        width: Option<usize>,
    ) -> Result<(usize, Option<(usize, End)>), Fault> {
        let length = self.length(row);
        let (left, right) = (self.divider.count(row[0].before), self.divider.count(row[row.len() - 1].after));
        match folded_width(length, width) {
            Ok(width) => Ok((width, None)),
            Err(fault) => match folded_width(length + 1, width) {
                Ok(width) if left != right && !self.has_blank() => {
                    Ok((width, Some((0, if left > right { End::Left } else { End::Right }))))
                }
                _ => Err(lacking(fault, row).mark(span(row), counted(length, "cell"))),
            },
        }
    }

    /// The width of a board written as rows, and the row that has an empty cell at one end, if any.
    fn stack(&self, width: Option<usize>) -> Result<(usize, Option<(usize, End)>), Fault> {
        let mut lengths: Vec<usize> = self.rows.iter().map(|row| self.length(row)).collect();
        let middle = lengths.len() / 2;
        let width = width.unwrap_or_else(|| *lengths.select_nth_unstable(middle).1);
        let model = self.rows.iter().rfind(|row| self.length(row) == width);
        let (mut short, has_blank) = (None, self.has_blank());
        for (index, row) in self.rows.iter().enumerate().filter(|(_, row)| self.length(row) != width) {
            match model {
                Some(model) if self.length(row) + 1 == width && short.is_none() && !has_blank => {
                    short = Some((index, self.empty_end(row, model)?));
                }
                _ => return Err(self.ragged(index, width, model.copied())),
            }
        }
        Ok((width, short))
    }

    /// Which end of a row that is one short is empty, going by a full row.
    fn empty_end(&self, row: &[WrittenCell], model: &[WrittenCell]) -> Result<End, Fault> {
        if self.divider.count(row[0].before) > self.divider.count(model[0].before) {
            return Ok(End::Left);
        }
        // A hole among aligned columns is surely the blank, and it is not at the end.
        let (ours, theirs) = (self.columns(row), self.columns(model));
        let under = |a: &Range<usize>, b: &Range<usize>| a.start == b.start || a.end == b.end;
        let hole = ours.iter().zip(&theirs).take_while(|(a, b)| under(a, b)).count();
        // So is a gap that is wider than any in the full row, where the columns are not aligned.
        let widest = |row: &[WrittenCell], columns: &[Range<usize>]| {
            let gaps = row.windows(2).map(|pair| pair[1].place().start - pair[0].place().end);
            let is_indented = row[0].before.new_line && row[0].before.tabs == 0;
            [gaps.max().unwrap_or(0), if is_indented { columns[0].start } else { 0 }]
        };
        let ([gap, indent], [full_gap, full_indent]) = (widest(row, &ours), widest(model, &theirs));
        let is_spaced = model[1..].iter().all(|cell| self.divider.count(cell.before) == 0);
        let is_wider = is_spaced && (gap > full_gap || indent > full_indent && model[0].before.new_line);
        if hole < ours.len()
            && (is_wider || ours[hole..].iter().zip(&theirs[hole + 1..]).all(|(a, b)| under(a, b)))
        {
            return Err(shape_fault("this row is one short, and spaces alone do not make a blank")
                .mark(span(row), counted(row.len(), "cell"))
                .help("write `_` where the blank is"));
        }
        Ok(End::Right)
    }

    /// The columns of its line that each cell of a row takes up.
    fn columns(&self, row: &[WrittenCell]) -> Vec<Range<usize>> {
        let line = self.text[..span(row).start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        row.iter().map(|cell| cell.place().start - line..cell.place().end - line).collect()
    }

    fn ragged(&self, index: usize, width: usize, model: Option<&[WrittenCell]>) -> Fault {
        let (row, cells) = (self.rows[index], counted(self.length(self.rows[index]), "cell"));
        let fault = shape_fault(format!("row {} has {cells}, but the board is {width} wide", index + 1));
        let fault = lacking(fault, self.rows.iter().copied().flatten()).mark(span(row), cells);
        match model {
            Some(model) => fault.mark(span(model), counted(width, "cell")),
            None => fault,
        }
    }
}

/// The width of a board that is given as one run of cells.
pub fn folded_width(cells: usize, width: Option<usize>) -> Result<usize, Fault> {
    match width {
        Some(width) if width > 0 && cells.is_multiple_of(width) => Ok(width),
        Some(width) => Err(shape_fault(format!(
            "a row of {} does not fold into rows of {width}",
            counted(cells, "cell")
        ))),
        None if cells.isqrt().pow(2) == cells => Ok(cells.isqrt()),
        None => Err(shape_fault(format!("a row of {} does not fold into a square", counted(cells, "cell")))
            .help("separate the rows with `/`, or give the width, as in `board(…, width: 3)`")),
    }
}

/// Adds to a fault the first tile that seems to have been dropped.
fn lacking<'a>(mut fault: Fault, cells: impl IntoIterator<Item = &'a WrittenCell>) -> Fault {
    let mut tiles: Vec<u32> = cells.into_iter().map(|cell| cell.tile).collect();
    tiles.sort_unstable();
    tiles.dedup();
    let skipped = tiles.windows(2).find(|pair| pair[0] + 1 < pair[1]).map(|pair| pair[0] + 1);
    match skipped {
        Some(tile) => fault.0.message += &format!("; tile {tile} is missing"),
        None if tiles.first() != Some(&0) => fault.0.message += "; no blank is written",
        None => {}
    }
    fault
}
