//! How many cells a tree holds, how far they reach, and how thickly they lie.

use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Stop};

use super::leaf::Leaf;
use super::shape::{EMPTY, Id, Shape};
use super::{Frame, Tree, level_for};
use crate::geometry::Bounds;

pub(super) fn population(shape: &Shape, budget: &Budget) -> Result<UBig, Stop> {
    let sum = |_, [a, b, c, d]: [&UBig; 4]| a + b + c + d;
    let mut counts = shape.fold(shape.level(), |leaf| leaf.population().into(), sum, budget)?;
    Ok(counts.swap_remove(shape.root() as usize))
}

/// The bounds of the cells, from the shape's own top left.
pub(super) fn bounds(shape: &Shape, budget: &Budget) -> Result<Option<Bounds>, Stop> {
    if shape.root() == EMPTY {
        return Ok(None);
    }
    let columns = |leaf: &Leaf| (0..Leaf::SIDE).fold(0, |columns, y| columns | leaf.occupied(y));
    let rows = |leaf: &Leaf| (0..Leaf::SIDE).fold(0, |rows, y| rows | u16::from(leaf.occupied(y) != 0) << y);
    let (x, width) = extent(shape, [[0, 2], [1, 3]], columns, budget)?;
    let (y, height) = extent(shape, [[0, 1], [2, 3]], rows, budget)?;
    Ok(Some(Bounds { x, y, width, height }))
}

/// The first occupied line along an axis, and the number of lines from there to the last.
///
/// `halves` names the quarters in the axis's two halves, and `lines` gives a leaf's occupied lines.
fn extent(
    shape: &Shape,
    halves: [[usize; 2]; 2],
    lines: impl Fn(&Leaf) -> u16,
    budget: &Budget,
) -> Result<(IBig, UBig), Stop> {
    let outermost = |outer: usize, pick: fn(u16) -> u32| {
        let (mut line, mut edge) = (UBig::ZERO, vec![shape.root()]);
        for level in (Leaf::LEVEL + 1..=shape.level()).rev() {
            budget.check()?;
            let quarters = |half: usize| {
                let quarters =
                    edge.iter().flat_map(move |&id| halves[half].map(|i| shape.quarters(level, id)[i]));
                quarters.filter(|&id| id != EMPTY)
            };
            let half = if quarters(outer).next().is_some() { outer } else { 1 - outer };
            if half == 1 {
                line.set_bit(level - 1);
            }
            edge = quarters(half).collect::<Vec<Id>>();
            edge.sort_unstable();
            edge.dedup();
        }
        Ok(line + pick(edge.iter().fold(0, |all, &id| all | lines(shape.leaf(id)))))
    };
    let (first, last) = (outermost(0, u16::trailing_zeros)?, outermost(1, u16::ilog2)?);
    let length = last - &first + 1u8;
    Ok((first.into(), length))
}

impl Tree {
    /// The occupied share of each square of a picture that starts at (`x`, `y`), row by row.
    ///
    /// The squares are 2^`scale` cells wide, and a share is 0 only if its square is empty.
    pub fn density(
        &self,
        x: &IBig,
        y: &IBig,
        scale: usize,
        columns: usize,
        rows: usize,
        budget: &Budget,
    ) -> Result<Vec<f32>, Stop> {
        let level = level_for(&(UBig::from(columns.max(rows).max(1)) << scale));
        let shape = self.within(&Frame { x: x.clone(), y: y.clone(), level }, budget)?;
        budget.reserve((columns as u64).saturating_mul(rows as u64).saturating_mul(4))?;
        let mut picture = vec![0.0; columns * rows];
        let mut add = |column: u64, row: u64, share: f32| {
            if column < columns as u64 && row < rows as u64 {
                picture[row as usize * columns + column as usize] += share;
            }
        };
        if scale >= Leaf::LEVEL {
            let shares = shape.fold(scale, |leaf| leaf.population() as f32 / 256.0, mean, budget)?;
            for (column, row, id) in shape.places(scale, budget)? {
                add(column, row, shares[id as usize]);
            }
            return Ok(picture);
        }
        let (side, share) = (Leaf::SIDE as u64, 1.0 / (1 << (2 * scale)) as f32);
        for (column, row, id) in shape.places(Leaf::LEVEL, budget)? {
            budget.check()?;
            for y in 0..side {
                let cells = shape.leaf(id).occupied(y as usize);
                for x in (0..side).filter(|x| cells >> x & 1 == 1) {
                    add((column * side + x) >> scale, (row * side + y) >> scale, share);
                }
            }
        }
        Ok(picture)
    }
}

/// The mean of four shares, kept from rounding to nothing.
fn mean(_level: usize, shares: [&f32; 4]) -> f32 {
    let sum: f32 = shares.into_iter().sum();
    if sum > 0.0 { (sum / 4.0).max(f32::MIN_POSITIVE) } else { 0.0 }
}
