//! The symmetries that a search can ask for.

use crate::flat::Point;
use crate::symmetry::Symmetry;

/// A symmetry about the centre of a search's box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchSymmetry {
    /// Every phase has this symmetry.
    Static(Symmetry),
    /// Every phase is its own mirror image in the vertical axis, which is an empty column.
    Gutter,
    /// Half a period gives the mirror image in the vertical axis, moved half as far as a period moves it.
    Glide,
}

impl SearchSymmetry {
    /// Each one with its name.
    pub const NAMED: [(&str, SearchSymmetry); 12] = {
        let mut named = [("gutter", SearchSymmetry::Gutter); 12];
        let mut index = 0;
        while index < Symmetry::NAMED.len() {
            named[index] = (Symmetry::NAMED[index].0, SearchSymmetry::Static(Symmetry::NAMED[index].1));
            index += 1;
        }
        named[11] = ("glide", SearchSymmetry::Glide);
        named
    };

    /// The symmetry that every phase has.
    pub fn of_each_phase(self) -> Symmetry {
        if self == SearchSymmetry::Glide { Symmetry::NONE } else { self.of_rule() }
    }

    /// The symmetry that the rule must have.
    pub(super) fn of_rule(self) -> Symmetry {
        if let SearchSymmetry::Static(symmetry) = self { symmetry } else { Symmetry::LEFT_RIGHT }
    }

    /// Whether a pattern with this symmetry can have a box so wide, such a period and such a movement.
    pub(super) fn allows(self, width: i64, period: i64, shift: Point) -> bool {
        self.of_rule().allows(shift)
            && match self {
                SearchSymmetry::Static(_) => true,
                SearchSymmetry::Gutter => width % 2 == 1,
                SearchSymmetry::Glide => period % 2 == 0 && shift.1 % 2 == 0,
            }
    }
}
