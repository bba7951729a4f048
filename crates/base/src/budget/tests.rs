use std::thread;
use std::time::Duration;

use super::{Budget, Stop};

fn brief() -> Budget {
    Budget::default().with_timeout(Duration::from_millis(1))
}

fn work_until_stopped(budget: &Budget) -> Stop {
    let mut polls = (0..60_000).inspect(|_| thread::sleep(Duration::from_millis(1)));
    polls.find_map(|_| budget.check().err()).expect("the budget stops the work")
}

#[test]
fn a_timeout_needs_no_watch() {
    assert_eq!(work_until_stopped(&brief()), Stop::Time);
}

#[test]
fn a_watch_starts_the_clock_again_and_its_limits_end_with_it() {
    let budget = brief();
    work_until_stopped(&budget);
    let patient = budget.clone().with_timeout(Duration::MAX);
    let watch = patient.watch();
    thread::sleep(Duration::from_millis(30));
    assert_eq!(patient.check(), Ok(()));
    drop(watch);

    let watch = budget.watch();
    assert_eq!(work_until_stopped(&budget), Stop::Time);
    drop(watch);
    thread::sleep(Duration::from_millis(30));
    assert_eq!(budget.check(), Ok(()));
}

#[test]
fn a_cancellation_stops_the_next_watched_work_and_no_more() {
    let budget = Budget::default();
    budget.cancel();
    let watch = budget.watch();
    assert_eq!(budget.check(), Err(Stop::Cancelled));
    drop(watch);
    assert!(!budget.cancel_if_watched());
    assert_eq!(budget.check(), Ok(()));
}
