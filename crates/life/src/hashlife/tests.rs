//! Holds HashLife to the plain model, through pauses, collections and reuse of its store.

use gardner_base::Budget;
use gardner_base::testing::seeded;
use proptest::prelude::*;

use super::store::Store;
use super::{StepResult, Universe};
use crate::Rule;
use crate::flat::Rect;
use crate::step::model::{self, Cells, Dice};
use crate::tree::tests::{cells_of, tree_of};

/// Every kind of leaf, every kind of logic, and backgrounds that flash.
fn rules() -> impl Strategy<Value = Rule> {
    let counts = |bits: u16| (0..9).filter(|n| bits >> n & 1 == 1).map(|n| n.to_string()).collect::<String>();
    let generations = (0..512u16, 0..512u16, prop::sample::select(&[3, 4, 7, 16, 21, 256][..]));
    prop_oneof![
        (0..512u16, 0..512u16).prop_map(move |(b, s)| format!("B{}/S{}", counts(b), counts(s))),
        generations.prop_map(move |(b, s, states)| format!("{}/{}/{states}", counts(s), counts(b & !1))),
        "Life|B3/S2-i34q|B2/S34H|W110|B03/S23|LifeHistory|WireWorld",
    ]
    .prop_map(|rule| rule.parse().unwrap())
}

fn soup(rule: &Rule, seed: u64, side: i64) -> Cells {
    let mut dice = Dice::new(seed);
    let corner = (dice.below(99) - 50, dice.below(99) - 50);
    dice.soup(Rect::new(corner, side, side), rule.states())
}

/// A universe that owes nothing to earlier runs.
fn universe(rule: &Rule, cells: &Cells) -> Universe {
    Universe::in_store(Store::new(rule, false), &tree_of(cells), &Budget::default()).unwrap()
}

fn advance(universe: &mut Universe, generations: u64) -> StepResult {
    universe.advance(&generations.into(), |_| true, &Budget::default()).unwrap()
}

fn cells(universe: &Universe) -> Cells {
    cells_of(&universe.tree(&Budget::default()).unwrap())
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn steps_agree_with_the_model(
        rule in rules(), seed: u64, side in 1..20i64, odd: bool, first in 0..8u64, second in 0..20u64,
    ) {
        let mut wanted = soup(&rule, seed, side);
        let mut universe = Universe::new(&rule, &tree_of(&wanted), odd, &Budget::default()).unwrap();
        for step in [2 * first, second] {
            prop_assert_eq!(advance(&mut universe, step), StepResult::Done);
            for generation in 0..step {
                wanted = model::step(rule.kernel(), rule.grid(), &wanted, odd != (generation % 2 == 1));
            }
            prop_assert_eq!(&cells(&universe), &wanted);
        }
        universe.retire(&Budget::default());
    }

    #[test]
    fn a_long_step_with_pauses_is_many_short_ones(rule in rules(), seed: u64, pairs in 10..40u64) {
        let start = soup(&rule, seed, 8);
        let (mut long, mut short) = (universe(&rule, &start), universe(&rule, &start));
        while long.advance(&(2 * pairs).into(), |_| false, &Budget::default()).unwrap() == StepResult::GivenUp {}
        (0..pairs).for_each(|_| assert_eq!(advance(&mut short, 2), StepResult::Done));
        prop_assert_eq!(cells(&long), cells(&short));
    }
}

#[test]
fn collecting_garbage_loses_no_cell() {
    for (rule, generations) in [("Life", 701), ("B03/S23", 150), ("345/2/4", 150), ("LifeHistory", 203)] {
        let rule: Rule = rule.parse().unwrap();
        let start = soup(&rule, 3, 40);
        let (mut roomy, mut cramped) = (universe(&rule, &start), universe(&rule, &start));
        assert_eq!(advance(&mut roomy, generations), StepResult::Done);
        cramped.capacity = roomy.store.bytes() / 2;
        assert_eq!(advance(&mut cramped, generations), StepResult::Done, "{rule}");
        assert_eq!(cells(&cramped), cells(&roomy), "{rule}");
    }
}

#[test]
fn a_step_that_cannot_fit_leaves_the_pattern_as_it_was() {
    let rule = "B2/S".parse().unwrap();
    let start = soup(&rule, 1, 30);
    let mut universe = universe(&rule, &start);
    universe.capacity = 20_000;
    assert_eq!(advance(&mut universe, 1 << 20), StepResult::Full);
    assert_eq!(cells(&universe), start);
}
