//! The markup that forums and chats put around a pattern.

use crate::life::text::{Piece, filled_lines};

/// A line without the markup that opens a block of code, such as `Code: Select all`, `[code]` or a fence.
pub(super) fn strip_opening(line: Piece<'_>) -> Piece<'_> {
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

/// What is inside the block of code that a text starts with, or else the whole text.
pub(super) fn inside(text: Piece<'_>) -> Piece<'_> {
    let is_markup =
        |line: &Piece<'_>| !line.starts_with(['#', '!']) && strip_opening(*line).len() < line.len();
    match filled_lines(text).take_while(is_markup).last() {
        Some(opening) => before_closing(text.from(strip_opening(opening).start())),
        None => text,
    }
}
