//! The induction that takes steady growth from one period to all of them.
//!
//! Take two pictures a period apart, and run both for a few generations: a *hop*. A tip's *zone* is its
//! area and a margin of twice what light covers in a hop. Suppose that the pictures differ only at the
//! tips, and that in each zone the later one is the earlier one moved by the tip's step. A cell depends
//! only on those within light's reach a hop ago, so after the hop:
//!
//! - out of reach of every tip, the pictures still agree;
//! - within reach of a tip, the later one is still the earlier one moved by its step.
//!
//! So each tip does in the next period what it did in this one, a step further on. The supposition lasts
//! as long as the zones take in nothing that does not move with them: neither what is in the pictures
//! now, nor what another tip will have left behind. That is geometry, checked for each hop of one period.
//!
//! A stray spaceship leaves nothing behind. It is taken out of the pictures first, which is sound if its
//! zone never holds anything else.

use super::tips::Tip;
use super::{Growth, light};
use crate::budget::{Budget, Stop};
use crate::life::analysis::cells::Cells;
use crate::life::analysis::lab::Lab;
use crate::life::flat::{Point, Rect};
use crate::life::step::Field;

/// A period has at most this many hops. More would narrow the margins, but cost time.
const HOPS: u64 = 32;

const STILL: Point = (0, 0);

/// Whether the growth goes on for ever.
pub(super) fn holds(growth: &Growth, lab: Lab<'_>) -> Result<bool, Stop> {
    let period = growth.camera.period;
    let hop = period.div_ceil(HOPS).next_multiple_of(Field::STRIDE).min(period);
    let [first, second] = &growth.pictures;
    let mut fields = [lab.field_of(first, growth.time)?, lab.field_of(second, growth.time)?];
    for _ in 0..period.div_ceil(hop) {
        let pictures = [lab.look(&fields[0])?, lab.look(&fields[1])?];
        let changes = pictures[0].xor(&pictures[1]);
        let follow = |tip: &Tip| tip.later(&changes.crop(tip.area.grow(light(period, lab))), &pictures[0]);
        let tips: Vec<Tip> = growth.tips.iter().map_while(follow).collect();
        if tips.len() < growth.tips.len() || !ways_are_clear(&pictures, &tips, 2 * light(hop, lab), lab.budget)? {
            return Ok(false);
        }
        fields.iter_mut().try_for_each(|field| field.run(hop, lab.budget))?;
    }
    Ok(true)
}

/// Whether the zone of every tip stays clear, however many steps it takes.
fn ways_are_clear([first, second]: &[Cells; 2], tips: &[Tip], margin: i64, budget: &Budget) -> Result<bool, Stop> {
    let strays = |steps: i64| -> Cells {
        let bodies = tips.iter().filter_map(|tip| Some((tip.stray.as_ref()?, tip.step)));
        bodies
            .flat_map(|(body, (dx, dy))| body.iter().map(move |cell| cell.shift((steps * dx, steps * dy))))
            .collect()
    };
    let (first, second) = (first.xor(&strays(0)), second.xor(&strays(1)));
    for (index, tip) in tips.iter().enumerate() {
        budget.check()?;
        let zone = tip.area.grow(margin);
        let obstacles = if tip.stray.is_some() { &first } else { &second.xor(&first.shift(tip.step)) };
        let clears = |other: &Tip| {
            let gain = (tip.step.0 - other.step.0, tip.step.1 - other.step.1);
            match (&tip.stray, &other.stray) {
                (Some(_), Some(_)) => never_meets(zone, other.area, [gain, STILL]),
                (None, Some(_)) => true,
                (None, None) if gain == STILL => true,
                // Both move on for a while, and then the other leaves something that this one may reach.
                (_, None) => never_meets(zone, other.area, [gain, tip.step]),
            }
        };
        if !obstacles.iter().all(|cell| never_meets(zone, cell.around(0), [tip.step, STILL]))
            || !tips[..index].iter().chain(&tips[index + 1..]).all(clears)
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether a rectangle misses another after any number of each of two steps, even a fractional number.
///
/// Both the places that it can reach and the target are convex. So they are apart just if a line parts
/// them, and then one that runs along a step or along a side does.
fn never_meets(moving: Rect, target: Rect, steps: [Point; 2]) -> bool {
    let dot = |a: Point, b: Point| i128::from(a.0) * i128::from(b.0) + i128::from(a.1) * i128::from(b.1);
    let parts = |normal: Point| {
        let nearest = (
            if normal.0 > 0 { target.left - (moving.right - 1) } else { target.right - 1 - moving.left },
            if normal.1 > 0 { target.top - (moving.bottom - 1) } else { target.bottom - 1 - moving.top },
        );
        dot(normal, nearest) > 0 && steps.iter().all(|&step| dot(normal, step) <= 0)
    };
    [(1, 0), (0, 1), steps[0], steps[1]].into_iter().any(|(x, y)| parts((y, -x)) || parts((-y, x)))
}
