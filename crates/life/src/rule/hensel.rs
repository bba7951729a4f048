//! Alan Hensel's notation: a count of live neighbours, narrowed by letters for how they are arranged.

use std::fmt::{self, Write};
use std::sync::LazyLock;

use gardner_base::Fault;

use super::square::{self, Neighbourhood};
use super::{Automaton, bad_rule};
use crate::kernel::Truth;

/// One arrangement for each letter of the counts 0 to 4, as a square: an octal digit for each row.
/// The letters of 5 to 8 name the same arrangements of the dead neighbours.
#[rustfmt::skip]
const SHAPES: [&[(char, u16)]; 5] = [
    &[(' ', 0o000)],
    &[('c', 0o100), ('e', 0o200)],
    &[('a', 0o300), ('c', 0o101), ('e', 0o210), ('i', 0o202), ('k', 0o201), ('n', 0o104)],
    &[('a', 0o310), ('c', 0o105), ('e', 0o212), ('i', 0o700), ('j', 0o340), ('k', 0o214), ('n', 0o301),
      ('q', 0o304), ('r', 0o302), ('y', 0o205)],
    &[('a', 0o311), ('c', 0o505), ('e', 0o252), ('i', 0o303), ('j', 0o342), ('k', 0o341), ('n', 0o701),
      ('q', 0o314), ('r', 0o312), ('t', 0o702), ('w', 0o344), ('y', 0o305), ('z', 0o306)],
];

fn shapes(count: u32) -> &'static [(char, u16)] {
    SHAPES[count.min(8 - count) as usize]
}

/// A bit for every letter of a count.
fn every_letter(count: u32) -> u16 {
    (1 << shapes(count).len()) - 1
}

/// The bit that stands for a letter after a count.
pub(super) fn letter_bit(count: u32, letter: char) -> Result<u16, Fault> {
    let place = shapes(count).iter().position(|&(name, _)| name == letter.to_ascii_lowercase());
    place.map(|place| 1 << place).ok_or_else(|| {
        bad_rule(format!("`{letter}` names no arrangement of {count} neighbours")).help(match count {
            0 | 8 => format!("no letter can follow {count}"),
            _ => format!("the letters that can follow {count} are `{}`", letters(count, u16::MAX)),
        })
    })
}

fn letters(count: u32, bits: u16) -> String {
    let chosen = shapes(count).iter().enumerate().filter(|(place, _)| bits >> place & 1 == 1);
    chosen.map(|(_, &(letter, _))| letter).collect()
}

/// The eight rotations and reflections of a square.
fn orientations(square: u16) -> impl Iterator<Item = u16> {
    (0..8).scan(square, move |square, step| {
        *square = if step % 2 == 0 { Truth::flip(*square) } else { Truth::transpose(*square) };
        Some(*square)
    })
}

/// A count of live neighbours with one of its letters, such as `3a`.
#[derive(Clone, Copy)]
pub(super) struct Arrangement {
    count: u32,
    /// The letter's index among those of the count.
    letter: usize,
}

/// All 51 arrangements, from `0` and `1c` to `8`.
pub(super) fn arrangements() -> impl Iterator<Item = Arrangement> {
    (0..=8).flat_map(|count| (0..shapes(count).len()).map(move |letter| Arrangement { count, letter }))
}

impl Arrangement {
    /// The squares with a dead centre that it stands for. Some may be repeated.
    pub fn squares(self) -> impl Iterator<Item = u16> {
        let inverse = if self.count > 4 { Neighbourhood::Moore.mask() } else { 0 };
        orientations(shapes(self.count)[self.letter].1 ^ inverse)
    }
}

impl fmt::Display for Arrangement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.count, letters(self.count, 1 << self.letter).trim())
    }
}

/// The arrangements that give birth, or survival: for each count, a bit for each of its letters.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Conditions([u16; 9]);

impl Conditions {
    /// Allows every arrangement of this many neighbours.
    pub fn allow(&mut self, count: u32, around: Neighbourhood) -> Result<(), Fault> {
        if count > around.size() {
            return Err(bad_rule(format!("a cell has only {} neighbours, never {count}", around.size())));
        }
        self.0[count as usize] = every_letter(count);
        Ok(())
    }

    /// Allows only these letters of a count, or all but these.
    pub fn narrow(&mut self, count: u32, letters: u16, negated: bool) {
        self.0[count as usize] = if negated { every_letter(count) & !letters } else { letters };
    }

    /// The squares with this centre that are allowed.
    fn truth(&self, around: Neighbourhood, centre: u16) -> Truth {
        static ARRANGEMENTS: LazyLock<Vec<(Arrangement, [Truth; 2])>> = LazyLock::new(|| {
            let truth = |it: Arrangement, centre| it.squares().map(|square| square | centre).collect();
            arrangements().map(|it| (it, [truth(it, 0), truth(it, Truth::CENTRE)])).collect()
        });
        if around != Neighbourhood::Moore {
            let is_allowed = |square| self.0[around.count(square) as usize] != 0;
            return Truth::from_fn(|square| square & Truth::CENTRE == centre && is_allowed(square));
        }
        let allowed = ARRANGEMENTS.iter().filter(|(it, _)| self.0[it.count as usize] >> it.letter & 1 == 1);
        allowed.fold(Truth::default(), |all, (_, truths)| all | truths[usize::from(centre != 0)])
    }
}

impl FromIterator<Arrangement> for Conditions {
    fn from_iter<I: IntoIterator<Item = Arrangement>>(arrangements: I) -> Conditions {
        let mut conditions = Conditions::default();
        for Arrangement { count, letter } in arrangements {
            conditions.0[count as usize] |= 1 << letter;
        }
        conditions
    }
}

impl fmt::Display for Conditions {
    /// The shortest spelling, and of two as short the one without a minus.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (count, &bits) in (0..).zip(&self.0).filter(|(_, bits)| **bits != 0) {
            let missing = every_letter(count) & !bits;
            f.write_char(char::from(b'0' + count as u8))?;
            match missing.count_ones() {
                0 => {}
                few if few + 1 < bits.count_ones() => write!(f, "-{}", letters(count, missing))?,
                _ => f.write_str(&letters(count, bits))?,
            }
        }
        Ok(())
    }
}

/// A rule in B/S notation.
#[derive(Clone, Debug)]
pub(super) struct Isotropic {
    pub birth: Conditions,
    pub survival: Conditions,
    pub around: Neighbourhood,
    /// The number of states, if it was written as a Generations rule.
    pub states: Option<u16>,
}

impl Isotropic {
    pub fn compile(&self) -> Result<Automaton, Fault> {
        let Isotropic { birth, survival, around, states } = self;
        let spelling = match states {
            None => format!("B{birth}/S{survival}{}", around.letter()),
            Some(states) => format!("{survival}/{birth}/{states}{}", around.letter()),
        };
        let truth = birth.truth(*around, 0) | survival.truth(*around, Truth::CENTRE);
        Ok(Automaton { around: *around, ..square::compile(spelling, truth, *states)? })
    }
}
