//! Counts the bytes that are copied because a shared value is changed. The machine charges them to a line.

use std::cell::Cell;

/// A smaller copy costs about as much as any other operation.
const SMALLEST: usize = 256;

thread_local! {
    static UNCHARGED: Cell<u64> = const { Cell::new(0) };
}

#[inline]
pub(super) fn note(bytes: usize) {
    if bytes >= SMALLEST {
        UNCHARGED.set(UNCHARGED.get() + bytes as u64);
    }
}

#[inline(always)]
pub(crate) fn any() -> bool {
    UNCHARGED.get() > 0
}

/// The bytes that this thread has copied since it last asked.
pub(crate) fn take() -> u64 {
    UNCHARGED.take()
}
