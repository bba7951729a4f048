//! Cuts a paradox down to the events that it needs.

use std::iter;

use super::traveller::Traveller;
use super::{Action, Event, Reading, outcome};
use crate::{Budget, Fault};

/// The indices of an irreducible part of a timeline that has the same kind of paradox, if it has one.
///
/// It is what remains after cutting the timeline at the event to blame and deleting, again and again,
/// the leftmost earlier event whose removal leaves such a paradox at the last. Each try is a run, so
/// the time grows with the number of events times the number of jumps and alternators.
pub fn core(events: &[Event], reading: Reading, budget: &Budget) -> Result<Option<Vec<usize>>, Fault> {
    let Some(paradox) = outcome(events, reading, budget)?.paradox else { return Ok(None) };
    let (earlier, last) = (&events[..paradox.event], events[paradox.event]);
    let tails = Tails::new(earlier, budget)?;
    // Whether the paradox remains with these events, and then all from `tail` on.
    let remains = |head: &mut dyn Iterator<Item = &usize>, tail: usize| -> Result<bool, Fault> {
        let mut traveller = Traveller::new(reading);
        for event in head.map(|&index| earlier[index]).chain(tails.from(tail)) {
            budget.check()?;
            if traveller.step(event, None).is_err() || traveller.is_stuck() {
                return Ok(false);
            }
        }
        let ending = traveller.step(last, None).ok().and(traveller.outcome().paradox);
        Ok(ending.is_some_and(|ending| ending.is_forward() == paradox.is_forward()))
    };

    let mut kept = Vec::new();
    for next in (0..earlier.len()).filter(|&next| !does_nothing(earlier[next])) {
        budget.progress("shrinking the paradox", Some(next as f64 / earlier.len() as f64));
        kept.push(next);
        // Those before the newest were needed a moment ago; a deletion puts them all in doubt again.
        let mut place = kept.len() - 1;
        while place < kept.len() {
            if remains(&mut kept[..place].iter().chain(&kept[place + 1..]), next + 1)? {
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

    fn from(&self, index: usize) -> impl Iterator<Item = Event> {
        iter::successors(self.links.get(index), |&&(_, next)| self.links.get(next)).map(|&(event, _)| event)
    }
}
