//! Pictures as textbooks, exercises and programs print them: in 0 and 1, or with dashes or spaces for dead cells,
//! perhaps under a title and a size.
//!
//! So that a mistyped row is never taken for a title, a matrix uses only one symbol for each kind of cell.

use gardner_base::Fault;

use super::{Reader, bad_pattern, default_origin, is_comment};
use crate::text::{Piece, lines};
use crate::{Builder, Pattern};

const LIVE: &str = "Oo*Xx#@+█■●▓";
const DEAD: &str = ".-_·□░○–—";

/// What may stand between the digits of a row.
const PUNCTUATION: &str = ",;[]{}()\"'";

pub(super) struct Matrix<'a> {
    rows: Vec<Vec<bool>>,
    /// The text of the rows, if each of them could also be the x and y of a cell.
    ambiguous: Option<Piece<'a>>,
}

impl<'a> Matrix<'a> {
    /// The matrix of two rows or more that a text holds, if it holds nothing else.
    pub fn find(text: Piece<'a>) -> Option<Matrix<'a>> {
        Matrix::binary(text).or_else(|| Matrix::symbolic(text)).filter(|matrix| matrix.rows.len() > 1)
    }

    fn binary(text: Piece<'a>) -> Option<Matrix<'a>> {
        let content = lines(text).filter(|line| !is_comment(line));
        let rows = content.flat_map(|line| without_declaration(line).split(|c| "]})".contains(c)));
        let mut rest: Vec<Piece<'a>> = rows.filter(|row| !row.chars().all(is_separator)).collect();
        let width = bits(rest.last()?).filter(|row| row.len() > 1)?.len();
        let mut rows = Vec::new();
        while let Some(row) = rest.last().and_then(|row| bits(row)).filter(|row| row.len() == width) {
            rows.push(row);
            rest.pop();
        }
        rows.reverse();
        // What ends like a row, as `top: 0 1 0` does, is not a title.
        if rest.iter().filter_map(|line| bits(line.rsplit([':', '=']).next()?)).any(|row| row.len() == width)
        {
            return None;
        }
        // A size made of 0s and 1s could be a short row, so it must be true.
        let sizes = sizes(&rest)?;
        let is_true =
            sizes.is_empty() || sizes.contains(&width) && (sizes.len() == 1 || sizes.contains(&rows.len()));
        let is_pairs = width == 2 && sizes.is_empty() && text.trim().contains([' ', ',', '\t']);
        (is_true || sizes == [rows.len()]).then(|| Matrix { rows, ambiguous: is_pairs.then(|| text.trim()) })
    }

    fn symbolic(text: Piece<'a>) -> Option<Matrix<'a>> {
        let is_row =
            |line: &str| line.chars().all(|c| LIVE.contains(c) || DEAD.contains(c) || c.is_whitespace());
        let has_other_cells = |line: &str| is_row(line) && line.contains(|c| c != '#' && LIVE.contains(c));
        let hash_is_cell = !lines(text).any(|line| !is_comment(&line) && has_other_cells(&line));
        // A row that starts with `#`, as in `#O.` or `#.#  # top`, must not be dropped as a comment.
        let is_doubtful = |line: Piece<'_>| {
            let first = line.split_whitespace().next().unwrap_or_default();
            let has_remark = line.split_whitespace().nth(1).is_some_and(is_comment);
            let looks_like_row =
                is_row(first) && (first.contains(|c| DEAD.contains(c)) || hash_is_cell && has_remark);
            first.starts_with('#') && looks_like_row && !(hash_is_cell && is_row(&line))
        };
        if lines(text).any(is_doubtful) {
            return None;
        }
        let content = lines(text).filter(|line| !is_comment(line) || hash_is_cell && is_row(line));
        let content: Vec<Piece<'a>> = content.collect();
        let first = content.iter().position(|line| is_row(line) && !line.trim().is_empty())?;
        let last = content.iter().rposition(|line| !line.trim().is_empty())?;
        let (heading, rows) = (&content[..first], &content[first..=last]);
        sizes(heading).filter(|_| rows.iter().all(|row| is_row(row)))?;

        let cells = || rows.iter().flat_map(|row| row.as_str().chars()).filter(|c| !c.is_whitespace());
        let (live, dead) = (cells().find(|&c| LIVE.contains(c))?, cells().find(|&c| DEAD.contains(c)));
        if cells().any(|c| c != live && Some(c) != dead) {
            return None;
        }
        let margin = |row: &Piece<'_>| row.chars().position(|c| !c.is_whitespace());
        let indentation = rows.iter().filter_map(margin).min()?;
        let row = |row: &Piece<'_>| -> Option<Vec<bool>> {
            let drawn = row.trim_end().chars().skip(indentation);
            match dead {
                Some(_) if row.trim().contains(char::is_whitespace) => {
                    let is_spaced = row.split_whitespace().all(|cell| cell.chars().count() == 1);
                    is_spaced.then(|| row.split_whitespace().map(|cell| cell.starts_with(live)).collect())
                }
                // A tab could be any number of cells.
                _ => (!row.trim().contains('\t')).then(|| drawn.map(|cell| cell == live).collect()),
            }
        };
        let mut is_spaced = rows
            .iter()
            .filter(|row| row.trim().chars().nth(1).is_some())
            .map(|row| row.trim().contains(char::is_whitespace));
        let first_is_spaced = is_spaced.next();
        if dead.is_some() && is_spaced.any(|spaced| Some(spaced) != first_is_spaced) {
            return None;
        }
        Some(Matrix { rows: rows.iter().map(row).collect::<Option<_>>()?, ambiguous: None })
    }

    pub fn draw(&self, reader: &Reader<'_>) -> Result<Pattern, Fault> {
        if let Some(rows) = self.ambiguous {
            return Err(bad_pattern("these lines could be rows of two cells, or the x and y of live cells")
                .mark(rows.range(), "rows or coordinates?")
                .help("draw rows with `.` and `O`, or put `#Life 1.06` above coordinates"));
        }
        let mut builder = Builder::new(reader.budget);
        for (y, row) in (0..).zip(&self.rows) {
            for (x, _) in (0..).zip(row).filter(|(_, is_alive)| **is_alive) {
                builder.run(x, y, 1, 1)?;
            }
        }
        let (rule, width) = (reader.rule(None)?.written, self.rows.iter().map(Vec::len).max().unwrap_or(0));
        let origin = default_origin(rule.grid(), (width as u64, self.rows.len() as u64));
        builder.finish(rule, origin)
    }
}

/// A line from the bracket that opens its rows, as in `int grid[3][3] = {` or `np.array([[`.
fn without_declaration(line: Piece<'_>) -> Piece<'_> {
    let value = line.split_once('=').map_or(line, |(_, value)| value);
    let (_, rows) = value.split_before(|c| "[{(".contains(c));
    if !rows.is_empty()
        && !value[..value.len() - rows.len()].contains(char::is_numeric)
        && !rows.contains(char::is_alphabetic)
    {
        rows
    } else {
        line
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || PUNCTUATION.contains(character)
}

/// A row of 0s and 1s that are either all separated or all run together.
fn bits(row: &str) -> Option<Vec<bool>> {
    // NumPy prints floats as `1.`, and Python as `1.0`.
    let whole = |word| match word {
        "0." | "1." | "0.0" | "1.0" if row.trim().contains(is_separator) => &word[..1],
        _ => word,
    };
    let words = || row.split(is_separator).filter(|word| !word.is_empty()).map(whole);
    let is_regular = words().count() == 1 || words().all(|word| word.len() == 1);
    let bit = |digit: char| digit.to_digit(2).map(|bit| bit == 1);
    words().flat_map(str::chars).map(bit).collect::<Option<_>>().filter(|_| is_regular)
}

/// The numbers in the lines above a matrix, if each of those lines is a title or a size.
fn sizes(heading: &[Piece<'_>]) -> Option<Vec<usize>> {
    let is_title = |line: &str| {
        line.chars().filter(|&c| c.is_alphabetic() && c != 'b' && !LIVE.contains(c)).count() > 1
            && !line.contains(['$', '<'])
            && !line.trim_start().starts_with(|c| DEAD.contains(c))
    };
    let words = heading
        .iter()
        .filter(|line| !is_title(line))
        .flat_map(|line| line.split(|c| is_separator(c) || "x×".contains(c)));
    words.map(|word| word.parse().ok()).collect::<Option<Vec<_>>>().filter(|sizes| sizes.len() <= 3)
}
