//! What goes in the picture file of each kind of value: a scene, or the scenes of a GIF.

mod bars;
mod board;
mod legend;
mod pattern;
mod plot;
mod table;
mod timeline;

pub use board::{board, board_gif, board_list_gif};
pub use pattern::{palette, pattern, pattern_gif, pattern_scenes};
pub(super) use plot::plot;
pub(super) use table::table;
pub(super) use timeline::{chart_for, scene as chart};
pub use timeline::{timeline, timeline_gif};

use super::scene::Font;

/// The paper around a drawing.
const MARGIN: f32 = 24.0;

/// How long the first and the last frame of an animation stay, in hundredths of a second.
const OPENING: u16 = 100;
const CLOSING: u16 = 300;

/// How much wider text may be when the viewer of an SVG has to use another font.
const SLACK: f32 = 1.12;

/// The font, made smaller if the text would not fit otherwise.
fn shrunk_to_fit(font: Font, text: &str, width: f32) -> Font {
    Font { size: font.size * (width / (font.width(text) * SLACK).max(width)), ..font }
}

/// A user's text as it will be drawn, cut short if it is long.
fn truncated(text: &str) -> String {
    super::truncated(text, 80)
}
