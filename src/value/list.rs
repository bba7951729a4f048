//! Lists, which grow and shrink at either end in constant time on average.

use std::ops::Deref;
use std::rc::Rc;

use gardner_base::Budget;

use super::Value;
use super::nested_drop::drop_all;
use crate::source::Result;

#[derive(Clone, Default)]
pub(crate) struct List(Rc<Items>);

#[derive(Default)]
struct Items {
    /// The items, after `start` unused places that hold `none`.
    buffer: Vec<Value>,
    start: usize,
}

impl List {
    /// Fails unless there is memory for this many more items.
    pub fn reserve(count: u64, budget: &Budget) -> Result<()> {
        Ok(budget.reserve(count.saturating_mul(size_of::<Value>() as u64))?)
    }

    /// The item at an index, which counts from the end if it is negative.
    #[inline(always)]
    pub fn at(&self, index: i64) -> Option<&Value> {
        self.0.buffer.get(self.0.place_of(index)?)
    }

    /// The same, to change it. Like every change, this first copies the items if another value shares them.
    #[inline(always)]
    pub fn at_mut(&mut self, index: i64) -> Option<&mut Value> {
        let items = self.unshared();
        let place = items.place_of(index)?;
        items.buffer.get_mut(place)
    }

    #[inline]
    pub fn items_mut(&mut self) -> &mut [Value] {
        let items = self.unshared();
        &mut items.buffer[items.start..]
    }

    #[inline(always)]
    fn unshared(&mut self) -> &mut Items {
        if Rc::get_mut(&mut self.0).is_none() {
            self.unshare();
        }
        Rc::get_mut(&mut self.0).expect("the items were just copied")
    }

    #[inline(never)]
    fn unshare(&mut self) {
        *self = List::from(self.to_vec());
    }

    /// A vector that ends with the items, and has room for some more.
    #[inline]
    pub fn grow(&mut self, more: usize, budget: &Budget) -> Result<&mut Vec<Value>> {
        if self.0.buffer.capacity() - self.0.buffer.len() < more {
            List::reserve((self.len() + more) as u64, budget)?;
        }
        Ok(&mut self.unshared().buffer)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Value> {
        if self.is_empty() { None } else { self.unshared().buffer.pop() }
    }

    /// Puts an item before a position, moving whichever side is shorter.
    pub fn insert(&mut self, at: usize, item: Value, budget: &Budget) -> Result<()> {
        let length = self.len();
        if at >= length / 2 {
            self.grow(1, budget)?.push(item);
            self.items_mut()[at..].rotate_right(1);
            return Ok(());
        }
        let items = self.unshared();
        if items.start == 0 {
            List::reserve(length as u64, budget)?;
            items.start = length / 2;
            items.buffer.splice(..0, std::iter::repeat_n(Value::None, items.start));
        }
        items.start -= 1;
        items.buffer[items.start] = item;
        self.items_mut()[..=at].rotate_left(1);
        Ok(())
    }

    /// Takes out the item at a position, moving whichever side is shorter.
    pub fn remove(&mut self, at: usize) -> Value {
        let length = self.len();
        let items = self.unshared();
        if at >= length / 2 {
            return items.buffer.remove(items.start + at);
        }
        items.buffer[items.start..][..=at].rotate_right(1);
        let item = std::mem::take(&mut items.buffer[items.start]);
        items.start += 1;
        if items.start > length {
            items.close_gap();
        }
        item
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

    pub fn into_vec(self) -> Vec<Value> {
        match Rc::try_unwrap(self.0) {
            Ok(mut items) => {
                items.close_gap();
                std::mem::take(&mut items.buffer)
            }
            Err(shared) => List(shared).to_vec(),
        }
    }

    pub(super) fn allocation(&self) -> super::Allocation {
        super::Allocation::of(&self.0)
    }
}

impl Items {
    #[inline(always)]
    fn place_of(&self, index: i64) -> Option<usize> {
        if index >= 0 {
            // Both are below 2^63, so the sum fits.
            return usize::try_from(self.start as u64 + index as u64).ok();
        }
        std::hint::cold_path();
        self.buffer
            .len()
            .checked_add_signed(isize::try_from(index).ok()?)
            .filter(|&place| place >= self.start)
    }

    fn close_gap(&mut self) {
        self.buffer.drain(..std::mem::take(&mut self.start));
    }
}

impl Deref for List {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        &self.0.buffer[self.0.start..]
    }
}

impl From<Vec<Value>> for List {
    #[inline]
    fn from(buffer: Vec<Value>) -> List {
        List(Rc::new(Items { buffer, start: 0 }))
    }
}

impl<T: Into<Value>> FromIterator<T> for List {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> List {
        List::from(items.into_iter().map(Into::into).collect::<Vec<Value>>())
    }
}

impl Drop for Items {
    #[inline]
    fn drop(&mut self) {
        drop_all(&mut self.buffer);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(gardner_base::testing::seeded(64))]

        #[test]
        fn a_list_behaves_like_a_vector(steps in prop::collection::vec((0..5u8, 0..40usize), 0..300)) {
            let (budget, mut list, mut model) = (Budget::default(), List::default(), Vec::new());
            for (step, (kind, at)) in (0i64..).zip(steps) {
                let (copy, before) = ((step % 16 == 0).then(|| list.clone()), model.clone());
                let at = if at % 2 == 0 { 0 } else { at % (model.len() + 1) };
                match kind {
                    0..3 => {
                        list.insert(at, step.into(), &budget).unwrap();
                        model.insert(at, Some(step));
                    }
                    3 if at < model.len() => assert_eq!(list.remove(at).to_i64(), model.remove(at)),
                    _ => assert_eq!(list.pop().map(|item| item.to_i64()), model.pop()),
                }
                assert_eq!(list.iter().map(Value::to_i64).collect::<Vec<_>>(), model);
                assert_eq!(list.at(-1).map(Value::to_i64).as_ref(), model.last());
                assert!(list.at(-1 - model.len() as i64).is_none());
                assert!(copy.is_none_or(|copy| copy.into_vec().iter().map(Value::to_i64).eq(before)));
            }
        }
    }
}
