//! Paints a scene in pixels, and writes it as PNG.

use gardner_base::{Budget, Code, Fault};
use tiny_skia::{Color, FillRule, LineCap, LineJoin, Paint, Pixmap, Stroke, StrokeDash, Transform};

use super::{Colour, DOT_PITCH, MAX_SIDE, Mosaic, Primitive, Scene};

impl Scene {
    /// The scene as a PNG file.
    pub fn png(&self, budget: &Budget) -> Result<Vec<u8>, Fault> {
        const REASON: &str = "a whole picture is written to memory";
        let pixmap = self.paint(self.zoom, budget)?;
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
        if width.max(height) as usize > MAX_SIDE {
            let message =
                format!("this image would be {width}×{height} pixels, and a side is limited to {MAX_SIDE}");
            return Err(Fault::new(Code::SizeLimit, message).help("draw less, or save it as `.svg`"));
        }
        budget.reserve(u64::from(width) * u64::from(height) * 4)?;
        let mut pixmap = Pixmap::new(width, height).expect("every drawing limits its size");
        pixmap.fill(Colour::PAPER.into());
        paint_shapes(&mut pixmap, &self.shapes, [0, 0], zoom, budget)?;
        Ok(pixmap)
    }
}

fn paint_shapes(
    pixmap: &mut Pixmap,
    shapes: &[Primitive],
    [left, top]: [usize; 2],
    zoom: usize,
    budget: &Budget,
) -> Result<(), Fault> {
    let zoomed = Transform::from_translate(left as f32, top as f32).post_scale(zoom as f32, zoom as f32);
    for shape in shapes {
        budget.check()?;
        match shape {
            Primitive::Fill(path, colour) => {
                pixmap.fill_path(path, &paint(*colour), FillRule::Winding, zoomed, None)
            }
            Primitive::Stroke(path, pen) => {
                let dash = StrokeDash::new(vec![0.01, pen.width * DOT_PITCH], 0.0).filter(|_| pen.dotted);
                let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
                let stroke = Stroke { width: pen.width, line_cap, line_join, dash, ..Stroke::default() };
                pixmap.stroke_path(path, &paint(pen.colour), &stroke, zoomed, None);
            }
            Primitive::Text { at, text, font } => {
                if let Some(path) = font.outline(text, *at) {
                    pixmap.fill_path(&path, &paint(font.colour), FillRule::Winding, zoomed, None);
                }
            }
            Primitive::Mosaic(mosaic) => paint_mosaic(pixmap, mosaic, [left, top], zoom),
            Primitive::Group([x, y], shapes) => {
                paint_shapes(pixmap, shapes, [left + x, top + y], zoom, budget)?
            }
        }
    }
    Ok(())
}

/// Sets the pixels directly: a mosaic can have a quarter of a million squares.
fn paint_mosaic(pixmap: &mut Pixmap, mosaic: &Mosaic, [left, top]: [usize; 2], zoom: usize) {
    let stride = pixmap.width() as usize;
    for (colour, [x, y, width, height]) in mosaic.rectangles() {
        let [x, y, width, height] = [left + x, top + y, width, height].map(|points| points * zoom);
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
