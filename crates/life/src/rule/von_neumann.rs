//! John von Neumann's 29-state automaton, and the variants by Renato Nobili and Tim Hutton.
//!
//! Arrows (transmission states) carry pulses. A pulse that reaches empty space sensitises it, and the pulses that
//! follow spell out what it becomes. Confluent cells are AND gates, delays and forks. States are numbered as in Golly.

use std::sync::OnceLock;

use super::Automaton;
use super::tabulate::{Function, tabulate};
use crate::kernel::Kernel;

/// The centre, and then the neighbour in each direction, as places in a 3×3 square.
const ORDER: [u8; 5] = [4, 5, 1, 3, 7];

/// Quarter turns anticlockwise from east.
type Direction = u8;

const GROUND: u8 = 0;
// The sensitised states, by the bits that they have received.
const S: u8 = 1;
const S0: u8 = 2;
const S1: u8 = 3;
const S00: u8 = 4;
const S01: u8 = 5;
const S10: u8 = 6;
const S11: u8 = 7;
const S000: u8 = 8;
// Each kind of arrow is four states, one for each direction.
const ORDINARY: u8 = 9;
const ORDINARY_EXCITED: u8 = 13;
const SPECIAL: u8 = 17;
const SPECIAL_EXCITED: u8 = 21;
/// Four states: add 1 if the cell will be excited next, and 2 if it is now.
const CONFLUENT: u8 = 25;
/// Three states, of a crossing that carries a pulse horizontally, vertically or both ways.
const CROSSING: u8 = 29;

fn arrow(kind: u8, direction: Direction) -> u8 {
    kind + direction % 4
}

fn as_arrow(state: u8) -> Option<(u8, Direction)> {
    let direction = (ORDINARY..CONFLUENT).contains(&state).then(|| (state - ORDINARY) % 4)?;
    Some((state - direction, direction))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Variant {
    JvN29,
    /// Adds crossings, and confluent cells that hold their state while they have no output.
    Nobili32,
    /// Lets a single wire construct in any direction, and retract.
    Hutton32,
}

impl Variant {
    pub const ALL: [Variant; 3] = [Variant::JvN29, Variant::Nobili32, Variant::Hutton32];

    pub fn name(self) -> &'static str {
        ["JvN29", "Nobili32", "Hutton32"][self as usize]
    }

    pub fn compile(self) -> Automaton {
        static COMPILED: [OnceLock<Automaton>; 3] = [const { OnceLock::new() }; 3];
        let states = if self == Variant::JvN29 { 29 } else { 32 };
        let compile =
            || Automaton::new(self.name().to_owned(), Kernel::Table(tabulate(&self, states, &ORDER)));
        COMPILED[self as usize].get_or_init(compile).clone()
    }
}

/// What a cell sees. Each set has a bit for each side of the cell, by direction.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Surroundings {
    centre: u8,
    /// Excited ordinary arrows that point at the cell.
    ordinary: u8,
    /// Excited special arrows that point at it.
    special: u8,
    /// Quiescent ordinary arrows that point at it.
    idle: u8,
    // For a confluent cell: how many arrows point at it, and how many do not.
    inputs: u8,
    outputs: u8,
    // For an arrow: whether a confluent cell feeds it a pulse, and under Hutton32 the cell that it points at.
    fed: bool,
    ahead: u8,
}

impl Function for Variant {
    type Summary = Surroundings;

    fn start(&self, centre: u8) -> Surroundings {
        Surroundings { centre, ..Surroundings::default() }
    }

    fn read(&self, mut cell: Surroundings, neighbour: usize, state: u8) -> Surroundings {
        let side = neighbour as Direction;
        let input = as_arrow(state).filter(|&(_, direction)| direction == (side + 2) % 4);
        match input {
            Some((ORDINARY_EXCITED, _)) => cell.ordinary |= 1 << side,
            Some((SPECIAL_EXCITED, _)) => cell.special |= 1 << side,
            Some((ORDINARY, _)) if cell.centre >= SPECIAL_EXCITED => cell.idle |= 1 << side,
            _ => {}
        }
        match as_arrow(cell.centre) {
            Some((_, direction)) if direction != side => cell.fed |= emits(state, side),
            // Only these differences matter in the cell ahead.
            Some(_) if *self == Variant::Hutton32 => {
                cell.ahead = match state {
                    ..ORDINARY => state,
                    SPECIAL..SPECIAL_EXCITED => SPECIAL,
                    _ => CONFLUENT,
                }
            }
            None if cell.centre >= CONFLUENT && as_arrow(state).is_some() => {
                *(if input.is_some() { &mut cell.inputs } else { &mut cell.outputs }) += 1;
            }
            _ => {}
        }
        cell
    }

    fn next_state(&self, cell: Surroundings) -> u8 {
        match (as_arrow(cell.centre), self) {
            (Some(arrow), Variant::Hutton32) => cell.write_and_retract(arrow),
            (Some(arrow), _) => cell.transmit(arrow),
            _ if cell.centre >= CONFLUENT => cell.confluent(*self),
            (_, Variant::Hutton32) => cell.construct_relative(),
            _ => construct(cell.centre, cell.ordinary | cell.special != 0),
        }
    }
}

/// Whether a cell on this side of an arrow passes it a pulse.
fn emits(state: u8, side: Direction) -> bool {
    match state.checked_sub(CROSSING) {
        Some(crossing) => (crossing + 1) >> (side % 2) & 1 == 1,
        None => state >= CONFLUENT + 2,
    }
}

/// Von Neumann's construction: the next state of a ground or sensitised cell that gets a pulse or none.
fn construct(state: u8, pulse: bool) -> u8 {
    let outcomes = match state {
        GROUND => [GROUND, S],
        S => [S0, S1],
        S0 => [S00, S01],
        S1 => [S10, S11],
        S00 => [S000, ORDINARY + 2],
        S01 => [ORDINARY + 3, SPECIAL],
        S10 => [SPECIAL + 1, SPECIAL + 2],
        S11 => [SPECIAL + 3, CONFLUENT],
        _ => [ORDINARY, ORDINARY + 1],
    };
    outcomes[usize::from(pulse)]
}

impl Surroundings {
    /// An arrow passes on pulses of its own kind, and is destroyed by those of the other.
    fn transmit(self, (kind, direction): (u8, Direction)) -> u8 {
        let (own, other, quiescent, excited) = match kind {
            ..SPECIAL => (self.ordinary, self.special, ORDINARY, ORDINARY_EXCITED),
            _ => (self.special, self.ordinary, SPECIAL, SPECIAL_EXCITED),
        };
        let has_pulse = self.fed || own & !(1 << direction) != 0;
        if other != 0 { GROUND } else { arrow(if has_pulse { excited } else { quiescent }, direction) }
    }

    fn confluent(self, variant: Variant) -> u8 {
        let axes = |sides: u8| u8::from(sides & 0b0101 != 0) + 2 * u8::from(sides & 0b1010 != 0);
        let wires = self.ordinary | self.idle;
        let is_crossing = match variant {
            Variant::JvN29 => false,
            Variant::Nobili32 => wires.count_ones() == 2 && axes(wires) == 3 && self.outputs == 2,
            Variant::Hutton32 => {
                self.centre >= CROSSING || (self.centre, self.inputs, self.outputs) == (CONFLUENT, 2, 2)
            }
        };
        let all_excited = self.ordinary != 0 && self.idle == 0;
        let holds =
            variant == Variant::Nobili32 && self.outputs == 0 && !all_excited && self.centre < CROSSING;
        let is_due = self.centre < CROSSING && (self.centre - CONFLUENT) % 2 == 1;
        match axes(self.ordinary) {
            _ if self.special != 0 => GROUND,
            0 if is_crossing => CONFLUENT,
            pulses if is_crossing => CROSSING + pulses - 1,
            _ if holds => self.centre,
            _ => CONFLUENT + 2 * u8::from(is_due) + u8::from(all_excited),
        }
    }

    /// Hutton's construction. The writing arrow is ordinary for a 1 and special for a 0, and sets the direction.
    fn construct_relative(self) -> u8 {
        let is_one = self.ordinary != 0;
        let writer =
            (0..4).find(|direction| (self.ordinary | self.special) >> ((direction + 2) % 4) & 1 == 1);
        let Some(forward) = writer else {
            // An abandoned cell has no direction to go by. These are the states that Golly gives it.
            return match self.centre {
                S01 => S11,
                S10 => SPECIAL,
                S11 => ORDINARY_EXCITED + 2,
                S000 => S000,
                state => construct(state, false),
            };
        };
        match (self.centre, is_one) {
            (GROUND | S000, false) => arrow(ORDINARY, forward),
            (S000, true) => arrow(ORDINARY, forward + 1),
            (S00, true) => arrow(ORDINARY, forward + 2),
            (S01, false) => arrow(ORDINARY, forward + 3),
            // When writers of both kinds meet, Golly leaves a confluent cell.
            (S01, true) if self.special >> ((forward + 2) % 4) & 1 == 1 => CONFLUENT + forward,
            (S01, true) => arrow(SPECIAL, forward),
            (S10, _) => arrow(SPECIAL, forward + 1 + u8::from(is_one)),
            (S11, false) => arrow(SPECIAL, forward + 3),
            (state, _) => construct(state, is_one),
        }
    }

    /// Hutton's arrows. The tip of a wire stays excited while it writes, and may retract when it has written.
    fn write_and_retract(self, (kind, direction): (u8, Direction)) -> u8 {
        let plain = self.transmit((kind, direction));
        let has_pulse = plain == arrow(ORDINARY_EXCITED, direction);
        let turn_into = |kind| arrow(kind, direction);
        match (kind, self.ahead) {
            (ORDINARY, S01 | S000 | SPECIAL) | (ORDINARY_EXCITED, S00 | S000 | SPECIAL) if has_pulse => {
                GROUND
            }
            (ORDINARY_EXCITED, S11) => {
                if has_pulse {
                    S
                } else {
                    GROUND
                }
            }
            (ORDINARY_EXCITED, GROUND..=S1) if plain == turn_into(ORDINARY) => turn_into(SPECIAL_EXCITED),
            (SPECIAL_EXCITED, GROUND) => turn_into(if self.special != 0 { SPECIAL_EXCITED } else { SPECIAL }),
            (SPECIAL_EXCITED, S..=S00) if self.ordinary != 0 => turn_into(ORDINARY_EXCITED),
            (SPECIAL_EXCITED, S..=S00) if self.idle != 0 => turn_into(SPECIAL_EXCITED),
            (SPECIAL_EXCITED, S01..=S000) if self.ordinary == 0 && self.idle != 0 => turn_into(ORDINARY),
            _ => plain,
        }
    }
}
