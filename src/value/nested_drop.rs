//! Drops values with only a little recursion, since a script can nest them a million deep.

use std::cell::{Cell, RefCell};
use std::mem;

use super::Value;

const DEEPEST: u32 = 48;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    /// What was too deep, left for the outermost drop. The flag saves looking, which is slower.
    static DEFERRED: RefCell<Vec<Value>> = const { RefCell::new(Vec::new()) };
    static ANY_DEFERRED: Cell<bool> = const { Cell::new(false) };
}

/// Releases the values of a container that is being dropped. Those that are left own nothing.
#[inline]
pub(super) fn release_all(values: &mut [Value]) {
    if let Some(first) = values.iter().position(|value| !value.is_plain()) {
        release_nested(&mut values[first..]);
    }
}

#[inline(never)]
fn release_nested(values: &mut [Value]) {
    let depth = DEPTH.get();
    if depth == DEEPEST {
        return defer(values);
    }
    DEPTH.set(depth + 1);
    values.iter_mut().for_each(Value::release);
    if depth == 0 && ANY_DEFERRED.get() {
        while DEFERRED.with_borrow_mut(Vec::pop).is_some() {}
        ANY_DEFERRED.set(false);
    }
    DEPTH.set(depth);
}

#[cold]
fn defer(values: &mut [Value]) {
    let owners = values.iter_mut().filter(|value| !value.is_plain()).map(mem::take);
    // While a thread is ending there is nowhere to leave them, and they are dropped here.
    match DEFERRED.try_with(|deferred| deferred.borrow_mut().extend(owners)) {
        Ok(()) => ANY_DEFERRED.set(true),
        Err(_) => values.iter_mut().for_each(Value::release),
    }
}
