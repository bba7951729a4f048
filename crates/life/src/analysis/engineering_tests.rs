//! Taking patterns apart is held to plain sets of cells.

use std::collections::BTreeSet;

use dashu_int::IBig;
use gardner_base::Budget;
use gardner_base::testing::seeded;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

use super::Irreversible;
use super::tests::{evolve, pattern, shift, turn, under, union};
use crate::flat::{Point, Rect};
use crate::symmetry::transform;
use crate::{Builder, Combine, Orientation, Pattern, Rule};

type Cells = BTreeSet<Point>;

fn budget() -> Budget {
    Budget::default()
}

fn of(cells: &Cells) -> Pattern {
    let budget = budget();
    let mut builder = Builder::new(&budget);
    cells.iter().for_each(|&(x, y)| builder.run(x, y, 1, 1).unwrap());
    builder.finish(Rule::life(), Default::default()).unwrap()
}

fn cells(pattern: &Pattern) -> Cells {
    pattern.cells().unwrap().map(|(x, y, _)| (x, y)).collect()
}

fn near(cells: &Cells, distance: i64) -> Cells {
    cells.iter().flat_map(|&cell| Rect::new(cell, 1, 1).grow(distance).squares(1)).collect()
}

fn step(cells: &Cells) -> Cells {
    let thrives = |cell: &Point| match near(&[*cell].into(), 1).intersection(cells).count() {
        3 => true,
        count => count == 4 && cells.contains(cell),
    };
    near(cells, 1).into_iter().filter(thrives).collect()
}

fn moved(cells: &Cells, orientation: Orientation, (dx, dy): Point) -> Cells {
    cells.iter().map(|&cell| transform(orientation, cell)).map(|(x, y)| (x + dx, y + dy)).collect()
}

fn first_cell(cells: &Cells) -> Option<Point> {
    cells.iter().map(|&(x, y)| (y, x)).min()
}

/// Each different copy, with the first way to turn and move `sought` onto it.
fn copies(within: &Cells, sought: &Cells, orientations: &[Orientation]) -> Vec<(Cells, Orientation, Point)> {
    let mut found: Vec<(Cells, _, _)> = Vec::new();
    for &orientation in orientations {
        let &(left, top) = moved(sought, orientation, (0, 0)).first().unwrap();
        for by in within.iter().map(|(x, y)| (x - left, y - top)) {
            let copy = moved(sought, orientation, by);
            if near(&copy, 1).intersection(within).eq(&copy) && found.iter().all(|(other, ..)| *other != copy)
            {
                found.push((copy, orientation, by));
            }
        }
    }
    found.sort_by_key(|(copy, ..)| first_cell(copy));
    found
}

fn dust(side: i64, count: std::ops::Range<usize>) -> impl Strategy<Value = Cells> {
    btree_set((-side..side, -side..side), count)
}

/// Ships and oscillators in any phase and orientation, far enough apart not to touch for 40 generations.
fn fleet(names: &'static [&'static str]) -> impl Strategy<Value = Vec<Pattern>> {
    vec((select(names), 0u8..30, 0usize..8, -9i64..9), 1..6).prop_map(|objects| {
        let place = |(index, (name, phase, orientation, y)): (usize, (&str, u8, usize, i64))| {
            let turned =
                evolve(&pattern(name), phase).orient(Orientation::ALL[orientation], &budget()).unwrap();
            shift(&turned.normalize(&budget()).unwrap(), 80 * index as i64 - 200, y)
        };
        objects.into_iter().enumerate().map(place).collect()
    })
}

fn sum(patterns: &[Pattern]) -> Pattern {
    patterns.iter().fold(Pattern::empty(Rule::life()), |sum, it| union(&sum, it))
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn components_are_what_flooding_finds(all in dust(40, 0..150), distance in 0i64..12) {
        let (mut left, mut expected) = (all.clone(), Vec::new());
        while let Some((y, x)) = first_cell(&left) {
            let (mut part, mut edge) = (Cells::new(), Cells::from([(x, y)]));
            while !edge.is_empty() {
                left = &left - &edge;
                part.extend(&edge);
                edge = &near(&edge, distance) & &left;
            }
            expected.push(of(&part));
        }
        prop_assert_eq!(of(&all).components(distance as u64, &budget()).unwrap(), expected);
    }

    #[test]
    fn growing_adds_the_cells_in_reach(all in dust(70, 0..20), distance in 0i64..16, other in dust(70, 0..3)) {
        let grown = of(&all).grow(distance as u64, &budget()).unwrap();
        prop_assert_eq!(cells(&grown), near(&all, distance));
        prop_assert_eq!(grown.contains(&of(&other), &budget()).unwrap(), other.is_subset(&cells(&grown)));
        let grid = Rect::new((-70, -70), 140, 141).squares(1).collect();
        let walled = under("B3/S23:P140,141", &of(&all)).grow(distance as u64, &budget()).unwrap();
        prop_assert_eq!(cells(&walled), &near(&all, distance) & &grid);
    }

    #[test]
    fn an_envelope_is_the_union_of_the_generations(first in dust(3, 0..16), generations in 0u64..40) {
        let all = std::iter::successors(Some(first.clone()), |cells| Some(step(cells)));
        let expected: Cells = all.take(generations as usize + 1).flatten().collect();
        prop_assert_eq!(cells(&of(&first).envelope(generations, &budget()).unwrap()), expected);
    }

    #[test]
    fn orientations_are_the_different_images(shape in dust(2, 1..6)) {
        let images = Orientation::ALL.map(|it| of(&moved(&shape, it, (0, 0))).normalize(&budget()).unwrap());
        let found = of(&shape).orientations(&budget()).unwrap();
        prop_assert_eq!(found.len(), BTreeSet::from_iter(images.iter().map(cells)).len());
        prop_assert!(images.iter().all(|image| found.contains(image)));
    }

    #[test]
    fn occurrences_and_replacements_are_what_trying_every_place_finds(
        noise in dust(14, 0..70),
        (old, new) in (dust(2, 1..4), dust(3, 0..5)),
        planted in vec((0usize..8, (-20i64..20, -20i64..20)), 0..8),
        orientations in select(vec![&Orientation::ALL[..1], &Orientation::ALL]),
    ) {
        let mut all = noise;
        planted.iter().for_each(|&(turn, by)| all.extend(moved(&old, Orientation::ALL[turn], by)));
        let expected = copies(&all, &old, orientations);
        let found = of(&all).occurrences(&[of(&old)], orientations, &budget()).unwrap();
        prop_assert_eq!(found, expected.iter().map(|(copy, ..)| of(copy)).collect::<Vec<_>>());
        let mut replaced = expected.iter().fold(all.clone(), |rest, (copy, ..)| &rest - copy);
        expected.iter().for_each(|&(_, orientation, by)| replaced.extend(moved(&new, orientation, by)));
        prop_assert_eq!(of(&all).replace(&of(&old), &of(&new), orientations, &budget()).unwrap(), of(&replaced));
    }

    #[test]
    fn a_glider_keeps_its_lane_and_gains_in_timing(
        ships in fleet(&["glider"]),
        generations in 0u8..20,
        dx in -5i64..5,
    ) {
        let sky = union(&sum(&ships), &shift(&pattern("lwss"), 0, 90));
        let mut now = sky.gliders(&budget()).unwrap();
        let mut later = shift(&evolve(&sky, generations), dx, 0).gliders(&budget()).unwrap();
        for found in [&mut now, &mut later] {
            found.sort_by_key(|it| it.pattern.bounds().unwrap().x);
        }
        prop_assert_eq!((now.len(), later.len()), (ships.len(), ships.len()));
        for ((ship, now), later) in ships.iter().zip(now).zip(later) {
            let (from, to) = (cells(ship), (0..4).fold(cells(ship), |cells, _| step(&cells)));
            let ((x, y), (u, v)) = (from.first().unwrap(), to.first().unwrap());
            let direction = [if v > y { "S" } else { "N" }, if u > x { "E" } else { "W" }].concat();
            prop_assert_eq!((&now.pattern, now.direction, later.direction), (ship, &*direction, &*direction));
            prop_assert_eq!((later.lane, later.timing), (now.lane + dx, now.timing + generations));
        }
    }

    #[test]
    fn phases_are_the_generations_of_one_period(objects in fleet(&["toad", "lwss", "pulsar", "twin bees shuttle"])) {
        let phases = objects[0].phases(&budget()).unwrap();
        let shapes: BTreeSet<Cells> = phases.iter().map(|it| cells(&it.normalize(&budget()).unwrap())).collect();
        prop_assert_eq!((&phases[0], shapes.len()), (&objects[0], phases.len()));
        prop_assert!(phases.windows(2).all(|pair| step(&cells(&pair[0])) == cells(&pair[1])));
        let again = of(&step(&cells(&phases[phases.len() - 1])));
        prop_assert_eq!(again.normalize(&budget()).unwrap(), objects[0].normalize(&budget()).unwrap());
    }

    #[test]
    fn rewinding_undoes_the_flight_of_separate_objects(
        objects in fleet(&["glider", "lwss", "block", "pentadecathlon", "trans-queen bee shuttle"]),
        generations in 1u8..40,
    ) {
        let later = (0..generations).fold(cells(&sum(&objects)), |cells, _| step(&cells));
        prop_assert_eq!(of(&later).rewind(&generations.into(), &budget()).unwrap(), Ok(sum(&objects)));
    }
}

#[test]
fn rewinding_stops_at_a_collision_or_a_reaction() {
    let rewind =
        |pattern: &Pattern, generations: u128| pattern.rewind(&generations.into(), &budget()).unwrap();
    let (glider, far) = (pattern("glider"), 10u128.pow(30));
    let converging = union(&glider, &shift(&turn(&glider, 2), 6, 6));
    assert_eq!(evolve(&rewind(&converging, far).unwrap(), far), converging);
    let parting = union(&glider, &shift(&turn(&glider, 2), -9, -9));
    assert!(rewind(&parting, 4).is_ok());
    assert_eq!(rewind(&parting, 100), Err(Irreversible::Collision));
    assert_eq!(rewind(&pattern("acorn"), 1), Err(Irreversible::Active));
}

#[test]
fn a_few_cells_may_be_any_distance_apart() {
    let [near, far] = [1u128 << 20, 1 << 100].map(|time| evolve(&pattern("r-pentomino"), time));
    let counts =
        |it: &Pattern| [1, 5, 1000].map(|distance| it.components(distance, &budget()).unwrap().len());
    assert_eq!(counts(&far), counts(&near));
    assert_eq!(sum(&far.components(1, &budget()).unwrap()), far);
    let lanes =
        |it: &Pattern| it.gliders(&budget()).unwrap().into_iter().map(|it| it.lane).collect::<Vec<IBig>>();
    assert_eq!((lanes(&far).len(), lanes(&far)), (6, lanes(&near)));
    let rest = far.replace(&pattern("block"), &Pattern::empty(Rule::life()), &Orientation::ALL, &budget());
    assert_eq!(rest.unwrap().count(), Some(116 - 8 * 4));
}

#[test]
fn a_pattern_that_is_too_large_to_take_apart_is_refused() {
    let stream = evolve(&pattern("gosper gun"), 1u64 << 50);
    assert_eq!(stream.components(1, &budget()).unwrap_err().code(), "gardner::limit::memory");
    assert_eq!(stream.gliders(&budget()).err().unwrap().code(), "gardner::limit::memory");
    assert_eq!(pattern("block").grow(1 << 40, &budget()).unwrap_err().code(), "gardner::limit::memory");
}

#[test]
fn states_are_kept_under_a_history_rule() {
    let marked = pattern("x = 5, y = 2, rule = LifeHistory\nCA2B$2A.BD!");
    let block = pattern("x = 2, y = 2, rule = LifeHistory\nCA$2A!");
    assert_eq!(marked.occurrences(&[pattern("block")], &Orientation::ALL, &budget()).unwrap(), [block]);
    let grown = marked.grow(1, &budget()).unwrap();
    assert_eq!([(0, 0), (4, 1), (5, 2)].map(|(x, y)| grown.state(x, y)), [3, 4, 1]);
}

#[test]
fn an_empty_pattern_takes_the_rule_of_the_other() {
    let (empty, other) = (Pattern::empty(Rule::life()), evolve(&under("B03/S23", &pattern("glider")), 1u8));
    assert_eq!([union(&empty, &other), union(&other, &empty)], [other.clone(), other.clone()]);
    let none = empty.combine(&other, Combine::Intersection, &budget()).unwrap();
    assert_eq!([union(&none, &empty).rule(), union(&empty, &none).rule()], [other.rule(); 2]);
}
