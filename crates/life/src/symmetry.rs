//! The ten symmetry groups that a finite pattern can have, named as in lifesrc.

use super::Orientation;
use super::flat::Point;
use super::kernel::Truth;

/// A group of orientations, with a bit for each of [`Orientation::ALL`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub(super) const NONE: Symmetry = Symmetry(0b0000_0001);
    pub(super) const LEFT_RIGHT: Symmetry = Symmetry(0b0000_0011);

    /// Each symmetry under its usual name.
    pub const NAMED: [(&str, Symmetry); 10] = [
        ("C1", Symmetry::NONE),
        ("C2", Symmetry(0b0000_1001)),
        ("C4", Symmetry(0b0110_1001)),
        ("D2|", Symmetry::LEFT_RIGHT),
        ("D2-", Symmetry(0b0000_0101)),
        ("D2\\", Symmetry(0b0001_0001)),
        ("D2/", Symmetry(0b1000_0001)),
        ("D4+", Symmetry(0b0000_1111)),
        ("D4X", Symmetry(0b1001_1001)),
        ("D8", Symmetry(0b1111_1111)),
    ];

    /// The symmetry of something, given a test of whether an orientation leaves it unchanged.
    pub(super) fn of(mut is_unchanged: impl FnMut(Orientation) -> bool) -> Symmetry {
        Symmetry((0..8).filter(|&bit| is_unchanged(Orientation::ALL[bit])).map(|bit| 1 << bit).sum())
    }

    /// The orientations that leave a rule unchanged.
    pub(super) fn of_rule(truth: &Truth) -> Symmetry {
        let moved = |square: u16, orientation| {
            let place = |bit: i64| {
                let (x, y) = transform(orientation, (bit % 3 - 1, bit / 3 - 1));
                3 * y + x + 4
            };
            (0..9).map(|bit| (square >> bit & 1) << place(bit)).sum()
        };
        Symmetry::of(|orientation| {
            (0..512).all(|square| truth.get(moved(square, orientation)) == truth.get(square))
        })
    }

    /// The usual name, such as `C2`.
    pub fn name(self) -> &'static str {
        let named = Symmetry::NAMED.iter().find(|(_, symmetry)| *symmetry == self);
        named.expect("the square has only these ten subgroups").0
    }

    pub(super) fn orientations(self) -> impl Iterator<Item = Orientation> {
        (0..8).filter(move |bit| self.0 >> bit & 1 == 1).map(|bit| Orientation::ALL[bit])
    }

    pub(super) fn has(self, orientation: Orientation) -> bool {
        self.orientations().any(|own| own == orientation)
    }

    pub(super) fn includes(self, other: Symmetry) -> bool {
        other.0 & !self.0 == 0
    }

    /// Whether it exchanges the axes, and so fits only a square.
    pub fn needs_square(self) -> bool {
        self.orientations().any(|orientation| orientation.transpose)
    }

    /// Whether a pattern can move in a direction and keep this symmetry about the same centre.
    pub(super) fn allows(self, shift: Point) -> bool {
        self.orientations().all(|orientation| transform(orientation, shift) == shift)
    }
}

/// Where an orientation takes a point, about (0, 0).
pub(super) fn transform(orientation: Orientation, (x, y): Point) -> Point {
    let (x, y) = if orientation.transpose { (y, x) } else { (x, y) };
    (if orientation.flip_x { -x } else { x }, if orientation.flip_y { -y } else { y })
}
