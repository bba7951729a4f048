//! New patterns from old. Each keeps the generation, and refuses to move a cell off a bounded grid.

use std::sync::Arc;

use dashu_int::IBig;
use gardner_base::{Budget, Code, Fault, Stop};

use super::{Edits, Parts, Pattern, Storage};
use crate::{Bounds, Combine, Orientation, Rule};

impl Pattern {
    pub(super) fn with_cells(&self, cells: Storage) -> Result<Pattern, Fault> {
        Pattern::new(self.rule().clone(), self.generation().clone(), cells).on_grid()
    }

    /// The cells of another pattern, moved, with this one's rule and generation. They must suit the rule.
    pub(crate) fn with_cells_of(&self, other: &Pattern, (dx, dy): &(IBig, IBig)) -> Pattern {
        Pattern::new(self.rule().clone(), self.generation().clone(), other.storage().shift(dx, dy))
    }

    /// The pattern moved right and down.
    pub fn shift(&self, dx: &IBig, dy: &IBig, budget: &Budget) -> Result<Pattern, Fault> {
        budget.check()?;
        Ok(self.with_cells(self.storage().shift(dx, dy))?.with_comments_of(self))
    }

    /// Moves the top left of the bounds to (0, 0).
    pub fn normalize(&self, budget: &Budget) -> Result<Pattern, Fault> {
        budget.check()?;
        Ok(self.with_cells(self.storage().normalize())?.with_comments_of(self))
    }

    /// Turns or reflects about the cell (0, 0).
    pub fn orient(&self, orientation: Orientation, budget: &Budget) -> Result<Pattern, Fault> {
        Ok(self.with_cells(self.storage().orient(orientation, budget)?)?.with_comments_of(self))
    }

    /// The different rotations and reflections, normalized, in the order of [`Orientation::ALL`].
    pub fn orientations(&self, budget: &Budget) -> Result<Vec<Pattern>, Fault> {
        let mut different = Vec::new();
        for orientation in Orientation::ALL {
            let turned = self.with_cells(self.storage().orient(orientation, budget)?.normalize())?;
            if !different.contains(&turned) {
                different.push(turned);
            }
        }
        Ok(different)
    }

    /// One normalized form for all eight orientations: at least as wide as it is tall, and of those the
    /// one whose cells come earliest, row by row.
    pub fn canonical(&self, budget: &Budget) -> Result<Pattern, Fault> {
        let Some(Bounds { width, height, .. }) = self.bounds() else { return Ok(self.clone()) };
        let lies_down = |turn: &Orientation| if turn.transpose { height >= width } else { width >= height };
        let mut best: Option<Storage> = None;
        for orientation in Orientation::ALL.into_iter().filter(lies_down) {
            let turned = self.storage().orient(orientation, budget)?.normalize();
            match &best {
                Some(best) if turned.compare(best, budget)?.is_ge() => {}
                _ => best = Some(turned),
            }
        }
        self.with_cells(best.expect("half of the orientations lie down"))
    }

    /// The cells inside a rectangle, where they stand.
    pub fn crop(&self, to: &Bounds, budget: &Budget) -> Result<Pattern, Fault> {
        self.with_cells(self.around(to, budget)?.crop(to, budget)?)
    }

    /// Cells that agree with the pattern's inside a rectangle. A small one does not need every edit merged.
    fn around(&self, area: &Bounds, budget: &Budget) -> Result<Storage, Stop> {
        match &self.0.edits {
            Some(edits) => edits.around(&self.0.base, area, budget),
            None => Ok(self.0.base.clone()),
        }
    }

    /// The same cells under another rule. From `LifeHistory` to two states, only the odd states live.
    pub fn under(&self, rule: Rule, budget: &Budget) -> Result<Pattern, Fault> {
        let forgets = self.rule().is_history() && rule.states() == 2;
        let cells = if forgets { self.storage().odd_states(budget)? } else { self.storage().clone() };
        Pattern::new(rule, self.generation().clone(), cells).with_comments_of(self).checked()
    }

    /// Combines two patterns cell by cell. The result has the generation of the first.
    ///
    /// They must have the same rule, unless one is empty.
    pub fn combine(&self, other: &Pattern, how: Combine, budget: &Budget) -> Result<Pattern, Fault> {
        let rule = self.common_rule(other)?;
        if rule != self.rule() {
            // Under a flashing background, the generation says what the cells mean.
            let generation = if rule.flashes() { other.generation() } else { self.generation() };
            return Pattern::empty(rule.clone())
                .with_generation(generation.clone())
                .combine(other, how, budget);
        }
        // Where one pattern alone leaves nothing, only its part near the other matters.
        let relevant = |pattern: &Pattern, is_kept_alone: bool, partner: &Pattern| {
            let is_mostly_lost = !is_kept_alone && pattern.population() > partner.population();
            match is_mostly_lost.then(|| partner.bounds()).flatten() {
                Some(area) => pattern.around(&area, budget),
                None => Ok(pattern.storage().clone()),
            }
        };
        let ours = relevant(self, how.keep(1, 0) == 1, other)?;
        self.with_cells(ours.combine(&relevant(other, how.keep(0, 1) == 1, self)?, how, budget)?)
    }

    /// Like [`Pattern::combine`], but in time that follows the size of `other`, if this pattern has no clones.
    ///
    /// After an error the pattern is unchanged.
    pub fn combine_in_place(&mut self, other: &Pattern, how: Combine, budget: &Budget) -> Result<(), Fault> {
        // An intersection is no larger than `other`, so a series of them is cheap as it is.
        if how != Combine::Intersection
            && self.rule() == other.rule()
            && let Storage::Flat { x, y, flat } = other.storage()
            && let Some(Parts { base, edits, comments, .. }) = Arc::get_mut(&mut self.0)
            && Edits::are_worthwhile(base, edits.as_deref(), flat)
        {
            if let Some(merged) = edits.as_mut().and_then(|edits| edits.take_merged()) {
                (*base, *edits) = (merged, None);
            }
            let edits = edits.get_or_insert_with(|| Box::new(Edits::new(base)));
            edits.combine(base, flat, (x, y), how, budget)?;
            *comments = None;
            return Ok(());
        }
        *self = self.combine(other, how, budget)?;
        Ok(())
    }

    /// Whether every cell of `other` is here too, in the same state.
    pub fn contains(&self, other: &Pattern, budget: &Budget) -> Result<bool, Fault> {
        Ok(self.combine(other, Combine::Intersection, budget)?.storage() == other.storage())
    }

    /// The rule of a combination. An empty pattern yields to any other, and of two empty ones Life yields.
    pub(crate) fn common_rule<'a>(&'a self, other: &'a Pattern) -> Result<&'a Rule, Fault> {
        let (ours, theirs) = (self.rule(), other.rule());
        if ours == theirs || other.is_empty() && !(self.is_empty() && *ours == Rule::life()) {
            return Ok(ours);
        } else if self.is_empty() {
            return Ok(theirs);
        }
        let message = format!("these patterns have different rules, {ours} and {theirs}");
        Err(Fault::new(Code::DifferentRules, message)
            .help("`under(q, rule(p))` puts the pattern q under the rule of p"))
    }
}
