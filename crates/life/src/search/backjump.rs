//! Finds the latest guess that a contradiction depends on, so that the search can skip the guesses after it.
//!
//! Known cells that lie apart are separate small problems. Without this, a dead end in one of them would make the
//! search try every solution of the others.

use super::problem::{Problem, Variable};

/// Why a variable has its value.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    /// It is a decision whose other value is still to be tried.
    Guess,
    /// This constraint forced it.
    Constraint(u32),
    /// Its other value led to a contradiction, together with its [`Reasons::causes`].
    Refutation,
    /// It may depend on everything before it.
    Unknown,
}

pub(super) struct Reasons {
    /// For each variable that has a value.
    pub of: Vec<Reason>,
    /// For each refutation, the earlier variables that it rests on.
    causes: Vec<Vec<Variable>>,
    /// The variables that the present contradiction depends on, as a list and as flags.
    blamed: Vec<Variable>,
    is_blamed: Vec<bool>,
}

impl Reasons {
    pub fn new(variables: usize) -> Reasons {
        Reasons {
            of: vec![Reason::Unknown; variables],
            causes: vec![Vec::new(); variables],
            blamed: Vec::new(),
            is_blamed: vec![false; variables],
        }
    }

    /// Traces a constraint that has failed back along the trail, and gives the length of the trail that is to blame.
    ///
    /// It also tells whether that ends with a guess. If so, it has recorded the causes that refute the guess.
    pub fn trace(&mut self, failed: u32, trail: &[Variable], problem: &Problem<'_>) -> (usize, bool) {
        let Reasons { of, causes, blamed, is_blamed } = self;
        let mut blame = |variables: &[Variable], is_blamed: &mut [bool]| {
            blamed.extend(
                variables.iter().filter(|&&it| !std::mem::replace(&mut is_blamed[it as usize], true)),
            );
        };
        blame(&problem.constraints[failed as usize], is_blamed);
        let last = trail.iter().rposition(|&variable| {
            match of[variable as usize] {
                _ if !is_blamed[variable as usize] => {}
                Reason::Constraint(constraint) => blame(&problem.constraints[constraint as usize], is_blamed),
                Reason::Refutation => blame(&causes[variable as usize], is_blamed),
                Reason::Guess | Reason::Unknown => return true,
            }
            false
        });
        let guess = last.filter(|&last| matches!(of[trail[last] as usize], Reason::Guess));
        if let Some(last) = guess {
            trail[last..].iter().for_each(|&later| is_blamed[later as usize] = false);
            let causes = &mut causes[trail[last] as usize];
            causes.clear();
            causes.extend(blamed.iter().filter(|&&it| is_blamed[it as usize]));
        }
        blamed.drain(..).for_each(|variable| is_blamed[variable as usize] = false);
        (last.map_or(0, |last| last + 1), guess.is_some())
    }
}
