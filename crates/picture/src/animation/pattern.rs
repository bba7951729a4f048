//! A pattern's generations, through a window that follows it or that the viewer moves.

use std::mem;
use std::time::Duration;

use dashu_int::IBig;
use gardner_base::{Budget, Fault};
use gardner_life::{Bounds, Pattern};

use super::{Animation, Image, Screen, ViewChange, samples};
use crate::text::{self, Glyphs};
use crate::view::{self, View, Window};
use crate::{Framing, PatternFrames, Style};

/// The most lines of a still.
const STILL_LINES: usize = 24;

/// A pattern's frames, in a view that can be moved.
#[derive(Clone)]
pub struct PatternAnimation {
    frames: PatternFrames,
    framing: Framing,
    window: Option<(Glyphs, View)>,
    /// Whether the window is still chosen for the viewer, who has not panned or zoomed.
    is_automatic: bool,
    view_changes: Vec<ViewChange>,
}

impl PatternAnimation {
    /// Starts with the view that `framing` asks for.
    pub fn new(frames: PatternFrames, framing: Framing) -> PatternAnimation {
        PatternAnimation { frames, framing, window: None, is_automatic: true, view_changes: Vec::new() }
    }

    /// The window for this frame. It fills the screen, unless it shows the script's `view`.
    fn aim(&mut self, pattern: &Pattern, screen: Screen) -> (Glyphs, View) {
        let Screen { style, lines } = screen;
        let fill = |(glyphs, view): (Glyphs, View)| {
            let (columns, rows) = glyphs.capacity(style.width, lines);
            (glyphs, view.reframed(columns, rows, view.scale))
        };
        let whole = fill(Glyphs::fit(&with_room(view::extent(pattern)), style, lines));
        let (mut glyphs, mut view) = self.window.take().map_or_else(|| whole.clone(), fill);
        for change in mem::take(&mut self.view_changes) {
            self.is_automatic = change == ViewChange::Follow;
            (glyphs, view) = match change {
                ViewChange::Follow => whole.clone(),
                ViewChange::Pan(right, down) => (glyphs, panned(view, right, down)),
                ViewChange::Closer | ViewChange::Further => {
                    zoomed((glyphs, view), change == ViewChange::Closer, screen)
                }
            };
        }
        if self.is_automatic
            && let Some(bounds) = &self.framing.view
        {
            let first = self.frames.first().bounds();
            (glyphs, view) = Glyphs::fit(bounds, style, lines);
            view = Window::new(&self.framing, first.as_slice()).moved(&view, pattern);
        } else if self.is_automatic
            && pattern.bounds().is_some_and(|bounds| self.framing.follow || !view.holds(&bounds))
        {
            (glyphs, view) = whole;
        }
        self.window.insert((glyphs, view)).clone()
    }
}

impl Animation for PatternAnimation {
    fn last(&self) -> Option<u64> {
        self.frames.last()
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(10 * u64::from(self.frames.delay().max(8)))
    }

    fn frame(&mut self, number: u64, screen: Screen, budget: &Budget) -> Result<String, Fault> {
        let pattern = self.frames.get(number, budget)?;
        let (glyphs, view) = self.aim(&pattern, Screen { lines: screen.lines.saturating_sub(1), ..screen });
        text::window(&pattern, &view, glyphs, screen.style, budget)
    }

    fn image(&mut self, number: u64, budget: &Budget) -> Result<Image, Fault> {
        self.frames.get(number, budget).map(Image::Pattern)
    }

    fn framing(&self) -> Framing {
        self.framing.clone()
    }

    fn boxed(&self) -> Box<dyn Animation> {
        Box::new(self.clone())
    }

    fn view_changes(&mut self) -> Option<&mut Vec<ViewChange>> {
        Some(&mut self.view_changes)
    }

    /// All through one window, so that movement shows.
    fn stills(&mut self, style: Style, budget: &Budget) -> Result<Vec<String>, Fault> {
        let patterns: Vec<_> =
            samples(self.last()).map(|frame| self.frames.get(frame, budget)).collect::<Result<_, _>>()?;
        let window =
            Window::new(&self.framing, &patterns.iter().filter_map(Pattern::bounds).collect::<Vec<_>>());
        let (glyphs, view) = Glyphs::fit(&window.bounds, style, STILL_LINES);
        let still = |pattern| text::window(pattern, &window.moved(&view, pattern), glyphs, style, budget);
        patterns.iter().map(still).collect()
    }
}

/// Bounds with an eighth more on each side, so that a growing pattern is not refitted every frame.
fn with_room(Bounds { x, y, width, height }: Bounds) -> Bounds {
    let (across, down) = (&width / 8u8 + 1u8, &height / 8u8 + 1u8);
    Bounds { x: x - &across, y: y - &down, width: width + across * 2u8, height: height + down * 2u8 }
}

fn panned(view: View, right: i8, down: i8) -> View {
    let stride = |steps: i8, pixels: usize| (IBig::from(steps) * pixels.div_ceil(8)) << view.scale;
    View { x: &view.x + stride(right, view.columns), y: &view.y + stride(down, view.rows), ..view }
}

/// Zooming out first makes the pixels smaller, and then puts more cells in each.
fn zoomed((glyphs, view): (Glyphs, View), closer: bool, screen: Screen) -> (Glyphs, View) {
    let choices = Glyphs::choices(screen.style);
    let level = choices.iter().position(|&choice| choice == glyphs).unwrap_or(0) + view.scale;
    let level = if closer { level.saturating_sub(1) } else { level + 1 };
    let size = level.min(choices.len() - 1);
    let (columns, rows) = choices[size].capacity(screen.style.width, screen.lines);
    (choices[size], view.reframed(columns, rows, level - size))
}
