//! The `x = 3, y = 3, rule = B3/S23` line of RLE: where it is, and what it says.

use gardner_base::Fault;
use gardner_base::wording::{DASHES, is_one_edit};

use super::is_between_runs;
use crate::format::{bad_pattern, is_comment, paste};
use crate::text::{Piece, filled_lines};

const EXAMPLE: &str = "an RLE header looks like `x = 3, y = 3, rule = B3/S23`";

pub(super) struct Fields<'a> {
    /// The width and height that the line claims. Some programs write negative ones, which are no size.
    pub size: Option<(u64, u64)>,
    pub rule: Option<Piece<'a>>,
    /// What is left of the line, since a paste can lose its line breaks.
    pub rest: Piece<'a>,
}

/// The header line, from its `x`. If a paste lost its line breaks, that may follow the comments on their line.
pub(super) fn find(text: Piece<'_>) -> Option<Piece<'_>> {
    memchr::memchr(b'=', text.as_bytes())?;
    let is_whole =
        |header: &Piece<'_>| !header.contains('!') || filled_lines(text).all(|line| is_comment(&line));
    outside_comments(text).or_else(|| in_comment(text).filter(is_whole))
}

/// The header of another pattern, in the text after one.
pub(super) fn find_next(text: Piece<'_>) -> Option<Piece<'_>> {
    let is_followed = |fields: Fields<'_>| {
        !paste::is_prose(fields.rest.before('!')) && text.from(fields.rest.start()).contains(['$', '!'])
    };
    outside_comments(text).filter(|&line| Fields::read(line).is_ok_and(is_followed))
}

/// A header that has comments before it on its line, and runs after it.
pub(super) fn in_comment(text: Piece<'_>) -> Option<Piece<'_>> {
    let has_runs = |&line: &Piece<'_>| match Fields::read(line) {
        Ok(fields) => fields.rest.contains(['$', '!']),
        Err(_) => line.contains("rule") && line.ends_with('!'),
    };
    let mut comments = filled_lines(text).take_while(|line| line.starts_with('#'));
    comments.find_map(|line| from_each_x(line).take(8).find(has_runs))
}

/// Anything may come before a header, except the end of a pattern that has none.
fn outside_comments(text: Piece<'_>) -> Option<Piece<'_>> {
    let last_end = memchr::memrchr(b'!', text.as_bytes()).map(|at| text.start() + at);
    // A line that starts like a header but has no runs after it is used only if no better one follows.
    let (mut doubtful, mut is_first, mut has_rows) = (None, true, false);
    for line in filled_lines(text).filter(|line| !line.starts_with('#')) {
        if line.starts_with('!') && !has_rows {
            continue;
        }
        let line = paste::unquoted(line);
        if paste::ends_pattern(line) {
            break;
        }
        if let Some(candidate) = from_each_x(line).next() {
            let starts_line = candidate.start() == line.start();
            if starts_line && is_first && !text.from(line.range().end).contains('=') {
                return Some(candidate);
            }
            let fields = Fields::read(candidate);
            let runs = fields.as_ref().ok().and_then(|fields| first_runs(text.from(fields.rest.start())));
            // In the middle of a line, `x = 1, y = 2` is more often part of a sentence.
            let is_sure =
                |runs: Piece<'_>| last_end > Some(line.start()) && !runs.contains(char::is_whitespace);
            if runs.is_some_and(|runs| starts_line || is_sure(runs)) {
                return Some(candidate);
            }
            doubtful = doubtful.or((starts_line && (is_first || fields.is_ok())).then_some(candidate));
        }
        if doubtful.is_some() && line.contains(['$', '!']) {
            break;
        }
        (is_first, has_rows) = (false, line.contains('$') && !line.contains(' '));
    }
    doubtful
}

/// The first line of a text, up to any `!`, if it could be runs.
fn first_runs(text: Piece<'_>) -> Option<Piece<'_>> {
    let line = filled_lines(text).find(|&line| !is_comment(&line) && !is_between_runs(&line))?.before('!');
    let has_cell = line.contains(|c: char| c.is_ascii_alphabetic() || c == '$');
    (has_cell && !paste::is_prose(line) && !line.contains(['=', ')', ','])).then_some(line)
}

/// A line from each `x =` in it.
fn from_each_x(line: Piece<'_>) -> impl Iterator<Item = Piece<'_>> {
    let starts = memchr::memchr2_iter(b'x', b'X', line.as_str().as_bytes());
    let words = starts.filter(move |&at| !line[..at].ends_with(char::is_alphanumeric));
    words.map(move |at| line.slice(at..line.len())).filter(|&rest| value_of(rest, "x").is_some())
}

impl<'a> Fields<'a> {
    /// Reads a line that starts with `x =`. Keys other than `x`, `y` and `rule` are ignored.
    pub fn read(line: Piece<'a>) -> Result<Fields<'a>, Fault> {
        let has_runs = line.contains(['$', '!']);
        let (width, after_width) = length(line, "x")?;
        let (mut rest, mut height, mut rule, mut misspelt) = (after_width, None, None, None);
        while let Some((key, value)) = key_of(rest) {
            if key.eq_ignore_ascii_case("y") {
                let (length, after) = length(rest, "y")?;
                (height, rest) = (Some(length), after);
                continue;
            }
            let (value, after) = split_value(value, has_runs);
            if key.eq_ignore_ascii_case("rule") || key.eq_ignore_ascii_case("rules") {
                rule = Some(value);
            } else if value.contains('/') || is_one_edit(&key.to_ascii_lowercase(), "rule") {
                misspelt = Some(key);
            }
            rest = after;
        }
        let height = height.ok_or_else(|| no_length(after_width, "y"))?;
        match (rule, misspelt) {
            (None, Some(key)) => {
                Err(bad_pattern(format!("an RLE header has no key called `{}`", key.as_str()))
                    .mark(key.range(), "should this be `rule`?"))
            }
            (Some(rule), _) if rule.contains(['$', '!']) => {
                Err(bad_pattern("the cells are joined to the rule")
                    .mark(rule.range(), "where does the rule end?")
                    .help("start a new line after the rule"))
            }
            _ => Ok(Fields { size: width.zip(height), rule, rest }),
        }
    }
}

/// What follows `name =`.
pub(in crate::format) fn value_of<'a>(text: Piece<'a>, name: &str) -> Option<Piece<'a>> {
    Some(text.strip_prefix(name)?.trim().strip_prefix("=")?.trim())
}

/// The key in `key = …`, and what follows the `=`.
fn key_of(text: Piece<'_>) -> Option<(Piece<'_>, Piece<'_>)> {
    let (key, rest) = text.split_before(|c| !c.is_ascii_alphanumeric() && c != '_');
    Some((key, value_of(rest, "")?)).filter(|_| key.starts_with(char::is_alphabetic))
}

fn is_separator(character: char) -> bool {
    character == ',' || character == ';' || character.is_whitespace()
}

fn after_separator(text: Piece<'_>) -> Piece<'_> {
    text.split_before(|c| !is_separator(c)).1
}

/// A value, which may contain commas and spaces, and the keys or runs that follow it.
fn split_value(text: Piece<'_>, has_runs: bool) -> (Piece<'_>, Piece<'_>) {
    let mut rest = text;
    loop {
        let gap = rest.split_before(is_separator).1;
        rest = after_separator(gap);
        let starts_runs = has_runs && gap[..gap.len() - rest.len()].contains(char::is_whitespace);
        if rest.is_empty() || starts_runs || key_of(rest).is_some() {
            return (text.slice(0..text.len() - gap.len()), rest);
        }
    }
}

/// The number in `name = 3,` unless it is negative, and what follows.
fn length<'a>(text: Piece<'a>, name: &str) -> Result<(Option<u64>, Piece<'a>), Fault> {
    let value = value_of(text, name).ok_or_else(|| no_length(text, name))?;
    let (sign, value) = value.split_before(|c| c != '-' && !DASHES.contains(&c));
    let (digits, rest) = value.split_before(|c| !c.is_ascii_digit());
    if digits.is_empty() {
        return Err(no_length(text, name));
    }
    Ok((sign.is_empty().then(|| digits.parse().unwrap_or(u64::MAX)), after_separator(rest)))
}

fn no_length(text: Piece<'_>, name: &str) -> Fault {
    bad_pattern(format!("expected `{name} =` and a number")).mark(text.range(), "here").help(EXAMPLE)
}
