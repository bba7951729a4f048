//! Boards with one character for each cell: `413726058`, `123/4_6/758` or `0x512496370ab8defc`.

use gardner_base::Fault;

use super::Options;
use super::layout::{self, Placed};
use super::scan::{Gap, Spelling, WrittenCell, scan};

/// The most cells that hexadecimal digits can number, and a few more for a count in front.
const MAX_CELLS: usize = 20;

/// The board, if the text is a compact one. It is an error only if the text clearly tries to be one.
pub(super) fn read(text: &str, options: Options) -> Option<Result<Placed, Fault>> {
    let mut scan = scan(text, options.file, Spelling::Compact).ok()?;
    let cells = &mut scan.cells;
    let words: Vec<usize> = cells.chunk_by(touches).map(<[_]>::len).collect();
    // The first word may be a count, and so of any length.
    let (longest, shortest) = (*words.iter().max()?, *words.iter().skip(1).min().unwrap_or(&words[0]));
    if !(4..=MAX_CELLS).contains(&cells.len()) || (longest > 1 && shortest == 1) {
        return None;
    }
    if cells.iter().all(|cell| cell.tile != 0xa) {
        cells.iter_mut().filter(|cell| cell.tile == 0xb).for_each(|cell| cell.tile = 0);
    }
    let is_one_row = cells[1..].iter().all(|cell| !cell.before.new_row);
    if is_one_row && longest > 1 && layout::folded_width(cells.len(), options.width).is_err() {
        for index in 1..cells.len() {
            cells[index].before =
                Gap { new_row: !touches(&cells[index - 1], &cells[index]), ..Gap::default() };
        }
    }
    let is_clearly_compact = longest > 2 || (longest == 1 && cells.len() > 14);
    match layout::arrange(text, &scan, options, Spelling::Compact) {
        Err(_) if !is_clearly_compact => None,
        Err(fault) => Some(Err(
            fault.help("each character was read as one cell; put spaces between tiles of several digits")
        )),
        board => Some(board),
    }
}

fn touches(cell: &WrittenCell, next: &WrittenCell) -> bool {
    cell.place().end == next.place().start
}
