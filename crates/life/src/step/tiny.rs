//! The short way for a pattern that fits in one square: no simulation is built, and only the result is allocated.

use super::Stepper;
use crate::flat::{Flat, Placed, Tile};

/// Past this, a simulation is worth building: it can be interrupted, and it notices when all is still.
const MAX_GENERATIONS: u64 = 1024;

impl Stepper {
    /// Evolves a shape at (0, 0) on the plane, unless it outgrows a square or the run is long.
    pub fn evolve_tiny(&self, flat: &Flat, generations: u64, odd: bool) -> Option<Placed> {
        if generations > MAX_GENERATIONS {
            None
        } else if self.planes() == 1 {
            self.evolve_in(&mut [Tile::EMPTY], flat, generations as u32, odd)
        } else {
            self.evolve_in(&mut vec![Tile::EMPTY; self.planes()], flat, generations as u32, odd)
        }
    }

    #[inline(always)]
    fn evolve_in(&self, square: &mut [Tile], flat: &Flat, generations: u32, odd: bool) -> Option<Placed> {
        self.isa.vectorize(
            #[inline(always)]
            || {
                square[..flat.planes()].copy_from_slice(flat.as_square()?);
                let (mut x, mut y, mut done) = (0, 0, 0);
                while done < generations
                    && let Some(bounds) = Tile::occupied(square).bounds()
                {
                    let (left, top) = ((Tile::SIDE - bounds.width()) / 2, (Tile::SIDE - bounds.height()) / 2);
                    // The pattern spreads outwards, and the rim's errors inwards, by a cell a generation.
                    let safe = (left.min(top) as u32 / 2).min(generations - done);
                    if safe == 0 {
                        return None;
                    }
                    let (dx, dy) = (left - bounds.left, top - bounds.top);
                    for plane in square.iter_mut() {
                        let before = std::mem::replace(plane, Tile::EMPTY);
                        plane.stamp(dx, top, &before.0[bounds.rows()]);
                    }
                    self.advance(square, safe, odd != (done % 2 == 1));
                    (x, y, done) = (x - dx, y - dy, done + safe);
                }
                let Placed { at, flat } = Flat::of_square(square);
                Some(Placed { at: (x + at.0, y + at.1), flat })
            },
        )
    }
}
