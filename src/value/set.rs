//! Sets, which keep their items in the order of insertion.

use gardner_base::Budget;

use super::Value;
use super::compare::Walk;
use super::counted::Counted;
use super::keys::Keys;
use crate::source::Result;

#[derive(Clone, Default)]
pub(crate) struct Set(pub(super) Counted<Keys>);

impl Set {
    pub fn of<'a>(items: impl IntoIterator<Item = &'a Value>, budget: &Budget) -> Result<Set> {
        let mut set = Set::default();
        items.into_iter().try_for_each(|item| set.add(item, budget)).map(|()| set)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Value> {
        self.0.from(0).map(|(_, item)| item)
    }

    /// Fails only for an item that cannot be hashed.
    pub fn contains(&self, item: &Value, budget: &Budget) -> Result<bool> {
        self.contains_within(item, Walk::new(budget))
    }

    #[inline]
    pub(super) fn contains_within(&self, item: &Value, walk: Walk<'_>) -> Result<bool> {
        Ok(self.0.find(item, walk)?.1.is_some())
    }

    pub fn add(&mut self, item: &Value, budget: &Budget) -> Result<()> {
        budget.check()?;
        if let (fingerprint, None) = self.0.find(item, Walk::new(budget))? {
            self.0.make_room(budget)?;
            self.0.make_mut().push(fingerprint, item.clone());
        }
        Ok(())
    }

    /// Says whether the item was there.
    pub fn remove(&mut self, item: &Value, budget: &Budget) -> Result<bool> {
        budget.check()?;
        let (fingerprint, found) = self.0.find(item, Walk::new(budget))?;
        Ok(found.map(|entry| self.0.make_mut().remove(fingerprint, entry, &mut [])).is_some())
    }

    pub fn unite(&mut self, other: &Set, budget: &Budget) -> Result<()> {
        other.iter().try_for_each(|item| self.add(item, budget))
    }

    /// Takes time in proportion to the smaller set, unless this one has to be copied.
    pub fn subtract(&mut self, other: &Set, budget: &Budget) -> Result<()> {
        if other.len() < self.len() {
            return other.iter().try_for_each(|item| self.remove(item, budget).map(drop));
        }
        let mut kept = Set::default();
        for item in self.iter() {
            if !other.contains(item, budget)? {
                kept.add(item, budget)?;
            }
        }
        *self = kept;
        Ok(())
    }

    /// The items in both, in this set's order. Only the smaller set is gone through.
    pub fn intersection(&self, other: &Set, budget: &Budget) -> Result<Set> {
        let (walk, mut common) = (Walk::new(budget), Vec::new());
        let is_smaller = self.len() <= other.len();
        let (small, large) = if is_smaller { (self, other) } else { (other, self) };
        for (entry, item) in small.0.from(0) {
            budget.check()?;
            let (_, found) = large.0.find(item, walk)?;
            common.extend(found.map(|found| if is_smaller { entry } else { found }));
        }
        common.sort_unstable();
        Set::of(common.into_iter().filter_map(|entry| Some(self.0.from(entry).next()?.1)), budget)
    }

    pub fn symmetric_difference(mut self, other: &Set, budget: &Budget) -> Result<Set> {
        for item in other.iter() {
            if !self.remove(item, budget)? {
                self.add(item, budget)?;
            }
        }
        Ok(self)
    }
}
