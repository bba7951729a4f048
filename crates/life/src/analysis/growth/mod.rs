//! Recognises a gun or a puffer, and proves that it grows for ever.
//!
//! Take a snapshot once a period, in a reference frame that moves with the engine. The engine looks the same
//! in each snapshot, and so do the streams and trails behind it: all that changes is their *tips*, and
//! each tip moves by its own fixed step. Three snapshots show the tips and their steps; [`proof`] then
//! shows that every later snapshot follows from the one before in the same way.

mod engine;
mod proof;
mod tips;

use std::cmp::Reverse;

use gardner_base::Stop;

pub(crate) use self::engine::Growing;
use self::tips::Tip;
use super::cells::CellList;
use super::population::last_irregular;
use super::simulate::{Cycle, Simulator};
use crate::flat::Point;

/// The cells may repeat only after several periods of the population: a glider always has five cells.
const MULTIPLES: [u64; 7] = [1, 2, 3, 4, 6, 8, 12];

/// To guess the frame's movement: the cells that score each shift, those of them that suggest shifts, and the shifts tried.
const SAMPLE_CELLS: usize = 128;
const SEED_CELLS: usize = 4;
const CANDIDATES: usize = 3;

/// A pattern that changes only at tips that move steadily.
pub(super) struct Growth {
    /// The generation of the first snapshot.
    time: u64,
    /// The time between snapshots, and how far the frame moves in it.
    frame: Cycle,
    /// The first two snapshots, as the frame sees them.
    snapshots: [CellList; 2],
    tips: Vec<Tip>,
    /// How many periods it is sure to go on for.
    sure: u64,
}

impl Growth {
    /// Looks for steady growth in cells whose population rises alike in every `interval` generations.
    pub fn find(now: CellList, time: u64, interval: u64, sim: Simulator<'_>) -> Result<Option<Growth>, Stop> {
        let populations = sim.populations(sim.start_from(&now, time)?, 3 * interval)?;
        let fits =
            |&lag: &u64| interval.is_multiple_of(lag) && last_irregular(&populations, lag as usize).is_none();
        let Some(least) = (1..=interval).find(fits) else { return Ok(None) };
        let periods = MULTIPLES.into_iter().map(|multiple| multiple * least);
        for period in periods.filter(|&period| sim.is_period(period) && period <= time / 2) {
            let mut simulation = sim.start_from(&now, time)?;
            let later = [sim.run(&mut simulation, period)?, sim.run(&mut simulation, period)?];
            let in_frame = |shift| Growth::in_frame(&now, &later, time, Cycle { period, shift }, sim);
            let mut best = in_frame((0, 0))?;
            if best.as_ref().is_some_and(Growth::is_proved) {
                return Ok(best);
            }
            for shift in likely_shifts(&now, &later[0], light_cone(period, sim), sim)? {
                if !best.as_ref().is_some_and(Growth::is_proved) {
                    best = in_frame(shift)?.into_iter().chain(best).max_by_key(|growth| growth.sure);
                }
            }
            if best.is_some() {
                return Ok(best);
            }
        }
        Ok(None)
    }

    /// The cells when the growth was recognised, and a period after which it repeats.
    pub fn snapshot(&self) -> (&CellList, u64) {
        (&self.snapshots[0], self.frame.period)
    }

    pub fn is_proved(&self) -> bool {
        self.sure == proof::FOR_EVER
    }

    /// A generation before which nothing can upset the growth. Each period depends on the next being clear.
    pub fn lasts_until(&self) -> u64 {
        self.sure.saturating_sub(1).saturating_mul(self.frame.period).saturating_add(self.time)
    }

    /// The growth that one frame sees in three successive periods, if it is steady.
    fn in_frame(
        now: &CellList,
        [next, last]: &[CellList; 2],
        time: u64,
        frame: Cycle,
        sim: Simulator<'_>,
    ) -> Result<Option<Growth>, Stop> {
        let (dx, dy) = frame.shift;
        let snapshots = [now.clone(), next.shift((-dx, -dy))];
        let tips = tips::find(&snapshots, &last.shift((-2 * dx, -2 * dy)), frame, sim)?;
        let Some(tips) = tips.filter(|_| next.len() > now.len()) else { return Ok(None) };
        let seen = Growth { time, frame, snapshots, tips, sure: 0 };
        Ok(Some(Growth { sure: proof::sure_periods(&seen, sim)?, ..seen }))
    }
}

/// The furthest that anything can travel in so many generations.
fn light_cone(generations: u64, sim: Simulator<'_>) -> i64 {
    generations as i64 * sim.range()
}

/// The movements, of at most `reach`, that take the most cells of one snapshot to cells of the next.
fn likely_shifts(
    now: &CellList,
    next: &CellList,
    reach: i64,
    sim: Simulator<'_>,
) -> Result<Vec<Point>, Stop> {
    // Steps of the golden ratio spread the first few cells as evenly as all of them.
    let spread = |cell: usize| (cell as f64 * 0.618_034).fract() * now.len() as f64;
    let sample: Vec<_> = (1..=SAMPLE_CELLS).filter_map(|cell| now.get(spread(cell) as usize)).collect();
    let mut ranking = Vec::new();
    for from in sample.iter().take(SEED_CELLS) {
        for to in next.inside(from.around(reach)).map(|index| next[index]) {
            sim.budget.check()?;
            let shift = (to.x - from.x, to.y - from.y);
            let lead = sample.iter().try_fold(0, |lead: i32, cell| {
                Some(lead + if next.contains(cell.shift(shift)) { 1 } else { -1 }).filter(|&lead| lead > -3)
            });
            ranking.extend(lead.filter(|_| shift != (0, 0)).map(|lead| (Reverse(lead), shift)));
        }
    }
    ranking.sort_unstable();
    ranking.dedup();
    Ok(ranking.into_iter().take(CANDIDATES).map(|(_, shift)| shift).collect())
}
