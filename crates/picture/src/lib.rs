#![doc = include_str!("../README.md")]

pub mod animation;
mod chart;
pub mod draw;
mod figure;
mod frames;
mod grid;
mod markup;
mod plot;
mod scale;
mod scene;
mod table;
#[cfg(test)]
mod tests;
pub mod text;
mod view;

use std::fmt::Display;

pub use figure::Figure;
pub use frames::PatternFrames;
pub use grid::Grid;
pub use plot::{AxisOptions, Plot, PlotKind, Series};
pub use scene::{GifWriter, Scene};
pub use table::{Table, TableCell};
pub use view::{Framing, status};

/// What the place that shows a text picture can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// Whether it understands the escape codes for colour.
    pub colour: bool,
    /// The columns that there is room for.
    pub width: usize,
}

impl Style {
    /// For a pipe or a file.
    pub const PLAIN: Style = Style { colour: false, width: 80 };
}

/// The colours of every picture. Each has a shade for paper and one for terminals, light or dark.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tint {
    #[default]
    Ink,
    Faint,
    Blue,
    Amber,
    Teal,
    Red,
    Violet,
    Olive,
    /// A colour from a rule file.
    Rgb([u8; 3]),
}

impl Tint {
    /// So many series of a plot each have a colour and a mark of their own.
    const DISTINCT: usize = 12;

    /// The colours that tell apart the series of a plot, the pieces of a grid and the states of cells.
    fn series(index: usize) -> Tint {
        use Tint::{Amber, Blue, Olive, Red, Rgb, Teal, Violet};
        let [pink, brown, sky] = [[0xd6, 0x55, 0xa8], [0x8a, 0x55, 0x2d], [0x2a, 0xa9, 0xd2]].map(Rgb);
        let [slate, gold, green] = [[0x55, 0x5b, 0x66], [0xc2, 0xa5, 0x0f], [0x2f, 0xae, 0x4a]].map(Rgb);
        [Blue, Amber, Teal, Red, Violet, Olive, pink, brown, sky, slate, gold, green][index % Tint::DISTINCT]
    }
}

/// An integer in full if it is short, and otherwise rounded to four digits, as in `1.667e29`.
fn short(integer: impl Display) -> String {
    let text = integer.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    if digits.len() <= 12 {
        return text;
    }
    let leading = digits.bytes().take(5).fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0'));
    let rounded = ((leading + 5) / 10).to_string();
    // Rounding 9999 up gives a fifth digit.
    let exponent = digits.len() - 1 + (rounded.len() - 4);
    let mantissa = format!("{}.{}", &rounded[..1], &rounded[1..]);
    format!("{sign}{}e{exponent}", mantissa.trim_end_matches('0').trim_end_matches('.'))
}

/// A user's text on one line, with control characters spelled out so that they have no effect.
fn escape_controls(text: &str) -> String {
    let is_control =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        // XML cannot hold these two at all.
        if is_control(c) || matches!(c, '\u{fffe}' | '\u{ffff}') {
            safe.extend(c.escape_default())
        } else {
            safe.push(c)
        }
    }
    safe
}

/// A text for HTML or SVG, between tags.
fn escape_tags(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// A user's text on one line, cut short if it has more than `most` characters.
fn truncated(text: &str, most: usize) -> String {
    let mut text = escape_controls(text);
    if let Some((cut, _)) = text.char_indices().nth(most) {
        text.replace_range(cut.., "…");
    }
    text
}
