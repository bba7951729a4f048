//! The two readings of the rule for jumps back.

/// When a jump back, to a year after a fork, is a paradox.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Reading {
    /// Only if another future of the fork has got beyond that year.
    #[default]
    Story,
    /// Always.
    Strict,
}

impl Reading {
    /// The name that `reading:` takes.
    pub fn name(self) -> &'static str {
        match self {
            Reading::Story => "story",
            Reading::Strict => "strict",
        }
    }

    pub(crate) fn other(self) -> Reading {
        match self {
            Reading::Story => Reading::Strict,
            Reading::Strict => Reading::Story,
        }
    }
}
