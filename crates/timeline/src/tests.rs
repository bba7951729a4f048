//! Holds the fast verdict, the core and the repair to the plain model and to known cases.

use gardner_base::Budget;
use proptest::prelude::*;

use super::model::{self, Verdict};
use super::shrink::core_from;
use super::{Action, Ending, Event, History, Reading, Recipe, Timeline, outcome, parse};

const WORKED: &str =
    "1000 T+250 250 T+0 500 T-200 100 T-50 125 A 225 T-400 500 A 100 T-200 150 T-25 100 T+100 50 A 25";

fn timeline(text: &str) -> Timeline {
    text.parse().unwrap()
}

fn verdict(timeline: &Timeline, reading: Reading) -> Verdict {
    let (mut fired, mut laps) = (0, 0);
    let outcome = timeline
        .trace(reading, &Budget::default(), |step| (fired, laps) = (fired + step.fired, laps + step.laps))
        .unwrap();
    let paradox = outcome.paradox().map(|paradox| (paradox.event(), paradox.target(), paradox.fork()));
    Verdict { year: outcome.year(), futures: outcome.futures(), fired, laps, paradox }
}

fn shrunk(timeline: &Timeline, reading: Reading) -> Option<Vec<Event>> {
    let kept = timeline.core(reading, &Budget::default()).unwrap()?;
    Some(kept.into_iter().map(|index| timeline.events()[index]).collect())
}

fn repair(timeline: &Timeline, reading: Reading) -> Option<Event> {
    timeline.outcome(reading, &Budget::default()).unwrap().paradox()?.repair()
}

fn without(timeline: &Timeline, index: usize) -> Timeline {
    timeline.with_events([&timeline.events()[..index], &timeline.events()[index + 1..]].concat())
}

#[test]
fn the_worked_example_is_blamed_shrunk_and_repaired() {
    let trip = timeline(WORKED);
    let story = Verdict { year: 2250, futures: 4, fired: 2, laps: 2, paradox: Some((17, 2225, 2200)) };
    assert_eq!(verdict(&trip, Reading::Story), story);
    assert_eq!(verdict(&trip, Reading::Strict).paradox, Some((15, 2100, 1875)));
    assert_eq!(shrunk(&trip, Reading::Story), parse("A 100 T-200 150 T-25").ok());
    assert_eq!(repair(&trip, Reading::Story), Event::jump(-50).ok());
}

#[test]
fn laps_are_counted_and_not_walked() {
    let verdict = verdict(&timeline("100 T-7 1000000000000000000"), Reading::Story);
    assert_eq!((verdict.year, verdict.laps), (94, 142_857_142_857_142_857));
}

#[test]
fn a_year_beyond_the_limit_blames_its_event_unless_it_is_a_paradox() {
    let run = |text| outcome(&parse(text).unwrap(), Reading::Story, &Budget::default());
    let fault = run("1000000000000000000 0 1").unwrap_err();
    assert_eq!((fault.code(), fault.range()), ("gardner::limit::years", Some(2..3)));
    assert!(run("9 T-4 A T-1 T+1000000000000000000").unwrap().paradox().is_some());
}

#[test]
fn long_chains_and_deep_trees_need_no_walking() {
    let k = 30_000;
    let chain = "1 T+1 ".repeat(k) + &format!("T-{} {k} ", 2 * k).repeat(k);
    assert_eq!(verdict(&timeline(&chain), Reading::Story).year, 2 * k as i64);
    let deep = "A T-1 3 ".repeat(k) + &"T+2 T-1 ".repeat(k);
    assert_eq!(verdict(&timeline(&deep), Reading::Story).futures, k + 1);
    let padded = format!("{} 100 T-50 10 A 20 T-10", "1 0 ".repeat(k));
    assert_eq!(shrunk(&timeline(&padded), Reading::Story), parse("T-50 A 20 T-10").ok());
}

/// Without the memo, each of these would take billions of steps.
#[test]
fn long_padding_is_shrunk_away_in_one_pass() {
    let ending = "100 T-50 10 A 20 T-10";
    for (padding, far) in
        [("1 T+1 ", ""), ("5 T-2 7 T+10 ", ""), ("A T-1 3 ", ""), ("T-1 ", "T-999999"), ("3 A ", "")]
    {
        let trip = timeline(&format!("{} {far} {ending}", padding.repeat(10_000)));
        assert_eq!(shrunk(&trip, Reading::Story), parse("T-50 A 20 T-10").ok(), "{padding}");
    }
}

#[test]
fn a_jump_to_a_year_can_span_all_the_years() {
    let trip = timeline("from -999999999999999999 T-1 A T=1000000000000000000 T=-1000000000000000000 T=7");
    assert_eq!(verdict(&trip, Reading::Story).paradox, Some((4, 7, -1_000_000_000_000_000_000)));
    assert_eq!(repair(&trip, Reading::Story), None);
}

fn generated(recipe: Recipe, seed: u64) -> Result<Timeline, gardner_base::Fault> {
    let mut state = seed;
    let below = |bound: u64| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        ((u128::from(state) * u128::from(bound)) >> 64) as u64
    };
    recipe
        .generate(below, &Budget::default().with_timeout(std::time::Duration::from_secs(20)))
        .map(Timeline::from)
}

#[test]
fn a_random_paradox_is_refused_only_if_none_is_that_short() {
    for (max_years, reading) in
        [1, 2].into_iter().flat_map(|most| [(most, Reading::Story), (most, Reading::Strict)])
    {
        let lives = (1..=max_years).flat_map(Event::live);
        let choices: Vec<_> =
            lives.chain((-max_years..=max_years).flat_map(Event::jump)).chain([Event::ALTERNATOR]).collect();
        let (mut safe, mut found) = (vec![Vec::new()], Vec::new());
        for length in 1..=(8 - 2 * max_years as usize) {
            safe = safe
                .iter()
                .flat_map(|start| choices.iter().map(move |&last| [&start[..], &[last]].concat()))
                .collect();
            safe.retain(|events| {
                let paradox = outcome(events, reading, &Budget::default()).unwrap().paradox;
                found.extend(
                    paradox.map(|it| if it.is_forward() { Ending::Forward } else { Ending::Backward }),
                );
                paradox.is_none()
            });
            for ending in [Ending::Forward, Ending::Backward] {
                let recipe = Recipe { length, ending, max_years: max_years as u64, reading };
                assert_eq!(generated(recipe, 1).is_ok(), found.contains(&ending), "{recipe:?}");
            }
        }
    }
}

#[test]
fn a_long_random_timeline_has_everything_to_its_end() {
    for reading in [Reading::Story, Reading::Strict] {
        for max_years in [1, 100, u64::MAX] {
            let recipe = Recipe { length: 20_000, ending: Ending::Safe, max_years, reading };
            let (trip, mut steps) = (generated(recipe, 1).unwrap(), Vec::new());
            trip.trace(reading, &Budget::default(), |step| steps.push(step)).unwrap();
            let last = || trip.events().iter().zip(&steps).skip(19_000);
            let counts = [
                last().filter(|(event, _)| matches!(event.action(), Action::Live(1..))).count(),
                last().filter(|(event, _)| matches!(event.action(), Action::Jump(1..))).count(),
                last().filter(|(event, _)| matches!(event.action(), Action::Jump(..0))).count(),
                last().filter(|(_, step)| step.branch.is_some()).count(),
                last().filter(|(_, step)| step.laps > 0).count(),
            ];
            assert!(counts.iter().all(|&count| count >= 10), "{recipe:?}: {counts:?}");
        }
    }
}

/// Timelines on a few years, so that things often share one, with few or many alternators and calendar years.
fn timelines(length: usize) -> impl Strategy<Value = Timeline> {
    let first_years = prop_oneof![Just(0), -3000..3000i64];
    (1..30i64, 1..12u32, first_years, 0..3u32).prop_flat_map(move |(span, alternators, first_year, dated)| {
        let event = prop_oneof![
            12 => (0..=span).prop_map(|years| Event::live(years).unwrap()),
            4 => (0..=10 * span).prop_map(|years| Event::live(years).unwrap()),
            20 => (-span..=span).prop_map(|years| Event::jump(years).unwrap()),
            1 + 3 * dated => (-span..=3 * span).prop_map(move |years| match dated {
                0 => Event::jump(years).unwrap(),
                _ => Event::jump_to(first_year + years).unwrap(),
            }),
            alternators => Just(Event::ALTERNATOR),
        ];
        prop::collection::vec(event, 0..length)
            .prop_map(move |events| timeline(&format!("from {first_year}")).with_events(events))
    })
}

fn readings() -> impl Strategy<Value = Reading> {
    prop_oneof![Just(Reading::Story), Just(Reading::Strict)]
}

proptest! {
    #![proptest_config(gardner_base::testing::seeded(1000))]

    /// Each event to blame is deleted in turn, so that the run goes deep.
    #[test]
    fn verdicts_match_the_model(mut trip in timelines(150), reading in readings()) {
        loop {
            let wanted = model::run(&trip, reading);
            prop_assert_eq!(verdict(&trip, reading), wanted);
            let Some((blamed, ..)) = wanted.paradox else { break };
            trip = without(&trip, blamed);
        }
    }

    /// A long life in one loop is where the loop is turned into an array.
    #[test]
    fn long_lives_match_the_model(
        mut trip in timelines(40),
        lives in prop::collection::vec(0..300i64, 12),
        reading in readings(),
    ) {
        let lives: Vec<_> = lives.into_iter().flat_map(Event::live).collect();
        *trip.events_mut() = trip.events().chunks(10).flat_map(|events| [events, &lives].concat()).collect();
        prop_assert_eq!(verdict(&trip, reading), model::run(&trip, reading));
    }

    #[test]
    fn cores_match_their_definition(trip in timelines(30), reading in readings()) {
        prop_assert_eq!(shrunk(&trip, reading), model::core(&trip, reading));
    }

    /// Each paradox but the last is deleted, so that the timeline is long. One stride never uses the memo.
    #[test]
    fn the_memo_changes_no_core(mut trip in timelines(90), reading in readings()) {
        let blamed = |trip: &Timeline| verdict(trip, reading).paradox.map(|(event, ..)| event);
        while let Some(event) = blamed(&trip) && blamed(&without(&trip, event)).is_some() {
            trip = without(&trip, event);
        }
        let core = |stride| core_from(trip.first_year(), trip.events(), reading, stride, &Budget::default());
        prop_assert_eq!(core(1), core(1 << 20));
    }

    #[test]
    fn the_futures_of_a_paradox_are_counted_as_in_the_model(mut trip in timelines(100)) {
        while let Some(wanted) = model::rivals(&trip) {
            let history = History::record(&trip, Reading::Story, 0, &Budget::default()).unwrap();
            prop_assert_eq!(history.rivals().len(), wanted, "{}", trip);
            prop_assert!(wanted >= 2);
            trip = without(&trip, history.outcome.paradox.unwrap().event);
        }
    }

    #[test]
    fn repairs_match_their_definition(mut trip in timelines(40), reading in readings()) {
        let Verdict { year, paradox: Some((blamed, target, _)), .. } = model::run(&trip, reading) else {
            return Ok(());
        };
        let (repaired, action) = (repair(&trip, reading), trip.events()[blamed].action());
        trip.events_mut().truncate(blamed + 1);
        let mut years: Vec<i64> = (year - 9000..=year + 9000).filter(|&to| to != year).collect();
        years.sort_by_key(|&to| ((to > year) != (target > year), to.abs_diff(target)));
        let mut jumps = years.into_iter().filter_map(|to| match action {
            Action::Jump(_) => Event::jump(to - year).ok(),
            Action::JumpTo(_) => Event::jump_to(to).ok(),
            _ => None,
        });
        let wanted = jumps.find(|&jump| {
            trip.events_mut()[blamed] = jump;
            verdict(&trip, reading).paradox.is_none()
        });
        prop_assert_eq!(repaired, wanted);
    }

    #[test]
    fn the_advice_on_a_teleporter_is_safe_and_exact(mut trip in timelines(150), reading in readings()) {
        while let Some(paradox) = trip.outcome(reading, &Budget::default()).unwrap().paradox {
            if paradox.teleporter.is_some() {
                let (start, safe) = (trip.with_events(trip.events()[..paradox.event].to_vec()), paradox.safe_event.unwrap());
                let then = |last| model::run(&timeline(&format!("{start} {safe} {last}")), reading);
                prop_assert_eq!((then("T+1").paradox, then("T+1").year), (None, paradox.year));
                prop_assert!(then("1").paradox.is_some());
            }
            trip = without(&trip, paradox.event);
        }
    }

    #[test]
    fn random_timelines_end_as_asked(
        length in 6..80usize,
        ending in prop::sample::select(&[Ending::Safe, Ending::Paradox, Ending::Forward, Ending::Backward]),
        max_years in prop::sample::select(&[1, 2, 5, 100, 1_000_000_000_000_000_000]),
        reading in readings(),
        seed: u64,
    ) {
        let trip = generated(Recipe { length, ending, max_years, reading }, seed).unwrap();
        prop_assert_eq!(trip.events().len(), length);
        prop_assert!(trip.events().iter().all(|event| event.action().parts().1.unsigned_abs() <= max_years));
        let found = if max_years > 100 { verdict(&trip, reading) } else { model::run(&trip, reading) };
        prop_assert_eq!(found.paradox.is_none(), ending == Ending::Safe);
        let Some((blamed, target, _)) = found.paradox else { return Ok(()) };
        let kind = if target > found.year { Ending::Forward } else { Ending::Backward };
        prop_assert!(blamed + 1 == length && [kind, Ending::Paradox].contains(&ending), "{}", trip);
    }

    #[test]
    fn timelines_read_back_equal(trip in timelines(80)) {
        prop_assert_eq!(parse(&format!("{:?}", trip.events())).unwrap(), trip.events());
        prop_assert_eq!(timeline(&trip.to_string()), trip);
    }

    #[test]
    fn any_text_is_read_or_blamed(text in r#"([0-9TtAa+=−_,.#"'()\[\] \né-]|from){0,24}"#) {
        if let Ok(found) = super::notation::cases(&text, &Budget::default()) {
            prop_assert!(found.timelines.into_iter().all(|range| text.get(range).is_some()));
        }
        if let Err(fault) = parse(&text) {
            prop_assert!(text.get(fault.range().unwrap()).is_some_and(|blamed| !blamed.is_empty()));
        }
    }
}
