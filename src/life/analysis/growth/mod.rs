//! Recognises a gun or a puffer, and proves that it grows for ever.
//!
//! Photograph the pattern once a period, with a camera that follows its engine. The engine looks the same
//! in each picture, and so do the streams and trails behind it: all that changes is their *tips*, and
//! each tip moves by its own fixed step. Three pictures show the tips and their steps; [`proof`] then
//! shows that every later picture follows from the one before in the same way.

mod engine;
mod proof;
mod tips;

use std::cmp::Reverse;

pub(crate) use self::engine::Growing;
use self::tips::Tip;
use super::cells::Cells;
use super::simulate::{Cycle, Lab};
use super::stabilise::last_irregular;
use crate::budget::Stop;
use crate::life::flat::Point;

/// The cells may repeat only after several periods of the population: a glider always has five cells.
const MULTIPLES: [u64; 7] = [1, 2, 3, 4, 6, 8, 12];

/// How many cells vote on the camera's movement, how many of them nominate, and how many winners are tried.
const VOTERS: usize = 128;
const NOMINATORS: usize = 4;
const WINNERS: usize = 3;

/// A pattern that changes only at tips that move steadily.
pub(super) struct Growth {
    /// The generation of the first picture.
    time: u64,
    /// The time between pictures, and how far the camera moves in it.
    camera: Cycle,
    /// The first two pictures, as the camera sees them.
    pictures: [Cells; 2],
    tips: Vec<Tip>,
    /// How many periods it is sure to go on for.
    sure: u64,
}

impl Growth {
    /// Looks for steady growth in cells whose population rises alike in every `rhythm` generations.
    pub fn find(now: Cells, time: u64, rhythm: u64, lab: Lab<'_>) -> Result<Option<Growth>, Stop> {
        let populations = lab.populations(lab.field_of(&now, time)?, 3 * rhythm)?;
        let fits =
            |&lag: &u64| rhythm.is_multiple_of(lag) && last_irregular(&populations, lag as usize).is_none();
        let Some(least) = (1..=rhythm).find(fits) else { return Ok(None) };
        let periods = MULTIPLES.into_iter().map(|multiple| multiple * least);
        for period in periods.filter(|&period| lab.is_period(period) && period <= time / 2) {
            let mut field = lab.field_of(&now, time)?;
            let later = [lab.run(&mut field, period)?, lab.run(&mut field, period)?];
            let film = |shift| Growth::film(&now, &later, time, Cycle { period, shift }, lab);
            let mut best = film((0, 0))?;
            if best.as_ref().is_some_and(Growth::is_proved) {
                return Ok(best);
            }
            for shift in likely_shifts(&now, &later[0], light(period, lab), lab)? {
                if !best.as_ref().is_some_and(Growth::is_proved) {
                    best = film(shift)?.into_iter().chain(best).max_by_key(|growth| growth.sure);
                }
            }
            if best.is_some() {
                return Ok(best);
            }
        }
        Ok(None)
    }

    pub fn is_proved(&self) -> bool {
        self.sure == proof::FOR_EVER
    }

    /// A generation before which nothing can upset the growth. Each period leans on the next being clear.
    pub fn lasts_until(&self) -> u64 {
        self.sure.saturating_sub(1).saturating_mul(self.camera.period).saturating_add(self.time)
    }

    /// The growth that one camera sees in three successive periods, if it is steady.
    fn film(
        now: &Cells,
        [next, last]: &[Cells; 2],
        time: u64,
        camera: Cycle,
        lab: Lab<'_>,
    ) -> Result<Option<Growth>, Stop> {
        let (dx, dy) = camera.shift;
        let pictures = [now.clone(), next.shift((-dx, -dy))];
        let tips = tips::find(&pictures, &last.shift((-2 * dx, -2 * dy)), camera, lab)?;
        let Some(tips) = tips.filter(|_| next.len() > now.len()) else { return Ok(None) };
        let seen = Growth { time, camera, pictures, tips, sure: 0 };
        Ok(Some(Growth { sure: proof::sure_periods(&seen, lab)?, ..seen }))
    }
}

/// The furthest that anything can travel in so many generations.
fn light(generations: u64, lab: Lab<'_>) -> i64 {
    generations as i64 * lab.range()
}

/// The movements, of at most `reach`, that take the most cells of one picture to cells of the next.
fn likely_shifts(now: &Cells, next: &Cells, reach: i64, lab: Lab<'_>) -> Result<Vec<Point>, Stop> {
    // Steps of the golden ratio spread the first few voters as evenly as all of them.
    let spread = |voter: usize| (voter as f64 * 0.618_034).fract() * now.len() as f64;
    let voters: Vec<_> = (1..=VOTERS).filter_map(|voter| now.get(spread(voter) as usize)).collect();
    let mut ranking = Vec::new();
    for from in voters.iter().take(NOMINATORS) {
        for to in next.inside(from.around(reach)).map(|index| next[index]) {
            lab.budget.check()?;
            let shift = (to.x - from.x, to.y - from.y);
            let lead = voters.iter().try_fold(0, |lead: i32, voter| {
                Some(lead + if next.contains(voter.shift(shift)) { 1 } else { -1 }).filter(|&lead| lead > -3)
            });
            ranking.extend(lead.filter(|_| shift != (0, 0)).map(|lead| (Reverse(lead), shift)));
        }
    }
    ranking.sort_unstable();
    ranking.dedup();
    Ok(ranking.into_iter().take(WINNERS).map(|(_, shift)| shift).collect())
}
