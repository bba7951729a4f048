//! Compiles a list of transitions, of which the first that fits applies, into a decision diagram.
//!
//! Once some cells are known, all that matters is the tails of the transitions that still fit. So a
//! node is a list of tails, and the same list is never worked on twice. Equal nodes are shared and
//! are numbered in a fixed order, so that tables which mean the same compile to the same diagram.

use std::{array, mem};

use foldhash::HashMap;
use foldhash::fast::FixedState;
use gardner_base::{Budget, Stop};
use indexmap::IndexSet;

use crate::kernel::RuleTable;

/// Some of the 256 states.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct States([u64; 4]);

impl States {
    pub fn only(state: u8) -> States {
        States::from_iter([state])
    }

    fn union(self, other: States) -> States {
        States(array::from_fn(|word| self.0[word] | other.0[word]))
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..=u8::MAX).filter(move |&state| self.contains(state.into()))
    }

    fn contains(&self, state: u16) -> bool {
        self.0[usize::from(state / 64)] >> (state % 64) & 1 == 1
    }

    /// The states that are in when the state before is out, or out when it is in.
    fn changes(self) -> States {
        let carry = |word: usize| word.checked_sub(1).map_or(0, |below| self.0[below] >> 63);
        States(array::from_fn(|word| self.0[word] ^ (self.0[word] << 1 | carry(word))))
    }
}

impl FromIterator<u8> for States {
    fn from_iter<I: IntoIterator<Item = u8>>(states: I) -> States {
        let mut words = [0; 4];
        states.into_iter().for_each(|state| words[usize::from(state / 64)] |= 1 << (state % 64));
        States(words)
    }
}

/// The number of some [`States`] that a transition allows in one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Set(usize);

/// What a transition asks of the cells from some cell on, and the state that it gives.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tail {
    first: Set,
    /// The tail for the later cells, or after the last cell the result.
    rest: u32,
    result: u8,
    /// Whether it fits whatever those cells hold.
    certain: bool,
}

pub(super) struct Diagram<'a> {
    states: u16,
    order: &'static [u8],
    budget: &'a Budget,
    sets: IndexSet<States, FixedState>,
    tails: IndexSet<Tail, FixedState>,
    /// The whole transitions, as tails, in order.
    transitions: IndexSet<u32, FixedState>,
    nodes: IndexSet<Vec<u32>, FixedState>,
    /// For each depth, the node that a list of tails came to.
    done: Vec<HashMap<Vec<u32>, u32>>,
    /// A flag for each tail, to find repeats with. All are false between uses.
    seen: Vec<bool>,
}

impl<'a> Diagram<'a> {
    /// A diagram that asks about these places, of which the first is the centre.
    pub fn new(states: u16, order: &'static [u8], budget: &'a Budget) -> Diagram<'a> {
        let (sets, tails, transitions, nodes, seen) = Default::default();
        let done = vec![HashMap::default(); order.len()];
        Diagram { states, order, budget, sets, tails, transitions, nodes, done, seen }
    }

    pub fn set(&mut self, states: States) -> Set {
        Set(self.sets.insert_full(states).0)
    }

    /// Adds a transition, which applies where no earlier one does.
    pub fn add(&mut self, cells: &[Set], result: u8) -> Result<(), Stop> {
        let (mut rest, mut certain) = (u32::from(result), true);
        for &first in cells.iter().rev() {
            certain &= self.sets[first.0].count() == u32::from(self.states);
            rest = self.tails.insert_full(Tail { first, rest, result, certain }).0 as u32;
        }
        self.transitions.insert(rest);
        self.budget.check()
    }

    pub fn finish(mut self) -> Result<RuleTable, Stop> {
        // A cell that no transition fits stays as it is.
        let states = (0..self.states).map(|state| state as u8);
        let mut cells = vec![self.set(states.clone().collect()); self.order.len()];
        for state in states {
            cells[0] = self.set(States::only(state));
            self.add(&cells, state)?;
        }
        self.seen = vec![false; self.tails.len()];
        let root = self.node(0, &mut self.transitions.iter().copied().collect())?;
        let nodes = self.nodes.into_iter().flatten().collect();
        Ok(RuleTable { states: self.states, order: self.order.to_vec(), nodes, root })
    }

    /// The offset of the node that decides among these tails, which it may reorder and thin out.
    fn node(&mut self, depth: usize, tails: &mut Vec<u32>) -> Result<u32, Stop> {
        self.simplify(tails);
        if let Some(&node) = self.done[depth].get(tails) {
            return Ok(node);
        }
        let heads: Vec<(States, u32)> = tails
            .iter()
            .map(|&id| self.tails[id as usize])
            .map(|tail| (self.sets[tail.first.0], tail.rest))
            .collect();
        let changes = heads.iter().fold(States::default(), |all, (states, _)| all.union(states.changes()));
        let (mut entries, mut fitting) = (Vec::with_capacity(self.states.into()), Vec::new());
        for state in 0..self.states {
            self.budget.check()?;
            // Most tails treat most states alike.
            if let Some(&same) = entries.last().filter(|_| !changes.contains(state)) {
                entries.push(same);
                continue;
            }
            fitting.clear();
            fitting.extend(heads.iter().filter(|(states, _)| states.contains(state)).map(|&(_, rest)| rest));
            let last = depth + 1 == self.order.len();
            entries.push(if last { fitting[0] } else { self.node(depth + 1, &mut fitting)? });
        }
        let offset = self.nodes.insert_full(entries).0 * usize::from(self.states);
        let offset = u32::try_from(offset).map_err(|_| Stop::Memory)?;
        self.done[depth].insert(tails.clone(), offset);
        Ok(offset)
    }

    /// Drops the tails that cannot matter and orders those whose order cannot, so that more lists agree.
    fn simplify(&mut self, tails: &mut Vec<u32>) {
        let tail = |id: &u32| self.tails[*id as usize];
        let certain = tails.iter().position(|id| tail(id).certain);
        let fallback = certain.map(|at| tails[at]);
        tails.truncate(certain.unwrap_or(tails.len()));
        tails.retain(|&id| !mem::replace(&mut self.seen[id as usize], true));
        tails.iter().for_each(|&id| self.seen[id as usize] = false);
        while tails.pop_if(|id| fallback.is_some_and(|last| tail(id).result == tail(&last).result)).is_some()
        {
        }
        tails.chunk_by_mut(|a, b| tail(a).result == tail(b).result).for_each(<[u32]>::sort_unstable);
        tails.extend(fallback);
    }
}
