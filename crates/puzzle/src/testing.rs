//! What the puzzle tests share: seeded boards, and a plain model to compare with.

use std::collections::{HashMap, VecDeque};
use std::num::NonZeroUsize;
use std::ops::Range;

use gardner_base::Budget;
use proptest::prelude::*;

use super::{Board, Move};

/// Boards of the given sizes, solvable or not.
pub fn boards(widths: Range<usize>, heights: Range<usize>) -> impl Strategy<Value = Board> {
    (widths, heights).prop_flat_map(|(width, height)| {
        let tiles = Just((0..(width * height) as u32).collect::<Vec<_>>()).prop_shuffle();
        tiles.prop_map(move |tiles| Board::from_permutation(width, tiles))
    })
}

/// A function that gives a number under its argument, from a seed.
pub fn generator(mut seed: u64) -> impl FnMut(usize) -> usize {
    move |sides| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % sides
    }
}

pub fn solved(width: usize, height: usize) -> Board {
    Board::solved(width, height, &Budget::default()).unwrap()
}

pub fn scramble(goal: &Board, seed: u64) -> Board {
    goal.scrambled(generator(seed), &Budget::default()).unwrap()
}

/// A goal with its tiles anywhere, and its blank in a given cell.
pub fn any_goal(width: usize, height: usize, blank: usize) -> Board {
    let mut goal = scramble(&solved(width, height), blank as u64);
    goal.exchange(goal.blank(), blank);
    goal
}

pub fn on_threads(threads: usize) -> Budget {
    Budget::default().with_threads(NonZeroUsize::new(threads).unwrap())
}

pub fn replay(board: &Board, moves: &[Move]) -> Board {
    let mut board = board.clone();
    moves.iter().for_each(|&step| assert!(board.slide(step)));
    board
}

/// The board after a random walk of the blank, which may turn back or run into a wall.
pub fn random_walk(board: &Board, steps: usize, seed: u64) -> Board {
    let (mut board, mut generator) = (board.clone(), generator(seed));
    (0..steps).for_each(|_| _ = board.slide(Move::ALL[generator(4)]));
    board
}

/// The distance to the goal of every board that reaches it, if a move is a run of up to `longest` slides.
pub fn breadth_first(goal: &Board, longest: usize) -> HashMap<Board, usize> {
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front() {
        for step in Move::ALL {
            let mut next = board.clone();
            for _ in 0..longest {
                if next.slide(step) && !distances.contains_key(&next) {
                    distances.insert(next.clone(), distance + 1);
                    queue.push_back((next.clone(), distance + 1));
                }
            }
        }
    }
    distances
}

/// Every path that goes downhill to the goal, in alphabetical order.
pub fn descents(board: &Board, distances: &HashMap<Board, usize>) -> Vec<Vec<Move>> {
    let mut paths = if distances[board] == 0 { vec![Vec::new()] } else { Vec::new() };
    for step in Move::ALL {
        let mut next = board.clone();
        if next.slide(step) && distances[&next] < distances[board] {
            paths.extend(descents(&next, distances).into_iter().map(|rest| [vec![step], rest].concat()));
        }
    }
    paths
}
