//! Converts between Rust's offsets, which count bytes, and JavaScript's, which count UTF-16 units.

use std::iter::repeat_n;
use std::ops::Range;

use crate::protocol::Span;

/// For each UTF-16 unit of a text, and for its end, the byte where that character starts.
#[derive(Default)]
pub struct Offsets(Vec<usize>);

impl Offsets {
    pub fn of(text: &str) -> Offsets {
        let starts = text.char_indices().flat_map(|(at, c)| repeat_n(at, c.len_utf16()));
        Offsets(starts.chain([text.len()]).collect())
    }

    pub fn byte(&self, unit: usize) -> usize {
        self.0[unit.min(self.0.len() - 1)]
    }

    pub fn unit(&self, byte: usize) -> usize {
        self.0.partition_point(|&start| start < byte)
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        Span { from: self.unit(bytes.start), to: self.unit(bytes.end) }
    }
}
