//! Moving pictures as frames of text, for a player to show in any order.

mod pattern;

use std::time::Duration;

pub(crate) use pattern::Evolution;

use super::chart::Chart;
use super::{Style, text};
use crate::puzzle::{Board, Move};
use crate::timeline::{Event, Reading};
use crate::{Budget, Fault};

/// How many frames stand in for an animation where none can play.
const STILLS: u64 = 5;

/// The room that a frame has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Screen {
    pub style: Style,
    pub lines: usize,
}

/// A change to what part of a pattern is in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Look {
    /// So many steps to the right and down.
    Pan(i8, i8),
    Closer,
    Further,
    /// Keep the whole pattern in view, as at the start.
    Follow,
}

pub(crate) trait Animation {
    /// The number of the last frame, unless it goes on for ever. The first is 0.
    fn last(&self) -> Option<u64>;

    /// How long a frame stays at normal speed.
    fn pace(&self) -> Duration;

    fn frame(&mut self, number: u64, screen: Screen, budget: &Budget) -> Result<String, Fault>;

    /// Where [`Look`]s go, if it takes them. Each applies when the next frame is drawn.
    fn looks(&mut self) -> Option<&mut Vec<Look>> {
        None
    }

    /// A few frames, from the first to the last.
    fn stills(&mut self, style: Style, budget: &Budget) -> Result<Vec<String>, Fault> {
        let screen = Screen { style, lines: usize::MAX };
        samples(self.last()).map(|number| self.frame(number, screen, budget)).collect()
    }
}

fn samples(last: Option<u64>) -> impl Iterator<Item = u64> {
    let last = last.unwrap_or(STILLS - 1);
    let gaps = last.min(STILLS - 1);
    (0..=gaps).map(move |index| (u128::from(last) * u128::from(index) / u128::from(gaps.max(1))) as u64)
}

/// A board and the moves to make on it, which must be legal.
pub(crate) struct Slides {
    board: Board,
    moves: Vec<Move>,
    made: usize,
}

impl Slides {
    pub fn new(board: Board, moves: Vec<Move>) -> Slides {
        Slides { board, moves, made: 0 }
    }
}

impl Animation for Slides {
    fn last(&self) -> Option<u64> {
        Some(self.moves.len() as u64)
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(300)
    }

    fn frame(&mut self, number: u64, screen: Screen, _: &Budget) -> Result<String, Fault> {
        let made = number as usize;
        let ahead = self.moves[self.made.min(made)..made].iter().copied();
        let back = self.moves[made.min(self.made)..self.made].iter().rev().map(|step| step.opposite());
        for step in ahead.chain(back) {
            let is_legal = self.board.slide(step);
            debug_assert!(is_legal);
        }
        self.made = made;
        let board = text::board_within(&self.board, screen.style, screen.lines.saturating_sub(1));
        Ok(format!("{board}\nmove {made} of {}", self.moves.len()))
    }
}

/// A timeline, an event at a time.
pub(crate) struct Journey(Chart);

impl Journey {
    pub fn new(events: &[Event], reading: Reading, style: Style, budget: &Budget) -> Result<Journey, Fault> {
        text::chart_for(events, reading, style, budget).map(Journey)
    }
}

impl Animation for Journey {
    fn last(&self) -> Option<u64> {
        Some(self.0.len() as u64)
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(1200)
    }

    fn frame(&mut self, number: u64, screen: Screen, _: &Budget) -> Result<String, Fault> {
        Ok(text::chart(&self.0, number as usize, screen.style))
    }
}
