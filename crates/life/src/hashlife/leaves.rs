//! The bottom of HashLife's tree, where cells are really stepped.

use std::array;
use std::sync::Arc;

use super::interner::{Interner, hash, same};
use crate::Rule;
use crate::kernel::{Kernel, RuleTable};
use crate::step::Stepper;
use crate::tree::{Id, Leaf, Node, Plane};

/// The most blocks that are stepped together: the nine that overlap within a node.
pub(super) const BATCH: usize = 9;

/// The smallest squares, and the rule that steps them.
pub(super) trait Leaves: Send {
    fn level(&self) -> usize;

    /// Finds the centres of up to [`BATCH`] blocks of four leaves, up to half a leaf's width of generations later.
    ///
    /// Returns the estimated nanoseconds that this took.
    fn advance(&mut self, blocks: &[Node], generations: u32, centres: &mut [Id]) -> u64;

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
        return Box::new(ByteLeaves::new(table));
    }
    let stepper = rule.stepper().expect("HashLife runs only 3×3 kernels, and each has a stepper").clone();
    match stepper.planes() {
        1 => BitLeaves::<1>::boxed(stepper, odd),
        2 => BitLeaves::<2>::boxed(stepper, odd),
        3 | 4 => BitLeaves::<4>::boxed(stepper, odd),
        _ => BitLeaves::<8>::boxed(stepper, odd),
    }
}

/// Leaves of 16×16 cells in at most `PLANES` bit planes, which the bit-sliced stepper runs in registers.
struct BitLeaves<const PLANES: usize> {
    stepper: Arc<Stepper>,
    odd: bool,
    squares: Interner<[Plane; PLANES], ()>,
    /// New leaves with their hashes, waiting for their slots in `squares` to reach the cache.
    batch: [([Plane; PLANES], u64); BATCH],
}

impl<const PLANES: usize> BitLeaves<PLANES>
where
    [Plane; PLANES]: bytemuck::Pod,
{
    fn boxed(stepper: Arc<Stepper>, odd: bool) -> Box<dyn Leaves> {
        Box::new(Self { stepper, odd, squares: Interner::new(()), batch: [([[0; 16]; PLANES], 0); BATCH] })
    }

    #[inline(always)]
    fn step_block(&self, block: Node, generations: u32) -> [Plane; PLANES] {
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
        centre
    }
}

impl<const PLANES: usize> Leaves for BitLeaves<PLANES>
where
    [Plane; PLANES]: bytemuck::Pod,
{
    fn level(&self) -> usize {
        Leaf::LEVEL
    }

    fn advance(&mut self, blocks: &[Node], generations: u32, centres: &mut [Id]) -> u64 {
        for (i, &block) in blocks.iter().enumerate() {
            let centre = self.step_block(block, generations);
            self.batch[i] = (centre, self.squares.prefetch(&centre));
        }
        for ((centre, hash), id) in self.batch[..blocks.len()].iter().zip(centres) {
            *id = self.squares.intern_hashed(centre, *hash, ());
        }
        blocks.len() as u64 * (70 + u64::from(generations) * 4 * self.stepper.cost())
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

/// Leaves of 4×4 cells, a byte each. A rule table is read cell by cell, so small leaves pay.
struct ByteLeaves {
    rule: RuleTable,
    squares: Interner<ByteSquare, ()>,
    batch: [(ByteSquare, u64); BATCH],
    /// Recent squares by their hashes, each with its middle 2×2 cells a generation later. It starts out as
    /// all zeros, which is true of empty space.
    recent: Box<[(ByteSquare, [u16; 2]); RECENT]>,
    /// The misses in `recent` that have not yet been counted as work.
    misses: u64,
}

const RECENT: usize = 1 << 12;

/// Four rows of four states, two rows to a word, with the top left in the low byte.
type ByteSquare = [u64; 2];

impl ByteLeaves {
    fn new(rule: &RuleTable) -> ByteLeaves {
        let recent = vec![Default::default(); RECENT].try_into().expect("the lengths agree");
        ByteLeaves {
            rule: rule.clone(),
            squares: Interner::new(()),
            batch: Default::default(),
            recent,
            misses: 0,
        }
    }

    #[inline(always)]
    fn step_block(&mut self, block: Node, generations: u32) -> ByteSquare {
        let mut rows = [0; 8];
        for (i, &id) in block.iter().enumerate() {
            for y in 0..4 {
                rows[i / 2 * 4 + y] |= u64::from(row_of(self.squares.key(id), y)) << (i % 2 * 32);
            }
        }
        match generations {
            0 => window(&rows, 2, 2),
            1 => window(&self.step::<8>(&rows), 1, 1),
            _ => {
                let halfway = self.step::<8>(&rows);
                window(&self.step::<6>(&halfway), 0, 0)
            }
        }
    }

    /// Steps all but the rim of a square of `SIDE` rows. The result is in the first rows and low bytes.
    #[inline(always)]
    fn step<const SIDE: usize>(&mut self, rows: &[u64; 8]) -> [u64; 8] {
        let mut next = [0; 8];
        for y in (0..SIDE - 2).step_by(2) {
            for x in (0..SIDE - 2).step_by(2) {
                let square = window(rows, x, y);
                let slot = hash(&square) as usize % RECENT;
                if !same(&self.recent[slot].0, &square) {
                    self.look_up(square, slot);
                }
                let [upper, lower] = self.recent[slot].1;
                next[y] |= u64::from(upper) << (8 * x);
                next[y + 1] |= u64::from(lower) << (8 * x);
            }
        }
        next
    }

    /// Fills a slot of `recent`. The four cells go down the diagram together, so their loads overlap.
    #[inline(never)]
    fn look_up(&mut self, square: ByteSquare, slot: usize) {
        let (cells, mut nodes) = (square.map(u64::to_le_bytes), [self.rule.root; 4]);
        for &place in &self.rule.order {
            let cells = &cells.as_flattened()[usize::from(place + place / 3)..][..6];
            for (node, offset) in nodes.iter_mut().zip([0, 1, 4, 5]) {
                *node = self.rule.nodes[*node as usize + usize::from(cells[offset])];
            }
        }
        let [nw, ne, sw, se] = nodes.map(|state| state as u16);
        self.recent[slot] = (square, [nw | ne << 8, sw | se << 8]);
        self.misses += 1;
    }
}

#[inline(always)]
fn window(rows: &[u64; 8], x: usize, y: usize) -> ByteSquare {
    let row = |down: usize| u64::from((rows[y + down] >> (8 * x)) as u32);
    [row(0) | row(1) << 32, row(2) | row(3) << 32]
}

#[inline(always)]
fn row_of(square: &ByteSquare, y: usize) -> u32 {
    (square[y / 2] >> (y % 2 * 32)) as u32
}

impl Leaves for ByteLeaves {
    fn level(&self) -> usize {
        2
    }

    fn advance(&mut self, blocks: &[Node], generations: u32, centres: &mut [Id]) -> u64 {
        for (i, &block) in blocks.iter().enumerate() {
            let centre = self.step_block(block, generations);
            self.batch[i] = (centre, self.squares.prefetch(&centre));
        }
        for ((centre, hash), id) in self.batch[..blocks.len()].iter().zip(centres) {
            *id = self.squares.intern_hashed(centre, *hash, ());
        }
        80 * blocks.len() as u64 + std::mem::take(&mut self.misses) * 4 * self.rule.order.len() as u64
    }

    fn import(&mut self, from: &Leaf, left: usize, top: usize) -> Id {
        let rows = |y| u64::from_le_bytes(array::from_fn(|at| from.state(left + at % 4, top + y + at / 4)));
        self.squares.intern(&[0, 2].map(rows), ())
    }

    fn export(&self, at: &dyn Fn(usize, usize) -> Id) -> Leaf {
        let parts: [[_; 4]; 4] = array::from_fn(|y| array::from_fn(|x| self.squares.key(at(x, y))));
        Leaf::from_states(|x, y| row_of(parts[y / 4][x / 4], y % 4).to_le_bytes()[x % 4])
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
