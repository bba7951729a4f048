//! Turns runs into cells.
//!
//! A soup is millions of short runs in no order, so a branch on each would mostly be mispredicted.
//! Instead every byte, digit or not, stores a block of its state into a strip of cells and moves on
//! by its length. Whatever it stored too far is overwritten by the next.

use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Fault};

use crate::Builder;

/// The longest run that one store covers.
const BLOCK: usize = 16;

/// The cells that are gathered before they are packed into bits. A multiple of 64.
const STRIP: usize = 1024;

/// A count takes no more digits once it is past this, so no coordinate can overflow.
const MAX_COUNT: u64 = 1 << 28;

/// What a byte does: `count = count * scale + digit`, and if it is a cell, a run of `state`.
#[derive(Clone, Copy)]
pub(super) struct Action {
    scale: u8,
    digit: u8,
    /// All ones for a cell, and otherwise 0.
    cell: i8,
    state: u8,
}

impl Action {
    pub const SKIP: Action = Action { scale: 1, digit: 0, cell: 0, state: 0 };
    /// A byte that has to be looked at. Only this action has such a scale.
    pub const OTHER: Action = Action { scale: u8::MAX, ..Action::SKIP };

    pub fn digit(digit: u8) -> Action {
        Action { scale: 10, digit, ..Action::SKIP }
    }

    pub fn cell(state: u8) -> Action {
        Action { scale: 0, digit: 0, cell: -1, state }
    }
}

/// A part of a row, a byte to a cell.
pub(super) struct Strip<'a> {
    pub builder: Builder<'a>,
    /// The count of the next run. As in Golly, 0 counts as 1.
    pub count: u64,
    /// The width and height of the rows that have ended.
    pub size: (u64, u64),
    planes: usize,
    cells: [u8; STRIP + 64],
    filled: usize,
    /// The column of the first cell, a multiple of 64.
    left: i64,
    y: i64,
    /// What counts of any size have added to `left` and `y`, once there has been one.
    far: Option<(IBig, IBig)>,
}

impl<'a> Strip<'a> {
    pub fn new(states: u16, budget: &'a Budget) -> Strip<'a> {
        let (builder, planes) = (Builder::new(budget), (u16::BITS - (states - 1).leading_zeros()) as usize);
        Strip { builder, count: 0, size: (0, 0), planes, cells: [0; _], filled: 0, left: 0, y: 0, far: None }
    }

    /// Takes bytes for as long as they need no decision, and says how many.
    pub fn short_runs(&mut self, text: &[u8], actions: &[Action; 256]) -> usize {
        let (mut filled, mut count, mut taken) = (self.filled, self.count, 0);
        for &byte in text {
            let action = actions[usize::from(byte)];
            let length = count.max(1) as usize & action.cell as usize;
            if action.scale == Action::OTHER.scale
                || length > BLOCK
                || count > MAX_COUNT
                || filled + length > STRIP
            {
                break;
            }
            *self.cells[filled..].first_chunk_mut().expect("the strip has a margin") = [action.state; BLOCK];
            filled += length;
            count = count * u64::from(action.scale) + u64::from(action.digit);
            taken += 1;
        }
        (self.filled, self.count) = (filled, count);
        taken
    }

    /// A run of `count` cells.
    pub fn run(&mut self, state: u8) -> Result<(), Fault> {
        let length = std::mem::take(&mut self.count).max(1);
        if self.filled as u64 + length <= STRIP as u64 && (state != 0 || length < 256) {
            self.cells[self.filled..][..length as usize].fill(state);
            self.filled += length as usize;
            return Ok(());
        }
        if self.far.is_some() {
            return self.far_run(&length.into(), state);
        }
        let x = self.left + self.filled as i64;
        if state != 0 {
            self.builder.run(x, self.y, length, state)?;
        }
        self.move_to(x + length as i64, self.y)
    }

    #[cold]
    pub fn far_run(&mut self, length: &UBig, state: u8) -> Result<(), Fault> {
        let x = self.left + self.filled as i64;
        self.move_to(0, self.y)?;
        let (left, top) = self.far.get_or_insert_default();
        *left += x;
        if state != 0 {
            self.builder.far_run(left, &(&*top + self.y), length, state)?;
        }
        *left += length.as_ibig();
        Ok(())
    }

    /// Goes down by `count` rows, or by the `long_count`.
    pub fn end_row(&mut self, long_count: Option<UBig>) -> Result<(), Fault> {
        if let (x @ 1.., y) = self.position() {
            self.size = (self.size.0.max(x), y.saturating_add(1));
        }
        let rows = if long_count.is_some() { 0 } else { std::mem::take(&mut self.count).max(1) };
        self.move_to(0, self.y + rows as i64)?;
        if self.far.is_some() || long_count.is_some() {
            let (_, top) = self.far.take().unwrap_or_default();
            self.far = Some((IBig::ZERO, top + long_count.unwrap_or_default()));
        }
        Ok(())
    }

    /// Where the next run starts, as far as 64 bits can say.
    pub fn position(&self) -> (u64, u64) {
        let (x, y) = (self.left as u64 + self.filled as u64, self.y as u64);
        let saturated = |sum: IBig| sum.try_into().unwrap_or(u64::MAX);
        self.far.as_ref().map_or((x, y), |(left, top)| (saturated(left + x), saturated(top + y)))
    }

    /// Hands the cells to the builder, and starts afresh at another place.
    fn move_to(&mut self, x: i64, y: i64) -> Result<(), Fault> {
        self.cells[self.filled..][..8].fill(0);
        let cells = &self.cells[..self.filled.next_multiple_of(8)];
        if let Some((left, top)) = &self.far {
            for (x, &state) in (self.left..).zip(cells).filter(|&(_, &state)| state != 0) {
                self.builder.far_run(&(left + x), &(top + self.y), &UBig::ONE, state)?;
            }
        } else {
            for (x, cells) in (self.left..).step_by(64).zip(cells.chunks(64)) {
                for plane in 0..self.planes {
                    match pack(cells, plane) {
                        0 => {}
                        bits => self.builder.word(x, self.y, plane, bits)?,
                    }
                }
            }
        }
        (self.left, self.y, self.filled) = (x & !63, y, (x & 63) as usize);
        self.cells[..64].fill(0);
        Ok(())
    }
}

/// One bit from each of up to 64 cells, the first cell lowest.
fn pack(cells: &[u8], plane: usize) -> u64 {
    cells.as_chunks::<8>().0.iter().rev().fold(0, |bits, &eight| {
        let low_bits = u64::from_le_bytes(eight) >> plane & 0x0101_0101_0101_0101;
        // The product has all eight side by side in its top byte.
        bits << 8 | low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56
    })
}
