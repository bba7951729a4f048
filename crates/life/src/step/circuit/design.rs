//! Finds a circuit for a function: it splits on one input after another, and reuses signals where it can.

use super::{COUNT, FALSE, Gate, INPUTS, TRUE};
use crate::kernel::Truth;

/// The order in which to ask about the inputs. The count and the centre come first, since they decide most squares.
const ORDER: [usize; 13] = [11, 10, 12, 4, 9, 5, 3, 1, 6, 2, 8, 7, 0];

/// A circuit that is being designed. Gate number n makes signal number `INPUTS + n`.
pub(super) struct Design {
    signals: Vec<Squares>,
    pub gates: Vec<Gate>,
    pub answer: usize,
}

impl Design {
    pub fn new(truth: &Truth) -> Design {
        let (yes, no) = Squares::input(TRUE).split(Squares::such_that(|square| truth.get(square)));
        let mut design =
            Design { signals: (0..INPUTS).map(Squares::input).collect(), gates: Vec::new(), answer: FALSE };
        design.answer = design.separate(yes, no);
        design
    }

    /// Finds or makes a signal that is true on `yes` and false on `no`. Other squares do not matter,
    /// which often lets a signal made for one purpose serve another.
    fn separate(&mut self, yes: Squares, no: Squares) -> usize {
        if let Some(signal) = existing(&self.signals, yes, no) {
            return signal;
        }
        let gate = choices(&self.signals, yes, no).min_by_key(Gate::reads).unwrap_or_else(|| {
            let tells_apart = |&input: &usize| {
                let (set, clear) = yes.union(no).split(self.signals[input]);
                !set.is_empty() && !clear.is_empty()
            };
            let choice = ORDER.into_iter().find(tells_apart).expect("different squares differ in a cell");
            let (yes, no) = (yes.split(self.signals[choice]), no.split(self.signals[choice]));
            Gate([choice, self.separate(yes.0, no.0), self.separate(yes.1, no.1)])
        });
        // A signal that was made for one half may serve for the whole.
        existing(&self.signals, yes, no).unwrap_or_else(|| self.add(gate))
    }

    fn add(&mut self, gate: Gate) -> usize {
        self.signals.push(output(gate, &self.signals));
        self.gates.push(gate);
        self.signals.len() - 1
    }
}

fn output(Gate([choice, yes, no]): Gate, signals: &[Squares]) -> Squares {
    signals[yes].split(signals[choice]).0.union(signals[no].split(signals[choice]).1)
}

/// A signal that is true on `yes` and false on `no`.
fn existing(signals: &[Squares], yes: Squares, no: Squares) -> Option<usize> {
    let fits = |signal: &Squares| (0..8).all(|i| yes.0[i] & !signal.0[i] | no.0[i] & signal.0[i] == 0);
    // A gate with a constant input is cheaper.
    [FALSE, TRUE].into_iter().chain(0..signals.len()).find(|&signal| fits(&signals[signal]))
}

/// Gates that make such a signal by choosing between two others.
fn choices(signals: &[Squares], yes: Squares, no: Squares) -> impl Iterator<Item = Gate> {
    signals.iter().enumerate().filter_map(move |(choice, &by)| {
        let (yes, no) = (yes.split(by), no.split(by));
        Some(Gate([choice, existing(signals, yes.0, no.0)?, existing(signals, yes.1, no.1)?]))
    })
}

/// A set of 3×3 squares: those on which some signal is true.
#[derive(Clone, Copy, PartialEq, Eq)]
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(gardner_base::testing::seeded(200))]

        #[test]
        fn a_design_computes_its_function(
            cells in 0..512u16,
            counts in 0..1024u16,
            exceptions in prop::collection::vec(0..512u16, 0..6),
        ) {
            let holds = |square: u16| (counts >> (square & cells).count_ones() & 1 == 1) != exceptions.contains(&square);
            let design = Design::new(&Truth::from_fn(holds));
            let mut signals: Vec<Squares> = (0..INPUTS).map(Squares::input).collect();
            for &gate in &design.gates {
                let made = output(gate, &signals);
                // The circuit relies on this, since it has no case for a gate that constants make idle.
                assert!(!signals.contains(&made));
                signals.push(made);
            }
            assert!(signals[design.answer] == Squares::such_that(holds));
        }
    }
}
