//! The edges of a grid, as copies of the cells along them that are laid just outside.
//!
//! With those *ghosts* in place, a stepper for the plane gets the inside of any grid right.

use crate::flat::{Flat, Point, Rect};
use crate::grid::{Edges, Grid};

/// A grid, with the rectangle that its cells fill.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surface {
    pub grid: Grid,
    /// Along an axis without a bound, this reaches further than any pattern.
    pub area: Rect,
}

/// Cells of the grid that are seen again outside it.
pub(super) struct Ghost {
    /// Where they are seen.
    pub place: Rect,
    /// How far that is from where they are.
    pub offset: Point,
}

impl Surface {
    pub fn new(grid: Grid) -> Surface {
        let side = |cells: u32| if cells == 0 { 4 * Flat::MAX_SIDE } else { i64::from(cells) };
        let (width, height) = (side(grid.width), side(grid.height));
        Surface { grid, area: Rect::new((-(width / 2), -(height / 2)), width, height) }
    }

    /// Whether some edges are joined in reverse, or round a corner. Ghosts are then one cell deep and last
    /// for one generation, since they would not evolve as their originals do.
    pub fn is_twisted(&self) -> bool {
        !matches!(self.grid.edges, Edges::Dead | Edges::Torus { .. })
    }

    /// The ghosts of the cells in a rectangle, to some depth beyond the edges.
    pub fn ghosts(&self, cells: Rect, depth: i64) -> Vec<Ghost> {
        let cells = cells.intersect(self.area);
        match self.grid.edges {
            _ if cells.is_empty() || self.area.grow(-depth).contains(cells) => Vec::new(),
            Edges::Dead => Vec::new(),
            Edges::Torus { shift_x, shift_y } => self.tiled(cells, depth, (shift_x.into(), shift_y.into())),
            _ => self.twisted(cells),
        }
    }

    /// A torus is the plane tiled with copies of one rectangle, like bricks if it is shifted.
    fn tiled(&self, cells: Rect, depth: i64, (shift_x, shift_y): Point) -> Vec<Ghost> {
        let (width, height) = (self.area.width(), self.area.height());
        let copies = |side: u32| match i64::from(side) {
            0 => 0..=0,
            side => -(depth / side + 2)..=depth / side + 2,
        };
        let ghost = |(across, down): Point| {
            let x = across * width + (-down * shift_x).rem_euclid(width);
            let y = down * height + (-across * shift_y).rem_euclid(height);
            let place = cells.shift(x, y).intersect(self.area.grow(depth));
            ((across, down) != (0, 0) && !place.is_empty()).then_some(Ghost { place, offset: (x, y) })
        };
        let all = copies(self.grid.height).flat_map(|down| copies(self.grid.width).map(move |x| (x, down)));
        all.filter_map(ghost).collect()
    }

    fn twisted(&self, cells: Rect) -> Vec<Ghost> {
        let (Rect { left, top, .. }, inner) = (self.area, self.area.grow(-1));
        let mut ghosts = Vec::new();
        for (x, y) in cells.squares(1).filter(|&cell| !inner.contains(Rect::new(cell, 1, 1))) {
            for image in self.images(x - left, y - top) {
                let place = Rect::new(image, 1, 1).shift(left, top);
                if self.area.grow(1).contains(place) {
                    ghosts.push(Ghost { place, offset: (place.left - x, place.top - y) });
                }
            }
        }
        ghosts
    }

    /// Where a cell is seen across each edge and corner, counting from the top left of the grid.
    fn images(&self, x: i64, y: i64) -> [Point; 8] {
        let (width, height) = (self.area.width(), self.area.height());
        let (left, right, above, below) = (-1 - x, 2 * width - 1 - x, -1 - y, 2 * height - 1 - y);
        // Beyond a corner of a cross-surface or a sphere, the corner cell sees itself.
        let with_corners = |[a, b, c, d]: [Point; 4]| {
            [a, b, c, d, (left, above), (right, above), (left, below), (right, below)]
        };
        match self.grid.edges {
            Edges::Klein { twist_x: true, shifted } => klein((x, y), (width, height), shifted),
            Edges::Klein { shifted, .. } => klein((y, x), (height, width), shifted).map(|(y, x)| (x, y)),
            Edges::Sphere => with_corners([(y, left), (above, x), (below, x), (y, right)]),
            _ => {
                let (back, up) = (width - 1 - x, height - 1 - y);
                with_corners([(back, y - height), (back, y + height), (x - width, up), (x + width, up)])
            }
        }
    }
}

/// The images of a cell on a Klein bottle whose top and bottom edges are the reversed pair.
fn klein((x, y): Point, (width, height): Point, shifted: bool) -> [Point; 8] {
    // Golly shifts this way, though its manual draws the other.
    let back = (width - 1 - x - i64::from(shifted)).rem_euclid(width);
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
        .map(|(across, down)| (if down == 0 { x } else { back } + across * width, y + down * height))
}
