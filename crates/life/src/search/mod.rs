//! Finds oscillators and spaceships in a box, by backtracking with constraint propagation, as lifesrc does.
//!
//! A [`Query`] becomes a [`problem`]: a variable for each cell of each generation, and a constraint for each
//! 3×3 square and its successor. The [`solver`] looks up what each constraint implies in a table of
//! [`implications`]. Its tree of decisions is fixed, so the [`parallel`] search always has the same first solution.

mod implications;
mod parallel;
mod problem;
mod query;
mod solver;
#[cfg(test)]
mod tests;

use gardner_base::{Budget, Code, Fault};

use self::problem::Problem;
pub use self::query::Query;
use super::analysis::two_state_truths;
use super::symmetry::Symmetry;
use super::{Builder, Pattern, Rule};

/// The first pattern that answers a query, if there is one, or every pattern if the query asks for all.
pub fn search(query: &Query, rule: &Rule, budget: &Budget) -> Result<Vec<Pattern>, Fault> {
    let refusal =
        |why: &str| Fault::new(Code::Unsupported, format!("`search` does not work under {rule}: {why}"));
    let [truth, _] = two_state_truths("search", rule)?;
    if rule.flashes() {
        return Err(refusal("it has birth on 0"));
    }
    if !Symmetry::of_rule(truth).includes(query.symmetry) {
        return Err(refusal(&format!("the rule does not have the symmetry {}", query.symmetry.name())));
    }
    if !query.is_feasible() {
        return Ok(Vec::new());
    }
    let problem = Problem::new(query, truth, budget)?;
    let to_pattern = |mut alive: Vec<bool>| {
        if !query.all {
            problem.drop_spare_objects(&mut alive, budget)?;
        }
        let mut builder = Builder::new(budget);
        for (x, y) in query.area().squares(1) {
            if alive[problem.variable((x, y), 0) as usize] {
                builder.run(x, y, 1, 1)?;
            }
        }
        builder.finish(rule.clone(), Default::default())
    };
    parallel::solutions(&problem, query.all, budget)?.into_iter().map(to_pattern).collect()
}
