//! Random timelines that make good test cases.
//!
//! Events are drawn until one is safe. To end in a paradox, the timeline is cut at the last point where a drawn
//! event would have made one, and the few events that this loses are made up for by living at the start.

use gardner_base::wording::counted;
use gardner_base::{Budget, Code, Fault};

use crate::event::MAX_YEARS;
use crate::traveller::{Preview, Traveller};
use crate::{Event, Reading};

/// The most events at the end that are searched for a paradox, and how many draws each gets.
const SEARCHED_EVENTS: usize = 64;
const DRAWS: usize = 32;

/// How many of his latest years an event may aim at.
const RECENT: usize = 6;

/// How a random timeline ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// With no paradox.
    Safe,
    /// With a paradox of either kind.
    Paradox,
    /// With a jump forward across a fork.
    Forward,
    /// With a jump back to a year after a fork.
    Backward,
}

/// What kind of random timeline to make.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    /// How many events it has.
    pub length: usize,
    /// How it ends. A paradox comes at the last event.
    pub ending: Ending,
    /// The largest number in an event: at least 1. It is lowered if all the events could add up to over 10^18.
    pub max_years: u64,
    /// The reading under which it ends in that way.
    pub reading: Reading,
}

impl Recipe {
    /// Makes the events, in O(n log n) time. `below` gives a random number below a bound.
    pub fn generate(self, mut below: impl FnMut(u64) -> u64, budget: &Budget) -> Result<Vec<Event>, Fault> {
        let possible = |ending| Recipe { ending, ..self }.fewest_events() <= self.length;
        if !possible(self.ending) {
            let short = if self.max_years > 1 { "" } else { " with `max_years: 1`" };
            let fewest = counted(self.fewest_events(), "event");
            let message = format!("such a paradox{short} takes at least {fewest}");
            return Err(Fault::new(Code::InvalidValue, message));
        }
        let is_forward = match self.ending {
            Ending::Safe => None,
            Ending::Paradox => Some(!possible(Ending::Backward) || below(2) == 0),
            ending => Some(ending == Ending::Forward),
        };
        budget.reserve((self.length as u64).saturating_mul(size_of::<Event>() as u64))?;
        loop {
            let mut walk = Walk {
                traveller: Traveller::new(0, self.reading),
                recent: [0; RECENT],
                max_years: self.max_years.min(MAX_YEARS as u64 / self.length.max(1) as u64).max(1) as i64,
                reading: self.reading,
                below: &mut below,
            };
            if let Some(events) = walk.attempt(self.length, is_forward, budget)? {
                return Ok(events);
            }
        }
    }

    /// The shortest paradoxes are like `T-1 A T-1 T+2` and `T-2 A 2 T-1`. Each 2 takes two events of one year.
    fn fewest_events(self) -> usize {
        match (self.ending, self.reading) {
            (Ending::Safe, _) => 0,
            _ if self.max_years > 1 => 4,
            (Ending::Backward, Reading::Story) => 6,
            _ => 5,
        }
    }
}

struct Walk<R> {
    traveller: Traveller,
    recent: [i64; RECENT],
    max_years: i64,
    reading: Reading,
    below: R,
}

impl<R: FnMut(u64) -> u64> Walk<R> {
    /// It fails if a paradox is wanted and none comes within reach.
    fn attempt(
        &mut self,
        length: usize,
        is_forward: Option<bool>,
        budget: &Budget,
    ) -> Result<Option<Vec<Event>>, Fault> {
        let (mut events, mut ending) = (Vec::with_capacity(length), None);
        for index in 0..length {
            budget.check()?;
            if let Some(is_forward) =
                is_forward.filter(|_| length - index <= SEARCHED_EVENTS.min(1 + length / 8))
            {
                ending = self.fatal_event(is_forward).map(|event| (index, event)).or(ending);
            }
            // Under the strict reading he could never jump back again, once he was too far beyond the first fork.
            let stays_near = self.reading == Reading::Strict && length - index > 2;
            let event = self.safe_event(stays_near);
            self.recent[index % RECENT] = self.traveller.step(event, None)?.from;
            events.push(event);
        }
        if is_forward.is_none() {
            return Ok(Some(events));
        }
        let Some((index, last)) = ending else { return Ok(None) };
        events.truncate(index);
        events.push(last);
        let padding: Result<Vec<_>, _> = (index + 1..length).map(|_| Event::live(self.any_years())).collect();
        events.splice(0..0, padding?);
        Ok(Some(events))
    }

    fn safe_event(&mut self, stays_near_first_fork: bool) -> Event {
        let first_fork = self.traveller.forks.iter().next().filter(|_| stays_near_first_fork);
        let latest = first_fork.map_or(i64::MAX, |fork| fork.year + self.max_years);
        loop {
            let event = self.draw();
            if let Preview::Arrival(year) = self.traveller.preview(event)
                && (year == self.traveller.year || year <= latest)
            {
                return event;
            }
        }
    }

    fn fatal_event(&mut self, wanted: bool) -> Option<Event> {
        (0..DRAWS).find_map(|_| {
            let event = self.draw();
            let preview = self.traveller.preview(event);
            matches!(preview, Preview::Paradox { is_forward } if is_forward == wanted).then_some(event)
        })
    }

    fn draw(&mut self) -> Event {
        let event = match (self.below)(16) {
            0..5 => Event::live(self.years(1)),
            5..10 => Event::jump(-self.years(-1)),
            10..13 => Event::jump(self.years(1)),
            _ if self.traveller.fresh && (self.below)(8) > 0 => Event::live(self.years(1)),
            _ => Ok(Event::ALTERNATOR),
        };
        event.expect("the years are within the limit")
    }

    /// How far to go in a direction. Programs go wrong where two things share a year, so that is made common.
    fn years(&mut self, direction: i64) -> i64 {
        let mut forks = self.traveller.forks.iter().map(|fork| fork.year);
        let year = self.traveller.year;
        let aim = match (self.below)(64) as usize {
            0 => return 0,
            1..6 => forks.next(),
            6..11 => forks.next_back(),
            choice @ 11..23 => Some(self.recent[choice % RECENT]),
            _ => None,
        };
        drop(forks);
        let distance = aim.map(|aim| (aim - year) * direction);
        distance.filter(|years| (1..=self.max_years).contains(years)).unwrap_or_else(|| self.any_years())
    }

    fn any_years(&mut self) -> i64 {
        1 + (self.below)(self.max_years as u64) as i64
    }
}
