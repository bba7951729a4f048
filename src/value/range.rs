//! Ranges of integers, which are never laid out in memory.

use std::fmt;

use dashu_int::{IBig, UBig};

#[derive(Clone)]
pub(crate) struct Range {
    pub start: IBig,
    /// The first integer that is not in the range.
    pub end: IBig,
    /// Whether it was written with `..=`, which matters to printing and to a slice from the end.
    pub inclusive: bool,
}

impl Range {
    pub fn new(start: IBig, end: IBig, inclusive: bool) -> Range {
        Range { start, end: if inclusive { end + 1 } else { end }, inclusive }
    }

    pub fn len(&self) -> UBig {
        UBig::try_from(&self.end - &self.start).unwrap_or_default()
    }

    pub fn contains(&self, number: &IBig) -> bool {
        (&self.start..&self.end).contains(&number)
    }

    /// The end as it was written.
    pub fn written_end(&self) -> IBig {
        &self.end - u8::from(self.inclusive)
    }

    /// The same range in machine integers, if it fits them.
    pub fn small(&self) -> Option<std::ops::Range<i64>> {
        Some(i64::try_from(&self.start).ok()?..i64::try_from(&self.end).ok()?)
    }

    /// What equal ranges have in common: all empty ones are equal.
    pub fn identity(&self) -> Option<(&IBig, &IBig)> {
        (self.start < self.end).then_some((&self.start, &self.end))
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.start, if self.inclusive { "..=" } else { ".." }, self.written_end())
    }
}
