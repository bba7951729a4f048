//! Shows output, and differences in it, to a person.

use std::time::Duration;

use crate::source::printable;

/// The most lines of a diff that are shown.
const DIFF_LINES: usize = 200;

pub(super) fn diff(old: &str, new: &str) -> String {
    let diff = similar::TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(old, new);
    let unified = diff.unified_diff().header("snapshot", "output").to_string();
    let show = |line: &str| if line.starts_with(['-', '+']) { reveal(line) } else { line.to_owned() };
    first_lines(&unified, DIFF_LINES).lines().map(show).collect::<Vec<_>>().join("\n")
}

/// A changed line, with a symbol for each character that could otherwise hide the change.
fn reveal(line: &str) -> String {
    let end = line.trim_end().len();
    let symbol = |(at, character): (usize, char)| match character {
        ' ' if at >= end => "␣".to_owned(),
        ' ' => " ".to_owned(),
        '\t' => "␉".to_owned(),
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => character.escape_unicode().to_string(),
        _ if character.is_whitespace() => character.escape_unicode().to_string(),
        _ => character.to_string(),
    };
    line.char_indices().map(symbol).collect()
}

/// The start of a text, safe to show on a terminal, without a final line ending.
pub(super) fn first_lines(text: &str, most: usize) -> String {
    let more = Some(text.lines().skip(most).count())
        .filter(|&lines| lines > 0)
        .map(|lines| format!("… and {lines} more"));
    text.lines().take(most).map(printable).chain(more).collect::<Vec<_>>().join("\n")
}
