//! Tables for the multi-tile metric: how many vertical runs bring a group of tiles home, if sideways
//! runs are free.
//!
//! Read row by row with the blank skipped, a board is a sequence of tiles that no sideways run changes.
//! So an entry is for the blank's row, the group's places in the sequence, and their order.

use gardner_base::{Budget, Stop, workers};

use super::order::{Order, Orders};
use super::sets::{CellSet, Ranks, binomial, members, slide, subsets};
use super::words::{Word, WordShuffler, Words, add, bit};
use crate::Move;
use crate::board::Shape;
use crate::position::Position;

/// Each bit of an entry is in a word of its own, so that they can be written a word at a time.
const PLANES: usize = 5;

/// How many placements a thread takes at a time.
const JOB: usize = 256;

/// Where a group's tiles are.
#[derive(Clone, Copy, Default)]
pub(crate) struct GroupState {
    occupied: CellSet,
    order: Order,
}

/// The tables of two groups: the first tiles of the goal's sequence, and the last.
pub(crate) struct RunTables {
    index: Index,
    groups: [CellSet; 2],
    planes: [Words; 2],
}

struct Index {
    shape: Shape,
    orders: Orders,
    ranks: Ranks,
    /// The sets of places that a group can have in the sequence.
    sequences: Vec<CellSet>,
}

impl RunTables {
    /// The words in one plane of a table.
    pub fn words(shape: Shape, tiles: usize) -> usize {
        binomial(shape.cells() - 1, tiles) * shape.height * Orders::words(tiles)
    }

    pub fn new(shape: Shape, blank_row: usize, tiles: usize, budget: &Budget) -> Result<RunTables, Stop> {
        budget.reserve((RunTables::words(shape, tiles) * (2 * PLANES + 2) * size_of::<Word>()) as u64)?;
        let places = shape.cells() - 1;
        let (orders, ranks) = (Orders::new(tiles, 0..=shape.width - 1), Ranks::new(places, tiles));
        let index = Index { shape, orders, ranks, sequences: subsets(places, tiles).collect() };
        let groups = [(1 << tiles) - 1, ((1 << tiles) - 1) << (places - tiles)];
        let table = |group| index.fill(index.number(group, blank_row), budget);
        Ok(RunTables { planes: [table(groups[0])?, table(groups[1])?], index, groups })
    }

    pub fn find(&self, position: &Position) -> [GroupState; 2] {
        let mut cells = vec![0; position.homes.len() - 1];
        position
            .tiles()
            .for_each(|(cell, home)| cells[home - usize::from(home > position.blank_home())] = cell);
        self.groups.map(|group| {
            let (occupied, order) = self.index.orders.locate(members(group).map(|place| cells[place]));
            GroupState { occupied, order }
        })
    }

    #[inline]
    pub fn slide(&self, groups: &mut [GroupState; 2], from: usize, to: usize) {
        for group in groups.iter_mut().filter(|group| group.occupied & 1 << from != 0) {
            let (occupied, before, after) = slide(group.occupied, from, to);
            *group = GroupState { occupied, order: self.index.orders.after(group.order, before, after) };
        }
    }

    /// The vertical runs that the worse placed of the two groups needs.
    #[inline]
    pub fn runs(&self, groups: &[GroupState; 2], blank: usize) -> usize {
        let runs = |side: usize| {
            let GroupState { occupied, order } = groups[side];
            let placement = self.index.number(sequence(occupied, blank), blank / self.index.shape.width);
            let word = placement * self.index.orders.words + order.index() / 128;
            let planes = &self.planes[side][word * PLANES..][..PLANES];
            (0..PLANES).map(|plane| bit(planes, 128 * plane + order.index() % 128) << plane).sum::<u16>()
        };
        runs(0).max(runs(1)).into()
    }
}

/// The places in the sequence of some cells.
#[inline]
fn sequence(occupied: CellSet, blank: usize) -> CellSet {
    let before = (1 << blank) - 1;
    occupied & before | occupied >> 1 & !before
}

impl Index {
    #[inline]
    fn number(&self, sequence: CellSet, row: usize) -> usize {
        row * self.sequences.len() + self.ranks.of(sequence)
    }

    /// Spreads out from the goal, one run at a time.
    fn fill(&self, goal: usize, budget: &Budget) -> Result<Words, Stop> {
        let (words, shuffler) = (self.orders.words, WordShuffler::new(&self.orders));
        let size = self.sequences.len() * self.shape.height * words;
        let (mut planes, mut reached, mut next) =
            (Words::zeroed(size * PLANES), Words::zeroed(size), Words::zeroed(size));
        reached[goal * words][0] = 1;
        for runs in 1..1 << PLANES {
            budget.progress("building a table of runs", None);
            // The last iteration takes in all that is left, however far away.
            let is_last = runs + 1 == 1 << PLANES;
            let jobs = next.chunks_mut(words * JOB).zip(planes.chunks_mut(words * JOB * PLANES)).enumerate();
            let scratch = || [vec![Word::default(); words], vec![Word::default(); words]];
            workers::share(budget.threads(), jobs, scratch, |scratch, (job, (next, planes))| {
                for (placement, next) in
                    (job * JOB..).zip(next.chunks_mut(words)).take_while(|_| budget.check().is_ok())
                {
                    next.copy_from_slice(&reached[placement * words..][..words]);
                    self.gather(placement, &reached, next, scratch, &shuffler);
                }
                let known = &reached[job * JOB * words..];
                for ((next, known), planes) in next.iter().zip(known).zip(planes.chunks_mut(PLANES)) {
                    let new = [0, 1].map(|half| !known[half] & if is_last { !0 } else { next[half] });
                    members(runs).for_each(|plane| add(&mut planes[plane..], &[new]));
                }
            });
            budget.check()?;
            if *next == *reached {
                break;
            }
            std::mem::swap(&mut reached, &mut next);
        }
        Ok(planes)
    }

    /// Adds to `sum` the placement's entries that are one run from some that are `reached`.
    fn gather(
        &self,
        placement: usize,
        reached: &[Word],
        sum: &mut [Word],
        scratch: &mut [Vec<Word>; 2],
        shuffler: &WordShuffler,
    ) {
        let (places, row) =
            (self.sequences[placement % self.sequences.len()], placement / self.sequences.len());
        for blank in row * self.shape.width..(row + 1) * self.shape.width {
            let before = (1 << blank) - 1;
            let occupied = places & before | (places & !before) << 1;
            for step in [Move::Up, Move::Down] {
                self.run_in(occupied, blank, step, reached, scratch, shuffler);
                add(sum, &scratch[0]);
            }
        }
    }

    /// Leaves in `scratch[0]` the orders that a run against `step` brings to this arrangement.
    fn run_in(
        &self,
        occupied: CellSet,
        blank: usize,
        step: Move,
        reached: &[Word],
        scratch: &mut [Vec<Word>; 2],
        shuffler: &WordShuffler,
    ) {
        let Some(from) = self.shape.neighbour(blank, step) else { return scratch[0].fill(Word::default()) };
        let (further, before, after) =
            if occupied & 1 << from != 0 { slide(occupied, from, blank) } else { (occupied, 0, 0) };
        self.run_in(further, from, step, reached, scratch, shuffler);
        let placement = self.number(sequence(further, from), from / self.shape.width);
        add(&mut scratch[0], &reached[placement * self.orders.words..]);
        if before != after {
            let [arriving, slid] = scratch;
            slid.fill(Word::default());
            shuffler.add_slid(slid, arriving, after, before);
            scratch.swap(0, 1);
        }
    }
}
