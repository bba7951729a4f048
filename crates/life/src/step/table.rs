//! Rule tables: what the steppers need to know of one, and how to step a single square with it.

use foldhash::HashSet;

use super::square::Square;
use crate::flat::{Rect, Tile, ones};
use crate::kernel::RuleTable;

/// A rule table, with the facts that let a stepper skip cells.
#[derive(Debug)]
pub(super) struct TableRule {
    pub table: RuleTable,
    /// How far each cell that the table reads is from the north-west one, in rows as wide as a tile.
    pub offsets: [u8; 9],
    pub has_diagonals: bool,
    /// Whether a cell in state 0 can ever leave it. In WireWorld it cannot.
    pub has_births: bool,
}

impl TableRule {
    pub fn new(table: &RuleTable) -> TableRule {
        let mut offsets = [0; 9];
        for (offset, place) in offsets.iter_mut().zip(&table.order) {
            *offset = place / 3 * Tile::SIDE as u8 + place % 3;
        }
        let has_diagonals = table.order.iter().any(|place| matches!(place, 0 | 2 | 6 | 8));
        let has_births = gives_birth(table, table.root, 0, &mut HashSet::default());
        TableRule { table: table.clone(), offsets, has_diagonals, has_births }
    }
}

/// Whether some path from a node, on which the centre is in state 0, ends in another state.
fn gives_birth(table: &RuleTable, node: u32, depth: usize, seen: &mut HashSet<(u32, usize)>) -> bool {
    let Some(&place) = table.order.get(depth) else { return node != 0 };
    let children = &table.nodes[node as usize..][..if place == 4 { 1 } else { table.states.into() }];
    seen.insert((node, depth)) && children.iter().any(|&child| gives_birth(table, child, depth + 1, seen))
}

/// Steps a square, looking only at cells that might change. It skips the rim, which would go wrong anyway.
pub(super) fn advance<S: Square, const SIDE: usize>(table: &RuleTable, planes: &mut [S], generations: u32) {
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
        let (before, last_changed) = (states, std::mem::replace(&mut changed, [0; SIDE]));
        let valid = square.grow(-i64::from(rim));
        for y in valid.rows() {
            let near = last_changed[y - 1] | last_changed[y] | last_changed[y + 1];
            for x in ones((near << 1 | near | near >> 1) & valid.columns()) {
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
