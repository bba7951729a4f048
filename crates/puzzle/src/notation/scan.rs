//! Finds the cells that are written in a text, and what stands between them.

use std::ops::Range;

use gardner_base::{Code, Fault};
use pest::Parser;

use super::grammar::{Grammar, Rule};
use super::{Origin, Reader, USE_A_STRING, compact};

/// What programs and puzzle sites write for the blank, in lower case.
const OTHER_BLANKS: &str = "-1 * ** - -- ? □ ■ none null nil nan undefined blank empty";

/// How many bytes are parsed at once. A parse tree takes many times the memory of its text.
const WINDOW: usize = 1 << 14;

/// A tile or a blank that is written out.
#[derive(Clone, Copy)]
pub(super) struct WrittenCell {
    /// 0 for a blank.
    pub tile: u32,
    start: u32,
    end: u32,
    pub before: Gap,
    /// What follows the cell, if it is the last in its row.
    pub after: Gap,
}

impl WrittenCell {
    pub fn new(tile: u32, place: Range<usize>, before: Gap) -> WrittenCell {
        WrittenCell { tile, start: place.start as u32, end: place.end as u32, before, after: Gap::default() }
    }

    pub fn place(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

pub(super) fn span(cells: &[WrittenCell]) -> Range<usize> {
    cells.first().zip(cells.last()).map_or(0..0, |(first, last)| first.place().start..last.place().end)
}

/// What stands between a cell and the one before it, or the start of its row.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub new_row: bool,
    pub new_line: bool,
    /// Whether the line above has no cells.
    pub is_apart: bool,
    /// Commas and bars.
    pub dividers: u8,
    pub tabs: u8,
    pub semicolons: u8,
}

#[derive(Default)]
pub(super) struct Scan {
    pub cells: Vec<WrittenCell>,
    /// The lines of words that were ignored: each one's number, and where it is.
    pub titles: Vec<(usize, Range<usize>)>,
    /// Whether each character is a cell.
    pub is_compact: bool,
}

impl Scan {
    /// The cells in a part of the text.
    pub fn within(&self, place: Range<usize>) -> &[WrittenCell] {
        let index = |offset| self.cells.partition_point(|cell| cell.place().start < offset);
        &self.cells[index(place.start)..index(place.end)]
    }

    /// Adds to the fault of some cells how they were read. A title may be a row with a typing error in it.
    pub fn explain(&self, mut fault: Fault, cells: &[WrittenCell]) -> Fault {
        if let Some((number, place)) = self.titles.iter().rfind(|(_, title)| title.start < span(cells).end) {
            fault = fault.mark(place.clone(), format!("line {number} was ignored as a title"));
        }
        match self.is_compact {
            true => {
                fault.help("each character was read as one cell; put spaces between tiles of several digits")
            }
            false => fault,
        }
    }
}

pub(super) fn scan(text: &str, reader: Reader<'_>) -> Result<Scan, Fault> {
    let (gap, is_hexadecimal) =
        (Gap { new_row: true, new_line: true, ..Gap::default() }, compact::is_hexadecimal(text));
    let mut scanner = Scanner {
        text,
        origin: reader.origin,
        is_hexadecimal,
        gap,
        line: Line::default(),
        scan: Scan::default(),
    };
    let take =
        |rule, place| reader.budget.check().map_err(Fault::from).and_then(|()| scanner.take(rule, place));
    if reader.origin != Origin::Literal && is_simple(text) {
        simple_parts(text, take)
    } else {
        parts(text, take)
    }?;
    scanner.end_line(text.len())?;
    let Scan { cells: words, titles, .. } = scanner.scan;
    let is_compact = reader.origin != Origin::Integers && compact::is_compact(text, &words);
    let cells = match is_compact {
        true => compact::expand(text, &words, is_hexadecimal, reader.width),
        false => compact::expand_sizes(text, words)?,
    };
    match titles.last() {
        Some((_, title)) if cells.is_empty() => Err(not_a_tile(text, title.clone())),
        _ => Ok(Scan { cells, titles, is_compact }),
    }
}

/// Whether a text has only digits, lone underscores and the commonest separators.
pub(super) fn is_simple(text: &str) -> bool {
    let is_separator = |byte: &u8| matches!(byte, b' ' | b'\n' | b',' | b'/' | b'[' | b']');
    text.as_bytes().split(is_separator).all(|word| word == b"_" || word.iter().all(u8::is_ascii_digit))
}

/// What [`parts`] gives for a text that [`is_simple`], several times as fast. The benchmark's row `read` measures it.
pub(super) fn simple_parts(
    text: &str,
    mut take: impl FnMut(Rule, Range<usize>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut end = 0;
    for part in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        end += part.len();
        let rule = match part[0] {
            b' ' => continue,
            b'\n' => Rule::line_end,
            b',' => Rule::divider,
            b'[' | b']' | b'/' => Rule::row_end,
            b'_' => Rule::blank,
            _ => Rule::tile,
        };
        take(rule, end - part.len()..end)?;
    }
    Ok(())
}

/// Hands each part of a text to `take`, in order.
pub(super) fn parts(
    text: &str,
    mut take: impl FnMut(Rule, Range<usize>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let (mut start, mut window) = (0, WINDOW);
    while start < text.len() {
        let end = text.ceil_char_boundary(start + window);
        let parts = Grammar::parse(Rule::board, &text[start..end]).expect("the grammar matches every text");
        let mut next = end;
        for part in parts {
            let place = start + part.as_span().start()..start + part.as_span().end();
            if place.end == end && end < text.len() {
                // The window may have cut this part short.
                next = place.start;
            } else {
                take(part.as_rule(), place)?;
            }
        }
        (start, window) = (next, if next == start { 2 * window } else { WINDOW });
    }
    Ok(())
}

struct Scanner<'a> {
    text: &'a str,
    origin: Origin,
    is_hexadecimal: bool,
    gap: Gap,
    line: Line,
    scan: Scan,
}

/// What the current line has held so far.
#[derive(Default)]
struct Line {
    index: usize,
    start: usize,
    is_below_cells: bool,
    cells: usize,
    has_digits: bool,
    comment: Option<usize>,
    border: Option<Range<usize>>,
    /// The first word that is no cell.
    word: Option<Range<usize>>,
    /// Whether some word is too wordy to be a mistyped tile.
    has_prose: bool,
    /// A word such as `*` or `None`, which is a blank only among digits.
    other_blank: Option<(Rule, Range<usize>)>,
}

impl Scanner<'_> {
    fn take(&mut self, rule: Rule, place: Range<usize>) -> Result<(), Fault> {
        let written = &self.text[place.clone()];
        match rule {
            Rule::tile => {
                let digits =
                    written.bytes().take_while(u8::is_ascii_digit).map(|digit| u32::from(digit - b'0'));
                let number =
                    digits.fold(0_u32, |number, digit| number.saturating_mul(10).saturating_add(digit));
                self.add_cell(number.min(compact::PACKED - 1), place);
            }
            Rule::blank => self.add_cell(0, place),
            Rule::word | Rule::border
                if OTHER_BLANKS.split(' ').any(|blank| written.eq_ignore_ascii_case(blank)) =>
            {
                self.line.other_blank = Some((rule, place.clone()));
                self.add_cell(0, place);
            }
            Rule::word if let Some(tile) = compact::read_word(written, self.is_hexadecimal) => {
                if !self.is_hexadecimal && !written.contains(|c: char| c.is_ascii_digit()) {
                    self.line.other_blank = Some((rule, place.clone()));
                }
                self.add_cell(tile, place);
            }
            Rule::divider => self.gap.dividers = self.gap.dividers.saturating_add(1),
            Rule::tab => self.gap.tabs = self.gap.tabs.saturating_add(1),
            Rule::semicolon => {
                let semicolons = self.gap.semicolons.saturating_add(1);
                self.gap = Gap { semicolons, dividers: 0, tabs: 0, ..self.gap };
            }
            Rule::row_end => self.end_row(),
            Rule::line_end => self.end_line(place.end)?,
            Rule::comment => self.line.comment = Some(place.start),
            Rule::border => self.line.border = Some(place),
            _ => {
                self.line.has_prose |=
                    !written.starts_with('#') && written.chars().filter(|c| c.is_alphabetic()).count() > 1;
                self.line.word.get_or_insert(place);
            }
        }
        Ok(())
    }

    fn add_cell(&mut self, tile: u32, place: Range<usize>) {
        self.line.has_digits =
            self.line.has_digits || self.text[place.clone()].contains(|c: char| c.is_ascii_digit());
        self.gap.is_apart = self.line.cells == 0 && !self.line.is_below_cells;
        self.line.cells += 1;
        self.scan.cells.push(WrittenCell::new(tile, place, std::mem::take(&mut self.gap)));
    }

    fn end_row(&mut self) {
        if let Some(last) = self.scan.cells.last_mut().filter(|_| !self.gap.new_row) {
            last.after = self.gap;
        }
        self.gap = Gap { new_row: true, new_line: self.gap.new_line, ..Gap::default() };
    }

    fn end_line(&mut self, end: usize) -> Result<(), Fault> {
        self.end_row();
        self.gap.new_line = true;
        let mut line = std::mem::take(&mut self.line);
        let above = self.scan.cells.len() - line.cells;
        let starts_with_cell = self
            .scan
            .cells
            .get(above)
            .zip(line.word.as_ref())
            .is_some_and(|(cell, word)| cell.place().start < word.start);
        if let Some((rule, place)) = line.other_blank.filter(|_| !line.has_digits && !self.is_hexadecimal) {
            line.word = line.word.or((rule == Rule::word).then_some(place));
            self.scan.cells.truncate(above);
        }
        // One or two numbers above may be a size line. Otherwise a line that starts like a row is the next row.
        let is_next_row = starts_with_cell && line.is_below_cells && above > 2;
        let is_title = self.origin >= Origin::String && (!line.has_digits || line.has_prose && !is_next_row);
        // A dash among tiles is no border: ignoring it would shift the rest of the row.
        match line.word.or(line.border.filter(|_| self.scan.cells.len() > above)) {
            Some(_) if is_title => {
                let title = self.text[line.start..line.comment.unwrap_or(end)].trim_end();
                self.scan.titles.push((line.index + 1, line.start..line.start + title.len()));
                self.scan.cells.truncate(above);
            }
            Some(word)
                if self.origin == Origin::Literal
                    && (line.has_prose || self.text[word.clone()].contains([':', '='])) =>
            {
                return Err(not_a_tile(self.text, word).help(USE_A_STRING));
            }
            Some(word) => return Err(not_a_tile(self.text, word)),
            None => {}
        }
        let is_below_cells = self.scan.cells.len() > above;
        self.line = Line { index: line.index + 1, start: end, is_below_cells, ..Line::default() };
        Ok(())
    }
}

pub(super) fn not_a_tile(text: &str, place: Range<usize>) -> Fault {
    const SHOWN: usize = 20;
    let word = text[place.clone()].trim();
    let name = if word.len() > SHOWN { "this".to_owned() } else { format!("`{}`", word.escape_debug()) };
    Fault::new(Code::BadTile, format!("{name} is not a tile"))
        .mark(place, "neither a tile nor the blank")
        .help("tiles are whole numbers from 1, and the blank is `_`, `0`, `.` or `x`")
}
