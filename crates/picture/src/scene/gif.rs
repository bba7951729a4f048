//! Writes scenes of one size as a GIF that plays for ever.

use std::cmp::Reverse;
use std::ops::Range;

use foldhash::HashMap;
use gardner_base::{Budget, Fault};
use tiny_skia::Pixmap;

use super::Scene;

const REASON: &str = "frames of one size are written to memory";

type Rgba = [u8; 4];

/// A pixel that lets the last frame show through. It is first in every palette.
const CLEAR: Rgba = [0; 4];

/// Encodes scenes as the frames of a GIF.
pub struct GifWriter<'a> {
    /// The file so far and its last frame, once there is one.
    started: Option<(gif::Encoder<Vec<u8>>, Pixmap)>,
    title: Option<&'a str>,
    pub(crate) budget: &'a Budget,
}

impl<'a> GifWriter<'a> {
    /// A GIF with no frames. The title goes above each one.
    pub fn new(title: Option<&'a str>, budget: &'a Budget) -> GifWriter<'a> {
        GifWriter { started: None, title, budget }
    }

    /// Adds a frame that stays for so many hundredths of a second. Only what changed is stored.
    pub(crate) fn add(&mut self, scene: Scene, delay: u16) -> Result<(), Fault> {
        let pixmap = scene.titled(self.title).paint(1, self.budget)?;
        let (width, height) = (pixmap.width() as usize, pixmap.height() as usize);
        let (mut encoder, last) = match self.started.take() {
            Some((encoder, last)) => (encoder, Some(last)),
            None => {
                let mut encoder =
                    gif::Encoder::new(Vec::new(), width as u16, height as u16, &[]).expect(REASON);
                encoder.set_repeat(gif::Repeat::Infinite).expect(REASON);
                (encoder, None)
            }
        };
        let [columns, rows] = last.as_ref().map_or([0..width, 0..height], |last| changed(last, &pixmap));
        let mut area = Vec::with_capacity(columns.len() * rows.len());
        for y in rows.clone() {
            let (old, new) = (last.as_ref().map(|last| row(last, y)), row(&pixmap, y));
            area.extend(
                columns.clone().map(|x| if old.is_some_and(|old| old[x] == new[x]) { CLEAR } else { new[x] }),
            );
        }
        let (indices, palette) = quantize(&area);
        let (across, down) = (columns.len() as u16, rows.len() as u16);
        let mut frame = gif::Frame::from_palette_pixels(across, down, indices, palette, Some(0));
        (frame.left, frame.top, frame.delay) = (columns.start as u16, rows.start as u16, delay);
        encoder.write_frame(&frame).expect(REASON);
        self.started = Some((encoder, pixmap));
        Ok(())
    }

    /// The file's bytes.
    pub(crate) fn finish(self) -> Vec<u8> {
        self.started.map(|(encoder, _)| encoder.into_inner().expect(REASON)).unwrap_or_default()
    }
}

fn row(pixmap: &Pixmap, y: usize) -> &[Rgba] {
    let width = pixmap.width() as usize;
    &pixmap.data().as_chunks().0[y * width..][..width]
}

/// The columns and rows in which two frames differ; one pixel if they do not.
fn changed(old: &Pixmap, new: &Pixmap) -> [Range<usize>; 2] {
    let rows = (0..new.height() as usize).filter_map(|y| {
        let differs = || row(old, y).iter().zip(row(new, y)).map(|(old, new)| old != new);
        Some([differs().position(|is| is)?..differs().rposition(|is| is)? + 1, y..y + 1])
    });
    let hull = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
    rows.reduce(|a, b| [hull(&a[0], &b[0]), hull(&a[1], &b[1])]).unwrap_or([0..1, 0..1])
}

/// Keeps the commonest colours exactly, so that flat areas never flicker, and gives each of the
/// rest, which are the soft edges of shapes, the nearest of those.
fn quantize(pixels: &[Rgba]) -> (Vec<u8>, Vec<u8>) {
    let runs = || pixels.chunk_by(|a, b| a == b);
    let mut counts = HashMap::<Rgba, usize>::default();
    counts.insert(CLEAR, pixels.len());
    runs().for_each(|run| *counts.entry(run[0]).or_default() += run.len());
    let mut colours: Vec<Rgba> = counts.keys().copied().collect();
    colours.sort_by_key(|colour| (Reverse(counts[colour]), *colour));
    let palette = &colours[..colours.len().min(256)];
    let nearest = |colour: &Rgba| {
        let distance = |other: &Rgba| {
            colour.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum::<u32>()
        };
        (0..=u8::MAX).zip(palette).min_by_key(|(_, other)| distance(other)).map_or(0, |(index, _)| index)
    };
    let index: HashMap<Rgba, u8> = colours.iter().map(|colour| (*colour, nearest(colour))).collect();
    let mut indices = Vec::with_capacity(pixels.len());
    runs().for_each(|run| indices.resize(indices.len() + run.len(), index[&run[0]]));
    (indices, palette.iter().flat_map(|colour| &colour[..3]).copied().collect())
}
