//! The cells of a huge pattern: an immutable quadtree in which equal parts are stored once.

mod algebra;
mod leaf;
mod measure;
mod runs;
mod shape;
#[cfg(test)]
pub(crate) mod tests;
mod tiles;

use std::sync::Arc;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Stop};

pub(crate) use self::leaf::{Leaf, Plane};
pub(crate) use self::shape::{EMPTY, Id, Node, Shape, inner_block, occupied};
use super::geometry::Bounds;

/// A [`Shape`] at a place on the plane. Clones share their cells.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    shape: Arc<Shape>,
    /// Where the shape's top left cell is.
    x: IBig,
    y: IBig,
    population: UBig,
    bounds: Option<Bounds>,
}

impl Tree {
    pub fn empty() -> Tree {
        let shape = Arc::new(Shape::empty());
        Tree { shape, x: IBig::ZERO, y: IBig::ZERO, population: UBig::ZERO, bounds: None }
    }

    /// Puts a shape's top left cell at (`x`, `y`), and drops the levels that hold only empty margin.
    pub fn new(shape: Shape, x: IBig, y: IBig, budget: &Budget) -> Result<Tree, Stop> {
        let Some(inner) = measure::bounds(&shape, budget)? else { return Ok(Tree::empty()) };
        let bounds = Bounds { x: &x + inner.x, y: &y + inner.y, ..inner };
        let population = measure::population(&shape, budget)?;
        let tree = Tree { shape: Arc::new(shape), x, y, population, bounds: Some(bounds.clone()) };
        let frame = tree.frame(&bounds);
        if frame.level >= tree.shape.level() {
            return Ok(tree);
        }
        Ok(Tree { shape: Arc::new(tree.within(&frame, budget)?), x: frame.x, y: frame.y, ..tree })
    }

    pub fn shape(&self) -> &Arc<Shape> {
        &self.shape
    }

    /// Where the shape's top left cell is.
    pub fn corner(&self) -> (&IBig, &IBig) {
        (&self.x, &self.y)
    }

    pub fn population(&self) -> &UBig {
        &self.population
    }

    pub fn bounds(&self) -> Option<&Bounds> {
        self.bounds.as_ref()
    }

    pub fn max_state(&self) -> u8 {
        self.shape.leaves().iter().map(Leaf::max_state).max().unwrap_or(0)
    }

    pub fn cell(&self, x: &IBig, y: &IBig) -> u8 {
        let (x, y) = (x - &self.x, y - &self.y);
        let leaf = self.shape.square(Leaf::LEVEL, &(&x >> Leaf::LEVEL), &(&y >> Leaf::LEVEL));
        let within = |at: IBig| usize::try_from(at & IBig::from(Leaf::SIDE - 1)).unwrap_or(0);
        self.shape.leaf(leaf).state(within(x), within(y))
    }

    /// A small square that covers some bounds, and whose quarters line up with this tree's squares.
    fn frame(&self, bounds: &Bounds) -> Frame {
        let half = level_for((&bounds.width).max(&bounds.height));
        let align = |start: &IBig, corner: &IBig| corner + ((start - corner) >> half << half);
        Frame { x: align(&bounds.x, &self.x), y: align(&bounds.y, &self.y), level: half + 1 }
    }

    /// The cells that are inside a frame.
    pub fn within(&self, frame: &Frame, budget: &Budget) -> Result<Shape, Stop> {
        self.shape.window(&(&frame.x - &self.x), &(&frame.y - &self.y), frame.level, budget)
    }
}

/// A square on the plane: its top left cell and its level.
pub(crate) struct Frame {
    pub x: IBig,
    pub y: IBig,
    pub level: usize,
}

/// The lowest level whose squares are at least this wide.
pub(crate) fn level_for(side: &UBig) -> usize {
    (side.max(&UBig::from(Leaf::SIDE)) - 1u8).bit_len()
}
