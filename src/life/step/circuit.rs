//! Any function of a 3×3 square, compiled to a short list of gates that each choose between two signals.
//!
//! The inputs include the bits of the count, so a rule that is nearly totalistic needs few gates.

use std::cell::Cell;

use super::lanes::Lanes;
use super::logic::{Count, Logic, column};
use crate::life::kernel::Truth;

/// The signals that no gate makes: the nine cells row by row, four bits of the count, false and true.
const INPUTS: usize = 15;
const COUNT: usize = 9;
const FALSE: usize = 13;
const TRUE: usize = 14;

/// Orders in which to ask about the inputs. The one that gives the fewest gates is kept.
const ORDERS: [&[usize]; 4] = [
    &[12, 11, 10, 9, 4, 1, 7, 3, 5, 0, 8, 2, 6],
    &[4, 12, 11, 10, 9, 1, 3, 5, 7, 0, 2, 6, 8],
    &[12, 11, 10, 9, 4, 0, 1, 2, 5, 8, 7, 6, 3],
    &[4, 0, 2, 8, 6, 1, 5, 7, 3],
];

/// Gates in the order that they run. The last one gives the answer.
#[derive(Clone, Debug)]
pub(super) struct Circuit {
    gates: Vec<Gate>,
    /// The slot that ends up with the answer.
    answer: usize,
    slots: usize,
}

/// `output = if choice { yes } else { no }`, where each is a slot that holds a signal.
#[derive(Clone, Copy, Debug)]
struct Gate {
    inputs: [u16; 3],
    output: u16,
}

impl Circuit {
    pub fn new(truth: &Truth) -> Circuit {
        let (yes, no) =
            (Squares::such_that(|square| truth.get(square)), Squares::such_that(|s| !truth.get(s)));
        let inputs: Vec<Squares> = (0..INPUTS).map(Squares::input).collect();
        let design = |order| {
            let mut design = Design { signals: inputs.clone(), gates: Vec::new() };
            let answer = design.separate(yes, no, order);
            (design.gates, answer)
        };
        let shorter = |a: (Vec<_>, _), b: (Vec<_>, _)| if b.0.len() < a.0.len() { b } else { a };
        let (gates, answer) = ORDERS[1..].iter().copied().map(design).fold(design(ORDERS[0]), shorter);
        Circuit::allocate(&gates, answer)
    }

    /// Gives each signal a slot, and reuses those that are no longer needed so as to stay in the cache.
    fn allocate(gates: &[[usize; 3]], answer: usize) -> Circuit {
        let mut circuit = Circuit { gates: Vec::new(), answer, slots: INPUTS };
        let (mut slot_of, mut free): (Vec<usize>, _) = ((0..INPUTS).collect(), Vec::new());
        for (number, inputs) in gates.iter().enumerate() {
            for &signal in inputs {
                let spent = signal >= INPUTS && !gates[number + 1..].as_flattened().contains(&signal);
                if spent && signal != answer && !free.contains(&slot_of[signal]) {
                    free.push(slot_of[signal]);
                }
            }
            let output = free.pop().unwrap_or(circuit.slots);
            circuit.slots = circuit.slots.max(output + 1);
            circuit
                .gates
                .push(Gate { inputs: inputs.map(|signal| slot_of[signal] as u16), output: output as u16 });
            slot_of.push(output);
        }
        Circuit { answer: slot_of[answer], ..circuit }
    }

    pub fn gates(&self) -> usize {
        self.gates.len()
    }
}

/// A set of 3×3 squares: those on which some signal is true.
#[derive(Clone, Copy)]
struct Squares([u64; 8]);

impl Squares {
    fn such_that(holds: impl Fn(u16) -> bool) -> Squares {
        let word = |high: u16| (0..64).fold(0, |word, low| word | u64::from(holds(high * 64 + low)) << low);
        Squares(std::array::from_fn(|high| word(high as u16)))
    }

    fn input(signal: usize) -> Squares {
        Squares::such_that(|square| match signal {
            ..COUNT => square >> (8 - signal) & 1 == 1,
            COUNT..FALSE => square.count_ones() >> (signal - COUNT) & 1 == 1,
            _ => signal == TRUE,
        })
    }

    /// Those on which a signal is true, and those on which it is false.
    fn split(self, by: Squares) -> (Squares, Squares) {
        let part = |flip: u64| Squares(std::array::from_fn(|word| self.0[word] & (by.0[word] ^ flip)));
        (part(0), part(u64::MAX))
    }

    fn union(self, other: Squares) -> Squares {
        Squares(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    fn is_empty(self) -> bool {
        self.0 == [0; 8]
    }
}

/// A circuit in the making. Gate number n makes signal number `INPUTS + n`.
struct Design {
    signals: Vec<Squares>,
    gates: Vec<[usize; 3]>,
}

impl Design {
    /// Finds or makes a signal that is true on `yes` and false on `no`. Other squares do not matter,
    /// which often lets a signal made for one purpose serve another.
    fn separate(&mut self, yes: Squares, no: Squares, order: &[usize]) -> usize {
        if let Some(signal) = self.existing(yes, no) {
            return signal;
        }
        let gate = self.single_gate(yes, no).unwrap_or_else(|| {
            let tells_apart = |&input: &usize| {
                let (set, clear) = yes.union(no).split(self.signals[input]);
                !set.is_empty() && !clear.is_empty()
            };
            let choice = order.iter().copied().find(tells_apart).expect("different squares differ in a cell");
            let (yes, no) = (yes.split(self.signals[choice]), no.split(self.signals[choice]));
            [choice, self.separate(yes.0, no.0, order), self.separate(yes.1, no.1, order)]
        });
        let [choice, if_set, if_clear] = gate.map(|signal| self.signals[signal]);
        self.signals.push(if_set.split(choice).0.union(if_clear.split(choice).1));
        self.gates.push(gate);
        self.signals.len() - 1
    }

    fn existing(&self, yes: Squares, no: Squares) -> Option<usize> {
        let fits = |signal: &Squares| (0..8).all(|i| yes.0[i] & !signal.0[i] | no.0[i] & signal.0[i] == 0);
        self.signals.iter().position(fits)
    }

    fn single_gate(&self, yes: Squares, no: Squares) -> Option<[usize; 3]> {
        self.signals.iter().enumerate().find_map(|(choice, &by)| {
            let (yes, no) = (yes.split(by), no.split(by));
            Some([choice, self.existing(yes.0, no.0)?, self.existing(yes.1, no.1)?])
        })
    }
}

thread_local! {
    /// Room for the slots, kept because clearing it for each square would cost as much as the gates.
    static BOARD: Cell<Vec<u64>> = const { Cell::new(Vec::new()) };
}

/// The circuits for even and odd generations, with the memory to run them in.
pub(super) struct Wired<'a> {
    phases: &'a [Circuit; 2],
    board: Vec<u64>,
}

impl Wired<'_> {
    pub fn new(phases: &[Circuit; 2]) -> Wired<'_> {
        let mut board = BOARD.take();
        // A slot is at most 64 words, and one more leaves room to align them.
        board.resize(board.len().max((phases[0].slots.max(phases[1].slots) + 1) * 64), 0);
        Wired { phases, board }
    }
}

impl Drop for Wired<'_> {
    fn drop(&mut self) {
        BOARD.set(std::mem::take(&mut self.board));
    }
}

impl Logic for Wired<'_> {
    /// Runs each gate over the whole square, so that reading the gate costs next to nothing.
    #[inline(always)]
    fn next<L: Lanes, const N: usize>(&mut self, alive: &[L; N], odd: bool) -> [L; N] {
        let circuit = &self.phases[usize::from(odd)];
        let (_, vectors, _) = bytemuck::pod_align_to_mut::<u64, L>(&mut self.board);
        let (slots, _) = vectors.as_chunks_mut::<N>();
        let inputs = &mut slots[..INPUTS];
        (inputs[FALSE], inputs[TRUE]) = ([L::splat(0); N], [L::splat(u64::MAX); N]);
        for index in 0..N {
            let column = column(alive, index);
            for (row, cells) in inputs.chunks_exact_mut(3).zip(column) {
                (row[0][index], row[1][index], row[2][index]) = (cells.west(), cells, cells.east());
            }
            for (slot, bit) in inputs[COUNT..].iter_mut().zip(Count::around(column).bits()) {
                slot[index] = bit;
            }
        }
        for &Gate { inputs: [choice, yes, no], output } in &circuit.gates {
            let (mut signal, yes, no) = (slots[choice as usize], &slots[yes as usize], &slots[no as usize]);
            for index in 0..N {
                signal[index] = signal[index].select(yes[index], no[index]);
            }
            slots[output as usize] = signal;
        }
        slots[circuit.answer]
    }
}
