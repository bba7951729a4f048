//! The numbers and settings in a rule file.

use std::ops::Range;

use gardner_base::Fault;

use super::bad_rule;
use crate::text::Piece;

/// A setting that must come before the rest of a section, such as `n_states`.
pub(super) fn required<T>(setting: Option<T>, name: &str, needed_by: Piece<'_>) -> Result<T, Fault> {
    setting.ok_or_else(|| {
        bad_rule(format!("`{name}` must be given first")).mark(needed_by.range(), "needed for this")
    })
}

/// A whole number within some limits.
pub(super) fn number(word: Piece<'_>, limits: Range<u32>, what: &str) -> Result<u32, Fault> {
    word.parse().ok().filter(|number| limits.contains(number)).ok_or_else(|| {
        let message = match limits.is_empty() {
            true => format!("no {what} is allowed here yet"),
            false => format!("expected a {what} from {} to {}", limits.start, limits.end - 1),
        };
        bad_rule(message).mark(word.range(), "not this")
    })
}
