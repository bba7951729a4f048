//! A quadtree without a place, stored level by level, and the one way to make one.

use std::array;
use std::hash::Hash;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use foldhash::fast::RandomState;
use gardner_base::{Budget, Stop};
use indexmap::IndexSet;

use super::leaf::Leaf;

/// The number of a square among those of its level.
pub(crate) type Id = u32;

/// The empty square, at every level.
pub(crate) const EMPTY: Id = 0;

/// The quarters of a square: north-west, north-east, south-west, south-east.
pub(crate) type Node = [Id; 4];

/// A square of cells in which equal parts are stored once.
///
/// Squares are numbered in the order in which a level first shows them, so shapes of one level are equal
/// just when their cells are. There may be thousands of levels, so nothing in this module recurses.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(super) leaves: Vec<Leaf>,
    /// The nodes of each level above the leaves, lowest first.
    pub(super) levels: Vec<Vec<Node>>,
}

impl Shape {
    pub fn empty() -> Shape {
        Shape { leaves: vec![Leaf::default()], levels: Vec::new() }
    }

    /// Grows a shape from a description of its root.
    ///
    /// `split` turns the description of a square of the given level into those of its quarters
    /// (`None` for one known to be empty), and `leaf` turns a description into cells. Each is called
    /// once for each distinct description in a level, which is what keeps huge regular patterns cheap.
    pub fn unfold<K: Copy + Eq + Hash>(
        level: usize,
        root: K,
        mut split: impl FnMut(usize, K) -> [Option<K>; 4],
        mut leaf: impl FnMut(K) -> Leaf,
        budget: &Budget,
    ) -> Result<Shape, Stop> {
        let mut keys = vec![root];
        let mut levels = Vec::new();
        for level in (Leaf::LEVEL + 1..=level).rev() {
            let mut below = IndexSet::with_hasher(RandomState::default());
            let mut number = |key: Option<K>| key.map_or(EMPTY, |key| below.insert_full(key).0 as Id + 1);
            let nodes = keys.iter().map(|&key| budget.check().map(|()| split(level, key).map(&mut number)));
            levels.push(nodes.collect::<Result<Vec<Node>, Stop>>()?);
            keys = below.into_iter().collect();
            reserve_squares(keys.len(), budget)?;
        }
        levels.reverse();

        // Different descriptions may have led to the same cells, or to none.
        let (leaves, mut ids) = distinct(keys.into_iter().map(&mut leaf), budget)?;
        for nodes in &mut levels {
            (*nodes, ids) = distinct(nodes.iter().map(|node| node.map(|key| ids[key as usize])), budget)?;
        }
        Ok(Shape { leaves, levels })
    }

    pub fn level(&self) -> usize {
        Leaf::LEVEL + self.levels.len()
    }

    pub fn root(&self) -> Id {
        self.levels.last().map_or(self.leaves.len(), Vec::len) as Id - 1
    }

    pub fn leaves(&self) -> &[Leaf] {
        &self.leaves
    }

    /// The nodes of each level above the leaves, lowest first.
    pub fn levels(&self) -> &[Vec<Node>] {
        &self.levels
    }

    pub fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves[id as usize]
    }

    /// Above its own level, the root stands for larger squares that hold it at their top left.
    pub fn quarters(&self, level: usize, id: Id) -> Node {
        self.levels.get(level - Leaf::LEVEL - 1).map_or([id, EMPTY, EMPTY, EMPTY], |nodes| nodes[id as usize])
    }

    /// The square of a level that stands in the given column and row of such squares.
    pub fn square(&self, level: usize, column: &IBig, row: &IBig) -> Id {
        let depth = self.level().saturating_sub(level);
        let inside = |index: &IBig| index.as_ubig().is_some_and(|index| index.bit_len() <= depth);
        if !inside(column) || !inside(row) {
            return EMPTY;
        }
        (0..depth).rev().fold(self.root(), |id, bit| {
            self.quarters(level + bit + 1, id)[usize::from(column.bit(bit)) + 2 * usize::from(row.bit(bit))]
        })
    }

    /// The square of any level whose top left cell is at (`x`, `y`) in this one.
    pub fn window(&self, x: &IBig, y: &IBig, level: usize, budget: &Budget) -> Result<Shape, Stop> {
        let (column, row) = (x >> level, y >> level);
        let within = |at: &IBig, index: &IBig| UBig::try_from(at - (index << level)).unwrap_or_default();
        let (x, y) = (within(x, &column), within(y, &row));
        let aligned = [&x, &y].map(|offset| offset.trailing_zeros().unwrap_or(usize::MAX));

        // A window is described by the block of four squares that it overlaps. Forgetting those
        // that it only touches keeps an aligned window as small as the tree.
        let describe = |level: usize, block: Node| {
            let touched = |i: usize| i & 1 != 0 && aligned[0] >= level || i & 2 != 0 && aligned[1] >= level;
            array::from_fn(|i| if touched(i) { EMPTY } else { block[i] })
        };
        let root = array::from_fn(|i| self.square(level, &(&column + i % 2), &(&row + i / 2)));
        let split = |level: usize, block: Node| {
            let quarters = block.map(|id| self.quarters(level, id));
            let (left, top) = (usize::from(x.bit(level - 1)), usize::from(y.bit(level - 1)));
            array::from_fn(|i| {
                let block = describe(level - 1, inner_block(&quarters, left + i % 2, top + i / 2));
                (block != [EMPTY; 4]).then_some(block)
            })
        };
        let (across, down) = (&x % Leaf::SIDE, &y % Leaf::SIDE);
        let leaf = |block: Node| Leaf::window(block.map(|id| self.leaf(id)), across, down);
        Shape::unfold(level, describe(level, root), split, leaf, budget)
    }

    /// The same tree, with its quarters rearranged and its leaves changed.
    pub fn map(
        &self,
        node: impl Fn(Node) -> Node,
        leaf: impl Fn(&Leaf) -> Leaf,
        budget: &Budget,
    ) -> Result<Shape, Stop> {
        let split = |level, id| node(self.quarters(level, id)).map(occupied);
        Shape::unfold(self.level(), self.root(), split, |id| leaf(self.leaf(id)), budget)
    }

    /// A value for each square of a level, worked out from the leaves upwards.
    pub fn fold<T>(
        &self,
        level: usize,
        leaf: impl Fn(&Leaf) -> T,
        node: impl Fn(usize, [&T; 4]) -> T,
        budget: &Budget,
    ) -> Result<Vec<T>, Stop> {
        let mut values: Vec<T> = self.leaves.iter().map(leaf).collect();
        for (level, nodes) in (Leaf::LEVEL + 1..=level).zip(&self.levels) {
            budget.check()?;
            values = nodes.iter().map(|ids| node(level, ids.map(|id| &values[id as usize]))).collect();
        }
        Ok(values)
    }

    /// The column, row and id of each occupied square of a level, which is at most 62 below the root's.
    pub fn places(&self, level: usize, budget: &Budget) -> Result<Vec<(u64, u64, Id)>, Stop> {
        let mut places: Vec<_> = occupied(self.root()).map(|root| (0, 0, root)).into_iter().collect();
        for level in (level + 1..=self.level()).rev() {
            budget.reserve(4 * size_of_val(places.as_slice()) as u64)?;
            let quarters = |(column, row, id): (u64, u64, Id)| {
                let place =
                    move |(i, id): (u64, Id)| Some((2 * column + i % 2, 2 * row + i / 2, occupied(id)?));
                (0..4).zip(self.quarters(level, id)).filter_map(place)
            };
            places = places.into_iter().flat_map(quarters).collect();
        }
        Ok(places)
    }
}

pub(crate) fn occupied(id: Id) -> Option<Id> {
    (id != EMPTY).then_some(id)
}

/// The 2×2 block at a column and row (each 0 to 2) of the 4×4 that four nodes' quarters make.
#[inline(always)]
pub(crate) fn inner_block(quarters: &[Node; 4], column: usize, row: usize) -> Node {
    let at = |x: usize, y: usize| quarters[x / 2 + y / 2 * 2][x % 2 + y % 2 * 2];
    [at(column, row), at(column + 1, row), at(column, row + 1), at(column + 1, row + 1)]
}

/// Refuses a level of this many squares if they would not fit, or the next could not be numbered.
fn reserve_squares(count: usize, budget: &Budget) -> Result<(), Stop> {
    const BYTES_EACH: u64 = 96;
    if count >= (Id::MAX / 4) as usize {
        Err(Stop::Memory)
    } else {
        budget.reserve(count as u64 * BYTES_EACH)
    }
}

/// The distinct squares, the empty one first, and the id of each given one, likewise after [`EMPTY`].
fn distinct<T: Default + Eq + Hash>(
    squares: impl Iterator<Item = T>,
    budget: &Budget,
) -> Result<(Vec<T>, Vec<Id>), Stop> {
    let mut seen = IndexSet::with_hasher(RandomState::default());
    let squares = [T::default()].into_iter().chain(squares);
    let ids = squares.map(|square| budget.check().map(|()| seen.insert_full(square).0 as Id));
    let ids = ids.collect::<Result<_, Stop>>()?;
    Ok((seen.into_iter().collect(), ids))
}
