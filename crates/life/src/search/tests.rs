//! The search is held to trying every pattern in a small box.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use gardner_base::Budget;
use gardner_base::testing::seeded;
use proptest::prelude::*;
use proptest::sample::select;

use super::{Query, search};
use crate::analysis::two_state_truths;
use crate::flat::Point;
use crate::kernel::Truth;
use crate::symmetry::Symmetry;
use crate::{Pattern, Rule};

type CellSet = BTreeSet<Point>;

fn step(cells: &CellSet, truth: &Truth, query: &Query) -> CellSet {
    let square = |x: i64, y: i64| {
        (0..9).map(|bit| u16::from(cells.contains(&(x + 1 - bit % 3, y + 1 - bit / 3))) << bit).sum()
    };
    query.area().grow(1).squares(1).filter(|&(x, y)| truth.get(square(x, y))).collect()
}

fn shape(cells: &CellSet) -> Vec<Point> {
    cells.first().map_or(Vec::new(), |(left, top)| cells.iter().map(|(x, y)| (x - left, y - top)).collect())
}

/// The definition of an answer, word for word.
fn answers(first: &CellSet, truth: &Truth, query: &Query) -> bool {
    if first.is_empty()
        || !first.iter().flat_map(|&cell| query.images(cell)).all(|image| first.contains(&image))
    {
        return false;
    }
    let (mut cells, mut smallest) = (first.clone(), u64::MAX);
    for time in 0..query.period {
        let is_inside = |(x, y): &Point| (0..query.width).contains(x) && (0..query.height).contains(y);
        if !cells.iter().all(is_inside) || time > 0 && shape(&cells) == shape(first) {
            return false;
        }
        smallest = smallest.min(cells.len() as u64);
        cells = step(&cells, truth, query);
    }
    cells == first.iter().map(|(x, y)| (x + query.shift.0, y + query.shift.1)).collect()
        && query.max_population.is_none_or(|most| smallest <= most)
}

fn cells(pattern: &Pattern, query: &Query) -> CellSet {
    query.area().grow(1).squares(1).filter(|&(x, y)| pattern.state(x, y) == 1).collect()
}

fn found(query: &Query, rule: &Rule, threads: usize) -> Vec<CellSet> {
    let budget = Budget::default().with_threads(NonZeroUsize::new(threads).unwrap());
    search(query, rule, &budget).unwrap().iter().map(|pattern| cells(pattern, query)).collect()
}

fn query(width: i64, height: i64, period: i64, shift: Point) -> Query {
    Query { width, height, period, shift, symmetry: Symmetry::NAMED[0].1, max_population: None, all: false }
}

/// Rules with small oscillators and spaceships. The last two are not isotropic.
const RULES: &[&str] =
    &["B3/S23", "B2/S", "B2-a/S12", "B2/S0", "B2ce3i/S12-k", "B2ac3/S01e", "B34/S34", "B2/S34H", "W110"];

const MOTIONS: &[(i64, Point)] = &[
    (1, (0, 0)),
    (2, (0, 0)),
    (3, (0, 0)),
    (4, (0, 0)),
    (1, (1, 0)),
    (1, (0, -1)),
    (2, (0, 1)),
    (2, (-2, 0)),
    (3, (-1, 1)),
    (4, (1, 1)),
    (4, (1, -1)),
    (4, (0, 2)),
];

#[test]
fn threads_do_not_change_the_answer() {
    for query in
        [query(7, 7, 3, (0, 0)), query(17, 6, 3, (0, 1)), Query { all: true, ..query(5, 6, 2, (0, 0)) }]
    {
        let alone = found(&query, &Rule::life(), 1);
        assert!(!alone.is_empty());
        assert_eq!(found(&query, &Rule::life(), 3), alone);
    }
}

#[test]
fn an_oscillator_comes_without_spare_still_lifes() {
    let query = query(12, 12, 2, (0, 0));
    let pattern = search(&query, &Rule::life(), &Budget::default()).unwrap().remove(0);
    let census = pattern.census(&Budget::default()).unwrap();
    assert!(matches!(&census[..], [(code, 1)] if code.starts_with("xp2_")), "{census:?}");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn all_is_what_brute_force_finds(
        (width, height) in select(&[(3, 3), (4, 3), (2, 5), (3, 4), (1, 6)][..]),
        (period, shift) in select(MOTIONS),
        rule in select(RULES),
        symmetry in prop_oneof![Just(0), 0usize..10],
        max_population in proptest::option::of(2u64..7),
    ) {
        let (rule, symmetry): (Rule, _) = (rule.parse().unwrap(), Symmetry::NAMED[symmetry].1);
        let [truth, _] = two_state_truths("search", &rule).unwrap();
        let (width, height) = if symmetry.needs_square() { (3, 3) } else { (width, height) };
        prop_assume!(Symmetry::of_rule(truth).includes(symmetry));
        let query = Query { symmetry, max_population, all: true, ..query(width, height, period, shift) };
        let of_bits = |bits: u32| query.area().squares(1).filter(|(x, y)| bits >> (y * width + x) & 1 == 1).collect();
        let expected: BTreeSet<CellSet> =
            (0..1 << (width * height)).map(of_bits).filter(|cells| answers(cells, truth, &query)).collect();
        let all = found(&query, &rule, 2);
        prop_assert_eq!(all.len(), expected.len());
        prop_assert_eq!(BTreeSet::from_iter(all), expected);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Skipping shifted and reflected copies must never lose the last solution.
    #[test]
    fn one_is_found_whenever_there_are_any(
        (width, height) in (2i64..6, 2i64..6),
        (period, shift) in select(MOTIONS),
        rule in select(RULES),
        symmetry in prop_oneof![Just(0), 0usize..10],
        max_population in proptest::option::of(2u64..9),
    ) {
        let (rule, symmetry): (Rule, _) = (rule.parse().unwrap(), Symmetry::NAMED[symmetry].1);
        let [truth, _] = two_state_truths("search", &rule).unwrap();
        prop_assume!(Symmetry::of_rule(truth).includes(symmetry));
        let height = if symmetry.needs_square() { width } else { height.min(20 / width) };
        let query = Query { symmetry, max_population, ..query(width, height, period, shift) };
        let one = found(&query, &rule, 1);
        prop_assert_eq!(one.is_empty(), found(&Query { all: true, ..query.clone() }, &rule, 1).is_empty());
        prop_assert!(one.iter().all(|cells| answers(cells, truth, &query)));
    }
}
