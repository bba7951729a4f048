//! Runs a rule table with a byte for each cell, and looks up only the cells next to a change.
//!
//! The grid is cut into chunks. Each has a *halo*, a copy of the ring of cells around it, so it steps on its own.

mod chunk;

use std::sync::Arc;

use foldhash::HashMap;
use gardner_base::{Budget, Stop};

use self::chunk::{Change, Chunk, INTERIOR};
use super::surface::{Ghost, Surface};
use super::table::TableRule;
use crate::flat::{Canvas, Flat, Point, Rect, Tile};
use crate::grid::Grid;

/// Empty chunks are not removed until there are this many chunks.
const FIRST_SWEEP: usize = 64;

/// The estimated nanoseconds for visiting a chunk, and for copying a cell to the halos that hold it.
const CHUNK_WORK: u64 = 25;
const EXPORT_WORK: u64 = 40;

pub(super) struct ActiveCells {
    rule: Arc<TableRule>,
    surface: Surface,
    /// The top left cell of some chunk's interior.
    anchor: Point,
    chunks: Vec<Box<Chunk>>,
    by_corner: HashMap<Point, usize>,
    /// For cells at the edge of a bounded grid, the chunk, column and row of each copy beyond the edges.
    ghosts: HashMap<Point, Vec<(usize, u8, u8)>>,
    /// The chunks in which a cell changed in the last generation.
    awake: Vec<usize>,
    /// The number of chunks at which to remove the empty ones.
    next_sweep: usize,
    population: u64,
    work: u64,
}

impl ActiveCells {
    pub fn new(
        rule: Arc<TableRule>,
        grid: Grid,
        flat: &Flat,
        at: Point,
        budget: &Budget,
    ) -> Result<ActiveCells, Stop> {
        // A small pattern is centred in a chunk.
        let centred = |start: i64, extent: i64| start - (INTERIOR.width() - extent).max(0) / 2;
        let mut active = ActiveCells {
            rule,
            surface: Surface::new(grid),
            anchor: (centred(at.0, flat.width()), centred(at.1, flat.height())),
            chunks: Vec::new(),
            by_corner: HashMap::default(),
            ghosts: HashMap::default(),
            awake: Vec::new(),
            next_sweep: FIRST_SWEEP,
            population: flat.population(),
            work: 0,
        };
        active.fill(flat, at, budget)?;
        Ok(active)
    }

    /// Empty space stays empty, so it is as if every live cell had just appeared in it.
    fn fill(&mut self, flat: &Flat, at: Point, budget: &Budget) -> Result<(), Stop> {
        budget.reserve((2 * flat.tile_count() * size_of::<Chunk>()) as u64)?;
        let occupied = |((x, y), planes)| Some(Tile::occupied(planes).bounds()?.shift(x + at.0, y + at.1));
        let mut on_edge = Vec::new();
        for cells in flat.tiles().filter_map(occupied) {
            for corner in self.corners(cells) {
                budget.check()?;
                if !self.by_corner.contains_key(&corner) {
                    let window = |plane| flat.window(corner.0 - at.0, corner.1 - at.1, plane);
                    let (planes, id): (Vec<Tile>, _) =
                        ((0..flat.planes()).map(window).collect(), self.chunk_at(corner));
                    self.chunks[id].load(&planes, &self.rule, self.surface.area, &mut on_edge);
                }
            }
        }
        self.awake = (0..self.chunks.len()).filter(|&id| self.chunks[id].is_awake()).collect();
        self.next_sweep = FIRST_SWEEP.max(2 * self.chunks.len());
        on_edge.into_iter().for_each(|(cell, state)| self.write_ghosts(cell, state));
        Ok(())
    }

    pub fn run(&mut self, generations: u64, budget: &Budget) -> Result<(), Stop> {
        // A constant size of neighbourhood unrolls each look-up.
        match self.rule.table.order.len() {
            5 => self.run_with(5, generations, budget),
            7 => self.run_with(7, generations, budget),
            9 => self.run_with(9, generations, budget),
            cells => self.run_with(cells, generations, budget),
        }
    }

    #[inline(always)]
    fn run_with(&mut self, cells: usize, generations: u64, budget: &Budget) -> Result<(), Stop> {
        let (mut changes, mut exports) = ([Change::default(); chunk::AREA], Vec::new());
        for _ in 0..generations {
            if self.awake.is_empty() {
                break;
            }
            let mut kept = 0;
            for index in 0..self.awake.len() {
                budget.check()?;
                let id = self.awake[index];
                let chunk = &mut self.chunks[id];
                let (looked_up, changed) = chunk.find_changes(&self.rule, cells, &mut changes);
                self.population =
                    self.population.wrapping_add_signed(chunk.apply(&changes[..changed], &mut exports));
                self.work += CHUNK_WORK + (looked_up * (cells + 3) / 2 + 2 * changed) as u64;
                self.awake[kept] = id;
                kept += usize::from(changed > 0);
            }
            self.awake.truncate(kept);
            self.work += EXPORT_WORK * exports.len() as u64;
            while let Some((cell, state)) = exports.pop() {
                self.write(cell, state);
                self.write_ghosts(cell, state);
            }
            if self.chunks.len() >= self.next_sweep {
                self.sweep();
                budget.reserve((self.chunks.len() * size_of::<Chunk>()) as u64)?;
            }
        }
        Ok(())
    }

    /// The number of chunks that may still change.
    pub fn awake(&self) -> usize {
        self.awake.len()
    }

    pub fn population(&self) -> u64 {
        self.population
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    pub fn draw(&self, canvas: &mut Canvas, budget: &Budget) -> Result<(), Stop> {
        for chunk in &self.chunks {
            budget.check()?;
            let owned = INTERIOR.intersect(self.surface.area.shift(-chunk.corner.0, -chunk.corner.1));
            canvas.stamp_all(chunk.corner, chunk.planes().map(|plane| plane.within(owned)));
        }
        Ok(())
    }

    /// Sets a cell in every chunk that holds it, in its interior or in its halo.
    fn write(&mut self, (x, y): Point, state: u8) {
        for corner in self.corners(Rect::new((x, y), 1, 1)) {
            let id = self.chunk_at(corner);
            if self.chunks[id].wake_with((x - corner.0) as usize, (y - corner.1) as usize, state) {
                self.awake.push(id);
            }
        }
    }

    /// Copies a cell at the edge of a bounded grid to where it is seen from the other side.
    fn write_ghosts(&mut self, cell: Point, state: u8) {
        if self.surface.area.grow(-1).contains(Rect::new(cell, 1, 1)) {
            return;
        }
        if !self.ghosts.contains_key(&cell) {
            let copies = self.find_ghosts(cell);
            self.ghosts.insert(cell, copies);
        }
        for &(id, x, y) in &self.ghosts[&cell] {
            if self.chunks[id].wake_with(x.into(), y.into(), state) {
                self.awake.push(id);
            }
        }
    }

    #[cold]
    fn find_ghosts(&mut self, cell: Point) -> Vec<(usize, u8, u8)> {
        let mut copies = Vec::new();
        for Ghost { place, .. } in self.surface.ghosts(Rect::new(cell, 1, 1), 1) {
            for (x, y) in self.corners(place) {
                copies.push((self.chunk_at((x, y)), (place.left - x) as u8, (place.top - y) as u8));
            }
        }
        copies
    }

    /// The corners of the chunks that hold some cells, in their interiors or in their halos.
    fn corners(&self, cells: Rect) -> impl Iterator<Item = Point> + use<> {
        let (left, top) = self.anchor;
        let interiors = cells.grow(1).shift(-left, -top).squares(INTERIOR.width());
        interiors.map(move |(x, y)| (x + left - INTERIOR.left, y + top - INTERIOR.top))
    }

    /// Finds or makes a chunk.
    fn chunk_at(&mut self, corner: Point) -> usize {
        *self.by_corner.entry(corner).or_insert_with(|| {
            self.chunks.push(Chunk::new(corner, self.surface.area, &self.rule));
            self.chunks.len() - 1
        })
    }

    /// Removes the empty chunks that spaceships leave behind.
    fn sweep(&mut self) {
        self.chunks.retain(|chunk| chunk.is_awake() || !chunk.is_empty());
        self.ghosts.clear();
        self.by_corner = self.chunks.iter().enumerate().map(|(id, chunk)| (chunk.corner, id)).collect();
        self.awake = (0..self.chunks.len()).filter(|&id| self.chunks[id].is_awake()).collect();
        self.next_sweep = FIRST_SWEEP.max(2 * self.chunks.len());
    }
}
