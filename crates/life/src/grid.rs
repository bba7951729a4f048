//! The surface that a pattern lives on.

/// The size of a grid and how its edges are joined.
///
/// As in Golly, a bounded grid's top left cell is at (−⌊width / 2⌋, −⌊height / 2⌋).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    /// The number of columns, or 0 for no bound.
    pub width: u32,
    /// The number of rows, or 0 for no bound.
    pub height: u32,
    pub edges: Edges,
}

/// What lies beyond the edges of a bounded grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edges {
    /// Dead cells: `:P`.
    Dead,
    /// The opposite edge: `:T`. `shift_x` is written after the width and slides the top and bottom
    /// edges against each other; `shift_y` does the same for the sides. At most one is not zero.
    Torus { shift_x: i32, shift_y: i32 },
    /// The opposite edge, with one pair reversed and perhaps shifted by one: `:K`. `twist_x` means
    /// that the star follows the width, and so the top and bottom edges are the reversed pair.
    Klein { twist_x: bool, shifted: bool },
    /// The opposite edge, with both pairs reversed: `:C`.
    Cross,
    /// The adjacent edge, top to left and bottom to right: `:S`.
    Sphere,
}

impl Grid {
    /// The unbounded plane.
    pub const PLANE: Grid = Grid { width: 0, height: 0, edges: Edges::Dead };

    /// Whether the grid has an edge in either direction.
    pub fn is_bounded(&self) -> bool {
        self.width != 0 || self.height != 0
    }

    /// The parity of x + y at the top left cell. As in Golly, triangular cells alternate from there.
    pub fn parity(&self) -> i64 {
        i64::from(self.width / 2 + self.height / 2) % 2
    }
}
