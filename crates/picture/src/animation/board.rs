//! A board's moves.

use std::time::Duration;

use gardner_base::{Budget, Fault};
use gardner_puzzle::{Board, Move};

use super::{Animation, Image, Screen};
use crate::draw::Colouring;
use crate::{draw, text};

/// A board and the moves to make on it, which must be legal.
#[derive(Clone)]
pub struct BoardAnimation {
    board: Board,
    goal: Option<Board>,
    moves: Vec<Move>,
    made: usize,
}

impl BoardAnimation {
    /// Plays the moves from `board`. Tiles are coloured when they are in their place in `goal`.
    pub fn new(board: Board, goal: Option<Board>, moves: Vec<Move>) -> BoardAnimation {
        BoardAnimation { board, goal, moves, made: 0 }
    }

    fn seek(&mut self, made: usize) {
        let ahead = self.moves[self.made.min(made)..made].iter().copied();
        let back = self.moves[made.min(self.made)..self.made].iter().rev().map(|step| step.opposite());
        for step in ahead.chain(back) {
            let is_legal = self.board.slide(step);
            debug_assert!(is_legal);
        }
        self.made = made;
    }
}

impl Animation for BoardAnimation {
    fn last(&self) -> Option<u64> {
        Some(self.moves.len() as u64)
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(300)
    }

    fn frame(&mut self, number: u64, screen: Screen, _: &Budget) -> Result<String, Fault> {
        self.seek(number as usize);
        let board =
            text::board_within(&self.board, self.goal.as_ref(), screen.style, screen.lines.saturating_sub(1));
        Ok(format!("{board}\nmove {number} of {}", self.moves.len()))
    }

    fn image(&mut self, number: u64, _: &Budget) -> Result<Image, Fault> {
        self.seek(number as usize);
        Ok(Image::Scene(draw::board(&self.board, Colouring::Goal(self.goal.as_ref()))))
    }

    fn boxed(&self) -> Box<dyn Animation> {
        Box::new(self.clone())
    }
}
