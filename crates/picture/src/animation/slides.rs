//! A list of boards or of figures.

use std::time::Duration;

use gardner_base::{Budget, Fault};
use gardner_puzzle::Board;

use super::{Animation, Image, Screen};
use crate::draw::Colouring;
use crate::frames::list_delay;
use crate::{Figure, draw, text};

/// Pictures, one to a frame. The list is not empty.
#[derive(Clone)]
pub enum Slides {
    /// Boards, and the goal by which their tiles count as in place.
    Boards(Vec<Board>, Option<Board>),
    /// Drawings, plots or tables.
    Figures(Vec<Figure>),
}

impl Slides {
    fn len(&self) -> usize {
        match self {
            Slides::Boards(boards, _) => boards.len(),
            Slides::Figures(figures) => figures.len(),
        }
    }
}

impl Animation for Slides {
    fn last(&self) -> Option<u64> {
        Some(self.len() as u64 - 1)
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(10 * u64::from(list_delay(self.len())))
    }

    fn frame(&mut self, number: u64, screen: Screen, _: &Budget) -> Result<String, Fault> {
        let (index, room) = (number as usize, screen.lines.saturating_sub(1));
        let picture = match &*self {
            Slides::Boards(boards, goal) => {
                text::board_within(&boards[index], goal.as_ref(), screen.style, room)
            }
            Slides::Figures(figures) => {
                figures[index].text(screen.style).lines().take(room).collect::<Vec<_>>().join("\n")
            }
        };
        Ok(format!("{picture}\n{} of {}", number + 1, self.len()))
    }

    fn image(&mut self, number: u64, _: &Budget) -> Result<Image, Fault> {
        Ok(Image::Scene(match &*self {
            Slides::Boards(boards, goal) => {
                draw::board(&boards[number as usize], Colouring::Goal(goal.as_ref()))
            }
            Slides::Figures(figures) => figures[number as usize].scene(),
        }))
    }

    fn boxed(&self) -> Box<dyn Animation> {
        Box::new(self.clone())
    }
}
