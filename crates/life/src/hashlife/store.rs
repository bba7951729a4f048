//! Every square that HashLife has met under one rule, and what each is known to become.

use std::array;

use dashu_int::UBig;
use gardner_base::{Budget, Stop};

use super::interner::Interner;
use super::leaves::{self, Leaves};
use crate::Rule;
use crate::tree::{EMPTY, Id, Leaf, Node, Shape, occupied};

/// A future that has not been worked out.
pub(super) const UNKNOWN: Id = Id::MAX;

/// Squares are stored by rank: a leaf has rank 0, and a node one more than its quarters.
pub(super) struct Store {
    pub rule: Rule,
    /// Whether steps start from the odd phase of a rule whose background flashes.
    pub odd: bool,
    pub leaves: Box<dyn Leaves>,
    /// The nodes of each rank from 1 up.
    pub ranks: Vec<Rank>,
    /// The number of generations that the `partial` futures are for.
    pub step: UBig,
    /// An estimate of the nanoseconds spent on this run so far, from counts alone.
    pub work: u64,
}

/// The nodes of one size. A node's future is a square of half its width, about the same centre.
pub(super) struct Rank {
    /// Each node, with its future as far ahead as it decides: a quarter of its width in generations.
    pub nodes: Interner<Node, Id>,
    /// By id, the future after what a step has left over from whole such leaps. It may be short.
    pub partial: Vec<Id>,
}

impl Store {
    pub fn new(rule: &Rule, odd: bool) -> Store {
        let leaves = leaves::for_rule(rule, odd);
        Store { rule: rule.clone(), odd, leaves, ranks: Vec::new(), step: UBig::ZERO, work: 0 }
    }

    pub fn bytes(&self) -> u64 {
        let nodes =
            |rank: &Rank| size_of::<Rank>() + rank.nodes.bytes() + size_of_val(rank.partial.as_slice());
        (self.leaves.bytes() + self.ranks.iter().map(nodes).sum::<usize>()) as u64
    }

    /// Makes room for nodes up to a rank.
    pub fn reach(&mut self, rank: usize, budget: &Budget) -> Result<(), Stop> {
        const BYTES_EACH: u64 = 512;
        budget.reserve(rank.saturating_sub(self.ranks.len()) as u64 * BYTES_EACH)?;
        while self.ranks.len() < rank {
            budget.check()?;
            self.ranks.push(Rank { nodes: Interner::new(EMPTY), partial: Vec::new() });
        }
        Ok(())
    }

    #[inline(always)]
    pub fn nodes(&mut self, rank: usize) -> &mut Interner<Node, Id> {
        &mut self.ranks[rank - 1].nodes
    }

    #[inline(always)]
    pub fn quarters(&self, rank: usize, id: Id) -> Node {
        *self.ranks[rank - 1].nodes.key(id)
    }

    /// The quarters of each of four nodes of a rank.
    #[inline(always)]
    pub fn sixteenths(&self, rank: usize, [nw, ne, sw, se]: Node) -> [Node; 4] {
        let nodes = &self.ranks[rank - 1].nodes;
        [*nodes.key(nw), *nodes.key(ne), *nodes.key(sw), *nodes.key(se)]
    }

    /// The node of a rank that has these quarters.
    #[inline(always)]
    pub fn join(&mut self, rank: usize, quarters: Node) -> Id {
        self.nodes(rank).intern_all([quarters], UNKNOWN)[0]
    }

    /// The square of a rank that lies at the centre of a block of four such.
    pub fn centre(&mut self, rank: usize, block: Node) -> Id {
        if block == [EMPTY; 4] {
            EMPTY
        } else if rank == 0 {
            self.step_block(block, 0)
        } else {
            let [nw, ne, sw, se] = self.sixteenths(rank, block);
            self.join(rank, [nw[3], ne[2], sw[1], se[0]])
        }
    }

    /// The centre of a block of four leaves, some generations later.
    pub fn step_block(&mut self, block: Node, generations: u32) -> Id {
        let mut centre = [EMPTY];
        self.work += self.leaves.advance(&[block], generations, &mut centre);
        centre[0]
    }

    /// Takes in a shape, and gives the rank and id of its root.
    pub fn import(&mut self, shape: &Shape, budget: &Budget) -> Result<(usize, Id), Stop> {
        let (lowest, top) = (Leaf::LEVEL - self.leaves.level(), shape.level() - self.leaves.level());
        self.reach(top, budget)?;
        let leaves =
            shape.leaves().iter().map(|leaf| budget.check().map(|()| self.import_part(leaf, lowest, 0, 0)));
        let mut ids = leaves.collect::<Result<Vec<Id>, Stop>>()?;
        for (rank, nodes) in (lowest + 1..).zip(shape.levels()) {
            budget.check()?;
            ids = nodes.iter().map(|node| self.join(rank, node.map(|id| ids[id as usize]))).collect();
        }
        Ok((top, ids[shape.root() as usize]))
    }

    fn import_part(&mut self, leaf: &Leaf, rank: usize, x: usize, y: usize) -> Id {
        if rank == 0 {
            return self.leaves.import(leaf, x, y);
        }
        let half = 1 << (self.leaves.level() + rank - 1);
        let quarters =
            array::from_fn(|i| self.import_part(leaf, rank - 1, x + i % 2 * half, y + i / 2 * half));
        self.join(rank, quarters)
    }

    /// Copies out a square that is no smaller than a tree's leaf.
    pub fn export(&self, rank: usize, root: Id, budget: &Budget) -> Result<Shape, Stop> {
        let base = self.leaves.level();
        let split = |level, id| self.quarters(level - base, id).map(occupied);
        let part = |id: Id, column: usize, row: usize| {
            let descend =
                |id, bit: usize| self.quarters(bit + 1, id)[(column >> bit & 1) + 2 * (row >> bit & 1)];
            (0..Leaf::LEVEL - base).rev().fold(id, descend)
        };
        Shape::unfold(base + rank, root, split, |id| self.leaves.export(&|x, y| part(id, x, y)), budget)
    }
}
