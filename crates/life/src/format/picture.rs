//! Pictures with a character for each cell, of which plaintext `.cells` files are one kind.

use dashu_int::{IBig, UBig};
use gardner_base::Fault;

use super::{Reader, bad_pattern, default_origin, is_comment, stray};
use crate::text::{self, Piece, filled_lines};
use crate::{Builder, Pattern};

/// Where a text begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Start {
    OwnLine,
    /// After something else, so that the first line's indentation says nothing.
    MidLine,
}

/// The characters that stand for a live cell.
const ALIVE: [char; 6] = ['O', 'o', '*', 'X', '#', '█'];

/// The lines that are not comments. One that starts with `#` is a row if only `.` and `#` are used.
pub(super) fn rows(text: Piece<'_>) -> impl Iterator<Item = Piece<'_>> + Clone {
    let hashes = text::lines(text).all(|line| is_comment(&line) || is_hash_row(&line));
    text::lines(text).filter(move |line| !is_comment(line) || hashes && is_meant_as_hash_row(line))
}

fn is_hash_row(line: &str) -> bool {
    line.trim().bytes().all(|byte| matches!(byte, b'.' | b'#'))
}

/// Also takes a row with spaces in it or a comment after it: to drop it would lose cells in silence.
fn is_meant_as_hash_row(line: &str) -> bool {
    let mut words = line.split_whitespace();
    words.next().is_none_or(is_hash_row)
        && (words.clone().all(is_hash_row) || words.next().is_some_and(is_comment))
}

/// Whether a line such as `#O.`, which counts as a comment, could as well be a row of this width.
fn is_mixed_row(line: &str, width: u64) -> bool {
    line.starts_with('#')
        && !is_hash_row(line)
        && line.chars().all(|c| c == '.' || ALIVE.contains(&c))
        && (line.contains('.') || line.chars().count() as u64 == width)
}

pub(super) fn read(reader: &Reader<'_>, text: Piece<'_>, start: Start) -> Result<Pattern, Fault> {
    let rows = rows(text).skip_while(|row| row.trim().is_empty());
    let indentation = |row: Piece<'_>| {
        let counts = !row.trim().is_empty() && (start == Start::OwnLine || row.start() > text.start());
        counts.then(|| row.chars().take_while(|c| c.is_whitespace()).count())
    };
    let common = rows.clone().filter_map(indentation).min().unwrap_or(0);

    let mut builder = Builder::new(reader.budget);
    let (mut width, mut height) = (0, 0);
    for (y, row) in (0_u64..).zip(rows).filter(|(_, row)| !row.trim().is_empty()) {
        let x = indentation(row).map_or(0, |spaces| spaces - common);
        let length = draw(&mut builder, row.trim(), &(x.into(), y.into()))?;
        (width, height) = (width.max((x + length) as u64), y + 1);
    }
    if let Some(line) = filled_lines(text).find(|line| is_mixed_row(line, width)) {
        return Err(bad_pattern("this line could be a comment or a row")
            .mark(line.range(), "starts with `#`")
            .help("start a row with `O` in place of `#`, or put a space after the `#` of a comment"));
    }
    let rule = reader.rule(None)?.written;
    let origin = default_origin(rule.grid(), (width, height));
    builder.finish(rule, origin)
}

/// Reads a string of nothing but `.`, `O`, `*` and line breaks, without trying the other formats.
pub(super) fn read_bare(reader: &Reader<'_>, text: &str) -> Result<Option<Pattern>, Fault> {
    let is_bare = text.bytes().all(|byte| matches!(byte, b'.' | b'O' | b'*' | b'\n'));
    if !is_bare || reader.under.is_some_and(|rule| rule.grid().is_bounded()) {
        return Ok(None);
    }
    let (mut builder, mut x, mut y) = (Builder::new(reader.budget), 0, 0);
    for byte in text.trim_start().bytes() {
        if matches!(byte, b'O' | b'*') {
            builder.run(x, y, 1, 1)?;
        }
        (x, y) = if byte == b'\n' { (0, y + 1) } else { (x + 1, y) };
    }
    builder.finish(reader.under.cloned().unwrap_or_default(), Default::default()).map(Some)
}

/// Whether a text is in David Bell's dblife format: a picture in which a count repeats a cell, as in `2O9.4O`.
pub(super) fn is_dblife(text: Piece<'_>) -> bool {
    let is_row = |row: Piece<'_>| {
        row.bytes().all(|byte| byte.is_ascii_digit() || b".Oo*".contains(&byte))
            && !row.ends_with(|c: char| c.is_ascii_digit())
    };
    let content = || filled_lines(text).filter(|line| !is_dblife_remark(line));
    // With only `o`, or on one line with only `o` and `.`, it is RLE.
    let is_telling =
        |row: Piece<'_>| row.contains(['O', '*']) || row.contains('.') && content().nth(1).is_some();
    content().all(is_row) && content().any(is_telling)
}

/// Whether a line is a comment, or cursor moves such as `5k3h@!`, which Golly ignores too.
fn is_dblife_remark(line: &str) -> bool {
    is_comment(line) || line.ends_with("@!")
}

pub(super) fn read_dblife(reader: &Reader<'_>, text: Piece<'_>) -> Result<Pattern, Fault> {
    let mut builder = Builder::new(reader.budget);
    let rows = text::lines(text)
        .map(Piece::trim)
        .filter(|line| !is_dblife_remark(line))
        .skip_while(|row| row.is_empty());
    let (mut width, mut height) = (0, 0);
    for (y, row) in (0_u64..).zip(rows).filter(|(_, row)| !row.is_empty()) {
        let (mut x, mut rest) = (0_u64, row);
        while !rest.is_empty() {
            let (digits, after) = rest.split_before(|c| !c.is_ascii_digit());
            let count = if digits.is_empty() { Ok(1) } else { digits.parse::<u32>() };
            let count = count.map_err(|_| {
                bad_pattern("this count is too large").mark(digits.range(), "billions of cells")
            })?;
            if !after.starts_with('.') {
                builder.run(x as i64, y as i64, count.into(), 1)?;
            }
            (x, rest) = (x + u64::from(count), after.slice(1..after.len()));
        }
        (width, height) = (width.max(x), y + 1);
    }
    let rule = reader.rule(None)?.written;
    let origin = default_origin(rule.grid(), (width, height));
    builder.finish(rule, origin)
}

/// Draws a row from a place to the right, and gives its length.
pub(super) fn draw(builder: &mut Builder<'_>, row: Piece<'_>, (x, y): &(IBig, IBig)) -> Result<usize, Fault> {
    let (mut length, near) = (0, i32::try_from(x).ok().zip(i32::try_from(y).ok()));
    for cell in row.characters() {
        match cell.as_str() {
            "." => {}
            _ if cell.starts_with(ALIVE) => match near {
                Some((x, y)) => builder.run(i64::from(x) + length as i64, y.into(), 1, 1)?,
                None => builder.far_run(&(x + length), y, &UBig::ONE, 1)?,
            },
            _ if cell.trim().is_empty() => {
                return Err(bad_pattern("a row of a picture cannot have a space in it")
                    .mark(cell.range(), "a dead cell, or nothing?")
                    .help("write `.` for a dead cell, and put each row or comment on a line of its own"));
            }
            _ if row.chars().all(|c| c.is_ascii_digit() || " \t,-".contains(c)) => {
                let help = "rows of 0 and 1 must all be the same length, and coordinates need `#Life 1.06` above them";
                return Err(stray(cell, "this picture").help(help));
            }
            _ => {
                let help = "`.` is a dead cell, and `O`, `o`, `*`, `X`, `#` or `█` a live one";
                return Err(stray(cell, "a picture").help(help));
            }
        }
        length += 1;
    }
    Ok(length)
}
