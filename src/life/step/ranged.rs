//! Larger than Life: neighbours are counted in a summed-area table, so a square of any range costs the same.

use std::ops::RangeInclusive;

use foldhash::HashMap;

use super::lanes::Isa;
use super::sliced::Decay;
use super::surface::Surface;
use super::threads::share;
use crate::budget::{Budget, Stop};
use crate::life::flat::{Canvas, Flat, Placed, Point, Rect, Tile};
use crate::life::grid::{Edges, Grid};
use crate::life::kernel::Range;

/// About how many cells are summed in the time of one tile's generation under Conway's rule.
const CELLS_PER_WORK: u64 = 16;

pub(super) struct Ranged {
    rule: Range,
    /// The neighbourhood of the cell (0, 0), as rectangles that do not overlap.
    bands: Vec<Rect>,
    /// How far it reaches in any direction.
    range: i64,
    surface: Surface,
    pub(super) isa: Isa,
    cells: Placed,
    /// Whether the last generation changed nothing.
    still: bool,
    work: u64,
}

/// A rectangle to be stepped, and then the tiles that it becomes.
struct Plot {
    place: Rect,
    result: Vec<(Point, Vec<Tile>)>,
}

impl Ranged {
    pub fn new(rule: &Range, grid: Grid, flat: &Flat, at: Point) -> Ranged {
        let mut top = -(rule.reach.len() as i64 / 2);
        let range = rule.reach.iter().map(|&reach| i64::from(reach)).fold(-top, i64::max);
        let band = |rows: &[u16]| {
            let (reach, height) = (i64::from(rows[0]), rows.len() as i64);
            top += height;
            Rect::new((-reach, top - height), 2 * reach + 1, height)
        };
        let bands = rule.reach.chunk_by(|a, b| a == b).map(band).collect();
        let (surface, cells) = (Surface::new(grid), Placed { at, flat: flat.clone() });
        Ranged {
            rule: rule.clone(),
            bands,
            range,
            surface,
            isa: Isa::fastest(),
            cells,
            still: false,
            work: 0,
        }
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn awake(&self) -> usize {
        if self.still { 0 } else { self.cells.flat.tile_count().max(self.fills_space().into()) }
    }

    /// Whether cells are born far from any other.
    fn fills_space(&self) -> bool {
        self.rule.birth.contains(&0)
    }

    pub fn cells(&self) -> &Placed {
        &self.cells
    }

    pub fn run(&mut self, generations: u64, budget: &Budget) -> Result<(), Stop> {
        for _ in 0..generations {
            if self.awake() == 0 {
                break;
            }
            let next = self.step(budget)?;
            (self.still, self.cells) = (next == self.cells, next);
        }
        Ok(())
    }

    fn step(&mut self, budget: &Budget) -> Result<Placed, Stop> {
        let haunted = self.with_ghosts(budget)?;
        let cells = haunted.as_ref().unwrap_or(&self.cells);
        let mut plots = self.plots(cells, budget)?;
        let area = |rect: Rect| (rect.width() * rect.height()) as u64;
        let cost =
            |plot: &Plot| area(plot.place.grow(self.range)) + area(plot.place) * self.bands.len() as u64 / 8;
        let work = plots.iter().map(cost).sum::<u64>() / CELLS_PER_WORK;
        share(plots.iter_mut(), work, budget, |plot| {
            self.isa.vectorize(
                #[inline(always)]
                || self.step_plot(&cells.flat, plot),
            );
        })?;
        let mut canvas = Canvas::default();
        for ((x, y), planes) in plots.into_iter().flat_map(|plot| plot.result) {
            budget.check()?;
            canvas.stamp_all((cells.at.0 + x, cells.at.1 + y), planes);
        }
        self.work += work;
        canvas.finish(budget)
    }

    /// The cells and their ghosts, on a grid that has any.
    fn with_ghosts(&self, budget: &Budget) -> Result<Option<Placed>, Stop> {
        if self.surface.grid.edges == Edges::Dead {
            return Ok(None);
        }
        let (Placed { at, flat }, mut canvas) = (&self.cells, Canvas::default());
        for ((x, y), planes) in flat.tiles() {
            budget.check()?;
            let (x, y) = (at.0 + x, at.1 + y);
            canvas.stamp_all((x, y), planes.iter().copied());
            for ghost in self.surface.ghosts(Rect::tile((x, y)), self.range) {
                let (x, y) = (x + ghost.offset.0, y + ghost.offset.1);
                canvas.stamp_all((x, y), planes.iter().map(|tile| tile.within(ghost.place.shift(-x, -y))));
            }
        }
        canvas.finish(budget).map(Some)
    }

    /// Covers all of the grid that is in range of a cell, counting from the top left of the cells.
    fn plots(&self, Placed { at, flat }: &Placed, budget: &Budget) -> Result<Vec<Plot>, Stop> {
        // Larger plots for a larger range, or their surroundings would be most of the work.
        let side = Tile::SIDE * (self.range / 16 + 1).min(16);
        let (range, area) = (self.range, self.surface.area.shift(-at.0, -at.1));
        let mut plots = HashMap::<Point, Rect>::default();
        let everywhere = self.fills_space().then_some(area);
        budget.reserve(everywhere.map_or(0, |area| (area.width() * area.height()) as u64))?;
        let occupied = |((x, y), planes)| Some(Tile::occupied(planes).bounds()?.shift(x, y));
        for bounds in flat.tiles().filter_map(occupied).chain(everywhere) {
            budget.check()?;
            let reached = bounds.grow(range).intersect(area);
            for corner in reached.shift(range, range).squares(side) {
                let part = Rect::new(corner, side, side).shift(-range, -range).intersect(reached);
                if !part.is_empty() {
                    plots.entry(corner).and_modify(|plot| *plot = plot.hull(part)).or_insert(part);
                }
            }
        }
        Ok(plots.into_values().map(|place| Plot { place, result: Vec::new() }).collect())
    }

    #[inline(always)]
    fn step_plot(&self, flat: &Flat, Plot { place, result }: &mut Plot) {
        let sums = Sums::new(flat, place.grow(self.range));
        for (x, y) in place.shift(-place.left, -place.top).corners() {
            let (x, y) = (place.left + x, place.top + y);
            let planes = 0..Tile::planes_for((self.rule.states - 1) as u8);
            let mut planes: Vec<Tile> = planes.map(|plane| flat.window(x, y, plane)).collect();
            let (before, inside) = (Decay::<u64, 64>::new(&planes, self.rule.states), place.shift(-x, -y));
            let mut thriving = [0; 64];
            for row in inside.rows() {
                let mut counts = [0; 64];
                for band in &self.bands {
                    sums.add(band.shift(x, y + row as i64), &mut counts);
                }
                let (born, survive) = (among(&counts, &self.rule.birth), among(&counts, &self.rule.survival));
                thriving[row] = survive & before.alive[row] | born & !before.alive[row];
            }
            before.apply(&thriving, &mut planes);
            planes.iter_mut().for_each(|tile| *tile = tile.within(inside));
            result.push(((x, y), planes));
        }
    }
}

/// The cells of a row whose counts are in a range.
#[inline(always)]
fn among(counts: &[u32; 64], range: &RangeInclusive<u32>) -> u64 {
    let (least, most) = (*range.start(), *range.end());
    let mut flags = [0; 64];
    for (flag, &count) in flags.iter_mut().zip(counts) {
        *flag = u8::from((least <= count) & (count <= most));
    }
    // The product brings the low bits of eight bytes together in the top byte.
    let pack = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |row, flags| row << 8 | pack(flags))
}

/// For each cell of a rectangle, how many live cells of the rectangle are above it and to its left.
struct Sums {
    corner: Point,
    pitch: usize,
    sums: Vec<u32>,
}

/// For each byte, how many of its bits are set up to and including each one.
const RUNNING_COUNTS: [[u32; 8]; 256] = {
    let mut counts = [[0; 8]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        counts[index / 8][index % 8] = ((index / 8) & ((2 << (index % 8)) - 1)).count_ones();
        index += 1;
    }
    counts
};

impl Sums {
    #[inline(always)]
    fn new(flat: &Flat, rect: Rect) -> Sums {
        let (words, height) = ((rect.width() as usize).div_ceil(64), rect.height() as usize);
        let pitch = 64 * words + 1;
        // A row of 64 counts may start at the last cell, and what it reads past the end is not used.
        let mut sums = vec![0; (height + 1) * pitch + 64];
        for top in (0..height).step_by(64) {
            let alive = |word: usize| alive(flat, rect.left + 64 * word as i64, rect.top + top as i64);
            let tiles: Vec<Tile> = (0..words).map(alive).collect();
            for y in top..height.min(top + 64) {
                let (above, row) = sums[y * pitch + 1..].split_at_mut(pitch);
                let (above, row) = (above.as_chunks::<8>().0, row.as_chunks_mut::<8>().0);
                let mut before = 0;
                for ((tile, above), row) in
                    tiles.iter().zip(above.chunks_exact(8)).zip(row.chunks_exact_mut(8))
                {
                    for ((byte, above), row) in tile.0[y - top].to_le_bytes().into_iter().zip(above).zip(row)
                    {
                        let running = &RUNNING_COUNTS[usize::from(byte)];
                        *row = std::array::from_fn(|x| above[x] + before + running[x]);
                        before += running[7];
                    }
                }
            }
        }
        Sums { corner: (rect.left, rect.top), pitch, sums }
    }

    /// Adds the live cells of a rectangle to the first count, those of the next to the right to the second, and so on.
    #[inline(always)]
    fn add(&self, rect: Rect, counts: &mut [u32; 64]) {
        let Rect { left, top, right, bottom } = rect.shift(-self.corner.0, -self.corner.1);
        let from = |x: i64, y: i64| &self.sums[y as usize * self.pitch + x as usize..][..64];
        let (whole, beside, above, both) =
            (from(right, bottom), from(left, bottom), from(right, top), from(left, top));
        for (x, count) in counts.iter_mut().enumerate() {
            *count = count
                .wrapping_add(whole[x])
                .wrapping_sub(beside[x])
                .wrapping_sub(above[x])
                .wrapping_add(both[x]);
        }
    }
}

/// The cells in state 1, in the square that starts at a cell.
fn alive(flat: &Flat, x: i64, y: i64) -> Tile {
    (1..flat.planes()).fold(flat.window(x, y, 0), |alive, plane| {
        let dying = flat.window(x, y, plane);
        Tile(std::array::from_fn(|y| alive.0[y] & !dying.0[y]))
    })
}
