//! Animations, whose frames a player can show in any order, as text or as images.

mod board;
mod pattern;
mod timeline;

use std::time::Duration;

pub(crate) use board::{BoardAnimation, BoardListAnimation};
pub(crate) use pattern::PatternAnimation;
pub(crate) use timeline::TimelineAnimation;

use super::{Framing, Scene, Style};
use crate::life::Pattern;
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
pub(crate) enum ViewChange {
    /// So many steps to the right and down.
    Pan(i8, i8),
    Closer,
    Further,
    /// Keep the whole pattern in view, as at the start.
    Follow,
}

/// A frame for a viewer with graphics.
pub(crate) enum Image {
    Scene(Scene),
    /// The viewer draws it, so that it can pan and zoom.
    Pattern(Pattern),
}

pub(crate) trait Animation {
    /// The number of the last frame, unless it goes on for ever. The first is 0.
    fn last(&self) -> Option<u64>;

    /// How long a frame stays at normal speed.
    fn pace(&self) -> Duration;

    fn frame(&mut self, number: u64, screen: Screen, budget: &Budget) -> Result<String, Fault>;

    fn image(&mut self, number: u64, budget: &Budget) -> Result<Image, Fault>;

    /// What the script asked to see of a pattern.
    fn framing(&self) -> Framing {
        Framing::default()
    }

    /// A copy that can outlive the call of `animate`.
    fn boxed(&self) -> Box<dyn Animation>;

    /// Where [`ViewChange`]s go, if it takes them. Each applies when the next frame is drawn.
    fn view_changes(&mut self) -> Option<&mut Vec<ViewChange>> {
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
