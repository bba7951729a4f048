//! Animations, whose frames a player can show in any order, as text or as images.

mod board;
mod pattern;
mod slides;
mod timeline;

use std::time::Duration;

pub use board::BoardAnimation;
use gardner_base::{Budget, Fault};
use gardner_life::Pattern;
pub use pattern::PatternAnimation;
pub use slides::Slides;
pub use timeline::TimelineAnimation;

use super::{Framing, Scene, Style};

/// How many frames stand in for an animation where none can play.
const STILLS: u64 = 5;

/// The room that a frame has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    /// Its colour and width.
    pub style: Style,
    /// Its height.
    pub lines: usize,
}

/// A change to what part of a pattern is in view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ViewChange {
    /// So many steps to the right and down.
    Pan(i8, i8),
    /// Zoom in.
    Closer,
    /// Zoom out.
    Further,
    /// Keep the whole pattern in view, as at the start.
    Follow,
}

/// A frame for a viewer with graphics.
pub enum Image {
    /// A finished drawing.
    Scene(Scene),
    /// The viewer draws it, so that it can pan and zoom.
    Pattern(Pattern),
}

/// Frames that can be shown in any order.
pub trait Animation {
    /// The number of the last frame, unless it goes on for ever. The first is 0.
    fn last(&self) -> Option<u64>;

    /// The same for [`Animation::image`], which may have room for more than text has.
    fn last_image(&self) -> Option<u64> {
        self.last()
    }

    /// How long a frame stays at normal speed.
    fn pace(&self) -> Duration;

    /// A frame as text.
    fn frame(&mut self, number: u64, screen: Screen, budget: &Budget) -> Result<String, Fault>;

    /// A frame as graphics.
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
