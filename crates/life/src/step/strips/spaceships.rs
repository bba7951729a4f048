//! Small spaceships whose period divides a round, such as gliders. While nothing is near one, only its place is kept.

use super::{CORE, CORE_COLUMNS, MARGIN, ROWS, STRIPS, Strips, Window};
use crate::flat::{Point, Rect, ones};

/// The greatest width and height of such a spaceship.
const SIDE: i64 = 8;

/// Cells that have this many empty rows or columns between them cannot affect each other within a round.
const GAP: i64 = 2 * MARGIN as i64;

/// Each new spaceship is compared with all the others, so their number is limited.
const MAX_SPACESHIPS: usize = 64;

/// The cells of a square as large as a core, with the low bit leftmost: a spaceship and the gap around it.
type Square = [u32; CORE];

pub(super) struct Spaceship {
    /// A byte for each row, from the top left of the bounds.
    shape: u64,
    bounds: Rect,
    /// How far it moves in a round.
    shift: Point,
}

impl Spaceship {
    pub fn advance(&mut self) {
        self.bounds = self.bounds.shift(self.shift.0, self.shift.1);
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> {
        ones(self.shape)
            .map(|bit| (self.bounds.left + bit as i64 % SIDE, self.bounds.top + bit as i64 / SIDE))
    }

    /// Whether the two will ever be closer than the gap.
    fn approaches(&self, other: &Spaceship) -> bool {
        // The rounds in which a multiple of `speed` lies strictly between two distances.
        let rounds = |least: i64, most: i64, speed: i64| {
            let (least, most) = if speed < 0 { (-most, -least) } else { (least, most) };
            match speed.abs() {
                0 if least < 0 && most > 0 => 0..i64::MAX,
                0 => 0..0,
                speed => least.div_euclid(speed) + 1..(most - 1).div_euclid(speed) + 1,
            }
        };
        let (ours, theirs) = (self.bounds, other.bounds.grow(GAP));
        let x = rounds(theirs.left - ours.right, theirs.right - ours.left, self.shift.0 - other.shift.0);
        let y = rounds(theirs.top - ours.bottom, theirs.bottom - ours.top, self.shift.1 - other.shift.1);
        x.start.max(y.start).max(0) < x.end.min(y.end)
    }
}

impl Strips {
    /// Puts each spaceship that has come near other cells back into the strips.
    #[inline(always)]
    pub(super) fn return_spaceships(&mut self) {
        for index in (0..self.spaceships.len()).rev() {
            let Rect { left, top, .. } = self.spaceships[index].bounds;
            if self.square((left - GAP, top - GAP)).is_some_and(|rows| union(&rows) != 0) {
                let spaceship = self.spaceships.swap_remove(index);
                self.flip_spaceship(&spaceship);
            }
        }
    }

    /// Takes out a spaceship, if the first cell of a window's core belongs to one that has nothing near it.
    #[inline(always)]
    pub(super) fn remove_spaceship(&mut self, window: Window, rows: &[u32; 32]) {
        if let Some(spaceship) = self.spaceship_in(window, rows)
            && self.spaceships.len() < MAX_SPACESHIPS
            && !self.spaceships.iter().any(|other| spaceship.approaches(other))
        {
            self.flip_spaceship(&spaceship);
            self.spaceships.push(spaceship);
        }
    }

    #[inline(always)]
    fn spaceship_in(&self, window: Window, rows: &[u32; 32]) -> Option<Spaceship> {
        let core = &rows[MARGIN..][..CORE];
        let row = core.iter().position(|row| row & CORE_COLUMNS != 0)?;
        let x = (window.strip * CORE) as i64 + i64::from((core[row] >> MARGIN).trailing_zeros());
        let (x, y) = (x - CORE as i64 / 2, (window.band * MARGIN + row) as i64 - GAP - 2);
        let (bounds, _) = small_shape(&self.square((x, y))?)?;
        // Look again, with the whole gap in view.
        let corner = (x + bounds.left - GAP, y + bounds.top - GAP);
        let square = self.square(corner)?;
        let (before, shape) = small_shape(&square).filter(|(it, _)| (it.left, it.top) == (GAP, GAP))?;
        let mut alone = [[0; 32]];
        alone[0][..CORE].copy_from_slice(&square);
        self.stepper.advance_small(&mut alone, MARGIN as u32, false);
        let (after, _) = small_shape(alone[0].first_chunk()?).filter(|&(_, next)| next == shape)?;
        let shift = (after.left - before.left, after.top - before.top);
        (shift != (0, 0)).then_some(Spaceship { shape, bounds: before.shift(corner.0, corner.1), shift })
    }

    fn flip_spaceship(&mut self, spaceship: &Spaceship) {
        spaceship.cells().for_each(|cell| self.flip(cell));
        self.wake(spaceship.bounds);
    }

    /// The square at a corner. There is none if it sticks out of the area, and then it holds no cells.
    #[inline(always)]
    fn square(&self, (x, y): Point) -> Option<Square> {
        if !(0..((STRIPS - 1) * CORE) as i64).contains(&x) || !(0..=(ROWS - CORE) as i64).contains(&y) {
            return None;
        }
        let (strip, offset) = (x as usize / CORE, x as usize % CORE);
        let (west, east) =
            (&self.strips[strip][y as usize..][..CORE], &self.strips[strip + 1][y as usize..][..CORE]);
        let mut square = [0; CORE];
        for y in 0..CORE {
            square[y] = ((west[y] >> offset | east[y] << (CORE - offset)) & CORE_COLUMNS) >> MARGIN;
        }
        Some(square)
    }
}

#[inline(always)]
fn union(rows: &Square) -> u32 {
    rows.iter().fold(0, |any, row| any | row)
}

/// The bounds and the shape of the cells, if there are some and they are no larger than a spaceship.
#[inline(always)]
fn small_shape(rows: &Square) -> Option<(Rect, u64)> {
    let columns = union(rows);
    let (left, right) = (i64::from(columns.trailing_zeros()), 32 - i64::from(columns.leading_zeros()));
    if columns == 0 || right - left > SIDE {
        return None;
    }
    let (top, bottom) = (rows.iter().position(|&row| row != 0)?, rows.iter().rposition(|&row| row != 0)? + 1);
    let bounds = Rect { left, top: top as i64, right, bottom: bottom as i64 };
    let shape = || rows[top..bottom].iter().rfold(0, |shape, row| shape << SIDE | u64::from(row >> left));
    (bounds.height() <= SIDE).then(|| (bounds, shape()))
}
