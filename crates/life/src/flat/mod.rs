//! Cells as a sorted list of bit tiles: the form of every pattern that is not huge.

mod algebra;
mod canvas;
mod tile;

pub(crate) use canvas::Canvas;
pub(crate) use tile::{Point, Rect, Tile, ones};

use super::geometry::Run;

/// A shape without a place.
///
/// Its bounds start at (0, 0), no stack of tiles is empty and no plane is spare, so the same shape is
/// always the same data.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Flat {
    width: i64,
    height: i64,
    population: u64,
    planes: usize,
    /// The top left cell of each stack of tiles, row by row.
    corners: Vec<Point>,
    /// `planes` tiles for each corner.
    tiles: Vec<Tile>,
}

/// A shape, and where the top left of its bounds is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Placed {
    pub at: Point,
    pub flat: Flat,
}

impl Default for Flat {
    fn default() -> Flat {
        Flat { width: 0, height: 0, population: 0, planes: 1, corners: Vec::new(), tiles: Vec::new() }
    }
}

impl Flat {
    /// The greatest width or height to start any work from. Sums of a few such do not overflow.
    pub const MAX_SIDE: i64 = 1 << 60;

    /// The cells of one stack of tiles.
    #[inline(always)]
    pub fn of_square(planes: &[Tile]) -> Placed {
        let occupied = Tile::occupied(planes);
        let Some(bounds) = occupied.bounds() else { return Placed::default() };
        let planes = planes.iter().rposition(|plane| !plane.is_empty()).map_or(planes, |top| &planes[..=top]);
        let mut tiles = vec![Tile::EMPTY; planes.len()];
        for (tile, plane) in tiles.iter_mut().zip(planes) {
            tile.stamp(-bounds.left, 0, &plane.0[bounds.rows()]);
        }
        let flat = Flat {
            width: bounds.width(),
            height: bounds.height(),
            population: occupied.0[bounds.rows()].iter().map(|row| u64::from(row.count_ones())).sum(),
            planes: planes.len(),
            corners: vec![(0, 0)],
            tiles,
        };
        Placed { at: (bounds.left, bounds.top), flat }
    }

    /// The only stack of tiles, if the shape fits in one and is not empty.
    pub fn as_square(&self) -> Option<&[Tile]> {
        (self.corners == [(0, 0)]).then_some(&self.tiles)
    }

    pub fn width(&self) -> i64 {
        self.width
    }

    pub fn height(&self) -> i64 {
        self.height
    }

    /// The bounds.
    pub fn rect(&self) -> Rect {
        Rect::new((0, 0), self.width, self.height)
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    pub fn is_empty(&self) -> bool {
        self.population == 0
    }

    /// The number of tiles in each stack.
    pub fn planes(&self) -> usize {
        self.planes
    }

    /// The number of stacks.
    pub fn tile_count(&self) -> usize {
        self.corners.len()
    }

    /// The number of different stacks.
    pub fn distinct_tile_count(&self) -> usize {
        self.tiles.chunks_exact(self.planes).collect::<foldhash::HashSet<_>>().len()
    }

    /// Each stack of tiles with its top left cell, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Point, &[Tile])> {
        self.corners.iter().copied().zip(self.tiles.chunks_exact(self.planes))
    }

    fn stack(&self, corner: Point) -> Option<&[Tile]> {
        let index = self.corners.binary_search_by_key(&row_major(&corner), row_major).ok()?;
        Some(&self.tiles[index * self.planes..][..self.planes])
    }

    pub fn cell(&self, x: i64, y: i64) -> u8 {
        let corner = Tile::corner((x, y));
        let state = |planes| Tile::state(planes, (x - corner.0) as usize, (y - corner.1) as usize);
        self.stack(corner).map_or(0, state)
    }

    /// One plane of the square that starts at any cell.
    #[inline(always)]
    pub fn window(&self, x: i64, y: i64, plane: usize) -> Tile {
        Tile::window((x, y), |corner| self.stack(corner)?.get(plane))
    }

    /// The highest state of any cell.
    pub fn max_state(&self) -> u8 {
        let in_row = |planes: &[Tile], y: usize| {
            let narrow = |(state, cells): (u8, u64), plane: &Tile| match cells & plane.0[y] {
                0 => (state << 1, cells),
                higher => (state << 1 | 1, higher),
            };
            planes.iter().rev().fold((0, u64::MAX), narrow).0
        };
        if self.planes == 1 {
            return u8::from(!self.is_empty());
        }
        self.tiles().flat_map(|(_, planes)| (0..64).map(move |y| in_row(planes, y))).max().unwrap_or(0)
    }

    /// The live cells, row by row.
    pub fn runs(&self) -> impl Iterator<Item = Run<i64>> {
        let mut rest = &self.tiles[..];
        let pieces = self.corners.chunk_by(|a, b| a.1 == b.1).flat_map(move |band| {
            let tiles = rest.split_off(..band.len() * self.planes).unwrap_or_default();
            (0..Tile::SIDE.min(self.height - band[0].1) as usize).flat_map(move |y| {
                let stacks = band.iter().zip(tiles.chunks_exact(self.planes));
                stacks.flat_map(move |(&corner, planes)| runs_in_row(corner, planes, y))
            })
        });
        let mut pieces = pieces.peekable();
        std::iter::from_fn(move || {
            let mut run = pieces.next()?;
            while let Some(next) = pieces
                .next_if(|next| (next.x, next.y, next.state) == (run.x + run.len as i64, run.y, run.state))
            {
                run.len += next.len;
            }
            Some(run)
        })
    }
}

/// The key that sorts points row by row.
fn row_major(&(x, y): &Point) -> (i64, i64) {
    (y, x)
}

fn runs_in_row(corner: Point, planes: &[Tile], y: usize) -> impl Iterator<Item = Run<i64>> {
    let rows = planes.iter().map(move |plane| plane.0[y]);
    let occupied = rows.clone().fold(0, |any, row| any | row);
    let starts = rows.clone().fold(0, |any, row| any | row ^ row << 1) & occupied;
    let ends = rows.fold(0, |any, row| any | row ^ row >> 1) & occupied;
    ones(starts).zip(ones(ends)).map(move |(first, last)| Run {
        x: corner.0 + first as i64,
        y: corner.1 + y as i64,
        len: (last - first + 1) as u64,
        state: Tile::state(planes, first, y),
    })
}
