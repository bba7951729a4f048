//! Counts the objects that a pattern settles into.

use foldhash::HashMap;

use super::ash::Separator;
use super::object::Species;
use super::parts::parts;
use super::simulate::Simulator;
use super::stabilise::{Fate, Limits, stabilise};
use super::subject::{Subject, needs_apgcodes};
use super::verdict::{Undecided, Verdict};
use crate::budget::Stop;
use crate::code::Code;
use crate::life::Pattern;
use crate::{Budget, Fault};

/// How often each apgcode occurs: the commonest first, and ties by code.
pub(crate) type Census = Vec<(String, u64)>;

impl Pattern {
    /// Runs the pattern until it settles, and counts the objects.
    pub(crate) fn census(&self, budget: &Budget) -> Result<Census, Fault> {
        needs_apgcodes("census", self.rule())?;
        let subject = Subject::new(self, budget)?;
        let Some(origin) = subject.cells()? else {
            return Err(unsettled(&Verdict::Unknown(Undecided::TooLarge)));
        };
        let sim = subject.sim();
        let run = stabilise(&origin, Limits::DEFAULT, &mut Separator::new(sim))?;
        let mut counts: HashMap<String, u64> = HashMap::default();
        if !run.fate.count(sim, |code| *counts.entry(code.to_owned()).or_default() += 1)? {
            return Err(unsettled(&Verdict::of(&run, &origin, sim)?));
        }
        Ok(ranked(counts))
    }
}

fn unsettled(verdict: &Verdict) -> Fault {
    let message = match verdict {
        Verdict::Growing(_) if verdict.is_proved() => "this pattern never settles, so it has no census",
        _ => "this pattern was not seen to settle, so it has no census",
    };
    Fault::new(Code::Unsettled, message).help(verdict.headline())
}

pub(super) fn ranked(counts: impl IntoIterator<Item = (String, u64)>) -> Census {
    let mut census = Vec::from_iter(counts);
    census.sort_unstable_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    census
}

impl Fate {
    /// Tells whether the pattern has settled, and if so reports the apgcode of each object.
    pub fn count(&self, sim: Simulator<'_>, mut found: impl FnMut(&str)) -> Result<bool, Stop> {
        let mut report =
            |species: &Species| species.codes(sim).map(|codes| codes.iter().for_each(|code| found(code)));
        match self {
            Fate::Ash(ash) => ash.objects.iter().try_for_each(|object| report(&object.species))?,
            Fate::Cycle(cells, cycle) => report(&Species::new(sim, cells, 0, *cycle)?)?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl Species {
    fn codes(&self, sim: Simulator<'_>) -> Result<&[String], Stop> {
        if let Some(codes) = self.codes.get() {
            return Ok(codes);
        }
        let mut codes = Vec::new();
        for part in parts(self, sim)? {
            let species = Species::of(sim, &part, 0, self.cycle.period)?;
            codes.push(species.expect("a part repeats whenever the whole does").apgcode(sim.budget)?);
        }
        Ok(self.codes.get_or_init(|| codes))
    }
}
