//! Removes the program around a board that was copied from code.

use std::borrow::Cow;
use std::ops::Range;

use pest::Parser;

use super::grammar::{Grammar, Rule};

/// A longer text is not searched for code, since its parse tree would take too much memory.
const MAX_BYTES: usize = 1 << 20;

/// The text with spaces in place of labels, declarations and quotes, and with only square brackets.
/// Every byte keeps its offset, so errors still point into the original.
pub(super) fn without_code(text: &str) -> Cow<'_, str> {
    let is_bare = |byte: u8| byte.is_ascii_digit() || b" \n_,/".contains(&byte);
    if text.len() > MAX_BYTES || text.bytes().all(is_bare) {
        return text.into();
    }
    let text = without_hyphens(text);
    let mut bytes = text.as_bytes().to_vec();
    // The innermost brackets, and the last bracket so far if it is an opening one.
    let (mut rows, mut open): (Vec<Range<usize>>, _) = (Vec::new(), None);
    for part in Grammar::parse(Rule::pasted, &text).expect("the grammar matches every text") {
        let (start, end) = (part.as_span().start(), part.as_span().end());
        match part.as_rule() {
            Rule::line_end => {}
            Rule::open => (bytes[start], open) = (b'[', Some(start)),
            Rule::close | Rule::last_close => {
                bytes[start..end].fill(b' ');
                bytes[start] = b']';
                rows.extend(open.take().map(|open| open..end));
            }
            Rule::final_dot => bytes[end - 1] = b' ',
            _ => bytes[start..end].fill(b' '),
        }
    }
    // Where brackets mark the rows, line ends do not: pretty-printed JSON has a line for each tile.
    if rows.len() > 1 {
        for row in rows {
            bytes[row].iter_mut().filter(|byte| matches!(byte, b'\n' | b'\r')).for_each(|byte| *byte = b' ');
        }
    }
    String::from_utf8(bytes).expect("only whole characters were replaced").into()
}

/// Turns `1-2-3` into `1 2 3`. A single hyphen is left, since it is the blank in `1234-5678`.
fn without_hyphens(text: &str) -> String {
    let is_cell = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '*');
    let between_cells =
        |&(at, _): &(usize, &str)| text[..at].ends_with(is_cell) && text[at + 1..].starts_with(is_cell);
    let hyphens: Vec<_> = text.match_indices('-').filter(between_cells).collect();
    let mut text = text.to_owned();
    if hyphens.len() > 1 {
        hyphens.into_iter().for_each(|(at, _)| text.replace_range(at..=at, " "));
    }
    text
}
