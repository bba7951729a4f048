//! Run-length encoding, with Golly's extensions for states, position and generation.

mod fields;
mod header;
mod runs;
mod strip;

use gardner_base::wording::counted;
use gardner_base::{Budget, Fault};

pub(super) use self::fields::value_of;
pub(super) use self::header::Rle;
pub(super) use self::runs::{Dialect, LETTERS, Runs};
use super::{Reading, bad_pattern, default_origin, is_comment, paste, skipped};
use crate::Pattern;
use crate::text::{Piece, filled_lines};

/// Whether a text of any kind is RLE: it has a header, or is nothing but runs up to a `!`.
pub(super) fn is_plainly_rle(text: Piece<'_>) -> bool {
    fields::find(text).is_some_and(|line| line.contains(['y', 'Y'])) || starts_with_runs(text)
}

fn starts_with_runs(text: Piece<'_>) -> bool {
    let is_run = |c: &char| c.is_ascii_digit() || c.is_whitespace() || "bo$".contains(*c);
    let lines = filled_lines(text).skip_while(|line| is_comment(line)).filter(|line| !line.starts_with('#'));
    let mut characters = lines.flat_map(|line| line.as_str().chars());
    characters.clone().take_while(is_run).any(|c| c == 'o') && characters.find(|c| !is_run(c)) == Some('!')
}

/// Whether a text has a header, a `$` or a `!`. A line such as `Look!` above a picture does not count.
pub(super) fn has_structure(text: Piece<'_>) -> bool {
    let has_end = |line: Piece<'_>| {
        let is_last = || content(text.from(line.range().end)).next().is_none();
        let is_runs = line.before('!').bytes().all(|byte| byte.is_ascii_digit() || b"bo. ".contains(&byte));
        is_runs || line.ends_with('!') && !line.ends_with("@!") && !paste::is_prose(line) && is_last()
    };
    content(text).any(|line| line.contains('$') || line.contains('!') && has_end(line))
        || fields::find(text).is_some()
}

/// Whether a text with no header, `$` or `!` is one line of runs, such as `2o3bo`.
pub(super) fn is_one_row(text: Piece<'_>) -> bool {
    let mut lines = content(text);
    let (Some(line), None) = (lines.next(), lines.next()) else { return false };
    line.chars().all(|c| c.is_ascii_alphanumeric() || ". ".contains(c))
        && line.ends_with(|c| matches!(c, 'b' | 'o' | 'A'..='X'))
        && line.bytes().any(|it| it == b'b' || it.is_ascii_digit())
        && !paste::is_prose(line)
}

fn content(text: Piece<'_>) -> impl Iterator<Item = Piece<'_>> + Clone {
    filled_lines(text).filter(|line| !is_comment(line))
}

/// Each pattern of a text that starts with one.
pub(super) fn split<'a>(
    text: Piece<'a>,
    budget: &Budget,
    warnings: &mut Vec<Fault>,
) -> Result<Vec<Box<Rle<'a>>>, Fault> {
    let (mut found, mut rest, mut header) = (Vec::new(), text, fields::find(text));
    loop {
        budget.check()?;
        let mut rle = Box::new(Rle::find(rest, header, warnings)?);
        let is_in_comment = header.is_some_and(|line| is_comment(last_line(&rest.to(line.start()))));
        rest = rest.from(rle.runs.range().end);
        header =
            is_in_comment.then(|| fields::in_comment(rest)).flatten().or_else(|| fields::find_next(rest));
        let (note, below) = rest.split_before(|c| c == '\n' || c == '\r');
        if header.is_none() && !starts_with_runs(below) {
            warnings.extend(ignored_cells(filled_lines(rest)));
            rle.remarks.push(text.from(rle.runs.start()));
            found.push(rle);
            return Ok(found);
        } else if header.is_none() {
            warnings.extend(ignored_cells(filled_lines(note)));
            rest = below;
        }
        rle.remarks.push(rle.runs);
        found.push(rle);
    }
}

/// A warning if some lines that are taken for notes have runs or a row of a picture in them.
fn ignored_cells<'a>(lines: impl Iterator<Item = Piece<'a>>) -> Option<Fault> {
    let is_runs = |word: &str| {
        let is_part = |c: char| c.is_ascii_digit() || matches!(c, 'b' | 'o' | '.' | 'A'..='X' | '$');
        word.trim_end_matches('!').chars().all(is_part) && word.contains(['o', 'A'])
    };
    let has_cells = |line: &Piece<'_>| {
        line.words().any(|word| word.contains('$') && is_runs(&word))
            || line.ends_with("o!") && is_runs(line)
            || line.contains('.') && line.contains(['O', '*']) && line.chars().all(|c| ".O*".contains(c))
    };
    let line =
        lines.take_while(|line| !line.starts_with("@RULE")).filter(|it| !is_comment(it)).find(has_cells)?;
    let warning =
        skipped("these cells are outside the RLE, and are ignored").mark(line.range(), "read as a note");
    Some(warning.help("give each pattern a header such as `x = 0, y = 0`, or put `#` before a note"))
}

fn last_line(text: &str) -> &str {
    text.rsplit(['\n', '\r']).next().unwrap_or(text)
}

impl Rle<'_> {
    pub(in crate::format) fn read(&self, reading: &Reading<'_>) -> Result<Pattern, Fault> {
        let stated_height = self.size.filter(|&(width, _)| width > 0).map_or(0, |(_, height)| height);
        let end = self.runs.trim().range().end;
        if stated_height > 0 && filled_lines(self.runs).all(|line| line.starts_with('#')) {
            return Err(bad_pattern("this RLE stops after its header").mark(end..end, "no cells follow"));
        }
        let rules = reading.rules(self.rule)?;
        let mut runs = Runs::new(&rules.written, Dialect::Golly, reading.budget);
        runs.read(self.runs.slice(0..self.runs.len() - usize::from(self.has_end)))?;
        // A header's size need not be true, and a `!` may be left off, but both at once mean a lost ending.
        let rows = runs.rows();
        if self.has_end {
            runs.drop_last_count(stated_height)?;
        }
        let (builder, size) = runs.finish()?;
        if !self.has_end && rows < stated_height {
            return Err(bad_pattern(format!(
                "this RLE stops after {rows} of its {}",
                counted(stated_height, "row")
            ))
            .mark(end..end, "no `!` ends it")
            .help("it seems to be cut short; if it is whole, end it with `!`"));
        }
        let implied = || default_origin(rules.written.grid(), self.size.unwrap_or(size));
        let pattern = builder.finish(rules.written.clone(), self.position.clone().unwrap_or_else(implied))?;
        let is_first = self.generation.is_zero();
        rules.apply(
            if is_first { pattern } else { pattern.with_generation(self.generation.clone()) },
            reading.budget,
        )
    }
}

/// Whether a line is a comment or a LifeViewer script.
fn is_between_runs(line: &str) -> bool {
    line.starts_with('#') || line.starts_with("[[") && line.ends_with("]]")
}
