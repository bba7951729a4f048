//! The rules: what each event does to the traveller and his line.

use gardner_base::{Budget, Code, Fault};

use super::event::MAX_YEARS;
use super::forest::hull;
use super::forks::{Fork, Forks};
use super::memo::Snapshot;
use super::worldline::{Hop, Ride, RideEnd, Teleporter, Worldline};
use super::{Action, Event, Outcome, Paradox, Reading, Step};

#[derive(Default)]
pub(super) struct Traveller {
    reading: Reading,
    line: Worldline,
    pub forks: Forks,
    pub year: i64,
    /// The latest year that he has been in on this line.
    pub reach: i64,
    futures: usize,
    /// Whether he has neither lived nor jumped since an `A`, and so is already in its fresh future.
    pub fresh: bool,
    /// Once there is one, no event may run.
    pub paradox: Option<Paradox>,
    /// How many events have run.
    count: usize,
}

/// What an event would do.
pub(super) enum Preview {
    /// He would arrive safely in this year.
    Arrival(i64),
    Paradox {
        is_forward: bool,
    },
}

impl Traveller {
    pub fn new(year: i64, reading: Reading) -> Traveller {
        Traveller { reading, year, reach: year, futures: 1, ..Traveller::default() }
    }

    pub fn outcome(&self) -> Outcome {
        Outcome { year: self.year, futures: self.futures, paradox: self.paradox }
    }

    /// Everything that decides what later events do, with years counted from the current one.
    /// That year itself matters only if a `T=` is still to come, which `is_dated` says.
    pub fn snapshot(&self, is_dated: bool) -> Snapshot {
        let now = self.year;
        let mark = |(year, to, has_alternator): (i64, Option<i64>, bool)| {
            (year - now, to.map(|to| to - now), has_alternator)
        };
        let marks = self.line.marks().map(mark).collect();
        let forks = self.forks.iter().map(|fork| (fork.year - now, fork.rival - now)).collect();
        Snapshot { year: is_dated.then_some(now), fresh: self.fresh, reach: self.reach - now, marks, forks }
    }

    /// Runs one event. If `hops` is given, it gets the first few teleporters that fire.
    pub fn step(&mut self, event: Event, hops: Option<&mut Vec<Hop>>) -> Result<Step, Fault> {
        let from = self.year;
        let mut step = Step { from, fresh: self.fresh, extent: [from; 2], ..Step::default() };
        match event.action() {
            Action::Live(0) => {}
            Action::Alternator if self.fresh => {}
            Action::Live(years) => self.live(years, &mut step, hops),
            Action::Jump(years) => self.jump(event, from + years),
            Action::JumpTo(year) => self.jump(event, year),
            Action::Alternator => step.branch = self.alternate(),
        }
        if self.year.abs() > MAX_YEARS {
            let message = format!("event {} takes him beyond the year ±10^18", self.count + 1);
            let label = format!("arrives in year {}", self.year);
            return Err(Fault::new(Code::YearLimit, message).mark(self.count..self.count + 1, label));
        }
        self.reach = self.reach.max(self.year);
        self.count += 1;
        let last = self.paradox.map_or(self.year, |paradox| paradox.target);
        Ok(Step { to: self.year, futures: self.futures, extent: hull(step.extent, [last; 2]), ..step })
    }

    /// What an event would do, without doing it. This takes O(log n) amortised time, even for a paradox.
    pub fn preview(&mut self, event: Event) -> Preview {
        match (event.action(), event.target(self.year)) {
            (Action::Live(years), _) => match self.ride(years) {
                (_, RideEnd::Paradox(..)) => Preview::Paradox { is_forward: true },
                (ride, _) => Preview::Arrival(ride.year + ride.left),
            },
            (_, Some(to)) if to < self.year && !self.forks.allow(to, self.reading) => {
                Preview::Paradox { is_forward: false }
            }
            (_, Some(to)) if to > self.year && self.obstacle(to).is_some() => {
                Preview::Paradox { is_forward: true }
            }
            (_, to) => Preview::Arrival(to.unwrap_or(self.year)),
        }
    }

    fn ride(&mut self, years: i64) -> (Ride, RideEnd) {
        let mut ride = Ride::new(self.year, years);
        let end = if self.fresh { RideEnd::Clear } else { self.line.ride(&mut ride, &self.forks) };
        (ride, end)
    }

    fn live(&mut self, years: i64, step: &mut Step, hops: Option<&mut Vec<Hop>>) {
        let (ride, end) = self.ride(years);
        if let Some(hops) = hops {
            *hops = self.line.hops(self.year, ride.fired);
        }
        (self.year, self.fresh) = (ride.year, false);
        (step.fired, step.laps, step.extent) = (ride.fired, ride.laps, ride.extent);
        match end {
            RideEnd::Paradox(teleporter, fork) => {
                let short_of_it = Event::live(years - ride.left - 1).ok();
                return self.stop(teleporter.to, fork, Some(teleporter.event), short_of_it);
            }
            RideEnd::Alternator => step.branch = Some(self.branch()),
            RideEnd::Clear => {}
        }
        self.year += ride.left;
    }

    fn jump(&mut self, event: Event, to: i64) {
        if to == self.year {
            return;
        }
        match self.obstacle(to) {
            Some(fork) => self.stop(to, fork, None, self.nearest_safe_jump(event, to, fork)),
            None => {
                if !self.fresh {
                    self.line.build(Teleporter { from: self.year, to, event: self.count });
                }
                (self.year, self.fresh) = (to, false);
            }
        }
    }

    /// The fork that would make a jump to this year a paradox.
    fn obstacle(&self, to: i64) -> Option<Fork> {
        if to < self.year {
            self.forks.forbidding(to, self.reading)
        } else {
            self.forks.crossed(self.year, to).filter(|_| !self.fresh)
        }
    }

    /// Uses the alternator, and gives the year if that makes one more future.
    fn alternate(&mut self) -> Option<i64> {
        self.fresh = true;
        if self.line.alternator(self.year).is_none() {
            self.line.place_alternator(self.year, self.count);
            if self.reach == self.year {
                return None;
            }
        }
        Some(self.branch())
    }

    /// Enters one more future of the alternator in his year, and gives that year.
    fn branch(&mut self) -> i64 {
        let year = self.year;
        let alternator = self.line.alternator(year).expect("futures branch only at an alternator");
        self.forks.branch(Fork { year, alternator, split: self.count, rival: self.reach });
        self.line.clear_after(year);
        self.reach = year;
        self.futures += 1;
        year
    }

    fn stop(&mut self, target: i64, fork: Fork, teleporter: Option<usize>, safe_event: Option<Event>) {
        self.paradox =
            Some(Paradox { event: self.count, year: self.year, target, fork, teleporter, safe_event });
    }

    /// The safe jump that lands nearest a target that `fork` forbids, the same way if possible.
    fn nearest_safe_jump(&self, blamed: Event, target: i64, fork: Fork) -> Option<Event> {
        let (year, reading) = (self.year, self.reading);
        let jump_to = |to: i64| {
            let is_dated = matches!(blamed.action(), Action::JumpTo(_));
            let jump = if is_dated { Event::jump_to(to) } else { Event::jump(to - year) };
            jump.ok().filter(|_| to != year && to.abs() <= MAX_YEARS)
        };
        if target > year {
            return jump_to(fork.year).or_else(|| jump_to(self.forks.safe_before(year - 1, reading)));
        }
        let earlier = Some(self.forks.safe_before(target, reading));
        let later = self.forks.safe_after(target, reading).filter(|&later| later < year);
        let back = [earlier, later].into_iter().flatten().filter(|&to| jump_to(to).is_some());
        let forward = || Some(year + 1).filter(|&to| self.obstacle(to).is_none());
        back.min_by_key(|to| to.abs_diff(target)).or_else(forward).and_then(jump_to)
    }
}

/// Runs some events from year 0, to their end or their first paradox, in O(n log n) time.
///
/// It fails if he arrives in a year beyond ±10^18; the fault's range then counts events, not bytes.
pub fn outcome(events: &[Event], reading: Reading, budget: &Budget) -> Result<Outcome, Fault> {
    run(0, events, reading, budget, |_| {})
}

pub(super) fn run(
    first_year: i64,
    events: &[Event],
    reading: Reading,
    budget: &Budget,
    mut watch: impl FnMut(Step),
) -> Result<Outcome, Fault> {
    let mut traveller = Traveller::new(first_year, reading);
    for &event in events {
        budget.check()?;
        watch(traveller.step(event, None)?);
        if traveller.paradox.is_some() {
            break;
        }
    }
    Ok(traveller.outcome())
}
