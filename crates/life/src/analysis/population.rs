//! Periodicity in a sequence of populations. It suggests which proof to try, and proves nothing itself.

use crate::step::Simulation;

/// A regular change of population.
#[derive(Clone, Copy)]
pub(super) enum Trend {
    Steady,
    /// It rises by the same amount in every period of this many generations.
    Rising(u64),
}

/// The trend of shortest period that has lasted for three periods, and for an eighth of the run.
/// `samples` is the population after each stride.
pub(super) fn trend(samples: &[u64]) -> Option<Trend> {
    let count = samples.len();
    let lag = (1..=count / 3).find(|&lag| {
        let window = (lag + 2).max(count / 8) + 2 * lag;
        window <= count && last_irregular(&samples[count - window..], lag).is_none()
    })?;
    let (earlier, later) = (samples[count - 1 - lag], samples[count - 1]);
    let trend = if later > earlier { Trend::Rising(lag as u64 * Simulation::STRIDE) } else { Trend::Steady };
    (later >= earlier).then_some(trend)
}

/// The last index from which the populations change by one amount in `lag` steps, and then by another.
pub(super) fn last_irregular(populations: &[u64], lag: usize) -> Option<usize> {
    populations.windows(2 * lag + 1).rposition(|span| span[0] + span[2 * lag] != 2 * span[lag])
}

/// The periods, in increasing order and up to `time`, with which generation `time` may repeat an earlier one.
///
/// `samples` is the population after each stride up to `time`, and `ahead` that of every generation from `time` on.
pub(super) fn possible_periods(samples: &[u64], time: u64, ahead: &[u64]) -> impl Iterator<Item = u64> {
    (1..=time).filter(move |period| {
        let (earlier, stride) = (time - period, Simulation::STRIDE);
        let first = earlier.div_ceil(stride);
        let repeated = ahead.iter().skip((first * stride - earlier) as usize).step_by(stride as usize);
        samples.iter().skip(first as usize).zip(repeated).all(|(then, now)| then == now)
    })
}

/// Whether each quarter of a run has added clearly more cells than the one before, as quadratic growth does.
pub(super) fn accelerates(samples: &[u64]) -> bool {
    let last = samples.len() - 1;
    let at = |quarter: usize| i128::from(samples[last % 4 + last / 4 * quarter]);
    let gains = [0, 1, 2, 3].map(|quarter| at(quarter + 1) - at(quarter));
    gains[0] > 0 && gains.windows(2).all(|pair| 8 * pair[1] > 9 * pair[0])
}
