//! Numbers the placements: the cells that a group's tiles occupy, with the region that the blank is in.
//!
//! Moves of other tiles cost a group nothing, so the blank moves within its region at no cost.

use super::order::Orders;
use super::sets::{CellSet, Ranks, binomial, members, subsets};
use crate::board::Shape;

#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub occupied: CellSet,
    pub region: CellSet,
}

/// How the entries are laid out for any group of a given size on a given board.
pub(super) struct Layout {
    pub shape: Shape,
    pub tiles: usize,
    pub orders: Orders,
    /// As on a chessboard, every slide changes the parity of the tiles on dark cells. The even placements
    /// come first.
    pub placements: Vec<Placement>,
    pub even_placements: usize,
    /// By the rank of the occupied cells, and then by the blank's cell.
    pub numbers: Vec<u32>,
    ranks: Ranks,
    /// The cells that have a neighbour to their right.
    not_last: CellSet,
}

impl Layout {
    pub fn new(shape: Shape, tiles: usize) -> Layout {
        let cells = shape.cells();
        let select = |wanted: &dyn Fn(usize) -> bool| {
            (0..cells).filter(|&cell| wanted(cell)).map(|cell| 1 << cell).sum()
        };
        let dark: CellSet = select(&|cell| shape.distance(0, cell) % 2 == 1);
        let between = shape.width - 1;
        let mut layout = Layout {
            shape,
            tiles,
            orders: Orders::new(tiles, between.saturating_sub(cells - tiles - 1)..=between),
            placements: Vec::new(),
            even_placements: 0,
            numbers: vec![0; binomial(cells, tiles) * cells],
            ranks: Ranks::new(cells, tiles),
            not_last: select(&|cell| cell % shape.width < between),
        };
        for parity in [0, 1] {
            layout.even_placements = layout.placements.len();
            for occupied in
                subsets(cells, tiles).filter(|occupied| (occupied & dark).count_ones() % 2 == parity)
            {
                layout.add_placements(occupied);
            }
        }
        layout
    }

    fn add_placements(&mut self, occupied: CellSet) {
        let mut free = !occupied & ((1 << self.shape.cells()) - 1);
        while free != 0 {
            let (mut region, mut grown) = (0, 1 << free.trailing_zeros());
            while grown != region {
                region = grown;
                grown |= self.around(region) & free;
            }
            for blank in members(region) {
                let slot = self.slot(occupied, blank);
                self.numbers[slot] = self.placements.len() as u32;
            }
            self.placements.push(Placement { occupied, region });
            free ^= region;
        }
    }

    /// The neighbours of some cells, and perhaps cells below the board.
    fn around(&self, cells: CellSet) -> CellSet {
        let width = self.shape.width;
        (cells & self.not_last) << 1 | (cells >> 1) & self.not_last | cells << width | cells >> width
    }

    /// Where the number of a placement is kept.
    #[inline]
    pub fn slot(&self, occupied: CellSet, blank: usize) -> usize {
        self.ranks.of(occupied) * self.shape.cells() + blank
    }

    #[inline]
    pub fn number(&self, occupied: CellSet, blank: usize) -> usize {
        self.numbers[self.slot(occupied, blank)] as usize
    }

    /// The slides that can be made in a placement: the cell that a tile leaves, and the one it enters.
    pub fn slides(&self, placement: usize) -> impl Iterator<Item = (usize, usize)> + '_ {
        let Placement { occupied, region } = self.placements[placement];
        members(occupied)
            .flat_map(move |from| members(self.around(1 << from) & region).map(move |to| (from, to)))
    }

    /// The words that a table takes.
    pub fn words(&self) -> usize {
        self.placements.len() * self.orders.words
    }
}
