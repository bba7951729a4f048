//! The plain model of a generation, one cell at a time, that every fast stepper is held to.

use std::collections::{BTreeMap, BTreeSet};

use gardner_base::Budget;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::flat::{Canvas, Placed, Point, Rect};
use crate::grid::{Edges, Grid};
use crate::kernel::Kernel;

/// The state of each cell that is not in state 0.
pub(crate) type Cells = BTreeMap<Point, u8>;

/// The next generation.
pub(crate) fn step(kernel: &Kernel, grid: Grid, cells: &Cells, odd: bool) -> Cells {
    let range = kernel.range();
    let near = |&(x, y): &Point| Rect::new((x, y), 1, 1).grow(range).squares(1);
    let whole_grid = kernel.fills_space().then(|| Rect::new((0, 0), grid.width.into(), grid.height.into()));
    let anywhere = whole_grid.into_iter().flat_map(|it| it.shift(-it.right / 2, -it.bottom / 2).squares(1));
    let candidates: BTreeSet<Point> =
        cells.keys().flat_map(near).chain(anywhere).filter_map(|cell| seen(grid, cell)).collect();
    let state = |cell| seen(grid, cell).and_then(|cell| cells.get(&cell).copied()).unwrap_or(0);
    let next = |(x, y): Point| {
        ((x, y), next_state(kernel, |dx, dy| state((x + dx, y + dy)), odd, (x + y + grid.parity()) % 2 != 0))
    };
    candidates.into_iter().map(next).filter(|&(_, state)| state != 0).collect()
}

fn next_state(kernel: &Kernel, state: impl Fn(i64, i64) -> u8, odd: bool, odd_cell: bool) -> u8 {
    let square: [u8; 9] = std::array::from_fn(|place| state(place as i64 % 3 - 1, place as i64 / 3 - 1));
    let (thrives, states) = match kernel {
        Kernel::Table(table) => return table.next(&square),
        Kernel::Moore(rule) => {
            let alive = square.iter().fold(0, |bits, &state| bits << 1 | u16::from(state == 1));
            (rule.phases[usize::from(odd)].get(alive), rule.states)
        }
        Kernel::Range(rule) => {
            let up = if rule.triangular && odd_cell { -1 } else { 1 };
            let worth = |state: u8| {
                rule.state_weights.as_ref().map_or((state == 1).into(), |it| it[usize::from(state)])
            };
            let count: i32 =
                rule.cells().map(|(dx, dy, weight)| weight * worth(state(dx.into(), (up * dy).into()))).sum();
            let thresholds = &rule.phases[usize::from(odd)];
            (
                if square[4] == 1 { &thresholds.survival } else { &thresholds.birth }.contains(count.into()),
                rule.states,
            )
        }
    };
    match square[4] {
        0 | 1 if thrives => 1,
        0 => 0,
        state => ((u16::from(state) + 1) % states) as u8,
    }
}

/// The cell of the grid that is seen at a place on it or just beyond it.
fn seen(grid: Grid, (x, y): Point) -> Option<Point> {
    let (width, height) = (i64::from(grid.width), i64::from(grid.height));
    let (x, y) = (x + width / 2, y + height / 2);
    let laps = |at: i64, side: i64| at.checked_div_euclid(side).unwrap_or(0);
    let wrap = |at: i64, side: i64| at.checked_rem_euclid(side).unwrap_or(at);
    let (across, down) = (laps(x, width), laps(y, height));
    let (x, y) = match grid.edges {
        _ if (across, down) == (0, 0) => (x, y),
        Edges::Dead => return None,
        Edges::Torus { shift_x, shift_y } => (x + down * i64::from(shift_x), y + across * i64::from(shift_y)),
        Edges::Klein { twist_x: true, shifted } if down != 0 => (-1 - x - i64::from(shifted), y),
        Edges::Klein { twist_x: false, shifted } if across != 0 => (x, -1 - y - i64::from(shifted)),
        Edges::Klein { .. } => (x, y),
        _ if across != 0 && down != 0 => (x - across, y - down),
        Edges::Cross if down != 0 => (-1 - x, y),
        Edges::Cross => (x, -1 - y),
        Edges::Sphere => (y - down, x - across),
    };
    Some((wrap(x, width) - width / 2, wrap(y, height) - height / 2))
}

pub(crate) fn to_tiles(cells: &Cells) -> Placed {
    let mut canvas = Canvas::default();
    cells.iter().for_each(|(&(x, y), &state)| canvas.run(x, y, 1, state));
    canvas.finish(&Budget::default()).unwrap()
}

/// Seeded choices.
pub(crate) struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(Pcg32::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: i64) -> i64 {
        (self.0.next_u64() % limit as u64) as i64
    }

    pub fn percent(&mut self, chance: i64) -> bool {
        self.below(100) < chance
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as i64) as usize]
    }

    /// Fills about half of a rectangle, mostly with state 1.
    pub fn soup(&mut self, rect: Rect, states: u16) -> Cells {
        let mut state = || {
            if self.percent(35) {
                1
            } else if self.percent(20) {
                self.below(states.into()) as u8
            } else {
                0
            }
        };
        rect.squares(1).map(|cell| (cell, state())).filter(|&(_, state)| state != 0).collect()
    }
}
