//! A simulation for small chaotic patterns, such as soups, whose activity is a few patches that wander about.
//!
//! A fixed area is stored as vertical strips of 24 columns. A round takes four generations. It steps a 32×32 window
//! over each part of a strip that is near a change, so the work follows the activity more closely than whole tiles
//! can. Small [`spaceships`] are taken out of the strips, and moved without being stepped.

mod spaceships;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::spaceships::Spaceship;
use super::Stepper;
use crate::Rule;
use crate::flat::{Placed, Point, Rect, ones};
use crate::kernel::Kernel;

/// The depth of a window's margin, the generations in a round, and the height of a *band* of rows.
const MARGIN: usize = 4;

/// The width of a strip, and the side of a window without its margin.
const CORE: usize = 32 - 2 * MARGIN;
const CORE_COLUMNS: u32 = ((1 << CORE) - 1) << MARGIN;
const CORE_BANDS: usize = CORE / MARGIN;

/// Some bands of a strip, with a bit for each.
type Bands = u128;

const STRIPS: usize = 24;
const ROWS: usize = Bands::BITS as usize * MARGIN;

/// Only these are ever stepped, which leaves an empty border as wide as a core.
const INNER_STRIPS: u32 = (1 << (STRIPS - 1)) - 2;
const INNER_BANDS: Bands = Bands::MAX << (2 * CORE_BANDS) >> CORE_BANDS;

/// The largest width or height of a pattern to start from.
const MAX_SIDE: i64 = 256;

/// The rounds between two looks for new spaceships.
const SPACESHIP_INTERVAL: u64 = 8;

/// The place of the core of a square that is being stepped.
#[derive(Clone, Copy)]
struct Window {
    strip: usize,
    band: usize,
}

pub(crate) struct Strips {
    stepper: Arc<Stepper>,
    /// Where the top left of the area is on the plane.
    corner: Point,
    /// A word for each row of each strip, with its cells in [`CORE_COLUMNS`].
    strips: Box<[[u32; ROWS]; STRIPS]>,
    /// The bands in which the next round may change something, and a bit for each strip that has any.
    awake: [Bands; STRIPS],
    awake_strips: u32,
    /// The bands that have ever been awake. All others are empty.
    used: [Bands; STRIPS],
    /// The windows of the present round, and their rows.
    windows: Vec<Window>,
    squares: Vec<[u32; 32]>,
    spaceships: Vec<Spaceship>,
    population: u64,
    rounds: u64,
}

impl Strips {
    /// The generations in a round.
    pub const ROUND: u64 = MARGIN as u64;

    /// There is none unless the pattern is small, and the rule has two states and range 1 on the plane without B0.
    pub fn new(rule: &Rule, Placed { at, flat }: &Placed) -> Option<Strips> {
        let suits = matches!(rule.kernel(), Kernel::Moore(_)) && rule.states() == 2 && !rule.flashes();
        if !suits || rule.grid().is_bounded() || flat.width().max(flat.height()) > MAX_SIDE {
            return None;
        }
        // A small soup starts in the middle of a strip.
        let (left, top) =
            ((((STRIPS + 1) * CORE) as i64 - flat.width()) / 2, (ROWS as i64 - flat.height()) / 2);
        let mut strips = Strips {
            stepper: rule.stepper()?.clone(),
            corner: (at.0 - left, at.1 - top),
            strips: vec![[0; ROWS]; STRIPS].try_into().ok()?,
            awake: [0; STRIPS],
            awake_strips: 0,
            used: [0; STRIPS],
            windows: Vec::with_capacity(16),
            squares: Vec::with_capacity(16),
            spaceships: Vec::new(),
            population: flat.population(),
            rounds: 0,
        };
        for ((x, y), planes) in flat.tiles() {
            for (y, &row) in (top + y..).zip(&planes[0].0).filter(|(_, row)| **row != 0) {
                ones(row).for_each(|column| strips.flip((left + x + column as i64, y)));
            }
        }
        strips.wake(Rect::new((left, top), flat.width(), flat.height()));
        Some(strips)
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    /// The live cells: those in the strips row by row, and then the spaceships.
    pub fn cells(&self) -> Vec<Point> {
        let used: [Bands; STRIPS] = std::array::from_fn(|strip| self.used[strip] | self.awake[strip]);
        let bands = used.iter().fold(0, |any, bands| any | bands);
        let strips = (0..STRIPS).fold(0, |any, strip| any | u64::from(used[strip] != 0) << strip);
        let mut cells = Vec::with_capacity(self.population as usize);
        for y in bands.trailing_zeros() as usize * MARGIN..ROWS - bands.leading_zeros() as usize * MARGIN {
            for strip in ones(strips) {
                let row = self.strips[strip][y] >> MARGIN;
                cells.extend(ones(row.into()).map(|x| ((strip * CORE + x) as i64, y as i64)));
            }
        }
        cells.extend(self.spaceships.iter().flat_map(Spaceship::cells));
        cells.iter_mut().for_each(|(x, y)| (*x, *y) = (*x + self.corner.0, *y + self.corner.1));
        cells
    }

    /// Runs one round. If the pattern has reached the edge of the area, it does nothing and returns false.
    pub fn advance(&mut self) -> bool {
        self.stepper.isa.vectorize(
            #[inline(always)]
            || {
                self.return_spaceships();
                if !self.gather_windows() {
                    return false;
                }
                let (windows, mut squares) =
                    (std::mem::take(&mut self.windows), std::mem::take(&mut self.squares));
                self.stepper.advance_each(&mut squares, MARGIN as u32, false);
                for (&window, rows) in windows.iter().zip(&squares) {
                    self.store(window, rows);
                }
                self.spaceships.iter_mut().for_each(Spaceship::advance);
                self.rounds += 1;
                if self.rounds.is_multiple_of(SPACESHIP_INTERVAL) {
                    for (&window, rows) in windows.iter().zip(&squares) {
                        self.remove_spaceship(window, rows);
                    }
                }
                (self.windows, self.squares) = (windows, squares);
                true
            },
        )
    }

    /// Covers the bands that are awake with windows, and puts them to sleep. False if any is in the border.
    #[inline(always)]
    fn gather_windows(&mut self) -> bool {
        let bands = ones(self.awake_strips.into()).fold(0, |any, strip| any | self.awake[strip]);
        if self.awake_strips & !INNER_STRIPS != 0 || bands & !INNER_BANDS != 0 {
            return false;
        }
        self.windows.clear();
        self.squares.clear();
        for strip in ones(std::mem::take(&mut self.awake_strips).into()) {
            let mut bands = std::mem::take(&mut self.awake[strip]);
            self.used[strip] |= bands;
            while bands != 0 {
                let band = bands.trailing_zeros() as usize;
                bands &= Bands::MAX << (band + CORE_BANDS);
                let rows = |strip: usize| &self.strips[strip][(band - 1) * MARGIN..][..32];
                let (west, own, east) = (rows(strip - 1), rows(strip), rows(strip + 1));
                let mut rows = [0; 32];
                for y in 0..32 {
                    rows[y] = west[y] >> CORE | own[y] | east[y] << CORE;
                }
                self.windows.push(Window { strip, band });
                self.squares.push(rows);
            }
        }
        true
    }

    /// Writes a window's core back, and wakes the bands that can see a change in it.
    #[inline(always)]
    fn store(&mut self, Window { strip, band }: Window, rows: &[u32; 32]) {
        let core =
            self.strips[strip][band * MARGIN..].first_chunk_mut().expect("a window is inside the area");
        let (changed, gain) = replace_core(core, rows);
        self.population = self.population.wrapping_add_signed(gain.into());
        // The first byte of a row holds the cells that the strip to the west can see, and the last those to the east.
        let [west, second, third, east] = changed.to_le_bytes();
        let band_above: Bands = 1 << (band - 1);
        for (side, bands) in [west, west | second | third | east, east].into_iter().enumerate() {
            self.awake[strip + side - 1] |= Bands::from(bands | bands << 1 | bands << 2) * band_above;
            self.awake_strips |= u32::from(bands != 0) << (strip + side - 1);
        }
    }

    /// Changes one cell of the area. The caller must wake its surroundings.
    fn flip(&mut self, (x, y): Point) {
        self.strips[x as usize / CORE][y as usize] ^= 1 << (x as usize % CORE + MARGIN);
    }

    /// Wakes the bands that can see a rectangle.
    fn wake(&mut self, cells: Rect) {
        let Rect { left, top, right, bottom } = cells.grow(MARGIN as i64);
        let (first, last) = (top as usize / MARGIN, (bottom - 1) as usize / MARGIN);
        for strip in left as usize / CORE..=(right - 1) as usize / CORE {
            self.awake[strip] |= Bands::MAX >> (Bands::BITS as usize - 1 - (last - first)) << first;
            self.awake_strips |= 1 << strip;
        }
    }
}

/// For each byte of a row, returns a bit for each band in which that byte changed. Also returns the gain in population.
#[inline(always)]
fn replace_core(core: &mut [u32; CORE], window: &[u32; 32]) -> (u32, i32) {
    const LOW_BITS: u32 = 0x7f7f_7f7f;
    let (mut changed, mut gain) = (0, 0);
    for y in 0..CORE {
        let (old, new) = (core[y], window[MARGIN + y] & CORE_COLUMNS);
        let nonzero_bytes = ((((old ^ new) & LOW_BITS) + LOW_BITS) | (old ^ new)) & !LOW_BITS;
        changed |= nonzero_bytes >> (7 - y / MARGIN);
        gain += new.count_ones() as i32 - old.count_ones() as i32;
        core[y] = new;
    }
    (changed, gain)
}
