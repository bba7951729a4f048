//! The markup that forums and chats put around a pattern.

use std::ops::Range;

use super::is_comment;
use crate::text::Piece;

/// A stretch of text with no markup in it.
pub(super) struct Part<'a> {
    pub text: Piece<'a>,
    pub is_code: bool,
}

/// Cuts a text at the markup of its blocks of code.
pub(super) fn parts(text: Piece<'_>) -> Vec<Part<'_>> {
    let (mut parts, mut start, mut is_code) = (Vec::new(), 0, false);
    let (mut searched, mut in_comment) = (0, is_comment(&text[..text.find('\n').unwrap_or(text.len())]));
    for (markup, opens) in markup(text) {
        if let Some(end) = text[searched..markup.start].rfind('\n') {
            in_comment = is_comment(&text[searched + end..markup.start]);
        }
        searched = markup.start;
        let opens = opens.unwrap_or(!is_code);
        if markup.start >= start && !(opens && in_comment) {
            parts.push(Part { text: text.slice(start..markup.start), is_code });
            (start, is_code) = (markup.end, opens);
        }
    }
    parts.push(Part { text: text.slice(start..text.len()), is_code });
    parts
}

/// Each `[code]`, `[/code]`, `Code: Select all` and fence, and whether it opens a block. A fence may do either.
fn markup(text: Piece<'_>) -> impl Iterator<Item = (Range<usize>, Option<bool>)> {
    memchr::memchr3_iter(b'[', b'`', b':', text.as_str().as_bytes()).filter_map(move |at| {
        let rest = text.slice(at..text.len());
        let (after, opens) = if let Some(after) = rest.strip_prefix("[/code]") {
            (after, Some(false))
        } else if let Some(tag) = rest.strip_prefix("[code") {
            (tag.split_before(|c| "[]\n".contains(c)).1.strip_prefix("]")?, Some(true))
        } else if let Some(fence) = rest.strip_prefix("```").filter(|_| !text[..at].ends_with('`')) {
            let code = fence.split_before(|c| c != '`').1;
            let after_language = code.split_before(|c| !c.is_ascii_lowercase()).1;
            (if after_language.starts_with(['\n', '\r']) { after_language } else { code }, None)
        } else {
            let label = rest.strip_prefix(":")?.split_before(|c| !c.is_whitespace()).1;
            (label.strip_prefix("Select all").or(label.strip_prefix("[Select]"))?, Some(true))
        };
        Some((at..after.start() - text.start(), opens))
    })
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
