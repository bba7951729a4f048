//! The storage of lists, maps and closures: a reference-counted, copy-on-write array of values.
//!
//! A short array follows its header in one block. A longer one is the allocation of a `Vec`, so it converts to and
//! from one without a copy. Values can be added and removed at both ends.

#![allow(unsafe_code, reason = "one allocation holds the count, the header and the values")]

use std::cell::Cell;
use std::marker::PhantomData;
use std::mem::{self, ManuallyDrop};
use std::ops::Deref;
use std::ptr::NonNull;
use std::slice;

use super::nested_drop::release_all;
use super::{Value, copies, pool};

/// The largest capacity that is stored in the header's block.
const INLINE: usize = 16;

/// An array with a `head`, which holds whatever else its owner needs.
pub(super) struct Buffer<H>(NonNull<Header<H>>, PhantomData<H>);

/// Sole access to a buffer, to change it.
pub(crate) struct Unique<'a, H>(&'a mut Buffer<H>);

#[repr(C)]
struct Header<H> {
    count: Cell<usize>,
    /// In a cell only for [`Buffer::fill`].
    extent: Cell<Extent>,
    head: H,
}

/// An allocation for `capacity` values. It has `front` unused slots, and then the `len` values at `start`.
#[derive(Clone, Copy)]
struct Extent {
    start: NonNull<Value>,
    len: usize,
    capacity: u32,
    front: u32,
}

/// The most values that a buffer can have room for.
pub(super) const MAX_CAPACITY: usize = u32::MAX as usize;

impl Extent {
    fn of(values: Vec<Value>) -> Extent {
        let mut values = ManuallyDrop::new(values);
        let capacity = u32::try_from(values.capacity()).expect("`List::reserve` refuses more");
        let start = NonNull::new(values.as_mut_ptr()).expect("a vector's pointer is not null");
        Extent { start, len: values.len(), capacity, front: 0 }
    }

    #[inline(always)]
    fn is_inline(&self) -> bool {
        self.capacity as usize <= INLINE
    }

    #[inline(always)]
    fn spare(&self) -> usize {
        (self.capacity - self.front) as usize - self.len
    }

    /// Moves the values to the start of the allocation. Nothing may borrow them.
    #[inline]
    unsafe fn close_gap(&mut self) {
        if self.front > 0 {
            // SAFETY: the allocation starts `front` slots before the values.
            unsafe {
                let first = self.start.sub(mem::take(&mut self.front) as usize);
                mem::replace(&mut self.start, first).copy_to(first, self.len);
            }
        }
    }

    /// Takes over an allocation that is not inline. Nothing may use the extent afterwards.
    unsafe fn into_vec(mut self) -> Vec<Value> {
        // SAFETY: with the gap closed, these are the parts of the vector that `of` took apart.
        unsafe {
            self.close_gap();
            Vec::from_raw_parts(self.start.as_ptr(), self.len, self.capacity as usize)
        }
    }
}

impl<H> Buffer<H> {
    #[inline(always)]
    fn block_size(capacity: usize) -> usize {
        const { assert!(align_of::<Header<H>>() <= pool::ALIGNMENT && align_of::<Value>() <= pool::ALIGNMENT) };
        size_of::<Header<H>>().next_multiple_of(pool::ALIGNMENT)
            + if capacity <= INLINE { capacity * size_of::<Value>() } else { 0 }
    }

    #[inline(always)]
    fn inline(head: H, capacity: usize) -> Buffer<H> {
        assert!(capacity <= INLINE);
        let block = pool::allocate(Self::block_size(capacity));
        // SAFETY: the block is new, with room for the header and then for the values.
        unsafe {
            let start = block.add(Self::block_size(0)).cast();
            let extent = Cell::new(Extent { start, len: 0, capacity: capacity as u32, front: 0 });
            block.cast().write(Header { count: Cell::new(1), extent, head });
        }
        Buffer(block.cast(), PhantomData)
    }

    #[inline(always)]
    pub fn with_capacity(head: H, capacity: usize) -> Buffer<H> {
        if capacity <= INLINE {
            Self::inline(head, capacity)
        } else {
            Self::from_vec(head, Vec::with_capacity(capacity))
        }
    }

    #[inline(never)]
    pub fn from_vec(head: H, mut values: Vec<Value>) -> Buffer<H> {
        if values.capacity() <= INLINE {
            return Buffer::taking(head, &mut values);
        }
        let buffer = Buffer::inline(head, 0);
        buffer.fill(values);
        buffer
    }

    /// Moves some values into a new buffer, and leaves `none` in their place.
    #[inline(always)]
    pub fn taking(head: H, values: &mut [Value]) -> Buffer<H> {
        let mut buffer = Buffer::with_capacity(head, values.len());
        Unique(&mut buffer).write(values.iter_mut().map(mem::take));
        buffer
    }

    /// Gives values to a buffer that has no capacity. It may be shared, since there is nothing in it to borrow.
    pub fn fill(&self, mut values: Vec<Value>) {
        assert_eq!(self.extent().capacity, 0);
        values.reserve_exact((INLINE + 1).saturating_sub(values.len()));
        self.header().extent.set(Extent::of(values));
    }

    #[inline(always)]
    fn header(&self) -> &Header<H> {
        // SAFETY: the block lives as long as any buffer counts for it.
        unsafe { self.0.as_ref() }
    }

    #[inline(always)]
    fn extent(&self) -> Extent {
        self.header().extent.get()
    }

    /// The number of holders. Only `Value` may change it, to clone or drop one.
    #[inline(always)]
    pub fn count(&self) -> &Cell<usize> {
        &self.header().count
    }

    #[inline(always)]
    pub fn head(&self) -> &H {
        &self.header().head
    }

    /// How many values can be pushed without moving any.
    #[inline(always)]
    pub fn spare(&self) -> usize {
        self.extent().spare()
    }

    /// How many values can be put at the front without moving any.
    pub fn spare_in_front(&self) -> usize {
        self.extent().front as usize
    }

    /// Sole access, unless the buffer is shared.
    #[inline(always)]
    pub fn get_mut(&mut self) -> Option<Unique<'_, H>> {
        (self.count().get() == 1).then_some(Unique(self))
    }

    /// Sole access. A shared buffer is first copied, with room for `more` values and with a new head.
    #[inline(always)]
    pub fn make_mut(&mut self, more: usize, head: impl FnOnce(&H) -> H) -> Unique<'_, H> {
        if self.count().get() > 1 {
            self.unshare(more, head);
        }
        Unique(self)
    }

    #[inline(never)]
    fn unshare(&mut self, more: usize, head: impl FnOnce(&H) -> H) {
        copies::note(size_of_val(&**self));
        let mut copy = Buffer::with_capacity(head(self.head()), self.len() + more);
        Unique(&mut copy).write(self.iter().cloned());
        *self = copy;
    }

    #[inline(never)]
    fn free(&mut self) {
        let extent = self.extent();
        release_all(Unique(self).values());
        // SAFETY: this was the last holder, and the values that are left own nothing.
        unsafe {
            if !extent.is_inline() {
                drop(Extent { len: 0, ..extent }.into_vec());
            }
            self.0.drop_in_place();
            pool::free(self.0.cast(), Self::block_size(extent.capacity as usize));
        }
    }
}

impl<'a, H> Unique<'a, H> {
    #[inline(always)]
    fn header(&mut self) -> &mut Header<H> {
        // SAFETY: nothing else holds the block.
        unsafe { self.0.0.as_mut() }
    }

    #[inline(always)]
    fn extent(&mut self) -> &mut Extent {
        self.header().extent.get_mut()
    }

    #[inline(always)]
    pub(super) fn head(&mut self) -> &mut H {
        &mut self.header().head
    }

    #[inline(always)]
    pub(super) fn values(self) -> &'a mut [Value] {
        let Extent { start, len, .. } = self.0.extent();
        // SAFETY: these values are initialised, and nothing else holds them.
        unsafe { slice::from_raw_parts_mut(start.as_ptr(), len) }
    }

    /// The head and the values together.
    pub(super) fn parts(&mut self) -> (&mut H, &mut [Value]) {
        let Extent { start, len, .. } = self.0.extent();
        // SAFETY: as for `values`, which lie outside the header.
        (self.head(), unsafe { slice::from_raw_parts_mut(start.as_ptr(), len) })
    }

    /// Appends values, as far as there is room.
    #[inline(always)]
    fn write(&mut self, values: impl Iterator<Item = Value>) {
        let extent = self.extent();
        let (start, mut len) = (extent.start, extent.len);
        for value in values.take(extent.spare()) {
            // SAFETY: this is a spare slot.
            unsafe { start.add(len).write(value) };
            len += 1;
        }
        extent.len = len;
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        self.reserve(1);
        let extent = self.extent();
        // SAFETY: the slot after the values was just reserved.
        unsafe { extent.start.add(extent.len).write(value) };
        extent.len += 1;
    }

    #[inline]
    pub fn extend(&mut self, values: impl IntoIterator<Item = Value, IntoIter: ExactSizeIterator>) {
        let values = values.into_iter();
        self.reserve(values.len());
        self.write(values);
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Value> {
        let extent = self.extent();
        extent.len = extent.len.checked_sub(1)?;
        // SAFETY: this was the last value, and its slot is now spare.
        Some(unsafe { extent.start.add(extent.len).read() })
    }

    pub(super) fn push_front(&mut self, value: Value) {
        if self.extent().front == 0 {
            let gap = self.0.len() / 2 + 1;
            self.reserve(gap);
            let extent = self.extent();
            // SAFETY: `gap` slots after the values were just reserved.
            unsafe {
                extent.start.copy_to(extent.start.add(gap), extent.len);
                extent.start = extent.start.add(gap);
            }
            extent.front = gap as u32;
        }
        let extent = self.extent();
        // SAFETY: there is an unused slot before the values.
        unsafe {
            extent.start = extent.start.sub(1);
            extent.start.write(value);
        }
        (extent.front, extent.len) = (extent.front - 1, extent.len + 1);
    }

    pub(super) fn pop_front(&mut self) -> Option<Value> {
        let extent = self.extent();
        (extent.len, extent.front) = (extent.len.checked_sub(1)?, extent.front + 1);
        // SAFETY: this was the first value, and its slot is now unused.
        unsafe {
            extent.start = extent.start.add(1);
            Some(extent.start.sub(1).read())
        }
    }

    #[inline(always)]
    fn reserve(&mut self, more: usize) {
        if self.0.spare() < more {
            self.grow(more);
        }
    }

    #[inline(never)]
    fn grow(&mut self, more: usize) {
        let mut extent = self.0.extent();
        if extent.front as usize >= extent.len + more {
            // SAFETY: nothing else holds the values.
            return unsafe { self.extent().close_gap() };
        }
        let capacity = (extent.len + more).max(extent.len.saturating_mul(2).clamp(4, MAX_CAPACITY));
        assert!(capacity <= MAX_CAPACITY, "`List::reserve` refuses more");
        // SAFETY: the values and the head each move once, and what held them is not used again.
        unsafe {
            if extent.is_inline() {
                let block = self.0.0;
                let mut larger = Buffer::with_capacity((&raw const (*block.as_ptr()).head).read(), capacity);
                Unique(&mut larger).write((0..extent.len).map(|index| extent.start.add(index).read()));
                mem::forget(mem::replace(self.0, larger));
                pool::free(block.cast(), Buffer::<H>::block_size(extent.capacity as usize));
            } else {
                let mut values = extent.into_vec();
                values.reserve_exact(capacity - values.len());
                extent = Extent::of(values);
                *self.extent() = extent;
            }
        }
    }

    /// Takes all the values out.
    pub(super) fn take_all(mut self) -> Vec<Value> {
        let extent = self.extent();
        if extent.is_inline() {
            let values = Unique(self.0).values().iter_mut().map(mem::take).collect();
            self.extent().len = 0;
            return values;
        }
        let empty = Extent { start: NonNull::dangling(), len: 0, capacity: 0, front: 0 };
        // SAFETY: the header no longer refers to the allocation.
        unsafe { mem::replace(extent, empty).into_vec() }
    }
}

impl<H> Clone for Buffer<H> {
    #[inline(always)]
    fn clone(&self) -> Buffer<H> {
        self.count().update(|count| count + 1);
        Buffer(self.0, PhantomData)
    }
}

impl<H> Deref for Buffer<H> {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        let Extent { start, len, .. } = self.extent();
        // SAFETY: these values are initialised, and only a sole holder changes them.
        unsafe { slice::from_raw_parts(start.as_ptr(), len) }
    }
}

impl<H> Drop for Buffer<H> {
    #[inline(always)]
    fn drop(&mut self) {
        match self.count().get() {
            1 => self.free(),
            count => self.count().set(count - 1),
        }
    }
}
