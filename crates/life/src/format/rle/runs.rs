//! The plain reader of runs. It takes counts of any size, and says what is wrong with bad text.

use std::ops::{ControlFlow, Range};

use dashu_int::{IBig, UBig};
use gardner_base::{Budget, Code, Fault};

use crate::format::{bad_pattern, stray};
use crate::grid::Grid;
use crate::text::Piece;
use crate::{Builder, Pattern, Rule};

/// Far more digits than any pattern that can be held needs in a count.
const MAX_COUNT_DIGITS: usize = 10_000;

/// The letters `A` to `X` stand for this many states, and a prefix adds a multiple of it.
pub(crate) const LETTERS: u16 = 24;

/// Which letters are the prefixes for states past 24.
#[derive(Clone, Copy)]
pub(crate) enum Dialect {
    Golly,
    MCell,
}

impl Dialect {
    /// What a prefix adds to a state.
    pub(super) fn prefix(self, letter: char) -> Option<u16> {
        let first = match (self, letter) {
            (Dialect::Golly, 'p'..='y') => 'p',
            (Dialect::MCell, 'a'..='j') => 'a',
            _ => return None,
        };
        Some((letter as u16 - first as u16 + 1) * LETTERS)
    }
}

/// Draws runs as their text arrives.
pub(crate) struct Runs<'a> {
    builder: Builder<'a>,
    budget: &'a Budget,
    rule: Rule,
    dialect: Dialect,
    x: IBig,
    y: IBig,
    /// How far the text has reached, dead cells included.
    size: (IBig, IBig),
    /// The digits of a count, and where they are. A line may end in the middle of one.
    count: String,
    count_at: Range<usize>,
    after_live_cell: bool,
}

impl<'a> Runs<'a> {
    pub fn new(rule: &Rule, dialect: Dialect, budget: &'a Budget) -> Runs<'a> {
        let (x, y, size, count, count_at, after_live_cell) = Default::default();
        Runs {
            builder: Builder::new(budget),
            budget,
            rule: rule.clone(),
            dialect,
            x,
            y,
            size,
            count,
            count_at,
            after_live_cell,
        }
    }

    /// Reads a line, and breaks at a `!`.
    pub fn read(&mut self, line: Piece<'_>) -> Result<ControlFlow<()>, Fault> {
        let mut characters = line.char_indices();
        while let Some((at, character)) = characters.next() {
            self.budget.check()?;
            let here = line.slice(at..at + character.len_utf8());
            if let Some(base) = self.dialect.prefix(character)
                && let Some((_, letter @ 'A'..='X')) = characters.clone().next()
            {
                characters.next();
                self.cells(base + state_of(letter), line.slice(at..at + 2))?;
                continue;
            }
            match character {
                '0'..='9' => self.digit(here)?,
                'b' | '.' => self.cells(0, here)?,
                // Collections mark some live cells with other letters.
                'o' | 'x' | 'y' | 'z' => self.cells(1, here)?,
                'A'..='X' => self.cells(state_of(character), here)?,
                '$' => {
                    (self.x, self.y, self.after_live_cell) = (IBig::ZERO, self.take_count() + &self.y, false)
                }
                '!' => return Ok(ControlFlow::Break(())),
                // Web pages put invisible break points into long lines.
                '\u{200b}' | '\u{ad}' => {}
                _ if character.is_whitespace() => {}
                _ => return Err(self.stray(here)),
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Ends at a `!`. A count just before it is ignored, unless its last 0 may be a mistyped `o`, as in `30!`.
    pub fn end(self, stated_height: Option<u64>) -> Result<Runs<'a>, Fault> {
        let is_past_last_row = stated_height.is_some_and(|height| height > 0 && self.y >= height.into());
        match self.count.ends_with('0') && !is_past_last_row && !self.after_live_cell {
            true => {
                self.finish().map_err(|fault| fault.help("a live cell is the letter `o`, not the digit 0"))
            }
            false => Ok(self),
        }
    }

    /// Checks that the text did not stop in the middle of a run.
    pub fn finish(self) -> Result<Runs<'a>, Fault> {
        match self.count.is_empty() {
            true => Ok(self),
            false => Err(bad_pattern("this count has no cell after it").mark(self.count_at, "of what?")),
        }
    }

    pub fn size(&self) -> (u64, u64) {
        let (width, height) = &self.size;
        (width.try_into().unwrap_or(u64::MAX), height.try_into().unwrap_or(u64::MAX))
    }

    /// How many rows have been ended, or have a run in them.
    pub fn rows(&self) -> u64 {
        self.size().1.max((&self.y).try_into().unwrap_or(u64::MAX))
    }

    pub fn builder(self) -> Builder<'a> {
        self.builder
    }

    /// The cells as they were drawn, whatever the rule's grid.
    pub fn on_plane(self) -> Result<Pattern, Fault> {
        self.builder.finish(self.rule.on(Grid::PLANE), Default::default())
    }

    fn digit(&mut self, digit: Piece<'_>) -> Result<(), Fault> {
        let start = if self.count.is_empty() { digit.start() } else { self.count_at.start };
        self.count_at = start..digit.range().end;
        self.count.push_str(&digit);
        match self.count.len() > MAX_COUNT_DIGITS {
            true => {
                Err(bad_pattern("this count is too long").mark(self.count_at.clone(), "thousands of digits"))
            }
            false => Ok(()),
        }
    }

    /// The count before a run. As in Golly, 0 counts as 1.
    fn take_count(&mut self) -> UBig {
        let count = if self.count.is_empty() { UBig::ONE } else { self.count.parse().unwrap_or_default() };
        self.count.clear();
        count.max(UBig::ONE)
    }

    fn cells(&mut self, state: u16, written: Piece<'_>) -> Result<(), Fault> {
        if state >= self.rule.states() {
            return Err(self.no_such_state(state, written));
        }
        let count = self.take_count();
        if state != 0 {
            self.builder.far_run(&self.x, &self.y, &count, state as u8)?;
        }
        self.x += count;
        self.after_live_cell = state != 0;
        self.size = (self.size.0.clone().max(self.x.clone()), &self.y + 1);
        Ok(())
    }

    fn no_such_state(&self, state: u16, written: Piece<'_>) -> Fault {
        let (rule, states) = (&self.rule, self.rule.states());
        let fault = Fault::new(Code::BadState, format!("{rule} has only {states} states"))
            .mark(written.range(), format!("state {state}"));
        match written.as_str() {
            "B" | "O" if states == 2 => fault.help("dead and live cells are `b` and `o`, in lower case"),
            _ => fault,
        }
    }

    fn stray(&self, found: Piece<'_>) -> Fault {
        stray(found, "RLE").help(match self.rule.states() {
            2 => "`b` is a dead cell, `o` a live one and `$` the end of a row; a number repeats what follows",
            _ => "`.` is an empty cell, `A`, `B`, … are states, and `$` is the end of a row",
        })
    }
}

/// The state that a symbol such as `b`, `A` or `pA` stands for.
pub(crate) fn golly_state(symbol: &str) -> u16 {
    let part = |letter| match letter {
        'b' | '.' => 0,
        'o' => 1,
        _ => Dialect::Golly.prefix(letter).unwrap_or_else(|| state_of(letter)),
    };
    symbol.chars().map(part).sum()
}

/// The state of a letter from `A` to `X`.
pub(super) fn state_of(letter: char) -> u16 {
    letter as u16 - 'A' as u16 + 1
}
