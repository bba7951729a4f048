//! Totalistic rules: those in which only the number of live neighbours matters.

use gardner_base::Fault;

use super::hensel::{Conditions, Isotropic};
use super::square::Neighbourhood;
use super::{Automaton, state_count};
use crate::kernel::Truth;

/// The numbers of live neighbours, not counting the cell itself, at which a cell is born and survives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// The numbers of neighbours with which a cell is born.
    pub birth: Vec<u32>,
    /// The numbers with which it survives.
    pub survival: Vec<u32>,
}

impl Counts {
    /// Conway's counts.
    pub fn life() -> Counts {
        Counts { birth: vec![3], survival: vec![2, 3] }
    }

    /// The counts of a truth table, if it is totalistic over any neighbourhood.
    pub(super) fn of(truth: &Truth) -> Option<Counts> {
        Neighbourhood::ALL.into_iter().find_map(|around| Counts::over(truth, around))
    }

    fn over(truth: &Truth, around: Neighbourhood) -> Option<Counts> {
        let mut outcomes = [[None; 9]; 2];
        for square in 0..512 {
            let alive = usize::from(square & Truth::CENTRE != 0);
            let outcome = &mut outcomes[alive][around.count(square) as usize];
            if *outcome.get_or_insert(truth.get(square)) != truth.get(square) {
                return None;
            }
        }
        let [birth, survival] =
            outcomes.map(|outcomes| (0..9).filter(|&count| outcomes[count as usize] == Some(true)).collect());
        Some(Counts { birth, survival })
    }

    pub(super) fn compile(&self, states: u32) -> Result<Automaton, Fault> {
        let around = Neighbourhood::Moore;
        let conditions = |counts: &[u32]| {
            let mut conditions = Conditions::default();
            counts.iter().try_for_each(|&count| conditions.allow(count, around)).map(|()| conditions)
        };
        let (birth, survival) = (conditions(&self.birth)?, conditions(&self.survival)?);
        let states = Some(state_count(states)?).filter(|&states| states > 2);
        Isotropic { birth, survival, around, states }.compile()
    }
}
