//! Places the top row by a beam search that brings the other tiles nearer to their homes on the way.

use gardner_base::{Budget, Stop};

use super::beam::{self, Candidate, SearchSpace, zobrist};
use crate::Move;
use crate::board::Shape;
use crate::position::Position;

/// The largest board that is searched, so that a cell's number fits in a byte.
const MAX_CELLS: usize = 256;

/// The board stands upright, so its top row is no longer than this.
const MAX_WIDTH: usize = MAX_CELLS.isqrt();

/// The beam's width times the board's cells.
const EFFORT: usize = 100_000;

/// The moves that place the top row, if the board is small enough and they are found within `depth`.
pub(super) fn search(position: &Position, depth: usize, budget: &Budget) -> Result<Option<Vec<Move>>, Stop> {
    let (shape, cells) = (position.shape, position.homes.len());
    if cells > MAX_CELLS {
        return Ok(None);
    }
    let mut space = TopRow::new(shape);
    let mut start = Node {
        homes: [0; MAX_CELLS],
        row: [0; MAX_WIDTH],
        blank: position.blank as u8,
        last: None,
        cost: 0,
        key: 0,
    };
    for (cell, home) in position.tiles() {
        start.homes[cell] = home as u8;
        start.cost += space.costs[home][cell];
        if home < shape.width {
            start.row[home] = cell as u8;
        }
    }
    beam::search(&mut space, start, EFFORT / cells, depth, budget)
}

#[derive(Clone)]
struct Node {
    homes: [u8; MAX_CELLS],
    /// Where the tiles of the top row are.
    row: [u8; MAX_WIDTH],
    blank: u8,
    last: Option<Move>,
    cost: u32,
    /// Tells only where the blank and the row's tiles are. Shuffling other tiles to no gain then
    /// counts as going round in circles, which drives the beam out of dead ends.
    key: u64,
}

struct TopRow {
    shape: Shape,
    /// What it costs for a tile to be in a cell, by its home.
    costs: Vec<[u32; MAX_CELLS]>,
    /// What it costs for the blank to be in a cell, by the cell of the nearest tile that it must fetch.
    blank_costs: Vec<[u32; MAX_CELLS]>,
}

impl TopRow {
    fn new(shape: Shape) -> TopRow {
        let table = |entry: &dyn Fn(usize, usize) -> usize| {
            (0..shape.cells()).map(|a| std::array::from_fn(|b| entry(a, b) as u32)).collect()
        };
        // The weights were found by trial. Squares favour diagonal paths, which are the cheap ones.
        let cost = |home: usize, cell: usize| {
            let (dx, dy) = (
                (home % shape.width).abs_diff(cell % shape.width),
                (home / shape.width).abs_diff(cell / shape.width),
            );
            let (steps, squares) = (dx + dy, dx * dx + dy * dy);
            match home / shape.width {
                0 => 50 * steps + 4 * squares,
                row => (10 + 20 / row) * steps + 2 * squares,
            }
        };
        TopRow {
            shape,
            costs: table(&cost),
            blank_costs: table(&|blank, tile| 10 * shape.distance(blank, tile)),
        }
    }

    /// The cost after the tile in `from` slides into the blank.
    fn cost_after(&self, node: &Node, from: usize) -> u32 {
        let costs = &self.costs[usize::from(node.homes[from])];
        node.cost + costs[usize::from(node.blank)] - costs[from]
    }

    /// The cells of the row's tiles that are not yet at home.
    fn misplaced<'a>(&self, node: &'a Node) -> impl Iterator<Item = usize> + 'a {
        (0..)
            .zip(&node.row[..self.shape.width])
            .filter(|(home, cell)| home != *cell)
            .map(|(_, &cell)| cell.into())
    }
}

impl SearchSpace for TopRow {
    type Node = Node;

    fn expand(&mut self, beam: &[Node], candidates: &mut Vec<Candidate>) {
        // No tile's home is out here, so the blank's keys are its own.
        const BLANK: usize = MAX_CELLS;
        for (parent, node) in (0..).zip(beam) {
            let to = usize::from(node.blank);
            for (step, from) in self.shape.exits(to).filter(|(step, _)| node.last != Some(step.opposite())) {
                let home = usize::from(node.homes[from]);
                let mut key = node.key ^ zobrist(BLANK, from) ^ zobrist(BLANK, to);
                if home < self.shape.width {
                    key ^= zobrist(home, from) ^ zobrist(home, to);
                }
                let blank_cost =
                    self.misplaced(node).map(|cell| self.blank_costs[from][cell]).min().unwrap_or(0);
                candidates.push(Candidate {
                    score: self.cost_after(node, from) + blank_cost,
                    key,
                    parent,
                    step,
                });
            }
        }
    }

    fn advance(&self, parent: &Node, candidate: &Candidate, _: usize) -> Node {
        let from = self.shape.beside(parent.blank.into(), candidate.step);
        let (home, cost) = (parent.homes[from], self.cost_after(parent, from));
        let mut node = Node {
            blank: from as u8,
            last: Some(candidate.step),
            cost,
            key: candidate.key,
            ..parent.clone()
        };
        node.homes[usize::from(parent.blank)] = home;
        if usize::from(home) < self.shape.width {
            node.row[usize::from(home)] = parent.blank;
        }
        node
    }

    fn is_goal(&self, node: &Node) -> bool {
        self.misplaced(node).next().is_none()
    }
}
