//! One group's table, and the way to follow its value from slide to slide.

use std::sync::Arc;

use gardner_base::{Budget, Stop};

use super::bfs::breadth_first;
use super::order::Order;
use super::placement::Layout;
use super::sets::{CellSet, slide};
use super::words::{self, Word, Words};
use super::{Cache, GoalShape};

/// Where a group's tiles are, and how many moves of theirs it takes to bring them home.
#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub occupied: CellSet,
    pub order: Order,
    pub moves: u16,
}

impl Entry {
    /// Corrects the value of an entry that is one slide on from where it was right, given its bit.
    #[inline]
    pub fn settle(&mut self, bit: u16) {
        // One more and one fewer differ in just the bit that is stored.
        let more = self.moves + 1;
        self.moves = more - ((more ^ bit << 1) & 2);
    }
}

/// The two reads that find an entry's bit, with no pointers to follow on the way.
#[derive(Clone, Copy, Default)]
pub(super) struct Reader<'a> {
    numbers: &'a [u32],
    stride: usize,
    words: &'a [Word],
}

impl Reader<'_> {
    #[inline]
    pub fn index(&self, slot: usize, order: Order) -> usize {
        self.numbers[slot] as usize * self.stride + order.index()
    }

    #[inline]
    pub fn bit(&self, index: usize) -> u16 {
        words::bit(self.words, index)
    }
}

pub(super) struct Pdb {
    /// The homes of the group's tiles.
    pub group: CellSet,
    pub layout: Arc<Layout>,
    words: Words,
}

impl Pdb {
    /// Reads the table from the cache, or else builds it and leaves it there.
    pub fn new(
        goal_shape: GoalShape,
        group: CellSet,
        layout: Arc<Layout>,
        cache: &Cache,
        budget: &Budget,
    ) -> Result<Pdb, Stop> {
        let words = match cache.load(goal_shape, group, layout.words(), budget)? {
            Some(words) => words,
            None => {
                let task =
                    format!("building a table of {} tiles for {} boards", layout.tiles, goal_shape.shape);
                let words = breadth_first(&layout, group, goal_shape.home, usize::MAX, &task, budget)?.table;
                cache.store(goal_shape, group, &words, budget);
                words
            }
        };
        Ok(Pdb { group, layout, words })
    }

    /// The entry after one of the group's tiles slides, not yet settled, and its slot.
    #[inline]
    pub fn slide(&self, entry: Entry, from: usize, to: usize) -> (Entry, usize) {
        let (occupied, before, after) = slide(entry.occupied, from, to);
        let order = self.layout.orders.after(entry.order, before, after);
        (Entry { occupied, order, moves: entry.moves }, self.layout.slot(occupied, from))
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { numbers: &self.layout.numbers, stride: 128 * self.layout.orders.words, words: &self.words }
    }

    /// The entry for the group's tiles in these cells. Its value is found by walking downhill to the goal.
    pub fn entry(&self, cells: impl Iterator<Item = usize>, blank: usize, goal_shape: GoalShape) -> Entry {
        let (occupied, order) = self.layout.orders.locate(cells);
        let goal = self.layout.number(self.group, goal_shape.home);
        let mut placement = self.layout.number(occupied, blank);
        let is_odd = (placement < self.layout.even_placements) != (goal < self.layout.even_placements);
        let reader = self.reader();
        let bit = |slot, order| reader.bit(reader.index(slot, order));
        // Any value with the right two low bits will do to tell down from up.
        let height = 1024 + 2 * bit(self.layout.slot(occupied, blank), order) + u16::from(is_odd);
        let mut here = Entry { occupied, order, moves: height };
        while placement != goal || here.order != Order::default() {
            let mut steps = self.layout.slides(placement).map(|(from, to)| {
                let (mut next, slot) = self.slide(here, from, to);
                next.settle(bit(slot, next.order));
                (next, from)
            });
            let (lower, blank) =
                steps.find(|(next, _)| next.moves < here.moves).expect("only the goal has no way down");
            (here, placement) = (lower, self.layout.number(lower.occupied, blank));
        }
        Entry { occupied, order, moves: height - here.moves }
    }
}
