//! A plot as lines, points or upright bars over a light grid.

use super::bars::named_bars;
use super::legend::{WIDTH, label_font, page, title_height};
use super::marker::marker;
use super::{MARGIN, truncated};
use crate::scale::Scale;
use crate::scene::{Anchor, At, Colour, Font, Pen, polyline, rounded_rect};
use crate::{Plot, PlotKind, Scene, Series, Tint};

/// The height inside the axes.
const HEIGHT: f32 = 300.0;
/// The height that the label of an axis takes.
const LABEL: f32 = 24.0;
/// A line with more points does not mark each.
const MAX_DOTS: usize = 40;
/// Among several series, a long one has about this many marks.
const SPARSE_MARKS: usize = 6;

pub(crate) fn plot(plot: &Plot) -> Scene {
    if let PlotKind::NamedBar(names) = &plot.kind {
        return named_bars(plot, names);
    }
    let scales = plot.scales([8, 6]);
    let font = Font::new(Tint::Faint, 12.0);
    let widest = |scale: &Scale| scale.ticks.iter().map(|(_, label)| font.width(label)).fold(0.0, f32::max);
    let left = (MARGIN + widest(&scales[1]) + 8.0).round();
    let width = (WIDTH - MARGIN - left - widest(&scales[0]) / 2.0).round();
    let [x_label, y_label] = plot.axes.each_ref().map(|axis| axis.label.as_deref().map(truncated));
    let top = MARGIN + 6.0 + title_height(plot) + if y_label.is_some() { LABEL } else { 0.0 };
    let bottom = top + HEIGHT + 18.0 + if x_label.is_some() { LABEL } else { 0.0 };
    let mut scene = page(plot, [left, bottom]);
    if let Some(label) = &x_label {
        scene.text_within(width, [left + width / 2.0, bottom], label, label_font().centred());
    }
    if let Some(label) = &y_label {
        scene.text_within(width, [MARGIN, top - LABEL], label, label_font());
    }
    if plot.kind == PlotKind::Line {
        lines(&mut scene, plot, &scales, [left, top], width, font);
        return scene;
    }
    axes(&mut scene, &scales, [left, top], width, font);
    if plot.kind == PlotKind::Scatter {
        let radius = (5.0 - libm::log10f(plot.points().count() as f32 + 1.0) * 0.7).clamp(1.5, 4.2);
        for (index, series) in plot.series.iter().enumerate() {
            for [x, y] in series.spots(&scales, width, HEIGHT) {
                marker(&mut scene, [left + x, top + y], radius, index);
            }
        }
        return scene;
    }
    for (index, bars) in plot.bars(&scales, width, HEIGHT).into_iter().enumerate() {
        for &[x, y, right, foot] in &bars {
            let size = [(right - x).max(1.0), (foot - y).max(1.0)];
            scene.fill(rounded_rect([left + x, top + y.min(HEIGHT - 1.0)], size, 0.0), Tint::series(index));
        }
        for &[x, y, right, _] in marked(&bars, index, plot).filter(|_| plot.series.len() > 1) {
            marker(&mut scene, [left + x.midpoint(right), top + y - 8.0], 3.2, index);
        }
    }
    scene
}

/// The points of a series that get its mark: all of a few, and otherwise a sample that avoids the other series'.
fn marked<'a, T>(points: &'a [T], series: usize, plot: &Plot) -> impl Iterator<Item = &'a T> + use<'a, T> {
    let is_few = plot.series[series].points.len() <= MAX_DOTS || points.len() == 1;
    let stride = if is_few { 1 } else { points.len().div_ceil(SPARSE_MARKS).max(1) };
    let count = if is_few || plot.series.len() > 1 { points.len() } else { 0 };
    points[..count].iter().skip(stride * series / plot.series.len()).step_by(stride)
}

fn lines(scene: &mut Scene, plot: &Plot, scales: &[Scale; 2], [left, top]: At, width: f32, font: Font) {
    let outline = |series: &Series| series.outline(scales, width, HEIGHT).into_iter();
    let outlines: Vec<Vec<At>> =
        plot.series.iter().map(|it| outline(it).map(|[x, y]| [left + x, top + y]).collect()).collect();
    // Only a line that goes from left to right over zero has an area under it that means something.
    if let [only] = &plot.series[..]
        && only.points.is_sorted_by_key(|point| point[0])
        && scales[1].ticks.first().is_some_and(|(_, lowest)| lowest == "0")
    {
        let mut area = outlines[0].clone();
        let feet = [area.last(), area.first()].map(|end| end.map(|&[x, _]| [x, top + HEIGHT]));
        area.extend(feet.into_iter().flatten());
        scene.fill(polyline(&area), Colour::PAPER.toward(Tint::Blue.into(), 0.1));
    }
    axes(scene, scales, [left, top], width, font);
    for (index, points) in outlines.iter().enumerate() {
        scene.line(points, Pen::new(Tint::series(index), if points.len() > 400 { 1.3 } else { 2.0 }));
    }
    let radius = if outlines.len() > 1 { 3.8 } else { 3.2 };
    for (index, points) in outlines.iter().enumerate() {
        marked(points, index, plot).for_each(|&point| marker(scene, point, radius, index));
    }
}

fn axes(scene: &mut Scene, [across, up]: &[Scale; 2], [left, top]: At, width: f32, font: Font) {
    let (right, bottom) = (left + width, top + HEIGHT + 0.5);
    for (part, label) in &up.ticks {
        let y = (top + (1.0 - part) * HEIGHT).round() + 0.5;
        scene.line(&[[left, y], [right, y]], Pen::new(Colour::SHADE, 1.0));
        scene.text([left - 8.0, y], label, font.anchored(Anchor::End));
    }
    scene.line(&[[left, bottom], [right, bottom]], Pen::new(Tint::Faint, 1.0));
    let mut free = 0.0;
    for (part, label) in &across.ticks {
        let (x, half) = ((left + part * width).round() + 0.5, font.width(label) / 2.0);
        if x - half >= free {
            scene.line(&[[x, bottom], [x, bottom + 5.0]], Pen::new(Tint::Faint, 1.0));
            scene.text([x, bottom + 17.0], label, font.centred());
            free = x + half + 8.0;
        }
    }
}
