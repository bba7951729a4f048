//! The formatter's changes as edits. Only the lines that differ are replaced, so marks and cursors stay put.

use std::sync::Arc;
use std::time::Duration;

use similar::{DiffOp, DiffTag, TextDiff};

use crate::source::{Source, Span};
use crate::syntax;

/// After this long, the search for the fewest edits settles for larger ones.
const DIFF_TIME: Duration = Duration::from_millis(200);

/// Each span and its new text, in order; or `None` after a syntax error.
pub(crate) fn edits(source: &Arc<Source>) -> Option<Vec<(Span, String)>> {
    let formatted = syntax::format(source).ok()?;
    let (old, new): (Vec<&str>, Vec<&str>) =
        (source.text().split_inclusive('\n').collect(), formatted.split_inclusive('\n').collect());
    let start = |line| source.line(line).map_or(source.text().len(), |line| line.start);
    let edit = |change: &DiffOp| {
        (
            (start(change.old_range().start)..start(change.old_range().end)).into(),
            new[change.new_range()].concat(),
        )
    };
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_slices(&old, &new);
    Some(diff.ops().iter().filter(|change| change.tag() != DiffTag::Equal).map(edit).collect())
}
