//! Converts between trees and flat tiles.

use std::array;

use dashu_int::IBig;
use foldhash::fast::RandomState;
use gardner_base::{Budget, Stop};
use indexmap::IndexSet;

use super::leaf::Leaf;
use super::shape::Shape;
use super::{Tree, level_for};
use crate::flat::{Canvas, Flat, Point, Rect, Tile};

const TILE_LEVEL: usize = Tile::SIDE.ilog2() as usize;

/// So many tiles are cheap, however few nodes would do.
const FEW_TILES: u64 = 1024;

/// A square on the way from a list of tiles to a tree's leaves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Part {
    /// A range of the tiles, which are in Z-order.
    Tiles { start: usize, end: usize },
    /// One of the distinct tiles, and a corner within it.
    Within { tile: usize, x: u8, y: u8 },
}

impl Tree {
    /// The tree of a shape whose bounds start at (`x`, `y`).
    pub fn from_flat(flat: &Flat, x: &IBig, y: &IBig, budget: &Budget) -> Result<Tree, Stop> {
        // Squares that line up with (0, 0) are the same in every generation, so HashLife meets them again.
        let half = level_for(&(flat.width().max(flat.height()).max(Tile::SIDE) as u64).into());
        let (left, top) = (x >> half << half, y >> half << half);
        let [dx, dy] =
            [x - &left, y - &top].map(|offset| i64::try_from(offset).expect("tiles span under 63 bits"));
        let occupied = |((x, y), planes)| Some(Tile::occupied(planes).bounds()?.shift(x + dx, y + dy));
        let mut corners: Vec<_> = flat.tiles().filter_map(occupied).flat_map(Rect::corners).collect();
        corners.sort_by_cached_key(|&(x, y)| interleave(x) | interleave(y) << 1);
        corners.dedup();

        let mut distinct = IndexSet::<Vec<Tile>, RandomState>::default();
        let number = |&(x, y): &Point| {
            let planes = (0..flat.planes()).map(|plane| flat.window(x - dx, y - dy, plane));
            budget.check().map(|()| distinct.insert_full(planes.collect()).0)
        };
        let numbers: Vec<usize> = corners.iter().map(number).collect::<Result<_, Stop>>()?;

        let quarter = |half: usize, part: Part, i: usize| match part {
            Part::Tiles { start, end } => {
                let quarter = |&(x, y): &Point| ((x >> half & 1) + 2 * (y >> half & 1)) as usize;
                let first = |i| start + corners[start..end].partition_point(|corner| quarter(corner) < i);
                let (start, end) = (first(i), first(i + 1));
                let whole = || Part::Within { tile: numbers[start], x: 0, y: 0 };
                (start < end).then(|| if half == TILE_LEVEL { whole() } else { Part::Tiles { start, end } })
            }
            Part::Within { tile, x, y } => {
                let (x, y) = (x + ((i as u8 % 2) << half), y + ((i as u8 / 2) << half));
                let rows =
                    |plane: &Tile| plane.0[y.into()..][..1 << half].iter().fold(0, |any, row| any | row);
                let is_occupied =
                    distinct[tile].iter().any(|plane| rows(plane) >> x << (64 - (1 << half)) != 0);
                is_occupied.then_some(Part::Within { tile, x, y })
            }
        };
        let split = |level: usize, part: Part| array::from_fn(|i| quarter(level - 1, part, i));
        let leaf = |part: Part| {
            let Part::Within { tile, x, y } = part else { unreachable!("a leaf is smaller than a tile") };
            let cut = |plane: &Tile| array::from_fn(|row| (plane.0[usize::from(y) + row] >> x) as u16);
            Leaf::from_planes(distinct[tile].iter().map(cut))
        };
        let shape =
            Shape::unfold(half + 1, Part::Tiles { start: 0, end: corners.len() }, split, leaf, budget)?;
        Tree::new(shape, left, top, budget)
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
