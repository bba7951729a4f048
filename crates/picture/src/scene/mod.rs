//! A drawing as a list of shapes, from which every picture file is made.

mod font;
mod gif;
mod layout;
mod raster;
mod svg;

use tiny_skia::{Path, PathBuilder};

pub use self::gif::GifWriter;
use super::{Tint, escape_controls};

/// A position in points, with y down.
pub(super) type At = [f32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Colour(pub [u8; 3]);

/// Shapes on a sheet of paper of their own, so that they look the same on a light and a dark page.
pub struct Scene {
    width: f32,
    height: f32,
    /// What it shows, for those who cannot see it.
    title: String,
    shapes: Vec<Primitive>,
    /// The pixels to a point in a PNG.
    zoom: usize,
}

enum Primitive {
    Fill(Path, Colour),
    Stroke(Path, Pen),
    /// `at` is on the baseline.
    Text {
        at: At,
        text: String,
        font: Font,
    },
    Mosaic(Mosaic),
    /// Shapes that are moved by a whole number of points.
    Group([usize; 2], Vec<Primitive>),
}

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub colour: Colour,
    pub width: f32,
    pub dotted: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Font {
    pub size: f32,
    pub colour: Colour,
    pub bold: bool,
    pub anchor: Anchor,
}

#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// Squares in rows, on whole points so that their edges are sharp.
pub(super) struct Mosaic {
    pub corner: [usize; 2],
    /// The distance from one square to the next, and how much of that is left empty.
    pub pitch: usize,
    pub gap: usize,
    pub columns: usize,
    pub squares: Vec<Option<Colour>>,
}

/// A PNG has this many pixels to a point, so that it stays sharp in print and on dense screens.
const PNG_ZOOM: usize = 2;

/// The most pixels across or down an image. Many viewers refuse more.
pub(super) const MAX_SIDE: usize = 16_384;

/// The distance between the dots of a dotted line, in pen widths.
const DOT_PITCH: f32 = 3.0;

impl Colour {
    pub const PAPER: Colour = Colour([0xfb, 0xf9, 0xf4]);
    /// For rules and panels.
    pub const SHADE: Colour = Colour([0xe7, 0xe2, 0xd6]);

    /// The colour that is a part of the way to another.
    pub fn toward(self, other: Colour, part: f32) -> Colour {
        let blend = |index: usize| f32::from(self.0[index]) * (1.0 - part) + f32::from(other.0[index]) * part;
        Colour([0, 1, 2].map(|index| blend(index).round() as u8))
    }
}

impl From<Tint> for Colour {
    fn from(tint: Tint) -> Colour {
        Colour(match tint {
            Tint::Ink => [0x23, 0x28, 0x33],
            Tint::Faint => [0x74, 0x79, 0x83],
            Tint::Blue => [0x24, 0x63, 0xa8],
            Tint::Amber => [0xd9, 0x82, 0x1b],
            Tint::Teal => [0x12, 0x87, 0x77],
            Tint::Red => [0xcf, 0x2e, 0x3a],
            Tint::Violet => [0x7b, 0x52, 0xb3],
            Tint::Olive => [0x76, 0x8c, 0x22],
            Tint::Rgb(colour) => colour,
        })
    }
}

impl Pen {
    pub fn new(colour: impl Into<Colour>, width: f32) -> Pen {
        Pen { colour: colour.into(), width, dotted: false }
    }
}

impl Font {
    pub fn new(colour: impl Into<Colour>, size: f32) -> Font {
        Font { size, colour: colour.into(), bold: false, anchor: Anchor::Start }
    }

    pub fn bold(self) -> Font {
        Font { bold: true, ..self }
    }

    pub fn centred(self) -> Font {
        self.anchored(Anchor::Middle)
    }

    pub fn anchored(self, anchor: Anchor) -> Font {
        Font { anchor, ..self }
    }
}

impl Scene {
    pub(super) fn new(width: f32, height: f32, title: &str) -> Scene {
        let (width, height) = (width.ceil(), height.ceil());
        Scene { width, height, title: escape_controls(title), shapes: Vec::new(), zoom: PNG_ZOOM }
    }

    pub(super) fn size(&self) -> At {
        [self.width, self.height]
    }

    /// Makes a point one pixel in a PNG too, for a picture whose size was asked for in pixels.
    pub(super) fn use_exact_pixels(&mut self) {
        self.zoom = 1;
    }

    pub(super) fn fill(&mut self, path: Option<Path>, colour: impl Into<Colour>) {
        self.shapes.extend(path.map(|path| Primitive::Fill(path, colour.into())));
    }

    pub(super) fn stroke(&mut self, path: Option<Path>, pen: Pen) {
        self.shapes.extend(path.map(|path| Primitive::Stroke(path, pen)));
    }

    pub(super) fn line(&mut self, points: &[At], pen: Pen) {
        self.stroke(polyline(points), pen);
    }

    pub(super) fn disc(&mut self, [x, y]: At, radius: f32, colour: impl Into<Colour>) {
        self.fill(PathBuilder::from_circle(x, y, radius), colour);
    }

    /// Writes a line of text whose capitals and digits are centred on the height of `at`.
    pub(super) fn text(&mut self, [x, y]: At, text: &str, font: Font) {
        let at = [x, y + font.size * 0.357];
        self.shapes.push(Primitive::Text { at, text: escape_controls(text), font });
    }

    pub(super) fn mosaic(&mut self, mosaic: Mosaic) {
        self.shapes.push(Primitive::Mosaic(mosaic));
    }
}

impl Mosaic {
    /// Each run of one colour that no gap breaks, as its colour and `[x, y, width, height]`.
    fn rectangles(&self) -> impl Iterator<Item = (Colour, [usize; 4])> {
        let Mosaic { corner: [left, top], pitch, gap, .. } = *self;
        self.squares.chunks(self.columns).zip((top..).step_by(pitch)).flat_map(move |(row, y)| {
            let mut end = left;
            row.chunk_by(move |a, b| a == b && gap == 0).filter_map(move |run| {
                let width = run.len() * pitch;
                end += width;
                Some((run[0]?, [end - width, y, width - gap, pitch - gap]))
            })
        })
    }
}

pub(super) fn polyline(points: &[At]) -> Option<Path> {
    let (&[x, y], rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    path.finish()
}

/// A rectangle with round corners.
pub(super) fn rounded_rect([left, top]: At, [width, height]: At, radius: f32) -> Option<Path> {
    let (right, bottom) = (left + width, top + height);
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    path.line_to(right - radius, top);
    path.quad_to(right, top, right, top + radius);
    path.line_to(right, bottom - radius);
    path.quad_to(right, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.quad_to(left, bottom, left, bottom - radius);
    path.line_to(left, top + radius);
    path.quad_to(left, top, left + radius, top);
    path.close();
    path.finish()
}
