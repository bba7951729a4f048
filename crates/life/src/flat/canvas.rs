//! A surface to draw cells on, anywhere and in any order, that then becomes a [`Flat`].

use foldhash::HashMap;
use gardner_base::{Budget, Stop};

use super::{Flat, Placed, Point, Rect, Tile, row_major};

/// Tiles that are made as they are drawn on.
#[derive(Default)]
pub(crate) struct Canvas {
    /// The number of the stack at each corner.
    numbers: HashMap<Point, usize>,
    /// Each has as many planes as have been drawn on there.
    stacks: Vec<Vec<Tile>>,
    /// The stack drawn on last, which is most often the next as well.
    last: Option<(Point, usize)>,
}

impl Canvas {
    /// Puts cells side by side in a state, whatever they were in before.
    #[inline]
    pub fn run(&mut self, mut x: i64, y: i64, mut len: u64, state: u8) {
        while len > 0 {
            let corner = Tile::corner((x, y));
            let piece = len.min((corner.0 + Tile::SIDE - x) as u64);
            let cells = u64::MAX >> (64 - piece) << (x - corner.0);
            Tile::paint(self.stack(corner, Tile::planes_for(state)), cells, (y - corner.1) as usize, state);
            x += piece as i64;
            len -= piece;
        }
    }

    /// Adds a row of bits to one plane, from an `x` that is a multiple of 64.
    #[inline]
    pub fn word(&mut self, x: i64, y: i64, plane: usize, cells: u64) {
        let corner = Tile::corner((x, y));
        self.stack(corner, plane + 1)[plane].0[(y - corner.1) as usize] |= cells;
    }

    /// Adds the bits of a tile to one plane, with its top left at any cell.
    pub fn stamp(&mut self, x: i64, y: i64, plane: usize, tile: &Tile) {
        for corner in tile.bounds().into_iter().flat_map(|bounds| bounds.shift(x, y).corners()) {
            self.stack(corner, plane + 1)[plane].stamp(x - corner.0, y - corner.1, &tile.0);
        }
    }

    /// Adds a whole stack of tiles.
    pub fn stamp_all(&mut self, (x, y): Point, planes: impl IntoIterator<Item = Tile>) {
        for (plane, tile) in planes.into_iter().enumerate() {
            self.stamp(x, y, plane, &tile);
        }
    }

    /// The stack at a corner, with at least so many planes.
    #[inline]
    fn stack(&mut self, corner: Point, planes: usize) -> &mut [Tile] {
        let number = match self.last {
            Some((last, number)) if last == corner => number,
            _ => self.turn_to(corner),
        };
        let stack = &mut self.stacks[number];
        if stack.len() < planes {
            deepen(stack, planes);
        }
        stack
    }

    fn turn_to(&mut self, corner: Point) -> usize {
        let number = *self.numbers.entry(corner).or_insert_with(|| {
            self.stacks.push(Vec::new());
            self.stacks.len() - 1
        });
        self.last = Some((corner, number));
        number
    }

    /// What has been drawn, in tiles that are aligned with its bounds.
    pub fn finish(self, budget: &Budget) -> Result<Placed, Stop> {
        if let (Some(((x, y), _)), [stack]) = (self.last, &self.stacks[..]) {
            let Placed { at, flat } = Flat::of_square(stack);
            return Ok(Placed { at: if flat.is_empty() { at } else { (x + at.0, y + at.1) }, flat });
        }
        let (mut areas, mut planes) = (Vec::with_capacity(self.stacks.len()), 1);
        for (&(x, y), &number) in &self.numbers {
            budget.check()?;
            let stack = &self.stacks[number];
            areas.extend(Tile::occupied(stack).bounds().map(|area| area.shift(x, y)));
            planes =
                (planes..stack.len()).rfind(|&plane| !stack[plane].is_empty()).map_or(planes, |top| top + 1);
        }
        let Some(bounds) = areas.iter().copied().reduce(Rect::hull) else { return Ok(Placed::default()) };
        let (left, top) = (bounds.left, bounds.top);

        let mut corners: Vec<Point> =
            areas.iter().flat_map(|area| area.shift(-left, -top).corners()).collect();
        corners.sort_unstable_by_key(row_major);
        corners.dedup();
        budget.reserve((corners.len() * planes * size_of::<Tile>()) as u64)?;
        let mut flat = Flat { width: bounds.width(), height: bounds.height(), planes, ..Flat::default() };
        flat.tiles.reserve_exact(corners.len() * planes);
        for corner in corners {
            budget.check()?;
            let start = (left + corner.0, top + corner.1);
            let window = |plane| Tile::window(start, |at| self.stacks[*self.numbers.get(&at)?].get(plane));
            let before = flat.tiles.len();
            flat.tiles.extend((0..planes).map(window));
            match Tile::occupied(&flat.tiles[before..]).population() {
                0 => flat.tiles.truncate(before),
                cells => {
                    flat.population += cells;
                    flat.corners.push(corner);
                }
            }
        }
        Ok(Placed { at: (left, top), flat })
    }
}

#[cold]
fn deepen(stack: &mut Vec<Tile>, planes: usize) {
    stack.reserve_exact(planes - stack.len());
    stack.resize(planes, Tile::EMPTY);
}
