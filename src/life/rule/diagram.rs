//! Compiles a list of transitions, of which the first that fits applies, into a decision diagram.
//!
//! Once some cells are known, all that matters is the tails of the transitions that still fit. So a
//! node is a list of tails, and the same list is never worked on twice. Equal nodes are shared and
//! are numbered in a fixed order, so that tables which mean the same compile to the same diagram.

use foldhash::fast::FixedState;
use foldhash::{HashMap, HashSet};
use indexmap::IndexSet;

use crate::Budget;
use crate::budget::Stop;
use crate::life::kernel::Table;

/// A set of states that a transition allows in one cell.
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
    sets: IndexSet<Vec<u8>, FixedState>,
    tails: IndexSet<Tail, FixedState>,
    /// The whole transitions, as tails, in order.
    transitions: IndexSet<u32, FixedState>,
    nodes: IndexSet<Vec<u32>, FixedState>,
    /// For each depth, the node that a list of tails came to.
    done: Vec<HashMap<Vec<u32>, u32>>,
}

impl<'a> Diagram<'a> {
    /// A diagram that asks about these places, of which the first is the centre.
    pub fn new(states: u16, order: &'static [u8], budget: &'a Budget) -> Diagram<'a> {
        let (sets, tails, transitions, nodes) = Default::default();
        let done = vec![HashMap::default(); order.len()];
        Diagram { states, order, budget, sets, tails, transitions, nodes, done }
    }

    /// The set of these states, which are in order.
    pub fn set(&mut self, states: &[u8]) -> Set {
        Set(self.sets.get_index_of(states).unwrap_or_else(|| self.sets.insert_full(states.to_vec()).0))
    }

    /// Adds a transition, which applies where no earlier one does.
    pub fn add(&mut self, cells: &[Set], result: u8) -> Result<(), Stop> {
        let (mut rest, mut certain) = (u32::from(result), true);
        for &first in cells.iter().rev() {
            certain &= self.sets[first.0].len() == usize::from(self.states);
            rest = self.tails.insert_full(Tail { first, rest, result, certain }).0 as u32;
        }
        self.transitions.insert(rest);
        self.budget.check()
    }

    pub fn finish(mut self) -> Result<Table, Stop> {
        // A cell that no transition fits stays as it is.
        let states: Vec<u8> = (0..self.states).map(|state| state as u8).collect();
        let mut cells = vec![self.set(&states); self.order.len()];
        for state in states {
            cells[0] = self.set(&[state]);
            self.add(&cells, state)?;
        }
        let root = self.node(0, self.transitions.iter().copied().collect())?;
        let nodes = self.nodes.into_iter().flatten().collect();
        Ok(Table { states: self.states, order: self.order.to_vec(), nodes, root })
    }

    /// The offset of the node that decides among these tails.
    fn node(&mut self, depth: usize, tails: Vec<u32>) -> Result<u32, Stop> {
        let tails = self.simplified(tails);
        if let Some(&node) = self.done[depth].get(&tails) {
            return Ok(node);
        }
        self.budget.check()?;
        let mut fitting = vec![Vec::new(); usize::from(self.states)];
        for &tail in &tails {
            let Tail { first, rest, .. } = self.tails[tail as usize];
            self.sets[first.0].iter().for_each(|&state| fitting[usize::from(state)].push(rest));
        }
        let last = depth + 1 == self.order.len();
        let entries =
            fitting.into_iter().map(|rests| if last { Ok(rests[0]) } else { self.node(depth + 1, rests) });
        let entries = entries.collect::<Result<Vec<u32>, Stop>>()?;
        let offset = self.nodes.insert_full(entries).0 * usize::from(self.states);
        let offset = u32::try_from(offset).map_err(|_| Stop::Memory)?;
        self.done[depth].insert(tails, offset);
        Ok(offset)
    }

    /// Drops the tails that cannot matter and orders those whose order cannot, so that more lists agree.
    fn simplified(&self, mut tails: Vec<u32>) -> Vec<u32> {
        let tail = |id: &u32| self.tails[*id as usize];
        let fallback = tails.iter().position(|id| tail(id).certain).map(|at| tails.split_off(at)[0]);
        if let Some(fallback) = fallback {
            while tails.pop_if(|id| tail(id).result == tail(&fallback).result).is_some() {}
        }
        if tails.len() > 1 {
            let mut seen = HashSet::default();
            tails.retain(|&id| seen.insert(id));
            tails.chunk_by_mut(|a, b| tail(a).result == tail(b).result).for_each(<[u32]>::sort_unstable);
        }
        tails.extend(fallback);
        tails
    }
}
