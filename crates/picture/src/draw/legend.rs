//! What all plots share: their width, their title and the key to their series.

use super::marker::marker;
use super::{MARGIN, truncated};
use crate::scene::{At, Font, Pen};
use crate::{Plot, PlotKind, Scene, Tint};

pub(super) const WIDTH: f32 = 720.0;
const MAX_NAMES: usize = 24;

pub(super) fn label_font() -> Font {
    Font::new(Tint::Ink, 13.0)
}

/// The height that the title takes.
pub(super) fn title_height(plot: &Plot) -> f32 {
    if plot.title.is_some() { 34.0 } else { 0.0 }
}

/// A scene with the plot's title at the top, and its legend from `left` under a chart that ends at `bottom`.
pub(super) fn page(plot: &Plot, [left, bottom]: At) -> Scene {
    let (title, font) = (plot.title.as_deref().map(truncated), Font::new(Tint::Ink, 12.0));
    let legend = legend(plot, [left, bottom + 28.0], font);
    let bottom = legend.last().map_or(bottom, |(_, [_, y], _)| *y);
    let mut scene = Scene::new(WIDTH, bottom + MARGIN, title.as_deref().unwrap_or("A plot"));
    if let Some(title) = &title {
        let font = Font::new(Tint::Ink, 17.0).bold();
        scene.text_within(WIDTH - 2.0 * MARGIN, [MARGIN, MARGIN + 8.0], title, font);
    }
    for (series, [x, y], name) in legend {
        if series < MAX_NAMES {
            if plot.kind == PlotKind::Line {
                scene.line(&[[x - 2.0, y], [x + 18.0, y]], Pen::new(Tint::series(series), 2.0));
            }
            marker(&mut scene, [x + 8.0, y], 4.2, series);
        }
        scene.text([x + 23.0, y], &name, font);
    }
    scene
}

/// The index, place and name of each named series, flowing into rows. Past [`MAX_NAMES`], one entry counts the rest.
fn legend(plot: &Plot, start: At, font: Font) -> Vec<(usize, At, String)> {
    let [mut x, mut y] = start;
    let names = plot.series.iter().filter_map(|series| series.name.as_deref());
    let more = names.clone().count().saturating_sub(MAX_NAMES);
    let rest = (more > 0).then(|| format!("and {more} more"));
    let place = |(index, name): (usize, String)| {
        let width = font.width(&name) + 44.0;
        if x > start[0] && x + width > WIDTH {
            (x, y) = (start[0], y + 20.0);
        }
        x += width;
        (index, [x - width, y], name)
    };
    names.take(MAX_NAMES).map(truncated).chain(rest).enumerate().map(place).collect()
}
