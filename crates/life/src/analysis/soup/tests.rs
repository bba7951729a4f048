//! A soup search is held to the census and the verdict of each soup on its own.

use std::num::NonZeroUsize;

use gardner_base::Budget;

use super::{Haul, SoupSearch, SoupSymmetry};
use crate::analysis::Limits;
use crate::symmetry::Symmetry;
use crate::{Pattern, Rule};

fn seed(number: u64) -> String {
    format!("k_test{number}")
}

fn search(soups: u64) -> SoupSearch<'static> {
    let symmetry = SoupSymmetry::NAMED[0].1;
    SoupSearch {
        soups,
        seed: &seed,
        symmetry,
        limits: Limits::DEFAULT,
        longest: 0,
        samples: 1,
        growth: false,
    }
}

fn run(search: &SoupSearch<'_>, threads: usize) -> Haul {
    let budget = Budget::default().with_threads(NonZeroUsize::new(threads).unwrap());
    search.run(&Rule::life(), &budget).unwrap().0
}

fn soups(search: &SoupSearch<'_>) -> Vec<Pattern> {
    (0..search.soups)
        .map(|n| Pattern::hashsoup(&seed(n), search.symmetry, &Budget::default()).unwrap())
        .collect()
}

#[test]
fn a_search_is_the_sum_of_its_censuses_on_any_number_of_threads() {
    let search = SoupSearch { samples: 3, longest: 4, ..search(100) };
    let (haul, budget) = (run(&search, 1), Budget::default());
    assert_eq!(haul, run(&search, 3));
    let censuses: Vec<_> =
        soups(&search).iter().map(|soup| soup.census(Limits::DEFAULT, &budget).unwrap()).collect();
    for (code, total) in haul.census() {
        let counts =
            censuses.iter().map(|census| census.iter().find(|line| line.0 == code).map_or(0, |line| line.1));
        assert_eq!(counts.clone().sum::<u64>(), total);
        let first: Vec<u64> =
            (0..).zip(counts).filter(|&(_, count)| count > 0).map(|(soup, _)| soup).take(3).collect();
        assert_eq!(haul.samples(&code), first);
    }
    let lifespan = |soup: Pattern| soup.classify(Limits::DEFAULT, &budget).unwrap().start().unwrap();
    let mut lifespans: Vec<_> = (0..).zip(soups(&search).into_iter().map(lifespan)).collect();
    lifespans.sort_by_key(|&(_, lifespan)| std::cmp::Reverse(lifespan));
    assert_eq!(haul.longest, lifespans[..4]);
}

#[test]
fn the_limits_are_those_of_classify() {
    for (generations, population) in [(0, 1000), (203, 100_000), (100_000, 280), (700, 300)] {
        let search = SoupSearch { limits: Limits { generations, population }, ..search(30) };
        let is_unknown =
            |soup: &Pattern| soup.classify(search.limits, &Budget::default()).unwrap().start().is_none();
        let unknown =
            (0..).zip(soups(&search)).filter(|(_, soup)| is_unknown(soup)).map(|(number, _)| number);
        assert_eq!(run(&search, 1).unsettled, Vec::from_iter(unknown));
    }
}

#[test]
fn a_stopped_search_gives_the_haul_of_its_first_soups() {
    let budget = Budget::default().with_threads(NonZeroUsize::new(2).unwrap());
    let cancelling = |number| {
        if number == 90 {
            budget.cancel();
        }
        seed(number)
    };
    let (haul, stop) = SoupSearch { seed: &cancelling, ..search(1000) }.run(&Rule::life(), &budget).unwrap();
    assert!(stop.is_some() && haul.soups <= 90);
    assert_eq!(haul, run(&search(haul.soups), 1));
}

#[test]
fn a_switch_engine_has_its_code_in_catagolue() {
    let haul = run(&SoupSearch { seed: &|_| seed(95_146), growth: true, ..search(1) }, 1);
    assert!(haul.census().contains(&("yl144_1_16_afb5f3db909e60548f086e22ee3353ac".to_owned(), 1)));
    assert!(haul.unsettled.is_empty());
}

#[test]
fn a_soup_is_the_bits_of_its_hash() {
    // The SHA-256 of the empty string.
    let hash = [0xe3b0c442_98fc1c14_9afbf4c8_996fb924, 0x27ae41e4_649b934c_a495991b_7852b855];
    for width in [16, 32, 64, 128, 256] {
        let soup = Pattern::hashsoup("", SoupSymmetry::Rows(width), &Budget::default()).unwrap();
        let half = |first| {
            (first..first + 128).fold(0, |bits, at| 2 * bits + u128::from(soup.state(at % width, at / width)))
        };
        assert_eq!([half(0), half(128)], hash, "{width}");
    }
}

#[test]
fn each_soup_has_the_symmetry_in_its_name() {
    for (name, symmetry) in SoupSymmetry::NAMED.into_iter().filter(|&(name, _)| name != "1x256") {
        let (budget, flat) = (Budget::default(), symmetry.soup("k_test7", &Budget::default()).unwrap().flat);
        let found = Symmetry::of(|orientation| flat.orient(orientation, &budget).unwrap() == flat).name();
        assert_eq!(&found[..2], if name.starts_with(['C', 'D']) { &name[..2] } else { "C1" });
        assert_eq!(found.ends_with(['X', '\\']), name.contains("_x"), "{name}");
    }
}
