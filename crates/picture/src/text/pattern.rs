//! A pattern as text. Without colour, a small two-state one reads back as the same shape.

use gardner_base::{Budget, Fault};
use gardner_life::{Bounds, Pattern};

use super::canvas::Canvas;
use super::painted;
use crate::view::{self, Pixel, View};
use crate::{Style, Tint};

/// The most lines of a printed pattern.
const MAX_LINES: usize = 40;

/// How pixels become characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Glyphs {
    /// `.` and `O`, or a letter for each state.
    Letters,
    /// Two columns each, which makes a square.
    Squares,
    /// Two to a character, one above the other.
    Halves,
    /// Eight to a character.
    Braille,
}

impl Glyphs {
    /// The ways that suit a style, the largest first.
    pub fn choices(style: Style) -> &'static [Glyphs] {
        if style.colour {
            &[Glyphs::Squares, Glyphs::Halves, Glyphs::Braille]
        } else {
            &[Glyphs::Letters, Glyphs::Braille]
        }
    }

    /// The columns and rows of pixels that fit in so many columns and lines of text.
    pub fn capacity(self, columns: usize, lines: usize) -> (usize, usize) {
        let (columns, rows) = match self {
            Glyphs::Letters => (columns, lines),
            Glyphs::Squares => (columns / 2, lines),
            Glyphs::Halves => (columns, lines * 2),
            Glyphs::Braille => (columns * 2, lines * 4),
        };
        (columns.max(1), rows.max(1))
    }

    /// The largest way to show every cell of some bounds, or else Braille scaled down.
    pub fn fit(bounds: &Bounds, style: Style, lines: usize) -> (Glyphs, View) {
        let view = |glyphs: Glyphs| {
            let (columns, rows) = glyphs.capacity(style.width, lines);
            (glyphs, View::fit(bounds, columns, rows))
        };
        let whole =
            Glyphs::choices(style).iter().map(|&glyphs| view(glyphs)).find(|(_, view)| view.scale == 0);
        whole.unwrap_or_else(|| view(Glyphs::Braille))
    }
}

/// A pattern, scaled down if it is wider than the style allows.
pub fn pattern(pattern: &Pattern, style: Style, budget: &Budget) -> Result<String, Fault> {
    let (glyphs, view) = Glyphs::fit(&view::extent(pattern), style, MAX_LINES);
    window(pattern, &view, glyphs, style, budget)
}

/// A view of a pattern, over a caption.
pub(crate) fn window(
    pattern: &Pattern,
    view: &View,
    glyphs: Glyphs,
    style: Style,
    budget: &Budget,
) -> Result<String, Fault> {
    let pixels = view.pixels(pattern, budget)?;
    let state_at = |x: usize, y: usize| pixels.get(y * view.columns + x).map_or(0, |pixel| pixel.state);
    let tint_of = |state: u8| view::state_tint(state, pattern.rule()).0;
    let mut canvas = Canvas::default();
    canvas.extend(view.rows.div_ceil(glyphs.capacity(1, 1).1));
    for (index, &Pixel { state, .. }) in pixels.iter().enumerate() {
        let (x, y, tint) = (index % view.columns, index / view.columns, tint_of(state));
        match (glyphs, state) {
            (Glyphs::Letters, _) => canvas.put(x, y, letter(state, pattern.rule().states()), Tint::Ink),
            (Glyphs::Squares, 0) => canvas.write(2 * x, y, "· ", Tint::Faint),
            (_, 0) => {}
            (Glyphs::Squares, _) => canvas.write(2 * x, y, "██", tint),
            (Glyphs::Halves, _) if state_at(x, y ^ 1) == 0 => canvas.put(x, y / 2, ['▀', '▄'][y % 2], tint),
            // A character has one colour, and the lower state is the livelier.
            (Glyphs::Halves, _) => canvas.put(x, y / 2, '█', tint_of(state.min(state_at(x, y ^ 1)))),
            (Glyphs::Braille, _) => canvas.dot(x, y, tint),
        }
    }
    let caption = format!("# {}, {}", view::status(pattern), view::description(pattern, view));
    let mut lines = canvas.lines(style);
    lines.push(painted(&caption, Tint::Faint, style));
    Ok(lines.join("\n"))
}

/// A state as RLE writes it, while one letter will do.
fn letter(state: u8, states: u16) -> char {
    match state {
        0 => '.',
        1 if states == 2 => 'O',
        1..=24 => char::from(b'A' + state - 1),
        _ => '+',
    }
}
