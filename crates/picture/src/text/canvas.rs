//! A grid of coloured characters to draw on, where lines that meet join up.

use super::painted;
use crate::{Style, Tint};

const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;

/// The character for each set of arms.
const JOINTS: [char; 16] = [' ', '│', '│', '│', '─', '╯', '╮', '┤', '─', '╰', '╭', '├', '─', '┴', '┬', '┼'];
const BRAILLE: u32 = 0x2800;

#[derive(Clone, Copy, Default)]
struct CanvasCell {
    symbol: Option<char>,
    arms: u8,
    dots: u8,
    tint: Tint,
}

/// The character with arms that point up, down, left and right.
pub(super) fn joint([up, down, left, right]: [bool; 4]) -> char {
    JOINTS[usize::from(
        u8::from(up) * UP + u8::from(down) * DOWN + u8::from(left) * LEFT + u8::from(right) * RIGHT,
    )]
}

/// It grows to hold what is drawn.
#[derive(Default)]
pub(super) struct Canvas {
    rows: Vec<Vec<CanvasCell>>,
}

impl Canvas {
    /// Writes text whose characters are each one column wide.
    pub fn write(&mut self, column: usize, row: usize, text: &str, tint: Tint) {
        for (offset, symbol) in text.chars().enumerate() {
            self.put(column + offset, row, symbol, tint);
        }
    }

    pub fn put(&mut self, column: usize, row: usize, symbol: char, tint: Tint) {
        *self.spot(column, row) = CanvasCell { symbol: Some(symbol), tint, ..CanvasCell::default() };
    }

    /// Sets a Braille dot. There are two to a column and four to a row.
    pub fn dot(&mut self, x: usize, y: usize, tint: Tint) {
        let spot = self.spot(x / 2, y / 4);
        spot.dots |= [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]][y % 4][x % 2];
        spot.tint = tint;
    }

    pub fn across(&mut self, row: usize, from: usize, to: usize, tint: Tint) {
        for column in from.min(to)..from.max(to) {
            self.arm(column, row, RIGHT, tint);
            self.arm(column + 1, row, LEFT, tint);
        }
    }

    pub fn upright(&mut self, column: usize, from: usize, to: usize, tint: Tint) {
        for row in from.min(to)..from.max(to) {
            self.arm(column, row, DOWN, tint);
            self.arm(column, row + 1, UP, tint);
        }
    }

    pub fn lines(&self, style: Style) -> Vec<String> {
        let line = |row: &Vec<CanvasCell>| {
            let end = row.iter().rposition(|spot| spot.symbol() != ' ').map_or(0, |last| last + 1);
            let run = |run: &[CanvasCell]| {
                painted(&run.iter().map(CanvasCell::symbol).collect::<String>(), run[0].tint, style)
            };
            row[..end].chunk_by(|a, b| a.tint == b.tint).map(run).collect()
        };
        self.rows.iter().map(line).collect()
    }

    /// Makes sure that there are this many rows, even if the last are empty.
    pub fn extend(&mut self, rows: usize) {
        if self.rows.len() < rows {
            self.rows.resize(rows, Vec::new());
        }
    }

    fn arm(&mut self, column: usize, row: usize, arm: u8, tint: Tint) {
        let spot = self.spot(column, row);
        spot.arms |= arm;
        if spot.symbol.is_none() {
            spot.tint = tint;
        }
    }

    fn spot(&mut self, column: usize, row: usize) -> &mut CanvasCell {
        self.extend(row + 1);
        let row = &mut self.rows[row];
        if row.len() <= column {
            row.resize(column + 1, CanvasCell::default());
        }
        &mut row[column]
    }
}

impl CanvasCell {
    fn symbol(&self) -> char {
        let upright = usize::from(self.arms & (UP | DOWN));
        match self.symbol {
            Some('━') => ['━', '┷', '┯', '┿'][upright],
            Some('┄') => ['┄', '┴', '┬', '┼'][upright],
            Some(symbol) => symbol,
            None if self.dots != 0 => char::from_u32(BRAILLE + u32::from(self.dots)).unwrap_or(' '),
            None => JOINTS[usize::from(self.arms)],
        }
    }
}
