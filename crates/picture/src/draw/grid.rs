//! A grid as pieces in a tray.

use tiny_skia::PathBuilder;

use super::MARGIN;
use crate::grid::Piece;
use crate::scene::{Colour, Font, Mosaic, rounded_rect};
use crate::{Grid, Scene, Tint};

/// The side that a large grid is drawn at, in points.
const SIDE: usize = 600;
/// A grid with a longer side is only coloured squares.
const MAX_NAMED: usize = 60;

pub(crate) fn grid(grid: &Grid) -> Scene {
    let side = grid.width.max(grid.height);
    let title = format!("A grid of {}×{} cells", grid.width, grid.height);
    if side > MAX_NAMED {
        return squares(grid, &title);
    }
    let pitch = (SIDE / side).clamp(18, 60) as f32;
    let rim = (pitch / 12.0).round();
    let [width, height] = [grid.width, grid.height].map(|cells| cells as f32 * pitch + 2.0 * rim);
    let mut scene = Scene::new(width + 2.0 * MARGIN, height + 2.0 * MARGIN, &title);
    scene.fill(rounded_rect([MARGIN; 2], [width, height], pitch / 4.0), Colour::SHADE);
    for piece in grid.pieces() {
        draw_piece(&mut scene, grid, &piece, MARGIN + rim, pitch);
    }
    scene
}

/// The piece is the union of round rectangles of up to 2×2 cells, which overlap to hide the gaps inside it.
fn draw_piece(scene: &mut Scene, grid: &Grid, piece: &Piece, origin: f32, pitch: f32) {
    let (gap, depth) = ((pitch / 24.0).round(), (pitch / 20.0).round());
    let face = Colour::from(piece.tint).toward(Colour::PAPER, 0.4);
    for (colour, lift) in [(face.toward(Tint::Ink.into(), 0.4), 0.0), (face, depth)] {
        let mut union = PathBuilder::new();
        for &[x, y] in &piece.cells {
            let covers = |&[columns, rows]: &[usize; 2]| {
                (0..columns * rows)
                    .all(|cell| grid.at(x + cell % columns, y + cell / columns) == grid.at(x, y))
            };
            let sizes = if covers(&[2, 2]) { &[[2, 2]][..] } else { &[[2, 1], [1, 2], [1, 1]] };
            for size in sizes.iter().filter(|size| covers(size)) {
                let [width, height] = size.map(|cells| cells as f32 * pitch - 2.0 * gap);
                let corner = [x, y].map(|cell| origin + cell as f32 * pitch + gap);
                rounded_rect(corner, [width, height - lift], pitch / 5.0)
                    .inspect(|path| union.push_path(path));
            }
        }
        scene.fill(union.finish(), colour);
    }
    let [x, y] = piece.centre().map(|halves| origin + (halves + 1) as f32 * pitch / 2.0);
    let font = Font::new(Tint::Ink, pitch * 0.4).bold().centred();
    scene.text_within(pitch * 0.9, [x, y - depth / 2.0], &piece.name, font);
}

fn squares(grid: &Grid, title: &str) -> Scene {
    let side = grid.width.max(grid.height);
    let (pitch, stride) = ((SIDE / side).max(1), side.div_ceil(2 * SIDE));
    let [columns, rows] = [grid.width, grid.height].map(|cells| cells.div_ceil(stride));
    let colour = |square: usize| {
        let name = grid.at(square % columns * stride, square / columns * stride);
        Some(name.map_or(Colour::SHADE, |name| grid.tint(name).into()))
    };
    let [width, height] = [columns, rows].map(|squares| (squares * pitch) as f32 + 2.0 * MARGIN);
    let mut scene = Scene::new(width, height, title);
    let squares = (0..columns * rows).map(colour).collect();
    scene.mosaic(Mosaic { corner: [MARGIN as usize; 2], pitch, gap: 0, columns, squares });
    scene
}
