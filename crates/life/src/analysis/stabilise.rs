//! Runs a pattern, and tries a proof whenever its population becomes periodic.
//!
//! The population only says when to try. No verdict rests on it.

use gardner_base::Stop;

use super::ash::{Ash, Separation, Separator};
use super::cells::CellList;
use super::cycle::SHORT_PERIOD;
use super::growth::Growth;
use super::population::{Trend, possible_periods, trend};
use super::runner::Runner;
use super::simulate::Cycle;
use crate::flat::Placed;
use crate::step::Simulation;

/// The fewest generations between two checks of the population's trend.
const CHECK_INTERVAL: u64 = 4 * Simulation::STRIDE;

/// A generation of an envelope costs about as much as this many of the run.
const ENVELOPE_COST: u64 = 32;

/// How far to follow a pattern.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// The last generation to look at.
    pub generations: u64,
    /// A pattern has exploded once it is past both this and twice its own population.
    pub population: u64,
}

impl Limits {
    /// The limits where a script gives none.
    pub const DEFAULT: Limits = Limits { generations: 100_000, population: 100_000 };
}

/// What a pattern was seen to become.
pub(super) enum Fate {
    Ash(Ash),
    /// These cells repeat as a whole.
    Cycle(CellList, Cycle),
    Growth(Growth),
    /// Objects of which two will touch in this generation.
    Converging(i128),
    Exploded,
    Unknown,
}

/// A pattern's fate, and the run that showed it.
pub(super) struct Stabilisation {
    pub fate: Fate,
    /// The generation at which the run ended.
    pub time: u64,
    /// The population at generation 0 and after each whole stride.
    pub samples: Vec<u64>,
}

/// Runs a pattern until its fate is proved, or a limit is reached.
pub(super) fn stabilise(
    origin: &Placed,
    limits: Limits,
    separator: &mut Separator<'_>,
) -> Result<Stabilisation, Stop> {
    let (sim, limit) = (separator.sim, limits.generations);
    let ceiling = limits.population.max(2 * origin.flat.population());
    let mut runner = Runner::new(origin, 0, sim)?;
    let (mut time, mut next_check, mut samples) = (0, CHECK_INTERVAL, vec![origin.flat.population()]);
    loop {
        sim.budget.check()?;
        let stride = Simulation::STRIDE.min(limit - time);
        runner.step(stride, sim)?;
        sim.spend(origin.flat.tile_count() as u64 / 128)?;
        time += stride;
        let population = runner.population();
        samples.extend((stride == Simulation::STRIDE).then_some(population));
        if population == 0 && sim.keeps_empty() {
            return Ok(Stabilisation { fate: Fate::Ash(Ash { time, objects: Vec::new() }), time, samples });
        }
        let (exploded, last) = (population > ceiling, time == limit);
        if time < next_check && !exploded && !last {
            continue;
        }
        sim.budget.progress("following the pattern", Some(time as f64 / limit.max(1) as f64));
        let trend = trend(&samples);
        let mut fate = match trend {
            Some(Trend::Rising(period)) if !sim.rule.grid().is_bounded() => {
                Growth::find(runner.cells(sim)?, time, period, sim)?.map_or(Fate::Unknown, Fate::Growth)
            }
            Some(Trend::Steady) if !exploded => {
                settle(runner.cells(sim)?, time, Periods { whole: time, close: time }, separator)?
            }
            _ => Fate::Unknown,
        };
        // A period of more than a twenty-fourth of the run may not have shown as a trend yet.
        if last && !exploded && matches!(fate, Fate::Unknown) && !matches!(trend, Some(Trend::Steady)) {
            let now = runner.cells(sim)?;
            // Most runs end here in chaos, so this must cost little more than the run did.
            let ahead = sim.populations(sim.start_from(&now, time)?, SHORT_PERIOD)?;
            let whole = possible_periods(&samples, time, &ahead).max().unwrap_or(0);
            let close = (time / ENVELOPE_COST).max(SHORT_PERIOD).min(time);
            fate = settle(now, time, Periods { whole, close }, separator)?;
        }
        if fate.is_final(limit) || exploded || last {
            let fate = if exploded && matches!(fate, Fate::Unknown) { Fate::Exploded } else { fate };
            return Ok(Stabilisation { fate, time, samples });
        }
        // A failed proof costs far more than a check, so the next must wait longer.
        next_check = time + CHECK_INTERVAL.max(time / if trend.is_some() { 4 } else { 16 });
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

/// The longest periods to try. Objects that are far from others may have any period up to the length of the run.
struct Periods {
    /// For the pattern as a whole.
    whole: u64,
    /// For objects that are close together.
    close: u64,
}

/// Tries to prove that nothing new will happen. Cheap ways come first.
fn settle(now: CellList, time: u64, periods: Periods, separator: &mut Separator<'_>) -> Result<Fate, Stop> {
    let sim = separator.sim;
    let separable = !sim.rule.grid().is_bounded();
    let mut separation =
        if separable { separator.by_clusters(&now, time, time)? } else { Separation::Active };
    if matches!(separation, Separation::Active)
        && let Some(cycle) = sim.cycle(&now.placed(sim.budget)?, time, periods.whole)?
    {
        return Ok(Fate::Cycle(now, cycle));
    }
    let mut waited = 0;
    while separable && matches!(separation, Separation::Active) && waited < periods.close {
        waited = (4 * waited).max(SHORT_PERIOD).min(periods.close);
        separation = separator.by_envelope(&now, time, waited)?;
    }
    if separable && matches!(separation, Separation::Active) {
        separation = separator.by_distance(&now, time, time)?;
    }
    Ok(match separation {
        Separation::Ash(ash) => Fate::Ash(ash),
        Separation::Converging(meeting) => Fate::Converging(meeting),
        Separation::Active => Fate::Unknown,
    })
}
