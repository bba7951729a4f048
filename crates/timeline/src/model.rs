//! The rules followed plainly, a year at a time, over the whole tree of futures. For tests only.

use std::collections::BTreeMap;

use super::{Action, Event, Reading, Timeline};

/// The years from one alternator up to and including the next.
#[derive(Clone, Default)]
struct Stretch {
    parent: Option<usize>,
    teleporters: BTreeMap<i64, i64>,
    /// The latest year that he has been in here.
    reach: i64,
    /// The year of the alternator that ends it, and that alternator's futures.
    end: Option<(i64, Vec<usize>)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Verdict {
    pub year: i64,
    pub futures: usize,
    pub fired: u64,
    pub laps: u64,
    /// The event, its target and the fork.
    pub paradox: Option<(usize, i64, i64)>,
}

struct Model {
    stretches: Vec<Stretch>,
    /// The stretch that he is in.
    at: usize,
    year: i64,
    fired: u64,
    laps: u64,
}

pub(super) fn run(timeline: &Timeline, reading: Reading) -> Verdict {
    run_model(timeline, reading).1
}

/// How many futures the jump of a paradox could land in, under the story reading.
pub(super) fn rivals(timeline: &Timeline) -> Option<usize> {
    let (model, verdict) = run_model(timeline, Reading::Story);
    let (_, target, fork) = verdict.paradox?;
    let (mut own, stretches) = (model.at, 0..model.stretches.len());
    let start = |stretch: usize| model.stretches[stretch].parent.and_then(|parent| model.end(parent));
    if target > verdict.year {
        while model.end(own) != Some(fork) {
            own = model.stretches[own].end.as_ref()?.1[0];
        }
        return Some(model.futures_from(own));
    }
    while start(own) >= Some(target) {
        own = model.stretches[own].parent?;
    }
    let holds =
        |stretch: usize| start(stretch) < Some(target) && model.end(stretch).is_none_or(|end| target <= end);
    Some(
        stretches
            .filter(|&stretch| stretch == own || (holds(stretch) && model.furthest(stretch) > target))
            .count(),
    )
}

fn run_model(timeline: &Timeline, reading: Reading) -> (Model, Verdict) {
    let year = timeline.first_year();
    let mut model = Model {
        stretches: vec![Stretch { reach: year, ..Stretch::default() }],
        at: 0,
        year,
        fired: 0,
        laps: 0,
    };
    let paradox = timeline.events().iter().enumerate().find_map(|(index, event)| {
        let result = match event.action() {
            Action::Live(years) => (0..years).try_for_each(|_| model.live_a_year()),
            Action::Jump(0) => Ok(()),
            Action::Jump(years) => model.jump(model.year + years, reading),
            Action::JumpTo(year) if year == model.year => Ok(()),
            Action::JumpTo(year) => model.jump(year, reading),
            Action::Alternator => {
                model.alternate();
                Ok(())
            }
        };
        result.err().map(|(target, fork)| (index, target, fork))
    });
    let futures = model.stretches.iter().filter(|stretch| stretch.end.is_none()).count();
    let verdict = Verdict { year: model.year, futures, fired: model.fired, laps: model.laps, paradox };
    (model, verdict)
}

/// The core, straight from its definition.
pub(super) fn core(timeline: &Timeline, reading: Reading) -> Option<Vec<Event>> {
    let ending = |events: &[Event]| {
        let verdict = run(&timeline.with_events(events.to_vec()), reading);
        verdict.paradox.map(|(event, target, _)| (events.len() - event, target > verdict.year))
    };
    let mut events = timeline.events()[..=run(timeline, reading).paradox?.0].to_vec();
    let wanted = ending(&events);
    let without = |events: &[Event], index: usize| [&events[..index], &events[index + 1..]].concat();
    while let Some(index) = (0..events.len() - 1).find(|&index| ending(&without(&events, index)) == wanted) {
        events.remove(index);
    }
    Some(events)
}

impl Model {
    fn live_a_year(&mut self) -> Result<(), (i64, i64)> {
        if self.end(self.at) == Some(self.year) {
            self.enter_new_future();
        }
        self.arrive(self.year + 1);
        let Some(&to) = self.stretches[self.at].teleporters.get(&self.year) else { return Ok(()) };
        self.laps += u64::from(to < self.year);
        self.go(to).inspect(|()| self.fired += 1)
    }

    fn jump(&mut self, to: i64, reading: Reading) -> Result<(), (i64, i64)> {
        let mut own = self.at;
        while let Some(parent) = self.stretches[own].parent.filter(|_| to < self.year) {
            let (fork, futures) = self.stretches[parent].end.as_ref().unwrap();
            let mut others = futures.iter().filter(|&&future| future != own);
            if *fork < to && others.any(|&other| reading == Reading::Strict || self.furthest(other) > to) {
                return Err((to, *fork));
            }
            own = parent;
        }
        self.stretches[self.at].teleporters.insert(self.year, to);
        self.go(to)
    }

    fn go(&mut self, to: i64) -> Result<(), (i64, i64)> {
        while let Some(parent) = self.stretches[self.at].parent.filter(|&parent| self.end(parent) >= Some(to))
        {
            self.at = parent;
        }
        while let Some((year, futures)) = self.stretches[self.at].end.as_ref().filter(|end| end.0 < to) {
            let [only] = futures[..] else { return Err((to, *year)) };
            self.at = only;
        }
        self.arrive(to);
        Ok(())
    }

    fn alternate(&mut self) {
        let (at, year) = (self.at, self.year);
        if self.stretches[at].parent.is_some_and(|parent| self.end(parent) == Some(year)) {
            return;
        }
        if self.end(at) != Some(year) {
            let mut futures = Vec::new();
            if self.stretches[at].reach > year {
                let mut rest = Stretch { parent: Some(at), ..self.stretches[at].clone() };
                rest.teleporters = self.stretches[at].teleporters.split_off(&(year + 1));
                futures.push(self.stretches.len());
                for &child in rest.end.iter().flat_map(|(_, children)| children) {
                    self.stretches[child].parent = Some(futures[0]);
                }
                self.stretches.push(rest);
            }
            self.stretches[at].reach = year;
            self.stretches[at].end = Some((year, futures));
        }
        self.enter_new_future();
    }

    fn enter_new_future(&mut self) {
        let new = self.stretches.len();
        self.stretches[self.at].end.as_mut().unwrap().1.push(new);
        self.stretches.push(Stretch { parent: Some(self.at), reach: self.year, ..Stretch::default() });
        self.at = new;
    }

    fn arrive(&mut self, year: i64) {
        self.year = year;
        self.stretches[self.at].reach = self.stretches[self.at].reach.max(year);
    }

    fn end(&self, stretch: usize) -> Option<i64> {
        self.stretches[stretch].end.as_ref().map(|end| end.0)
    }

    fn futures_from(&self, stretch: usize) -> usize {
        self.stretches[stretch].end.as_ref().map_or(0, |(_, futures)| futures.len())
    }

    fn furthest(&self, stretch: usize) -> i64 {
        let Stretch { reach, end, .. } = &self.stretches[stretch];
        end.iter()
            .flat_map(|(_, futures)| futures)
            .map(|&future| self.furthest(future))
            .fold(*reach, i64::max)
    }
}
