//! Garbage collection: forgets the squares that the work in progress does not need.

use gardner_base::{Budget, Stop};

use super::store::{Store, UNKNOWN};
use crate::tree::{EMPTY, Id};

/// For each rank, which of its squares are to be kept.
type Marks = Vec<Vec<bool>>;

impl Store {
    /// Keeps `root`, the nodes in progress and their futures, and gives the root's new id.
    ///
    /// The futures of all that these are made of stay too, if they are not most of the store.
    /// After an error the store is of no further use.
    pub(super) fn collect(
        &mut self,
        root: (usize, Id),
        in_progress: &[(usize, Id)],
        budget: &Budget,
    ) -> Result<Id, Stop> {
        let mut needed = self.no_marks();
        for &(rank, id) in in_progress.iter().chain([&root]) {
            needed[rank][id as usize] = true;
            self.mark_futures(rank, id, &mut needed[rank - 1]);
        }
        let mut marks = self.spread(needed.clone(), Store::mark_futures, budget)?;
        let all = marks.iter().flatten();
        if all.clone().filter(|&&kept| kept).count() * 2 > all.count() {
            marks = self.spread(needed, |_, _, _, _| (), budget)?;
        }
        self.sweep(&marks, budget)?;
        Ok(renumber(&marks[root.0])[root.1 as usize])
    }

    fn no_marks(&self) -> Marks {
        let counts = [self.leaves.len()].into_iter().chain(self.ranks.iter().map(|rank| rank.nodes.len()));
        counts.map(|count| (0..count).map(|id| id == EMPTY as usize).collect()).collect()
    }

    fn mark_futures(&self, rank: usize, id: Id, below: &mut [bool]) {
        let rank = &self.ranks[rank - 1];
        let futures = [rank.nodes.value(id)].into_iter().chain(rank.partial.get(id as usize).copied());
        futures.filter(|&future| future != UNKNOWN).for_each(|future| below[future as usize] = true);
    }

    /// Marks, from the top down, the quarters of each marked node and whatever `more` does.
    fn spread(
        &self,
        mut marks: Marks,
        more: impl Fn(&Store, usize, Id, &mut [bool]),
        budget: &Budget,
    ) -> Result<Marks, Stop> {
        for rank in (1..marks.len()).rev() {
            budget.check()?;
            let (lower, upper) = marks.split_at_mut(rank);
            let below = &mut lower[rank - 1];
            for (id, _) in (0..).zip(&upper[0]).filter(|(_, kept)| **kept) {
                self.quarters(rank, id).into_iter().for_each(|quarter| below[quarter as usize] = true);
                more(self, rank, id, below);
            }
        }
        Ok(marks)
    }

    fn sweep(&mut self, marks: &Marks, budget: &Budget) -> Result<(), Stop> {
        self.leaves.retain(&marks[0]);
        for (rank, pair) in self.ranks.iter_mut().zip(marks.windows(2)) {
            budget.check()?;
            let ids = renumber(&pair[0]);
            let new = |old: Id| ids.get(old as usize).copied().unwrap_or(UNKNOWN);
            rank.nodes.retain(&pair[1], |node, future| (*node, *future) = (node.map(new), new(*future)));
            let partial = rank.partial.iter().zip(&pair[1]).filter(|(_, kept)| **kept);
            rank.partial = partial.map(|(&future, _)| new(future)).collect();
        }
        Ok(())
    }
}

/// The id that each square has once those without a mark are gone.
fn renumber(marks: &[bool]) -> Vec<Id> {
    let mut fresh = 0..UNKNOWN;
    marks.iter().map(|&kept| if kept { fresh.next().unwrap_or(UNKNOWN) } else { UNKNOWN }).collect()
}
