//! A plot as lines over a light grid.

use super::{MARGIN, clipped, fitted};
use crate::picture::plot::Scale;
use crate::picture::scene::{Anchor, At, Colour, Font, Pen, polyline};
use crate::picture::{Plot, Scene, Tint};

const WIDTH: f32 = 720.0;
/// The height inside the axes.
const HEIGHT: f32 = 300.0;
/// A line with more points does not mark each.
const MAX_DOTS: usize = 40;
const MAX_NAMES: usize = 24;

pub(in crate::picture) fn plot(plot: &Plot) -> Scene {
    let scales = plot.scales([8, 6]);
    let font = Font::new(Tint::Faint, 12.0);
    let widest = |scale: &Scale| scale.ticks.iter().map(|(_, label)| font.width(label)).fold(0.0, f32::max);
    let left = (MARGIN + widest(&scales[1]) + 8.0).round();
    let width = (WIDTH - MARGIN - left - widest(&scales[0]) / 2.0).round();
    let title = plot.title.as_deref().map(clipped);
    let top = MARGIN + if title.is_some() { 40.0 } else { 6.0 };
    let legend = legend(plot, [left, top + HEIGHT + 46.0], font);
    let bottom = legend.last().map_or(top + HEIGHT + 18.0, |(_, [_, y], _)| *y);
    let mut scene = Scene::new(WIDTH, bottom + MARGIN, title.as_deref().unwrap_or("A plot"));
    if let Some(title) = &title {
        scene.text(
            [MARGIN, MARGIN + 8.0],
            title,
            fitted(Font::new(Tint::Ink, 17.0).bold(), title, WIDTH - 2.0 * MARGIN),
        );
    }
    let outline = |index: usize| -> Vec<At> {
        plot.series[index]
            .outline(&scales, width, HEIGHT)
            .into_iter()
            .map(|[x, y]| [left + x, top + y])
            .collect()
    };
    // Only a line that goes from left to right over zero has an area under it that means something.
    if let [only] = &plot.series[..]
        && only.points.is_sorted_by_key(|point| point[0])
        && scales[1].ticks.first().is_some_and(|(lowest, _)| *lowest == 0.0)
    {
        let mut area = outline(0);
        let feet = [area.last(), area.first()].map(|end| end.map(|&[x, _]| [x, top + HEIGHT]));
        area.extend(feet.into_iter().flatten());
        scene.fill(polyline(&area), Colour::PAPER.toward(Tint::Blue.into(), 0.1));
    }
    axes(&mut scene, &scales, [left, top], width, font);
    for (index, series) in plot.series.iter().enumerate() {
        let points = outline(index);
        scene.line(&points, Pen::new(Tint::nth(index), if points.len() > 400 { 1.3 } else { 2.0 }));
        if series.points.len() <= MAX_DOTS || points.len() == 1 {
            points.into_iter().for_each(|point| scene.disc(point, 3.2, Tint::nth(index)));
        }
    }
    for (tint, [x, y], name) in legend {
        scene.line(&[[x, y], [x + 16.0, y]], Pen::new(tint, 3.0));
        scene.text([x + 23.0, y], &name, Font::new(Tint::Ink, font.size));
    }
    scene
}

fn axes(scene: &mut Scene, [across, up]: &[Scale; 2], [left, top]: At, width: f32, font: Font) {
    let (right, bottom) = (left + width, top + HEIGHT + 0.5);
    for (value, label) in &up.ticks {
        let y = (top + (1.0 - up.part(*value)) * HEIGHT).round() + 0.5;
        scene.line(&[[left, y], [right, y]], Pen::new(Colour::SHADE, 1.0));
        scene.text([left - 8.0, y], label, font.anchored(Anchor::End));
    }
    scene.line(&[[left, bottom], [right, bottom]], Pen::new(Tint::Faint, 1.0));
    let mut free = 0.0;
    for (value, label) in &across.ticks {
        let (x, half) = ((left + across.part(*value) * width).round() + 0.5, font.width(label) / 2.0);
        if x - half >= free {
            scene.line(&[[x, bottom], [x, bottom + 5.0]], Pen::new(Tint::Faint, 1.0));
            scene.text([x, bottom + 17.0], label, font.anchored(Anchor::Middle));
            free = x + half + 8.0;
        }
    }
}

/// The colour, place and name of each named line, flowing into rows.
fn legend(plot: &Plot, start: At, font: Font) -> Vec<(Tint, At, String)> {
    let [mut x, mut y] = start;
    let names = plot.series.iter().take(MAX_NAMES).filter_map(|series| series.name.as_deref());
    let place = |(index, name): (usize, String)| {
        let width = font.width(&name) + 44.0;
        if x > start[0] && x + width > WIDTH {
            (x, y) = (start[0], y + 20.0);
        }
        x += width;
        (Tint::nth(index), [x - width, y], name)
    };
    names.map(clipped).enumerate().map(place).collect()
}
