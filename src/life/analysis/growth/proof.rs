//! The induction that takes steady growth from two pictures to all of them.
//!
//! A tip's *zone* is its area and a margin of twice the distance that light covers in a period. Suppose
//! that pictures k and k + 1 differ only at the tips, and that in each zone the later one is the earlier
//! one moved by the tip's step. A cell depends only on those within light's reach a period ago, so:
//!
//! - out of reach of every tip, picture k + 2 is again picture k + 1;
//! - within reach of a tip, picture k + 2 is again picture k + 1 moved by its step.
//!
//! So pictures k + 1 and k + 2 also differ only at the tips, each a step further on. The other half of
//! the supposition carries over if the moving zones never take in anything that does not move with
//! them: neither what stands in the first picture, nor what another tip has left behind by then.
//!
//! A stray spaceship leaves nothing behind. It is taken out of the pictures first, which is sound if its
//! zone never holds anything else.

use super::tips::Tip;
use crate::budget::{Budget, Stop};
use crate::life::analysis::cells::Cells;
use crate::life::flat::{Point, Rect};

const STILL: Point = (0, 0);

/// Whether the way ahead of every tip is clear for ever.
pub(super) fn holds(
    [first, second]: &[Cells; 2],
    tips: &[Tip],
    margin: i64,
    budget: &Budget,
) -> Result<bool, Stop> {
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
