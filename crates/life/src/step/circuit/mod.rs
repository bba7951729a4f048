//! Any function of a 3×3 square, compiled to a short list of gates.
//!
//! The inputs include the bits of the count, so a rule that is nearly totalistic needs few gates.

mod design;

use std::cell::Cell;

use self::design::Design;
use super::lanes::Lanes;
use super::logic::{Count, Logic, replace_each};
use crate::kernel::Truth;

/// The signals that no gate makes: the nine cells row by row, four bits of the count, false and true.
const INPUTS: usize = 15;
const COUNT: usize = 9;
const FALSE: usize = 13;
const TRUE: usize = 14;

/// A multiplexer: it gives its second input where the first is true, and elsewhere the third.
///
/// The inputs go by their numbers in a design, and by their slots in a circuit.
#[derive(Clone, Copy, Debug)]
struct Gate([usize; 3]);

impl Gate {
    /// How many of the inputs are not constants.
    fn reads(&self) -> usize {
        self.0.iter().filter(|&&signal| signal != FALSE && signal != TRUE).count()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Circuit {
    /// In the order that they run, each with the slot that it writes.
    gates: Vec<(Gate, usize)>,
    /// The slot that ends up with the answer.
    answer: usize,
    slots: usize,
}

impl Circuit {
    /// Gives each signal a slot, and reuses those that are no longer needed so as to stay in the cache.
    pub fn new(truth: &Truth) -> Circuit {
        let Design { gates, answer, .. } = Design::new(truth);
        let mut circuit = Circuit { gates: Vec::new(), answer, slots: INPUTS };
        let (mut slot_of, mut free): (Vec<usize>, _) = ((0..INPUTS).collect(), Vec::new());
        for (number, gate) in gates.iter().enumerate() {
            for &signal in &gate.0 {
                let is_read_later = gates[number + 1..].iter().any(|later| later.0.contains(&signal));
                if signal >= INPUTS && !is_read_later && signal != answer && !free.contains(&slot_of[signal])
                {
                    free.push(slot_of[signal]);
                }
            }
            let output = free.pop().unwrap_or(circuit.slots);
            circuit.slots = circuit.slots.max(output + 1);
            circuit.gates.push((Gate(gate.0.map(|signal| slot_of[signal])), output));
            slot_of.push(output);
        }
        Circuit { answer: slot_of[answer], ..circuit }
    }

    pub fn gates(&self) -> usize {
        self.gates.len()
    }
}

thread_local! {
    /// Room for the slots, kept because clearing it for each square would cost as much as the gates.
    static SCRATCH: Cell<Vec<u64>> = const { Cell::new(Vec::new()) };
}

/// The circuits for even and odd generations, with the memory to run them in.
pub(super) struct Evaluator<'a> {
    phases: &'a [Circuit; 2],
    scratch: Vec<u64>,
}

impl Evaluator<'_> {
    pub fn new(phases: &[Circuit; 2]) -> Evaluator<'_> {
        let mut scratch = SCRATCH.take();
        // A slot is at most 64 words, and one more leaves room to align them.
        scratch.resize(scratch.len().max((phases[0].slots.max(phases[1].slots) + 1) * 64), 0);
        Evaluator { phases, scratch }
    }
}

impl Drop for Evaluator<'_> {
    fn drop(&mut self) {
        SCRATCH.set(std::mem::take(&mut self.scratch));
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

/// Sets the three inputs for one row of the neighbourhood.
#[inline(always)]
fn set_row<L: Lanes, const N: usize>(inputs: &[Cell<L>], first: usize, index: usize, cells: L) {
    let starts = const { cell_starts(L::STRIPED, N) };
    inputs[starts[first] + index].set(cells.west());
    inputs[starts[first + 1] + index].set(cells);
    inputs[starts[first + 2] + index].set(cells.east());
}

impl Logic for Evaluator<'_> {
    /// Runs each gate over the whole square, so that reading the gate costs next to nothing.
    #[inline(always)]
    fn step<L: Lanes, const N: usize>(&mut self, alive: &mut [L; N], odd: bool) {
        let circuit = &self.phases[usize::from(odd)];
        let (_, vectors, _) = bytemuck::pod_align_to_mut::<u64, L>(&mut self.scratch);
        let scratch = Cell::from_mut(vectors).as_slice_of_cells();
        let slot = |slot: usize| -> &[Cell<L>; N] {
            let start = const { &cell_starts(L::STRIPED, N) }.get(slot).map_or(slot * N, |&start| start);
            scratch[start..start + N].first_chunk().expect("the scratch has room for every slot")
        };
        // At fixed offsets in one slice of known length, the inputs need no pointers and no checks of their own.
        let inputs = &scratch[..INPUTS * N];

        replace_each(
            alive,
            #[inline(always)]
            |index, column| {
                // These are spelt out, since the compiler does not reliably unroll a loop over an array of vectors.
                if index == 0 || !L::STRIPED {
                    set_row::<L, N>(inputs, 0, index, column[0]);
                    set_row::<L, N>(inputs, 3, index, column[1]);
                }
                set_row::<L, N>(inputs, 6, index, column[2]);
                let [one, two, four, eight] = Count::around(column).bits();
                inputs[COUNT * N + index].set(one);
                inputs[(COUNT + 1) * N + index].set(two);
                inputs[(COUNT + 2) * N + index].set(four);
                inputs[(COUNT + 3) * N + index].set(eight);
                column[1]
            },
        );
        if let FALSE | TRUE = circuit.answer {
            return alive.fill(L::splat(if circuit.answer == TRUE { u64::MAX } else { 0 }));
        }
        for &(gate, output) in &circuit.gates {
            let (output, ones) = (slot(output), L::splat(u64::MAX));
            /// Sets the output from the slots that are named, each of which stands for its vectors in turn.
            macro_rules! each {
                ($($input:ident),* => $signal:expr) => {{
                    $(let $input = slot($input);)*
                    for index in 0..N {
                        $(let $input = $input[index].get();)*
                        output[index].set($signal);
                    }
                }};
            }
            // The slots of the constants hold nothing.
            match gate {
                Gate([a, FALSE, TRUE]) => each!(a => a.xor(ones)),
                Gate([a, b, FALSE]) => each!(a, b => a.and(b)),
                Gate([a, TRUE, b]) => each!(a, b => a.or(b)),
                Gate([a, FALSE, b]) => each!(a, b => b.and_not(a)),
                Gate([a, b, TRUE]) => each!(a, b => a.xor(ones).or(b)),
                Gate([a, b, c]) => each!(a, b, c => a.select(b, c)),
            }
        }
        let answer = slot(circuit.answer);
        for index in 0..N {
            alive[index] = answer[index].get();
        }
    }
}
