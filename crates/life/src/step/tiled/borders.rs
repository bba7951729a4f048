//! The blocks along the edges of a bounded grid, and the ghosts that they keep beyond the edges.

use super::block::{Block, Border, CORE, Core, Id, Link, Near, SIDE};
use super::{MARGIN, Tiled};
use crate::flat::{Point, Rect, Tile};
use crate::grid::Edges;
use crate::step::lanes::Lanes;

impl Block {
    /// One plane of this block's cells that are on the grid.
    #[inline(always)]
    pub(super) fn without_ghosts(&self, core: &Core) -> Tile {
        match &self.border {
            Some(border) => core.tile().within(border.inside),
            None => core.tile(),
        }
    }
}

impl Tiled {
    /// The border of the block at a corner, if the grid has an edge within its tile.
    pub(super) fn border(&self, (x, y): Point) -> Option<Box<Border>> {
        if self.surface.area.contains(Rect::tile((x, y))) {
            return None;
        }
        let mut links = Vec::new();
        for ghost in self.surface.ghosts(CORE.shift(x, y), MARGIN as i64) {
            links.extend(self.corners(ghost.place).map(|to| Link {
                to,
                place: ghost.place.shift(-to.0, -to.1).intersect(CORE),
                offset: (ghost.offset.0 + x - to.0, ghost.offset.1 + y - to.1),
            }));
        }
        links.sort_by_key(|link| link.to);
        Some(Box::new(Border { inside: self.surface.area.shift(-x, -y), links }))
    }

    /// Steps a tile, and leaves the block's cells beyond the edge as they were.
    #[inline(always)]
    pub(super) fn advance_at_border(&self, id: Id, border: &Border, tiles: &mut [Tile]) {
        match self.surface.grid.edges {
            _ if border.inside.intersect(CORE).is_empty() => {}
            Edges::Dead => self.stepper.advance_within(tiles, border.inside, self.stride, self.odd),
            _ => self.stepper.advance(tiles, self.stride, self.odd),
        }
        let inside = Tile::FULL.within(border.inside);
        for (tile, old) in tiles.iter_mut().zip(self.cores(id)) {
            for y in 0..SIDE {
                tile.0[MARGIN + y] = inside.0[MARGIN + y].select(tile.0[MARGIN + y], old.0[y]);
            }
        }
    }

    /// Brings the ghosts of a block's cells up to date, and wakes the blocks that see them change.
    pub(super) fn refresh_ghosts(&mut self, id: Id) {
        let Some(border) = self.blocks[id].border.take() else { return };
        for links in border.links.chunk_by(|a, b| a.to == b.to) {
            let to = self.block_at(links[0].to);
            let mut changes = Near::NONE;
            for plane in 0..self.planes {
                let (from, before) = (self.cores(id)[plane], self.cores(to)[plane]);
                let ghosts = &mut self.cores_mut(to)[plane];
                links.iter().for_each(|link| link.copy(&from, ghosts));
                changes.0 |= ghosts.compare(&before).0;
            }
            self.wake(to, changes);
        }
        self.blocks[id].border = Some(border);
    }
}

impl Link {
    #[inline]
    fn copy(&self, from: &Core, to: &mut Core) {
        let (columns, turn) = (self.place.columns(), self.offset.0.rem_euclid(64) as u32);
        let from = &from.0[(self.place.top - self.offset.1 - CORE.top) as usize..];
        for (to, from) in to.0[self.place.shift(0, -CORE.top).rows()].iter_mut().zip(from) {
            *to = *to & !columns | from.rotate_left(turn) & columns;
        }
    }
}
