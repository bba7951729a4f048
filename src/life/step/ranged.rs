//! Larger than Life: neighbours are counted in a summed-area table, so that range costs little.

use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;

use super::lanes::{Isa, Lanes};
use super::sliced::Decay;
use super::sums::{Stencil, Sums};
use super::surface::Surface;
use super::threads::share;
use crate::budget::{Budget, Stop};
use crate::life::flat::{Canvas, Flat, Placed, Point, Rect, Tile};
use crate::life::grid::{Edges, Grid};
use crate::life::kernel::Range;

/// About how many cells are summed in the time of one tile's generation under Conway's rule.
const CELLS_PER_WORK: u64 = 64;

pub(super) struct Ranged {
    rule: Range,
    stencil: Stencil,
    /// How far the neighbourhood reaches in any direction.
    range: i64,
    surface: Surface,
    pub(super) isa: Isa,
    cells: Placed,
    /// Whether the last generation changed nothing.
    still: bool,
    /// Tables to use again, since fresh memory for a long range costs more than filling it.
    spare: Mutex<Vec<Sums>>,
}

/// A rectangle to be stepped, and then the tiles that it becomes.
struct Plot {
    place: Rect,
    result: Vec<(Point, Vec<Tile>)>,
}

impl Ranged {
    pub fn new(rule: &Range, grid: Grid, flat: &Flat, at: Point) -> Ranged {
        let range =
            rule.reach.iter().map(|&reach| i64::from(reach)).fold(rule.reach.len() as i64 / 2, i64::max);
        let stencil = Stencil::new(&rule.reach);
        let (surface, cells) = (Surface::new(grid), Placed { at, flat: flat.clone() });
        Ranged {
            rule: rule.clone(),
            stencil,
            range,
            surface,
            isa: Isa::fastest(),
            cells,
            still: false,
            spare: Mutex::default(),
        }
    }

    /// Starts in an odd generation, or an even one.
    #[allow(dead_code)]
    pub fn starting(self, _odd: bool) -> Ranged {
        self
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

    fn step(&self, budget: &Budget) -> Result<Placed, Stop> {
        let haunted = self.with_ghosts(budget)?;
        let cells = haunted.as_ref().unwrap_or(&self.cells);
        let mut plots = self.plots(cells, budget)?;
        let area = |rect: Rect| (rect.width() * rect.height()) as u64;
        let cost = |plot: &Plot| {
            area(plot.place.grow(self.range)) + area(plot.place) * self.stencil.probes() as u64 / 8
        };
        let work = plots.iter().map(cost).sum::<u64>() / CELLS_PER_WORK;
        share(plots.iter_mut(), work, budget, |plot| {
            self.isa.vectorize(
                #[inline(always)]
                || self.step_plot(&cells.flat, plot, budget),
            );
        })?;
        let mut canvas = Canvas::default();
        for ((x, y), planes) in plots.into_iter().flat_map(|plot| plot.result) {
            budget.check()?;
            canvas.stamp_all((cells.at.0 + x, cells.at.1 + y), planes);
        }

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
        let side = Tile::SIDE * (self.range / 16 + 1).min(32);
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
    fn step_plot(&self, flat: &Flat, Plot { place, result }: &mut Plot, budget: &Budget) {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sums = spare().pop().unwrap_or_default();
        sums.fill(flat, place.grow(self.range), &self.stencil);
        for (x, y) in place.shift(-place.left, -place.top).corners().take_while(|_| budget.check().is_ok()) {
            let (x, y) = (place.left + x, place.top + y);
            let planes = 0..Tile::planes_for((self.rule.states - 1) as u8);
            let mut planes: Vec<Tile> = planes.map(|plane| flat.window(x, y, plane)).collect();
            let (before, inside) = (Decay::<u64, 64>::new(&planes, self.rule.states), place.shift(-x, -y));
            let [born, survive] = self.fates(&sums, (x, y), inside.rows().end);
            let thriving = std::array::from_fn(|y| before.alive[y].select(survive.0[y], born.0[y]));
            before.apply(&thriving, &mut planes);
            for tile in &mut planes {
                *tile = tile.within(inside);
            }
            result.push(((x, y), planes));
        }
        spare().push(sums);
    }

    /// In the first rows of a tile, the cells that would be born if dead, and would survive if alive.
    #[inline(always)]
    fn fates(&self, sums: &Sums, (x, y): Point, rows: usize) -> [Tile; 2] {
        let mut fates = [Tile::EMPTY; 2];
        // Answers are collected in half columns, since a vector of counts adds a row to those in one go.
        for top in (0..rows).step_by(32) {
            let (mut born, mut survive) = ([0; 64], [0; 64]);
            for row in top..rows.min(top + 32) {
                let counts = sums.counts(&self.stencil, (x, y + row as i64));
                born = mark(born, counts, &self.rule.birth, 1 << (row - top));
                survive = mark(survive, counts, &self.rule.survival, 1 << (row - top));
            }
            for (tile, halves) in fates.iter_mut().zip([born, survive]) {
                tile.0.iter_mut().zip(halves).for_each(|(column, half)| *column |= u64::from(half) << top);
            }
        }
        for tile in &mut fates {
            tile.transpose();
        }
        fates
    }
}

/// Sets a bit in each column whose count is in a range.
#[inline(always)]
fn mark(mut columns: [u32; 64], counts: [u32; 64], range: &RangeInclusive<u32>, bit: u32) -> [u32; 64] {
    let (least, size) = (*range.start(), range.end().saturating_add(1).saturating_sub(*range.start()));
    for x in 0..64 {
        columns[x] |= if counts[x].wrapping_sub(least) < size { bit } else { 0 };
    }
    columns
}
