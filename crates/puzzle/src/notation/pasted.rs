//! Removes the program around a board that was copied from code.

use std::borrow::Cow;
use std::ops::Range;

use pest::Parser;

use super::grammar::{Grammar, Rule};

/// A longer text is not searched for code, since its parse tree would take too much memory.
const MAX_BYTES: usize = 1 << 20;

/// The text with spaces in place of the hyphens between tiles, and of labels and declarations if it may `have_code`.
/// Every byte keeps its offset, so errors still point into the original. The numbers of a list's items are `skipped`.
pub(super) fn unwrap<'a>(text: &'a str, have_code: bool, skipped: &mut Vec<Range<usize>>) -> Cow<'a, str> {
    let is_bare = |byte: u8| byte.is_ascii_digit() || b" \n_,/".contains(&byte);
    if text.len() > MAX_BYTES || text.bytes().all(is_bare) {
        return text.into();
    }
    let mut bytes = text.as_bytes().to_vec();
    // The innermost brackets, and the last bracket so far if it is an opening one.
    let (mut rows, mut open): (Vec<Range<usize>>, _) = (Vec::new(), None);
    for part in Grammar::parse(Rule::pasted, text).expect("the grammar matches every text") {
        let place = part.as_span().start()..part.as_span().end();
        match part.as_rule() {
            Rule::open => open = Some(place.start),
            Rule::close => rows.extend(open.take().map(|open| open..place.end)),
            rule if rule != Rule::line_end && have_code => {
                bytes[place.clone()].fill(b' ');
                skipped.extend((rule == Rule::item).then_some(place));
            }
            _ => {}
        }
    }
    // Where brackets mark the rows, line ends do not: pretty-printed JSON has a line for each tile.
    if rows.len() > 1 && have_code {
        for row in rows {
            bytes[row].iter_mut().filter(|byte| matches!(byte, b'\n' | b'\r')).for_each(|byte| *byte = b' ');
        }
    }
    // A single hyphen is left, since it is the blank in `1234-5678`.
    let is_cell = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'*');
    let between_cells = |&at: &usize| bytes[at] == b'-' && is_cell(bytes[at - 1]) && is_cell(bytes[at + 1]);
    let hyphens: Vec<usize> = (1..bytes.len() - 1).filter(between_cells).collect();
    if hyphens.len() > 1 {
        hyphens.into_iter().for_each(|at| bytes[at] = b' ');
    }
    String::from_utf8(bytes).expect("only whole characters were replaced").into()
}
