//! Verdicts are held to published facts, and to what `evolve` does long after the limit.

use dashu_int::{IBig, UBig};
use gardner_base::Budget;
use gardner_base::testing::seeded;
use proptest::prelude::*;
use proptest::sample::select;

use super::{Limits, Verdict};
use crate::{Builder, Combine, Orientation, Pattern};

pub(super) fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

pub(super) fn under(rule: &str, pattern: &Pattern) -> Pattern {
    pattern.under(rule.parse().unwrap(), &Budget::default()).unwrap()
}

pub(super) fn evolve(pattern: &Pattern, generations: impl Into<UBig>) -> Pattern {
    pattern.evolve(&generations.into(), &Budget::default()).unwrap()
}

pub(super) fn shift(pattern: &Pattern, dx: impl Into<IBig>, dy: impl Into<IBig>) -> Pattern {
    pattern.shift(&dx.into(), &dy.into(), &Budget::default()).unwrap()
}

pub(super) fn turn(pattern: &Pattern, turns: u8) -> Pattern {
    pattern.orient(Orientation::turns(turns), &Budget::default()).unwrap()
}

pub(super) fn union(first: &Pattern, second: &Pattern) -> Pattern {
    first.combine(second, Combine::Union, &Budget::default()).unwrap()
}

fn classify(pattern: &Pattern, generations: u64) -> Verdict {
    pattern.classify(Limits { generations, population: 5_000 }, &Budget::default()).unwrap()
}

fn census(pattern: &Pattern) -> String {
    let census = pattern.census(Limits::DEFAULT, &Budget::default()).unwrap();
    census.iter().map(|(code, count)| format!("{count} {code}")).collect::<Vec<_>>().join(", ")
}

/// A small pattern with a cell for each bit.
fn small_pattern(bits: u64, side: i64, rule: &str) -> Pattern {
    let budget = Budget::default();
    let mut builder = Builder::new(&budget);
    for bit in (0..side * side).filter(|bit| bits >> bit & 1 == 1) {
        builder.run(bit % side, bit / side, 1, 1).unwrap();
    }
    builder.finish(rule.parse().unwrap(), Default::default()).unwrap()
}

/// Checks what a proved verdict predicts about a hundred million generations on, and that `start` is least.
fn holds_far_ahead(pattern: &Pattern, verdict: &Verdict) {
    let start = verdict.start().unwrap();
    let at = |time: u64| evolve(pattern, time);
    match verdict {
        Verdict::Extinct { .. } => assert!(at(start).is_empty() && (start == 0 || !at(start - 1).is_empty())),
        Verdict::Periodic { period, shift: (dx, dy), .. } => {
            let repeats = |time, periods: u32| {
                evolve(&at(time), period * periods) == shift(&at(time), dx * periods, dy * periods)
            };
            assert!(repeats(start, 1) && repeats(start, 1 << 24));
            assert!(start == 0 || !repeats(start - 1, 1));
        }
        Verdict::Settled { .. } => {
            let (first, far) = (at(start), at(start + (840 << 17)));
            assert_eq!(first.population(), far.population());
            if pattern.has_apgcodes() {
                assert_eq!(census(&first), census(&far));
            }
        }
        Verdict::Growing(growing) => {
            let periods = 1 << 21;
            let gain = IBig::from(at(start + periods * growing.period).population()) - at(start).population();
            assert_eq!(gain, IBig::from(periods) * growing.cells);
        }
        Verdict::Unknown(_) => unreachable!("it has a start"),
    }
}

#[test]
fn well_known_patterns_get_their_published_verdicts() {
    let queen_bee_shuttle = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!";
    let space_rake = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8\
        b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";
    for (name, kind, start, period, growth) in [
        ("block", "still life", 0, Some(1u32), None),
        ("pentadecathlon", "oscillator", 0, Some(15), None),
        (queen_bee_shuttle, "oscillator", 0, Some(30), None),
        ("pi-heptomino", "oscillator", 173, Some(2), None),
        ("copperhead", "spaceship", 0, Some(10), None),
        ("diehard", "extinct", 130, None, None),
        ("b-heptomino", "settled", 148, None, None),
        ("r-pentomino", "settled", 1103, None, None),
        ("acorn", "settled", 5206, None, None),
        ("gosper gun", "gun", 0, Some(30), Some(5)),
        ("simkin gun", "gun", 0, Some(120), Some(5)),
        ("blinker puffer", "puffer", 0, Some(8), Some(3)),
        (space_rake, "puffer", 0, Some(20), Some(5)),
        ("ten-cell switch engine", "puffer", 564, Some(288), Some(32)),
    ] {
        let verdict = classify(&pattern(name), 10_000);
        let got =
            (verdict.kind(), verdict.start(), verdict.motion().map(|(period, _)| period), verdict.growth());
        assert_eq!(got, (kind, Some(start), period.map(UBig::from), growth), "{name}");
        assert!(verdict.is_proved(), "{name}");
        holds_far_ahead(&pattern(name), &verdict);
    }
}

#[test]
fn a_distant_ship_spoils_a_proof_only_on_a_collision_course() {
    let glider = pattern("glider");
    for distance in [10_000i64, 1_000_000, 1 << 50] {
        for name in ["gosper gun", "block"] {
            let with = |ship: Pattern| classify(&union(&pattern(name), &ship), 1_000).is_proved();
            let lane = if name == "block" { 0 } else { 14 };
            assert!(!with(shift(&turn(&glider, 2), distance + lane, distance)), "{name}, head on");
            assert!(with(shift(&glider, distance + lane, distance)), "{name}, leaving");
            assert!(with(shift(&turn(&glider, 2), distance + 500, distance)), "{name}, passing");
        }
        let blocked = union(&pattern("blinker puffer"), &shift(&pattern("block"), -distance, 9));
        assert_eq!(classify(&blocked, 500).kind(), "puffer");
        assert!(!classify(&blocked, 500).is_proved());
    }
}

#[test]
fn an_eater_far_down_the_stream_makes_a_gun_an_oscillator() {
    let eaten = union(&pattern("gosper gun"), &shift(&pattern("eater"), 526, 512));
    assert!(!classify(&eaten, 1_000).is_proved());
    assert_eq!(classify(&eaten, 10_000).kind(), "oscillator");
}

#[test]
fn guns_whose_streams_cross_are_proved_only_if_the_gliders_miss() {
    let gun = pattern("gosper gun");
    let crossing = union(&gun, &shift(&turn(&gun, 1), 100_000, 0));
    assert!(!classify(&crossing, 1_000).is_proved());
    let parting = classify(&union(&gun, &shift(&turn(&gun, 1), -100_000, 0)), 1_000);
    assert_eq!((parting.kind(), parting.growth(), parting.is_proved()), ("gun", Some(10), true));
}

#[test]
fn any_repetition_within_the_limit_is_found() {
    // FWKnightship's oscillator of period 17,490.
    let cells = pattern("bo$2o$o3b2o$3bobo3bo$5bo2b2o$8bo3bo$12b2o$13bo3bo$16b2o$16bo3bo$20b2o$21bo!");
    let oscillator = under("B3-kqry4-nqt5-aceq6-ae7c/S2cek3acijr4cnqtwz5aj6an78", &cells);
    for limit in [17_490, 17_495, 40_001] {
        let expected = Verdict::Periodic { start: 0, period: 17_490u16.into(), shift: Default::default() };
        assert_eq!(classify(&oscillator, limit), expected);
    }
    assert_eq!(classify(&oscillator, 17_489).kind(), "unknown");
}

#[test]
fn separate_objects_with_different_long_periods_have_settled() {
    // A c/3 spaceship of period 27 that is trailed by dying sparks.
    let sparky = pattern(
        "xq27_0m69ze5kkkhay9gozw12qqt07nuw80m2910vy8ocogzy5alaeh0rwhhw4ra4y4ooozwg8bbn0stfw20d8ig0vy28s2kzek555hay913\
         xgo41142z0dciyg2r0hzyl121",
    );
    let ships = union(&sparky, &shift(&pattern("copperhead"), 500, 500));
    for limit in (200..227).chain([1_000]) {
        assert_eq!(classify(&ships, limit), Verdict::Settled { start: 0 }, "{limit}");
    }
    let fleet = union(&pattern("twin bees shuttle"), &shift(&sparky, -100, 0));
    assert_eq!(classify(&fleet, 100), Verdict::Settled { start: 0 });
}

#[test]
fn no_higher_limit_is_suggested_for_ever_faster_growth() {
    let advice = |rule, limit| classify(&under(rule, &pattern("r-pentomino")), limit).explanation().remove(1);
    assert!(advice("B3/S23", 1_000).contains("higher `limit:`"));
    assert!(
        advice("B23/S23", 100).contains("ever faster") && advice("B23/S23", 100_000).contains("ever faster")
    );
}

#[test]
fn a_glider_goes_round_a_torus() {
    let verdict = classify(&under("B3/S23:T10,12", &pattern("glider")), 1_000);
    assert_eq!(verdict, Verdict::Periodic { start: 0, period: 240u8.into(), shift: Default::default() });
}

#[test]
fn an_empty_grid_is_not_extinct_if_cells_are_born_on_it() {
    let verdict = classify(&Pattern::empty("R2,C3,M1,S3..3,B0..0,NM:T8,8".parse().unwrap()), 100);
    assert_eq!(verdict, Verdict::Periodic { start: 0, period: 3u8.into(), shift: Default::default() });
}

#[test]
fn objects_are_separated_unless_they_need_each_other() {
    // The last falls into three parts or more, but not into two.
    for (text, objects) in [
        ("bi-block", "2 xs4_33"),
        ("traffic light", "4 xp2_7"),
        ("aircraft carrier", "1 xs6_39c"),
        ("2o$2o2b2o$4b2o!", "2 xs4_33"),
        ("o2bo$4o2$4o$o2bo!", "1 xs12_raar"),
        ("o2bo$4o2$2o$2o2$2o$2o!", "1 xs10_32qr, 1 xs4_33"),
        ("pulsar", "1 xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
        (
            "6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!",
            "2 xs6_bd, 2 xs8_32qk, 1 xs4_33",
        ),
    ] {
        assert_eq!(census(&pattern(text)), objects, "{text}");
    }
}

#[test]
fn explain_says_what_its_quota_left_out() {
    let explain = |work| pattern("pulsar").explain_within(work, &Budget::default()).unwrap();
    assert!(explain(1).starts_with("It has 48 cells in a box of 13×13.\nLeft out: what it becomes"));
    let partial = (1..200).map(|work| explain(50 * work)).find(|text| text.contains("Its objects")).unwrap();
    assert!(partial.contains("Left out: its statistics"), "{partial}");
    assert!(!explain(1 << 20).contains("Left out"));
}

#[test]
fn an_ancestor_is_found_several_generations_back() {
    for (rule, age) in [("B3/S23", 0u8), ("B3/S2-i34q", 0), ("B03/S23", 0), ("B03/S23", 1)] {
        for generations in [2u8, 3] {
            let child =
                evolve(&under(rule, &pattern("r-pentomino")).with_generation(age.into()), generations);
            let ancestor = child.predecessor(generations.into(), 1, &Budget::default()).unwrap().unwrap();
            assert_eq!(evolve(&ancestor, generations), child, "{rule}");
        }
    }
}

#[test]
fn a_cancelled_search_for_a_parent_gives_no_answer() {
    let budget = Budget::default();
    let handle = budget.clone();
    let budget = budget.with_progress(move |_| handle.cancel());
    let eden =
        pattern("bob3obo$2bobobo2bo$ob3o2b2o$bob5obo$o2bo2b4o$4o2bo2bo$ob5obo$b2o2b3obo$o2bobobo$2bob3obo!");
    assert_eq!(eden.is_orphan(&budget).unwrap_err().code(), "gardner::limit::interrupted");
}

const RULES: &[&str] = &[
    "B3/S23",
    "B36/S23",
    "B3678/S34678",
    "B368/S245",
    "B3/S2-i34q",
    "B2/S34H",
    "B03/S23",
    "B017/S1",
    "345/2/4",
    "/2/3",
    "R2,C0,M1,S6..9,B7..8,NM",
    "B3/S23:T14,15",
    "B3/S23:P15,14",
];

/// The gun's gliders fly along the first, and the puffer along the second, so those count twice.
const BEARINGS: &[(i64, i64)] =
    &[(1, 1), (-1, 0), (1, 1), (-1, 0), (1, 0), (0, 1), (1, -1), (-1, 1), (-1, -1)];

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn proved_verdicts_on_small_patterns_hold(bits: u64, side in 3i64..7, rule in select(RULES), age in 0u8..2) {
        let pattern = small_pattern(bits, side, rule).with_generation(age.into());
        let verdict = classify(&pattern, 1_500);
        if verdict.is_proved() {
            holds_far_ahead(&pattern, &verdict);
        }
    }

    /// A second pattern is put near a line that things fly along, so that many collide.
    #[test]
    fn proved_verdicts_hold_whatever_comes_from_afar(
        first in select(&["gosper gun", "blinker puffer", "b-heptomino", "pentadecathlon", "lwss"][..]),
        second in select(&["glider", "lwss", "block", "gosper gun", "blinker puffer"][..]),
        (turns, phase) in (0u8..4, 0u8..8),
        (x, y) in select(BEARINGS),
        (distance, aside) in (300i64..30_000, -60i64..60),
    ) {
        let second = turn(&evolve(&pattern(second), phase), turns);
        let second = shift(&second, x * distance - y * aside, y * distance + x * aside);
        let both = union(&pattern(first), &second);
        let verdict = classify(&both, 600);
        if verdict.is_proved() {
            holds_far_ahead(&both, &verdict);
        }
    }

    #[test]
    fn a_pattern_with_a_parent_is_given_one(bits: u64, rule in select(&RULES[..8]), age in 0u8..2) {
        let budget = Budget::default();
        let child = evolve(&small_pattern(bits, 4, rule).with_generation(age.into()), 1u8);
        let parent = child.predecessor(1, 4, &budget).unwrap().unwrap();
        prop_assert_eq!(evolve(&parent, 1u8), child.clone());
        prop_assert!(!child.is_orphan(&budget).unwrap());
    }

    #[test]
    fn objects_add_up_to_the_settled_pattern(bits: u64, side in 3i64..7) {
        let pattern = shift(&small_pattern(bits, side, "B3/S23"), -7, 1u128 << 70);
        prop_assume!(matches!(classify(&pattern, 600).start(), Some(..300)));
        let objects = pattern.objects(Limits::DEFAULT, &Budget::default()).unwrap();
        let sum = objects.iter().fold(Pattern::empty(pattern.rule().clone()), |sum, it| union(&sum, &it.pattern));
        prop_assert_eq!(sum, evolve(&pattern, classify(&pattern, 600).start().unwrap()));
        for it in objects {
            prop_assert_eq!(evolve(&it.pattern, it.period), shift(&it.pattern, it.shift.0, it.shift.1));
        }
    }

    #[test]
    fn an_apgcode_reads_back_as_its_object(x in 3i64..200, y in 0i64..200, turns in 0u8..4, phase in 0u8..2) {
        let budget = Budget::default();
        let pair = union(&pattern("block"), &shift(&pattern("beacon"), x + 1, y));
        let code = pair.apgcode(&budget).unwrap();
        prop_assert_eq!(&turn(&evolve(&pair, phase), turns).apgcode(&budget).unwrap(), &code);
        let canonical = |pattern: &Pattern| pattern.canonical(&budget).unwrap();
        let phases = [canonical(&pair), canonical(&evolve(&pair, 1u8))];
        prop_assert!(phases.contains(&canonical(&pattern(&code))));
    }
}
