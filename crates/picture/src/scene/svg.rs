//! Writes a scene as SVG, in which text stays text.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use tiny_skia::{Path, PathSegment, Point};

use super::{Anchor, Colour, DOT_PITCH, Mosaic, Pen, Primitive, Scene};
use crate::escape_tags;

const FONTS: &str = "'Noto Sans', 'Open Sans', 'Segoe UI', Helvetica, Arial, sans-serif";

impl Scene {
    /// The scene as an SVG file.
    pub fn svg(&self) -> String {
        let Scene { width, height, title, shapes, .. } = self;
        let shapes: String = shapes.iter().map(Primitive::to_string).collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" font-family=\"{FONTS}\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{}</title>\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n{shapes}</svg>\n",
            escape_tags(title),
            Colour::PAPER,
        )
    }
}

impl Display for Primitive {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Primitive::Fill(path, colour) => writeln!(f, r#"<path d="{}" fill="{colour}"/>"#, data(path)),
            Primitive::Stroke(path, Pen { colour, width, dotted }) => {
                let data = data(path);
                write!(f, r#"<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width}""#)?;
                if *dotted {
                    write!(f, r#" stroke-dasharray="0.01 {}""#, rounded(width * DOT_PITCH))?;
                }
                writeln!(f, "/>")
            }
            Primitive::Text { at: [x, y], text, font } => {
                let (x, y, size, colour) = (rounded(*x), rounded(*y), rounded(font.size), font.colour);
                let anchor = match font.anchor {
                    Anchor::Start => "",
                    Anchor::Middle => r#" text-anchor="middle""#,
                    Anchor::End => r#" text-anchor="end""#,
                };
                let weight = if font.bold { r#" font-weight="bold""# } else { "" };
                write!(f, r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{anchor}{weight}>"#)?;
                writeln!(f, "{}</text>", escape_tags(text))
            }
            Primitive::Mosaic(mosaic) => mosaic.fmt(f),
            Primitive::Group([x, y], shapes) => {
                writeln!(f, r#"<g transform="translate({x} {y})">"#)?;
                shapes.iter().try_for_each(|shape| shape.fmt(f))?;
                writeln!(f, "</g>")
            }
        }
    }
}

/// One path for each colour.
impl Display for Mosaic {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut paths = BTreeMap::<Colour, String>::new();
        for (colour, [x, y, width, height]) in self.rectangles() {
            *paths.entry(colour).or_default() += &format!("M{x} {y}h{width}v{height}h-{width}z");
        }
        paths.iter().try_for_each(|(colour, data)| writeln!(f, r#"<path d="{data}" fill="{colour}"/>"#))
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

fn data(path: &Path) -> String {
    let at = |point: Point| format!("{} {}", rounded(point.x), rounded(point.y));
    let segment = |segment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", at(to)),
        PathSegment::LineTo(to) => format!("L{}", at(to)),
        PathSegment::QuadTo(pull, to) => format!("Q{} {}", at(pull), at(to)),
        PathSegment::CubicTo(first, second, to) => format!("C{} {} {}", at(first), at(second), at(to)),
        PathSegment::Close => "Z".to_owned(),
    };
    path.segments().map(segment).collect()
}

fn rounded(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}
