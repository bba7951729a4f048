//! Takes a pattern any number of generations on.

use dashu_int::UBig;

use super::Pattern;
use crate::budget::Stop;
use crate::{Budget, Fault};

impl Pattern {
    pub(crate) fn evolve(&self, generations: &UBig, budget: &Budget) -> Result<Pattern, Fault> {
        let steps = u64::try_from(generations).map_err(|_| Stop::Time)?;
        if let Some(pattern) = self.evolve_tiny(steps) {
            return Ok(pattern);
        }
        let mut field = self.field(budget)?.ok_or(Stop::Memory)?;
        field.run(steps, budget)?;
        Ok(self.after(&field, generations, budget)?)
    }
}
