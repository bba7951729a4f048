//! The animations that a run has started. The page asks for their frames as it plays them.

use std::collections::BTreeMap;

use dashu_int::IBig;
use gardner_base::{Budget, Code, Fault};
use gardner_life::{Bounds, Pattern};
use gardner_picture::animation::{Animation, Image};
use gardner_picture::{self as picture, draw};
use serde_json::json;

/// A part of a pattern, as a grid of squares.
pub struct Viewport<'a> {
    /// The cell at the top left, in decimal.
    pub corner: [&'a str; 2],
    /// A square is 2^scale cells wide.
    pub scale: usize,
    /// The squares across.
    pub columns: usize,
    /// The squares down.
    pub rows: usize,
}

#[derive(Default)]
pub(super) struct Players {
    by_id: BTreeMap<u32, Player>,
    /// Ids are not reused, since a request for an earlier run's animation may still arrive.
    last_id: u32,
}

struct Player {
    animation: Box<dyn Animation>,
    /// The last frame, if it is a pattern.
    pattern: Option<Pattern>,
}

impl Players {
    pub fn add(&mut self, animation: Box<dyn Animation>) -> u32 {
        self.last_id += 1;
        self.by_id.insert(self.last_id, Player { animation, pattern: None });
        self.last_id
    }

    pub fn clear(&mut self) {
        self.by_id.clear();
    }

    pub fn frame(&mut self, id: u32, number: u64) -> Result<String, Fault> {
        let (player, budget) = (self.by_id.get_mut(&id).ok_or_else(ended)?, Budget::default());
        let _watch = budget.watch();
        let frame = match player.animation.image(number, &budget)? {
            Image::Scene(scene) => json!({"kind": "scene", "svg": scene.svg()}),
            Image::Pattern(pattern) => {
                let (framing, pattern) = (player.animation.framing(), player.pattern.insert(pattern));
                let (ground, colours) = draw::palette(pattern.rule());
                json!({
                    "kind": "pattern",
                    "caption": picture::status(pattern),
                    "bounds": pattern.bounds().map(decimal),
                    "view": framing.view.map(decimal),
                    "follow": framing.follow,
                    "ground": ground,
                    "colours": colours,
                })
            }
        };
        Ok(frame.to_string())
    }

    /// A byte for each square, row by row: its cell's state at scale 0, and otherwise its density out of 255.
    pub fn cells(&self, id: u32, viewport: &Viewport<'_>) -> Result<Vec<u8>, Fault> {
        let pattern = self.by_id.get(&id).and_then(|player| player.pattern.as_ref()).ok_or_else(ended)?;
        let Viewport { corner, scale, columns, rows } = *viewport;
        let [x, y]: [IBig; 2] = corner.map(|number| number.parse().unwrap_or_default());
        let byte = |(index, density): (usize, f32)| match scale {
            0 if density == 0.0 || pattern.rule().states() == 2 => density as u8,
            0 => pattern.cell(&(&x + index % columns), &(&y + index / columns)),
            _ => (density * 255.0).ceil() as u8,
        };
        let densities = pattern.density(&x, &y, scale, columns, rows, &Budget::default())?;
        Ok(densities.into_iter().enumerate().map(byte).collect())
    }
}

fn decimal(Bounds { x, y, width, height }: Bounds) -> [String; 4] {
    [x.to_string(), y.to_string(), width.to_string(), height.to_string()]
}

fn ended() -> Fault {
    Fault::new(Code::Interrupted, "this animation belongs to an earlier run")
}
