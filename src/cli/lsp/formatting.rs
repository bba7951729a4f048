//! The formatter's changes as edits. Only the lines that differ are replaced, so marks and cursors stay put.

use std::time::Duration;

use serde_json::{Value as Json, json};
use similar::{DiffOp, DiffTag, TextDiff};

use super::position;
use super::workspace::Document;
use crate::syntax;

/// After this long, the search for the fewest edits settles for larger ones.
const DIFF_TIME: Duration = Duration::from_millis(200);

/// Gives `None` after a syntax error, which the editor is showing already.
pub(super) fn edits(document: &Document) -> Option<Vec<Json>> {
    let (source, formatted) = (&document.source, syntax::format(&document.source).ok()?);
    let lines: Vec<&str> = formatted.split_inclusive('\n').collect();
    let start = |line| source.line(line).map_or(source.text().len(), |line| line.start);
    let edit = |change: &DiffOp| {
        let old = source.at(start(change.old_range().start)..start(change.old_range().end));
        let new = lines[change.new_range()].concat().replace('\n', document.line_end);
        json!({"range": position::range(&old), "newText": new})
    };
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(source.text(), &formatted);
    Some(diff.ops().iter().filter(|change| change.tag() != DiffTag::Equal).map(edit).collect())
}
