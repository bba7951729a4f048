//! A reference-counted pointer like `Rc`, allocated from the pool and without weak references.
//!
//! Its count is the first word of its block, as a [`Buffer`](super::buffer::Buffer)'s is. So one piece of machine
//! code clones or drops a value of any of the common types.

#![allow(unsafe_code, reason = "`Rc` has neither an allocator parameter nor a stable layout")]

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Deref;
use std::ptr::NonNull;

use super::pool;

pub(super) struct Counted<T>(NonNull<Block<T>>, PhantomData<T>);

#[repr(C)]
struct Block<T> {
    count: Cell<usize>,
    value: T,
}

impl<T> Counted<T> {
    #[inline(always)]
    pub fn new(value: T) -> Counted<T> {
        Counted::with(|| value)
    }

    /// Makes the value in its block. Copying one that has just been written would stall the processor.
    #[inline(always)]
    pub fn with(make: impl FnOnce() -> T) -> Counted<T> {
        const { assert!(align_of::<Block<T>>() <= pool::ALIGNMENT) };
        let block = pool::allocate(size_of::<Block<T>>()).cast();
        // SAFETY: the block is new, and has the size and alignment of this type.
        unsafe { block.write(Block { count: Cell::new(1), value: make() }) };
        Counted(block, PhantomData)
    }

    #[inline(always)]
    fn block(&self) -> &Block<T> {
        // SAFETY: the block lives as long as any pointer counts for it.
        unsafe { self.0.as_ref() }
    }

    /// The number of pointers to the value. Only `Value` may change it, to clone or drop a pointer.
    #[inline(always)]
    pub fn count(&self) -> &Cell<usize> {
        &self.block().count
    }

    /// The value, unless it is shared.
    #[inline(always)]
    pub fn get_mut(&mut self) -> Option<&mut T> {
        if self.count().get() > 1 {
            return None;
        }
        // SAFETY: this is the only pointer, and it stays borrowed.
        Some(unsafe { &mut self.0.as_mut().value })
    }

    /// The value, which is first cloned if it is shared.
    #[inline]
    pub fn make_mut(&mut self) -> &mut T
    where
        T: Clone,
    {
        if self.count().get() > 1 {
            std::hint::cold_path();
            *self = Counted::new(T::clone(self));
        }
        self.get_mut().expect("the value was just cloned")
    }
}

impl<T> Clone for Counted<T> {
    #[inline(always)]
    fn clone(&self) -> Counted<T> {
        self.count().update(|count| count + 1);
        Counted(self.0, PhantomData)
    }
}

impl<T: Default> Default for Counted<T> {
    fn default() -> Counted<T> {
        Counted::new(T::default())
    }
}

impl<T> Deref for Counted<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.block().value
    }
}

impl<T> Drop for Counted<T> {
    #[inline]
    fn drop(&mut self) {
        self.count().update(|count| count - 1);
        if self.count().get() == 0 {
            // SAFETY: this was the last pointer to the block, which came from the pool with this size.
            unsafe {
                self.0.drop_in_place();
                pool::free(self.0.cast(), size_of::<Block<T>>());
            }
        }
    }
}
