//! Holds every stepper, instruction set and thread count to the plain model.

use std::num::NonZeroUsize;
use std::sync::Arc;

use gardner_base::{Budget, Stop};

use super::active::ActiveCells;
use super::lanes::{Isa, Lanes};
use super::lookup::Lookup;
use super::model::{self, Cells, Dice, to_tiles};
use super::ranged::Ranged;
use super::surface::Surface;
use super::tiled::Tiled;
use super::{Simulation, Stepper};
use crate::Rule;
use crate::flat::{Canvas, Placed, Rect, Tile};
use crate::grid::{Edges, Grid};
use crate::kernel::{Kernel, Moore, RuleTable, Truth};

fn kernel(rule: &str) -> Kernel {
    rule.parse::<Rule>().unwrap().kernel().clone()
}

/// A function that counts, but for `exceptions` in a hundred squares.
fn random_truth(dice: &mut Dice, exceptions: i64) -> Truth {
    let counts: Vec<[bool; 2]> = (0..10).map(|_| [dice.percent(30), dice.percent(50)]).collect();
    let flipped: Vec<bool> = (0..512).map(|_| dice.percent(exceptions)).collect();
    Truth::from_fn(|square| {
        let counted = counts[square.count_ones() as usize][usize::from(square & Truth::CENTRE != 0)];
        square != 0 && counted != flipped[usize::from(square)]
    })
}

/// A diagram with a few nodes for each of some places, in which the first of each leads to state 0.
fn random_table(dice: &mut Dice) -> RuleTable {
    let (states, width) = (dice.pick(&[3, 4, 9]), 3);
    let order = dice.pick(&[&[4, 1, 5, 7, 3][..], &[0, 2, 6, 8, 1, 3, 5, 7, 4]]).to_vec();
    let mut nodes = Vec::new();
    for level in 1..=order.len() as i64 {
        for entry in 0..width * states {
            let last = level == order.len() as i64;
            let choice = if entry == 0 { 0 } else { dice.below(if last { states } else { width }) };
            nodes.push(if last { choice } else { (level * width + choice) * states } as u32);
        }
    }
    RuleTable { states: states as u16, order, nodes, root: 0 }
}

/// Goes through every kind of 3×3 kernel as the case number rises.
fn random_kernel(dice: &mut Dice, case: u64) -> Kernel {
    let exceptions = dice.pick(&[0, 0, 3, 50]);
    let (truth, other) = (random_truth(dice, exceptions), random_truth(dice, exceptions));
    match case % 7 {
        0 | 1 => kernel("B3/S23"),
        2 => Kernel::Moore(Moore { phases: [truth; 2], states: 2 }),
        3 => Kernel::Moore(Moore { phases: [truth, other], states: 2 }),
        4 => Kernel::Moore(Moore { phases: [truth; 2], states: dice.pick(&[3, 4, 5, 8, 21, 256]) }),
        5 => Kernel::Table(random_table(dice)),
        _ => kernel(dice.pick(&["B3/S2-i34q", "B2/S34H", "23/3/3", "W110", "WireWorld", "LifeHistory"])),
    }
}

/// Goes through every kind of bounded grid as the case number rises.
fn random_grid(dice: &mut Dice, case: u64) -> Grid {
    let mut side = || dice.pick(&[1, 2, 3, 7, 8, 17, 47, 48, 49, 55, 64, 97, 2_000_000_000]);
    let (width, height) = (side(), side());
    let mut shift = |side: u32| (dice.below(side.into()) * dice.pick(&[1, -1])) as i32;
    let (shift_x, shift_y, torus) = (shift(width), shift(height), Edges::Torus { shift_x: 0, shift_y: 0 });
    let (width, height, edges) = match case % 11 {
        0 => (width, height, Edges::Dead),
        1 => (width, 0, Edges::Dead),
        2 => (width, height, torus),
        3 => (0, height, torus),
        4 => (width, height, Edges::Torus { shift_x, shift_y: 0 }),
        5 => (width, height, Edges::Torus { shift_x: 0, shift_y }),
        6 => (width, height, Edges::Klein { twist_x: true, shifted: width % 2 == 0 }),
        7 => (width, height, Edges::Klein { twist_x: false, shifted: height % 2 == 0 }),
        8 => (width, height, Edges::Klein { twist_x: dice.percent(50), shifted: false }),
        9 => (width, height, Edges::Cross),
        _ => (width, width, Edges::Sphere),
    };
    Grid { width, height, edges }
}

/// Small soups at two corners of a grid, or some way apart on the plane.
fn random_cells(dice: &mut Dice, grid: Grid, states: u16) -> Cells {
    let area = Surface::new(grid).area;
    let mut cells = Cells::new();
    for _ in 0..2 {
        let (width, height) = (1 + dice.below(20), 1 + dice.below(20));
        let mut start = |bound: u32, from: i64, to: i64| match bound {
            0 => dice.below(70) - 35,
            _ => dice.pick(&[from, to]),
        };
        let corner = (
            start(grid.width, area.left, area.right - width),
            start(grid.height, area.top, area.bottom - height),
        );
        cells.extend(dice.soup(Rect::new(corner, width, height).intersect(area), states));
    }
    cells
}

fn steppers(kernel: &Kernel) -> impl Iterator<Item = Stepper> {
    Isa::available().map(|isa| Stepper::with_isa(kernel, isa).unwrap())
}

fn budget(threads: usize) -> Budget {
    Budget::default().with_threads(NonZeroUsize::new(threads).unwrap())
}

fn drawn(draw: impl FnOnce(&mut Canvas) -> Result<(), Stop>) -> Placed {
    let mut canvas = Canvas::default();
    draw(&mut canvas).and_then(|()| canvas.finish(&budget(1))).unwrap()
}

fn evolve(kernel: &Kernel, grid: Grid, cells: &Cells, from: u64, generations: u64) -> Cells {
    (from..from + generations)
        .fold(cells.clone(), |cells, now| model::step(kernel, grid, &cells, now % 2 == 1))
}

/// Runs the engine for a kernel with each instruction set, on one thread or several, and looks at it after each leg.
fn check_simulations(kernel: &Kernel, grid: Grid, mut cells: Cells, mut now: u64, legs: &[u64]) {
    let Placed { at, flat } = to_tiles(&cells);
    let tiled = |stepper| Tiled::new(Arc::new(stepper), grid, &flat, at, now % 2 == 1, &budget(1)).unwrap();
    let mut simulations: Vec<Tiled> =
        steppers(kernel).filter(|stepper| stepper.table().is_none()).map(tiled).collect();
    let table = Stepper::new(kernel).unwrap().table().cloned();
    let mut active = table.map(|table| ActiveCells::new(table, grid, &flat, at, &budget(1)).unwrap());
    for &leg in legs {
        cells = evolve(kernel, grid, &cells, now, leg);
        now += leg;
        if let Some(active) = &mut active {
            active.run(leg, &budget(1)).unwrap();
            let same = drawn(|canvas| active.draw(canvas, &budget(1))) == to_tiles(&cells);
            assert!(same, "active cells at generation {now} of {legs:?} on {grid:?} under {kernel:?}");
            assert_eq!(active.population(), cells.len() as u64);
        }
        for (number, tiled) in simulations.iter_mut().enumerate() {
            tiled.run(leg, &budget(1 + number)).unwrap();
            let same = drawn(|canvas| tiled.draw(canvas, &budget(1))) == to_tiles(&cells);
            assert!(same, "tiled {number} at generation {now} of {legs:?} on {grid:?} under {kernel:?}");
            assert_eq!(tiled.population(), cells.len() as u64);
        }
    }
}

fn check_random_tiled(case: u64, grid: impl Fn(&mut Dice) -> Grid) {
    let dice = &mut Dice::new(case);
    let (kernel, grid) = (random_kernel(dice, case), grid(dice));
    let cells = random_cells(dice, grid, kernel.states());
    let legs = [dice.pick(&[1, 3, 8]), dice.pick(&[1, 2, 3]), dice.pick(&[7, 16, 19])];
    check_simulations(&kernel, grid, cells, dice.pick(&[0, 1]), &legs);
}

#[test]
fn squares_of_both_sizes_agree_with_the_model() {
    for case in 0..28 {
        let dice = &mut Dice::new(case);
        let kernel = random_kernel(dice, case);
        let (start, generations) = (dice.pick(&[0, 1]), 1 + dice.below(4));
        let cells = dice.soup(Rect::tile((0, 0)), kernel.states());
        let wanted = evolve(&kernel, Grid::PLANE, &cells, start, generations as u64);
        for stepper in steppers(&kernel) {
            let mut large = vec![Tile::EMPTY; stepper.planes()];
            cells.iter().for_each(|(&(x, y), &state)| Tile::paint(&mut large, 1 << x, y as usize, state));
            let mut small: Vec<[u32; 32]> =
                large.iter().map(|tile| std::array::from_fn(|y| tile.0[y] as u32)).collect();
            stepper.advance(&mut large, generations as u32, start == 1);
            stepper.advance_small(&mut small, generations as u32, start == 1);
            let small: Vec<Tile> =
                small.iter().map(|rows| Tile(std::array::from_fn(|y| rows[y % 32].into()))).collect();
            for (side, planes) in [(64, large), (32, small)] {
                for (x, y) in Rect::new((0, 0), side, side).grow(-generations).squares(1) {
                    let state = Tile::state(&planes, x as usize, y as usize);
                    assert_eq!(
                        state,
                        wanted.get(&(x, y)).copied().unwrap_or(0),
                        "({x}, {y}) of {side}: {stepper:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn squares_step_the_same_together_as_alone() {
    for (case, rule) in (0..).zip(["B3/S23", "B36/S23", "B03/S23", "B3/S2-i34q"]) {
        let dice = &mut Dice::new(case);
        let start: [[u32; 32]; 5] =
            std::array::from_fn(|_| std::array::from_fn(|_| dice.below(1 << 32) as u32));
        let centre = |square: [u32; 32]| square[5..27].iter().map(|row| row << 5 >> 10).collect::<Vec<_>>();
        for stepper in steppers(&kernel(rule)) {
            let (mut together, mut alone) = (start, start);
            stepper.advance_each(&mut together, 5, true);
            alone.chunks_mut(1).for_each(|square| stepper.advance_small(square, 5, true));
            assert_eq!(together.map(centre), alone.map(centre), "{rule}");
        }
    }
}

#[test]
fn cached_gliders_agree_with_the_model_anywhere_in_a_tile() {
    for rule in ["B3/S23", "B3/S2-i34q", "B2/S", "B2/S34H", "B3/S012345678"] {
        let (dice, kernel) = (&mut Dice::new(0), kernel(rule));
        let steppers: Vec<Stepper> = steppers(&kernel).collect();
        for _ in 0..150 {
            let corner = (dice.pick(&[-2, 0, 5, 30, 55, 59, 62]), dice.pick(&[-2, 0, 5, 30, 55, 59, 62]));
            let rect = Rect::new(corner, dice.pick(&[2, 3, 5, 6]), dice.pick(&[2, 3, 5, 6]));
            let cells = dice.soup(rect.intersect(Rect::tile((0, 0))), 2);
            let tile_of = |cells: &Cells| {
                let mut tile = [Tile::EMPTY];
                let inside = |&&(x, y): &&(i64, i64)| (0..64).contains(&x) && (0..64).contains(&y);
                cells.keys().filter(inside).for_each(|&(x, y)| Tile::paint(&mut tile, 1 << x, y as usize, 1));
                tile
            };
            let (core, [wanted]) =
                (Rect::tile((0, 0)).grow(-8), tile_of(&evolve(&kernel, Grid::PLANE, &cells, 0, 8)));
            // The second time, the answer is a remembered one.
            for stepper in steppers.iter().chain(&steppers) {
                let mut tile = tile_of(&cells);
                stepper.advance_sparse(&mut tile, 8, false);
                assert_eq!(tile[0].within(core), wanted.within(core), "{rule}: {cells:?}");
            }
        }
    }
}

#[test]
fn isotropic_ash_agrees_with_the_model_while_rows_are_skipped() {
    for (case, rule) in (0..).zip(["B3/S2-i34q", "B2-a/S12", "B01e3/S23-a"]) {
        let cells = Dice::new(case).soup(Rect::new((0, 0), 14, 55), 2);
        check_simulations(&kernel(rule), Grid::PLANE, cells, case, &[64, 3, 16]);
    }
}

#[test]
fn the_plain_lookup_is_the_truth_table() {
    let truth = random_truth(&mut Dice::new(0), 50);
    for square in 0..512 {
        let column = [6, 3, 0].map(|row| u32::from(square >> row & 7).reverse_bits() >> 29);
        assert_eq!(u32::look_up(column, &Lookup::new(&truth)) & 0b10 != 0, truth.get(square));
    }
}

#[test]
fn the_plane_agrees_with_the_model() {
    (0..21).for_each(|case| check_random_tiled(case, |_| Grid::PLANE));
}

#[test]
fn every_kind_of_grid_agrees_with_the_model() {
    (0..154).for_each(|case| check_random_tiled(case, |dice| random_grid(dice, case)));
}

#[test]
fn blocks_sleep_wake_and_are_cleared_away() {
    let glider =
        |x: i64, y: i64| [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(dx, dy)| ((x + dx, y + dy), 1));
    let blinker = |x: i64, y: i64| [0, 1, 2].map(|dx| ((x + dx, y), 1));
    let fleet = (0..6).flat_map(|ship| glider(-490 + 101 * ship, -100));
    let cells: Cells = fleet.chain(blinker(-290, 101)).chain(blinker(0, 47)).collect();
    for rule in ["B3/S23", "B3/S23:T1000,210", "B3/S23:P1000,250", "B3/S23:K1000*,210"] {
        let rule: Rule = rule.parse().unwrap();
        check_simulations(rule.kernel(), rule.grid(), cells.clone(), 0, &[704, 5, 200, 1, 1]);
    }
}

#[test]
fn a_table_agrees_with_the_model_across_chunks_and_edges() {
    for case in 0..33 {
        let dice = &mut Dice::new(case);
        let kernel = if case % 3 == 0 { kernel("WireWorld") } else { Kernel::Table(random_table(dice)) };
        let grid = if case < 22 { random_grid(dice, case) } else { Grid::PLANE };
        let mut cells = random_cells(dice, grid, kernel.states());
        for strip in [Rect::new((-70, 0), 140, 3), Rect::new((0, -70), 3, 140)] {
            cells.extend(dice.soup(strip.intersect(Surface::new(grid).area), kernel.states()));
        }
        check_simulations(&kernel, grid, cells, 0, &[1, 6]);
    }
}

#[test]
fn empty_chunks_are_cleared_away() {
    // Each cell takes the state of its western neighbour.
    let shift = RuleTable { states: 2, order: vec![3], nodes: vec![0, 1], root: 0 };
    check_simulations(&Kernel::Table(shift), Grid::PLANE, [((0, 0), 1), ((-9, 70), 1)].into(), 0, &[5000, 1]);
}

#[test]
fn a_large_soup_is_the_same_on_any_number_of_threads() {
    let cells = Dice::new(1).soup(Rect::new((-7, 3), 3300, 5), 2);
    check_simulations(&kernel("B36/S23"), Grid::PLANE, cells, 0, &[9]);
}

#[test]
fn tiny_patterns_agree_with_the_model() {
    let mut fitted = 0;
    for case in 0..42 {
        let dice = &mut Dice::new(case);
        let kernel = random_kernel(dice, case);
        let (start, generations) = (dice.pick(&[0, 1]), dice.pick(&[0, 1, 2, 15, 20]));
        let rect = Rect::new((0, 0), dice.pick(&[3, 9, 30, 60]), dice.pick(&[1, 6]));
        let cells = dice.soup(rect, kernel.states());
        let (before, wanted) =
            (to_tiles(&cells), to_tiles(&evolve(&kernel, Grid::PLANE, &cells, start, generations)));
        for after in
            steppers(&kernel).filter_map(|stepper| stepper.evolve_tiny(&before.flat, generations, start == 1))
        {
            assert!(after.flat == wanted.flat, "case {case}");
            assert!(
                after.flat.is_empty() || (before.at.0 + after.at.0, before.at.1 + after.at.1) == wanted.at
            );
            fitted += 1;
        }
    }
    assert!(fitted > 20 * Isa::available().count());
}

#[test]
fn larger_ranges_agree_with_the_model() {
    for case in 0..24 {
        let dice = &mut Dice::new(case);
        let (range, generations) =
            if case >= 18 { (dice.pick(&[9, 17]), 1) } else { (dice.pick(&[2, 3, 4]), 3) };
        // A square, a diamond or a disc.
        let (shape, size) = (["M", "N", "C"][case as usize % 3], 3 * range * range);
        let (birth, states) = (dice.pick(&[1, size / 6]), dice.pick(&[2, 3, 6]));
        let text =
            format!("R{range},C{states},M1,S{}..{},B{birth}..{},N{shape}", size / 5, size / 2, size / 3);
        let Kernel::Range(rule) = text.parse::<Rule>().unwrap().kernel().clone() else { unreachable!() };
        let (width, height) = (dice.pick(&[2 * range, 65, 100_000]), dice.pick(&[2 * range + 1, 64]));
        let edges = dice.pick(&[Edges::Dead, Edges::Torus { shift_x: 0, shift_y: 0 }]);
        let grid = if case % 4 == 0 { Grid::PLANE } else { Grid { width, height, edges } };
        let cells = random_cells(dice, grid, rule.states);
        let wanted = to_tiles(&evolve(&Kernel::Range(rule.clone()), grid, &cells, 0, generations));
        let Placed { at, flat } = to_tiles(&cells);
        for (number, isa) in Isa::available().enumerate() {
            let mut ranged = Ranged::new(&rule, grid, &flat, at, false);
            ranged.isa = isa;
            ranged.run(generations, &budget(1 + number)).unwrap();
            assert!(*ranged.cells() == wanted, "{rule:?} on {grid:?} with {isa:?}");
        }
    }
}

#[test]
fn a_settled_simulation_runs_any_distance_at_once() {
    let blinker = to_tiles(&[0, 1, 2].map(|x| ((x, 0), 1)).into());
    let mut simulation = Simulation::new(&Rule::life(), &blinker.flat, (0, 0), false, &budget(1)).unwrap();
    simulation.run(1 << 60, &budget(1)).unwrap();
    assert_eq!((simulation.awake(), simulation.cells(&budget(1)).unwrap()), (0, blinker));
    simulation.run(u64::MAX, &budget(1)).unwrap();
    assert_eq!(simulation.cells(&budget(1)).unwrap().at, (1, -1));
}

#[test]
fn a_cancelled_run_stops() {
    let soup = to_tiles(&Dice::new(0).soup(Rect::tile((0, 0)), 2));
    for rule in ["B2/S", "R5,C0,M1,S34..58,B34..45,NM"] {
        let budget = budget(2);
        let mut simulation =
            Simulation::new(&rule.parse().unwrap(), &soup.flat, soup.at, false, &budget).unwrap();
        budget.cancel();
        assert_eq!(simulation.run(u64::MAX, &budget), Err(Stop::Cancelled));
    }
}
