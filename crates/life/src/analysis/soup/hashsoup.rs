//! Catagolue's soups: the 256 bits of a seed's SHA-256, laid out in one of its symmetries.

use gardner_base::{Budget, Stop};
use sha2::{Digest, Sha256};

use crate::flat::{Canvas, Flat, Placed, Tile};

/// How the bits are laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoupSymmetry {
    /// Rows of this many cells.
    Rows(i64),
    /// One 16×16 square, mirrored in its diagonal.
    Diagonal,
    /// A square at the bottom right, and its half turn at the top left.
    HalfTurn(Overlap),
    /// A square, and its mirror image above it. They share this many rows.
    Mirrored(i64),
    /// A square and its half turn, with two squares of another kind in the other corners.
    Quadrants(Corners, Overlap),
}

/// The columns and rows that the squares share: 1 for an axis through cells, and 0 for one between them.
type Overlap = (i64, i64);

/// What the squares at the top right and bottom left are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Corners {
    QuarterTurns,
    Mirrors,
    /// Every square is mirrored in its diagonal, and these two take the bits that the others leave unused.
    OtherTriangle,
    /// Mirror images of a square that is itself mirrored in its diagonal.
    DiagonalMirrors,
}

/// Sixteen rows, with the low bit leftmost.
#[derive(Clone, Copy)]
struct Square([u16; 16]);

impl Square {
    fn transposed(self) -> Square {
        Square(std::array::from_fn(|y| (0..16).map(|x| (self.0[x] >> y & 1) << x).sum()))
    }

    /// The triangle on and above the diagonal, and its mirror image.
    fn symmetrised(self) -> Square {
        let mirror = self.transposed();
        Square(std::array::from_fn(|y| self.0[y] & u16::MAX << y | mirror.0[y] & !(u16::MAX << y)))
    }

    fn flip_x(self) -> Square {
        Square(self.0.map(u16::reverse_bits))
    }

    fn flip_y(mut self) -> Square {
        self.0.reverse();
        self
    }
}

impl SoupSymmetry {
    /// Each symmetry under the name that apgsearch gives it.
    pub const NAMED: [(&str, SoupSymmetry); 20] = {
        use self::Corners::*;
        use self::SoupSymmetry::*;
        [
            ("C1", Rows(16)),
            ("C2_1", HalfTurn((1, 1))),
            ("C2_2", HalfTurn((0, 1))),
            ("C2_4", HalfTurn((0, 0))),
            ("C4_1", Quadrants(QuarterTurns, (1, 1))),
            ("C4_4", Quadrants(QuarterTurns, (0, 0))),
            ("D2_+1", Mirrored(1)),
            ("D2_+2", Mirrored(0)),
            ("D2_x", Diagonal),
            ("D4_+1", Quadrants(Mirrors, (1, 1))),
            ("D4_+2", Quadrants(Mirrors, (0, 1))),
            ("D4_+4", Quadrants(Mirrors, (0, 0))),
            ("D4_x1", Quadrants(OtherTriangle, (1, 1))),
            ("D4_x4", Quadrants(OtherTriangle, (0, 0))),
            ("D8_1", Quadrants(DiagonalMirrors, (1, 1))),
            ("D8_4", Quadrants(DiagonalMirrors, (0, 0))),
            ("8x32", Rows(32)),
            ("4x64", Rows(64)),
            ("2x128", Rows(128)),
            ("1x256", Rows(256)),
        ]
    };

    /// The soup for a seed, with the top left of its box at (0, 0).
    pub(super) fn soup(self, seed: &str, budget: &Budget) -> Result<Placed, Stop> {
        let hash = Sha256::digest(seed);
        let bits = Square(std::array::from_fn(|y| {
            u16::from_be_bytes([hash[2 * y], hash[2 * y + 1]]).reverse_bits()
        }));
        let mut tile = Tile::EMPTY;
        let mut draw = |square: Square, x: i64, y: i64| tile.stamp(x, y, &square.0.map(u64::from));
        match self {
            SoupSymmetry::Rows(16) => draw(bits, 0, 0),
            SoupSymmetry::Rows(width) => {
                let mut canvas = Canvas::default();
                for (at, row) in (0..).step_by(16).zip(bits.0) {
                    let (x, y) = (at % width, at / width);
                    canvas.word(x - x % Tile::SIDE, y, 0, u64::from(row) << (x % Tile::SIDE));
                }
                return canvas.finish(budget);
            }
            SoupSymmetry::Diagonal => draw(bits.symmetrised(), 0, 0),
            SoupSymmetry::Mirrored(rows) => {
                draw(bits.flip_y(), 0, 0);
                draw(bits, 0, 16 - rows);
            }
            SoupSymmetry::HalfTurn((columns, rows)) => {
                // Catagolue transposes C2_2, except for the seeds of one release of apgsearch.
                let square =
                    if columns != rows && !seed.starts_with("l_") { bits.transposed() } else { bits };
                draw(square.flip_x().flip_y(), 0, 0);
                draw(square, 16 - columns, 16 - rows);
            }
            SoupSymmetry::Quadrants(corners, (columns, rows)) => {
                let (square, other) = match corners {
                    Corners::QuarterTurns => (bits, bits.transposed()),
                    Corners::Mirrors => (bits, bits),
                    Corners::OtherTriangle => (bits.symmetrised(), bits.transposed().symmetrised()),
                    Corners::DiagonalMirrors => (bits.symmetrised(), bits.symmetrised()),
                };
                draw(square.flip_x().flip_y(), 0, 0);
                draw(other.flip_y(), 16 - columns, 0);
                draw(other.flip_x(), 0, 16 - rows);
                draw(square, 16 - columns, 16 - rows);
            }
        }
        Ok(Flat::of_square(&[tile]))
    }
}
