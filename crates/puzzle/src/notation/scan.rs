//! Finds the cells that are written in a text, and what stands between them.

use std::ops::Range;

use gardner_base::{Code, Fault};
use pest::Parser;

use super::grammar::{Grammar, Rule};

/// What programs and puzzle sites write for the blank, in lower case.
const OTHER_BLANKS: [&str; 16] = [
    "-1",
    "*",
    "**",
    "-",
    "--",
    "?",
    "□",
    "■",
    "b",
    "none",
    "null",
    "nil",
    "nan",
    "undefined",
    "blank",
    "empty",
];

/// How the cells of a text are spelled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Spelling {
    /// Decimal tiles, and the blanks of the grammar.
    Plain,
    /// Also [`OTHER_BLANKS`].
    Pasted,
    /// One character for each cell, as in `4_6` or `9abc`.
    Compact,
}

/// How many bytes are parsed at once. A parse tree takes many times the memory of its text.
const WINDOW: usize = 1 << 14;

/// A tile or a blank that is written out.
#[derive(Clone, Copy)]
pub(super) struct WrittenCell {
    /// 0 for a blank, and `u32::MAX` for any number too large to hold.
    pub tile: u32,
    start: u32,
    end: u32,
    pub before: Gap,
}

impl WrittenCell {
    pub fn place(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// What stands between a cell and the one before it, or the start of its row.
#[derive(Clone, Copy, Default)]
pub(super) struct Gap {
    pub new_row: bool,
    /// Commas and bars.
    pub dividers: u8,
    pub tabs: u8,
    pub semicolons: u8,
}

#[derive(Default)]
pub(super) struct Scan {
    pub cells: Vec<WrittenCell>,
    /// What follows the last cell in its row.
    pub after: Gap,
    /// A file's size line, if it is written like `4x3`, and where.
    pub size: Option<([usize; 2], Range<usize>)>,
    /// The lines of words that were ignored above a file's rows: each one's number, and where it is.
    pub titles: Vec<(usize, Range<usize>)>,
}

pub(super) fn scan(text: &str, file: bool, spelling: Spelling) -> Result<Scan, Fault> {
    let gap = Gap { new_row: true, ..Gap::default() };
    let scan = Scan { cells: Vec::with_capacity(text.len().div_ceil(2).min(32)), ..Scan::default() };
    let mut scanner = Scanner { text, spelling, in_heading: file, gap, scan, line: CurrentLine::default() };
    let take = |rule, place| scanner.take(rule, place);
    if is_simple(text) { simple_parts(text, take) } else { parts(text, take) }?;
    scanner.end_line(text.len())?;
    Ok(scanner.scan)
}

/// Whether a text has only digits, lone underscores and the commonest separators.
pub(super) fn is_simple(text: &str) -> bool {
    let is_separator = |byte: &u8| matches!(byte, b' ' | b'\n' | b',' | b'/' | b'[' | b']');
    text.as_bytes().split(is_separator).all(|word| word == b"_" || word.iter().all(u8::is_ascii_digit))
}

/// The fast path: what [`parts`] gives for a text that [`is_simple`].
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
            b'[' => Rule::row_start,
            b']' | b'/' => Rule::row_end,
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
    spelling: Spelling,
    /// Whether a title or a size line may still come.
    in_heading: bool,
    gap: Gap,
    line: CurrentLine,
    scan: Scan,
}

/// What the current line has held so far.
#[derive(Default)]
struct CurrentLine {
    index: usize,
    start: usize,
    cells: usize,
    comment: Option<usize>,
    border: Option<Range<usize>>,
    word: Option<Range<usize>>,
    /// Whether some word is too wordy to be a mistyped tile.
    has_prose: bool,
    /// Whether the whole line has a digit, once that has been looked up.
    has_digits: Option<bool>,
}

impl Scanner<'_> {
    fn take(&mut self, rule: Rule, place: Range<usize>) -> Result<(), Fault> {
        let written = &self.text[place.clone()];
        let is_compact = self.spelling == Spelling::Compact;
        match rule {
            Rule::tile | Rule::word
                if is_compact && compact_digits(written).chars().all(|c| compact_tile(c).is_some()) =>
            {
                let digits = compact_digits(written);
                for (at, tile) in (place.end - digits.len()..).zip(digits.chars().filter_map(compact_tile)) {
                    self.add_cell(tile, at..at + 1);
                }
            }
            Rule::word | Rule::border if self.is_other_blank(written) => self.add_cell(0, place),
            Rule::tile => {
                let digits = written.split_once('.').map_or(written, |(whole, _)| whole);
                self.add_cell(digits.parse().unwrap_or(u32::MAX), place);
            }
            Rule::blank => self.add_cell(0, place),
            Rule::divider => self.gap.dividers = self.gap.dividers.saturating_add(1),
            Rule::tab => self.gap.tabs = self.gap.tabs.saturating_add(1),
            Rule::semicolon => {
                let semicolons = self.gap.semicolons.saturating_add(1);
                self.gap = Gap { semicolons, dividers: 0, tabs: 0, ..self.gap };
            }
            Rule::row_start | Rule::row_end => self.end_row(),
            Rule::line_end => self.end_line(place.end)?,
            Rule::comment => self.line.comment = Some(place.start),
            Rule::border => self.line.border = Some(place),
            _ => {
                self.line.has_prose |= written.chars().filter(|c| c.is_alphabetic()).count() > 1;
                self.line.word.get_or_insert(place);
            }
        }
        Ok(())
    }

    /// On a line without digits, such a word is more likely part of a title or a border.
    fn is_other_blank(&mut self, word: &str) -> bool {
        let mut line = self.text[self.line.start..].chars().take_while(|c| !matches!(c, '\n' | '\r'));
        self.spelling != Spelling::Plain
            && OTHER_BLANKS.iter().any(|blank| word.eq_ignore_ascii_case(blank))
            && *self.line.has_digits.get_or_insert_with(|| line.any(|c| c.is_ascii_digit()))
    }

    fn add_cell(&mut self, tile: u32, place: Range<usize>) {
        let before = std::mem::take(&mut self.gap);
        self.scan.cells.push(WrittenCell { tile, start: place.start as u32, end: place.end as u32, before });
        self.line.cells += 1;
    }

    fn end_row(&mut self) {
        if !self.gap.new_row {
            self.scan.after = self.gap;
        }
        self.gap = Gap { new_row: true, ..Gap::default() };
    }

    fn end_line(&mut self, end: usize) -> Result<(), Fault> {
        self.end_row();
        let next = CurrentLine { index: self.line.index + 1, start: end, ..CurrentLine::default() };
        let line = std::mem::replace(&mut self.line, next);
        if self.in_heading {
            let content = self.text[line.start..line.comment.unwrap_or(end)].trim_end();
            let place = line.start..line.start + content.len();
            let size = stated_size(content).map(|size| (size, place.clone()));
            // A compact row with a typing error is a single word.
            let may_be_a_row =
                self.spelling == Spelling::Compact && content.contains(|c: char| c.is_ascii_digit());
            if size.is_some() || line.has_prose || (line.cells == 0 && !may_be_a_row) {
                if size.is_none() && line.word.is_some() {
                    self.scan.titles.push((line.index + 1, place));
                }
                self.scan.size = size.or(self.scan.size.take());
                self.scan.cells.truncate(self.scan.cells.len() - line.cells);
                return Ok(());
            }
            // One or two numbers may be a size line, with the title still to come.
            self.in_heading = self.scan.cells.len() <= 2;
        }
        // A dash among tiles is no border: ignoring it would shift the rest of the row.
        match line.word.or(line.border.filter(|_| line.cells > 0)) {
            Some(place) => Err(not_a_tile(self.text, place)),
            None => Ok(()),
        }
    }
}

fn compact_digits(word: &str) -> &str {
    word.strip_prefix("0x").or_else(|| word.strip_prefix("0X")).unwrap_or(word)
}

fn compact_tile(c: char) -> Option<u32> {
    c.to_digit(16).or("_.xX*-?".contains(c).then_some(0))
}

/// Reads `4x3` or `4×3`. With spaces around it, an `x` is a blank between two tiles.
fn stated_size(line: &str) -> Option<[usize; 2]> {
    let line = line.trim_matches([' ', '\t', ',', ';', '"']);
    let spaced = || line.split_once('×').map(|(width, height)| (width.trim(), height.trim()));
    let (width, height) = line.split_once(['x', 'X']).or_else(spaced)?;
    Some([width.parse().ok()?, height.parse().ok()?])
}

fn not_a_tile(text: &str, place: Range<usize>) -> Fault {
    const SHOWN: usize = 20;
    let word = &text[place.clone()];
    let name = if word.len() > SHOWN { "this".to_owned() } else { format!("`{}`", word.escape_debug()) };
    Fault::new(Code::BadTile, format!("{name} is not a tile"))
        .mark(place, "neither a tile nor the blank")
        .help("tiles are whole numbers from 1, and the blank is `_`, `0`, `.` or `x`")
}
