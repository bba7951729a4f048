//! One block of a tiled simulation: its cells, its neighbours, and which of them a change concerns.

use super::MARGIN;
use crate::flat::{Point, Rect, Tile};

/// The width and height of a block: a tile without its margin.
pub(super) const SIDE: usize = 64 - 2 * MARGIN;

/// The place of a block's cells within its tile.
pub(super) const CORE: Rect = Rect::new((MARGIN as i64, MARGIN as i64), SIDE as i64, SIDE as i64);

/// The number of a block.
pub(super) type Id = usize;

/// The block that is always empty, and stands in for each neighbour that does not exist.
pub(super) const BLANK: Id = 0;

/// The place of a block itself among the nine of its neighbourhood, which go row by row.
pub(super) const CENTRE: usize = 4;

/// One plane of a block's cells. Each row stands where it does in the tile, between clear margins.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Core(pub [u64; SIDE]);

impl Core {
    pub const EMPTY: Core = Core([0; SIDE]);

    #[inline(always)]
    pub fn cut_from(tile: &Tile) -> Core {
        let mut core = Core::EMPTY;
        for (to, from) in core.0.iter_mut().zip(&tile.0[MARGIN..]) {
            *to = from & CORE.columns();
        }
        core
    }

    /// The tile with these cells and an empty margin.
    #[inline(always)]
    pub fn tile(&self) -> Tile {
        let mut tile = Tile::EMPTY;
        tile.0[CORE.rows()].copy_from_slice(&self.0);
        tile
    }

    /// Fills a tile with a block's cells, and its margin with those of the neighbours.
    #[inline(always)]
    pub fn gather(near: [&Core; 9], tile: &mut Tile) {
        let row = |first: usize, y: usize| {
            near[first].0[y] >> SIDE | near[first + 1].0[y] | near[first + 2].0[y] << SIDE
        };
        for y in 0..MARGIN {
            tile.0[y] = row(0, SIDE - MARGIN + y);
        }
        for y in 0..SIDE {
            tile.0[MARGIN + y] = row(3, y);
        }
        for y in 0..MARGIN {
            tile.0[MARGIN + SIDE + y] = row(6, y);
        }
    }

    /// The blocks that can see where this differs from another.
    #[inline(always)]
    pub fn compare(&self, other: &Core) -> Near {
        let differences = |rows: std::ops::Range<usize>| rows.fold(0, |any, y| any | self.0[y] ^ other.0[y]);
        let (top, bottom) = (differences(0..MARGIN), differences(SIDE - MARGIN..SIDE));
        Near::seeing([top, top | differences(MARGIN..SIDE - MARGIN) | bottom, bottom])
    }
}

/// Some of the nine blocks of a neighbourhood, with a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Near(pub u16);

impl Near {
    pub const NONE: Near = Near(0);

    /// Those whose tiles take in some cells, given their columns near the top, anywhere, and near the bottom.
    #[inline(always)]
    pub fn seeing(columns: [u64; 3]) -> Near {
        let across = |cells: u64| {
            u16::from(cells << SIDE != 0) | u16::from(cells != 0) << 1 | u16::from(cells >> SIDE != 0) << 2
        };
        Near(across(columns[0]) | across(columns[1]) << 3 | across(columns[2]) << 6)
    }
}

/// A block, without its cells.
#[derive(Default)]
pub(super) struct Block {
    /// The top left cell of its tile, which is in the margin.
    pub corner: Point,
    pub near: [u32; 9],
    /// Its cells on the grid, if they have been counted since they last changed.
    pub population: Option<u16>,
    /// What more there is to know of a block whose tile is not wholly inside the grid.
    pub border: Option<Box<Border>>,
}

pub(super) struct Border {
    /// The grid, as seen from the corner of the block's tile.
    pub inside: Rect,
    pub links: Vec<Link>,
}

/// Cells of a block that have ghosts in some block, perhaps the same one.
pub(super) struct Link {
    /// The corner of the block that holds the ghosts.
    pub to: Point,
    /// Where the ghosts are in its tile.
    pub place: Rect,
    /// How far that is from where the cells are in their own tile.
    pub offset: Point,
}

/// The corner of one of the nine blocks around, and including, the one at a corner.
pub(super) fn beside((x, y): Point, place: usize) -> Point {
    (x + (place as i64 % 3 - 1) * SIDE as i64, y + (place as i64 / 3 - 1) * SIDE as i64)
}
