//! What goes in the picture file of each kind of value: a scene, or the scenes of a GIF.

mod bars;
mod board;
mod grid;
mod legend;
mod marker;
mod pattern;
mod plot;
mod table;
mod timeline;

pub use board::{Colouring, board, board_gif};
pub(super) use grid::grid;
pub use pattern::{palette, pattern, pattern_gif, pattern_scenes};
pub(super) use plot::plot;
pub(super) use table::table;
pub(super) use timeline::{chart_for, scene as chart};
pub use timeline::{timeline, timeline_gif};

use gardner_base::Fault;

use super::frames::list_delay;
use super::{GifWriter, Scene};

/// The paper around a drawing.
pub(super) const MARGIN: f32 = 24.0;

/// How long the first and the last frame of an animation stay, in hundredths of a second.
const OPENING: u16 = 100;
const CLOSING: u16 = 300;

/// How much wider text may be when the viewer of an SVG has to use another font.
pub(super) const SLACK: f32 = 1.12;

/// A GIF of so many numbered scenes, which may differ in size.
pub fn slides(
    count: usize,
    scene: impl Fn(usize) -> Result<Scene, Fault>,
    mut gif: GifWriter<'_>,
) -> Result<Vec<u8>, Fault> {
    let frame = |index: usize| scene(index).map(|it| it.captioned(&format!("{} of {count}", index + 1)));
    let mut size = [0.0f32; 2];
    for index in 0..count {
        gif.budget.check()?;
        let [width, height] = frame(index)?.size();
        size = [size[0].max(width), size[1].max(height)];
    }
    for index in 0..count {
        gif.budget.progress("drawing", Some(index as f64 / count as f64));
        let delay = list_delay(count);
        gif.add(frame(index)?.centred_on(size), if index + 1 == count { CLOSING } else { delay })?;
    }
    Ok(gif.finish())
}

/// A user's text as it will be drawn, cut short if it is long.
fn truncated(text: &str) -> String {
    super::truncated(text, 80)
}
