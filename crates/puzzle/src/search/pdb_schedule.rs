//! Runs the iterations of IDA*, and decides when to build larger pattern databases.
//!
//! A table is built only once searching without it has cost about as much. So one easy board waits for
//! nothing, and no run takes many times longer than it would with the best choice made in advance.

use foldhash::HashMap;
use gardner_base::{Budget, Stop};

use super::{Automaton, Iteration, Wanted};
use crate::Move;
use crate::board::Shape;
use crate::bounds::LinearConflicts;
use crate::pdb::{AdditivePdb, Cache, GoalShape, Partition, PdbHeuristic};
use crate::position::Position;

/// An iteration is expected to expand this many times the nodes of the one before it.
const GROWTH: u64 = 5;

/// An iteration that is expected to be smaller than this is not worth starting threads for.
const THREADED_NODES: u64 = 3000;

/// The nodes after which an automaton is learnt, and how many runs of moves it is learnt from.
const AUTOMATON_SIZES: [(u64, usize); 2] = [(20_000, 15_000), (30_000_000, 500_000)];

/// Finds shortest solutions, and keeps what it builds from one board to the next.
#[derive(Default)]
pub(crate) struct ExactSearch {
    pub cache: Cache,
    schedules: HashMap<GoalShape, PdbSchedule>,
    /// By shape and number of runs.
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
        let (shape, goal_shape) = (position.shape, GoalShape::of(position));
        let schedule =
            self.schedules.entry(goal_shape).or_insert_with(|| PdbSchedule::new(goal_shape, &self.cache));
        let no_undoing = Automaton::no_undoing();
        let (mut limit, mut expected) = (0, 0);
        loop {
            schedule.upgrade(expected, &self.cache, budget)?;
            let size = AUTOMATON_SIZES.iter().rfind(|(nodes, _)| *nodes <= schedule.nodes);
            let automaton = match size.filter(|_| wanted == Wanted::First && schedule.tables.is_some()) {
                Some(&(_, runs)) => {
                    self.automata.entry((shape, runs)).or_insert_with(|| Automaton::learn(shape, runs))
                }
                None => &no_undoing,
            };
            let threads = if expected < THREADED_NODES { 1 } else { budget.threads() };
            let mut iteration =
                Iteration { position, automaton, limit, wanted, threads, node_limit: u64::MAX, budget };
            let outcome = match &schedule.tables {
                Some(tables) => iteration.run(&PdbHeuristic::new(tables, position))?,
                None => iteration.run(&LinearConflicts)?,
            };
            schedule.nodes += outcome.nodes;
            if !outcome.solutions.is_empty() {
                return Ok(outcome.solutions);
            }
            (limit, expected) = (iteration.limit + 2, GROWTH * outcome.nodes);
        }
    }

    pub fn nodes(&self) -> u64 {
        self.schedules.values().map(|schedule| schedule.nodes).sum()
    }
}

/// The tables for one goal shape, and the work that has been done in it.
struct PdbSchedule {
    /// The partitions that are not yet built, the smallest first.
    partitions: Vec<Partition>,
    /// What each of them would cost now, in nodes.
    costs: Vec<u64>,
    tables: Option<AdditivePdb>,
    nodes: u64,
}

impl PdbSchedule {
    fn new(goal_shape: GoalShape, cache: &Cache) -> PdbSchedule {
        let mut schedule = PdbSchedule {
            partitions: Partition::by_size(goal_shape),
            costs: Vec::new(),
            tables: None,
            nodes: 0,
        };
        schedule.update_costs(cache);
        schedule
    }

    fn update_costs(&mut self, cache: &Cache) {
        self.costs = self
            .partitions
            .iter()
            .map(|partition| AdditivePdb::cost(partition, self.tables.as_ref(), cache))
            .collect();
    }

    /// Builds the largest partition that the work done and the work expected would pay for.
    fn upgrade(&mut self, expected: u64, cache: &Cache, budget: &Budget) -> Result<(), Stop> {
        while let Some(partition) = self.costs.iter().rposition(|&cost| cost <= self.nodes + expected) {
            if let Ok(tables) =
                AdditivePdb::new(&self.partitions[partition], self.tables.as_ref(), cache, budget)
            {
                self.tables = Some(tables);
                self.partitions.drain(..=partition);
            } else {
                // Tables only save time, so those that do not fit in memory are skipped.
                budget.check()?;
                self.partitions.truncate(partition);
            }
            self.update_costs(cache);
        }
        Ok(())
    }
}
