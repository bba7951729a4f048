//! The markup that forums and chats put around a pattern.

use super::is_comment;
use crate::text::{Piece, filled_lines};

/// A line without the markup that opens a block of code, such as `Code: Select all`, `[code]` or a fence.
pub(super) fn strip_opening(line: Piece<'_>) -> Piece<'_> {
    let line = unquoted(line);
    if ends_pattern(line) {
        return line;
    }
    let label = line.strip_prefix("Code:").unwrap_or(line).trim();
    let line = label.strip_prefix("Select all").or(label.strip_prefix("[Select]")).unwrap_or(label).trim();
    let tag = line.match_indices('[').find_map(|(at, _)| line.slice(at..line.len()).strip_prefix("[code"));
    if let Some((_, rest)) = tag.and_then(|tag| tag.split_once(']')) {
        return rest;
    }
    let rest = line.slice(line.len() - line.trim_start_matches('`').len()..line.len());
    let names_language = line.starts_with("```") && rest.chars().all(char::is_alphabetic);
    if names_language { rest.slice(rest.len()..rest.len()) } else { rest.trim() }
}

/// A text up to the markup that closes a block of code.
pub(super) fn before_closing(text: Piece<'_>) -> Piece<'_> {
    let closes = |&at: &usize| {
        let rest = text.slice(at..text.len());
        rest.starts_with("```") || rest.strip_prefix("[/code]").is_some()
    };
    let end = memchr::memchr2_iter(b'[', b'`', text.as_bytes()).find(closes);
    text.slice(0..end.unwrap_or(text.len()))
}

/// What is inside the block of code that a text has after any prose, or else the whole text.
pub(super) fn inside(text: Piece<'_>) -> Piece<'_> {
    let is_markup = |line: &Piece<'_>| strip_opening(*line).len() < unquoted(*line).len();
    let lines = filled_lines(text).take_while(|line| !is_comment(line));
    let lines = lines.skip_while(|line| !is_markup(line) && is_prose(*line));
    let mut start = None;
    for rest in lines.take_while(is_markup).map(strip_opening) {
        start = Some(rest.start());
        if !rest.is_empty() && !is_prose(rest) {
            break;
        }
    }
    start
        .map(|start| before_closing(text.from(start)))
        .filter(|block| !block.trim().is_empty())
        .unwrap_or(text)
}

/// A line without the `>` marks of a quoted message.
pub(super) fn unquoted(line: Piece<'_>) -> Piece<'_> {
    line.split_before(|c| c != '>' && !c.is_whitespace()).1
}

/// Whether a line is runs up to a `!`. What follows that is a note, whatever it looks like.
pub(super) fn ends_pattern(line: Piece<'_>) -> bool {
    line.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace() || "bo.A$".contains(c))
        .starts_with('!')
}

/// Whether a line is a sentence or a label, and so cannot be cells with a typo in them.
pub(super) fn is_prose(line: Piece<'_>) -> bool {
    let is_no_cell = |letter: &u8| letter.is_ascii_lowercase() && !b"boxyz".contains(letter);
    !line.contains(['$', '='])
        && !ends_pattern(line)
        && (line.ends_with(':') || line.as_bytes().windows(2).any(|pair| pair.iter().all(is_no_cell)))
}
