//! Pictures for a terminal or a pipe. None ends in a newline.

mod board;
mod grid;
mod pattern;
mod plot;
mod table;
mod timeline;

pub(crate) use board::board;
pub(super) use board::board_within;
pub(crate) use pattern::pattern;
pub(super) use pattern::{Dots, window};
pub(super) use plot::plot;
pub(super) use table::table;
pub(crate) use timeline::timeline;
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
        }
    }
}

fn painted(text: &str, tint: Tint, style: Style) -> String {
    match tint.code().filter(|_| style.colour) {
        Some(code) => format!("\x1b[38;5;{code}m{text}\x1b[0m"),
        None => text.to_owned(),
    }
}
