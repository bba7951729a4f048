//! The objects that a pattern settles into, listed or counted.

use std::rc::Rc;

use dashu_int::IBig;
use foldhash::HashMap;
use gardner_base::{Budget, Code, Fault, Stop};

use super::ash::Separator;
use super::cells::CellList;
use super::object::{Object, Part, Species};
use super::parts::parts;
use super::simulate::Simulator;
use super::stabilise::{Fate, Limits, Stabilisation, stabilise};
use super::subject::{Subject, needs_apgcodes};
use super::verdict::{Undecided, Verdict};
use crate::Pattern;
use crate::flat::{Placed, Point};

/// How often each apgcode occurs: the commonest first, and ties by code.
pub type Census = Vec<(String, u64)>;

/// One of the objects that a census counts, where it is when the pattern has just settled.
pub struct Located {
    pub code: String,
    pub pattern: Pattern,
    pub period: u64,
    pub shift: Point,
}

impl Pattern {
    /// Runs the pattern until it settles, and counts the objects.
    pub fn census(&self, limits: Limits, budget: &Budget) -> Result<Census, Fault> {
        needs_apgcodes("census", self.rule())?;
        let subject = Subject::new(self, budget)?;
        let (_, _, objects) = subject.settle(limits)?;
        Ok(census(&objects, subject.sim())?)
    }

    /// The objects of the census in the first generation that consists of them, ordered by their first cells.
    pub fn objects(&self, limits: Limits, budget: &Budget) -> Result<Vec<Located>, Fault> {
        needs_apgcodes("objects", self.rule())?;
        let subject = Subject::new(self, budget)?;
        let (sim, (origin, run, objects)) = (subject.sim(), subject.settle(limits)?);
        let start = Verdict::of(&run, &origin, sim)?.start().expect("it has settled");
        let corner = subject.pattern.bounds().map(|bounds| (bounds.x, bounds.y)).unwrap_or_default();
        let mut found = Vec::new();
        for object in &objects {
            for Part { code, species } in object.species.parts(sim)? {
                let part = Object { species: species.clone(), at: object.at };
                let cells: CellList = part.cells(start as i64 - run.time as i64).collect();
                let Placed { at, flat } = cells.placed(budget)?;
                let (generation, at) =
                    (self.generation() + IBig::from(start), (&corner.0 + at.0, &corner.1 + at.1));
                let pattern = Pattern::from_flat(sim.rule.clone(), generation, at, flat);
                let (period, shift) = (species.cycle.period, species.cycle.shift);
                found.push((cells[0], Located { code: code.clone(), pattern, period, shift }));
            }
        }
        found.sort_unstable_by_key(|&(first_cell, _)| first_cell);
        Ok(found.into_iter().map(|(_, located)| located).collect())
    }
}

impl Subject<'_> {
    /// The first cells, the run from them, and the objects at its end. It is a fault if there are none such.
    fn settle(&self, limits: Limits) -> Result<(Placed, Stabilisation, Vec<Object>), Fault> {
        let origin = self.cells()?.ok_or_else(|| unsettled(&Verdict::Unknown(Undecided::TooLarge)))?;
        let run = stabilise(&origin, limits, &mut Separator::new(self.sim()))?;
        match run.fate.objects(self.sim())? {
            Some(objects) => Ok((origin, run, objects)),
            None => Err(unsettled(&Verdict::of(&run, &origin, self.sim())?)),
        }
    }
}

fn unsettled(verdict: &Verdict) -> Fault {
    let message = match verdict {
        Verdict::Growing(_) if verdict.is_proved() => "this pattern never settles, so it has no census",
        _ => "this pattern was not seen to settle, so it has no census",
    };
    Fault::new(Code::Unsettled, message).help(verdict.headline())
}

pub(super) fn census(objects: &[Object], sim: Simulator<'_>) -> Result<Census, Stop> {
    let mut counts: HashMap<&str, u64> = HashMap::default();
    for object in objects {
        object.species.parts(sim)?.iter().for_each(|part| *counts.entry(&part.code).or_default() += 1);
    }
    Ok(ranked(counts.into_iter().map(|(code, count)| (code.to_owned(), count))))
}

pub(super) fn ranked(counts: impl IntoIterator<Item = (String, u64)>) -> Census {
    let mut census = Vec::from_iter(counts);
    census.sort_unstable_by(|a, b| b.1.cmp(&a.1).then_with(|| a.0.cmp(&b.0)));
    census
}

impl Fate {
    /// The objects at the end of the run, if the pattern has settled. Some may consist of several parts.
    pub fn objects(&self, sim: Simulator<'_>) -> Result<Option<Vec<Object>>, Stop> {
        Ok(match self {
            Fate::Ash(ash) => Some(ash.objects.clone()),
            Fate::Cycle(cells, cycle) => {
                Some(vec![Object { species: Rc::new(Species::new(sim, cells, 0, *cycle)?), at: (0, 0) }])
            }
            _ => None,
        })
    }
}

impl Species {
    /// What a census counts for each member of this species.
    pub fn parts(&self, sim: Simulator<'_>) -> Result<&[Part], Stop> {
        if let Some(parts) = self.parts.get() {
            return Ok(parts);
        }
        let mut found = Vec::new();
        for cells in parts(self, sim)? {
            let species =
                Species::of(sim, &cells, 0, self.cycle.period)?.expect("a part repeats if the whole does");
            found.push(Part { code: species.apgcode(sim)?, species: Rc::new(species) });
        }
        Ok(self.parts.get_or_init(|| found))
    }
}
