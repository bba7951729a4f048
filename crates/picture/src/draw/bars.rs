//! Counts by name as horizontal bars, so that long names stay readable.

use super::legend::{WIDTH, label_font, page, title_height};
use super::marker::marker;
use super::{MARGIN, SLACK};
use crate::plot::NamedBar;
use crate::scene::{Anchor, Colour, Font, Pen, rounded_rect};
use crate::{Plot, Scene, Tint, truncated};

/// The height of a bar, and of the space before the bars of the next name.
const BAR: f32 = 16.0;
const GAP: f32 = 7.0;
/// The most characters of a name, and the most points that it may take.
const MAX_NAME: usize = 40;
const MAX_NAME_WIDTH: f32 = 280.0;

pub(super) fn named_bars(plot: &Plot, names: &[String]) -> Scene {
    let ((bars, note), [_, scale]) = (plot.named_bars(), plot.scales([1, 6]));
    let (font, faint) = (Font::new(Tint::Ink, 12.0), Font::new(Tint::Faint, 12.0));
    let name = |bar: &NamedBar| truncated(&names[bar.name], MAX_NAME);
    let [x_label, y_label] = plot.axes.each_ref().map(|axis| axis.label.as_deref().map(super::truncated));
    let name_width =
        (bars.iter().map(|bar| font.width(&name(bar))).fold(20.0, f32::max) * SLACK).min(MAX_NAME_WIDTH);
    let left = (MARGIN + name_width + 10.0).round();
    let mark = if plot.series.len() > 1 { 14.0 } else { 0.0 };
    let label_width = bars.iter().map(|bar| font.width(&bar.label())).fold(10.0, f32::max);
    let width = (WIDTH - MARGIN - left - label_width - 8.0 - mark).round();
    let top = MARGIN + title_height(plot) + if x_label.is_some() { 20.0 } else { 0.0 };
    let groups: Vec<&[NamedBar]> = bars.chunk_by(|a, b| a.name == b.name).collect();
    let foot = top + bars.len() as f32 * BAR + (groups.len() + 1) as f32 * GAP;
    let captions = [y_label.map(|label| (label, label_font())), note.map(|note| (note, faint))];
    let captions: Vec<_> = captions.into_iter().flatten().collect();
    let mut scene = page(plot, [left, foot + 14.0 + 22.0 * captions.len() as f32]);

    let mut free = 0.0;
    for (part, label) in &scale.ticks {
        let (x, half) = ((left + part * width).round() + 0.5, faint.width(label) / 2.0);
        scene.line(&[[x, top], [x, foot]], Pen::new(Colour::SHADE, 1.0));
        if x - half >= free {
            scene.text([x, foot + 14.0], label, faint.centred());
            free = x + half + 8.0;
        }
    }
    if let Some(label) = &x_label {
        scene.text_within(WIDTH - 2.0 * MARGIN, [MARGIN, top - 12.0], label, label_font());
    }
    for (line, (text, font)) in (1u8..).zip(captions) {
        let at = [left + width / 2.0, foot + 14.0 + 22.0 * f32::from(line)];
        scene.text_within(width, at, &text, font.centred());
    }
    let mut y = top;
    for group in groups {
        y += GAP;
        let at = [left - 8.0, y + group.len() as f32 * BAR / 2.0];
        scene.text_within(name_width, at, &name(&group[0]), font.anchored(Anchor::End));
        for bar in group {
            let [zero, end] = [0.0, bar.value].map(|value| left + scale.part(value) * width);
            let length = (end - zero).abs().max(f32::from(bar.value != 0.0));
            scene.fill(rounded_rect([zero.min(end), y], [length, BAR - 1.0], 0.0), Tint::series(bar.series));
            if mark > 0.0 {
                marker(&mut scene, [zero.max(end) + 10.0, y + BAR / 2.0 - 0.5], 3.8, bar.series);
            }
            scene.text([zero.max(end) + 6.0 + mark, y + BAR / 2.0 - 0.5], &bar.label(), font);
            y += BAR;
        }
    }
    scene
}
