//! Counts the objects that a pattern settles into.

use foldhash::HashMap;

use super::ash::Guide;
use super::object::Species;
use super::parts::parts;
use super::simulate::Lab;
use super::stabilise::{Fate, Limits, watch};
use super::subject::{Subject, needs_apgcodes};
use super::verdict::{Doubt, Verdict};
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
        let Some(origin) = subject.cells()? else { return Err(unsettled(&Verdict::Unknown(Doubt::Vast))) };
        let lab = subject.lab();
        let watched = watch(&origin, Limits::DEFAULT, &mut Guide::new(lab))?;
        let mut counts: HashMap<String, u64> = HashMap::default();
        if !watched.fate.count(lab, |code| *counts.entry(code.to_owned()).or_default() += 1)? {
            return Err(unsettled(&Verdict::of(&watched, &origin, lab)?));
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
    pub fn count(&self, lab: Lab<'_>, mut found: impl FnMut(&str)) -> Result<bool, Stop> {
        let mut report =
            |species: &Species| species.codes(lab).map(|codes| codes.iter().for_each(|code| found(code)));
        match self {
            Fate::Ash(ash) => ash.objects.iter().try_for_each(|object| report(&object.species))?,
            Fate::Cycle(cells, cycle) => report(&Species::new(lab, cells, 0, *cycle)?)?,
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl Species {
    fn codes(&self, lab: Lab<'_>) -> Result<&[String], Stop> {
        if let Some(codes) = self.codes.get() {
            return Ok(codes);
        }
        let mut codes = Vec::new();
        for part in parts(self, lab)? {
            let species = Species::of(lab, &part, 0, self.cycle.period)?;
            codes.push(species.expect("a part repeats whenever the whole does").apgcode(lab.budget)?);
        }
        Ok(self.codes.get_or_init(|| codes))
    }
}
