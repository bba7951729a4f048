//! Drops values with only a little recursion, since a script can nest them a million deep.

use std::cell::{Cell, RefCell};
use std::mem;

use super::Value;

const DEEPEST: u32 = 48;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    /// What was too deep, left for the outermost drop. The flag saves looking, which is slower.
    static DEFERRED: RefCell<Vec<Vec<Value>>> = const { RefCell::new(Vec::new()) };
    static ANY_DEFERRED: Cell<bool> = const { Cell::new(false) };
}

/// Empties a container that is being dropped.
#[inline]
pub(super) fn drop_all(values: &mut Vec<Value>) {
    if values.iter().all(Value::is_plain) {
        values.drain(..).for_each(mem::forget)
    } else {
        drop_nested(values)
    }
}

fn drop_nested(values: &mut Vec<Value>) {
    let depth = DEPTH.get();
    if depth == DEEPEST {
        // While a thread is ending there is nowhere to leave them, and they are dropped here.
        let _ = DEFERRED.try_with(|deferred| {
            deferred.borrow_mut().push(mem::take(values));
            ANY_DEFERRED.set(true);
        });
        return;
    }
    DEPTH.set(depth + 1);
    values.clear();
    if depth == 0 && ANY_DEFERRED.get() {
        while DEFERRED.with_borrow_mut(Vec::pop).is_some() {}
        ANY_DEFERRED.set(false);
    }
    DEPTH.set(depth);
}
