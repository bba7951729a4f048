//! An isotropic rule as the set of its transitions, such as `B3a` and `S2e`.

use std::sync::LazyLock;

use gardner_base::Fault;

use super::hensel::{self, Conditions, Isotropic};
use super::square::Neighbourhood;
use super::{Rule, bad_rule, state_count};
use crate::grid::Grid;
use crate::kernel::Truth;

/// A set of the 102 isotropic transitions. Bits 0 to 50 are `B0`, `B1c`, … `B8`, and the next 51 are `S0` to `S8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transitions(pub u128);

/// The number of arrangements of eight neighbours, up to rotation and reflection.
const ARRANGEMENTS: usize = 51;

/// For each 3×3 square, the number of its transition.
static NUMBERS: LazyLock<[u8; 512]> = LazyLock::new(|| {
    let mut numbers = [0; 512];
    for (number, arrangement) in hensel::arrangements().enumerate() {
        for square in arrangement.squares() {
            numbers[usize::from(square)] = number as u8;
            numbers[usize::from(square | Truth::CENTRE)] = (number + ARRANGEMENTS) as u8;
        }
    }
    numbers
});

impl Transitions {
    /// Every birth and every survival.
    pub const ALL: Transitions = Transitions((1 << (2 * ARRANGEMENTS)) - 1);

    /// The one transition that applies to a square, which is indexed as for `Truth`.
    pub fn of_square(square: u16) -> Transitions {
        Transitions(1 << NUMBERS[usize::from(square)])
    }

    /// Reads `B3a`, or a shorthand for several transitions such as `B3` or `S2-i`.
    pub fn named(name: &str) -> Result<Transitions, Fault> {
        let is_one_count = matches!(name.as_bytes(), [b'B' | b'b' | b'S' | b's', b'0'..=b'9', letters @ ..]
            if letters.iter().all(|letter| b"-aceijknqrtwyz".contains(&letter.to_ascii_lowercase())));
        if !is_one_count {
            return Err(bad_rule(format!("`{}` is not a transition", name.escape_debug())).help(
                "a transition is `B` or `S`, a count and a letter, such as `B3a`; 0 and 8 have no letter",
            ));
        }
        Ok(format!("{name}/").parse::<Rule>()?.transitions().expect("B/S notation is isotropic"))
    }

    /// The names of the transitions, births first.
    pub fn names(self) -> impl Iterator<Item = String> {
        let all = ['B', 'S'].into_iter().flat_map(|half| hensel::arrangements().map(move |it| (half, it)));
        let chosen = all.enumerate().filter(move |(number, _)| self.0 >> number & 1 == 1);
        chosen.map(|(_, (half, arrangement))| format!("{half}{arrangement}"))
    }

    /// The rule with these transitions, on the unbounded plane. More than two states make it a Generations rule.
    pub fn rule(self, states: u32) -> Result<Rule, Fault> {
        let half = |first: usize| {
            let chosen =
                (first..).zip(hensel::arrangements()).filter(|(number, _)| self.0 >> number & 1 == 1);
            chosen.map(|(_, arrangement)| arrangement).collect::<Conditions>()
        };
        let states = Some(state_count(states)?).filter(|&states| states > 2);
        let rule =
            Isotropic { birth: half(0), survival: half(ARRANGEMENTS), around: Neighbourhood::Moore, states };
        Ok(Rule::new(rule.compile()?, Grid::PLANE))
    }
}

impl Rule {
    /// The transitions of the rule as it was written, if it is isotropic and has range 1.
    pub fn transitions(&self) -> Option<Transitions> {
        let truth = self.0.automaton.written_truth()?;
        let mut outcomes = [0; 2];
        for square in 0..512 {
            outcomes[usize::from(truth.get(square))] |= Transitions::of_square(square).0;
        }
        let [dead, alive] = outcomes;
        (dead == Transitions::ALL.0 & !alive).then_some(Transitions(alive))
    }
}
