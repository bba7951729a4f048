//! Solves a whole board of up to 25 cells by a beam search over pattern databases.

use gardner_base::{Budget, Stop};

use super::beam::{self, Candidate, SearchSpace, zobrist};
use crate::Move;
use crate::board::Shape;
use crate::heuristic::Heuristic;
use crate::pdb::{AdditivePdb, Change, MAX_CELLS, PdbHeuristic, PdbState};
use crate::position::Position;

const WIDTH: usize = 16_000;

/// A beam that has gone this many times as far as the tables' bound is taken to be lost.
const DETOUR: usize = 3;

pub(super) fn search(
    position: &Position,
    tables: &AdditivePdb,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Stop> {
    let heuristic = PdbHeuristic::new(tables, position);
    let (state, bound) = heuristic.start(position);
    let homes = std::array::from_fn(|cell| position.homes.get(cell).map_or(0, |&home| home as u8));
    let start = Node { state, homes, blank: position.blank as u8, last: None, key: 0, is_solved: bound == 0 };
    let mut space = WholeBoard { shape: position.shape, heuristic, probes: Vec::new() };
    beam::search(&mut space, start, WIDTH, DETOUR * bound, budget)
}

struct Node {
    state: PdbState,
    homes: [u8; MAX_CELLS],
    blank: u8,
    last: Option<Move>,
    key: u64,
    is_solved: bool,
}

struct WholeBoard<'a> {
    shape: Shape,
    heuristic: PdbHeuristic<'a>,
    /// One for each candidate.
    probes: Vec<[Change; 2]>,
}

impl SearchSpace for WholeBoard<'_> {
    type Node = Node;

    fn expand(&mut self, beam: &[Node], candidates: &mut Vec<Candidate>) {
        self.probes.clear();
        for (parent, node) in (0..).zip(beam) {
            let to = usize::from(node.blank);
            for (step, from) in self.shape.exits(to).filter(|(step, _)| node.last != Some(step.opposite())) {
                let home = node.homes[from].into();
                let key = node.key ^ zobrist(home, from) ^ zobrist(home, to);
                candidates.push(Candidate { score: 0, key, parent, step });
                self.probes.push(self.heuristic.probe(&node.state, from, to));
            }
        }
        self.heuristic.look_up(&mut self.probes);
        // The larger of the two views is the better bound, but their sum is the better estimate.
        for (candidate, [direct, mirrored]) in candidates.iter_mut().zip(&self.probes) {
            candidate.score = u32::from(direct.sum() + mirrored.sum());
        }
    }

    fn advance(&self, parent: &Node, candidate: &Candidate, index: usize) -> Node {
        let blank = self.shape.beside(parent.blank.into(), candidate.step);
        let mut homes = parent.homes;
        homes.swap(blank, parent.blank.into());
        let state = self.heuristic.apply(&parent.state, &self.probes[index]);
        Node {
            state,
            homes,
            blank: blank as u8,
            last: Some(candidate.step),
            key: candidate.key,
            is_solved: candidate.score == 0,
        }
    }

    fn is_goal(&self, node: &Node) -> bool {
        node.is_solved
    }
}
