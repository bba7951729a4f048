//! The bottom of HashLife's tree, where cells are really stepped.

use std::array;
use std::sync::Arc;

use super::interner::Interner;
use crate::life::Rule;
use crate::life::kernel::{self, Kernel};
use crate::life::step::Stepper;
use crate::life::tree::{Id, Leaf, Node, Plane};

/// The smallest squares, and the rule that steps them.
pub(super) trait Leaves: Send {
    fn level(&self) -> usize;

    /// The centre of a block of four leaves, up to half a leaf's width of generations later.
    fn advance(&mut self, block: Node, generations: u32) -> Id;

    /// The estimated nanoseconds for one call of `advance`.
    fn work(&self) -> u64;

    /// The leaf for the part of a tree's leaf that starts at (`x`, `y`).
    fn import(&mut self, from: &Leaf, x: usize, y: usize) -> Id;

    /// The tree's leaf made of the leaves that `at` gives for each column and row.
    fn export(&self, at: &dyn Fn(usize, usize) -> Id) -> Leaf;

    fn len(&self) -> usize;

    fn bytes(&self) -> usize;

    /// Keeps the marked leaves, in order.
    fn retain(&mut self, marks: &[bool]);
}

/// The leaves that suit a rule, for steps that start at odd or at even generations.
pub(super) fn for_rule(rule: &Rule, odd: bool) -> Box<dyn Leaves> {
    if let Kernel::Table(table) = rule.kernel() {
        return Box::new(Bytes { rule: table.clone(), squares: Interner::new(()) });
    }
    let stepper = rule.stepper().expect("HashLife runs only 3×3 kernels, and each has a stepper").clone();
    match stepper.planes() {
        1 => Box::new(Bits::<1> { stepper, odd, squares: Interner::new(()) }),
        2 => Box::new(Bits::<2> { stepper, odd, squares: Interner::new(()) }),
        3 | 4 => Box::new(Bits::<4> { stepper, odd, squares: Interner::new(()) }),
        _ => Box::new(Bits::<8> { stepper, odd, squares: Interner::new(()) }),
    }
}

/// Leaves of 16×16 cells in at most `PLANES` bit planes, which the bit-sliced stepper runs in registers.
struct Bits<const PLANES: usize> {
    stepper: Arc<Stepper>,
    odd: bool,
    squares: Interner<[Plane; PLANES], ()>,
}

impl<const PLANES: usize> Leaves for Bits<PLANES>
where
    [Plane; PLANES]: bytemuck::Pod,
{
    fn level(&self) -> usize {
        Leaf::LEVEL
    }

    fn advance(&mut self, block: Node, generations: u32) -> Id {
        let leaf = |quarter: usize| self.squares.key(block[quarter]);
        let (nw, ne, sw, se) = (leaf(0), leaf(1), leaf(2), leaf(3));
        let mut square = [[0; 32]; PLANES];
        for (plane, rows) in square.iter_mut().enumerate() {
            for y in 0..16 {
                rows[y] = u32::from(nw[plane][y]) | u32::from(ne[plane][y]) << 16;
                rows[y + 16] = u32::from(sw[plane][y]) | u32::from(se[plane][y]) << 16;
            }
        }
        self.stepper.advance_small(&mut square[..self.stepper.planes()], generations, self.odd);
        let mut centre = [[0; 16]; PLANES];
        for (plane, rows) in centre.iter_mut().zip(&square) {
            for y in 0..16 {
                plane[y] = (rows[y + 8] >> 8) as u16;
            }
        }
        self.squares.intern(&centre, ())
    }

    fn work(&self) -> u64 {
        80 + 45 * self.stepper.cost()
    }

    fn import(&mut self, from: &Leaf, _x: usize, _y: usize) -> Id {
        self.squares.intern(&array::from_fn(|bit| *from.plane(bit)), ())
    }

    fn export(&self, at: &dyn Fn(usize, usize) -> Id) -> Leaf {
        Leaf::from_planes(*self.squares.key(at(0, 0)))
    }

    fn len(&self) -> usize {
        self.squares.len()
    }

    fn bytes(&self) -> usize {
        self.squares.bytes()
    }

    fn retain(&mut self, marks: &[bool]) {
        self.squares.retain(marks, |_, ()| ());
    }
}

/// Leaves of 4×4 cells, a byte each. A rule table is asked cell by cell, so small leaves pay.
struct Bytes {
    rule: kernel::RuleTable,
    squares: Interner<Square<4>, ()>,
}

/// States, row by row.
type Square<const SIDE: usize> = [[u8; SIDE]; SIDE];

impl Bytes {
    /// Steps all but the rim of a square. Its cells go down the diagram together, so their loads overlap.
    #[inline(always)]
    fn step<const SIDE: usize, const INNER: usize>(&self, square: &Square<SIDE>) -> Square<INNER> {
        let mut nodes = [[self.rule.root; INNER]; INNER];
        for &place in &self.rule.order {
            let first = usize::from(place / 3) * SIDE + usize::from(place % 3);
            let cells = &square.as_flattened()[first..][..(INNER - 1) * SIDE + INNER];
            for (y, row) in nodes.iter_mut().enumerate() {
                for (x, node) in row.iter_mut().enumerate() {
                    *node = self.rule.nodes[*node as usize + usize::from(cells[y * SIDE + x])];
                }
            }
        }
        square_of(|x, y| nodes[y][x] as u8)
    }
}

#[inline(always)]
fn square_of<const SIDE: usize>(state: impl Fn(usize, usize) -> u8) -> Square<SIDE> {
    let mut square = [[0; SIDE]; SIDE];
    for (y, row) in square.iter_mut().enumerate() {
        row.iter_mut().enumerate().for_each(|(x, cell)| *cell = state(x, y));
    }
    square
}

impl Leaves for Bytes {
    fn level(&self) -> usize {
        2
    }

    fn advance(&mut self, block: Node, generations: u32) -> Id {
        let mut square: Square<8> = Default::default();
        for (i, &id) in block.iter().enumerate() {
            for (y, row) in self.squares.key(id).iter().enumerate() {
                square[i / 2 * 4 + y][i % 2 * 4..][..4].copy_from_slice(row);
            }
        }
        let centre = match generations {
            0 => square_of(|x, y| square[y + 2][x + 2]),
            1 => self.step::<6, 4>(&square_of(|x, y| square[y + 1][x + 1])),
            _ => self.step::<6, 4>(&self.step(&square)),
        };
        self.squares.intern(&centre, ())
    }

    fn work(&self) -> u64 {
        50 + 30 * self.rule.order.len() as u64
    }

    fn import(&mut self, from: &Leaf, left: usize, top: usize) -> Id {
        self.squares.intern(&square_of(|x, y| from.state(left + x, top + y)), ())
    }

    fn export(&self, at: &dyn Fn(usize, usize) -> Id) -> Leaf {
        let parts: [[_; 4]; 4] = array::from_fn(|y| array::from_fn(|x| self.squares.key(at(x, y))));
        Leaf::from_states(|x, y| parts[y / 4][x / 4][y % 4][x % 4])
    }

    fn len(&self) -> usize {
        self.squares.len()
    }

    fn bytes(&self) -> usize {
        self.squares.bytes()
    }

    fn retain(&mut self, marks: &[bool]) {
        self.squares.retain(marks, |_, ()| ());
    }
}
