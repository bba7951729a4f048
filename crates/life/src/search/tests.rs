//! The search is held to trying every pattern in a small box.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use gardner_base::Budget;
use gardner_base::testing::seeded;
use proptest::prelude::*;
use proptest::sample::select;

use super::{Query, SearchSymmetry, Wanted, search};
use crate::analysis::{Limits, two_state_truths};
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
    if !query.on.iter().all(|cell| first.contains(cell)) || query.off.iter().any(|cell| first.contains(cell))
    {
        return false;
    }
    let (period, (dx, dy)) = (query.period, query.shift);
    let is_glide = query.symmetry == SearchSymmetry::Glide;
    if is_glide && (period % 2, dx, dy % 2) != (0, 0, 0) {
        return false;
    }
    let glided: CellSet = first.iter().map(|(x, y)| (query.width - 1 - x, y + dy / 2)).collect();
    let (mut cells, mut smallest) = (first.clone(), u64::MAX);
    for time in 0..query.period {
        let is_inside = |(x, y): &Point| (0..query.width).contains(x) && (0..query.height).contains(y);
        if !cells.iter().all(is_inside) || time > 0 && shape(&cells) == shape(first) {
            return false;
        }
        let clears_gutter = query.width % 2 == 1 && cells.iter().all(|(x, _)| *x != query.width / 2);
        if query.symmetry == SearchSymmetry::Gutter && !clears_gutter
            || is_glide && 2 * time == period && cells != glided
        {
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
    search(query, rule, &budget).unwrap().0.iter().map(|pattern| cells(pattern, query)).collect()
}

fn query(width: i64, height: i64, period: i64, shift: Point) -> Query {
    let (symmetry, on, off) = (SearchSymmetry::NAMED[0].1, Vec::new(), Vec::new());
    Query { width, height, period, shift, symmetry, max_population: None, on, off, wanted: Wanted::One }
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
    (2, (0, -2)),
];

#[test]
fn threads_do_not_change_the_answer() {
    for query in [
        query(7, 7, 3, (0, 0)),
        query(17, 6, 3, (0, 1)),
        Query { wanted: Wanted::All, ..query(5, 6, 2, (0, 0)) },
    ] {
        let alone = found(&query, &Rule::life(), 1);
        assert!(!alone.is_empty());
        assert_eq!(found(&query, &Rule::life(), 3), alone);
    }
}

#[test]
fn an_oscillator_comes_without_spare_still_lifes() {
    let query = query(12, 12, 2, (0, 0));
    let pattern = search(&query, &Rule::life(), &Budget::default()).unwrap().0.remove(0);
    let census = pattern.census(Limits::DEFAULT, &Budget::default()).unwrap();
    assert!(matches!(&census[..], [(code, 1)] if code.starts_with("xp2_")), "{census:?}");
}

/// Boxes that hold patterns with a glide, and with a gutter.
fn symmetric_queries() -> Vec<(&'static str, Query)> {
    let with = |symmetry, query| Query { symmetry, wanted: Wanted::All, ..query };
    let (glide, gutter) = (SearchSymmetry::Glide, SearchSymmetry::Gutter);
    vec![
        ("B3/S23", with(glide, query(5, 7, 4, (0, 2)))),
        ("B3/S23", with(glide, query(5, 8, 4, (0, -2)))),
        ("B3/S23", with(glide, query(7, 5, 2, (0, 0)))),
        ("B3/S23", with(glide, query(6, 6, 2, (0, 0)))),
        ("B3/S23", with(glide, query(9, 6, 4, (0, 2)))),
        ("B3/S23", with(gutter, query(7, 5, 1, (0, 0)))),
        ("B3/S23", with(gutter, query(9, 4, 2, (0, 0)))),
    ]
}

#[test]
fn a_glide_or_a_gutter_finds_what_filtering_does() {
    for (rule, query) in symmetric_queries() {
        let rule: Rule = rule.parse().unwrap();
        let [truth, _] = two_state_truths("search", &rule).unwrap();
        let every = found(&Query { symmetry: SearchSymmetry::NAMED[0].1, ..query.clone() }, &rule, 1);
        let expected: BTreeSet<CellSet> = every.into_iter().filter(|it| answers(it, truth, &query)).collect();
        assert!(!expected.is_empty(), "{query:?}");
        assert_eq!(BTreeSet::from_iter(found(&query, &rule, 2)), expected, "{query:?}");
        let one = found(&Query { wanted: Wanted::One, ..query.clone() }, &rule, 1);
        assert!(expected.contains(&one[0]), "{query:?}");
    }
}

#[test]
fn distinct_keeps_one_pattern_for_each_apgcode() {
    let plain =
        [query(6, 5, 1, (0, 0)), query(5, 6, 2, (0, 0)), query(5, 5, 4, (1, 1))].map(|it| ("B3/S23", it));
    for (rule, query) in symmetric_queries().into_iter().chain(plain) {
        let (rule, budget) = (rule.parse().unwrap(), Budget::default());
        let [mut all, mut distinct] = [Wanted::All, Wanted::Distinct].map(|wanted| {
            let (patterns, _) = search(&Query { wanted, ..query.clone() }, &rule, &budget).unwrap();
            patterns.iter().map(|it| it.apgcode(&budget).unwrap()).collect::<Vec<_>>()
        });
        all.sort();
        all.dedup();
        distinct.sort();
        assert_eq!(distinct, all, "{query:?}");
    }
}

#[test]
fn known_cells_that_lie_apart_are_completed_one_by_one() {
    let on = (0..40).map(|index| (2 + index * index % 37, 2 + index * 17 % 36)).collect();
    let (query, life) = (Query { on, ..query(42, 40, 1, (0, 0)) }, Rule::life());
    let alone = found(&query, &life, 1);
    assert!(answers(&alone[0], &two_state_truths("search", &life).unwrap()[0], &query));
    assert_eq!(found(&query, &life, 3), alone);
}

#[test]
fn a_search_that_is_stopped_keeps_what_it_has_found() {
    let budget = Budget::default();
    let handle = budget.clone();
    let budget = budget.with_progress(move |_| handle.cancel());
    let query = Query { wanted: Wanted::All, ..query(12, 12, 1, (0, 0)) };
    let (patterns, fault) = search(&query, &Rule::life(), &budget).unwrap();
    assert_eq!(fault.unwrap().code(), "gardner::limit::interrupted");
    assert!(
        !patterns.is_empty() && patterns.iter().all(|it| it.advance(1, &Budget::default()).unwrap() == *it)
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn known_cells_find_what_filtering_does(
        case in 0usize..10,
        on in proptest::collection::vec((0i64..6, 0i64..6), 0..4),
        off in proptest::collection::vec((-1i64..7, -1i64..7), 0..4),
        max_population in proptest::option::of(4u64..14),
    ) {
        let plain = [query(6, 6, 1, (0, 0)), query(6, 5, 2, (0, 0)), query(6, 6, 4, (1, -1))];
        let mut cases = symmetric_queries().into_iter().chain(plain.map(|it| ("B3/S23", it)));
        let (rule, free) = cases.nth(case).unwrap();
        let (rule, free): (Rule, _) = (rule.parse().unwrap(), Query { wanted: Wanted::All, max_population, ..free });
        let query = Query { on, off, ..free.clone() };
        let [truth, _] = two_state_truths("search", &rule).unwrap();
        let expected: BTreeSet<CellSet> =
            found(&free, &rule, 1).into_iter().filter(|it| answers(it, truth, &query)).collect();
        prop_assert_eq!(&BTreeSet::from_iter(found(&query, &rule, 2)), &expected);
        let one = found(&Query { wanted: Wanted::One, ..query }, &rule, 1);
        prop_assert_eq!(one.is_empty(), expected.is_empty());
        prop_assert!(one.iter().all(|cells| expected.contains(cells)));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn all_is_what_brute_force_finds(
        (width, height) in select(&[(3, 3), (4, 3), (2, 5), (3, 4), (1, 6)][..]),
        (period, shift) in select(MOTIONS),
        rule in select(RULES),
        symmetry in prop_oneof![Just(0), 0usize..10, 10usize..12],
        max_population in proptest::option::of(2u64..7),
    ) {
        let (rule, symmetry): (Rule, _) = (rule.parse().unwrap(), SearchSymmetry::NAMED[symmetry].1);
        let [truth, _] = two_state_truths("search", &rule).unwrap();
        let (width, height) = if symmetry.of_each_phase().needs_square() { (3, 3) } else { (width, height) };
        prop_assume!(Symmetry::of_rule(truth).includes(symmetry.of_rule()));
        let query = Query { symmetry, max_population, wanted: Wanted::All, ..query(width, height, period, shift) };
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
        symmetry in prop_oneof![Just(0), 0usize..10, 10usize..12],
        max_population in proptest::option::of(2u64..9),
    ) {
        let (rule, symmetry): (Rule, _) = (rule.parse().unwrap(), SearchSymmetry::NAMED[symmetry].1);
        let [truth, _] = two_state_truths("search", &rule).unwrap();
        prop_assume!(Symmetry::of_rule(truth).includes(symmetry.of_rule()));
        let height = if symmetry.of_each_phase().needs_square() { width } else { height.min(20 / width) };
        let query = Query { symmetry, max_population, ..query(width, height, period, shift) };
        let one = found(&query, &rule, 1);
        prop_assert_eq!(one.is_empty(), found(&Query { wanted: Wanted::All, ..query.clone() }, &rule, 1).is_empty());
        prop_assert!(one.iter().all(|cells| answers(cells, truth, &query)));
    }
}
