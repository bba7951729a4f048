//! Larger than Life for the usual case: a square neighbourhood, one interval each for birth and survival, and a
//! compact pattern.
//!
//! The cells are one rectangle of bytes, which follows the pattern's bounds. A square's count is a sum along the rows
//! and then a running sum down the columns, and both fit in narrow lanes.

use gardner_base::{Budget, Stop};

use super::bytes::{gather, spread};
use super::surface::Surface;
use crate::flat::{Canvas, Placed, Rect, Tile};
use crate::grid::Edges;
use crate::kernel::{Intervals, Range, Thresholds};

/// The cells of a row that are stepped together.
const LANES: usize = 32;

/// Up to this range, the sum along a row fits in a byte and the count in two.
const MAX_REACH: i64 = 127;

/// Beyond this many cells the buffers outgrow the cache, and tiles on all cores are faster.
const MAX_AREA: i64 = 1 << 20;

/// The most by which the rectangle may be larger than the pattern's tiles.
const MAX_SPARSENESS: i64 = 4;

/// Room after the last row of a buffer, for vectors to overhang.
const SLACK: usize = 2 * (MAX_REACH as usize + 4 * LANES);

pub(super) struct Dense {
    surface: Surface,
    reach: i64,
    states: u16,
    /// Birth and survival, for steps from even and from odd generations.
    phases: [[Interval; 2]; 2],
    /// The largest `place` that is worth stepping here.
    max_area: i64,
    /// The states in `place`, row by row. Each row is filled up with zeros to a multiple of [`LANES`].
    cells: Vec<u8>,
    place: Rect,
    bounds: Option<Rect>,
    /// The states in the next `place` and within range of it, and their sums along the rows.
    padded: Vec<u8>,
    sums: Vec<u8>,
}

impl Dense {
    /// Copies the cells, if they and the rule suit this engine.
    pub fn new(rule: &Range, surface: Surface, Placed { at, flat }: &Placed) -> Option<Dense> {
        let (reach, bounds) = (rule.reach, flat.rect().shift(at.0, at.1));
        let has_simple_edges = match surface.grid.edges {
            Edges::Dead => true,
            Edges::Torus { shift_x: 0, shift_y: 0 } => {
                reach <= surface.area.width().min(surface.area.height())
            }
            _ => false,
        };
        let max_area = MAX_AREA.min(MAX_SPARSENESS * area(Rect::tile((0, 0))) * flat.tile_count() as i64);
        if !(has_simple_edges
            && area(bounds.grow(reach)) <= max_area
            && reach <= MAX_REACH
            && rule.is_plain_square())
        {
            return None;
        }
        let intervals =
            |phase: &Thresholds| Some([Interval::of(&phase.birth)?, Interval::of(&phase.survival)?]);
        let phases = [intervals(&rule.phases[0])?, intervals(&rule.phases[1])?];
        let mut cells = vec![0; pitch(bounds) * bounds.height() as usize];
        for ((left, top), planes) in flat.tiles() {
            let size = flat.rect().shift(-left, -top);
            for (bit, plane) in planes.iter().enumerate() {
                for y in size.rows() {
                    let row = &mut cells[(top as usize + y) * pitch(bounds)..][left as usize..pitch(bounds)];
                    for (states, byte) in row.as_chunks_mut::<8>().0.iter_mut().zip(plane.0[y].to_le_bytes())
                    {
                        *states = (u64::from_le_bytes(*states) | spread(byte) << bit).to_le_bytes();
                    }
                }
            }
        }
        let (padded, sums) = Default::default();
        Some(Dense {
            surface,
            reach,
            states: rule.states,
            phases,
            max_area,
            cells,
            place: bounds,
            bounds: Some(bounds),
            padded,
            sums,
        })
    }

    pub fn cells(&self, budget: &Budget) -> Result<Placed, Stop> {
        let (mut canvas, size) = (Canvas::default(), self.place.shift(-self.place.left, -self.place.top));
        for (left, top) in size.corners() {
            let plane = |bit: usize| {
                let mut plane = Tile::EMPTY;
                for y in size.shift(-left, -top).rows() {
                    let row = &self.cells[(top as usize + y) * pitch(size)..][left as usize..pitch(size)];
                    for (part, states) in row.as_chunks::<8>().0.iter().take(8).enumerate() {
                        plane.0[y] |= gather(u64::from_le_bytes(*states) >> bit) << (8 * part);
                    }
                }
                plane
            };
            let planes = (0..Tile::planes_for((self.states - 1) as u8)).map(plane);
            canvas.stamp_all((self.place.left + left, self.place.top + top), planes);
        }
        canvas.finish(budget)
    }

    /// Takes one step, and returns whether a cell changed. It does nothing if the pattern is empty or too large.
    #[inline(always)]
    pub fn step(&mut self, odd: bool) -> Option<bool> {
        let [birth, survival] = self.phases[usize::from(odd)];
        let place = self.next_place(birth).filter(|&place| area(place) <= self.max_area)?;
        self.pad(place.grow(self.reach));
        self.sum_rows();
        self.place = place;
        self.cells.resize(pitch(place) * place.height() as usize, 0);
        let (mut bounds, mut changed) = (None, false);
        for left in (0..pitch(place)).step_by(LANES) {
            let (occupied, is_changed) = self.step_columns(left, birth, survival);
            bounds = bounds.into_iter().chain(occupied).reduce(Rect::hull);
            changed |= is_changed;
        }
        self.bounds = bounds.map(|bounds| bounds.shift(place.left, place.top));
        Some(changed)
    }

    /// A rectangle that holds all of the next generation.
    #[inline(always)]
    fn next_place(&self, birth: Interval) -> Option<Rect> {
        let (grid, fewest) = (self.surface.area, i64::from(birth.least));
        if fewest == 0 {
            return Some(grid);
        }
        // A birth needs so many neighbours that its square must overlap the bounds by several columns or rows.
        let mut place = self.bounds?.grow((self.reach - (fewest - 1) / (2 * self.reach + 1)).max(0));
        if self.surface.grid.edges != Edges::Dead {
            let reached = self.bounds?.grow(self.reach);
            if reached.left < grid.left || reached.right > grid.right {
                (place.left, place.right) = (grid.left, grid.right);
            }
            if reached.top < grid.top || reached.bottom > grid.bottom {
                (place.top, place.bottom) = (grid.top, grid.bottom);
            }
        }
        Some(place.intersect(grid))
    }

    /// Fills `padded` with the states in a rectangle around the bounds, and with their ghosts on a torus.
    #[inline(always)]
    fn pad(&mut self, rect: Rect) {
        let (width, height, reach) = (rect.width() as usize, rect.height() as usize, self.reach as usize);
        self.padded.clear();
        self.padded.resize(width * height + SLACK, 0);
        let Some(bounds) = self.bounds else { return };
        let (grid, is_torus) = (self.surface.area, self.surface.grid.edges != Edges::Dead);
        let wraps = is_torus && rect.width() == grid.width() + 2 * self.reach;
        for y in bounds.top..bounds.bottom {
            let from =
                (y - self.place.top) as usize * pitch(self.place) + (bounds.left - self.place.left) as usize;
            let row = &mut self.padded[(y - rect.top) as usize * width..][..width];
            let length = bounds.width() as usize;
            row[(bounds.left - rect.left) as usize..][..length]
                .copy_from_slice(&self.cells[from..][..length]);
            if wraps {
                wrap(row, reach);
            }
        }
        if is_torus && rect.height() == grid.height() + 2 * self.reach {
            wrap(&mut self.padded[..width * height], reach * width);
        }
    }

    /// Counts the live cells in the run of a square's width that starts at each cell. Each pass doubles the run, and
    /// adds one more cell if the width's next bit is set.
    #[inline(always)]
    fn sum_rows(&mut self) {
        const WIDE: usize = 2 * LANES;
        self.sums.clear();
        self.sums.extend(self.padded.iter().map(|&state| u8::from(state == 1)));
        let (side, end) = (2 * self.reach as usize + 1, self.padded.len() - SLACK);
        let (row_sums, padded) = (&mut self.sums[..], &self.padded[..]);
        for bit in (0..side.ilog2()).rev() {
            let (run, more) = (side >> bit >> 1, (side >> bit & 1) as u8);
            for at in (0..end).step_by(WIDE) {
                let (mut sums, next) = (lanes::<WIDE>(row_sums, at), lanes::<WIDE>(row_sums, at + run));
                let last = lanes::<WIDE>(padded, at + 2 * run);
                for x in 0..WIDE {
                    sums[x] += next[x] + if last[x] == 1 { more } else { 0 };
                }
                row_sums[at..][..WIDE].copy_from_slice(&sums);
            }
        }
    }

    /// Steps [`LANES`] columns. Returns the bounds of their cells within `place`, and whether any changed.
    #[inline(always)]
    fn step_columns(&mut self, left: usize, birth: Interval, survival: Interval) -> (Option<Rect>, bool) {
        let (reach, columns) = (self.reach as usize, self.place.width() as usize);
        let (width, oldest) = (columns + 2 * reach, (self.states - 1) as u8);
        let (row_sums, padded, place) = (&self.sums[left..], &self.padded[left + reach..], self.place);
        let (mut counts, mut inside) = ([0u16; LANES], [0u8; LANES]);
        inside[..LANES.min(columns - left)].fill(u8::MAX);
        for y in 0..2 * reach {
            let sums = lanes::<LANES>(row_sums, y * width);
            (0..LANES).for_each(|x| counts[x] += u16::from(sums[x]));
        }
        let (mut occupied, mut changed, mut top, mut bottom) = ([0; LANES], [0; LANES], i64::MAX, 0);
        for (y, row) in self.cells.chunks_exact_mut(pitch(place)).enumerate() {
            let entering = lanes::<LANES>(row_sums, (y + 2 * reach) * width);
            (0..LANES).for_each(|x| counts[x] += u16::from(entering[x]));
            let (old, mut new) = (lanes::<LANES>(padded, (y + reach) * width), [0; LANES]);
            for x in 0..LANES {
                let (born, survives) = (birth.mask(counts[x]), survival.mask(counts[x]));
                let older = if old[x] == oldest { 0 } else { old[x].wrapping_add(1) };
                let stays = if old[x] == 0 { !born } else { 0 } | if old[x] == 1 { survives } else { 0 };
                new[x] = (old[x] & stays | older & !stays) & inside[x];
                changed[x] |= (new[x] ^ old[x]) & inside[x];
                occupied[x] |= new[x];
            }
            row[left..][..LANES].copy_from_slice(&new);
            if new.iter().fold(0, |any, state| any | state) != 0 {
                (top, bottom) = (top.min(y as i64), y as i64 + 1);
            }
            let leaving = lanes::<LANES>(row_sums, y * width);
            (0..LANES).for_each(|x| counts[x] -= u16::from(leaving[x]));
        }
        let ends = occupied.iter().position(|&any| any != 0).zip(occupied.iter().rposition(|&any| any != 0));
        let bounds = |(first, last)| Rect {
            left: (left + first) as i64,
            top,
            right: (left + last + 1) as i64,
            bottom,
        };
        (ends.map(bounds), changed != [0; LANES])
    }
}

/// The counts from `least` to `least + spread`.
#[derive(Clone, Copy)]
struct Interval {
    least: u16,
    spread: u16,
}

impl Interval {
    /// There is none for a set of counts that has a gap, or that does not fit.
    fn of(counts: &Intervals) -> Option<Interval> {
        let mut intervals = counts.iter();
        // No square is large enough for the count that stands in for an empty set.
        let (least, most) = intervals.next().map_or((u16::MAX.into(), u16::MAX.into()), |it| it.into_inner());
        let (least, most) = (u16::try_from(least).ok()?, u16::try_from(most).ok()?);
        intervals.next().is_none().then_some(Interval { least, spread: most - least })
    }

    /// All ones if the count is in the interval, and otherwise zero.
    #[inline(always)]
    fn mask(self, count: u16) -> u8 {
        if count.wrapping_sub(self.least) <= self.spread { u8::MAX } else { 0 }
    }
}

#[inline(always)]
fn lanes<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    *bytes[at..].first_chunk().expect("a buffer has slack")
}

/// Fills a margin at each end from the other end of what lies between them.
#[inline(always)]
fn wrap(cells: &mut [u8], margin: usize) {
    let inner = cells.len() - 2 * margin;
    cells.copy_within(inner..inner + margin, 0);
    cells.copy_within(margin..2 * margin, margin + inner);
}

fn pitch(rect: Rect) -> usize {
    (rect.width() as usize).next_multiple_of(LANES)
}

fn area(rect: Rect) -> i64 {
    rect.width().saturating_mul(rect.height())
}
