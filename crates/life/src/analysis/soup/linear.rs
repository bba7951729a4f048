//! The census of a soup that grows linearly, with apgsearch's `yl` codes for its guns and puffers.

use gardner_base::Stop;
use md5::{Digest, Md5};

use crate::analysis::ash::Separator;
use crate::analysis::cycle::SHORT_PERIOD;
use crate::analysis::growth::Growth;
use crate::analysis::object::Species;
use crate::analysis::population::last_irregular;
use crate::analysis::simulate::Simulator;
use crate::analysis::stabilise::{Fate, Limits, stabilise};

/// The codes of each engine and of the objects that lie apart from them, if an engine still grows in isolation.
pub(super) fn codes(growth: &Growth, separator: &mut Separator<'_>) -> Result<Option<Vec<String>>, Stop> {
    let (sim, (cells, period)) = (separator.sim, growth.snapshot());
    let period = period.max(SHORT_PERIOD);
    let (mut engines, mut objects) = (Vec::new(), Vec::new());
    for cluster in separator.envelope_clusters(cells, 0, period)? {
        if let Some(species) = Species::of(sim, &cluster, 0, period)? {
            objects.extend(species.parts(sim)?.iter().map(|part| part.code.clone()));
        } else if let Fate::Growth(engine) =
            stabilise(&cluster.placed(sim.budget)?, Limits::DEFAULT, separator)?.fate
        {
            engines.push(code(&engine, sim)?);
        }
    }
    Ok((!engines.is_empty()).then(|| [engines, objects].concat()))
}

/// `yl`, the period of the growth, the period of the gain in one such period, and moments of the population's change.
fn code(growth: &Growth, sim: Simulator<'_>) -> Result<String, Stop> {
    let (cells, whole) = growth.snapshot();
    let (populations, whole) = (sim.populations(sim.start_from(cells, 0)?, 4 * whole)?, whole as usize);
    let gains = |lag: usize| populations.windows(lag + 1).map(move |span| span[lag] as i64 - span[0] as i64);
    let period = (1..whole).find(|&lag| last_irregular(&populations, lag).is_none()).unwrap_or(whole);
    let repeats = |&lag: &usize| gains(period).zip(gains(period).skip(lag)).all(|(then, now)| then == now);
    let subperiod = (1..period).find(repeats).unwrap_or(period);
    let moment =
        |power: u32| gains(subperiod).take(period).map(|gain| i128::from(gain).pow(power)).sum::<i128>();
    let hash = u128::from_be_bytes(Md5::digest(format!("{}#{}", moment(2), moment(3))).into());
    Ok(format!("yl{period}_{subperiod}_{}_{hash:032x}", moment(1)))
}
