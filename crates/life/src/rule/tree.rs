//! The `@TREE` section of a rule file, which is a decision diagram already.

use gardner_base::{Budget, Fault};

use super::fields::{number, required};
use super::{MAX_STATES, bad_rule};
use crate::kernel::RuleTable;
use crate::text::Piece;

/// The places that a tree asks about, in order. One with four neighbours leaves out the corners.
const ORDER: [u8; 9] = [0, 2, 6, 8, 1, 3, 5, 7, 4];

pub(super) fn read<'a>(
    heading: Piece<'a>,
    lines: impl Iterator<Item = Piece<'a>>,
    budget: &Budget,
) -> Result<RuleTable, Fault> {
    let mut lines = lines.peekable();
    let (mut states, mut neighbours, mut promised) = (None, None, None);
    while let Some((name, value)) = lines.peek().and_then(|line| line.split_once('=')) {
        match name.as_str() {
            "num_states" => states = Some(number(value, 2..u32::from(MAX_STATES) + 1, "number")?),
            "num_nodes" => promised = Some((number(value, 1..1 << 24, "number")?, value)),
            "num_neighbors" if matches!(value.as_str(), "4" | "8") => neighbours = value.parse::<u32>().ok(),
            "num_neighbors" => {
                return Err(bad_rule("a tree has 4 or 8 neighbours").mark(value.range(), "neither"));
            }
            _ => {
                return Err(bad_rule("a tree's settings are `num_states`, `num_neighbors` and `num_nodes`")
                    .mark(name.range(), "none of those"));
            }
        }
        lines.next();
    }
    let states = required(states, "num_states", heading)?;
    let height = required(neighbours, "num_neighbors", heading)? + 1;
    let (promised, promise) = required(promised, "num_nodes", heading)?;

    let mut tree = Tree { states, height, depths: Vec::new(), nodes: Vec::new() };
    let mut last = heading;
    for line in lines {
        budget.check()?;
        tree.add(line)?;
        last = line;
    }
    if tree.depths.len() != promised as usize {
        let message = format!("this tree has {} nodes, not {promised}", tree.depths.len());
        return Err(bad_rule(message).mark(promise.range(), "promised here"));
    } else if tree.depths.last() != Some(&height) {
        let message = format!("a tree ends with its root, at depth {height}");
        return Err(bad_rule(message).mark(last.range(), "the last node"));
    }
    let order = ORDER[ORDER.len() - height as usize..].to_vec();
    Ok(RuleTable { states: states as u16, order, nodes: tree.nodes, root: (promised - 1) * states })
}

struct Tree {
    states: u32,
    height: u32,
    depths: Vec<u32>,
    nodes: Vec<u32>,
}

impl Tree {
    /// Reads a node: its depth, and for each state a node one level down or, at depth 1, a new state.
    fn add(&mut self, line: Piece<'_>) -> Result<(), Fault> {
        let words: Vec<Piece<'_>> = line.words().collect();
        if words.len() != self.states as usize + 1 {
            let message = format!("a node is its depth and {} numbers, one for each state", self.states);
            return Err(bad_rule(message).mark(line.range(), format!("{} in all", words.len())));
        }
        let depth = number(words[0], 1..self.height + 1, "depth")?;
        for &word in &words[1..] {
            let entry =
                if depth == 1 { number(word, 0..self.states, "state")? } else { self.child(word, depth)? };
            self.nodes.push(entry);
        }
        self.depths.push(depth);
        Ok(())
    }

    fn child(&self, word: Piece<'_>, depth: u32) -> Result<u32, Fault> {
        let child = number(word, 0..self.depths.len().min(1 << 24) as u32, "node")?;
        match self.depths[child as usize] {
            below if below + 1 == depth => Ok(child * self.states),
            below => Err(bad_rule(format!("a node at depth {depth} cannot lead to one at depth {below}"))
                .mark(word.range(), "this node")),
        }
    }
}
