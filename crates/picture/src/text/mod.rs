//! Pictures for a terminal or a pipe. None ends in a newline.

mod bars;
mod board;
mod canvas;
mod grid;
mod pattern;
mod plot;
mod table;
mod timeline;

pub use board::board;
pub(super) use board::board_within;
pub(super) use grid::grid;
pub use pattern::pattern;
pub(super) use pattern::{Glyphs, window};
pub(super) use plot::plot;
pub(super) use table::table;
pub use timeline::timeline;
pub(super) use timeline::{chart, chart_for};

use super::{Style, Tint};

impl Tint {
    /// Its number among a terminal's 256 colours; ink is whatever the terminal writes in.
    fn code(self) -> Option<u8> {
        match self {
            Tint::Ink => None,
            Tint::Faint => Some(244),
            Tint::Blue => Some(32),
            Tint::Amber => Some(172),
            Tint::Teal => Some(36),
            Tint::Red => Some(197),
            Tint::Violet => Some(134),
            Tint::Olive => Some(106),
            Tint::Rgb(colour) => {
                // The terminal may be light or dark, so colours near white or black move toward grey.
                let brightness =
                    (3 * u16::from(colour[0]) + 6 * u16::from(colour[1]) + u16::from(colour[2])) / 10;
                let (least, most) = (u8::from(brightness < 50), if brightness > 200 { 4 } else { 5 });
                let [red, green, blue] = colour.map(|part| (part.saturating_sub(35) / 40).clamp(least, most));
                Some(16 + 36 * red + 6 * green + blue)
            }
        }
    }
}

fn painted(text: &str, tint: Tint, style: Style) -> String {
    match tint.code().filter(|_| style.colour) {
        Some(code) => format!("\x1b[38;5;{code}m{text}\x1b[0m"),
        None => text.to_owned(),
    }
}
