//! Removes the program around a board that was copied from code.

use std::borrow::Cow;
use std::ops::Range;

use gardner_base::Stop;
use pest::Parser;

use super::grammar::{Grammar, Rule};
use super::{Origin, Reader};

/// A longer line is not searched for code, since its parse tree would take too much memory.
const MAX_LINE: usize = 1 << 20;

/// The text with spaces in place of the hyphens between tiles, and of labels and declarations if it may have code.
/// Every byte keeps its offset, so errors still point into the original. The numbers of a list's items are `skipped`.
pub(super) fn unwrap<'a>(
    text: &'a str,
    reader: Reader<'_>,
    skipped: &mut Vec<Range<usize>>,
) -> Result<Cow<'a, str>, Stop> {
    let is_bare = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || b" \n_,/".contains(&byte));
    if is_bare(text) || text.lines().any(|line| line.len() > MAX_LINE) {
        return Ok(text.into());
    }
    let (mut bytes, have_code) = (text.as_bytes().to_vec(), reader.origin >= Origin::String);
    // The innermost brackets, and the last bracket so far if it is an opening one.
    let (mut rows, mut open): (Vec<Range<usize>>, _) = (Vec::new(), None);
    for line in text.split_inclusive('\n').filter(|line| have_code && !is_bare(line)) {
        reader.budget.check()?;
        let start = line.as_ptr().addr() - text.as_ptr().addr();
        for part in Grammar::parse(Rule::pasted, line).expect("the grammar matches every text") {
            let place = start + part.as_span().start()..start + part.as_span().end();
            match part.as_rule() {
                Rule::open => open = Some(place.start),
                Rule::close => rows.extend(open.take().map(|open| open..place.end)),
                Rule::line_end => {}
                rule => {
                    bytes[place.clone()].fill(b' ');
                    skipped.extend((rule == Rule::item).then_some(place));
                }
            }
        }
    }
    // Where brackets mark the rows, line ends do not: pretty-printed JSON has a line for each tile.
    if rows.len() > 1 {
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
    Ok(String::from_utf8(bytes).expect("only whole characters were replaced").into())
}
