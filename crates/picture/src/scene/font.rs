//! The shapes and widths of letters, from the Noto Sans that is built in.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_width::UnicodeWidthChar;

use super::{Anchor, At, Font};

static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    [ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD]
        .map(|data| Face::parse(data, 0).expect("the built-in font is sound"))
});

impl Font {
    pub fn width(&self, text: &str) -> f32 {
        text.chars().map(|c| self.advance(c)).sum()
    }

    /// The outline of a text whose baseline passes through `at`.
    pub(super) fn outline(&self, text: &str, [x, y]: At) -> Option<Path> {
        let mut x = match self.anchor {
            Anchor::Start => x,
            Anchor::Middle => x - self.width(text) / 2.0,
            Anchor::End => x - self.width(text),
        };
        let (mut whole, unit) = (PathBuilder::new(), self.unit());
        for c in text.chars() {
            let mut glyph = Outline(PathBuilder::new());
            self.face().outline_glyph(self.face().glyph_index(c).unwrap_or(GlyphId(0)), &mut glyph);
            let place = Transform::from_row(unit, 0.0, 0.0, -unit, x, y);
            if let Some(path) = glyph.0.finish().and_then(|path| path.transform(place)) {
                whole.push_path(&path);
            }
            x += self.advance(c);
        }
        whole.finish()
    }

    fn advance(&self, c: char) -> f32 {
        let known = self.face().glyph_index(c).and_then(|glyph| self.face().glyph_hor_advance(glyph));
        // An SVG's viewer finds the letters that this font lacks, so they need their room.
        let guess = || self.size * 0.6 * c.width().unwrap_or(0) as f32;
        known.map_or_else(guess, |advance| f32::from(advance) * self.unit())
    }

    fn unit(&self) -> f32 {
        self.size / f32::from(self.face().units_per_em())
    }

    fn face(&self) -> &'static Face<'static> {
        &FACES[usize::from(self.bold)]
    }
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
