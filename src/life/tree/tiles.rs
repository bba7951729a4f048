//! Converts between trees and flat tiles.

use std::array;

use dashu_int::IBig;

use super::leaf::Leaf;
use super::shape::Shape;
use super::{Frame, Tree, level_for};
use crate::Budget;
use crate::budget::Stop;
use crate::life::flat::{Canvas, Flat, Tile};

const TILE_LEVEL: usize = Tile::SIDE.ilog2() as usize;

/// So many tiles are cheap, however few nodes would do.
const FEW_TILES: u64 = 1024;

/// Some of the tiles, as a range of a list, and below the size of a tile a corner within the only one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Part {
    start: usize,
    end: usize,
    x: usize,
    y: usize,
}

impl Tree {
    /// The tree of a shape whose bounds start at (`x`, `y`).
    pub fn from_flat(flat: &Flat, x: &IBig, y: &IBig, budget: &Budget) -> Result<Tree, Stop> {
        let mut tiles: Vec<_> = flat.tiles().collect();
        let level = level_for(&(flat.width().max(flat.height()).max(Tile::SIDE) as u64).into());
        tiles.sort_unstable_by_key(|&((x, y), _)| interleave(x) | interleave(y) << 1);
        let split = |level: usize, part: Part| {
            let half = level - 1;
            array::from_fn(|i| {
                if level <= TILE_LEVEL {
                    return Some(Part {
                        x: part.x + ((i % 2) << half),
                        y: part.y + ((i / 2) << half),
                        ..part
                    });
                }
                let quarter = |(x, y): (i64, i64)| ((x >> half & 1) + 2 * (y >> half & 1)) as usize;
                let first =
                    |i| part.start + tiles[part.start..part.end].partition_point(|tile| quarter(tile.0) < i);
                Some(Part { start: first(i), end: first(i + 1), ..part }).filter(|part| part.start < part.end)
            })
        };
        let leaf = |Part { start, x, y, .. }| {
            let planes = tiles.get(start).map_or(&[][..], |tile| tile.1);
            Leaf::from_planes(planes.iter().map(|tile| array::from_fn(|row| (tile.0[y + row] >> x) as u16)))
        };
        let shape =
            Shape::unfold(level, Part { start: 0, end: tiles.len(), x: 0, y: 0 }, split, leaf, budget)?;

        // Squares that line up with (0, 0) are the same in every generation, so HashLife meets them again.
        let frame = Frame { x: x >> level << level, y: y >> level << level, level: level + 1 };
        let aligned = shape.window(&(&frame.x - x), &(&frame.y - y), frame.level, budget)?;
        Tree::new(aligned, frame.x, frame.y, budget)
    }

    /// About how many tiles the cells would take, or `u64::MAX` if they are too wide for tiles.
    pub fn tile_count(&self, budget: &Budget) -> Result<u64, Stop> {
        if self.shape.level() > Flat::MAX_SIDE.ilog2() as usize {
            return Ok(u64::MAX);
        }
        let count = |level, counts: [&u64; 4]| {
            let sum = counts.into_iter().fold(0, |sum: u64, &count| sum.saturating_add(count));
            if level <= TILE_LEVEL { sum.min(1) } else { sum }
        };
        let counts =
            self.shape.fold(self.shape.level(), |leaf| leaf.planes().len().min(1) as u64, count, budget)?;
        Ok(counts[self.shape.root() as usize])
    }

    /// Whether tiles would take hardly more room than the tree does.
    pub fn suits_flat(&self, budget: &Budget) -> Result<bool, Stop> {
        let squares = self.shape.leaves().len() + self.shape.levels().iter().map(Vec::len).sum::<usize>();
        Ok(self.tile_count(budget)? <= FEW_TILES.max(squares as u64 / 2))
    }

    /// The cells as tiles, which start at the top left of the bounds.
    pub fn to_flat(&self, budget: &Budget) -> Result<Flat, Stop> {
        let planes = Tile::planes_for(self.max_state());
        let bytes = self.tile_count(budget)?.checked_mul((planes * size_of::<Tile>()) as u64);
        budget.reserve(bytes.ok_or(Stop::Memory)?)?;
        let mut canvas = Canvas::default();
        for (column, row, id) in self.shape.places(TILE_LEVEL, budget)? {
            budget.check()?;
            let leaves: [&Leaf; 16] = array::from_fn(|i| {
                let descend = |id, bit: usize| {
                    self.shape.quarters(Leaf::LEVEL + bit + 1, id)[(i >> bit & 1) + 2 * (i >> 2 >> bit & 1)]
                };
                self.shape.leaf([1, 0].into_iter().fold(id, descend))
            });
            let line = |bit, y: usize| {
                let across = leaves[y / Leaf::SIDE * 4..][..4].iter().rev();
                across.fold(0, |line, leaf| line << Leaf::SIDE | u64::from(leaf.plane(bit)[y % Leaf::SIDE]))
            };
            let corner = (column as i64 * Tile::SIDE, row as i64 * Tile::SIDE);
            canvas.stamp_all(corner, (0..planes).map(|bit| Tile(array::from_fn(|y| line(bit, y)))));
        }
        Ok(canvas.finish(budget)?.flat)
    }
}

/// Spreads a number's bits over the even places. Sorting by these puts each square's tiles together.
fn interleave(number: i64) -> u128 {
    (0..i64::BITS - number.leading_zeros())
        .fold(0, |spread, bit| spread | ((number >> bit & 1) as u128) << (2 * bit))
}
