//! A grid covered with overlapping tiles, of which only those near a change are stepped.
//!
//! Each *block* owns the 48×48 cells in the middle of a tile. In one *round* it takes the margin from its
//! neighbours, and can then run eight generations alone. A block whose tile is as it was a round ago would
//! only get the same result again, so it sleeps: still lifes and blinkers cost nothing.

mod block;
mod borders;
mod round;

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use gardner_base::{Budget, Stop};

use self::block::{BLANK, Block, CENTRE, CORE, Core, Id, Near, SIDE, beside};
use super::Stepper;
use super::surface::Surface;
use crate::flat::{Canvas, Flat, Point, Rect, Tile, ones};
use crate::grid::Grid;

/// The depth of a tile's margin, and so the most generations in a round.
pub(super) const MARGIN: usize = 8;

/// The blocks that share a word of a set, and that a thread takes at a time.
const GROUP: usize = u64::BITS as usize;

/// Room for a small pattern and its surroundings, made at the start.
const FIRST_ROOM: usize = 14;

/// Empty blocks are not cleared away until there are this many blocks.
const FIRST_SWEEP: usize = 64;

pub(super) struct Tiled {
    stepper: Arc<Stepper>,
    planes: usize,
    surface: Surface,
    /// A cell at the top left of some block's core.
    anchor: Point,
    blocks: Vec<Block>,
    /// `planes` for each block.
    cores: Vec<Core>,
    by_corner: HashMap<Point, Id>,
    /// The blocks that have been cleared away, to be used again.
    spare: Vec<Id>,
    /// The number of blocks at which to clear away the empty ones.
    next_sweep: usize,
    /// The blocks to step in the next round, as bits.
    awake: Vec<u64>,
    back: round::BackBuffer,
    /// The generations in the last round, or 0 before the first.
    stride: u32,
    odd: bool,
    /// The estimated nanoseconds spent so far.
    work: u64,
}

impl Tiled {
    pub fn new(
        stepper: Arc<Stepper>,
        grid: Grid,
        flat: &Flat,
        at: Point,
        odd: bool,
        budget: &Budget,
    ) -> Result<Tiled, Stop> {
        let (planes, surface) = (stepper.planes(), Surface::new(grid));
        // Blocks line up with the edges of a grid. Where there is none, a small pattern is centred in one.
        let align = |bound: u32, edge: i64, start: i64, extent: i64| match bound {
            0 => start - (SIDE as i64 - extent).max(0) / 2,
            _ => edge,
        };
        let anchor = (
            align(grid.width, surface.area.left, at.0, flat.width()),
            align(grid.height, surface.area.top, at.1, flat.height()),
        );
        let mut tiled = Tiled {
            stepper,
            planes,
            surface,
            anchor,
            blocks: Vec::with_capacity(FIRST_ROOM),
            cores: Vec::with_capacity(FIRST_ROOM * planes),
            by_corner: HashMap::with_capacity(FIRST_ROOM),
            spare: Vec::new(),
            next_sweep: FIRST_SWEEP,
            awake: vec![0],
            back: round::BackBuffer::default(),
            stride: 0,
            odd,
            work: 0,
        };
        tiled.push_blank();
        tiled.fill(flat, at, budget)?;
        Ok(tiled)
    }

    fn fill(&mut self, flat: &Flat, at: Point, budget: &Budget) -> Result<(), Stop> {
        budget.reserve(self.bytes(2 * flat.tile_count()))?;
        for ((x, y), planes) in flat.tiles() {
            budget.check()?;
            let (x, y) = (x + at.0, y + at.1);
            let Some(bounds) = Tile::occupied(planes).bounds() else { continue };
            for corner in self.corners(bounds.shift(x, y)) {
                let id = self.block_at(corner);
                for (core, plane) in self.cores_mut(id).iter_mut().zip(planes) {
                    let mut tile = core.tile();
                    tile.stamp(x - corner.0, y - corner.1, &plane.0);
                    *core = Core::cut_from(&tile);
                }
            }
        }
        (0..self.blocks.len()).try_for_each(|id| budget.check().map(|()| self.refresh_ghosts(id)))
    }

    pub fn run(&mut self, generations: u64, budget: &Budget) -> Result<(), Stop> {
        let longest = if self.surface.is_twisted() { 1 } else { MARGIN as u64 };
        let mut left = generations;
        while left > 0 {
            let stride = left.min(longest) as u32;
            // Sleep is sound only if this round applies the same function as the last.
            if stride != self.stride || self.alternates() {
                self.wake_all();
            }
            self.stride = stride;
            if self.awake.iter().all(|&group| group == 0) {
                let skipped = left - left % u64::from(stride);
                (left, self.odd) = (left - skipped, self.odd != (skipped % 2 == 1));
                continue;
            }
            self.round(budget)?;
            left -= u64::from(stride);
            if self.by_corner.len() >= self.next_sweep {
                self.sweep();
                budget.reserve(self.bytes(self.by_corner.len()))?;
            }
        }
        Ok(())
    }

    /// Whether the next round would start in the other phase of a flashing rule than the last did.
    fn alternates(&self) -> bool {
        self.stepper.alternates && self.stride % 2 == 1
    }

    pub fn awake(&self) -> usize {
        let comparable = (MARGIN as u32).is_multiple_of(self.stride) && !self.alternates();
        if comparable { self.due() } else { self.by_corner.len() }
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn block_count(&self) -> usize {
        self.by_corner.len()
    }

    fn due(&self) -> usize {
        self.awake.iter().map(|group| group.count_ones() as usize).sum()
    }

    /// Counts again only in the blocks that have changed since the last count.
    pub fn population(&mut self) -> u64 {
        self.stepper.isa.vectorize(
            #[inline(always)]
            || {
                let mut population = 0;
                for (block, cores) in self.blocks.iter_mut().zip(self.cores.chunks_exact(self.planes)) {
                    if block.population.is_none() {
                        let mut occupied = cores[0];
                        for core in &cores[1..] {
                            occupied.0.iter_mut().zip(&core.0).for_each(|(any, row)| *any |= row);
                        }
                        block.population = Some(block.without_ghosts(&occupied).population() as u16);
                    }
                    population += u64::from(block.population.unwrap_or(0));
                }
                population
            },
        )
    }

    pub fn draw(&self, canvas: &mut Canvas, budget: &Budget) -> Result<(), Stop> {
        for (block, cores) in self.blocks.iter().zip(self.cores.chunks_exact(self.planes)) {
            budget.check()?;
            canvas.stamp_all(block.corner, cores.iter().map(|core| block.without_ghosts(core)));
        }
        Ok(())
    }

    /// The memory that some blocks take, with room for their results.
    fn bytes(&self, blocks: usize) -> u64 {
        (blocks * (size_of::<Block>() + 2 * self.planes * size_of::<Core>())) as u64
    }

    #[inline(always)]
    fn cores(&self, id: Id) -> &[Core] {
        &self.cores[id * self.planes..][..self.planes]
    }

    #[inline(always)]
    fn cores_mut(&mut self, id: Id) -> &mut [Core] {
        &mut self.cores[id * self.planes..][..self.planes]
    }

    /// The corners of the blocks that own the cells of a rectangle.
    fn corners(&self, cells: Rect) -> impl Iterator<Item = Point> + use<> {
        let (left, top) = self.anchor;
        cells
            .shift(-left, -top)
            .squares(SIDE as i64)
            .map(move |(x, y)| (x + left - CORE.left, y + top - CORE.top))
    }

    /// Finds or makes a block.
    fn block_at(&mut self, corner: Point) -> Id {
        if let Some(&id) = self.by_corner.get(&corner) {
            return id;
        }
        let id = self.spare.pop().unwrap_or_else(|| self.push_blank());
        self.by_corner.insert(corner, id);
        let find = |place| self.by_corner.get(&beside(corner, place)).map_or(BLANK, |&id| id) as u32;
        self.blocks[id] =
            Block { corner, near: std::array::from_fn(find), population: None, border: self.border(corner) };
        self.tell_neighbours(id, id);
        id
    }

    fn push_blank(&mut self) -> Id {
        self.blocks.push(Block::default());
        self.cores.resize(self.blocks.len() * self.planes, Core::EMPTY);
        self.awake.resize(self.blocks.len().div_ceil(GROUP), 0);
        self.blocks.len() - 1
    }

    /// Has the neighbours of a block find another, or the same, in its place.
    fn tell_neighbours(&mut self, id: Id, successor: Id) {
        for (place, neighbour) in self.blocks[id].near.into_iter().enumerate() {
            if neighbour as Id != BLANK {
                self.blocks[neighbour as Id].near[8 - place] = successor as u32;
            }
        }
    }

    /// Wakes some of the blocks around one, and makes those that are missing.
    #[inline(always)]
    fn wake(&mut self, id: Id, near: Near) {
        for place in ones(near.0.into()) {
            let neighbour = match self.blocks[id].near[place] as Id {
                BLANK => self.block_at(beside(self.blocks[id].corner, place)),
                known => known,
            };
            self.awake[neighbour / GROUP] |= 1 << (neighbour % GROUP);
        }
    }

    fn is_awake(&self, id: Id) -> bool {
        self.awake[id / GROUP] >> (id % GROUP) & 1 == 1
    }

    /// Wakes every block that can see a cell.
    fn wake_all(&mut self) {
        for id in 0..self.blocks.len() {
            let seen = self.cores(id).iter().fold(0, |seen, core| seen | core.compare(&Core::EMPTY).0);
            self.wake(id, Near(seen));
        }
    }

    /// Clears away the empty blocks that spaceships leave behind.
    fn sweep(&mut self) {
        for id in 0..self.blocks.len() {
            let block = &self.blocks[id];
            let in_use = block.near[CENTRE] as Id != BLANK;
            if in_use && !self.is_awake(id) && self.cores(id).iter().all(|core| core.0 == Core::EMPTY.0) {
                self.by_corner.remove(&block.corner);
                self.tell_neighbours(id, BLANK);
                self.blocks[id] = Block::default();
                self.spare.push(id);
            }
        }
        self.next_sweep = FIRST_SWEEP.max(self.by_corner.len() * 3 / 2);
    }
}

/// The blocks in a set.
fn members(set: &[u64]) -> impl Iterator<Item = Id> {
    set.iter().enumerate().flat_map(|(group, &bits)| ones(bits).map(move |member| group * GROUP + member))
}
