//! Beam search: breadth first, keeping only the most promising positions at each depth.

use gardner_base::{Budget, Stop};

use crate::Move;

/// A position one slide on from the beam, which may be taken into it.
pub(super) struct Candidate {
    /// Lower is better.
    pub score: u32,
    /// A candidate is dropped if one with the same key has scored as well before.
    pub key: u64,
    pub parent: u32,
    pub step: Move,
}

/// What a beam searches through.
pub(super) trait SearchSpace {
    type Node;

    /// Lists the slides that can be made from the beam's nodes.
    fn expand(&mut self, beam: &[Self::Node], candidates: &mut Vec<Candidate>);

    /// The node for the candidate that was listed at `index`.
    fn advance(&self, parent: &Self::Node, candidate: &Candidate, index: usize) -> Self::Node;

    fn is_goal(&self, node: &Self::Node) -> bool;
}

/// The Zobrist key of a tile in a cell (SplitMix64's finaliser). A position's key is the XOR of these.
#[inline]
pub(super) fn zobrist(home: usize, cell: usize) -> u64 {
    let mixed = ((home as u64) << 32 | cell as u64).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}

/// The best scores of recent keys. A key that is crowded out is forgotten, which only wastes a little work.
struct TranspositionTable(Vec<u64>);

impl TranspositionTable {
    /// Whether a candidate does better than any with its key has. It does not branch, so that the reads
    /// for many candidates overlap.
    #[inline]
    fn improves(&mut self, candidate: &Candidate) -> bool {
        let slot = candidate.key as usize & (self.0.len() - 1);
        let (old, new) = (self.0[slot], candidate.key >> 32 << 32 | u64::from(candidate.score));
        let is_better = ((old ^ new) >> 32 != 0) | (new < old);
        self.0[slot] = std::hint::select_unpredictable(is_better, new, old);
        is_better
    }
}

/// The moves to a goal, if a beam this wide finds one within `depth`.
pub(super) fn search<T: SearchSpace>(
    space: &mut T,
    start: T::Node,
    width: usize,
    depth: usize,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Stop> {
    let mut seen = TranspositionTable(vec![u64::MAX; (16 * width).next_power_of_two()]);
    let (mut beam, mut next) = (vec![start], Vec::new());
    let (mut candidates, mut chosen) = (Vec::new(), Vec::new());
    // For each depth and each node there: its parent, and the move from it.
    let mut history: Vec<Vec<(u32, Move)>> = Vec::new();
    while history.len() <= depth && !beam.is_empty() {
        budget.check()?;
        if let Some(goal) = beam.iter().position(|node| space.is_goal(node)) {
            return Ok(Some(trace(&history, goal)));
        }
        candidates.clear();
        space.expand(&beam, &mut candidates);
        choose(&candidates, width, &mut seen, &mut chosen);
        let mut links = Vec::with_capacity(width);
        for index in chosen.iter().map(|&rank| rank as u32 as usize) {
            let candidate = &candidates[index];
            next.push(space.advance(&beam[candidate.parent as usize], candidate, index));
            links.push((candidate.parent, candidate.step));
        }
        history.push(links);
        std::mem::swap(&mut beam, &mut next);
        next.clear();
    }
    Ok(None)
}

/// Picks the best candidates that are no repeats, as their scores above their indices.
fn choose(candidates: &[Candidate], width: usize, seen: &mut TranspositionTable, chosen: &mut Vec<u64>) {
    chosen.clear();
    chosen.extend((0..).zip(candidates).map(|(index, candidate)| u64::from(candidate.score) << 32 | index));
    chosen.sort_unstable();
    let mut count = 0;
    for rank in 0..chosen.len() {
        chosen[count] = chosen[rank];
        count += usize::from(seen.improves(&candidates[chosen[rank] as u32 as usize]));
        if count == width {
            break;
        }
    }
    chosen.truncate(count);
}

fn trace(history: &[Vec<(u32, Move)>], mut node: usize) -> Vec<Move> {
    let mut moves = Vec::new();
    for links in history.iter().rev() {
        let (parent, step) = links[node];
        moves.push(step);
        node = parent as usize;
    }
    moves.reverse();
    moves
}
