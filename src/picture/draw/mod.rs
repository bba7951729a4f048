//! What goes in the picture file of each kind of value: a scene, or the scenes of a GIF.

mod board;
mod pattern;
mod plot;
mod table;
mod timeline;

pub(crate) use board::{board, board_film};
pub(crate) use pattern::{pattern, pattern_film};
pub(super) use plot::plot;
pub(super) use table::table;
pub(crate) use timeline::{timeline, timeline_film};

use super::scene::Font;

/// The paper around a drawing.
const MARGIN: f32 = 24.0;

/// How long the first and the last frame of a story stay, in hundredths of a second.
const OPENING: u16 = 100;
const CLOSING: u16 = 300;

/// How much wider text may be when the viewer of an SVG has to use another font.
const SLACK: f32 = 1.12;

/// The font, made smaller if the text would not fit otherwise.
fn fitted(font: Font, text: &str, width: f32) -> Font {
    Font { size: font.size * (width / (font.width(text) * SLACK).max(width)), ..font }
}

/// A user's text as it will be drawn, cut short if it is long.
fn clipped(text: &str) -> String {
    let mut text = super::harmless(text);
    if let Some((cut, _)) = text.char_indices().nth(80) {
        text.replace_range(cut.., "…");
    }
    text
}
