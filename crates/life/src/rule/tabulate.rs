//! Compiles a rule that is written as a Rust function into a decision diagram.
//!
//! Trying every neighbourhood would take too long: there are 26^9 under `LifeSuper`. So the rule reads
//! one cell at a time into a small summary, and each distinct summary is explored once.

use std::hash::Hash;

use foldhash::HashMap;
use foldhash::fast::FixedState;
use indexmap::IndexSet;

use crate::kernel::RuleTable;

/// A transition function that reads a neighbourhood one cell at a time.
pub(super) trait Function {
    /// All that still matters about the cells read so far. The fewer values it has, the faster a rule compiles.
    type Summary: Copy + Eq + Hash;

    fn start(&self, centre: u8) -> Self::Summary;

    /// Reads the neighbour with this index, counting from 0.
    fn read(&self, summary: Self::Summary, neighbour: usize, state: u8) -> Self::Summary;

    fn next_state(&self, summary: Self::Summary) -> u8;
}

/// `order` lists the centre and then the neighbours. Nodes are numbered as they are for a `@TABLE`, so
/// a table that means the same compiles to an equal diagram.
pub(super) fn tabulate<F: Function>(function: &F, states: u16, order: &[u8]) -> RuleTable {
    let done = (1..order.len()).map(|_| HashMap::default()).collect();
    let mut explorer = Explorer { function, states, nodes: IndexSet::default(), done };
    let entries = (0..states).map(|centre| explorer.node(0, function.start(centre as u8))).collect();
    let root = explorer.share(entries);
    RuleTable { states, order: order.to_vec(), nodes: explorer.nodes.into_iter().flatten().collect(), root }
}

struct Explorer<'a, F: Function> {
    function: &'a F,
    states: u16,
    nodes: IndexSet<Vec<u32>, FixedState>,
    /// For each neighbour, the node that reads it after a summary.
    done: Vec<HashMap<F::Summary, u32>>,
}

impl<F: Function> Explorer<'_, F> {
    /// The node that reads a neighbour or, after the last one, the next state.
    fn node(&mut self, neighbour: usize, summary: F::Summary) -> u32 {
        let Some(done) = self.done.get(neighbour) else { return self.function.next_state(summary).into() };
        if let Some(&node) = done.get(&summary) {
            return node;
        }
        let (function, states) = (self.function, self.states);
        let entry = |state| self.node(neighbour + 1, function.read(summary, neighbour, state as u8));
        let entries = (0..states).map(entry).collect();
        let node = self.share(entries);
        self.done[neighbour].insert(summary, node);
        node
    }

    /// The offset of the node with these entries.
    fn share(&mut self, entries: Vec<u32>) -> u32 {
        self.nodes.insert_full(entries).0 as u32 * u32::from(self.states)
    }
}
