//! Runs a pattern, and tries a proof whenever its population falls into a rhythm.
//!
//! The population only says when to try. No verdict rests on it.

use super::ash::{Ash, GLANCE, Guide, Sifted};
use super::cells::Cells;
use super::growth::Growth;
use super::simulate::Cycle;
use crate::budget::Stop;
use crate::life::flat::Placed;
use crate::life::step::Simulation;

/// The fewest generations between two looks at the population's rhythm.
const LOOK_INTERVAL: u64 = 4 * Simulation::STRIDE;

/// The longest period to wait for at the limit, when the population shows no rhythm.
const LAST_CHANCE: u64 = 256;

/// How far to follow a pattern.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub generations: u64,
    /// A pattern has exploded once it is past both this and twice its own population.
    pub population: u64,
}

impl Limits {
    pub const DEFAULT: Limits = Limits { generations: 100_000, population: 100_000 };
}

/// What a pattern was seen to become.
pub(super) enum Fate {
    Ash(Ash),
    /// These cells repeat as a whole.
    Cycle(Cells, Cycle),
    Growth(Growth),
    /// Objects of which two will touch in this generation.
    Converging(i128),
    Exploded,
    Unknown,
}

/// A pattern's fate, and the run that showed it.
pub(super) struct Watched {
    pub fate: Fate,
    /// The generation at which the run ended.
    pub time: u64,
    /// The population at generation 0 and after each whole stride.
    pub samples: Vec<u64>,
}

/// A regular change of population.
#[derive(Clone, Copy)]
enum Rhythm {
    Steady,
    /// It rises alike in every period of so many generations.
    Rising(u64),
}

pub(super) fn watch(origin: &Placed, limits: Limits, guide: &mut Guide<'_>) -> Result<Watched, Stop> {
    let (lab, limit) = (guide.lab, limits.generations);
    let ceiling = limits.population.max(2 * origin.flat.population());
    let mut field = lab.field(origin, 0)?;
    let (mut time, mut next_look, mut samples) = (0, LOOK_INTERVAL, vec![origin.flat.population()]);
    loop {
        lab.budget.check()?;
        let stride = Simulation::STRIDE.min(limit - time);
        field.run(stride, lab.budget)?;
        time += stride;
        let population = field.population();
        samples.extend((stride == Simulation::STRIDE).then_some(population));
        if population == 0 && lab.keeps_empty() {
            return Ok(Watched { fate: Fate::Ash(Ash { time, objects: Vec::new() }), time, samples });
        }
        let (exploded, last) = (population > ceiling, time == limit);
        if time < next_look && !exploded && !last {
            continue;
        }
        lab.budget.progress("following the pattern", Some(time as f64 / limit.max(1) as f64));
        let rhythm = rhythm(&samples);
        let fate = match rhythm {
            Some(Rhythm::Rising(period)) if !lab.rule.grid().is_bounded() => {
                Growth::find(lab.look(&field)?, time, period, lab)?.map_or(Fate::Unknown, Fate::Growth)
            }
            _ if exploded => Fate::Unknown,
            Some(Rhythm::Steady) => settle(&field, time, if last { limit } else { time }, guide)?,
            _ if last => settle(&field, time, limit.min(LAST_CHANCE), guide)?,
            _ => Fate::Unknown,
        };
        if fate.is_final(limit) || exploded || last {
            let fate = if exploded && matches!(fate, Fate::Unknown) { Fate::Exploded } else { fate };
            return Ok(Watched { fate, time, samples });
        }
        // A failed proof costs far more than a look, so the next must wait longer.
        next_look = time + LOOK_INTERVAL.max(time / if rhythm.is_some() { 4 } else { 16 });
    }
}

impl Fate {
    /// Whether a run to the limit could show nothing more.
    fn is_final(&self, limit: u64) -> bool {
        match self {
            Fate::Ash(_) | Fate::Cycle(..) => true,
            Fate::Growth(growth) => growth.is_proved() || growth.lasts_until() > limit,
            Fate::Converging(meeting) => *meeting > limit.into(),
            Fate::Exploded | Fate::Unknown => false,
        }
    }
}

/// The shortest rhythm that has lasted for three periods, and for an eighth of the run.
fn rhythm(samples: &[u64]) -> Option<Rhythm> {
    let count = samples.len();
    let lag = (1..=count / 3).find(|&lag| {
        let window = (lag + 2).max(count / 8) + 2 * lag;
        window <= count && last_irregular(&samples[count - window..], lag).is_none()
    })?;
    let (earlier, later) = (samples[count - 1 - lag], samples[count - 1]);
    let rhythm =
        if later > earlier { Rhythm::Rising(lag as u64 * Simulation::STRIDE) } else { Rhythm::Steady };
    (later >= earlier).then_some(rhythm)
}

/// The last index from which the populations change by one amount in `lag` steps, and then by another.
pub(super) fn last_irregular(populations: &[u64], lag: usize) -> Option<usize> {
    populations.windows(2 * lag + 1).rposition(|span| span[0] + span[2 * lag] != 2 * span[lag])
}

/// Tries to prove that nothing new will happen, with periods of up to `patience`. Cheap ways come first.
fn settle(field: &Simulation, time: u64, patience: u64, guide: &mut Guide<'_>) -> Result<Fate, Stop> {
    let lab = guide.lab;
    let placed = field.cells(lab.budget)?;
    let now = Cells::of(&placed, lab.budget)?;
    let separable = !lab.rule.grid().is_bounded();
    let mut sifted = if separable { guide.glance(&now, time, patience)? } else { Sifted::Restless };
    if matches!(sifted, Sifted::Restless)
        && let Some(cycle) = lab.cycle(&placed, time, patience)?
    {
        return Ok(Fate::Cycle(now, cycle));
    }
    let mut waited = 0;
    while separable && matches!(sifted, Sifted::Restless) && waited < patience {
        waited = (4 * waited).max(GLANCE).min(patience);
        sifted = guide.study(&now, time, waited)?;
    }
    Ok(match sifted {
        Sifted::Ash(ash) => Fate::Ash(ash),
        Sifted::Converging(meeting) => Fate::Converging(meeting),
        Sifted::Restless => Fate::Unknown,
    })
}
