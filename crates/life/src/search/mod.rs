//! Finds oscillators and spaceships in a box, by backtracking with constraint propagation, as lifesrc does.
//!
//! A [`Query`] becomes a `problem`: a variable for each cell of each generation, and a constraint for each
//! 3×3 square and its successor. The `solver` looks up what each constraint implies in a table of
//! `implications`. Its tree of decisions is fixed, so the `parallel` search always has the same first solution.

mod backjump;
mod implications;
mod parallel;
mod problem;
mod query;
mod solver;
mod symmetry;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use gardner_base::{Budget, Code, Fault};

use self::problem::Problem;
pub use self::query::{Query, Wanted};
use self::solver::Path;
pub use self::symmetry::SearchSymmetry;
use super::analysis::{needs_apgcodes, two_state_truths};
use super::symmetry::Symmetry;
use super::{Builder, Pattern, Rule};

/// The patterns that answer a query, and the fault that ended the search early, if one did.
///
/// The order does not depend on the number of threads. A search for one pattern that ends early gives none.
pub fn search(query: &Query, rule: &Rule, budget: &Budget) -> Result<(Vec<Pattern>, Option<Fault>), Fault> {
    let refusal =
        |why: &str| Fault::new(Code::Unsupported, format!("`search` does not work under {rule}: {why}"));
    let [truth, _] = two_state_truths("search", rule)?;
    if rule.flashes() {
        return Err(refusal("it has birth on 0"));
    }
    if !Symmetry::of_rule(truth).includes(query.symmetry.of_rule()) {
        return Err(refusal(&format!(
            "the rule does not have the symmetry {}",
            query.symmetry.of_rule().name()
        )));
    }
    if query.wanted == Wanted::Distinct {
        needs_apgcodes("distinct: true", rule)?;
    }
    if !query.is_feasible() {
        return Ok((Vec::new(), None));
    }
    let (problem, found) = (Problem::new(query, truth, budget)?, Mutex::new(Found::default()));
    let report = |path: Path, mut alive: Vec<bool>| {
        if query.wanted == Wanted::One {
            problem.drop_spare_objects(&mut alive, budget)?;
        }
        let mut builder = Builder::new(budget);
        for (x, y) in query.area().squares(1) {
            if alive[problem.variable((x, y), 0) as usize] {
                builder.run(x, y, 1, 1)?;
            }
        }
        let pattern = builder.finish(rule.clone(), Default::default())?;
        let code = (query.wanted == Wanted::Distinct).then(|| pattern.apgcode(budget)).transpose()?;
        found.lock().unwrap_or_else(PoisonError::into_inner).add(path, pattern, code);
        Ok(())
    };
    let fault = parallel::solve(&problem, query.wanted != Wanted::One, &report, budget).err();
    let count = if query.wanted == Wanted::One { fault.is_none().into() } else { usize::MAX };
    let Found { patterns, .. } = found.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok((patterns.into_values().take(count).collect(), fault))
}

/// The solutions so far, in the order of the search tree.
#[derive(Default)]
struct Found {
    patterns: BTreeMap<Path, Pattern>,
    /// The earliest solution with each apgcode, if only those are kept.
    earliest: HashMap<String, Path>,
}

impl Found {
    fn add(&mut self, path: Path, pattern: Pattern, code: Option<String>) {
        if let Some(code) = code {
            if self.earliest.get(&code).is_some_and(|earlier| *earlier < path) {
                return;
            } else if let Some(later) = self.earliest.insert(code, path.clone()) {
                self.patterns.remove(&later);
            }
        }
        self.patterns.insert(path, pattern);
    }
}
