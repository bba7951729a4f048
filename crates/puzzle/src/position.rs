//! A board and its goal in one: each tile is named after the cell where it belongs.

use gardner_base::Fault;

use super::board::Shape;
use super::{Board, Move};

/// A board as the searches see it. It is solved when every cell holds its own number.
#[derive(Clone, Debug)]
pub(super) struct Position {
    pub shape: Shape,
    /// For each cell, the home of what is in it, the blank included.
    pub homes: Vec<u32>,
    pub blank: usize,
}

impl Position {
    pub fn new(board: &Board, goal: &Board) -> Result<Position, Fault> {
        board.shape().must_equal(goal.shape())?;
        let cells = goal.cells();
        let homes = board.tiles().iter().map(|&tile| cells[tile as usize]).collect();
        Ok(Position { shape: board.shape(), homes, blank: board.blank() })
    }

    /// The cell where the blank belongs.
    pub fn blank_home(&self) -> usize {
        self.homes[self.blank] as usize
    }

    /// The cell and the home of each tile.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.homes.iter().map(|&home| home as usize).enumerate().filter(|&(cell, _)| cell != self.blank)
    }

    /// Moves the blank to a cell next to it.
    #[inline]
    pub fn move_blank(&mut self, to: usize) {
        self.homes.swap(self.blank, to);
        self.blank = to;
    }

    pub fn play(&mut self, moves: &[Move]) {
        for &step in moves {
            self.move_blank(self.shape.beside(self.blank, step));
        }
    }
}
