//! Puts whole scenes side by side, and words above and below them.

use gardner_base::wording::counted;

use super::{At, Font, Primitive, Scene};
use crate::draw::{MARGIN, SLACK};
use crate::{Tint, truncated};

/// Unless the number of columns is given, a strip goes on to another row at this width.
const MAX_STRIP_WIDTH: f32 = 2400.0;
/// A title makes a narrow picture wider, up to this.
const MAX_TITLE_WIDTH: f32 = 560.0;
/// The most characters of a title or a caption.
const MAX_CHARACTERS: usize = 1000;

impl Scene {
    /// Scenes in rows. With a number of columns, they line up in those.
    pub fn strip(scenes: Vec<Scene>, columns: Option<usize>) -> Scene {
        let mut strip = Scene::new(0.0, 0.0, &format!("A sequence of {}", counted(scenes.len(), "picture")));
        let widest = scenes.iter().map(|scene| scene.width).fold(0.0, f32::max);
        let (mut x, mut y) = (0.0, 0.0);
        for (index, scene) in scenes.into_iter().enumerate() {
            let size = [if columns.is_some() { widest } else { scene.width }, scene.height];
            let is_full =
                columns.map_or(x > 0.0 && x + scene.width > MAX_STRIP_WIDTH, |count| index % count == 0);
            if is_full {
                (x, y) = (0.0, strip.height);
            }
            strip.zoom = scene.zoom;
            let offset = (x + (size[0] - scene.width) / 2.0) as usize;
            strip.shapes.push(Primitive::Group([offset, y as usize], scene.shapes));
            x += size[0];
            (strip.width, strip.height) = (strip.width.max(x), strip.height.max(y + size[1]));
        }
        strip
    }

    /// The scene under a title, if there is one.
    pub fn titled(self, title: Option<&str>) -> Scene {
        let Some(title) = title else { return self };
        let font = Font::new(Tint::Ink, 19.0).bold();
        let width = self.width.max((font.width(title) * SLACK + 2.0 * MARGIN).min(MAX_TITLE_WIDTH));
        let lines = font.wrapped(title, width - 2.0 * MARGIN);
        let above = 8.0 + lines.len() as f32 * font.leading();
        let mut sheet = Scene { zoom: self.zoom, ..Scene::new(width, self.height + above, &lines.join(" ")) };
        sheet.shapes.push(Primitive::Group([(width - self.width) as usize / 2, above as usize], self.shapes));
        sheet.paragraph(MARGIN + 6.0, &lines, font);
        sheet
    }

    /// The scene above a caption.
    pub fn captioned(mut self, caption: &str) -> Scene {
        let font = Font::new(Tint::Ink, 15.0);
        let (lines, top) = (font.wrapped(caption, self.width - MARGIN), self.height - 4.0);
        self.height += lines.len() as f32 * font.leading();
        self.paragraph(top, &lines, font);
        self
    }

    /// The scene in the middle of a sheet that is at least as large.
    pub(crate) fn centred_on(self, [width, height]: At) -> Scene {
        let offset = [width - self.width, height - self.height].map(|spare| spare as usize / 2);
        Scene { width, height, shapes: vec![Primitive::Group(offset, self.shapes)], ..self }
    }

    /// Writes a line of text, in smaller letters if it would not fit in `width` otherwise.
    pub(crate) fn text_within(&mut self, width: f32, at: At, text: &str, font: Font) {
        let size = font.size * (width / (font.width(text) * SLACK).max(width));
        self.text(at, text, Font { size, ..font });
    }

    fn paragraph(&mut self, top: f32, lines: &[String], font: Font) {
        for (index, line) in lines.iter().enumerate() {
            self.text([self.width / 2.0, top + index as f32 * font.leading()], line, font.centred());
        }
    }
}

impl Font {
    fn leading(&self) -> f32 {
        (self.size * 1.35).round()
    }

    /// A text in lines that fit a width. They break at spaces, and inside a word that is too long for one.
    pub(crate) fn wrapped(&self, text: &str, width: f32) -> Vec<String> {
        let text: String = text.chars().take(MAX_CHARACTERS + 1).collect();
        let mut lines = Vec::new();
        for written in text.lines() {
            let mut line = String::new();
            for character in truncated(written, MAX_CHARACTERS - 1).chars() {
                line.push(character);
                if self.width(line.trim_end()) * SLACK > width + 0.5 && line.len() > character.len_utf8() {
                    let rest = line
                        .split_off(line.rfind(' ').map_or(line.len() - character.len_utf8(), |at| at + 1));
                    lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
                }
            }
            lines.push(line);
        }
        lines
    }
}
