//! The fast reader of runs. It gives up on anything unusual, which the plain reader then takes.
//!
//! A soup is millions of short runs in no order, so a branch on each would mostly be mispredicted.
//! Instead every byte, digit or not, stores a block of its state into a strip of cells and moves on
//! by its length. Whatever it stored too far is overwritten by the next.

use gardner_base::{Budget, Fault};

use super::runs::{Dialect, state_of};
use crate::Builder;

/// The longest run that one store covers.
const BLOCK: usize = 16;

/// The cells that are gathered before they are packed into bits. A multiple of 64.
const STRIP: usize = 1024;

/// With counts and columns below this, no coordinate can overflow.
const MAX_COUNT: u64 = 1 << 28;

/// What a byte does: `count = count * scale + digit`, and if it is a cell, a run of `state`.
#[derive(Clone, Copy)]
struct Action {
    scale: u8,
    digit: u8,
    /// All ones for a cell, and otherwise 0.
    cell: i8,
    state: u8,
}

impl Action {
    const SKIP: Action = Action { scale: 1, digit: 0, cell: 0, state: 0 };
    /// A byte that has to be looked at. Only this action has such a scale.
    const OTHER: Action = Action { scale: u8::MAX, ..Action::SKIP };

    const fn cell(state: u8) -> Action {
        Action { scale: 0, digit: 0, cell: -1, state }
    }

    /// The action of each byte under a rule with so many states.
    const fn table(states: u16) -> [Action; 256] {
        let (mut actions, mut byte) = ([Action::OTHER; 256], 0);
        while byte < 128 {
            actions[byte as usize] = match byte {
                b'0'..=b'9' => Action { scale: 10, digit: byte - b'0', ..Action::SKIP },
                b'b' | b'.' => Action::cell(0),
                b'o' => Action::cell(1),
                b'A'..=b'X' if ((byte - b'A' + 1) as u16) < states => Action::cell(byte - b'A' + 1),
                b' ' | b'\t' | b'\r' | b'\n' => Action::SKIP,
                _ => Action::OTHER,
            };
            byte += 1;
        }
        actions
    }
}

static TWO_STATES: [Action; 256] = Action::table(2);

/// The cells of some runs, or `None` if the plain reader is needed.
pub(super) fn read<'a>(data: &[u8], states: u16, budget: &'a Budget) -> Result<Option<Builder<'a>>, Fault> {
    let actions = if states == 2 { &TWO_STATES } else { &Action::table(states) };
    let planes = (u16::BITS - (states - 1).leading_zeros()) as usize;
    let mut strip = Strip { builder: Builder::new(budget), planes, cells: [0; _], left: 0, y: 0, filled: 0 };
    let (mut rest, mut count) = (data, 0);
    loop {
        rest = strip.short_runs(rest, actions, &mut count);
        budget.check()?;
        let length = count.max(1) as i64;
        let (state, after) = match *rest {
            _ if count > MAX_COUNT => return Ok(None),
            // A last count of 0 looks like no count at all.
            [] | [b'!', ..]
                if count == 0 && !data[..data.len() - rest.len()].trim_ascii_end().ends_with(b"0") =>
            {
                break;
            }
            [b'$', ref after @ ..] => {
                strip.move_to(0, strip.y + length)?;
                (rest, count) = (after, 0);
                continue;
            }
            [byte, ref after @ ..] if actions[usize::from(byte)].cell != 0 => {
                (actions[usize::from(byte)].state.into(), after)
            }
            [prefix, letter @ b'A'..=b'X', ref after @ ..] => match Dialect::Golly.prefix(prefix.into()) {
                Some(base) if base + state_of(letter.into()) < states => {
                    (base + state_of(letter.into()), after)
                }
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        strip.long_run(length as usize, state as u8)?;
        (rest, count) = (after, 0);
    }
    strip.move_to(0, 0)?;
    Ok(Some(strip.builder))
}

/// A part of a row, a byte to a cell.
struct Strip<'a> {
    builder: Builder<'a>,
    planes: usize,
    cells: [u8; STRIP + 64],
    /// The column of the first cell, a multiple of 64.
    left: i64,
    y: i64,
    filled: usize,
}

impl Strip<'_> {
    /// Takes bytes for as long as they need no decision, and gives the rest.
    fn short_runs<'t>(&mut self, text: &'t [u8], actions: &[Action; 256], pending: &mut u64) -> &'t [u8] {
        let (mut filled, mut count, mut taken) = (self.filled, *pending, 0);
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
        (self.filled, *pending) = (filled, count);
        &text[taken..]
    }

    fn long_run(&mut self, length: usize, state: u8) -> Result<(), Fault> {
        if self.filled + length <= STRIP && (state != 0 || length < 256) {
            self.cells[self.filled..][..length].fill(state);
            self.filled += length;
            return Ok(());
        }
        let x = self.left + self.filled as i64;
        if state != 0 {
            self.builder.run(x, self.y, length as u64, state)?;
        }
        self.move_to(x + length as i64, self.y)
    }

    /// Hands the cells to the builder, and starts afresh at another place.
    fn move_to(&mut self, x: i64, y: i64) -> Result<(), Fault> {
        self.cells[self.filled..][..8].fill(0);
        for (x, cells) in
            (self.left..).step_by(64).zip(self.cells[..self.filled.next_multiple_of(8)].chunks(64))
        {
            for plane in 0..self.planes {
                match pack(cells, plane) {
                    0 => {}
                    bits => self.builder.word(x, self.y, plane, bits)?,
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
