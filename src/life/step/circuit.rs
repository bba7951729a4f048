//! Any function of a 3×3 square, compiled to a short list of gates that each choose between two signals.
//!
//! The inputs include the bits of the count, so a rule that is nearly totalistic needs few gates.

use std::cell::Cell;

use super::lanes::Lanes;
use super::logic::{Count, Logic, replace_each};
use crate::life::kernel::Truth;

/// The signals that no gate makes: the nine cells row by row, four bits of the count, false and true.
const INPUTS: usize = 15;
const COUNT: usize = 9;
const FALSE: usize = 13;
const TRUE: usize = 14;

/// Orders in which to ask about the inputs. The one that gives the fewest gates is kept.
const ORDERS: [&[usize]; 7] = [
    &[11, 10, 12, 4, 9, 5, 3, 1, 6, 2, 8, 7, 0],
    &[4, 0, 2, 8, 6, 1, 5, 7, 3],
    &[10, 11, 4, 9, 12, 0, 8, 6, 5, 3, 1, 7, 2],
    &[4, 11, 10, 9, 12, 0, 7, 3, 8, 5, 6, 2, 1],
    &[12, 11, 10, 9, 4, 1, 7, 3, 5, 0, 8, 2, 6],
    &[4, 12, 11, 10, 9, 1, 3, 5, 7, 0, 2, 6, 8],
    &[12, 11, 10, 9, 4, 0, 1, 2, 5, 8, 7, 6, 3],
];

/// No further order is tried after this many gates in all, since a large circuit takes milliseconds to design.
const PATIENCE: usize = 200;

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
        let mut designs: Vec<(Vec<_>, _)> = Vec::new();
        for order in ORDERS {
            if designs.iter().map(|(gates, _)| gates.len()).sum::<usize>() < PATIENCE {
                designs.push(design(order));
            }
        }
        let shortest = designs.into_iter().min_by_key(|(gates, _)| gates.len());
        let (gates, answer) = shortest.expect("there are some orders");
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

/// How many signals a gate has to read.
fn reads(gate: &[usize; 3]) -> usize {
    gate.iter().filter(|&&signal| signal != FALSE && signal != TRUE).count()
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
        // A gate with a constant input is cheaper.
        [FALSE, TRUE].into_iter().chain(0..self.signals.len()).find(|&signal| fits(&self.signals[signal]))
    }

    fn single_gate(&self, yes: Squares, no: Squares) -> Option<[usize; 3]> {
        let gates = self.signals.iter().enumerate().filter_map(|(choice, &by)| {
            let (yes, no) = (yes.split(by), no.split(by));
            Some([choice, self.existing(yes.0, no.0)?, self.existing(yes.1, no.1)?])
        });
        gates.min_by_key(reads)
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

/// Where the nine cells' signals start, in slots of so many vectors. Down a stripe, the three of a column are one
/// signal, read from three places.
const fn cell_starts(striped: bool, slot: usize) -> [usize; COUNT] {
    let [across, down] = if striped { [slot + 2, 1] } else { [slot, 3 * slot] };
    let (mut starts, mut cell) = ([0; COUNT], 0);
    while cell < COUNT {
        starts[cell] = cell % 3 * across + cell / 3 * down;
        cell += 1;
    }
    starts
}

impl Logic for Wired<'_> {
    /// Runs each gate over the whole square, so that reading the gate costs next to nothing.
    #[inline(always)]
    fn step<L: Lanes, const N: usize>(&mut self, alive: &mut [L; N], odd: bool) {
        let circuit = &self.phases[usize::from(odd)];
        let (_, vectors, _) = bytemuck::pod_align_to_mut::<u64, L>(&mut self.board);
        let board = Cell::from_mut(vectors).as_slice_of_cells();
        let slot = |slot: usize| -> &[Cell<L>; N] {
            let start = const { &cell_starts(L::STRIPED, N) }.get(slot).map_or(slot * N, |&start| start);
            board[start..start + N].first_chunk().expect("the board has room for every slot")
        };
        let inputs: [_; FALSE] = std::array::from_fn(slot);
        replace_each(
            alive,
            #[inline(always)]
            |index, column| {
                for (row, cells) in column.into_iter().enumerate() {
                    if row == 2 || index == 0 || !L::STRIPED {
                        inputs[3 * row][index].set(cells.west());
                        inputs[3 * row + 1][index].set(cells);
                        inputs[3 * row + 2][index].set(cells.east());
                    }
                }
                for (slot, bit) in inputs[COUNT..].iter().zip(Count::around(column).bits()) {
                    slot[index].set(bit);
                }
                column[1]
            },
        );
        if let FALSE | TRUE = circuit.answer {
            return alive.fill(L::splat(if circuit.answer == TRUE { u64::MAX } else { 0 }));
        }
        for &Gate { inputs: [choice, yes, no], output } in &circuit.gates {
            let constants = (usize::from(yes), usize::from(no));
            let [choice, yes, no, output] = [choice, yes, no, output].map(|number| slot(number.into()));
            macro_rules! each {
                ($index:ident => $signal:expr) => {
                    for $index in 0..N {
                        output[$index].set($signal);
                    }
                };
            }
            let ones = L::splat(u64::MAX);
            match constants {
                (FALSE, TRUE) => each!(i => choice[i].get().xor(ones)),
                (_, FALSE) => each!(i => choice[i].get().and(yes[i].get())),
                (TRUE, _) => each!(i => choice[i].get().or(no[i].get())),
                (FALSE, _) => each!(i => no[i].get().and_not(choice[i].get())),
                (_, TRUE) => each!(i => choice[i].get().xor(ones).or(yes[i].get())),
                _ => each!(i => choice[i].get().select(yes[i].get(), no[i].get())),
            }
        }
        for (cells, answer) in alive.iter_mut().zip(slot(circuit.answer)) {
            *cells = answer.get();
        }
    }
}
