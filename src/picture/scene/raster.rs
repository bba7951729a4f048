//! Paints a scene in pixels, and writes it as PNG.

use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Pixmap, Stroke, StrokeDash, Transform};

use super::{Colour, DOT_PITCH, Mosaic, Scene, Shape};
use crate::{Budget, Fault};

/// A PNG has this many pixels to a point, so that it stays sharp in print and on dense screens.
const PNG_ZOOM: usize = 2;

impl Scene {
    pub fn png(&self, budget: &Budget) -> Result<Vec<u8>, Fault> {
        const REASON: &str = "a whole picture is written to memory";
        let pixmap = self.paint(PNG_ZOOM, budget)?;
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header().expect(REASON);
        writer.write_image_data(pixmap.data()).expect(REASON);
        writer.finish().expect(REASON);
        Ok(file)
    }

    /// Every pixel is opaque.
    pub(super) fn paint(&self, zoom: usize, budget: &Budget) -> Result<Pixmap, Fault> {
        let [width, height] = [self.width, self.height].map(|points| points as u32 * zoom as u32);
        budget.reserve(u64::from(width) * u64::from(height) * 4)?;
        let mut pixmap = Pixmap::new(width, height).expect("every drawing limits its size");
        pixmap.fill(Colour::PAPER.into());
        let zoomed = Transform::from_scale(zoom as f32, zoom as f32);
        for shape in &self.shapes {
            budget.check()?;
            match shape {
                Shape::Fill(path, colour) => {
                    pixmap.fill_path(path, &paint(*colour), FillRule::Winding, zoomed, None)
                }
                Shape::Stroke(path, pen) => {
                    let dash = StrokeDash::new(vec![0.01, pen.width * DOT_PITCH], 0.0).filter(|_| pen.dotted);
                    let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
                    let stroke = Stroke { width: pen.width, line_cap, line_join, dash, ..Stroke::default() };
                    pixmap.stroke_path(path, &paint(pen.colour), &stroke, zoomed, None);
                }
                Shape::Text { at, text, font } => {
                    if let Some(path) = font.outline(text, *at) {
                        pixmap.fill_path(&path, &paint(font.colour), FillRule::Winding, zoomed, None);
                    }
                }
                Shape::Mosaic(mosaic) => lay(&mut pixmap, mosaic, zoom),
            }
        }
        Ok(pixmap)
    }
}

/// Sets the pixels directly: a mosaic can have a quarter of a million squares.
fn lay(pixmap: &mut Pixmap, mosaic: &Mosaic, zoom: usize) {
    let stride = pixmap.width() as usize;
    for (colour, rectangle) in mosaic.rectangles() {
        let [x, y, width, height] = rectangle.map(|points| points * zoom);
        let pixel = Color::from(colour).premultiply().to_color_u8();
        for row in y..y + height {
            pixmap.pixels_mut()[row * stride + x..][..width].fill(pixel);
        }
    }
}

fn paint(colour: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(colour.into());
    paint
}

impl From<Colour> for Color {
    fn from(Colour([red, green, blue]): Colour) -> Color {
        Color::from_rgba8(red, green, blue, u8::MAX)
    }
}
