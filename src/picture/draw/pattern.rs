//! A pattern as squares, scaled down when there are too many.

use dashu_int::UBig;

use super::{MARGIN, fitted};
use crate::life::{Bounds, Pattern};
use crate::picture::scene::{Colour, Font, Mosaic};
use crate::picture::view::{self, Pixel, View};
use crate::picture::{Film, Scene, Tint};
use crate::{Budget, Fault};

/// The most squares across and down, and the points that they are spread over if they are few.
const SQUARES: [usize; 2] = [520, 400];
const AREA: [usize; 2] = [720, 560];
const MAX_PITCH: usize = 22;
/// The width that a caption needs.
const LEAST_WIDTH: usize = 240;
const FRAME_DELAY: u16 = 7;

pub(crate) fn pattern(pattern: &Pattern, budget: &Budget) -> Result<Scene, Fault> {
    scene(pattern, &framing(&view::extent(pattern)), budget)
}

/// A frame for the pattern and one for every `step` generations after it, up to `generations`.
pub(crate) fn pattern_film(
    start: &Pattern,
    generations: &UBig,
    step: &UBig,
    budget: &Budget,
) -> Result<Vec<u8>, Fault> {
    // Evolving twice is cheaper than keeping every frame until the view is known.
    let play = |show: &mut dyn FnMut(&Pattern) -> Result<(), Fault>| {
        let (mut pattern, mut left) = (start.clone(), generations.clone());
        show(&pattern)?;
        while !left.is_zero() {
            let stride = step.min(&left).clone();
            pattern = pattern.evolve(&stride, budget)?;
            left -= stride;
            show(&pattern)?;
        }
        Ok::<(), Fault>(())
    };
    let (mut bounds, mut frames) = (view::extent(start), 0.0);
    play(&mut |pattern| {
        bounds = pattern.bounds().map_or(bounds.clone(), |own| view::union(&bounds, &own));
        frames += 1.0;
        Ok(())
    })?;
    let (view, mut film, mut done) = (framing(&bounds), Film::new(budget), 0.0);
    play(&mut |pattern| {
        done += 1.0;
        budget.progress("drawing", Some(done / frames));
        film.add(&scene(pattern, &view, budget)?, FRAME_DELAY)
    })?;
    Ok(film.finish())
}

/// A view of the bounds with a little room around them, and wide enough for the caption.
fn framing(bounds: &Bounds) -> View {
    let view = View::fit(bounds, SQUARES[0], SQUARES[1]);
    let view = view.reframed(view.columns + 2, view.rows + 2, view.scale);
    view.reframed(view.columns.max(LEAST_WIDTH.div_ceil(pitch(&view))), view.rows, view.scale)
}

fn pitch(view: &View) -> usize {
    (AREA[0] / view.columns).min(AREA[1] / view.rows).clamp(2, MAX_PITCH)
}

fn scene(pattern: &Pattern, view: &View, budget: &Budget) -> Result<Scene, Fault> {
    let pitch = pitch(view);
    let gap = if pitch < 5 || view.scale > 0 { 0 } else { 1 + pitch / 16 };
    let ground = Colour::SHADE.toward(Colour::PAPER, 0.45);
    let pixels = view.pixels(pattern, budget)?;
    let densest = pixels.iter().map(|pixel| pixel.density).fold(0.0, f32::max);
    let colour = |Pixel { state, density }| {
        if state == 0 {
            return ground;
        }
        // There are few shades, so that files stay small, and even the faintest shows well.
        let thinness = ((1.0 - (density / densest).sqrt()) * 5.0).round() / 5.0;
        let (tint, faded) = view::look(state, pattern.rule());
        Colour::from(tint).toward(ground, faded.max(thinness * 0.65))
    };
    let squares = pixels.into_iter().map(colour).map(Some).collect();
    let [width, height] = [view.columns, view.rows].map(|pixels| (pixels * pitch - gap) as f32);
    let (status, whereabouts) = (view::status(pattern), view::whereabouts(pattern, view));
    let mut scene =
        Scene::new(width + 2.0 * MARGIN, height + 40.0 + 2.0 * MARGIN, &format!("A pattern: {status}"));
    scene.mosaic(Mosaic { corner: [MARGIN as usize; 2], pitch, gap, columns: view.columns, squares });
    scene.text(
        [MARGIN, MARGIN + height + 20.0],
        &status,
        fitted(Font::new(Tint::Ink, 14.0).bold(), &status, width),
    );
    scene.text(
        [MARGIN, MARGIN + height + 39.0],
        &whereabouts,
        fitted(Font::new(Tint::Faint, 12.0), &whereabouts, width),
    );
    Ok(scene)
}
