//! Catagolue's names for objects, such as `xq4_153`: the kind, a number, and the cells.
//!
//! The cells are in extended Wechsler format. A digit in base 32 is a column of five, with its low bit
//! on top; `z` starts the next five rows; `w` and `x` are two and three empty columns, and `y` is four
//! more than the base-36 digit after it.

use std::iter::repeat_n;

use dashu_int::IBig;
use gardner_base::{Budget, Code, Fault, Stop};

use super::cells::{Cell, CellList};
use super::cycle::SHORT_PERIOD;
use super::object::Species;
use super::simulate::{Cycle, Simulator};
use super::stabilise::Limits;
use super::subject::{Subject, needs_apgcodes};
use super::verdict::Verdict;
use crate::symmetry::transform;
use crate::{Builder, Orientation, Pattern, Rule, names};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The rows in a strip.
const STRIP: i64 = 5;

/// The empty columns that `yz` stands for.
const LONGEST_GAP: i64 = 39;

impl Pattern {
    /// Reads an apgcode, or a name that stands for one. There is no pattern if the text does not start like one.
    pub(crate) fn from_apgcode(text: &str, rule: &Rule, budget: &Budget) -> Result<Option<Pattern>, Fault> {
        let text = names::apgcode_of(text).unwrap_or(text);
        let Some(cells) = cells_of(text.trim()) else { return Ok(None) };
        let start = text.trim_end().len() - cells.len();
        let mut characters = cells.char_indices().map(|(at, character)| (start + at, character));
        let (mut builder, mut x, mut y) = (Builder::new(budget), 0, 0);
        let digit = |(at, character): (usize, char)| {
            let value = character.to_digit(36).filter(|_| !character.is_ascii_uppercase());
            value.map(i64::from).ok_or_else(|| {
                bad_apgcode(format!("an apgcode cannot have {character:?} among its cells"))
                    .mark(at..at + character.len_utf8(), "not a digit or a small letter")
            })
        };
        while let Some((at, character)) = characters.next() {
            match character {
                'w' => x += 2,
                'x' => x += 3,
                'y' => {
                    let cut_short =
                        || bad_apgcode("this apgcode is cut short").mark(at..at + 1, "a count must follow");
                    x += 4 + digit(characters.next().ok_or_else(cut_short)?)?;
                }
                'z' => (x, y) = (0, y + STRIP),
                _ => {
                    let column = digit((at, character))?;
                    for row in (0..STRIP).filter(|row| column >> row & 1 == 1) {
                        builder.run(x, y + row, 1, 1)?;
                    }
                    x += 1;
                }
            }
        }
        if cells.is_empty() {
            return Err(bad_apgcode("this apgcode is cut short").mark(start - 1..start, "cells must follow"));
        }
        builder.finish(rule.clone(), (IBig::ZERO, IBig::ZERO)).map(Some)
    }

    /// Whether objects have apgcodes under this pattern's rule.
    pub(crate) fn has_apgcodes(&self) -> bool {
        needs_apgcodes("apgcode", self.rule()).is_ok()
    }

    /// The apgcode of a still life, oscillator or spaceship.
    pub fn apgcode(&self, budget: &Budget) -> Result<String, Fault> {
        needs_apgcodes("apgcode", self.rule())?;
        let subject = Subject::new(self, budget)?;
        if let Some(code) = subject.apgcode(SHORT_PERIOD)? {
            return Ok(code);
        }
        let verdict = subject.pattern.classify(Limits::DEFAULT, budget)?;
        if let Verdict::Periodic { start: 0, period, .. } = &verdict
            && let Some(code) = subject.apgcode(period.try_into().unwrap_or(0))?
        {
            return Ok(code);
        }
        let message = "only a still life, an oscillator or a spaceship has an apgcode";
        Err(Fault::new(Code::NotPeriodic, message).help(verdict.headline()))
    }

    /// The common name, in any orientation, and in any phase if the pattern repeats.
    pub fn name(&self, budget: &Budget) -> Result<Option<&'static str>, Fault> {
        let subject = Subject::new(self, budget)?;
        if self.has_apgcodes()
            && let Some(code) = subject.apgcode(names::MAX_PERIOD)?
        {
            return Ok(names::name_of(&code));
        }
        let pattern = &subject.pattern;
        for (name, rle) in names::aperiodic() {
            let known: Pattern = rle.parse()?;
            if (known.rule(), known.population()) == (pattern.rule(), pattern.population())
                && known.canonical(budget)? == pattern.canonical(budget)?
            {
                return Ok(Some(name));
            }
        }
        Ok(None)
    }
}

impl Subject<'_> {
    /// The apgcode, if the pattern comes back within `max_period` generations.
    pub fn apgcode(&self, max_period: u64) -> Result<Option<String>, Stop> {
        let (sim, Some(placed)) = (self.sim(), self.cells()?) else { return Ok(None) };
        let species = Species::of(sim, &CellList::of(&placed, sim.budget)?, 0, max_period)?;
        species.map(|species| species.apgcode(sim)).transpose()
    }
}

impl Species {
    /// Of all phases and orientations, this takes the shortest code, and of those the first in ASCII.
    pub fn apgcode(&self, sim: Simulator<'_>) -> Result<String, Stop> {
        let budget = sim.budget;
        let mut best = wechsler(&self.phases[0], Orientation::ALL[0], budget)?;
        for phase in &self.phases {
            sim.spend(2 * phase.len() as u64)?;
            for orientation in Orientation::ALL {
                let code = wechsler(phase, orientation, budget)?;
                if (code.len(), &code) < (best.len(), &best) {
                    best = code;
                }
            }
        }
        Ok(match self.cycle {
            cycle if cycle.moves() => format!("xq{}_{best}", cycle.period),
            Cycle { period: 1, .. } => format!("xs{}_{best}", self.phases[0].len()),
            Cycle { period, .. } => format!("xp{period}_{best}"),
        })
    }
}

/// What follows a prefix such as `xs4_`.
fn cells_of(code: &str) -> Option<&str> {
    let (number, cells) = code.strip_prefix('x')?.strip_prefix(['s', 'p', 'q'])?.split_once('_')?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())).then_some(cells)
}

fn bad_apgcode(message: impl Into<String>) -> Fault {
    Fault::new(Code::BadPattern, message)
}

fn wechsler(cells: &CellList, orientation: Orientation, budget: &Budget) -> Result<String, Stop> {
    let turn = |&cell: &Cell| {
        let (x, y) = transform(orientation, (cell.x, cell.y));
        Cell { x, y, ..cell }
    };
    let (turned, _) = cells.iter().map(turn).collect::<CellList>().normalize();
    let mut bits: Vec<_> =
        turned.iter().map(|cell| (cell.y / STRIP, cell.x, 1 << (cell.y % STRIP))).collect();
    bits.sort_unstable();
    let (mut code, mut strip, mut x) = (String::new(), 0, 0);
    for column in bits.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (to_strip, to_x, _) = column[0];
        let gap = if to_strip == strip { to_x - x } else { to_x };
        let long_gaps = (gap - 1).max(0) / LONGEST_GAP;
        budget.reserve((to_strip - strip + 2 * long_gaps) as u64)?;
        code.extend(repeat_n('z', (to_strip - strip) as usize));
        code.extend(repeat_n("yz", long_gaps as usize));
        match (gap - long_gaps * LONGEST_GAP) as usize {
            short @ 0..4 => code.push_str(["", "0", "w", "x"][short]),
            long => code.extend(['y', DIGITS[long - 4].into()]),
        }
        code.push(DIGITS[column.iter().map(|&(_, _, bit)| bit).sum::<usize>()].into());
        (strip, x) = (to_strip, to_x + 1);
    }
    Ok(if code.is_empty() { "0".to_owned() } else { code })
}
