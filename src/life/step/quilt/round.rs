//! One round: every patch that is awake is stepped from the cells as they were, and then all change at once.

use super::Quilt;
use super::patch::{Core, Id, Near};
use crate::budget::{Budget, Stop};
use crate::life::flat::Tile;
use crate::life::step::threads::share;

/// The patches that a thread takes at a time.
const BATCH: usize = if cfg!(test) { 4 } else { 128 };

/// The memory of a round, kept for the next.
#[derive(Default)]
pub(super) struct Scratch {
    stepped: Vec<Id>,
    /// The new planes of each patch that was stepped.
    results: Vec<Core>,
    /// Who can see each one's changes.
    changes: Vec<Near>,
}

/// Tiles whose vectors do not straddle cache lines.
#[repr(align(64))]
struct Aligned<const PLANES: usize>([Tile; PLANES]);

impl Quilt {
    pub(super) fn round(&mut self, budget: &Budget) -> Result<(), Stop> {
        let mut scratch = std::mem::take(&mut self.scratch);
        let Scratch { stepped, results, changes } = &mut scratch;
        std::mem::swap(stepped, &mut self.due);
        self.due.clear();
        if changes.len() < stepped.len() {
            changes.resize(stepped.len(), Near::NONE);
            results.resize(stepped.len() * self.planes, Core::EMPTY);
        }

        // Gathering a tile and putting it back cost about as much as three generations.
        let work = stepped.len() as u64 * (u64::from(self.stride) * self.stepper.cost() + 3);
        let batches = stepped.chunks(BATCH).zip(results.chunks_mut(BATCH * self.planes));
        share(batches.zip(changes.chunks_mut(BATCH)), work, budget, |((ids, results), changes)| {
            if self.planes == 1 {
                self.step_batch::<1>(ids, results, changes);
            } else {
                self.step_batch::<{ Tile::MAX_PLANES }>(ids, results, changes);
            }
        })?;
        self.commit(&scratch);
        self.work += work;
        self.odd ^= self.stride % 2 == 1;
        self.scratch = scratch;
        Ok(())
    }

    /// Steps patches that have at most so many planes.
    fn step_batch<const PLANES: usize>(&self, ids: &[Id], results: &mut [Core], changes: &mut [Near]) {
        self.stepper.isa.vectorize(
            #[inline(always)]
            || {
                let planes = if PLANES == 1 { 1 } else { self.planes };
                let mut tiles = Aligned([Tile::EMPTY; PLANES]);
                for ((&id, result), change) in ids.iter().zip(results.chunks_exact_mut(planes)).zip(changes) {
                    *change = self.step_patch(id, &mut tiles.0[..planes], result);
                }
            },
        );
    }

    #[inline(always)]
    fn step_patch(&self, id: Id, tiles: &mut [Tile], result: &mut [Core]) -> Near {
        let (patch, planes) = (&self.patches[id], tiles.len());
        for (plane, tile) in tiles.iter_mut().enumerate() {
            Core::gather(
                std::array::from_fn(|place| &self.cores[patch.near[place] as Id * planes + plane]),
                tile,
            );
        }
        match &patch.border {
            None => self.stepper.advance(tiles, self.stride, self.odd),
            Some(border) => self.advance_at_border(id, border, tiles),
        }
        let mut changes = Near::NONE;
        for ((new, old), tile) in result.iter_mut().zip(&self.cores[id * planes..]).zip(tiles) {
            *new = Core::cut_from(tile);
            changes.0 |= new.compare(old).0;
        }
        changes
    }

    fn commit(&mut self, Scratch { stepped, results, changes }: &Scratch) {
        for &id in stepped {
            self.patches[id].awake = false;
        }
        let changed =
            || stepped.iter().zip(changes).enumerate().filter(|(_, (_, near))| **near != Near::NONE);
        self.stepper.isa.vectorize(
            #[inline(always)]
            || {
                for (number, (&id, &near)) in changed() {
                    for plane in 0..self.planes {
                        self.cores[id * self.planes + plane] = results[number * self.planes + plane];
                    }
                    self.wake(id, near);
                }
            },
        );
        if self.surface.grid.is_bounded() {
            changed().for_each(|(_, (&id, _))| self.refresh_ghosts(id));
        }
    }
}
