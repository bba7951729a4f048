//! HashLife: steps a pattern by remembering what each of its squares becomes.
//!
//! It runs any 3×3 kernel on the unbounded plane, and its cost follows the variety in a pattern's
//! history, not its size or length.

mod advance;
mod collect;
mod interner;
mod leaves;
mod store;
#[cfg(test)]
mod tests;

use std::array;
use std::sync::{Mutex, PoisonError};

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Stop};

use self::advance::Advance;
use self::store::Store;
use super::Rule;
use super::tree::{EMPTY, Id, Leaf, Tree};

/// The store of the last run, for the next run to profit from.
static SPARE: Mutex<Option<Store>> = Mutex::new(None);

/// The most that a store may keep between runs, if that is no more than an eighth of the limit.
const MAX_SPARE_BYTES: u64 = 512 << 20;

/// Beyond this, a rank could have more nodes than its index can number.
const MAX_BYTES: u64 = 48 << 30;

/// Taller trees are stepped on a thread with a stack made to measure.
const MAX_RANK_IN_PLACE: usize = 64;

/// Enough even for a build without optimisation, which takes about 5 KB.
const STACK_PER_RANK: usize = 8 << 10;

/// How an attempt at a step ended. Unless it is done, the pattern is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepResult {
    Done,
    GivenUp,
    /// The step needs more squares at once than memory can hold.
    Full,
}

/// A pattern in the middle of a HashLife run.
pub(crate) struct Universe {
    store: Store,
    /// The size of the store at which garbage is collected.
    capacity: u64,
    rank: usize,
    root: Id,
    /// The top left cell of the root's south-east quarter, which stays put as the root grows and shrinks.
    centre: (IBig, IBig),
}

impl Universe {
    pub fn supports(rule: &Rule) -> bool {
        !rule.grid().is_bounded() && rule.stepper().is_some()
    }

    /// `odd` says that the tree is at an odd generation of a rule to which that matters.
    pub fn new(rule: &Rule, tree: &Tree, odd: bool, budget: &Budget) -> Result<Universe, Stop> {
        let spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner).take();
        let store = spare.filter(|store| store.rule == *rule && store.odd == odd);
        Universe::in_store(store.unwrap_or_else(|| Store::new(rule, odd)), tree, budget)
    }

    fn in_store(mut store: Store, tree: &Tree, budget: &Budget) -> Result<Universe, Stop> {
        store.work = 0;
        // The rest is for collecting garbage, and for the tree that comes out.
        let capacity = ((store.bytes() + budget.memory_left()) / 4 * 3).min(MAX_BYTES);
        let (mut rank, mut root) = store.import(tree.shape(), budget)?;
        if rank == 0 {
            store.reach(1, budget)?;
            (rank, root) = (1, store.join(1, [root, EMPTY, EMPTY, EMPTY]));
        }
        let ((x, y), half) = (tree.corner(), IBig::ONE << (store.leaves.level() + rank - 1));
        Ok(Universe { store, capacity, rank, root, centre: (x + &half, y + &half) })
    }

    /// Takes one step of any length, unless `keep_going`, which is often told the [work](Self::work), says to give it up.
    ///
    /// Only the last step of a run may be odd.
    pub fn advance(
        &mut self,
        generations: &UBig,
        mut keep_going: impl FnMut(u64) -> bool + Send,
        budget: &Budget,
    ) -> Result<StepResult, Stop> {
        self.make_room(generations, budget)?;
        loop {
            let (rank, root, capacity) = (self.rank, self.root, self.capacity);
            let mut given_up = false;
            let mut check = |store: &Store| {
                given_up = !keep_going(store.work);
                !given_up && budget.check().is_ok() && store.bytes() < capacity
            };
            let mut advance = Advance::new(&mut self.store, generations, &mut check);
            if let Ok(future) = with_stack_for(rank, budget, || advance.partial(rank, root))? {
                (self.rank, self.root) = (rank - 1, future);
                return Ok(StepResult::Done);
            }
            let in_progress = advance.in_progress;
            budget.check()?;
            if given_up {
                return Ok(StepResult::GivenUp);
            }
            self.root = self.store.collect((rank, root), &in_progress, budget)?;
            if self.store.bytes() > capacity / 4 * 3 {
                return Ok(StepResult::Full);
            }
        }
    }

    /// An estimate of the nanoseconds spent on steps so far, from counts alone.
    pub fn work(&self) -> u64 {
        self.store.work
    }

    pub fn tree(&self, budget: &Budget) -> Result<Tree, Stop> {
        let half = IBig::ONE << (self.level() - 1);
        let shape = self.store.export(self.rank, self.root, budget)?;
        Tree::new(shape, &self.centre.0 - &half, &self.centre.1 - &half, budget)
    }

    /// Ends the run, and leaves what it has learnt to the next.
    pub fn retire(self, budget: &Budget) {
        if self.store.bytes() <= MAX_SPARE_BYTES.min(budget.memory_limit() / 8) {
            *SPARE.lock().unwrap_or_else(PoisonError::into_inner) = Some(self.store);
        }
    }

    fn level(&self) -> usize {
        self.store.leaves.level() + self.rank
    }

    /// Sizes the root so that nothing can leave its central half within so many generations.
    fn make_room(&mut self, generations: &UBig, budget: &Budget) -> Result<(), Stop> {
        // The cells end up in the central quarter, an eighth of the root's width from that half's edge.
        let least = (generations.bit_len() + 1).max(Leaf::LEVEL + 1);
        while self.level() > least && self.has_empty_margin() {
            let quarters = self.store.quarters(self.rank, self.root);
            self.rank -= 1;
            self.root = self.store.centre(self.rank, quarters);
        }
        let doublings = least.saturating_sub(self.level()) + 2;
        self.store.reach(self.rank + doublings, budget)?;
        for _ in 0..doublings {
            budget.check()?;
            let quarters = self.store.quarters(self.rank, self.root);
            let surround =
                |i: usize| array::from_fn(|place| if place == 3 - i { quarters[i] } else { EMPTY });
            let surrounded = array::from_fn(|i| self.store.join(self.rank, surround(i)));
            self.rank += 1;
            self.root = self.store.join(self.rank, surrounded);
        }
        Ok(())
    }

    /// Whether all the cells are in the root's central half.
    fn has_empty_margin(&self) -> bool {
        let sixteenths = self.store.sixteenths(self.rank - 1, self.store.quarters(self.rank, self.root));
        (0..4).all(|i| (0..4).all(|place| place == 3 - i || sixteenths[i][place] == EMPTY))
    }
}

/// Runs work that recurses once for each rank.
fn with_stack_for<T: Send>(rank: usize, budget: &Budget, work: impl FnOnce() -> T + Send) -> Result<T, Stop> {
    if rank <= MAX_RANK_IN_PLACE {
        return Ok(work());
    }
    let bytes = (rank + MAX_RANK_IN_PLACE).saturating_mul(STACK_PER_RANK);
    budget.reserve(bytes as u64)?;
    gardner_base::workers::with_stack(bytes, work).ok_or(Stop::Memory)
}
