//! Long runs reach known results, whichever engines they pass through.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use dashu_int::{IBig, UBig};
use gardner_base::Budget;

use crate::flat::Rect;
use crate::step::model::{self, Cells, Dice};
use crate::{Pattern, Rule};

const GLIDER: &str = ".O. ..O OOO";

/// Bill Gosper's glider gun.
const GUN: &str = "
    ........................O
    ......................O.O
    ............OO......OO............OO
    ...........O...O....OO............OO
    OO........O.....O...OO
    OO........O...O.OO....O.O
    ..........O.....O.......O
    ...........O...O
    ............OO";

fn pattern(rule: &str, cells: &Cells) -> Pattern {
    let placed = model::to_tiles(cells);
    let corner = (placed.at.0.into(), placed.at.1.into());
    Pattern::from_flat(rule.parse::<Rule>().unwrap(), IBig::ZERO, corner, placed.flat)
}

fn drawn(rule: &str, picture: &str) -> Pattern {
    let row = |(y, row): (i64, &str)| -> Vec<_> {
        (0..).zip(row.chars()).filter(|&(_, cell)| cell == 'O').map(|(x, _)| ((x, y), 1)).collect()
    };
    pattern(rule, &(0..).zip(picture.split_whitespace()).flat_map(row).collect())
}

pub(super) fn soup(rule: &str, side: i64) -> Pattern {
    let states = rule.parse::<Rule>().unwrap().states();
    pattern(rule, &Dice::new(7).soup(Rect::new((-side / 2, -side / 2), side, side), states))
}

/// The pattern after every one of so many generations has been computed.
pub(super) fn simulated(start: &Pattern, generations: u64) -> Pattern {
    let budget = &Budget::default();
    let mut simulation = start.simulation(budget).unwrap();
    simulation.run(generations, budget).unwrap();
    start.after_simulation(&simulation, &generations.into(), budget).unwrap()
}

fn evolved(start: &Pattern, generations: impl Into<UBig>) -> Pattern {
    let generations = generations.into();
    let end = start.evolve(&generations, &Budget::default()).unwrap();
    assert_eq!(*end.generation(), start.generation() + generations);
    end
}

fn ten_to(power: usize) -> UBig {
    UBig::from(10u8).pow(power)
}

#[test]
fn the_gun_adds_a_glider_every_thirty_generations() {
    let gun = drawn("Life", GUN);
    for power in [4, 30, 300] {
        let gliders = (ten_to(power) - 1000u16) / 30u8;
        assert_eq!(
            evolved(&gun, ten_to(power)).population(),
            simulated(&gun, 1000).population() + gliders * 5u8
        );
    }
}

#[test]
fn a_huge_pattern_carries_on_from_where_it_stood() {
    let gun = drawn("Life", GUN);
    let halfway = evolved(&gun, ten_to(30) + 1u8);
    assert_eq!(evolved(&evolved(&halfway, 1u8), ten_to(20)), evolved(&gun, ten_to(30) + ten_to(20) + 2u8));
}

#[test]
fn a_glider_goes_any_distance() {
    for (rule, power) in [("Life", 2000), ("LifeHistory", 2)] {
        let (glider, distance) = (drawn(rule, GLIDER), IBig::from(ten_to(power)));
        let end = evolved(&glider, ten_to(power) * 4u8).under(Rule::life(), &Budget::default()).unwrap();
        assert_eq!(end, drawn("Life", GLIDER).shift(&distance, &distance, &Budget::default()).unwrap());
    }
}

#[test]
fn a_soup_settles_and_then_leaps() {
    let start = soup("Life", 128);
    let late = evolved(&start, ten_to(12));
    assert_eq!(late.population(), simulated(&start, 40_000).population());
}

#[test]
fn bounded_grids_skip_their_cycles() {
    let glider = drawn("B3/S23:T20,23", GLIDER);
    assert_eq!(evolved(&glider, ten_to(12)), simulated(&glider, 10u64.pow(12) % (4 * 20 * 23)));

    // A tube of 16 rows brings the glider back to the same rows, further along.
    let (glider, distance) = (drawn("B3/S23:T0,16", GLIDER), IBig::from(ten_to(20)));
    let end = evolved(&glider, ten_to(20) * 4u8 + 3u8);
    assert_eq!(end, simulated(&glider, 3).shift(&distance, &IBig::ZERO, &Budget::default()).unwrap());

    for rule in ["B3/S23:P30,30", "B3/S23:K24*,20", "B03/S23:T6,6", "R2,C0,M1,S6..11,B7..9,NM:T16,16"] {
        let start = soup(rule, 6);
        assert_eq!(evolved(&start, 9001u16), simulated(&start, 9001), "{rule}");
    }
}

#[test]
fn an_endless_run_reports_and_stops() {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let seen = reports.clone();
    let budget = Budget::default()
        .with_timeout(Duration::from_millis(500))
        .with_progress(move |progress| seen.lock().unwrap().push(progress.fraction().unwrap()));
    let _watch = budget.watch();
    let fault = soup("B2/S", 64).evolve(&ten_to(12), &budget).unwrap_err();
    assert_eq!(fault.code(), "gardner::limit::timeout");
    let reports = reports.lock().unwrap();
    assert!(reports.is_sorted() && reports.last().is_some_and(|&last| last < 1.0));
}
