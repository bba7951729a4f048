//! Keywords and names.

use pest::Parser as _;

use super::grammar::{Grammar, Rule};

/// The words that cannot name a variable.
pub(crate) const KEYWORDS: [&str; 20] = [
    "and", "as", "assert", "break", "continue", "else", "false", "fn", "for", "if", "import", "in", "let",
    "none", "not", "or", "return", "true", "try", "while",
];

/// The words that are reserved for later versions of the language.
pub(super) const RESERVED: [&str; 5] = ["const", "loop", "match", "pub", "yield"];

/// Whether a text can name a variable.
pub(crate) fn is_name(text: &str) -> bool {
    is_word(text) && !KEYWORDS.contains(&text) && !RESERVED.contains(&text)
}

/// Whether a text is one word, such as a map's key that needs no quotes.
pub(crate) fn is_word(text: &str) -> bool {
    if text.is_ascii() {
        let is_part = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
        return text.bytes().all(is_part) && text.starts_with(|first: char| !first.is_ascii_digit());
    }
    Grammar::parse(Rule::key, text).is_ok_and(|pairs| pairs.as_str() == text)
}
