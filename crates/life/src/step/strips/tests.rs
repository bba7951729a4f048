//! The strips are held to the general simulation.

use gardner_base::Budget;
use gardner_base::testing::seeded;
use proptest::prelude::*;
use proptest::sample::select;

use super::Strips;
use crate::Rule;
use crate::flat::{Canvas, Placed, Point};
use crate::step::Simulation;

fn placed(cells: impl IntoIterator<Item = Point>) -> Placed {
    let mut canvas = Canvas::default();
    cells.into_iter().for_each(|(x, y)| canvas.run(x, y, 1, 1));
    canvas.finish(&Budget::default()).unwrap()
}

/// Runs both side by side, and returns the strips after the given rounds or at the edge of their area.
fn compare(rule: &str, start: &Placed, rounds: u64) -> Strips {
    let (rule, budget): (Rule, _) = (rule.parse().unwrap(), Budget::default());
    let mut strips = Strips::new(&rule, start).unwrap();
    let mut general = Simulation::new(&rule, &start.flat, start.at, false, &budget).unwrap();
    while strips.rounds < rounds && strips.advance() {
        general.run(Strips::ROUND, &budget).unwrap();
        assert_eq!(strips.population(), general.population(), "round {}", strips.rounds);
    }
    assert!(placed(strips.cells()) == general.cells(&budget).unwrap());
    strips
}

/// A glider that flies in a direction, from a place.
fn glider((dx, dy): Point, (x, y): Point) -> [Point; 5] {
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|cell| (x + dx * cell.0, y + dy * cell.1))
}

const DIAGONALS: &[Point] = &[(1, 1), (1, -1), (-1, 1), (-1, -1)];

#[test]
fn a_lone_glider_leaves_the_area() {
    for &direction in DIAGONALS {
        let strips = compare("B3/S23", &placed(glider(direction, (0, 0))), 400);
        assert_eq!((strips.rounds, strips.spaceships.len()), (400, 1));
    }
}

#[test]
fn a_run_ends_at_each_edge_with_the_right_cells() {
    // Two gliders this close together are never taken out.
    for &(dx, dy) in DIAGONALS {
        let pair = [glider((dx, dy), (0, 0)), glider((dx, dy), (8, 0))].concat();
        assert!(compare("B3/S23", &placed(pair), 400).rounds < 400);
    }
    // Under this rule a domino sends a front each way at the speed of light.
    for domino in [[(0, 0), (0, 1)], [(0, 0), (1, 0)]] {
        assert!(compare("B2a/S", &placed(domino), 100).rounds < 100);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn soups_run_the_same(
        rows: [u16; 16],
        rule in select(&["B3/S23", "B36/S23", "B3/S2-i34q", "B2-a/S12", "B2/S34H"][..]),
    ) {
        let cells = (0..256).map(|at| (at % 16, at / 16)).filter(|&(x, y)| rows[y as usize] >> x & 1 == 1);
        compare(rule, &placed(cells.map(|(x, y)| (x - 1000, y + 77))), 120);
    }

    #[test]
    fn gliders_collide_with_each_other_and_with_a_block(
        gliders in proptest::collection::vec((select(DIAGONALS), 40i64..50, -8i64..8), 1..4),
        block in (-12i64..12, -12i64..12),
    ) {
        let gliders = gliders.into_iter().flat_map(|((dx, dy), far, aside)| glider((dx, dy), (aside - dx * far, -dy * far)));
        let block = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| (x + block.0, y + block.1));
        compare("B3/S23", &placed(gliders.chain(block)), 90);
    }
}
