//! Makes users' text safe to show on a terminal.

/// The most characters of a message or a label that are drawn.
const LONGEST_MESSAGE: usize = 2000;

/// A character as it can safely be shown: one that would control a terminal becomes a symbol.
pub(crate) fn visible(character: char) -> char {
    match character {
        '\t' => character,
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(character)).unwrap_or('\u{fffd}'),
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ => character,
    }
}

/// Lines of text as they can safely be shown.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|c| if c == '\n' { c } else { visible(c) }).collect()
}

/// A message as it can safely be shown, cut short if a user's data has made it endless.
pub(super) fn abridged(message: &str) -> String {
    match message.char_indices().nth(LONGEST_MESSAGE) {
        Some((end, _)) => printable(&message[..end]) + "…",
        None => printable(message),
    }
}
