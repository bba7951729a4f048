//! Runs a square through some generations of a rule table, looking only at cells that might change.

use super::square::Square;
use crate::life::flat::{Rect, ones};
use crate::life::kernel::RuleTable;

/// Steps the cells of a square that are `inside` a rectangle, but for the rim that would go wrong anyway.
pub(super) fn advance<S: Square, const SIDE: usize>(
    table: &RuleTable,
    planes: &mut [S],
    inside: Rect,
    generations: u32,
) {
    let mut states = [[0; SIDE]; SIDE];
    // Empty space stays empty, so at first it is as if every live cell had just appeared in it.
    let mut changed = [0; SIDE];
    for (bit, plane) in planes.iter().enumerate() {
        for (y, changed) in changed.iter_mut().enumerate() {
            *changed |= plane.row(y);
            ones(plane.row(y)).for_each(|x| states[y][x] |= 1 << bit);
        }
    }
    let mut offsets = [0; 9];
    for (offset, &place) in offsets.iter_mut().zip(&table.order) {
        *offset = usize::from(place / 3) * SIDE + usize::from(place % 3);
    }
    let offsets = &offsets[..table.order.len()];

    let square = Rect::new((0, 0), SIDE as i64, SIDE as i64);
    for rim in 1..=generations {
        let (before, stirred) = (states, std::mem::replace(&mut changed, [0; SIDE]));
        let sound = square.grow(-i64::from(rim)).intersect(inside);
        for y in sound.rows() {
            let near = stirred[y - 1] | stirred[y] | stirred[y + 1];
            for x in ones((near << 1 | near | near >> 1) & sound.columns()) {
                let square = &before.as_flattened()[(y - 1) * SIDE + x - 1..];
                let follow =
                    |node: u32, &offset: &usize| table.nodes[node as usize + usize::from(square[offset])];
                states[y][x] = offsets.iter().fold(table.root, follow) as u8;
                changed[y] |= u64::from(states[y][x] != before[y][x]) << x;
            }
            for x in ones(changed[y]) {
                for (bit, plane) in planes.iter_mut().enumerate() {
                    plane.flip(y, u64::from((states[y][x] ^ before[y][x]) >> bit & 1) << x);
                }
            }
        }
    }
}
