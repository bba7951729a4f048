//! The formatter's changes as edits. Only the lines that differ are replaced, so marks and cursors stay put.

use std::ops::Range;
use std::time::Duration;

use similar::{DiffOp, DiffTag, TextDiff};

use super::Document;
use crate::syntax;

/// After this long, the search for the fewest edits settles for larger ones.
const DIFF_TIME: Duration = Duration::from_millis(200);

impl Document {
    /// Each run of lines that changes and its new text, in order; or `None` after a syntax error.
    pub(crate) fn format_lines(&self) -> Option<Vec<(Range<usize>, String)>> {
        let (source, formatted) = (&self.source, syntax::format(&self.source, &self.budget).ok()?);
        let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(source.text(), &formatted);
        let start = |line| source.line(line).map_or(source.text().len(), |line| line.start);
        let changes = diff.ops().iter().map(DiffOp::as_tag_tuple).filter(|(tag, ..)| *tag != DiffTag::Equal);
        Some(
            changes
                .map(|(_, old, new)| (start(old.start)..start(old.end), diff.new_slices()[new].concat()))
                .collect(),
        )
    }

    /// The same changes, cut down to what lies between the characters that stay. So a place within a line stays put too.
    pub fn format(&self) -> Option<Vec<(Range<usize>, String)>> {
        let mut fine = Vec::new();
        for (lines, new) in self.format_lines()? {
            let (start, old) = (lines.start, &self.source.text()[lines]);
            let [(old_places, old_marks), (new_places, new_marks)] = [old, &new].map(visible_characters);
            let diff = TextDiff::configure().timeout(DIFF_TIME).diff_slices(&old_marks, &new_marks);
            let equal = diff.ops().iter().filter(|change| change.tag() == DiffTag::Equal);
            let pairs = equal.flat_map(|change| change.old_range().zip(change.new_range()));
            let kept = pairs.map(|(i, j)| (old_places[i], new_places[j], old_marks[i].len()));
            let (mut old_done, mut new_done) = (0, 0);
            for (old_at, new_at, length) in kept.chain([(old.len(), new.len(), 0)]) {
                if old[old_done..old_at] != new[new_done..new_at] {
                    fine.push((start + old_done..start + old_at, new[new_done..new_at].to_owned()));
                }
                (old_done, new_done) = (old_at + length, new_at + length);
            }
        }
        Some(fine)
    }
}

/// Where each character other than white space starts, and its text.
fn visible_characters(text: &str) -> (Vec<usize>, Vec<&str>) {
    text.match_indices(|c: char| !c.is_whitespace()).unzip()
}
