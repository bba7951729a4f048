//! One round: every block that is awake is stepped from the cells as they were, and then all change at once.

use std::sync::atomic::{AtomicU64, Ordering};

use gardner_base::{Budget, Stop};

use super::block::{Core, Id, Near, SIDE};
use super::{GROUP, MARGIN, Tiled, members};
use crate::flat::{Tile, ones};
use crate::step::lanes::prefetch;
use crate::step::threads::{share, thread_count};

/// About how many blocks stay in the cache from one round to the next.
const CACHED_BLOCKS: usize = 1024;

/// The estimated nanoseconds for a generation of a tile at [cost](super::Stepper::cost) 1, and for copying a block.
const TILE_WORK: u64 = 16;
const BLOCK_WORK: u64 = 100;

/// What a round writes, kept for the next.
#[derive(Default)]
pub(super) struct BackBuffer {
    /// The planes of every block as they were a round ago. A block sleeps only if they are the same now,
    /// so a round can write its results over these and swap the two.
    pub cores: Vec<Core>,
    /// The blocks that were stepped, as bits.
    stepped: Vec<u64>,
    /// For each of those, who can see its changes.
    changes: Vec<Near>,
}

/// Tiles whose vectors do not straddle cache lines.
#[repr(align(64))]
struct Aligned<const PLANES: usize>([Tile; PLANES]);

impl Tiled {
    pub(super) fn round(&mut self, budget: &Budget) -> Result<(), Stop> {
        // Gathering a tile and putting it back cost about as much as three generations.
        let due = self.due() as u64;
        let work = due * (u64::from(self.stride) * self.stepper.cost() + 3 * self.stepper.isa.slowness());
        let mut back = std::mem::take(&mut self.back);
        let BackBuffer { cores, stepped, changes } = &mut back;
        cores.resize(self.cores.len(), Core::EMPTY);
        changes.resize(self.blocks.len(), Near::NONE);
        stepped.clone_from(&self.awake);
        self.awake.fill(0);

        let outputs = cores.chunks_mut(GROUP * self.planes).zip(changes.chunks_mut(GROUP));
        let groups = stepped.iter().enumerate().zip(outputs).filter(|((_, awake), _)| **awake != 0);
        let rows = AtomicU64::new(0);
        share(groups, work, budget, |((group, &awake), (results, changes))| {
            let computed = if self.planes == 1 {
                self.step_group::<1>(group * GROUP, awake, results, changes)
            } else {
                self.step_group::<{ Tile::MAX_PLANES }>(group * GROUP, awake, results, changes)
            };
            rows.fetch_add(computed, Ordering::Relaxed);
        })?;
        let stepping = rows.into_inner() * self.stepper.cost() * TILE_WORK / 64;
        self.work += (stepping + due * BLOCK_WORK * self.planes as u64) / thread_count(work, budget) as u64;
        std::mem::swap(cores, &mut self.cores);

        for id in members(stepped).filter(|&id| changes[id] != Near::NONE) {
            self.blocks[id].population = None;
            self.wake(id, changes[id]);
        }
        if self.surface.grid.is_bounded() {
            members(stepped).filter(|&id| changes[id] != Near::NONE).for_each(|id| self.refresh_ghosts(id));
        }

        self.odd ^= self.stride % 2 == 1;
        self.back = back;
        Ok(())
    }

    /// Steps those that are awake of the blocks from `first` on, which have at most so many planes.
    /// Returns the number of rows computed.
    fn step_group<const PLANES: usize>(
        &self,
        first: Id,
        awake: u64,
        results: &mut [Core],
        changes: &mut [Near],
    ) -> u64 {
        self.stepper.isa.vectorize(
            #[inline(always)]
            || {
                let planes = if PLANES == 1 { 1 } else { self.planes };
                let mut tiles = Aligned([Tile::EMPTY; PLANES]);
                let is_large = self.blocks.len() > CACHED_BLOCKS;
                let mut rows = 0;
                for member in ones(awake) {
                    if is_large && let Some(next) = ones(awake >> member >> 1).next() {
                        self.prefetch(
                            first + member + 1 + next,
                            &results[(member + 1 + next) * planes..][..planes],
                        );
                    }
                    let result = &mut results[member * planes..][..planes];
                    changes[member] =
                        self.step_block(first + member, &mut tiles.0[..planes], result, &mut rows);
                }
                rows
            },
        )
    }

    /// Has the cells that a block reads and writes fetched while the one before it is stepped.
    #[inline(always)]
    fn prefetch(&self, id: Id, result: &[Core]) {
        for (plane, result) in result.iter().enumerate() {
            prefetch(&result.0);
            for (place, rows) in (3..9).map(|place| (place, if place < 6 { SIDE } else { MARGIN })) {
                prefetch(&self.cores(self.blocks[id].near[place] as Id)[plane].0[..rows]);
            }
        }
    }

    #[inline(always)]
    fn step_block(&self, id: Id, tiles: &mut [Tile], result: &mut [Core], rows: &mut u64) -> Near {
        let (block, planes) = (&self.blocks[id], tiles.len());
        for (plane, tile) in tiles.iter_mut().enumerate() {
            let near = |place: usize| &self.cores[block.near[place] as Id * planes + plane];
            Core::gather(
                [near(0), near(1), near(2), near(3), near(4), near(5), near(6), near(7), near(8)],
                tile,
            );
        }
        match &block.border {
            None => *rows += u64::from(self.stepper.advance_sparse(tiles, self.stride, self.odd)),
            Some(border) => self.advance_at_border(id, border, tiles),
        }
        let mut changes = Near::NONE;
        for ((new, old), tile) in result.iter_mut().zip(&self.cores[id * planes..]).zip(tiles) {
            *new = Core::cut_from(tile);
            changes.0 |= new.compare(old).0;
        }
        changes
    }
}
