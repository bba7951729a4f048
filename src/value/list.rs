//! Lists, which grow and shrink at either end in constant time on average.
//!
//! A long list of numbers or booleans may be packed. Indexing, assigning, `push`, `pop` and iterating keep it so.
//! Anything that needs its items as a slice unpacks it, for all of its holders.

use std::cell::Cell;
use std::ops::Deref;

use gardner_base::Budget;

use super::buffer::{Buffer, MAX_CAPACITY, Unique};
use super::packed::Packed;
use super::{Value, copies};
use crate::source::Result;

/// The shortest list that is packed when it is made by repeating an item.
const PACKED_REPEAT: usize = 1 << 10;

/// The shortest list that is packed when it has to grow. Tests pack short ones too.
const PACKED_GROWTH: usize = if cfg!(test) { 3 } else { 1 << 15 };

#[derive(Clone)]
pub(crate) struct List(Buffer<Packing>);

/// The items of a packed list, whose buffer then has no capacity.
#[derive(Default)]
pub(crate) struct Packing(Cell<Option<Box<Packed>>>);

impl Packing {
    #[inline(always)]
    fn read<T>(&self, read: impl FnOnce(&Packed) -> Option<T>) -> Option<T> {
        let packed = self.0.take()?;
        let result = read(&packed);
        std::mem::forget(self.0.replace(Some(packed)));
        result
    }

    fn copy(&self) -> Packing {
        let copy = self.read(|packed| {
            copies::note(packed.bytes());
            Some(Box::new(packed.clone()))
        });
        Packing(Cell::new(copy))
    }
}

impl List {
    /// Fails unless there is memory for this many more items.
    pub fn reserve(count: u64, budget: &Budget) -> Result<()> {
        let fits = count <= MAX_CAPACITY as u64 / 2;
        Ok(budget.reserve(if fits { count * size_of::<Value>() as u64 } else { u64::MAX })?)
    }

    /// Moves some values into a new list, and leaves `none` in their place.
    #[inline]
    pub fn taking(items: &mut [Value]) -> List {
        List(Buffer::taking(Packing::default(), items))
    }

    pub fn copy_of(items: &[Value]) -> List {
        let mut buffer = Buffer::with_capacity(Packing::default(), items.len());
        buffer.get_mut().expect("the buffer is new").extend(items.iter().cloned());
        List(buffer)
    }

    pub fn repeat(item: &Value, count: usize) -> List {
        let packed = (count >= PACKED_REPEAT).then(|| Packed::repeat(item, count)).flatten();
        packed.map_or_else(|| std::iter::repeat_n(item.clone(), count).collect(), List::from_packed)
    }

    fn from_packed(packed: Packed) -> List {
        List(Buffer::with_capacity(Packing(Cell::new(Some(Box::new(packed)))), 0))
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        match self.0.len() {
            0 => self.0.head().read(|packed| Some(packed.len())).unwrap_or(0),
            length => length,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The items that are stored as values. A packed list has none.
    #[inline(always)]
    pub fn unpacked_items(&self) -> &[Value] {
        &self.0
    }

    /// The same to change them, unless the list is shared.
    #[inline(always)]
    pub fn unshared_items(&mut self) -> Option<&mut [Value]> {
        self.0.get_mut().map(Unique::values)
    }

    /// The item at a position, if the list is packed.
    #[inline(always)]
    pub fn packed_item(&self, position: usize) -> Option<Value> {
        self.0.head().read(|packed| packed.get(position))
    }

    /// Replaces an item, if the list is packed, is not shared, and has items of this kind.
    #[inline(always)]
    pub fn set_packed_item(&mut self, position: usize, item: &Value) -> Option<()> {
        self.0.get_mut()?.head().0.get_mut().as_mut()?.set(position, item)
    }

    #[inline(always)]
    pub fn item(&self, position: usize) -> Option<Value> {
        match self.0.get(position) {
            Some(item) => Some(item.clone()),
            None => self.packed_item(position),
        }
    }

    /// The position that an index means, if there is one. A negative index counts from the end.
    #[inline(always)]
    pub fn position(&self, index: i64) -> Option<usize> {
        let from_start = if index < 0 { index + self.len() as i64 } else { index };
        usize::try_from(from_start).ok().filter(|&position| position < self.len())
    }

    /// Replaces the item at a position. Like every change, this first copies the list if it is shared.
    #[inline]
    pub fn set_item(&mut self, position: usize, item: Value) {
        let packing = &mut self.0.make_mut(0, Packing::copy);
        if packing.head().0.get_mut().as_mut().and_then(|packed| packed.set(position, &item)).is_none() {
            self.items_mut()[position].set(item);
        }
    }

    #[inline]
    pub fn items_mut(&mut self) -> &mut [Value] {
        self.unshared(0).values()
    }

    #[inline(always)]
    fn unshared(&mut self, more: usize) -> Unique<'_, Packing> {
        self.unpack();
        self.0.make_mut(more, |_| Packing::default())
    }

    #[inline(always)]
    fn unpack(&self) {
        if self.0.is_empty()
            && let Some(packed) = self.0.head().0.take()
        {
            std::hint::cold_path();
            self.0.fill(packed.unpack());
        }
    }

    /// Access for adding items at the end, if there is memory for so many.
    #[inline]
    pub fn grow(&mut self, more: usize, budget: &Budget) -> Result<Unique<'_, Packing>> {
        if self.0.spare() < more {
            List::reserve((self.len() + more) as u64, budget)?;
        }
        Ok(self.unshared(more))
    }

    /// Access for adding an item, if that needs neither a copy nor more memory.
    #[inline(always)]
    pub fn with_room(&mut self) -> Option<Unique<'_, Packing>> {
        if self.0.spare() > 0 { self.0.get_mut() } else { None }
    }

    /// Moves an item to the end of the list. After an error it is still where it was.
    pub fn push(&mut self, item: &mut Value, budget: &Budget) -> Result<()> {
        let is_full = self.0.head().read(|packed| Some(packed.is_full())).unwrap_or(self.0.spare() == 0);
        if is_full {
            List::reserve(self.len() as u64 + 1, budget)?;
            // A queue would soon be unpacked again.
            let is_worth_packing = self.0.len() >= PACKED_GROWTH && self.0.spare_in_front() == 0;
            if let Some(packed) = is_worth_packing.then(|| Packed::of(&self.0)).flatten() {
                copies::note(if self.count().get() > 1 { packed.bytes() } else { 0 });
                *self = List::from_packed(packed);
            }
        }
        // A packed list's buffer must stay without capacity.
        let packing = &mut self.0.make_mut(usize::from(!self.0.is_empty()), Packing::copy);
        if packing.head().0.get_mut().as_mut().and_then(|packed| packed.push(item)).is_none() {
            self.unshared(1).push(std::mem::take(item));
        }
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Value> {
        let mut items = self.0.make_mut(0, Packing::copy);
        items.pop().or_else(|| items.head().0.get_mut().as_mut()?.pop())
    }

    /// Puts an item before a position, moving whichever side is shorter.
    pub fn insert(&mut self, at: usize, item: Value, budget: &Budget) -> Result<()> {
        if at >= self.len() / 2 {
            self.grow(1, budget)?.push(item);
            self.items_mut()[at..].rotate_right(1);
            return Ok(());
        }
        if self.0.spare_in_front() == 0 {
            List::reserve(self.len() as u64, budget)?;
        }
        self.unshared(1).push_front(item);
        self.items_mut()[..=at].rotate_left(1);
        Ok(())
    }

    /// Takes out the item at a position, moving whichever side is shorter.
    pub fn remove(&mut self, at: usize) -> Value {
        let removed = if at >= self.len() / 2 {
            self.items_mut()[at..].rotate_left(1);
            self.pop()
        } else {
            self.items_mut()[..=at].rotate_right(1);
            self.unshared(0).pop_front()
        };
        removed.expect("the position is in the list")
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
        if let Some(items) = self.0.head().read(|packed| Some(packed.unpack())) {
            return items;
        }
        match self.0.get_mut() {
            Some(items) => items.take_all(),
            None => self.0.to_vec(),
        }
    }

    #[inline(always)]
    pub(super) fn count(&self) -> &Cell<usize> {
        self.0.count()
    }
}

impl Default for List {
    fn default() -> List {
        List::taking(&mut [])
    }
}

impl Deref for List {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        self.unpack();
        &self.0
    }
}

impl From<Vec<Value>> for List {
    #[inline]
    fn from(items: Vec<Value>) -> List {
        List(Buffer::from_vec(Packing::default(), items))
    }
}

impl<T: Into<Value>> FromIterator<T> for List {
    #[inline]
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> List {
        let items = items.into_iter();
        let mut buffer = Buffer::with_capacity(Packing::default(), items.size_hint().0);
        let mut unique = buffer.get_mut().expect("the buffer is new");
        items.for_each(|item| unique.push(item.into()));
        List(buffer)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn briefs(list: &List) -> Vec<String> {
        (0..list.len()).map(|position| list.item(position).unwrap().brief()).collect()
    }

    proptest! {
        #![proptest_config(gardner_base::testing::seeded(128))]

        #[test]
        fn a_list_behaves_like_a_vector(
            kind in 0..4usize,
            steps in prop::collection::vec((0..12u8, 0..40usize), 0..200),
        ) {
            let values = |n: usize| [n.into(), n.is_multiple_of(3).into(), (n as f64).into(), Value::from([n])];
            let value = |n: usize| values(n)[kind].clone();
            let mut list = Packed::repeat(&value(0), 3).map_or_else(List::default, List::from_packed);
            let (budget, mut model) = (Budget::default(), briefs(&list));
            for (step, (action, at)) in steps.into_iter().enumerate() {
                let (copy, before) = ((step % 5 == 0).then(|| list.clone()), model.clone());
                let at = if at % 2 == 0 { 0 } else { at % (model.len() + 1) };
                let item = if step % 7 == 6 { "other".into() } else { value(step) };
                match action {
                    0..3 if step > 9 => {
                        model.insert(at, item.brief());
                        list.insert(at, item, &budget).unwrap();
                    }
                    3..6 if step > 9 && at < model.len() => assert_eq!(list.remove(at).brief(), model.remove(at)),
                    6 if step > 9 => list = list.into_vec().into(),
                    0..8 if at < model.len() => {
                        model[at] = item.brief();
                        list.set_item(at, item);
                    }
                    0..11 => {
                        model.push(item.brief());
                        list.push(&mut { item }, &budget).unwrap();
                    }
                    _ => assert_eq!(list.pop().map(|item| item.brief()), model.pop()),
                }
                assert_eq!(briefs(&list), model);
                assert_eq!(list.position(-1), model.len().checked_sub(1));
                assert_eq!(list.position(-1 - model.len() as i64), None);
                assert!(copy.is_none_or(|copy| copy.iter().map(Value::brief).eq(before)));
            }
        }
    }

    #[test]
    fn a_long_list_of_integers_is_packed_as_it_grows() {
        let (mut list, length) = (List::default(), 100);
        (0..length).for_each(|number| list.push(&mut number.into(), &Budget::default()).unwrap());
        assert_eq!(list.packed_item(7).unwrap().to_i64(), Some(7));
        assert!(list.iter().map(Value::to_i64).eq((0..length as i64).map(Some)));
    }
}
