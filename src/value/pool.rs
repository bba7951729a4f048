//! Allocates the small blocks of lists, records, strings and closures.
//!
//! Scripts make and drop these by the million, so each thread keeps freed blocks in a free list for each size.

#![allow(unsafe_code, reason = "this is an allocator")]

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ptr::NonNull;

/// Every block is aligned to this.
pub(super) const ALIGNMENT: usize = 8;

const SIZE_CLASSES: usize = 20;

/// The longest free list. Tests keep few blocks, so that a memory checker sees most of them freed.
const MOST_KEPT: usize = if cfg!(test) { 2 } else { 1 << 14 };

type Link = Option<NonNull<u8>>;

/// Each block starts with the link to the next.
struct FreeList {
    first: Cell<Link>,
    length: Cell<usize>,
}

struct Pool([FreeList; SIZE_CLASSES]);

thread_local! {
    static POOL: Pool =
        const { Pool([const { FreeList { first: Cell::new(None), length: Cell::new(0) } }; SIZE_CLASSES]) };
}

/// Sizes are rounded up to 8 more than a multiple of 16, which `malloc` provides without waste.
#[inline(always)]
fn class_of(size: usize) -> usize {
    (size + 7) / 16
}

#[inline(always)]
fn layout_of(class: usize) -> Layout {
    Layout::from_size_align(16 * class + 8, ALIGNMENT).expect("a block is small")
}

#[inline(always)]
pub(super) fn allocate(size: usize) -> NonNull<u8> {
    let class = class_of(size);
    POOL.try_with(|pool| pool.0.get(class)?.pop()).ok().flatten().unwrap_or_else(|| allocate_new(class))
}

#[inline(never)]
fn allocate_new(class: usize) -> NonNull<u8> {
    // SAFETY: no class has the size zero.
    NonNull::new(unsafe { alloc::alloc(layout_of(class)) })
        .unwrap_or_else(|| alloc::handle_alloc_error(layout_of(class)))
}

/// # Safety
///
/// The block came from [`allocate`] with this size, and is not used again.
#[inline(always)]
pub(super) unsafe fn free(block: NonNull<u8>, size: usize) {
    let class = class_of(size);
    let keep = |pool: &Pool| {
        let list = pool.0.get(class).filter(|list| list.length.get() < MOST_KEPT)?;
        // SAFETY: the block is unused, and has the room and the alignment for a link.
        unsafe { block.cast::<Link>().write(list.first.replace(Some(block))) };
        list.length.update(|length| length + 1);
        Some(())
    };
    if POOL.try_with(keep) != Ok(Some(())) {
        // SAFETY: the block was allocated with this layout.
        unsafe { alloc::dealloc(block.as_ptr(), layout_of(class)) }
    }
}

impl FreeList {
    #[inline(always)]
    fn pop(&self) -> Link {
        let block = self.first.get()?;
        // SAFETY: `free` wrote a link at the start of the block.
        self.first.set(unsafe { block.cast::<Link>().read() });
        self.length.update(|length| length - 1);
        Some(block)
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        for (class, list) in self.0.iter().enumerate() {
            while let Some(block) = list.pop() {
                // SAFETY: the block is unused, and was allocated with the layout of its class.
                unsafe { alloc::dealloc(block.as_ptr(), layout_of(class)) }
            }
        }
    }
}
