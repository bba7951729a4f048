//! A window on a pattern, scaled so that it has a chosen number of pixels.

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use gardner_base::wording::counted;
use gardner_base::{Budget, Fault};
use gardner_life::{Bounds, Kernel, Pattern, Rule};

use super::{Tint, short, truncated};

/// Golly's background, which the colours in rule files are chosen for.
const GOLLY_BACKGROUND: [u8; 3] = [48; 3];

/// How many colours the states of a rule table take in turn, unless it has its own.
const STATE_COLOURS: usize = 6;

/// What a script asks for when it draws a pattern.
#[derive(Clone, Default)]
pub struct Framing {
    /// The cells to show; otherwise all of them.
    pub view: Option<Bounds>,
    /// Whether the window moves with the centre of the pattern.
    pub follow: bool,
    /// The pixels to a cell.
    pub cell: Option<usize>,
}

/// The cells that a sequence of frames shows.
pub(super) struct Window {
    /// Those of the first frame.
    pub bounds: Bounds,
    /// If the window follows the pattern, the centre of the first frame.
    anchor: Option<[IBig; 2]>,
}

impl Window {
    /// The window for frames whose live cells have these bounds.
    pub fn new(framing: &Framing, frames: &[Bounds]) -> Window {
        let first = frames.first().cloned().unwrap_or_else(origin);
        let [x, y] = centre(&first);
        let bounds = match &framing.view {
            Some(view) => view.clone(),
            None if framing.follow => {
                let width = frames.iter().map(|frame| &frame.width).fold(&first.width, Ord::max).clone();
                let height = frames.iter().map(|frame| &frame.height).fold(&first.height, Ord::max).clone();
                Bounds { x: &x - (&width >> 1), y: &y - (&height >> 1), width, height }
            }
            None => frames.iter().fold(first, |all, frame| all.hull(frame)),
        };
        Window { bounds, anchor: framing.follow.then_some([x, y]) }
    }

    /// A view of the first frame, moved to where the window is for another.
    pub fn moved(&self, view: &View, pattern: &Pattern) -> View {
        let (Some([from_x, from_y]), Some(bounds)) = (&self.anchor, pattern.bounds()) else {
            return view.clone();
        };
        let [x, y] = centre(&bounds);
        View { x: &view.x + x - from_x, y: &view.y + y - from_y, ..*view }
    }
}

fn centre(bounds: &Bounds) -> [IBig; 2] {
    [&bounds.x + (&bounds.width >> 1), &bounds.y + (&bounds.height >> 1)]
}

#[derive(Clone, Debug)]
pub(super) struct View {
    /// The cell at the top left.
    pub x: IBig,
    pub y: IBig,
    /// A pixel is 2^scale cells wide and high.
    pub scale: usize,
    pub columns: usize,
    pub rows: usize,
}

/// What one pixel of a view shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pixel {
    /// The state of its cell; in a scaled view, 1 if any cell is not empty.
    pub state: u8,
    /// The part of its cells that is not empty.
    pub density: f32,
}

impl View {
    /// The most detailed view of these bounds that has at most so many pixels.
    pub fn fit(bounds: &Bounds, columns: usize, rows: usize) -> View {
        let scale_for =
            |cells: &UBig, pixels: usize| ((cells - UBig::ONE) / UBig::from(pixels.max(1))).bit_len();
        let scale = scale_for(&bounds.width, columns).max(scale_for(&bounds.height, rows));
        let pixels = |cells: &UBig| {
            usize::try_from((cells - UBig::ONE) >> scale).expect("the scale makes the bounds fit") + 1
        };
        let (columns, rows) = (pixels(&bounds.width), pixels(&bounds.height));
        View { x: bounds.x.clone(), y: bounds.y.clone(), scale, columns, rows }
    }

    /// The view with the same centre, give or take a pixel, but another size and scale.
    pub fn reframed(&self, columns: usize, rows: usize, scale: usize) -> View {
        let start = |start: &IBig, old: usize, new: usize| {
            start + (IBig::from(old / 2) << self.scale) - (IBig::from(new / 2) << scale)
        };
        let (x, y) = (start(&self.x, self.columns, columns), start(&self.y, self.rows, rows));
        View { x, y, scale, columns, rows }
    }

    pub fn holds(&self, bounds: &Bounds) -> bool {
        let [width, height] = [self.columns, self.rows].map(|pixels| UBig::from(pixels) << self.scale);
        let own = Bounds { x: self.x.clone(), y: self.y.clone(), width, height };
        own.hull(bounds) == own
    }

    /// The pixels, row by row.
    pub fn pixels(&self, pattern: &Pattern, budget: &Budget) -> Result<Vec<Pixel>, Fault> {
        let densities = pattern.density(&self.x, &self.y, self.scale, self.columns, self.rows, budget)?;
        let has_states = self.scale == 0 && pattern.rule().states() > 2;
        let pixel = |(index, density): (usize, f32)| {
            let cell = || pattern.cell(&(&self.x + index % self.columns), &(&self.y + index / self.columns));
            let state = if density > 0.0 && has_states { cell() } else { u8::from(density > 0.0) };
            Pixel { state, density }
        };
        Ok(densities.into_iter().enumerate().map(pixel).collect())
    }

    /// Such as "1:16", unless the view shows every cell.
    pub fn ratio(&self) -> Option<String> {
        match self.scale {
            0 => None,
            1..=20 => Some(format!("1:{}", 1 << self.scale)),
            scale => Some(format!("1:2^{scale}")),
        }
    }
}

/// A pattern's bounds; for an empty one, the cell at the origin.
pub(super) fn extent(pattern: &Pattern) -> Bounds {
    pattern.bounds().unwrap_or_else(origin)
}

fn origin() -> Bounds {
    Bounds { x: IBig::ZERO, y: IBig::ZERO, width: UBig::ONE, height: UBig::ONE }
}

/// The colour of a state, and how far it has faded where shades can be shown.
pub(super) fn state_tint(state: u8, rule: &Rule) -> (Tint, f32) {
    if let Some(colour) = rule.colour(state) {
        return (Tint::Rgb(colour), 0.0);
    }
    match (state, rule.kernel()) {
        (0 | 1, _) => (Tint::Blue, 0.0),
        // The cells that were once alive are only a backdrop.
        (2, _) if rule.is_history() => (Tint::Faint, 0.75),
        (_, Kernel::Table(_)) => (Tint::series(usize::from(state - 1) % STATE_COLOURS), 0.0),
        // The states that a dying cell goes through.
        _ => (Tint::Amber, 0.8 * f32::from(state - 1) / f32::from(rule.states() - 1)),
    }
}

/// The colour of empty cells, if the rule has colours of its own.
pub(super) fn background(rule: &Rule) -> Option<Tint> {
    let has_colours = (1..rule.states()).any(|state| rule.colour(state as u8).is_some());
    rule.colour(0).or(has_colours.then_some(GOLLY_BACKGROUND)).map(Tint::Rgb)
}

/// Such as "generation 4, 5 cells".
pub fn status(pattern: &Pattern) -> String {
    format!("generation {}, {}", short(pattern.generation()), counted(short(pattern.population()), "cell"))
}

/// Such as "3×3 at (1, 1), B3/S23", and the scale if the view has one.
pub(super) fn description(pattern: &Pattern, view: &View) -> String {
    let bounds = pattern.bounds().map(|Bounds { x, y, width, height }| {
        format!("{}×{} at ({}, {})", short(width), short(height), short(x), short(y))
    });
    let rule = truncated(&pattern.rule().to_string(), 40);
    let parts = [bounds, Some(rule), view.ratio().map(|ratio| format!("scale {ratio}"))];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
