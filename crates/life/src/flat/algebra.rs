//! New shapes from old: turned, cut, combined and recoloured.

use gardner_base::{Budget, Stop};

use super::{Canvas, Flat, Placed, Point, Rect, Tile, row_major};
use crate::geometry::{Combine, Orientation};

impl Flat {
    pub fn orient(&self, orientation: Orientation, budget: &Budget) -> Result<Flat, Stop> {
        let turn = |&(mut tile): &Tile| {
            if orientation.transpose {
                tile.transpose();
            }
            if orientation.flip_x {
                tile.0 = tile.0.map(u64::reverse_bits);
            }
            if orientation.flip_y {
                tile.0.reverse();
            }
            tile
        };
        if let Some([tile]) = self.as_square() {
            return Ok(Flat::of_square(&[turn(tile)]).flat);
        }
        let turned = self.redraw(budget, |canvas, (x, y), planes| {
            let (x, y) = if orientation.transpose { (y, x) } else { (x, y) };
            let corner = (if orientation.flip_x { -x } else { x }, if orientation.flip_y { -y } else { y });
            canvas.stamp_all(corner, planes.iter().map(turn));
        })?;
        Ok(turned.flat)
    }

    /// The cells that are inside a rectangle.
    pub fn crop(&self, rect: Rect, budget: &Budget) -> Result<Placed, Stop> {
        self.redraw(budget, |canvas, (x, y), planes| {
            if !rect.intersect(Rect::tile((x, y))).is_empty() {
                canvas.stamp_all((x, y), planes.iter().map(|tile| tile.within(rect.shift(-x, -y))));
            }
        })
    }

    /// The cells in odd states, all in state 1.
    pub fn odd_states(&self, budget: &Budget) -> Result<Placed, Stop> {
        self.redraw(budget, |canvas, (x, y), planes| canvas.stamp(x, y, 0, &planes[0]))
    }

    fn redraw(&self, budget: &Budget, draw: impl Fn(&mut Canvas, Point, &[Tile])) -> Result<Placed, Stop> {
        let mut canvas = Canvas::default();
        for (corner, planes) in self.tiles() {
            budget.check()?;
            draw(&mut canvas, corner, planes);
        }
        canvas.finish(budget)
    }

    /// Combines this shape, at (0, 0), with another at (dx, dy).
    pub fn combine(
        &self,
        other: &Flat,
        (dx, dy): Point,
        how: Combine,
        budget: &Budget,
    ) -> Result<Placed, Stop> {
        let mut corners = self.corners.clone();
        if how.keep(0, 1) != 0 {
            corners.extend(other.corners.iter().flat_map(|&(x, y)| Rect::tile((x + dx, y + dy)).corners()));
            corners.sort_unstable_by_key(row_major);
            corners.dedup();
        }
        let planes = self.planes.max(other.planes);
        let (mut ours, mut theirs) = (vec![Tile::EMPTY; planes], vec![Tile::EMPTY; planes]);
        let mut canvas = Canvas::default();
        for (x, y) in corners {
            budget.check()?;
            for plane in 0..planes {
                ours[plane] = self.window(x, y, plane);
                theirs[plane] = other.window(x - dx, y - dy, plane);
            }
            canvas.stamp_all((x, y), Tile::combine(&ours, &theirs, how));
        }
        canvas.finish(budget)
    }
}
