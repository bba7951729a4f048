//! A pattern as squares, scaled down when there are too many.

use gardner_base::{Budget, Code, Fault};
use gardner_life::{Bounds, Pattern, Rule};

use super::MARGIN;
use crate::scene::{Colour, Font, MAX_SIDE, Mosaic, rounded_rect};
use crate::view::{self, Pixel, View, Window};
use crate::{Framing, GifWriter, PatternFrames, Scene, Tint, short};

/// The most squares across and down, and the points that they are spread over if they are few.
const SQUARES: [usize; 2] = [520, 400];
const AREA: [usize; 2] = [720, 560];
const MAX_PITCH: usize = 22;
/// The width that a caption needs.
const LEAST_WIDTH: usize = 240;
/// The most cells in an image whose `cell` is given.
const MAX_CELLS: usize = 1 << 24;

/// A pattern, scaled down if it is large.
pub fn pattern(pattern: &Pattern, framing: &Framing, budget: &Budget) -> Result<Scene, Fault> {
    Camera::new(framing, pattern.bounds().as_slice())?.scene(pattern, budget)
}

/// Each pattern through the same window.
pub fn pattern_scenes(patterns: &[Pattern], framing: &Framing, budget: &Budget) -> Result<Vec<Scene>, Fault> {
    let camera = Camera::new(framing, &patterns.iter().filter_map(Pattern::bounds).collect::<Vec<_>>())?;
    patterns.iter().map(|pattern| camera.scene(pattern, budget)).collect()
}

/// The frames must have an end.
pub fn pattern_gif(
    mut frames: PatternFrames,
    framing: &Framing,
    mut gif: GifWriter<'_>,
) -> Result<Vec<u8>, Fault> {
    let (last, budget) = (frames.last().unwrap_or(0), gif.budget);
    // Evolving twice is cheaper than keeping every frame until the window is known.
    let mut bounds = Vec::new();
    for frame in 0..=if framing.view.is_some() { 0 } else { last } {
        bounds.extend(frames.get(frame, budget)?.bounds());
    }
    let camera = Camera::new(framing, &bounds)?;
    for frame in 0..=last {
        budget.progress("drawing", Some(frame as f64 / (last + 1) as f64));
        gif.add(camera.scene(&frames.get(frame, budget)?, budget)?, frames.delay())?;
    }
    Ok(gif.finish())
}

/// For a viewer that draws cells itself, as `#rrggbb`: the rule's own background, and the colour of each state.
pub fn palette(rule: &Rule) -> (Option<String>, Vec<String>) {
    let ground = view::background(rule).map(Colour::from);
    let colour = |state| {
        let (tint, faded) = view::state_tint(state as u8, rule);
        Colour::from(tint).toward(ground.unwrap_or(Colour::PAPER), faded).to_string()
    };
    (ground.map(|ground| ground.to_string()), (0..rule.states()).map(colour).collect())
}

/// Draws patterns at one size and scale.
struct Camera {
    window: Window,
    view: View,
    /// The points from one square to the next.
    pitch: usize,
    has_exact_pixels: bool,
}

impl Camera {
    fn new(framing: &Framing, frames: &[Bounds]) -> Result<Camera, Fault> {
        let window = Window::new(framing, frames);
        let [columns, rows] = framing.cell.map_or(SQUARES, |cell| [MAX_SIDE / cell; 2]);
        let mut view = View::fit(&window.bounds, columns, rows);
        if let Some(cell) = framing.cell
            && (view.scale > 0 || view.columns * view.rows > MAX_CELLS)
        {
            let (width, height) = (short(&window.bounds.width), short(&window.bounds.height));
            let message = format!("{width}×{height} cells are too many to draw with `cell: {cell}`");
            return Err(Fault::new(Code::SizeLimit, message)
                .help("choose a part with `view:`, or leave `cell` out to have the picture scaled down"));
        }
        let pitch_for = |view: &View| {
            framing.cell.unwrap_or((AREA[0] / view.columns).min(AREA[1] / view.rows).clamp(2, MAX_PITCH))
        };
        if framing.view.is_none() {
            // Leave a little room around the pattern, and fill the width of the caption.
            view = view.reframed(view.columns + 2, view.rows + 2, view.scale);
            let columns = view.columns.max(LEAST_WIDTH.div_ceil(pitch_for(&view)));
            view = view.reframed(columns, view.rows, view.scale);
        }
        Ok(Camera { pitch: pitch_for(&view), window, view, has_exact_pixels: framing.cell.is_some() })
    }

    fn scene(&self, pattern: &Pattern, budget: &Budget) -> Result<Scene, Fault> {
        let (view, pitch) = (self.window.moved(&self.view, pattern), self.pitch);
        let gap = if pitch < 5 || view.scale > 0 { 0 } else { 1 + pitch / 16 };
        budget.reserve((view.columns * view.rows * 16) as u64)?;
        let own_ground = view::background(pattern.rule()).map(Colour::from);
        let ground = own_ground.unwrap_or(Colour::SHADE.toward(Colour::PAPER, 0.45));
        let pixels = view.pixels(pattern, budget)?;
        let densest = pixels.iter().map(|pixel| pixel.density).fold(0.0, f32::max);
        let colour = |Pixel { state, density }| {
            if state == 0 {
                return ground;
            }
            // There are few shades, so that files stay small, and even the faintest shows well.
            let thinness = ((1.0 - (density / densest).sqrt()) * 5.0).round() / 5.0;
            let (tint, faded) = view::state_tint(state, pattern.rule());
            Colour::from(tint).toward(ground, faded.max(thinness * 0.65))
        };
        let squares = pixels.into_iter().map(colour).map(Some).collect();
        let [across, down] = [view.columns, view.rows].map(|pixels| (pixels * pitch - gap) as f32);
        let width = across.max((LEAST_WIDTH - gap.min(LEAST_WIDTH)) as f32);
        let (status, description) = (view::status(pattern), view::description(pattern, &view));
        let mut scene =
            Scene::new(width + 2.0 * MARGIN, down + 40.0 + 2.0 * MARGIN, &format!("A pattern: {status}"));
        if let Some(ground) = own_ground {
            // Pale lines between dark cells would drown the pattern.
            let lines = ground.toward(Tint::Faint.into(), 0.25);
            scene.fill(rounded_rect([MARGIN; 2], [across, down], 0.0), lines);
        }
        scene.mosaic(Mosaic { corner: [MARGIN as usize; 2], pitch, gap, columns: view.columns, squares });
        scene.text_within(width, [MARGIN, MARGIN + down + 20.0], &status, Font::new(Tint::Ink, 14.0).bold());
        scene.text_within(width, [MARGIN, MARGIN + down + 39.0], &description, Font::new(Tint::Faint, 12.0));
        if self.has_exact_pixels {
            scene.use_exact_pixels();
        }
        Ok(scene)
    }
}
