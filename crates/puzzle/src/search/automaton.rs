//! An automaton that prunes a sequence of moves when a shorter or alphabetically earlier one does the same.
//!
//! The idea is Taylor and Korf's (1993). No part of the alphabetically first shortest solution can be
//! replaced in that way, so that solution is never pruned.

use foldhash::{HashSet, HashSetExt};

use crate::Move;
use crate::board::Shape;

const REFUSED: u32 = u32::MAX;

/// A board is packed at five bits a cell while runs are compared.
const CELL_BITS: usize = 5;

pub(crate) struct Automaton {
    next: Vec<[u32; 4]>,
    /// Whether each cell has a starting state of its own, which has the cell's number.
    knows_cells: bool,
}

/// A run of moves that nothing betters.
struct Run {
    start: u8,
    blank: u8,
    board: u128,
    parent: u32,
    /// The same run without its first move.
    tail: u32,
    next: [u32; 4],
    /// Whether this begins some run that is refused for its own sake, and so must be remembered.
    matters: bool,
}

impl Automaton {
    /// Refuses only to undo the last move, so it keeps every shortest solution, on any board.
    pub fn no_undoing() -> Automaton {
        let after = |last: Option<Move>| {
            Move::ALL.map(|step| if Some(step.opposite()) == last { REFUSED } else { step as u32 + 1 })
        };
        Automaton {
            next: [None].into_iter().chain(Move::ALL.map(Some)).map(after).collect(),
            knows_cells: false,
        }
    }

    /// Learns from about the `count` shortest runs on a board of at most 25 cells.
    pub fn learn(shape: Shape, count: usize) -> Automaton {
        let runs = explore(shape, count);
        // A run that does not matter behaves as its tail does.
        let mut states: Vec<u32> = Vec::with_capacity(runs.len());
        let mut count = 0;
        for run in &runs {
            states.push(if run.matters { count } else { states[run.tail as usize] });
            count += u32::from(run.matters);
        }
        let state = |run: u32| if run == REFUSED { REFUSED } else { states[run as usize] };
        let next = runs.iter().filter(|run| run.matters).map(|run| run.next.map(state)).collect();
        Automaton { next, knows_cells: true }
    }

    pub fn start(&self, blank: usize) -> u32 {
        if self.knows_cells { blank as u32 } else { 0 }
    }

    /// The moves that may follow, in reverse alphabetical order, each with the state after it.
    #[inline]
    pub fn allowed(&self, state: u32) -> impl Iterator<Item = (Move, u32)> {
        let next = &self.next[state as usize];
        let mut allowed = (0..4).fold(0u32, |bits, step| bits | u32::from(next[step] != REFUSED) << step);
        std::iter::from_fn(move || {
            let step = allowed.checked_ilog2()? as usize % 4;
            allowed ^= 1 << step;
            Some((Move::ALL[step], next[step]))
        })
    }
}

/// Grows the runs from every cell at once, shortest first and then alphabetically.
fn explore(shape: Shape, count: usize) -> Vec<Run> {
    let cells = shape.cells();
    let board = (0..cells).fold(0, |board, cell| board | (cell as u128) << (CELL_BITS * cell));
    let empty = |cell: u8| Run {
        start: cell,
        blank: cell,
        board,
        parent: 0,
        tail: 0,
        next: [REFUSED; 4],
        matters: true,
    };
    let mut runs: Vec<Run> = (0..cells as u8).map(empty).collect();
    let mut seen = vec![HashSet::<u128>::new(); cells];
    seen.iter_mut().for_each(|boards| boards.extend([board]));
    let exits: Vec<Vec<_>> = (0..cells).map(|cell| shape.exits(cell).collect()).collect();
    let mut level = 0..cells;
    while runs.len() < count && !level.is_empty() {
        for index in level.clone() {
            let Run { start, blank, board, tail, .. } = runs[index];
            for &(step, to) in &exits[usize::from(blank)] {
                let tail = if index < cells { to as u32 } else { runs[tail as usize].next[step as usize] };
                if tail == REFUSED {
                    continue;
                }
                let board = exchange(board, usize::from(blank), to);
                if seen[usize::from(start)].insert(board) {
                    runs[index].next[step as usize] = runs.len() as u32;
                    let (blank, parent) = (to as u8, index as u32);
                    runs.push(Run { start, blank, board, parent, tail, next: [REFUSED; 4], matters: false });
                } else {
                    remember(&mut runs, index);
                }
            }
        }
        level = level.end..runs.len();
    }
    runs
}

fn remember(runs: &mut [Run], mut index: usize) {
    while !runs[index].matters {
        runs[index].matters = true;
        index = runs[index].parent as usize;
    }
}

fn exchange(board: u128, a: usize, b: usize) -> u128 {
    let difference = (board >> (CELL_BITS * a) ^ board >> (CELL_BITS * b)) & ((1 << CELL_BITS) - 1);
    board ^ difference << (CELL_BITS * a) ^ difference << (CELL_BITS * b)
}
