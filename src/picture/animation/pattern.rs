//! A pattern's generations, through a window that follows it or that the viewer moves.

use std::mem;
use std::time::Duration;

use dashu_int::{IBig, UBig};

use super::{Animation, Look, Screen, samples};
use crate::life::{Bounds, Pattern};
use crate::picture::Style;
use crate::picture::text::{self, Dots};
use crate::picture::view::{self, View};
use crate::{Budget, Fault};

/// The most lines of a still.
const STILL_LINES: usize = 24;

pub(crate) struct Evolution {
    start: Pattern,
    /// How far to go, unless for ever.
    generations: Option<UBig>,
    /// The generations from one frame to the next; not zero.
    step: UBig,
    /// The pattern last shown, and how many generations it is from the start.
    latest: (UBig, Pattern),
    window: Option<(Dots, View)>,
    follows: bool,
    looks: Vec<Look>,
}

impl Evolution {
    pub fn new(start: Pattern, generations: Option<UBig>, step: UBig) -> Evolution {
        let latest = (UBig::ZERO, start.clone());
        Evolution { start, generations, step, latest, window: None, follows: true, looks: Vec::new() }
    }

    fn seek(&mut self, frame: u64, budget: &Budget) -> Result<Pattern, Fault> {
        let age = &self.step * frame;
        let age = self.generations.iter().cloned().fold(age, UBig::min);
        let pattern = match &self.latest {
            (known, pattern) if *known <= age => pattern.evolve(&(&age - known), budget)?,
            _ => self.start.evolve(&age, budget)?,
        };
        self.latest = (age, pattern.clone());
        Ok(pattern)
    }

    /// The window for this frame, which fills the screen.
    fn aim(&mut self, pattern: &Pattern, Screen { style, lines }: Screen) -> (Dots, View) {
        let fill = |(dots, view): (Dots, View)| {
            let (columns, rows) = dots.capacity(style.width, lines);
            (dots, view.reframed(columns, rows, view.scale))
        };
        let whole = || fill(Dots::fit(&with_room(view::extent(pattern)), style, lines));
        let mut window = self.window.take().map_or_else(whole, fill);
        for look in mem::take(&mut self.looks) {
            self.follows = look == Look::Follow;
            window = match look {
                Look::Follow => whole(),
                Look::Pan(right, down) => (window.0, panned(window.1, right, down)),
                Look::Closer | Look::Further => zoomed(window, look == Look::Closer, Screen { style, lines }),
            };
        }
        if self.follows && pattern.bounds().is_some_and(|bounds| !window.1.holds(&bounds)) {
            window = whole();
        }
        self.window.insert(window).clone()
    }
}

impl Animation for Evolution {
    fn last(&self) -> Option<u64> {
        u64::try_from((self.generations.as_ref()? + &self.step - UBig::ONE) / &self.step).ok()
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(80)
    }

    fn frame(&mut self, number: u64, screen: Screen, budget: &Budget) -> Result<String, Fault> {
        let pattern = self.seek(number, budget)?;
        let (dots, view) = self.aim(&pattern, Screen { lines: screen.lines.saturating_sub(1), ..screen });
        text::window(&pattern, &view, dots, screen.style, budget)
    }

    fn looks(&mut self) -> Option<&mut Vec<Look>> {
        Some(&mut self.looks)
    }

    /// All through one window, so that movement shows.
    fn stills(&mut self, style: Style, budget: &Budget) -> Result<Vec<String>, Fault> {
        let patterns: Vec<_> =
            samples(self.last()).map(|frame| self.seek(frame, budget)).collect::<Result<_, _>>()?;
        let bounds = patterns.iter().filter_map(Pattern::bounds);
        let bounds = bounds.fold(view::extent(&self.start), |all, own| view::union(&all, &own));
        let (dots, view) = Dots::fit(&bounds, style, STILL_LINES);
        patterns.iter().map(|pattern| text::window(pattern, &view, dots, style, budget)).collect()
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
fn zoomed((dots, view): (Dots, View), closer: bool, screen: Screen) -> (Dots, View) {
    let choices = Dots::choices(screen.style);
    let level = choices.iter().position(|&choice| choice == dots).unwrap_or(0) + view.scale;
    let level = if closer { level.saturating_sub(1) } else { level + 1 };
    let size = level.min(choices.len() - 1);
    let (columns, rows) = choices[size].capacity(screen.style.width, screen.lines);
    (choices[size], view.reframed(columns, rows, level - size))
}
