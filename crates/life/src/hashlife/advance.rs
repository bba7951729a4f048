//! Gosper's recursion: a square's future is made of the futures of thirteen smaller ones.

use std::array;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::leaves::BATCH;
use super::store::{Store, UNKNOWN};
use crate::flat::ones;
use crate::tree::{EMPTY, Id, Node, inner_block};

/// How many futures are worked out between two questions whether to go on.
const CHECK_INTERVAL: usize = if cfg!(test) { 16 } else { 256 };

/// The estimated nanoseconds for computing one node from the futures of smaller ones.
const NODE_WORK: u64 = 320;

/// The work was broken off. What it has learnt is in the store, so doing it again resumes it.
pub(super) struct Paused;

/// One attempt at a step.
pub(super) struct Advance<'a> {
    store: &'a mut Store,
    keep_going: &'a mut (dyn FnMut(&Store) -> bool + Send),
    fuel: usize,
    /// The generations in a whole leap of a node of rank 1, as a power of two.
    leap: usize,
    /// How many of the step's lowest bits are zero.
    zeros: usize,
    /// The nodes, by rank and id, that paused work was in the middle of.
    pub in_progress: Vec<(usize, Id)>,
}

impl<'a> Advance<'a> {
    pub fn new(
        store: &'a mut Store,
        step: &UBig,
        keep_going: &'a mut (dyn FnMut(&Store) -> bool + Send),
    ) -> Self {
        let leap = store.leaves.level() - 1;
        // A rank's partial futures depend only on the bits of the step below its leap.
        if let Some(same_bits) = (&store.step ^ step).trailing_zeros() {
            let stale = store.ranks.iter_mut().skip((same_bits + 1).saturating_sub(leap));
            stale.for_each(|rank| rank.partial.clear());
            store.step = step.clone();
        }
        let zeros = step.trailing_zeros().unwrap_or(usize::MAX);
        let mut advance = Advance { store, keep_going, fuel: 0, leap, zeros, in_progress: Vec::new() };
        advance.refuel();
        advance
    }

    /// A node's future after the step, less any whole leaps in it.
    ///
    /// Each rank spends one bit of the step, so any number of generations takes one descent.
    pub fn partial(&mut self, rank: usize, id: Id) -> Result<Id, Paused> {
        match self.store.ranks[rank - 1].partial.get(id as usize) {
            Some(&future) if future != UNKNOWN => return Ok(future),
            _ if id == EMPTY => return Ok(EMPTY),
            _ => self.consume_fuel()?,
        }
        let (quarters, bits) = (self.store.quarters(rank, id), self.leap + rank - 1);
        let future = if self.zeros >= bits {
            self.store.centre(rank - 1, quarters)
        } else if rank == 1 {
            self.store.step_block(quarters, &self.store.step % (1u32 << bits))
        } else if self.store.step.bit(bits - 1) {
            self.in_two_stages::<false>(rank - 1, quarters)?
        } else {
            let sixteenths = self.store.sixteenths(rank - 1, quarters);
            let nine =
                array::from_fn(|i| self.store.centre(rank - 2, inner_block(&sixteenths, i % 3, i / 3)));
            self.second_stage::<false>(rank - 1, nine)?
        };
        let known = &mut self.store.ranks[rank - 1].partial;
        known.resize(known.len().max(id as usize + 1), UNKNOWN);
        known[id as usize] = future;
        Ok(future)
    }

    fn partial_all(&mut self, rank: usize, mut ids: [Id; 4]) -> Result<[Id; 4], Paused> {
        for id in &mut ids {
            *id = self.partial(rank, *id)?;
        }
        Ok(ids)
    }

    /// The results of some nodes after full steps. All are read before any is computed, so that the loads overlap.
    #[inline(always)]
    fn full_all<const N: usize>(&mut self, rank: usize, ids: [Id; N]) -> Result<[Id; N], Paused> {
        let (nodes, mut results, mut unknown) = (self.store.nodes(rank), [UNKNOWN; N], 0);
        for i in 0..N {
            results[i] = nodes.value(ids[i]);
            unknown |= u64::from(results[i] == UNKNOWN) << i;
        }
        if rank == 1 && unknown != 0 {
            self.step_leaves(&ids, unknown, &mut results);
        } else {
            for i in ones(unknown) {
                results[i] = self.full(rank, ids[i])?;
            }
        }
        Ok(results)
    }

    /// Computes the results of those nodes of rank 1 that have a bit in `unknown`.
    fn step_leaves(&mut self, ids: &[Id], unknown: u64, results: &mut [Id]) {
        let (mut blocks, mut centres, mut count) = ([[EMPTY; 4]; BATCH], [EMPTY; BATCH], 0);
        for i in ones(unknown) {
            blocks[count] = self.store.quarters(1, ids[i]);
            count += 1;
        }
        self.store.work += self.store.leaves.advance(&blocks[..count], 1 << self.leap, &mut centres);
        for (i, centre) in ones(unknown).zip(centres) {
            self.store.nodes(1).set_value(ids[i], centre);
            results[i] = centre;
        }
    }

    /// The result of a node above rank 1 after a full step.
    #[inline(never)]
    fn full(&mut self, rank: usize, id: Id) -> Result<Id, Paused> {
        let known = self.store.nodes(rank).value(id);
        if known != UNKNOWN {
            return Ok(known);
        }
        self.consume_fuel()?;
        let future = self.in_two_stages::<true>(rank - 1, self.store.quarters(rank, id))?;
        self.store.nodes(rank).set_value(id, future);
        Ok(future)
    }

    /// The centre of a block of four nodes, after a full step of theirs and then another, `FULL` or partial.
    #[inline(always)]
    fn in_two_stages<const FULL: bool>(&mut self, rank: usize, block: Node) -> Result<Id, Paused> {
        let sixteenths = self.store.sixteenths(rank, block);
        let at = |column, row| inner_block(&sixteenths, column, row);
        let between = [at(1, 0), at(0, 1), at(1, 1), at(2, 1), at(1, 2)];
        let [n, w, c, e, s] = self.store.nodes(rank).intern_all(between, UNKNOWN);
        let nine = [block[0], n, block[1], w, c, e, block[2], s, block[3]];
        let future = match self.full_all(rank, nine) {
            Ok(halfway) => self.second_stage::<FULL>(rank, halfway),
            Err(paused) => Err(paused),
        };
        future.inspect_err(|_| self.hold(rank, &nine))
    }

    /// Makes four overlapping nodes of a 3×3 of squares, and joins their futures.
    #[inline(always)]
    fn second_stage<const FULL: bool>(
        &mut self,
        rank: usize,
        [nw, n, ne, w, c, e, sw, s, se]: [Id; 9],
    ) -> Result<Id, Paused> {
        let blocks = [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]];
        let four = self.store.nodes(rank).intern_all(blocks, UNKNOWN);
        let futures = if FULL { self.full_all(rank, four) } else { self.partial_all(rank, four) };
        let futures = futures.inspect_err(|_| self.hold(rank, &four))?;
        Ok(self.store.join(rank, futures))
    }

    #[cold]
    fn hold(&mut self, rank: usize, ids: &[Id]) {
        self.in_progress.extend(ids.iter().map(|&id| (rank, id)));
    }

    #[inline(always)]
    fn consume_fuel(&mut self) -> Result<(), Paused> {
        self.store.work += NODE_WORK;
        self.fuel -= 1;
        if self.fuel > 0 { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Paused> {
        self.refuel();
        if (self.keep_going)(self.store) { Ok(()) } else { Err(Paused) }
    }

    /// A resumed step first descends through every rank, and must get further than that.
    fn refuel(&mut self) {
        self.fuel = CHECK_INTERVAL + self.store.ranks.len();
    }
}
