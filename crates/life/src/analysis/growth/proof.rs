//! The induction that takes steady growth from one period to all of them.
//!
//! Take two snapshots a period apart, and run both for a few generations: a *hop*. A tip's *zone* is its
//! area and a margin of twice what light covers in a hop. Suppose that the snapshots differ only at the
//! tips, and that in each zone the later one is the earlier one moved by the tip's step. A cell depends
//! only on those within light's reach a hop ago, so after the hop:
//!
//! - out of reach of every tip, the snapshots still agree;
//! - within reach of a tip, the later one is still the earlier one moved by its step.
//!
//! So each tip does in the next period what it did in this one, a step further on. The supposition lasts
//! as long as the zones take in nothing that does not move with them: neither what is in the snapshots
//! now, nor what another tip will have left behind. That is geometry, checked for each hop of one period.
//!
//! A stray spaceship leaves nothing behind. It is taken out of the snapshots first, which is sound if its
//! zone never holds anything else.

use gardner_base::{Budget, Stop};

use super::tips::Tip;
use super::{Growth, light_cone};
use crate::analysis::cells::CellList;
use crate::analysis::simulate::Simulator;
use crate::flat::{Point, Rect};
use crate::step::Simulation;

/// A period has at most this many hops. More would narrow the margins, but cost time.
const HOPS: u64 = 32;

const STILL: Point = (0, 0);

/// Stands for a number of steps without end.
pub(super) const FOR_EVER: u64 = u64::MAX;

/// How many more periods the growth is sure to go on for.
pub(super) fn sure_periods(growth: &Growth, sim: Simulator<'_>) -> Result<u64, Stop> {
    let period = growth.frame.period;
    let hop = period.div_ceil(HOPS).next_multiple_of(Simulation::STRIDE).min(period);
    let [first, second] = &growth.snapshots;
    let mut simulations = [sim.start_from(first, growth.time)?, sim.start_from(second, growth.time)?];
    let mut sure = FOR_EVER;
    for _ in 0..period.div_ceil(hop) {
        let snapshots = [sim.cells(&simulations[0])?, sim.cells(&simulations[1])?];
        let changes = snapshots[0].xor(&snapshots[1]);
        let follow =
            |tip: &Tip| tip.later(&changes.crop(tip.area.grow(light_cone(period, sim))), &snapshots[0]);
        let Some(tips) = growth.tips.iter().map(follow).collect::<Option<Vec<_>>>() else { return Ok(0) };
        sure = sure.min(clear_steps(&snapshots, &tips, 2 * light_cone(hop, sim), sim.budget)?);
        if sure == 0 {
            break;
        }
        simulations.iter_mut().try_for_each(|simulation| sim.step(simulation, hop))?;
    }
    Ok(sure)
}

/// How many steps the tips can take with all of their zones clear.
fn clear_steps(
    [first, second]: &[CellList; 2],
    tips: &[Tip],
    margin: i64,
    budget: &Budget,
) -> Result<u64, Stop> {
    let strays = |steps: i64| -> CellList {
        let bodies = tips.iter().filter_map(|tip| Some((tip.stray.as_ref()?, tip.step)));
        bodies
            .flat_map(|(body, (dx, dy))| body.iter().map(move |cell| cell.shift((steps * dx, steps * dy))))
            .collect()
    };
    let (first, second) = (first.xor(&strays(0)), second.xor(&strays(1)));
    let mut clear = FOR_EVER;
    for (index, tip) in tips.iter().enumerate() {
        budget.check()?;
        let zone = tip.area.grow(margin);
        let obstacles = if tip.stray.is_some() { &first } else { &second.xor(&first.shift(tip.step)) };
        let of_obstacles = obstacles.iter().map(|cell| steps_apart(zone, cell.around(0), [tip.step, STILL]));
        let of_tips = tips[..index].iter().chain(&tips[index + 1..]).map(|other| {
            let gain = (tip.step.0 - other.step.0, tip.step.1 - other.step.1);
            match (&tip.stray, &other.stray) {
                (Some(_), Some(_)) => steps_apart(zone, other.area, [gain, STILL]),
                // The stray's own turn covers this pair.
                (None, Some(_)) => FOR_EVER,
                (None, None) if gain == STILL => FOR_EVER,
                // Both move on for a while, and then the other leaves something that this one may reach.
                (_, None) => steps_apart(zone, other.area, [gain, tip.step]),
            }
        });
        clear = of_obstacles.chain(of_tips).fold(clear, u64::min);
    }
    Ok(clear)
}

/// How many steps, of either of two kinds, a rectangle can surely take without touching another.
///
/// It is safe for as long as some line separates the two. If one does so for ever, then so does one that runs
/// along a side or a step, since both the target and all that can be reached are convex.
fn steps_apart(moving: Rect, target: Rect, steps: [Point; 2]) -> u64 {
    let dot = |a: Point, b: Point| i128::from(a.0) * i128::from(b.0) + i128::from(a.1) * i128::from(b.1);
    let across = |normal: Point| {
        let nearest = (
            if normal.0 > 0 { target.left - (moving.right - 1) } else { target.right - 1 - moving.left },
            if normal.1 > 0 { target.top - (moving.bottom - 1) } else { target.bottom - 1 - moving.top },
        );
        match (dot(normal, nearest), dot(normal, steps[0]).max(dot(normal, steps[1]))) {
            (..=0, _) => 0,
            (_, ..=0) => FOR_EVER,
            (gap, approach) => ((gap - 1) / approach).min((FOR_EVER - 1).into()) as u64,
        }
    };
    let lines = [(1, 0), (0, 1), steps[0], steps[1]];
    lines.into_iter().map(|(x, y)| across((y, -x)).max(across((-y, x)))).fold(0, u64::max)
}
