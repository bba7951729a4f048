//! The marks that tell a plot's series apart when there is no colour.

use std::f32::consts::TAU;

use crate::scene::{At, Colour, Pen, polyline};
use crate::{Scene, Tint};

/// For each filled shape and its hollow twin: the number of corners, the turn of the first, and the size that
/// makes it look as large as the others. A plus and a cross come after them.
const POLYGONS: [(u8, f32, f32); 5] =
    [(16, 0.0, 1.0), (4, 0.125, 1.25), (3, 0.75, 1.4), (4, 0.0, 1.35), (3, 0.25, 1.4)];

/// Draws the mark of a series. They are in the same order as the keys of a plot in text.
pub(super) fn marker(scene: &mut Scene, [x, y]: At, radius: f32, series: usize) {
    let (tint, shape) = (Tint::series(series), series % Tint::DISTINCT);
    let pen = Pen::new(tint, (radius * 0.4).max(1.0));
    let corner = |turn: f32, size: f32| {
        [x + libm::cosf(turn * TAU) * radius * size, y + libm::sinf(turn * TAU) * radius * size]
    };
    match POLYGONS.get(shape / 2) {
        _ if shape == 0 => scene.disc([x, y], radius, tint),
        Some(&(corners, first, size)) => {
            let turns = (0..=corners).map(|index| first + f32::from(index) / f32::from(corners));
            let outline: Vec<At> = turns.map(|turn| corner(turn, size)).collect();
            if shape % 2 == 0 {
                scene.fill(polyline(&outline), tint);
            } else {
                scene.fill(polyline(&outline), Colour::PAPER);
                scene.line(&outline, pen);
            }
        }
        None => {
            for turn in [0.0, 0.25].map(|turn| turn + (shape % 2) as f32 / 8.0) {
                scene.line(&[corner(turn, 1.4), corner(turn + 0.5, 1.4)], pen);
            }
        }
    }
}
