//! Rules that are a truth table over a 3×3 square: birth on 0, MAP strings and Wolfram's numbers.

use gardner_base::Fault;

use super::{Automaton, Background, bad_rule, state_count};
use crate::kernel::{Kernel, Moore, Truth};

/// The square in which every cell is alive.
const FULL: u16 = 0o777;

/// Which of the eight cells around a cell are its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Neighbourhood {
    Moore,
    /// A hexagonal grid, sheared to fit: north-east and south-west do not count.
    Hexagonal,
    VonNeumann,
}

impl Neighbourhood {
    pub const ALL: [Neighbourhood; 3] =
        [Neighbourhood::Moore, Neighbourhood::Hexagonal, Neighbourhood::VonNeumann];

    /// The neighbours as a square: an octal digit for each row.
    pub fn mask(self) -> u16 {
        match self {
            Neighbourhood::Moore => 0o757,
            Neighbourhood::Hexagonal => 0o653,
            Neighbourhood::VonNeumann => 0o252,
        }
    }

    pub fn size(self) -> u32 {
        self.mask().count_ones()
    }

    /// How many neighbours are alive in this square.
    pub fn count(self, square: u16) -> u32 {
        (square & self.mask()).count_ones()
    }

    /// The bits of a square that make up an index into a MAP string, highest first.
    fn map_order(self, is_life_like: bool) -> &'static [u8] {
        match self {
            Neighbourhood::Moore => &[8, 7, 6, 5, 4, 3, 2, 1, 0],
            // Golly's algorithms for two states take these rows from the bottom up, and its others do not.
            Neighbourhood::Hexagonal if is_life_like => &[1, 0, 5, 4, 3, 8, 7],
            Neighbourhood::Hexagonal => &[8, 7, 5, 4, 3, 1, 0],
            Neighbourhood::VonNeumann => &[7, 5, 4, 3, 1],
        }
    }

    /// The letter that ends a rule string.
    pub fn letter(self) -> &'static str {
        match self {
            Neighbourhood::Moore => "",
            Neighbourhood::Hexagonal => "H",
            Neighbourhood::VonNeumann => "V",
        }
    }
}

/// Compiles a truth table.
///
/// Under birth on 0 the whole plane comes alive. As in Golly, a pattern then holds the cells that
/// differ from the background, and the kernel is the rule as those cells see it.
///
/// `states` is given if the spelling is that of a family that can have more than two.
pub(super) fn compile(spelling: String, truth: Truth, states: Option<u16>) -> Result<Automaton, Fault> {
    let (life_like, states) = (states.is_none(), states.unwrap_or(2));
    let (background, phases) = match (truth.get(0), truth.get(FULL)) {
        (false, _) => (Background::Dead, [truth; 2]),
        (true, true) => (Background::Alive, [Truth::from_fn(|square| !truth.get(square ^ FULL)); 2]),
        (true, false) => {
            let to_odd = Truth::from_fn(|square| !truth.get(square));
            let to_even = Truth::from_fn(|square| truth.get(square ^ FULL));
            (Background::Flashing, [to_odd, to_even])
        }
    };
    if states > 2 && background != Background::Dead {
        return Err(bad_rule("a rule with more than two states cannot have birth on 0"));
    }
    let kernel = Kernel::Moore(Moore { phases, states });
    Ok(Automaton { background, life_like, ..Automaton::new(spelling, kernel) })
}

/// One of Wolfram's rules for a line of cells. Each generation is drawn below the one before.
pub(super) fn wolfram(number: u32) -> Result<Automaton, Fault> {
    if number > 254 || number % 2 == 1 {
        return Err(bad_rule("a Wolfram rule is an even number from 0 to 254")
            .help("an odd one would bring a whole infinite row to life"));
    }
    let truth = Truth::from_fn(|square| square & Truth::CENTRE != 0 || number >> (square >> 6) & 1 == 1);
    compile(format!("W{number}"), truth, None)
}

/// The rule that the text after `MAP` spells out: a bit for each arrangement, then perhaps `/states`.
///
/// The base of an overlay, such as `History`, reads as if `/2` followed it.
pub(super) fn map(text: &str, has_overlay: bool) -> Result<Automaton, Fault> {
    let (around, digits, states) =
        Neighbourhood::ALL.into_iter().find_map(|around| split_map(text, around)).ok_or_else(|| {
            bad_rule(format!("a MAP rule has 86, 22 or 6 characters after `MAP`, not {}", text.len()))
        })?;
    let states = states.or((has_overlay && around == Neighbourhood::Hexagonal).then_some(2));
    let order = around.map_order(states.is_none());
    let bits: Vec<u8> = digits.bytes().filter_map(base64).collect();
    let truth = Truth::from_fn(|square| {
        let index = order.iter().fold(0, |index, place| index * 2 + usize::from(square >> place & 1));
        bits[index / 6] >> (5 - index % 6) & 1 == 1
    });
    let automaton = match states {
        None => compile(format!("MAP{digits}"), truth, None)?,
        Some(states) => compile(format!("MAP{digits}/{states}"), truth, Some(state_count(states)?))?,
    };
    Ok(Automaton { around, ..automaton })
}

/// The base-64 digits and the number of states, if the text has the right length for the neighbourhood.
fn split_map(text: &str, around: Neighbourhood) -> Option<(Neighbourhood, &str, Option<u32>)> {
    let (digits, rest) = text.split_at_checked((2_usize << around.size()).div_ceil(6))?;
    let states = match rest.strip_prefix("==").unwrap_or(rest) {
        "" => None,
        rest => Some(rest.strip_prefix('/')?.parse().ok()?),
    };
    digits.bytes().all(|digit| base64(digit).is_some()).then_some((around, digits, states))
}

fn base64(digit: u8) -> Option<u8> {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    memchr::memchr(digit, DIGITS).map(|value| value as u8)
}
