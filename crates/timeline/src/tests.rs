//! Holds the fast verdict, the core and the repair to the plain model and to known cases.

use gardner_base::Budget;
use proptest::prelude::*;

use super::model::{self, Verdict};
use super::shrink::core_with_stride;
use super::{Action, Event, History, Reading, core, outcome, parse, trace};

const WORKED: &str =
    "1000 T+250 250 T+0 500 T-200 100 T-50 125 A 225 T-400 500 A 100 T-200 150 T-25 100 T+100 50 A 25";

fn verdict(events: &[Event], reading: Reading) -> Verdict {
    let mut laps = 0;
    let outcome = trace(events, reading, &Budget::default(), |step| laps += step.laps).unwrap();
    let paradox = outcome.paradox().map(|paradox| (paradox.event(), paradox.target(), paradox.fork()));
    Verdict { year: outcome.year(), futures: outcome.futures(), laps, paradox }
}

fn shrunk(events: &[Event], reading: Reading) -> Option<Vec<Event>> {
    let kept = core(events, reading, &Budget::default()).unwrap()?;
    Some(kept.into_iter().map(|index| events[index]).collect())
}

fn repair(events: &[Event], reading: Reading) -> Option<Event> {
    outcome(events, reading, &Budget::default()).unwrap().paradox()?.repair()
}

#[test]
fn the_worked_example_is_blamed_shrunk_and_repaired() {
    let events = parse(WORKED).unwrap();
    let story = Verdict { year: 2250, futures: 4, laps: 2, paradox: Some((17, 2225, 2200)) };
    assert_eq!(verdict(&events, Reading::Story), story);
    assert_eq!(verdict(&events, Reading::Strict).paradox, Some((15, 2100, 1875)));
    assert_eq!(shrunk(&events, Reading::Story), parse("A 100 T-200 150 T-25").ok());
    assert_eq!(repair(&events, Reading::Story), Event::jump(-50).ok());
}

#[test]
fn laps_are_counted_and_not_walked() {
    let verdict = verdict(&parse("100 T-7 1000000000000000000").unwrap(), Reading::Story);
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
    assert_eq!(verdict(&parse(&chain).unwrap(), Reading::Story).year, 2 * k as i64);
    let deep = "A T-1 3 ".repeat(k) + &"T+2 T-1 ".repeat(k);
    assert_eq!(verdict(&parse(&deep).unwrap(), Reading::Story).futures, k + 1);
    let padded = format!("{} 100 T-50 10 A 20 T-10", "1 0 ".repeat(k));
    assert_eq!(shrunk(&parse(&padded).unwrap(), Reading::Story), parse("T-50 A 20 T-10").ok());
}

/// Without the memo, each of these would take billions of steps.
#[test]
fn long_padding_is_shrunk_away_in_one_pass() {
    let ending = "100 T-50 10 A 20 T-10";
    for (padding, far) in
        [("1 T+1 ", ""), ("5 T-2 7 T+10 ", ""), ("A T-1 3 ", ""), ("T-1 ", "T-999999"), ("3 A ", "")]
    {
        let events = parse(&format!("{} {far} {ending}", padding.repeat(10_000))).unwrap();
        assert_eq!(shrunk(&events, Reading::Story), parse("T-50 A 20 T-10").ok(), "{padding}");
    }
}

/// Timelines on a few years, so that things often share one, with few or many alternators.
fn timelines(length: usize) -> impl Strategy<Value = Vec<Event>> {
    (1..30i64, 1..12u32).prop_flat_map(move |(span, alternators)| {
        let event = prop_oneof![
            12 => (0..=span).prop_map(|years| Event::live(years).unwrap()),
            4 => (0..=10 * span).prop_map(|years| Event::live(years).unwrap()),
            20 => (-span..=span).prop_map(|years| Event::jump(years).unwrap()),
            alternators => Just(Event::ALTERNATOR),
        ];
        prop::collection::vec(event, 0..length)
    })
}

fn readings() -> impl Strategy<Value = Reading> {
    prop_oneof![Just(Reading::Story), Just(Reading::Strict)]
}

proptest! {
    #![proptest_config(gardner_base::testing::seeded(1000))]

    /// Each event to blame is deleted in turn, so that the run goes deep.
    #[test]
    fn verdicts_match_the_model(mut events in timelines(150), reading in readings()) {
        loop {
            let wanted = model::run(&events, reading);
            prop_assert_eq!(verdict(&events, reading), wanted);
            let Some((blamed, ..)) = wanted.paradox else { break };
            events.remove(blamed);
        }
    }

    #[test]
    fn cores_match_their_definition(events in timelines(30), reading in readings()) {
        prop_assert_eq!(shrunk(&events, reading), model::core(&events, reading));
    }

    /// Each paradox but the last is deleted, so that the timeline is long. One stride never uses the memo.
    #[test]
    fn the_memo_changes_no_core(mut events in timelines(90), reading in readings()) {
        let blamed = |events: &[Event]| verdict(events, reading).paradox.map(|(event, ..)| event);
        while let Some(event) = blamed(&events) && blamed(&[&events[..event], &events[event + 1..]].concat()).is_some() {
            events.remove(event);
        }
        let [always, never] = [1, 1 << 20].map(|stride| core_with_stride(&events, reading, stride, &Budget::default()));
        prop_assert_eq!(always, never);
    }

    #[test]
    fn the_futures_of_a_paradox_are_counted_as_in_the_model(mut events in timelines(100)) {
        while let Some(wanted) = model::rivals(&events) {
            let history = History::record(&events, Reading::Story, 0, &Budget::default()).unwrap();
            prop_assert_eq!(history.rivals().len(), wanted, "{:?}", events);
            prop_assert!(wanted >= 2);
            events.remove(history.outcome.paradox.unwrap().event);
        }
    }

    #[test]
    fn repairs_match_their_definition(mut events in timelines(40), reading in readings()) {
        let Some((blamed, ..)) = model::run(&events, reading).paradox else { return Ok(()) };
        let repaired = repair(&events, reading);
        events.truncate(blamed + 1);
        let wanted = match events[blamed].action() {
            Action::Jump(written) => {
                let mut jumps: Vec<i64> = (-9000..=9000).filter(|&years| years != 0).collect();
                jumps.sort_by_key(|years| (years.signum() != written.signum(), years.abs_diff(written)));
                jumps.into_iter().map(|years| Event::jump(years).unwrap()).find(|&jump| {
                    events[blamed] = jump;
                    verdict(&events, reading).paradox.is_none()
                })
            }
            _ => None,
        };
        prop_assert_eq!(repaired, wanted);
    }

    #[test]
    fn events_read_back_equal(events in timelines(80)) {
        prop_assert_eq!(parse(&format!("{events:?}")).unwrap(), events);
    }

    #[test]
    fn any_text_is_read_or_blamed(text in r#"[0-9TtAa+−_,.#"'()\[\] \né-]{0,24}"#) {
        if let Err(fault) = parse(&text) {
            prop_assert!(text.get(fault.range().unwrap()).is_some_and(|blamed| !blamed.is_empty()));
        }
    }
}
