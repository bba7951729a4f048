//! New patterns from old. Each keeps the generation, and refuses to move a cell off a bounded grid.

use dashu_int::IBig;

use super::{Cells, Pattern};
use crate::code::Code;
use crate::life::{Bounds, Combine, Orientation, Rule};
use crate::{Budget, Fault};

impl Pattern {
    fn with_cells(&self, cells: Cells) -> Result<Pattern, Fault> {
        Pattern::new(self.rule().clone(), self.generation().clone(), cells).on_grid()
    }

    pub(crate) fn shift(&self, dx: &IBig, dy: &IBig, budget: &Budget) -> Result<Pattern, Fault> {
        budget.check()?;
        self.with_cells(self.0.cells.shift(dx, dy))
    }

    /// Moves the top left of the bounds to (0, 0).
    pub(crate) fn normalize(&self, budget: &Budget) -> Result<Pattern, Fault> {
        budget.check()?;
        self.with_cells(self.0.cells.normalize())
    }

    /// Turns or reflects about the cell (0, 0).
    pub(crate) fn orient(&self, orientation: Orientation, budget: &Budget) -> Result<Pattern, Fault> {
        self.with_cells(self.0.cells.orient(orientation, budget)?)
    }

    /// One normalized form for all eight orientations: at least as wide as it is tall, and of those the
    /// one whose cells come earliest, row by row.
    pub(crate) fn canonical(&self, budget: &Budget) -> Result<Pattern, Fault> {
        let Some(Bounds { width, height, .. }) = self.bounds() else { return Ok(self.clone()) };
        let lies_down = |turn: &Orientation| if turn.transpose { height >= width } else { width >= height };
        let mut best: Option<Cells> = None;
        for orientation in Orientation::ALL.into_iter().filter(lies_down) {
            let turned = self.0.cells.orient(orientation, budget)?.normalize();
            if best
                .as_ref()
                .map_or(Ok(true), |best| turned.compare(best, budget).map(|order| order.is_lt()))?
            {
                best = Some(turned);
            }
        }
        self.with_cells(best.expect("half of the orientations lie down"))
    }

    /// The cells inside a rectangle, where they stand.
    pub(crate) fn crop(&self, to: &Bounds, budget: &Budget) -> Result<Pattern, Fault> {
        self.with_cells(self.0.cells.crop(to, budget)?)
    }

    /// The same cells under another rule. From `LifeHistory` to two states, only the odd states live.
    pub(crate) fn under(&self, rule: Rule, budget: &Budget) -> Result<Pattern, Fault> {
        let forgets = self.rule().is_history() && rule.states() == 2;
        let cells = if forgets { self.0.cells.odd_states(budget)? } else { self.0.cells.clone() };
        Pattern::new(rule, self.generation().clone(), cells).checked()
    }

    pub(crate) fn combine(&self, other: &Pattern, how: Combine, budget: &Budget) -> Result<Pattern, Fault> {
        let (ours, theirs) = (self.rule(), other.rule());
        if ours != theirs {
            let message = format!("these patterns have different rules, {ours} and {theirs}");
            return Err(Fault::new(Code::DifferentRules, message)
                .help("`under(q, rule(p))` puts the pattern q under the rule of p"));
        }
        self.with_cells(self.0.cells.combine(&other.0.cells, how, budget)?)
    }
}
