//! Cuts a paradox down to the events that it needs.

use gardner_base::{Budget, Fault};

use super::memo::{Memo, Years};
use super::traveller::{Traveller, run};
use super::{Action, Event, Reading};

/// The fewest events between two look-ups in the memo.
pub(super) const STRIDE: usize = 8;

/// The indices of an irreducible part of a timeline that has the same kind of paradox, if it has one.
///
/// The timeline is cut after the event to blame. Then the leftmost earlier event whose removal leaves such a
/// paradox at the last event is deleted, until there is none. Each attempt runs the later events only until the
/// deletion stops making a difference to them.
pub fn core(events: &[Event], reading: Reading, budget: &Budget) -> Result<Option<Vec<usize>>, Fault> {
    core_from(0, events, reading, STRIDE, budget)
}

pub(super) fn core_from(
    first_year: i64,
    events: &[Event],
    reading: Reading,
    stride: usize,
    budget: &Budget,
) -> Result<Option<Vec<usize>>, Fault> {
    let Some(paradox) = run(first_year, events, reading, budget, |_| {})?.paradox else { return Ok(None) };
    let (earlier, last) = (&events[..paradox.event], events[paradox.event]);
    let (tails, is_forward) = (Tails::new(earlier, budget)?, paradox.is_forward());
    let is_dated = |event: &Event| matches!(event.action(), Action::JumpTo(_));
    let last_dated = events[..=paradox.event].iter().rposition(is_dated);
    let memo = Memo::default();
    let mut trials =
        Trials { first_year, tails, last, last_dated, is_forward, reading, stride, memo, budget };
    let mut kept = Vec::new();
    for next in (0..earlier.len()).filter(|&next| !does_nothing(earlier[next])) {
        budget.progress("shrinking the paradox", Some(next as f64 / earlier.len() as f64));
        trials.memo.forget_before(next);
        kept.push(next);
        // Those before the newest were needed a moment ago; a deletion puts them all in doubt again.
        let mut place = kept.len() - 1;
        while place < kept.len() {
            let head = kept[..place].iter().chain(&kept[place + 1..]).map(|&index| earlier[index]);
            // Deleting either of two equal neighbours gives the same timeline.
            let was_tried = place > 0 && earlier[kept[place - 1]] == earlier[kept[place]];
            if !was_tried && trials.has_paradox(head, next + 1)? {
                kept.remove(place);
                place = 0;
            } else {
                place += 1;
            }
        }
    }
    kept.push(paradox.event);
    Ok(Some(kept))
}

/// Runs timelines that differ only in their first events.
struct Trials<'a> {
    first_year: i64,
    tails: Tails,
    last: Event,
    /// The index of the last `T=`. Up to there, a run depends on the year itself.
    last_dated: Option<usize>,
    is_forward: bool,
    reading: Reading,
    stride: usize,
    memo: Memo,
    budget: &'a Budget,
}

impl Trials<'_> {
    /// Whether `head`, followed by all the events from `index` on, ends in the wanted kind of paradox.
    fn has_paradox(&mut self, head: impl Iterator<Item = Event>, mut index: usize) -> Result<bool, Fault> {
        let mut traveller = Traveller::new(self.first_year, self.reading);
        for event in head {
            self.budget.check()?;
            if traveller.step(event, None).is_err() || traveller.paradox.is_some() {
                return Ok(false);
            }
        }
        // Each look-up that failed, with the years that were touched between the one before and it.
        let (mut misses, mut touched) = (Vec::new(), Years::default());
        let mut checkpoint = index.next_multiple_of(self.stride);
        let result = loop {
            self.budget.check()?;
            let link = self.tails.links.get(index).copied();
            if index >= checkpoint && link.is_some() {
                let (state, year) = (traveller.snapshot(Some(index) <= self.last_dated), traveller.year);
                if let Some(run) = self.memo.find(index, &state, year) {
                    touched.extend(&run.years, year);
                    break run.result;
                }
                misses.push((index, state, year, std::mem::take(&mut touched)));
                // The gaps double, as in a Fenwick tree, so that all trials share their later checkpoints.
                while checkpoint <= index {
                    checkpoint += 1 << checkpoint.trailing_zeros();
                }
            }
            let event = link.map_or(self.last, |(event, _)| event);
            // Running out of years depends on the year itself, so it is not remembered.
            let Ok(step) = traveller.step(event, None) else { return Ok(false) };
            match event.target(step.from) {
                // A jump back does not depend on the years that it skips.
                Some(target) if target < step.from => {
                    step.extent.into_iter().rev().for_each(|year| touched.add([year; 2]))
                }
                _ => touched.add(step.extent),
            }
            match (link, traveller.paradox) {
                (Some((_, next)), None) => index = next,
                (Some(_), Some(_)) => break false,
                (None, paradox) => {
                    break paradox.is_some_and(|paradox| paradox.is_forward() == self.is_forward);
                }
            }
        };
        for (index, state, year, before) in misses.into_iter().rev() {
            self.memo.insert(index, &state, year, &touched, result);
            touched.extend(&before, 0);
        }
        Ok(result)
    }
}

fn does_nothing(event: Event) -> bool {
    matches!(event.action(), Action::Live(0) | Action::Jump(0))
}

/// Every tail of a timeline, with each stretch of living made one event so that it runs sooner.
struct Tails {
    /// For each index, an event that stands for those from there up to a later index.
    links: Vec<(Event, usize)>,
}

impl Tails {
    fn new(events: &[Event], budget: &Budget) -> Result<Tails, Fault> {
        budget.reserve((events.len() * size_of::<(Event, usize)>()) as u64)?;
        let mut links: Vec<_> = events.iter().copied().zip(1..).collect();
        for index in (1..links.len()).rev() {
            let (first, (second, after)) = (events[index - 1], links[index]);
            let both = match (first.action(), second.action()) {
                (Action::Live(years), Action::Live(more)) => Event::live(years + more).ok(),
                (Action::Alternator, Action::Alternator) => Some(second),
                _ => does_nothing(first).then_some(second),
            };
            if let Some(both) = both {
                links[index - 1] = (both, after);
            }
        }
        Ok(Tails { links })
    }
}
