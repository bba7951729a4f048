//! Numbers the orders in which a group's tiles can stand, read row by row.
//!
//! A sideways slide leaves the order alone, and any other moves one tile past a few. An order has two
//! parts: the *bit* ranks the last five tiles among themselves, and the *word* says where the others
//! stand. A slide sends all 120 orders of one word to one other word, so they can be moved together.

use std::ops::RangeInclusive;

use super::sets::CellSet;

/// How many tiles are ranked within a word: 5! bits nearly fill 128.
const WORD_TILES: usize = 5;

/// The ways in which a slide can rearrange the bits of a word: one tile goes from a place to a place.
pub(super) const SHUFFLES: usize = WORD_TILES * WORD_TILES;

/// The most tiles that a group may have.
pub(super) const MAX_TILES: usize = 11;

/// An order of at most eight tiles. The default is that of the goal.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Order(u16);

impl Order {
    fn new(word: usize, bit: usize) -> Order {
        Order((word << 7 | bit) as u16)
    }

    /// Where this order is among the bits of all the words.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What a slide does to all the orders in one word.
#[derive(Clone, Copy)]
pub(super) struct WordMove(u32);

impl WordMove {
    pub fn word(self) -> usize {
        (self.0 >> 5) as usize
    }

    /// Which shuffle the bits undergo; 0 leaves them be.
    pub fn shuffle(self) -> usize {
        (self.0 & 31) as usize
    }
}

pub(super) struct Orders {
    tiles: usize,
    /// The words that hold all the orders.
    pub words: usize,
    /// By the place that a tile leaves and the place that it takes, and then by word.
    word_moves: Vec<Box<[WordMove]>>,
    /// Where each shuffle sends each bit.
    pub shuffles: Box<[[u8; 128]; 32]>,
}

impl Orders {
    /// For a group in which a slide up or down takes a tile past a number of others within `passed`.
    pub fn new(tiles: usize, passed: RangeInclusive<usize>) -> Orders {
        let (inner, words) = (tiles.min(WORD_TILES), Orders::words(tiles));
        let word_moves = (0..tiles * tiles).map(|index| {
            let (from, to) = (index / tiles, index % tiles);
            let count = if from == to || passed.contains(&from.abs_diff(to)) { words } else { 0 };
            (0..count).map(|word| word_move(tiles, word, from, to)).collect()
        });
        let mut shuffles = Box::new([[0; 128]; 32]);
        for bit in 0..(1..=inner).product() {
            let places = unrank(bit, inner, inner);
            for (from, to) in (0..inner).flat_map(|from| (0..inner).map(move |to| (from, to))) {
                let moved = places.map(|place| shifted(place, from, to));
                shuffles[from * WORD_TILES + to][bit] = rank(&moved[..inner], inner) as u8;
            }
        }
        Orders { tiles, words, word_moves: word_moves.collect(), shuffles }
    }

    pub fn words(tiles: usize) -> usize {
        (WORD_TILES + 1..=tiles).product()
    }

    /// The cells that a group's tiles are in as a set, and their order.
    pub fn locate(&self, cells: impl Iterator<Item = usize>) -> (CellSet, Order) {
        let cells: Vec<usize> = cells.collect();
        let places: Vec<usize> = cells.iter().map(|&cell| count_below(&cells, cell)).collect();
        let (outer, inner) = places.split_at(self.tiles.saturating_sub(WORD_TILES));
        let among_inner: Vec<usize> = inner.iter().map(|&place| place - count_below(outer, place)).collect();
        let order = Order::new(rank(outer, self.tiles), rank(&among_inner, inner.len()));
        (cells.iter().map(|cell| 1 << cell).sum(), order)
    }

    /// The place of each of the group's tiles in the order that has this word and bit.
    pub fn places(&self, word: usize, bit: usize) -> Vec<usize> {
        let inner = self.tiles.min(WORD_TILES);
        let outer = &unrank(word, self.tiles - inner, self.tiles)[..self.tiles - inner];
        let free: Vec<usize> = (0..self.tiles).filter(|place| !outer.contains(place)).collect();
        outer
            .iter()
            .copied()
            .chain(unrank(bit, inner, inner)[..inner].iter().map(|&place| free[place]))
            .collect()
    }

    /// What happens to each word when the tile at one place goes to another.
    #[inline]
    pub fn word_moves(&self, from: usize, to: usize) -> &[WordMove] {
        &self.word_moves[from * self.tiles + to]
    }

    #[inline]
    pub fn after(&self, order: Order, from: usize, to: usize) -> Order {
        let word_move = self.word_moves(from, to)[order.index() >> 7];
        Order::new(word_move.word(), self.shuffles[word_move.shuffle()][order.index() & 127].into())
    }
}

fn word_move(tiles: usize, word: usize, from: usize, to: usize) -> WordMove {
    let outer = tiles.saturating_sub(WORD_TILES);
    let before = unrank(word, outer, tiles);
    let after = before.map(|place| shifted(place, from, to));
    let (before, after) = (&before[..outer], &after[..outer]);
    let (inner_from, inner_to) = (from - count_below(before, from), to - count_below(after, to));
    let shuffle =
        if before.contains(&from) || inner_from == inner_to { 0 } else { inner_from * WORD_TILES + inner_to };
    WordMove((rank(after, tiles) << 5 | shuffle) as u32)
}

/// Where the tile at `place` is after the one at `from` has gone to `to`.
fn shifted(place: usize, from: usize, to: usize) -> usize {
    if place == from {
        return to;
    }
    let closed_up = place - usize::from(place > from);
    closed_up + usize::from(closed_up >= to)
}

fn count_below(places: &[usize], limit: usize) -> usize {
    places.iter().filter(|&&place| place < limit).count()
}

/// Numbers a list of distinct places, each less than `size`.
fn rank(places: &[usize], size: usize) -> usize {
    (0..places.len()).fold(0, |rank, i| rank * (size - i) + places[i] - count_below(&places[..i], places[i]))
}

/// The `count` places that have this rank.
fn unrank(mut rank: usize, count: usize, size: usize) -> [usize; MAX_TILES] {
    let mut places = [0; MAX_TILES];
    for i in (0..count).rev() {
        let place = rank % (size - i);
        rank /= size - i;
        places[i] = place;
        places[i + 1..count].iter_mut().for_each(|later| *later += usize::from(*later >= place));
    }
    places
}
