//! Larger than Life: neighbours are counted in a summed-area table, so that range costs little.

use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use gardner_base::{Budget, Stop};

use super::dense::Dense;
use super::lanes::{Isa, Lanes};
use super::sliced::Decay;
use super::sums::{Stencil, Sums};
use super::surface::Surface;
use super::threads::share;
use crate::flat::{Canvas, Flat, Placed, Point, Rect, Tile};
use crate::grid::{Edges, Grid};
use crate::kernel::{Intervals, Range, Segment, Thresholds};

/// About how many cells are summed in the time of one tile's generation under Conway's rule.
const CELLS_PER_WORK: u64 = 64;

/// The generations that pay for copying the cells to a [`Dense`] rectangle and back.
const SHORTEST_DENSE_RUN: u64 = 4;

pub(super) struct Ranged {
    rule: Range,
    /// The neighbourhood and, for a triangular rule, the same upside down.
    stencils: Vec<Stencil>,
    surface: Surface,
    pub(super) isa: Isa,
    cells: Placed,
    odd: bool,
    /// How many generations in a row have changed nothing.
    unchanged: u8,
    /// Tables to use again, since fresh memory for a long range costs more than filling it.
    spare: Mutex<Vec<Sums>>,
}

/// A rectangle to be stepped, and then the tiles that it becomes.
struct Region {
    place: Rect,
    result: Vec<(Point, Vec<Tile>)>,
}

impl Ranged {
    /// Starts in a generation that is `odd` or not. For a triangular rule, `at` must have its true parity.
    pub fn new(rule: &Range, grid: Grid, flat: &Flat, at: Point, odd: bool) -> Ranged {
        let mut stencils = vec![Stencil::new(rule.segments.iter().copied())];
        if rule.triangular {
            stencils.push(Stencil::new(
                rule.segments.iter().map(|&segment| Segment { dy: -segment.dy, ..segment }),
            ));
        }
        Ranged {
            rule: rule.clone(),
            stencils,
            surface: Surface::new(grid),
            isa: Isa::fastest(),
            cells: Placed { at, flat: flat.clone() },
            odd,
            unchanged: 0,
            spare: Mutex::default(),
        }
    }

    pub fn awake(&self) -> usize {
        if self.is_still() { 0 } else { self.cells.flat.tile_count().max(self.rule.fills_space().into()) }
    }

    fn is_still(&self) -> bool {
        let [even, odd] = &self.rule.phases;
        self.unchanged > 0 && self.unchanged > u8::from(even != odd)
    }

    pub fn cells(&self) -> &Placed {
        &self.cells
    }

    pub fn run(&mut self, generations: u64, budget: &Budget) -> Result<(), Stop> {
        let (mut done, mut next_try) = (0, 0);
        while done < generations && self.awake() > 0 {
            if done >= next_try && generations - done >= SHORTEST_DENSE_RUN {
                done += self.run_dense(generations - done, budget)?;
                next_try = done + 4 * SHORTEST_DENSE_RUN;
                continue;
            }
            done += 1;
            let next = self.step(budget)?;
            self.unchanged = if next == self.cells { self.unchanged + 1 } else { 0 };
            (self.cells, self.odd) = (next, !self.odd);
        }
        Ok(())
    }

    /// Runs as many of the generations as the faster engine will take, and returns their number.
    fn run_dense(&mut self, generations: u64, budget: &Budget) -> Result<u64, Stop> {
        let Some(mut dense) = Dense::new(&self.rule, self.surface, &self.cells) else { return Ok(0) };
        let mut done = 0;
        while done < generations && !self.is_still() {
            budget.check()?;
            let step = self.isa.vectorize(
                #[inline(always)]
                || dense.step(self.odd),
            );
            let Some(changed) = step else { break };
            self.unchanged = if changed { 0 } else { self.unchanged + 1 };
            (done, self.odd) = (done + 1, !self.odd);
        }
        self.cells = dense.cells(budget)?;
        Ok(done)
    }

    fn step(&self, budget: &Budget) -> Result<Placed, Stop> {
        let padded = self.with_ghosts(budget)?;
        let cells = padded.as_ref().unwrap_or(&self.cells);
        let mut regions = self.regions(cells, budget)?;
        let area = |rect: Rect| (rect.width() * rect.height()) as u64;
        let cost = |region: &Region| {
            area(region.place.grow(self.rule.reach))
                + area(region.place) * self.stencils.iter().map(Stencil::probes).sum::<usize>() as u64 / 8
        };
        let work = regions.iter().map(cost).sum::<u64>() / CELLS_PER_WORK;
        share(regions.iter_mut(), work, budget, |region| {
            self.isa.vectorize(
                #[inline(always)]
                || self.step_region(cells, region, budget),
            );
        })?;
        let mut canvas = Canvas::default();
        for ((x, y), planes) in regions.into_iter().flat_map(|region| region.result) {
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
            for ghost in self.surface.ghosts(Rect::tile((x, y)), self.rule.reach) {
                let (x, y) = (x + ghost.offset.0, y + ghost.offset.1);
                canvas.stamp_all((x, y), planes.iter().map(|tile| tile.within(ghost.place.shift(-x, -y))));
            }
        }
        canvas.finish(budget).map(Some)
    }

    /// Covers all of the grid that is in range of a cell, counting from the top left of the cells.
    fn regions(&self, Placed { at, flat }: &Placed, budget: &Budget) -> Result<Vec<Region>, Stop> {
        // Larger regions for a larger range, or their surroundings would be most of the work.
        let side = Tile::SIDE * (self.rule.reach / 16 + 1).min(32);
        let (range, area) = (self.rule.reach, self.surface.area.shift(-at.0, -at.1));
        let mut regions = HashMap::<Point, Rect>::default();
        let everywhere = self.rule.fills_space().then_some(area);
        budget.reserve(everywhere.map_or(0, |area| (area.width() * area.height()) as u64))?;
        let occupied = |((x, y), planes)| Some(Tile::occupied(planes).bounds()?.shift(x, y));
        for bounds in flat.tiles().filter_map(occupied).chain(everywhere) {
            budget.check()?;
            let reached = bounds.grow(range).intersect(area);
            for corner in reached.shift(range, range).squares(side) {
                let part = Rect::new(corner, side, side).shift(-range, -range).intersect(reached);
                if !part.is_empty() {
                    regions.entry(corner).and_modify(|region| *region = region.hull(part)).or_insert(part);
                }
            }
        }
        Ok(regions.into_values().map(|place| Region { place, result: Vec::new() }).collect())
    }

    #[inline(always)]
    fn step_region(
        &self,
        Placed { at, flat }: &Placed,
        Region { place, result }: &mut Region,
        budget: &Budget,
    ) {
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let mut sums = spare().pop().unwrap_or_default();
        sums.fill(flat, place.grow(self.rule.reach), self.rule.state_weights.as_deref(), &self.stencils);
        for (x, y) in place.shift(-place.left, -place.top).corners().take_while(|_| budget.check().is_ok()) {
            let (x, y) = (place.left + x, place.top + y);
            let planes = 0..Tile::planes_for((self.rule.states - 1) as u8);
            let mut planes: Vec<Tile> = planes.map(|plane| flat.window(x, y, plane)).collect();
            let (before, inside) = (Decay::<u64, 64>::new(&planes, self.rule.states), place.shift(-x, -y));
            let [born, survive] =
                self.outcomes(&sums, (x, y), at.0 + at.1 + self.surface.grid.parity(), inside.rows().end);
            let alive = std::array::from_fn(|y| before.alive[y].select(survive.0[y], born.0[y]));
            before.apply(&alive, &mut planes);
            for tile in &mut planes {
                *tile = tile.within(inside);
            }
            result.push(((x, y), planes));
        }
        spare().push(sums);
    }

    /// In the first rows of a tile, the cells that would be born if dead, and would survive if alive.
    /// `offset` is what to add to x + y to find the cells that are upside down.
    #[inline(always)]
    fn outcomes(&self, sums: &Sums, (x, y): Point, offset: i64, rows: usize) -> [Tile; 2] {
        let Thresholds { birth, survival } = &self.rule.phases[usize::from(self.odd)];
        let mut outcomes = [Tile::EMPTY; 2];
        // Answers are collected in half columns, since a vector of counts adds a row to those in one go.
        for top in (0..rows).step_by(32) {
            let (mut born, mut survive) = ([0; 64], [0; 64]);
            for row in top..rows.min(top + 32) {
                let y = y + row as i64;
                let mut counts = sums.counts(&self.stencils[0], (x, y));
                if let Some(upside_down) = self.stencils.get(1) {
                    let (others, first_odd) =
                        (sums.counts(upside_down, (x, y)), (x + y + offset + 1) as usize % 2);
                    (first_odd..64).step_by(2).for_each(|x| counts[x] = others[x]);
                }
                born = mark(born, counts, birth, 1 << (row - top));
                survive = mark(survive, counts, survival, 1 << (row - top));
            }
            for (tile, halves) in outcomes.iter_mut().zip([born, survive]) {
                tile.0.iter_mut().zip(halves).for_each(|(column, half)| *column |= u64::from(half) << top);
            }
        }
        for tile in &mut outcomes {
            tile.transpose();
        }
        outcomes
    }
}

/// Sets a bit in each column whose count is in a set.
#[inline(always)]
fn mark(mut columns: [u32; 64], counts: [u32; 64], wanted: &Intervals, bit: u32) -> [u32; 64] {
    for interval in wanted.iter() {
        let (least, spread) = (*interval.start() as u32, (interval.end() - interval.start()) as u32);
        for x in 0..64 {
            columns[x] |= if counts[x].wrapping_sub(least) <= spread { bit } else { 0 };
        }
    }
    columns
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rule;
    use crate::kernel::Kernel;
    use crate::step::model::{self, Dice, to_tiles};

    fn random_rule(dice: &mut Dice, case: usize) -> String {
        let letter = "MNC2BD+X*#HA3LG@W".chars().cycle().nth(case).unwrap();
        let range = if "NBDX".contains(letter) { dice.pick(&[2, 10]) } else { dice.pick(&[2, 3, 5]) };
        let (states, cells) = (dice.pick(&[2, 2, 3, 6]), (2 * range + 1) * (2 * range + 1));
        let lattice = dice.pick(&["", "L"]);
        let mut digits = |count| (0..count).map(|_| format!("{:x}", dice.below(16))).collect::<String>();
        let shape = match letter {
            '@' => format!("@{}{lattice}", digits(cells / 4)),
            'W' if case.is_multiple_of(2) => format!("W{}{lattice}", digits(cells)),
            'W' => format!("W{},0{}{lattice}", digits(cells), digits(states - 1)),
            _ => letter.to_string(),
        };
        let grid = dice.pick(&["", "", ":T20,21", ":P65,20", ":T100000,64"]);
        let on_0 = if grid.is_empty() == (states == 2) && !grid.contains("100000") {
            dice.pick(&["", "0,"])
        } else {
            ""
        };
        format!(
            "R{range},C{states},S0,2-{},B{on_0}{},5-6,N{shape}{grid}",
            3 + dice.below(4),
            2 + dice.below(2)
        )
    }

    #[test]
    fn dense_rectangles_agree_with_tiles() {
        let (mut dice, budget, mut dense_generations) = (Dice::new(3), Budget::default(), 0);
        for _ in 0..150 {
            let (range, states) = (dice.pick(&[2, 3, 5, 8, 20]), dice.pick(&[2, 2, 3, 256]));
            let grid = dice.pick(&["", "", ":T41,42", ":P65,44", ":T70,150", ":T100000,64"]);
            let mut share =
                |percents: &[usize]| (2 * range + 1) * (2 * range + 1) * dice.pick(percents) / 100;
            let (low, high, birth) = (share(&[0, 10, 28]), share(&[35, 48, 90]), share(&[0, 5, 20, 28]));
            let birth = birth.max((states > 2).into());
            let text = format!("R{range},C{states},S{low}-{high},B{birth}-{high}{grid}");
            let rule: Rule = text.parse().unwrap();
            let Kernel::Range(range) = rule.kernel() else { unreachable!() };
            let soup = Rect::new((-20, -21), dice.pick(&[13, 33, 40]), dice.pick(&[12, 41]));
            let (Placed { at, flat }, odd) =
                (to_tiles(&dice.soup(soup, states.min(3) as u16)), dice.percent(50));
            if range.fills_space() && grid.contains("100000") {
                continue;
            }
            for isa in Isa::available() {
                let [mut dense, mut tiles] =
                    [(); 2].map(|()| Ranged { isa, ..Ranged::new(range, rule.grid(), &flat, at, odd) });
                let done = dense.run_dense(5, &budget).unwrap();
                (0..done).for_each(|_| tiles.run(1, &budget).unwrap());
                assert!(dense.cells() == tiles.cells(), "{rule} with {isa:?}");
                dense_generations += done;
            }
        }
        assert!(dense_generations > 400 * Isa::available().count() as u64);
    }

    #[test]
    fn every_neighbourhood_agrees_with_the_model() {
        let mut dice = Dice::new(7);
        for case in 0..68 {
            let rule: Rule = random_rule(&mut dice, case).parse().unwrap();
            let Kernel::Range(range) = rule.kernel() else { unreachable!() };
            let (cells, odd) = (dice.soup(Rect::new((-10, -9), 13, 12), rule.states()), dice.percent(50));
            let step = |cells: &_, odd| model::step(rule.kernel(), rule.grid(), cells, odd);
            let (wanted, Placed { at, flat }) = (to_tiles(&step(&step(&cells, odd), !odd)), to_tiles(&cells));
            for isa in Isa::available() {
                let mut ranged = Ranged { isa, ..Ranged::new(range, rule.grid(), &flat, at, odd) };
                ranged.run(2, &Budget::default()).unwrap();
                assert!(*ranged.cells() == wanted, "{rule} with {isa:?}");
            }
        }
    }
}
