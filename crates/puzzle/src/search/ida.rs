//! One iteration of IDA*: a depth-first walk, in alphabetical order, of every path that might fit a limit.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use gardner_base::{Budget, Stop, workers};

use super::Automaton;
use crate::Move;
use crate::heuristic::Heuristic;
use crate::position::Position;

/// Subtrees differ greatly in size, so each thread needs many for all to finish together.
const SUBTREES_PER_THREAD: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    First,
    All,
}

/// A search for solutions of exactly `limit` moves, given that there is no shorter one.
pub(crate) struct Iteration<'a> {
    pub position: &'a Position,
    pub automaton: &'a Automaton,
    pub limit: usize,
    pub wanted: Wanted,
    pub threads: usize,
    /// The iteration gives up when one of its threads has expanded this many nodes.
    pub node_limit: u64,
    pub budget: &'a Budget,
}

pub(crate) struct IterationResult {
    /// In alphabetical order.
    pub solutions: Vec<Vec<Move>>,
    pub nodes: u64,
}

#[derive(Clone)]
struct Node<State> {
    state: State,
    automaton: u32,
    blank: u32,
    /// The moves that the limit still allows.
    left: u32,
    link: Link,
}

/// The last move of a path, and where the link before it is kept.
type Link = Option<(u32, Move)>;

impl Iteration<'_> {
    /// Runs the iteration, first raising its limit to the heuristic's bound if that is higher.
    pub fn run<G: Heuristic>(&mut self, heuristic: &G) -> Result<IterationResult, Stop> {
        let (state, bound) = heuristic.start(self.position);
        self.limit = self.limit.max(bound);
        let blank = self.position.blank;
        let root = Node {
            state,
            automaton: self.automaton.start(blank),
            blank: blank as u32,
            left: self.limit as u32,
            link: None,
        };
        let mut top_levels = Worker::new(self, heuristic);
        top_levels.pending.push(root);
        if self.threads > 1 {
            top_levels.branch_out();
        }

        // The answer is the earliest subtree's, whichever thread finishes first.
        let earliest = AtomicUsize::new(usize::MAX);
        let task = format!("looking for a solution in {} moves", self.limit);
        let subtrees = top_levels.pending.iter().rev().enumerate();
        let finished = workers::share(
            self.threads,
            subtrees,
            || Worker::new(self, heuristic),
            |worker, (index, root)| {
                self.budget.progress(
                    &task,
                    (self.threads > 1).then(|| index as f64 / top_levels.pending.len() as f64),
                );
                if worker.walk(root, top_levels.path(root.link), || earliest.load(Relaxed) < index) {
                    earliest.fetch_min(index, Relaxed);
                }
            },
        );
        self.budget.check()?;
        let nodes = top_levels.nodes + finished.iter().map(|worker| worker.nodes).sum::<u64>();
        let mut solutions: Vec<_> = finished.into_iter().flat_map(|worker| worker.solutions).collect();
        solutions.sort_unstable();
        if self.wanted == Wanted::First {
            solutions.truncate(1);
        }
        Ok(IterationResult { solutions, nodes })
    }
}

/// One thread's part of the walk. It expands the few earliest nodes together and stacks their children
/// in order, so it goes nearly depth first, and yet many reads from memory are under way at once.
struct Worker<'a, G: Heuristic> {
    iteration: &'a Iteration<'a>,
    heuristic: &'a G,
    /// The nodes still to expand, the alphabetically first on top.
    pending: Vec<Node<G::State>>,
    /// The links of those nodes' ancestors.
    links: Vec<Link>,
    batch: Vec<Node<G::State>>,
    /// For each probe: its node in the batch, its move, and the blank and the automaton after it.
    slides: Vec<(u32, Move, u32, u32)>,
    probes: Vec<G::Probe>,
    solutions: Vec<Vec<Move>>,
    nodes: u64,
}

impl<'a, G: Heuristic> Worker<'a, G> {
    fn new(iteration: &'a Iteration<'a>, heuristic: &'a G) -> Self {
        let (pending, links, batch, slides, probes, solutions) = Default::default();
        Worker { iteration, heuristic, pending, links, batch, slides, probes, solutions, nodes: 0 }
    }

    /// Goes breadth first until there are enough subtrees for the threads.
    fn branch_out(&mut self) {
        let enough = SUBTREES_PER_THREAD.saturating_mul(self.iteration.threads);
        while self.pending.len() < enough && self.pending.first().is_some_and(|node| node.left > 0) {
            self.expand(self.pending.len());
        }
    }

    /// Searches under a root that `prefix` leads to. Says whether that makes later subtrees needless.
    fn walk(&mut self, root: &Node<G::State>, prefix: Vec<Move>, is_needless: impl Fn() -> bool) -> bool {
        self.pending.clear();
        self.pending.push(Node { link: None, ..root.clone() });
        while let Some(top) = self.pending.last() {
            if is_needless()
                || self.nodes >= self.iteration.node_limit
                || self.iteration.budget.check().is_err()
            {
                break;
            }
            self.links.truncate(top.link.map_or(0, |(parent, _)| parent as usize + 1));
            // A node with no moves left fits the limit only if it is the goal.
            let unfinished =
                self.pending.iter().rev().take(G::BATCH).take_while(|node| node.left > 0).count();
            if unfinished > 0 {
                self.expand(unfinished);
                continue;
            }
            self.solutions.push([&prefix[..], &self.path(top.link)].concat());
            self.pending.pop();
            if self.iteration.wanted == Wanted::First {
                return true;
            }
        }
        false
    }

    /// Replaces the top `count` nodes by those of their children that may fit the limit.
    fn expand(&mut self, count: usize) {
        self.nodes += count as u64;
        self.batch.clear();
        self.batch.extend(self.pending.drain(self.pending.len() - count..));
        self.slides.clear();
        self.probes.clear();
        let shape = self.iteration.position.shape;
        for (index, node) in (0..).zip(&self.batch) {
            for (step, automaton) in self.iteration.automaton.allowed(node.automaton) {
                if let Some(blank) = shape.neighbour(node.blank as usize, step) {
                    self.slides.push((index, step, blank as u32, automaton));
                    self.probes.push(self.heuristic.probe(&node.state, blank, node.blank as usize));
                }
            }
        }
        self.heuristic.look_up(&mut self.probes);
        let first_link = self.links.len() as u32;
        self.links.extend(self.batch.iter().map(|node| node.link));
        for (&(index, step, blank, automaton), probe) in self.slides.iter().zip(&self.probes) {
            let parent = &self.batch[index as usize];
            if self.heuristic.bound(probe) < parent.left as usize {
                let (state, link) =
                    (self.heuristic.apply(&parent.state, probe), Some((first_link + index, step)));
                self.pending.push(Node { state, automaton, blank, left: parent.left - 1, link });
            }
        }
    }

    fn path(&self, last: Link) -> Vec<Move> {
        let links = std::iter::successors(last, |&(parent, _)| self.links[parent as usize]);
        let mut path: Vec<Move> = links.map(|(_, step)| step).collect();
        path.reverse();
        path
    }
}
