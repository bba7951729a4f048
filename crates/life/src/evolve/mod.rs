//! Runs a pattern for any number of generations, with whichever engine is fastest for it.
//!
//! All engines give the same cells.

mod cycle;
mod progress;
mod scheduler;
#[cfg(test)]
mod tests;

use dashu_int::UBig;
use gardner_base::{Budget, Fault};

use self::progress::RunProgress;
use super::Pattern;
use super::hashlife::Universe;

impl Pattern {
    /// The pattern so many generations on.
    pub fn evolve(&self, generations: &UBig, budget: &Budget) -> Result<Pattern, Fault> {
        if let Some(evolved) = u64::try_from(generations).ok().and_then(|few| self.evolve_tiny(few)) {
            return Ok(evolved);
        }
        // On a bounded grid, a rule of long range may give birth in empty space.
        if generations.is_zero() || self.is_empty() && !self.rule().grid().is_bounded() {
            return Ok(self.with_generation(self.generation() + generations));
        }
        let progress = RunProgress::new(generations, budget);
        if Universe::supports(self.rule()) {
            scheduler::run(self, progress)
        } else {
            cycle::run(self, progress)
        }
    }
}
