//! Tables for the multi-tile metric: how many vertical runs bring a group of tiles home, if sideways
//! runs are free.
//!
//! Read row by row with the blank skipped, a board is a *ribbon* of tiles that no sideways run changes.
//! So an entry is for the blank's row, the group's places on the ribbon, and their order.

use super::order::{Order, Orders};
use super::sets::{Cells, Ranks, binomial, members, slide, subsets};
use super::words::{Slider, Word, Words, add, bit};
use crate::Budget;
use crate::budget::Stop;
use crate::puzzle::Move;
use crate::puzzle::board::Shape;
use crate::puzzle::position::Position;
use crate::workers;

/// Each bit of an entry is in a word of its own, so that they can be written a word at a time.
const PLANES: usize = 5;

/// How many cohorts a thread takes at a time.
const JOB: usize = 256;

/// Where a group's tiles are.
#[derive(Clone, Copy, Default)]
pub(in crate::puzzle) struct Whereabouts {
    occupied: Cells,
    order: Order,
}

/// The tables of two groups: the first tiles of the goal's ribbon, and the last.
pub(in crate::puzzle) struct RunTables {
    index: Index,
    groups: [Cells; 2],
    planes: [Words; 2],
}

struct Index {
    shape: Shape,
    orders: Orders,
    ranks: Ranks,
    /// The sets of places that a group can have on the ribbon.
    ribbons: Vec<Cells>,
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
        let index = Index { shape, orders, ranks, ribbons: subsets(places, tiles).collect() };
        let groups = [(1 << tiles) - 1, ((1 << tiles) - 1) << (places - tiles)];
        let table = |group| index.fill(index.number(group, blank_row), budget);
        Ok(RunTables { planes: [table(groups[0])?, table(groups[1])?], index, groups })
    }

    pub fn find(&self, position: &Position) -> [Whereabouts; 2] {
        let mut cells = vec![0; position.homes.len() - 1];
        position
            .tiles()
            .for_each(|(cell, home)| cells[home - usize::from(home > position.blank_home())] = cell);
        self.groups.map(|group| {
            let (occupied, order) = self.index.orders.locate(members(group).map(|place| cells[place]));
            Whereabouts { occupied, order }
        })
    }

    #[inline]
    pub fn slide(&self, groups: &mut [Whereabouts; 2], from: usize, to: usize) {
        for group in groups.iter_mut().filter(|group| group.occupied & 1 << from != 0) {
            let (occupied, before, after) = slide(group.occupied, from, to);
            *group = Whereabouts { occupied, order: self.index.orders.after(group.order, before, after) };
        }
    }

    /// The vertical runs that the worse placed of the two groups needs.
    #[inline]
    pub fn runs(&self, groups: &[Whereabouts; 2], blank: usize) -> usize {
        let runs = |side: usize| {
            let Whereabouts { occupied, order } = groups[side];
            let cohort = self.index.number(ribbon(occupied, blank), blank / self.index.shape.width);
            let word = cohort * self.index.orders.words + order.index() / 128;
            let planes = &self.planes[side][word * PLANES..][..PLANES];
            (0..PLANES).map(|plane| bit(planes, 128 * plane + order.index() % 128) << plane).sum::<u16>()
        };
        runs(0).max(runs(1)).into()
    }
}

/// The places on the ribbon of some cells.
#[inline]
fn ribbon(occupied: Cells, blank: usize) -> Cells {
    let before = (1 << blank) - 1;
    occupied & before | occupied >> 1 & !before
}

impl Index {
    #[inline]
    fn number(&self, ribbon: Cells, row: usize) -> usize {
        row * self.ribbons.len() + self.ranks.of(ribbon)
    }

    /// Spreads out from the goal, one run at a time.
    fn fill(&self, goal: usize, budget: &Budget) -> Result<Words, Stop> {
        let (words, slider) = (self.orders.words, Slider::new(&self.orders));
        let size = self.ribbons.len() * self.shape.height * words;
        let (mut planes, mut reached, mut next) =
            (Words::zeroed(size * PLANES), Words::zeroed(size), Words::zeroed(size));
        reached[goal * words][0] = 1;
        for runs in 1..1 << PLANES {
            budget.progress("building a table of runs", None);
            // The last round takes in all that is left, however far away.
            let is_last = runs + 1 == 1 << PLANES;
            let jobs = next.chunks_mut(words * JOB).zip(planes.chunks_mut(words * JOB * PLANES)).enumerate();
            let scratch = || [vec![Word::default(); words], vec![Word::default(); words]];
            workers::share(budget.threads(), jobs, scratch, |scratch, (job, (next, planes))| {
                for (cohort, next) in
                    (job * JOB..).zip(next.chunks_mut(words)).take_while(|_| budget.check().is_ok())
                {
                    next.copy_from_slice(&reached[cohort * words..][..words]);
                    self.gather(cohort, &reached, next, scratch, &slider);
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

    /// Adds to `sum` the cohort's entries that are one run from some that are `reached`.
    fn gather(
        &self,
        cohort: usize,
        reached: &[Word],
        sum: &mut [Word],
        scratch: &mut [Vec<Word>; 2],
        slider: &Slider,
    ) {
        let (places, row) = (self.ribbons[cohort % self.ribbons.len()], cohort / self.ribbons.len());
        for blank in row * self.shape.width..(row + 1) * self.shape.width {
            let before = (1 << blank) - 1;
            let occupied = places & before | (places & !before) << 1;
            for step in [Move::Up, Move::Down] {
                self.run_in(occupied, blank, step, reached, scratch, slider);
                add(sum, &scratch[0]);
            }
        }
    }

    /// Leaves in `scratch[0]` the orders that a run against `step` brings to this arrangement.
    fn run_in(
        &self,
        occupied: Cells,
        blank: usize,
        step: Move,
        reached: &[Word],
        scratch: &mut [Vec<Word>; 2],
        slider: &Slider,
    ) {
        let Some(from) = self.shape.neighbour(blank, step) else { return scratch[0].fill(Word::default()) };
        let (further, before, after) =
            if occupied & 1 << from != 0 { slide(occupied, from, blank) } else { (occupied, 0, 0) };
        self.run_in(further, from, step, reached, scratch, slider);
        let cohort = self.number(ribbon(further, from), from / self.shape.width);
        add(&mut scratch[0], &reached[cohort * self.orders.words..]);
        if before != after {
            let [arriving, slid] = scratch;
            slid.fill(Word::default());
            slider.add_slid(slid, arriving, after, before);
            scratch.swap(0, 1);
        }
    }
}
