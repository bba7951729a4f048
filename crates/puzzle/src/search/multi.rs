//! IDA* in the multi-tile metric, where a straight run of slides is one move.
//!
//! Runs along the two axes alternate, so about twice the runs that either axis needs is a bound on all.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;
use gardner_base::{Budget, Code, Fault, Stop, workers};

use crate::Move;
use crate::board::Shape;
use crate::pdb::{GroupState, MAX_CELLS, RunTables};
use crate::position::Position;
use crate::symmetry::Symmetry;

/// After an iteration of this many nodes, the paths are shared out among threads by their first few slides.
const THREADED_NODES: usize = 20_000;
const PREFIX_SLIDES: usize = 6;

/// The search recurses once for each slide. No search that goes deeper than this would ever end.
const MAX_SLIDES: usize = 1000;

/// The sizes of group that are tried as the work grows, and the most words that a table's plane may have.
const GROUP_SIZES: [usize; 3] = [5, 6, 7];
const MAX_WORDS: usize = 2_400_000;

/// A shape, turned so that the axis in question is vertical, and the row of the blank's home.
type Axis = (Shape, usize);

/// Keeps its tables from one board to the next.
#[derive(Default)]
pub(crate) struct MultiSearch {
    axes: HashMap<Axis, AxisTables>,
}

#[derive(Default)]
struct AxisTables {
    nodes: usize,
    /// How many of the group sizes have been tried.
    tried: usize,
    tables: Option<RunTables>,
}

impl AxisTables {
    /// Builds larger tables once the search has cost about as much as they would.
    fn improve(&mut self, (shape, blank_row): Axis, budget: &Budget) -> Result<(), Stop> {
        let is_due = |&tiles: &usize| {
            let words = RunTables::words(shape, tiles);
            tiles < shape.cells() && words <= MAX_WORDS && 10_000 + 8 * words <= self.nodes
        };
        if shape.cells() <= MAX_CELLS
            && let Some(size) = GROUP_SIZES.iter().rposition(is_due).filter(|&size| size >= self.tried)
        {
            // Tables only save time, so those that do not fit in memory are skipped.
            self.tables =
                RunTables::new(shape, blank_row, GROUP_SIZES[size], budget).ok().or(self.tables.take());
            budget.check()?;
            self.tried = size + 1;
        }
        Ok(())
    }
}

impl MultiSearch {
    /// The alphabetically first of the solutions with the fewest runs.
    pub fn solve(&mut self, position: &Position, budget: &Budget) -> Result<Vec<Move>, Fault> {
        budget.reserve(position.homes.len() as u64 * (32 + 4 * budget.threads() as u64))?;
        let turns = [Symmetry::TRANSPOSE, Symmetry::IDENTITY];
        let views = turns.map(|turn| turn.position(position));
        let axes = views.each_ref().map(|view| (view.shape, view.blank_home() / view.shape.width));
        let (mut limit, mut nodes) = (0, 0);
        loop {
            for axis in axes {
                let state = self.axes.entry(axis).or_default();
                state.nodes += nodes;
                state.improve(axis, budget)?;
            }
            let heuristics = [0, 1].map(|side| {
                AxisHeuristic::new(position.shape, turns[side], self.axes[&axes[side]].tables.as_ref())
            });
            let start = [0, 1].map(|side| heuristics[side].read(&views[side]));
            limit = limit.max((0..2).map(|side| heuristics[side].runs(&start[side], position.blank)).sum());
            let prefixes = prefixes(
                position,
                if nodes < THREADED_NODES || limit < PREFIX_SLIDES { 0 } else { PREFIX_SLIDES },
            );
            let iteration = RunIteration { position, heuristics, start, limit, budget };
            match iteration.run(&prefixes)? {
                (None, expanded) => (limit, nodes) = (limit + 1, expanded),
                (Some(path), _) if path.len() < MAX_SLIDES => return Ok(path),
                (Some(_), _) => {
                    let message =
                        format!("the fewest runs are sought only within {MAX_SLIDES} slides of the goal");
                    return Err(Fault::new(Code::SizeLimit, message));
                }
            }
        }
    }
}

/// Every way to begin with this many slides, in alphabetical order.
fn prefixes(position: &Position, slides: usize) -> Vec<Vec<Move>> {
    let mut prefixes = vec![(Vec::new(), position.blank)];
    for _ in 0..slides {
        for (prefix, blank) in std::mem::take(&mut prefixes) {
            let exits =
                position.shape.exits(blank).filter(|(step, _)| prefix.last() != Some(&step.opposite()));
            prefixes.extend(exits.map(|(step, to)| ([&prefix[..], &[step]].concat(), to)));
        }
    }
    prefixes.into_iter().map(|(prefix, _)| prefix).collect()
}

/// Measures how far a position is from the goal along one axis, in a view where that axis is vertical.
struct AxisHeuristic<'a> {
    tables: Option<&'a RunTables>,
    /// Where each cell is in the view, and in which of its rows.
    images: Vec<(u32, u32)>,
    longest_run: usize,
}

#[derive(Clone, Copy)]
struct AxisState {
    groups: [GroupState; 2],
    /// The sum of the tiles' distances from their home rows.
    slides: usize,
}

impl<'a> AxisHeuristic<'a> {
    fn new(shape: Shape, turn: Symmetry, tables: Option<&'a RunTables>) -> AxisHeuristic<'a> {
        let view = turn.shape(shape);
        let images = (0..shape.cells())
            .map(|cell| turn.cell(shape, cell))
            .map(|image| (image as u32, (image / view.width) as u32));
        AxisHeuristic { tables, images: images.collect(), longest_run: view.height - 1 }
    }

    fn read(&self, view: &Position) -> AxisState {
        let slides = view
            .tiles()
            .map(|(cell, home)| (cell / view.shape.width).abs_diff(home / view.shape.width))
            .sum();
        AxisState { groups: self.tables.map(|tables| tables.find(view)).unwrap_or_default(), slides }
    }

    /// Follows the tile that lives at `home` as it slides.
    #[inline]
    fn slide(&self, state: &mut AxisState, home: usize, from: usize, to: usize) {
        let [(_, home_row), (from, from_row), (to, to_row)] = [home, from, to].map(|cell| self.images[cell]);
        state.slides =
            state.slides + to_row.abs_diff(home_row) as usize - from_row.abs_diff(home_row) as usize;
        if let Some(tables) = self.tables {
            tables.slide(&mut state.groups, from as usize, to as usize);
        }
    }

    #[inline]
    fn runs(&self, state: &AxisState, blank: usize) -> usize {
        match self.tables {
            Some(tables) => tables.runs(&state.groups, self.images[blank].0 as usize),
            None => state.slides.div_ceil(self.longest_run),
        }
    }
}

/// A search for a solution of `limit` runs. The heuristics are the horizontal one, then the vertical.
struct RunIteration<'a> {
    position: &'a Position,
    heuristics: [AxisHeuristic<'a>; 2],
    start: [AxisState; 2],
    limit: usize,
    budget: &'a Budget,
}

impl RunIteration<'_> {
    /// The first path that is found, and the nodes that were expanded.
    fn run(&self, prefixes: &[Vec<Move>]) -> Result<(Option<Vec<Move>>, usize), Stop> {
        let (earliest, nodes) = (AtomicUsize::new(usize::MAX), AtomicUsize::new(0));
        let task = format!("looking for a solution in {} runs", self.limit);
        let found = workers::share(
            self.budget.threads(),
            prefixes.iter().enumerate(),
            Vec::new,
            |found, (index, prefix)| {
                self.budget.progress(&task, Some(index as f64 / prefixes.len() as f64));
                let is_over = || earliest.load(Relaxed) < index || self.budget.check().is_err();
                let (heuristics, position) = (&self.heuristics, self.position.clone());
                let mut search =
                    DepthFirst { heuristics, position, prefix, path: Vec::new(), nodes: 0, is_over };
                if search.descend(&self.start, self.limit) && !is_over() {
                    earliest.fetch_min(index, Relaxed);
                    found.push(search.path);
                }
                nodes.fetch_add(search.nodes, Relaxed);
            },
        );
        self.budget.check()?;
        Ok((found.into_iter().flatten().min(), nodes.into_inner()))
    }
}

/// A depth-first search of the paths that begin with `prefix`.
struct DepthFirst<'a, F> {
    heuristics: &'a [AxisHeuristic<'a>; 2],
    position: Position,
    prefix: &'a [Move],
    path: Vec<Move>,
    nodes: usize,
    is_over: F,
}

impl<F: Fn() -> bool> DepthFirst<'_, F> {
    /// Says whether to stop, which it does with the path as it stands. `left` more runs may be begun.
    fn descend(&mut self, states: &[AxisState; 2], left: usize) -> bool {
        if states[0].slides + states[1].slides == 0 || self.path.len() == MAX_SLIDES || (self.is_over)() {
            return true;
        }
        self.nodes += 1;
        let (blank, last) = (self.position.blank, self.path.last().copied());
        let may_turn = left > 0 && last.is_none_or(|last| self.may_turn(states, last, left));
        for step in Move::ALL {
            let goes_on = last == Some(step);
            let is_allowed = (goes_on || may_turn) && last != Some(step.opposite());
            if !is_allowed || self.prefix.get(self.path.len()).is_some_and(|&forced| forced != step) {
                continue;
            }
            let Some(from) = self.position.shape.neighbour(blank, step) else { continue };
            let mut next = *states;
            for (heuristic, state) in self.heuristics.iter().zip(&mut next) {
                heuristic.slide(state, self.position.homes[from] as usize, from, blank);
            }
            self.position.move_blank(from);
            self.path.push(step);
            if self.descend(&next, left - usize::from(!goes_on)) {
                return true;
            }
            self.path.pop();
            self.position.move_blank(blank);
        }
        false
    }

    /// Whether `left` runs might do, if the first goes across the last.
    fn may_turn(&self, states: &[AxisState; 2], last: Move, left: usize) -> bool {
        let runs = |is_vertical: bool| {
            self.heuristics[usize::from(is_vertical)]
                .runs(&states[usize::from(is_vertical)], self.position.blank)
        };
        runs(last.is_vertical()) <= left / 2 && runs(!last.is_vertical()) <= left.div_ceil(2)
    }
}
