//! A board as tiles in a tray: blue at home, amber elsewhere.

use gardner_base::Fault;
use gardner_puzzle::{Board, Move};

use super::{CLOSING, MARGIN, OPENING};
use crate::scene::{At, Colour, Font, Mosaic, rounded_rect};
use crate::{GifWriter, Scene, Tint};

/// The side that a large board is drawn at, in points.
const SIDE: usize = 600;
/// A board with a longer side has no numbers: each tile has the colour of its home.
const MAX_NUMBERED: usize = 40;
/// A longer solution shows only some of its moves.
const MAX_FRAMES: usize = 400;
/// The positions of a tile in mid-slide, and the most moves for which they are shown.
const TWEEN: [f32; 3] = [0.15, 0.5, 0.85];
const MAX_TWEENED: usize = 200;

/// A tile on its way into the blank.
#[derive(Clone, Copy)]
struct Slide {
    cell: usize,
    part: f32,
}

/// What the colours of the tiles show.
#[derive(Clone, Copy)]
pub enum Colouring<'a> {
    /// Whether each is in its place in a goal, which by default is the usual one.
    Goal(Option<&'a Board>),
    /// Nothing, so that an exercise gives no hint.
    Plain,
}

/// A board in its tray.
pub fn board(board: &Board, colouring: Colouring<'_>) -> Scene {
    scene(board, colouring, None, None)
}

/// The moves must be legal.
pub fn board_gif(
    start: &Board,
    colouring: Colouring<'_>,
    moves: &[Move],
    mut gif: GifWriter<'_>,
) -> Result<Vec<u8>, Fault> {
    let caption = |made: usize| format!("move {made} of {}", moves.len());
    let stride = moves.len().div_ceil(MAX_FRAMES).max(1);
    let tween = if moves.len() <= MAX_TWEENED { &TWEEN[..] } else { &[] };
    let mut board = start.clone();
    gif.add(scene(&board, colouring, None, Some(&caption(0))), OPENING)?;
    for (made, &step) in (1..).zip(moves) {
        let cell = board.blank();
        let is_legal = board.slide(step);
        debug_assert!(is_legal);
        for &part in tween {
            let slide = Slide { cell, part: 1.0 - part };
            gif.add(scene(&board, colouring, Some(slide), Some(&caption(made))), 3)?;
        }
        if made % stride == 0 || made == moves.len() {
            gif.budget.progress("drawing", Some(made as f64 / moves.len() as f64));
            let pause = if tween.is_empty() { 6 } else { 18 };
            let delay = if made == moves.len() { CLOSING } else { pause };
            gif.add(scene(&board, colouring, None, Some(&caption(made))), delay)?;
        }
    }
    Ok(gif.finish())
}

fn scene(board: &Board, colouring: Colouring<'_>, slide: Option<Slide>, caption: Option<&str>) -> Scene {
    let side = board.width().max(board.height());
    let mosaic = (side > MAX_NUMBERED).then(|| mosaic(board, colouring));
    let pitch = (SIDE / side).clamp(28, 68) as f32;
    let rim = (pitch / 12.0).round();
    let [width, height] = match &mosaic {
        Some(Mosaic { columns, squares, pitch, .. }) => {
            [*columns, squares.len() / columns].map(|n| (n * pitch) as f32)
        }
        None => [board.width(), board.height()].map(|tiles| tiles as f32 * pitch + 2.0 * rim),
    };
    let title = format!("A sliding puzzle of {}×{} cells", board.width(), board.height());
    let below = if caption.is_some() { 22.0 } else { 0.0 };
    let mut scene = Scene::new(width + 2.0 * MARGIN, height + below + 2.0 * MARGIN, &title);
    if let Some(mosaic) = mosaic {
        scene.mosaic(mosaic);
    } else {
        scene.fill(rounded_rect([MARGIN, MARGIN], [width, height], pitch / 4.0), Colour::SHADE);
        let corner = |cell: usize| {
            [cell % board.width(), cell / board.width()].map(|n| MARGIN + rim + n as f32 * pitch)
        };
        for (cell, &number) in board.tiles().iter().enumerate().filter(|&(_, &number)| number != 0) {
            let part = slide.filter(|slide| slide.cell == cell).map_or(0.0, |slide| slide.part);
            let at =
                [0, 1].map(|axis| corner(cell)[axis] * (1.0 - part) + corner(board.blank())[axis] * part);
            let colours = match colouring {
                Colouring::Plain => (Colour::PAPER, Tint::Ink.into()),
                Colouring::Goal(goal) if board.is_home(cell, goal) && part == 0.0 => {
                    (Tint::Blue.into(), Colour::PAPER)
                }
                Colouring::Goal(_) => {
                    (Colour::from(Tint::Amber).toward(Colour::PAPER, 0.3), Tint::Ink.into())
                }
            };
            tile(&mut scene, at, pitch, number, colours);
        }
    }
    if let Some(caption) = caption {
        let at = [MARGIN + width / 2.0, MARGIN + height + 22.0];
        scene.text_within(width + MARGIN, at, caption, Font::new(Tint::Faint, 14.0).centred());
    }
    scene
}

fn tile(scene: &mut Scene, [x, y]: At, pitch: f32, number: u32, (face, figures): (Colour, Colour)) {
    let (gap, depth) = ((pitch / 24.0).round(), (pitch / 20.0).round());
    let size = pitch - 2.0 * gap;
    for (colour, lift) in [(face.toward(Tint::Ink.into(), 0.35), 0.0), (face, depth)] {
        scene.fill(rounded_rect([x + gap, y + gap], [size, size - lift], size / 5.0), colour);
    }
    let font = Font::new(figures, pitch * 0.4).bold().centred();
    scene.text_within(size * 0.95, [x + pitch / 2.0, y + (pitch - depth) / 2.0], &number.to_string(), font);
}

fn mosaic(board: &Board, colouring: Colouring<'_>) -> Mosaic {
    const SHADES: usize = 10;
    let (width, height) = (board.width(), board.height());
    let stride = width.max(height).div_ceil(SIDE);
    let [blue, teal, red, amber] = [Tint::Blue, Tint::Teal, Tint::Red, Tint::Amber].map(Colour::from);
    let homes = if let Colouring::Goal(goal) = colouring { Some(goal.map(Board::cells)) } else { None };
    let colour = |&tile: &u32| {
        let usual = (tile as usize).checked_sub(1)?;
        let Some(homes) = &homes else { return Some(Colour::SHADE) };
        let home = homes.as_ref().map_or(usual, |homes| homes[tile as usize] as usize);
        let part = |place: usize, size: usize| (place * SHADES / size) as f32 / (SHADES - 1) as f32;
        let (across, down) = (part(home % width, width), part(home / width, height));
        Some(blue.toward(teal, across).toward(red.toward(amber, across), down))
    };
    let squares = board.tiles().chunks(width).step_by(stride).flat_map(|row| row.iter().step_by(stride));
    let (pitch, columns) = ((SIDE / width.max(height)).max(1), width.div_ceil(stride));
    Mosaic { corner: [MARGIN as usize; 2], pitch, gap: 0, columns, squares: squares.map(colour).collect() }
}
