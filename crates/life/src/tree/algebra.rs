//! Moving, turning, cutting and combining trees.

use std::array;
use std::sync::Arc;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Stop};

use super::leaf::{Leaf, Plane};
use super::shape::{EMPTY, Id, Node, Shape};
use super::{Frame, Tree, level_for};
use crate::geometry::{Bounds, Combine, Orientation};

impl Tree {
    pub fn shift(&self, dx: &IBig, dy: &IBig) -> Tree {
        let bounds = self.bounds.clone().map(|old| Bounds { x: old.x + dx, y: old.y + dy, ..old });
        Tree { x: &self.x + dx, y: &self.y + dy, bounds, ..self.clone() }
    }

    /// Reflects or turns the cells about the cell (0, 0).
    pub fn orient(&self, orientation: Orientation, budget: &Budget) -> Result<Tree, Stop> {
        let Orientation { transpose, flip_x, flip_y } = orientation;
        let node = |[nw, ne, sw, se]: Node| {
            let turned = if transpose { [nw, sw, ne, se] } else { [nw, ne, sw, se] };
            array::from_fn(|i| turned[i ^ usize::from(flip_x) ^ (2 * usize::from(flip_y))])
        };
        let plane = |plane: &Plane| {
            let column = |x: usize| (0..Leaf::SIDE).fold(0, |bits, y| bits | (plane[y] >> x & 1) << y);
            array::from_fn(|y| {
                let y = if flip_y { Leaf::SIDE - 1 - y } else { y };
                let row: u16 = if transpose { column(y) } else { plane[y] };
                if flip_x { row.reverse_bits() } else { row }
            })
        };
        let shape = self.shape.map(node, |leaf| leaf.map_planes(plane), budget)?;
        let side = UBig::ONE << shape.level();
        let square = Bounds { x: self.x.clone(), y: self.y.clone(), width: side.clone(), height: side };
        let Bounds { x, y, .. } = orientation.apply(square);
        Tree::new(shape, x, y, budget)
    }

    /// The cells in odd states, all in state 1.
    pub fn odd_states(&self, budget: &Budget) -> Result<Tree, Stop> {
        let shape = self.shape.map(|node| node, |leaf| Leaf::from_planes([*leaf.plane(0)]), budget)?;
        Tree::new(shape, self.x.clone(), self.y.clone(), budget)
    }

    pub fn crop(&self, to: &Bounds, budget: &Budget) -> Result<Tree, Stop> {
        let Some(kept) = self.bounds().and_then(|bounds| overlap(bounds, to)) else {
            return Ok(Tree::empty());
        };
        let frame = Frame { level: level_for((&kept.width).max(&kept.height)), x: kept.x, y: kept.y };
        let shape = self.within(&frame, budget)?;

        // The frame has cut the left and top. Each square carries whether the other two cuts cross it.
        let last = [kept.width - 1u8, kept.height - 1u8];
        let split = |level: usize, (id, crossed): (Id, [bool; 2])| {
            let quarters = shape.quarters(level, id);
            array::from_fn(|i| {
                let (half, cut) = ([i % 2 == 1, i / 2 == 1], last.each_ref().map(|line| line.bit(level - 1)));
                let beyond = (0..2).any(|axis| crossed[axis] && half[axis] && !cut[axis]);
                let crossed = array::from_fn(|axis| crossed[axis] && half[axis] == cut[axis]);
                (quarters[i] != EMPTY && !beyond).then_some((quarters[i], crossed))
            })
        };
        let leaf = |(id, crossed): (Id, [bool; 2])| {
            let [x, y] =
                [0, 1].map(|axis| if crossed[axis] { &last[axis] % Leaf::SIDE } else { Leaf::SIDE - 1 });
            let mask = |row: usize| if row <= y { u16::MAX >> (Leaf::SIDE - 1 - x) } else { 0 };
            shape.leaf(id).map_planes(|plane| array::from_fn(|row| plane[row] & mask(row)))
        };
        let cropped = Shape::unfold(frame.level, (shape.root(), [true; 2]), split, leaf, budget)?;
        Tree::new(cropped, frame.x, frame.y, budget)
    }

    pub fn combine(&self, other: &Tree, how: Combine, budget: &Budget) -> Result<Tree, Stop> {
        let bounds = match (self.bounds(), other.bounds()) {
            (Some(ours), Some(theirs)) => ours.hull(theirs),
            (Some(only), None) | (None, Some(only)) => only.clone(),
            (None, None) => return Ok(Tree::empty()),
        };
        let frame = self.frame(&bounds);
        let (ours, theirs) = (self.within(&frame, budget)?, other.within(&frame, budget)?);
        let split = |level, [a, b]: [Id; 2]| {
            let (a, b) = (ours.quarters(level, a), theirs.quarters(level, b));
            array::from_fn(|i| Some([a[i], b[i]]).filter(|&pair| pair != [EMPTY; 2]))
        };
        let leaf = |[a, b]: [Id; 2]| combine_leaves(ours.leaf(a), theirs.leaf(b), how);
        let shape = Shape::unfold(frame.level, [ours.root(), theirs.root()], split, leaf, budget)?;
        Tree::new(shape, frame.x, frame.y, budget)
    }

    /// Whether two trees hold the same cells at the same places, however their squares lie.
    pub fn same_cells(&self, other: &Tree, budget: &Budget) -> Result<bool, Stop> {
        if self.population != other.population || self.bounds != other.bounds {
            return Ok(false);
        }
        let Some(bounds) = self.bounds() else { return Ok(true) };
        if Arc::ptr_eq(&self.shape, &other.shape) {
            return Ok(true);
        }
        let frame = self.frame(bounds);
        Ok(self.within(&frame, budget)? == other.within(&frame, budget)?)
    }
}

fn combine_leaves(ours: &Leaf, theirs: &Leaf, how: Combine) -> Leaf {
    Leaf::from_planes((0..ours.planes().len().max(theirs.planes().len())).map(|bit| {
        array::from_fn(|y| {
            let (first, second) = (ours.occupied(y), theirs.occupied(y));
            (ours.plane(bit)[y] | theirs.plane(bit)[y] & !first)
                & how.keep(first.into(), second.into()) as u16
        })
    }))
}

/// The cells that two bounds share.
fn overlap(a: &Bounds, b: &Bounds) -> Option<Bounds> {
    let (x, y) = ((&a.x).max(&b.x).clone(), (&a.y).max(&b.y).clone());
    let width = UBig::try_from((&a.x + &a.width).min(&b.x + &b.width) - &x).ok()?;
    let height = UBig::try_from((&a.y + &a.height).min(&b.y + &b.height) - &y).ok()?;
    (!width.is_zero() && !height.is_zero()).then_some(Bounds { x, y, width, height })
}
