//! Deepens a search round by round, climbing to larger tables as the work done pays for them.
//!
//! A table is built only once searching without it has cost about as much. So one easy board waits for
//! nothing, and no run takes many times longer than it would with the best choice made in advance.

use foldhash::HashMap;

use super::{Automaton, Round, Wanted};
use crate::Budget;
use crate::budget::Stop;
use crate::puzzle::Move;
use crate::puzzle::board::Shape;
use crate::puzzle::bounds::Conflicts;
use crate::puzzle::pdb::{Cache, Frame, Partition, TableGuide, Tables};
use crate::puzzle::position::Position;

/// A round is expected to expand this many times the nodes of the one before it.
const GROWTH: u64 = 5;

/// A round that is expected to be smaller than this is not worth starting threads for.
const THREADED_NODES: u64 = 3000;

/// The nodes after which an automaton is learnt, and how many runs of moves it is learnt from.
const LESSONS: [(u64, usize); 2] = [(20_000, 15_000), (30_000_000, 500_000)];

/// Finds shortest solutions, and keeps what it builds from one board to the next.
#[derive(Default)]
pub(in crate::puzzle) struct ExactSearch {
    pub cache: Cache,
    ladders: HashMap<Frame, Ladder>,
    /// By shape and lesson.
    automata: HashMap<(Shape, usize), Automaton>,
}

impl ExactSearch {
    /// The shortest solutions of a position that has some, and is more than a line.
    pub fn solve(
        &mut self,
        position: &Position,
        wanted: Wanted,
        budget: &Budget,
    ) -> Result<Vec<Vec<Move>>, Stop> {
        let (shape, frame) = (position.shape, Frame::of(position));
        let ladder = self.ladders.entry(frame).or_insert_with(|| Ladder::new(frame, &self.cache));
        let no_undoing = Automaton::no_undoing();
        let (mut limit, mut expected) = (0, 0);
        loop {
            ladder.climb(expected, &self.cache, budget)?;
            let lesson = LESSONS.iter().rfind(|(nodes, _)| *nodes <= ladder.nodes);
            let automaton = match lesson.filter(|_| wanted == Wanted::First && ladder.tables.is_some()) {
                Some(&(_, runs)) => {
                    self.automata.entry((shape, runs)).or_insert_with(|| Automaton::learn(shape, runs))
                }
                None => &no_undoing,
            };
            let threads = if expected < THREADED_NODES { 1 } else { budget.threads() };
            let mut round = Round { position, automaton, limit, wanted, threads, patience: u64::MAX, budget };
            let outcome = match &ladder.tables {
                Some(tables) => round.run(&TableGuide::new(tables, position))?,
                None => round.run(&Conflicts)?,
            };
            ladder.nodes += outcome.nodes;
            if !outcome.solutions.is_empty() {
                return Ok(outcome.solutions);
            }
            (limit, expected) = (round.limit + 2, GROWTH * outcome.nodes);
        }
    }

    pub fn nodes(&self) -> u64 {
        self.ladders.values().map(|ladder| ladder.nodes).sum()
    }
}

/// The tables for one frame, and the work that has been done in it.
struct Ladder {
    /// The partitions that are still to be climbed, the smallest first.
    rungs: Vec<Partition>,
    /// What each of them would cost now, in nodes.
    costs: Vec<u64>,
    tables: Option<Tables>,
    nodes: u64,
}

impl Ladder {
    fn new(frame: Frame, cache: &Cache) -> Ladder {
        let mut ladder =
            Ladder { rungs: Partition::ladder(frame), costs: Vec::new(), tables: None, nodes: 0 };
        ladder.price(cache);
        ladder
    }

    fn price(&mut self, cache: &Cache) {
        self.costs = self.rungs.iter().map(|rung| rung.cost(self.tables.as_ref(), cache)).collect();
    }

    /// Moves to the highest rung that the work done and the work expected would pay for.
    fn climb(&mut self, expected: u64, cache: &Cache, budget: &Budget) -> Result<(), Stop> {
        while let Some(rung) = self.costs.iter().rposition(|&cost| cost <= self.nodes + expected) {
            if let Ok(tables) = Tables::new(&self.rungs[rung], self.tables.as_ref(), cache, budget) {
                self.tables = Some(tables);
                self.rungs.drain(..=rung);
            } else {
                // Tables only save time, so those that do not fit in memory are done without.
                budget.check()?;
                self.rungs.truncate(rung);
            }
            self.price(cache);
        }
        Ok(())
    }
}
