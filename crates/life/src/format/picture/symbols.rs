//! The characters that a picture is drawn with.

use gardner_base::Fault;

use super::lines::{Kind, Line};
use crate::format::{bad_pattern, is_comment, stray};
use crate::text::Piece;

/// The usual live cells, which one picture may mix.
pub(in crate::format) const USUAL: &str = "Oo*X#█";
const LIVE: &str = "Oo*X█x@+■●▓🟥🟧🟨🟩🟦🟪🟫🔴🟠🟡🟢🔵🟣🟤";
const DEAD: &str = ".-_·□░○–—⬜⚪◻◽";
/// These are dead beside a colour, and otherwise live.
const BLACK: &str = "⬛⚫◼◾";

/// What some keyboards put after an emoji.
const VARIATION: char = '\u{fe0f}';

/// The first live and the first dead symbol of a text's rows. Without a dead one, a space is a dead cell.
#[derive(Clone, Copy)]
pub(super) struct Symbols {
    pub live: char,
    pub dead: Option<char>,
}

impl Symbols {
    /// Rows that start with `#` may be comments, so they count only where the others leave a doubt.
    pub fn of(lines: &[Line<'_>]) -> Symbols {
        let find = |symbols: &str, hashed: bool| {
            let rows =
                lines.iter().filter(|line| line.kind == Kind::row && line.text.starts_with('#') == hashed);
            let rows = rows.filter(|line| !hashed || is_spaced(&line.text) || !line.text.contains(' '));
            let rows = rows.filter(|line| symbols != BLACK || !line.text.is_ascii());
            rows.flat_map(|line| line.text.chars()).find(|&c| symbols.contains(c))
        };
        let (colour, black) = (find(LIVE, false), find(BLACK, false));
        // `#` is live only where nothing else is, or among the usual symbols.
        let live = colour.or(black).unwrap_or('#');
        let hashed = || find(".", true).or_else(|| find(DEAD, true)).filter(|_| live == '#');
        Symbols { live, dead: find(DEAD, false).or(colour.and(black)).or_else(hashed) }
    }

    /// Whether a line of symbols that starts with `#` is a comment.
    pub fn is_comment(self, line: &str) -> bool {
        self.live != '#' || !line.chars().all(|c| c == '#' || Some(c) == self.dead || c == ' ')
    }

    fn is_live(self, symbol: char) -> bool {
        symbol == self.live || USUAL.contains(self.live) && USUAL.contains(symbol)
    }

    pub fn is_cell(self, symbol: char) -> bool {
        Some(symbol) == self.dead || self.is_live(symbol)
    }

    /// Whether a comment, such as `#O.` or `#.#  # top`, could as well be a row of this width.
    pub fn could_be_row(self, comment: &str, width: usize) -> bool {
        let is_cell = |c: char| c == '.' || self.is_cell(c) || USUAL.contains(c);
        let mut words = comment.split_whitespace();
        let Some(first) = words.next().filter(|word| word.starts_with('#') && word.chars().all(is_cell))
        else {
            return false;
        };
        let (has_dead, length) = (first.contains(self.dead.unwrap_or('.')), first.chars().count());
        let has_live = first.contains(|c| LIVE.contains(c));
        match words.next() {
            Some(next) => self.live == '#' && (has_dead || is_comment(next)),
            None => (has_live || has_dead) && length == width || has_dead && (has_live || length < width),
        }
    }

    /// Whether each cell of a row is live. In a `spaced` picture, spaces separate the cells.
    pub fn cells(self, row: Piece<'_>, spaced: bool) -> Result<Vec<bool>, Fault> {
        let mut cells = Vec::with_capacity(row.len());
        for (at, symbol) in row.char_indices() {
            let is_space = symbol.is_whitespace();
            match symbol {
                _ if Some(symbol) == self.dead => cells.push(false),
                _ if self.is_live(symbol) => cells.push(true),
                _ if symbol == VARIATION || is_space && spaced => {}
                // A tab could be any number of cells.
                _ if is_space && symbol != '\t' && self.dead.is_none() => cells.push(false),
                _ => return Err(self.blame(row.slice(at..at + symbol.len_utf8()))),
            }
        }
        Ok(cells)
    }

    /// The fault for a character that is no cell of this picture.
    pub fn blame(self, found: Piece<'_>) -> Fault {
        let other = if LIVE.contains(found.as_str()) { Some(self.live) } else { self.dead };
        if found.trim().is_empty() {
            bad_pattern("a row of a picture cannot have a space in it")
                .mark(found.range(), "a dead cell, or nothing?")
                .help("write `.` for a dead cell, and put each row or comment on a line of its own")
        } else if let Some(other) = other.filter(|_| [LIVE, DEAD].iter().any(|set| set.contains(&*found))) {
            bad_pattern(format!("this picture has both `{other}` and `{}`", found.as_str()))
                .mark(found.range(), "the same kind of cell?")
                .help("use one symbol for live cells, and one for dead cells")
        } else {
            stray(found, "a picture")
                .help("`.` is a dead cell, and `O`, `o`, `*`, `X`, `#` or `█` a live one")
        }
    }

    /// Whether every cell takes two columns, as in `██··` or `██· `.
    pub fn is_doubled(self, rows: &[Line<'_>]) -> bool {
        let margin = rows.iter().map(|row| row.indentation).min().unwrap_or(0);
        let has_pairs = |row: &Line<'_>| {
            let mut symbols = row.text.chars();
            let mut pairs = std::iter::from_fn(|| Some((symbols.next()?, symbols.next().unwrap_or(' '))));
            (row.indentation - margin).is_multiple_of(2)
                && pairs.all(|(left, right)| {
                    left == right || right == ' ' && Some(left) == self.dead && !self.live.is_ascii()
                })
        };
        rows.iter().all(has_pairs) && rows.iter().any(|row| row.text.contains(|c| self.is_live(c)))
    }
}

/// Whether a row has a space between each two symbols.
pub(super) fn is_spaced(row: &str) -> bool {
    row.split_whitespace().all(|cell| cell.trim_end_matches(VARIATION).chars().nth(1).is_none())
}
