//! Lines up the columns of a board.

use gardner_puzzle::notation;

use super::printer::Printer;
use super::{is_space, split_comment, words};

/// What may stand between the cells of a board that is not drawn in a box.
const MARKS: [char; 4] = [',', ';', '/', '|'];

/// Only leading zeros make a cell wider than this, and the others are not padded to match it.
const WIDEST_CELL: usize = 10;

/// Writes a board's body, unless it must stay as it is: it has a fault, or its tabs may mean something.
pub(super) fn write<'a>(body: &'a str, printer: &mut Printer<'a>, indent: usize) -> bool {
    let Ok((board, _)) = notation::read_literal(body) else { return false };
    if body.contains(['\r', '\u{85}', '\u{2028}', '\u{2029}']) {
        return false;
    }
    let codes = || body.split('\n').map(|line| split_comment(line).0);
    let rows: Vec<&str> = codes().filter(|code| has_code(code)).collect();
    let cells: Vec<&str> = rows.iter().flat_map(|row| row.split(MARKS)).flat_map(words).collect();
    let is_cell = |cell: &&str| cell.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '.'));

    if cells.len() == board.tiles().len() && cells.iter().all(is_cell) {
        let width = cells.iter().map(|cell| cell.len()).max().filter(|_| rows.len() > 1).unwrap_or(0);
        write_rows(body, printer, indent, |row| aligned(row, width.min(WIDEST_CELL)));
    } else if body.contains('\t') || rows.len() > 1 && codes().next().is_some_and(has_code) {
        return false;
    } else {
        // A drawing, or a board with an empty cell, moves as a whole.
        let spaces = |row: &&str| row.len() - row.trim_start_matches(' ').len();
        let margin = rows.iter().map(spaces).min().unwrap_or(0);
        write_rows(body, printer, indent, |row| row[margin..].trim_end_matches(is_space).to_owned());
    }
    true
}

fn has_code(code: &str) -> bool {
    words(code).next().is_some()
}

/// A board on more than one line has its rows on lines of their own.
fn write_rows<'a>(body: &'a str, printer: &mut Printer<'a>, indent: usize, rewrite: impl Fn(&str) -> String) {
    let is_tall = body.contains('\n');
    printer.lines(body, |printer, code| {
        if has_code(code) {
            if is_tall {
                printer.break_line();
            }
            printer.word(&rewrite(code), indent);
        }
    });
    if is_tall {
        printer.break_line();
    }
}

fn aligned(row: &str, width: usize) -> String {
    let mut line = String::new();
    for part in row.split_inclusive(MARKS) {
        let (cells, mark) = part.split_at(part.trim_end_matches(MARKS).len());
        line.extend(words(cells).map(|cell| format!(" {cell:>width$}")));
        line.extend([if matches!(mark, "/" | "|") || line.is_empty() { " " } else { "" }, mark]);
    }
    line[1..].to_owned()
}
