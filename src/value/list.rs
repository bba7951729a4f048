//! Lists.

use std::ops::Deref;
use std::rc::Rc;

use super::{Value, dismantle, is_container};
use crate::Budget;
use crate::source::Result;

#[derive(Clone, Default)]
pub(crate) struct List(Rc<Items>);

#[derive(Clone, Default)]
struct Items(Vec<Value>);

impl List {
    /// Fails unless there is memory for this many more items.
    pub fn reserve(count: u64, budget: &Budget) -> Result<()> {
        Ok(budget.reserve(count.saturating_mul(size_of::<Value>() as u64))?)
    }

    /// The items, to change them. They are copied first if another value shares them.
    #[inline]
    pub fn items_mut(&mut self) -> &mut Vec<Value> {
        &mut Rc::make_mut(&mut self.0).0
    }

    /// The items, with room for some more.
    #[inline]
    pub fn grow(&mut self, more: usize, budget: &Budget) -> Result<&mut Vec<Value>> {
        if self.0.0.capacity() - self.len() < more {
            List::reserve((self.len() + more) as u64, budget)?;
        }
        Ok(self.items_mut())
    }

    /// Adds to the items of a list that is being built, if there is memory for that.
    #[inline]
    pub fn push_onto(items: &mut Vec<Value>, item: Value, budget: &Budget) -> Result<()> {
        if items.len() == items.capacity() {
            List::reserve(items.len() as u64, budget)?;
        }
        items.push(item);
        Ok(())
    }

    pub fn into_vec(mut self) -> Vec<Value> {
        std::mem::take(self.items_mut())
    }

    pub fn is_same(&self, other: &List) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    /// Hands the items over if nothing else shares them.
    pub(super) fn surrender(&mut self, heir: &mut Vec<Value>) {
        if let Some(Items(items)) = Rc::get_mut(&mut self.0) {
            heir.append(items);
        }
    }
}

impl Deref for List {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        &self.0.0
    }
}

impl From<Vec<Value>> for List {
    fn from(items: Vec<Value>) -> List {
        List(Rc::new(Items(items)))
    }
}

impl<T: Into<Value>> FromIterator<T> for List {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> List {
        List::from(items.into_iter().map(Into::into).collect::<Vec<Value>>())
    }
}

impl Drop for Items {
    fn drop(&mut self) {
        if self.0.iter().any(is_container) {
            dismantle(std::mem::take(&mut self.0));
        }
    }
}
