//! The reader of runs, for RLE and the formats like it.

use dashu_int::UBig;
use gardner_base::{Budget, Code, Fault};

use super::strip::{Action, Strip};
use super::{is_between_runs, last_line};
use crate::format::{bad_pattern, stray};
use crate::text::Piece;
use crate::{Builder, Rule};

/// Far more digits than any pattern that can be held needs in a count.
const MAX_COUNT_DIGITS: usize = 10_000;

/// The letters `A` to `X` stand for this many states, and a prefix adds a multiple of it.
pub(in crate::format) const LETTERS: u16 = 24;

/// Which characters stand for which states.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::format) enum Dialect {
    Golly,
    MCell,
    /// MCell's extended HistoricalLife, whose states are not numbered as LifeHistory's are.
    Historical,
    Dblife,
}

impl Dialect {
    fn state(self, symbol: char) -> Option<u16> {
        match (self, symbol) {
            (Dialect::Dblife, 'O' | '*') => Some(1),
            (Dialect::Historical, 'H') => Some(4),
            (Dialect::Historical, 'C') => Some(5),
            (Dialect::Historical, 'E') => Some(3),
            (_, 'b' | '.') => Some(0),
            // Collections mark some live cells with other letters.
            (_, 'o' | 'x' | 'y' | 'z') => Some(1),
            (_, 'A'..='X') => Some(symbol as u16 - 'A' as u16 + 1),
            _ => None,
        }
    }

    /// What a prefix adds to the state of the capital after it.
    fn prefix(self, letter: char) -> Option<u16> {
        let first = match (self, letter) {
            (Dialect::Golly, 'p'..='y') => 'p',
            (Dialect::MCell, 'a'..='j') => 'a',
            _ => return None,
        };
        Some((letter as u16 - first as u16 + 1) * LETTERS)
    }
}

/// Draws runs as their text arrives. A line may end in the middle of a count.
pub(in crate::format) struct Runs<'a> {
    strip: Strip<'a>,
    actions: [Action; 256],
    budget: &'a Budget,
    rule: Rule,
    dialect: Dialect,
    /// The digits of a count that is too large for the strip.
    long_count: String,
    /// The text that was read last.
    last: Piece<'a>,
}

impl<'a> Runs<'a> {
    pub fn new(rule: &Rule, dialect: Dialect, budget: &'a Budget) -> Runs<'a> {
        let (mut actions, states) = ([Action::OTHER; 256], rule.states());
        for byte in *b" \t\r\n" {
            actions[usize::from(byte)] = Action::SKIP;
        }
        for digit in 0..10 {
            actions[usize::from(b'0' + digit)] = Action::digit(digit);
        }
        for symbol in (b'A'..=b'X').chain(*b"bo.").map(char::from) {
            if let Some(state) =
                dialect.state(symbol).filter(|&it| it < states && dialect.prefix(symbol).is_none())
            {
                actions[symbol as usize] = Action::cell(state as u8);
            }
        }
        let (strip, last) = (Strip::new(states, budget), Piece::default());
        Runs { strip, actions, budget, rule: rule.clone(), dialect, long_count: String::new(), last }
    }

    pub fn read(&mut self, text: Piece<'a>) -> Result<(), Fault> {
        let (mut at, all) = (0, text.as_str());
        self.last = text;
        loop {
            at += self.strip.short_runs(&all.as_bytes()[at..], &self.actions);
            self.budget.check()?;
            let Some(symbol) = all[at..].chars().next() else { return Ok(()) };
            let (mut length, mut state) = (symbol.len_utf8(), self.dialect.state(symbol));
            if let Some(base) = self.dialect.prefix(symbol)
                && let Some(&letter @ b'A'..=b'X') = all.as_bytes().get(at + 1)
            {
                (length, state) = (2, self.dialect.state(letter.into()).map(|state| base + state));
            }
            match (state, symbol) {
                (Some(state), _) if state < self.rule.states() => match self.take_long_count() {
                    Some(count) => self.strip.far_run(&count, state as u8)?,
                    None => self.strip.run(state as u8)?,
                },
                (Some(state), _) => return Err(self.no_such_state(state, text.slice(at..at + length))),
                (_, '$') => self.end_row()?,
                (_, '0'..='9') if self.long_count.len() < MAX_COUNT_DIGITS => self.long_count.push(symbol),
                (_, '0'..='9') => {
                    let place = text.slice(at..at + 1).range();
                    return Err(bad_pattern("this count is too long").mark(place, "thousands of digits"));
                }
                // Web pages put invisible break points into long lines.
                _ if symbol.is_whitespace() || matches!(symbol, '\u{200b}' | '\u{ad}') => {}
                _ => length = self.remark(text, at).ok_or_else(|| self.stray(text.slice(at..at + length)))?,
            }
            at += length;
        }
    }

    /// The length of the `>` marks, the comment or the script that starts a line at this offset.
    fn remark(&self, text: Piece<'_>, at: usize) -> Option<usize> {
        let is_margin = |c: char| c == '>' || c.is_whitespace();
        let line = text[at..]
            .split(['\n', '\r'])
            .next()
            .filter(|_| last_line(&text[..at]).chars().all(is_margin))?;
        match line.len() - line.trim_start_matches(is_margin).len() {
            0 => is_between_runs(line.trim_end()).then_some(line.len()),
            marks => Some(marks),
        }
    }

    fn take_long_count(&mut self) -> Option<UBig> {
        let digits = Some(&mut self.long_count).filter(|digits| !digits.is_empty()).map(std::mem::take)?;
        format!("{}{digits}", std::mem::take(&mut self.strip.count)).parse().ok()
    }

    pub fn end_row(&mut self) -> Result<(), Fault> {
        let long_count = self.take_long_count();
        self.strip.end_row(long_count)
    }

    /// How many rows have been ended, or have a run in them.
    pub fn rows(&self) -> u64 {
        let (x, y) = self.strip.position();
        y.saturating_add((x > 0).into())
    }

    /// The text before a count that has no cell after it, and that count.
    fn last_count(&self) -> (Piece<'a>, Piece<'a>) {
        let start = self.last.trim_end_matches(|c: char| c.is_ascii_digit() || c.is_whitespace()).len();
        let after_remark = start < self.last.len()
            && is_between_runs(last_line(&self.last[..start]).trim_start_matches(['>', ' ']));
        let start = if after_remark { self.last.len() } else { start };
        (self.last.slice(0..start), self.last.slice(start..self.last.len()).trim())
    }

    /// Ignores a count just before a `!`, unless its last 0 may be a mistyped `o`, as in `30!`.
    pub fn drop_last_count(&mut self, stated_height: u64) -> Result<(), Fault> {
        let (before, count) = self.last_count();
        let is_past_last_row = stated_height > 0 && self.strip.position().1 >= stated_height;
        let after_live_cell = before.ends_with(|c| self.dialect.state(c).is_some_and(|state| state > 0));
        if count.ends_with('0') && !is_past_last_row && !after_live_cell {
            return Err(no_cell(count).help("a live cell is the letter `o`, not the digit 0"));
        }
        (self.strip.count, self.long_count, self.last) = (0, String::new(), before);
        Ok(())
    }

    /// The cells, and how far the text reached, dead cells included.
    pub fn finish(mut self) -> Result<(Builder<'a>, (u64, u64)), Fault> {
        let (_, count) = self.last_count();
        if self.strip.count > 0 || !count.is_empty() {
            return Err(no_cell(count));
        }
        self.end_row()?;
        Ok((self.strip.builder, self.strip.size))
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

fn no_cell(count: Piece<'_>) -> Fault {
    bad_pattern("this count has no cell after it").mark(count.range(), "of what?")
}
