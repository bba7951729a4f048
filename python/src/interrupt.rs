//! Lets Ctrl-C stop work on Python's main thread.
//!
//! Python's own handler only sets a flag, which nothing reads until the work is over. So during a call, ours stands
//! in for it, and also cancels the budget. Swapping them takes as long as a small call. In a rapid series of calls,
//! it is therefore left to a thread, which does it for any call that it finds under way.

#![allow(unsafe_code, reason = "no crate replaces a signal handler and puts it back")]

use std::ffi::c_int;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, ptr, thread};

use gardner::Budget;

use self::platform::{Action, action, handler, swap};

/// How often the thread looks.
const INTERVAL: Duration = Duration::from_millis(2);

static CURRENT: AtomicPtr<Interrupts> = AtomicPtr::new(ptr::null_mut());

pub struct Interrupts {
    budget: Budget,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The calls under way, one inside another.
    depth: usize,
    /// What our handler stands in for, while it does.
    replaced: Option<Action>,
    has_thread: bool,
    /// Whether a call has started since the thread last looked.
    is_busy: bool,
}

/// Ctrl-C cancels the budget until this is dropped.
pub struct Interruptible(&'static Interrupts);

impl Interrupts {
    /// A signal handler may read the result at any time, so it is never freed.
    pub fn new(budget: Budget) -> &'static Interrupts {
        Box::leak(Box::new(Interrupts { budget, state: Mutex::default() }))
    }

    pub fn allow(&'static self) -> Interruptible {
        let mut state = self.state();
        (state.depth, state.is_busy) = (state.depth + 1, true);
        if !state.has_thread {
            self.stand_in(&mut state);
            state.has_thread = thread::Builder::new().stack_size(1 << 16).spawn(|| self.watch()).is_ok();
        }
        Interruptible(self)
    }

    fn watch(&'static self) {
        loop {
            thread::sleep(INTERVAL);
            let mut state = self.state();
            if state.depth > 0 {
                self.stand_in(&mut state);
            }
            if !mem::take(&mut state.is_busy) {
                state.has_thread = false;
                return;
            }
        }
    }

    fn stand_in(&'static self, state: &mut State) {
        if state.replaced.is_none() {
            CURRENT.store(ptr::from_ref(self).cast_mut(), Relaxed);
            let replaced = swap(action(on_interrupt as *const () as libc::sighandler_t));
            state.replaced = Some(replaced);
            // A program that ignores Ctrl-C, or wants to die of it, goes on doing so.
            if [libc::SIG_IGN, libc::SIG_DFL].contains(&handler(&replaced)) {
                swap(replaced);
            }
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Interruptible {
    fn drop(&mut self) {
        let mut state = self.0.state();
        state.depth -= 1;
        if state.depth == 0 {
            state.replaced.take().map(swap);
        }
    }
}

extern "C" fn on_interrupt(_: c_int) {
    // SAFETY: the pointer is null or comes from a `&'static Interrupts`, and cancelling is one atomic store.
    // Python documents `PyErr_SetInterrupt` as safe in a signal handler, without its lock.
    unsafe {
        CURRENT.load(Relaxed).as_ref().inspect(|interrupts| interrupts.budget.cancel());
        pyo3::ffi::PyErr_SetInterrupt();
    }
}

#[cfg(unix)]
mod platform {
    pub type Action = libc::sigaction;

    pub fn action(handler: libc::sighandler_t) -> Action {
        // SAFETY: a zeroed `sigaction` is valid.
        let mut action: Action = unsafe { std::mem::zeroed() };
        action.sa_sigaction = handler;
        action
    }

    pub fn handler(action: &Action) -> libc::sighandler_t {
        action.sa_sigaction
    }

    pub fn swap(new: Action) -> Action {
        let mut old = new;
        // SAFETY: the action is ours, or one that was in place before.
        unsafe { libc::sigaction(libc::SIGINT, &new, &mut old) };
        old
    }
}

#[cfg(windows)]
mod platform {
    pub type Action = libc::sighandler_t;

    pub fn action(handler: libc::sighandler_t) -> Action {
        handler
    }

    pub fn handler(action: &Action) -> libc::sighandler_t {
        *action
    }

    pub fn swap(new: Action) -> Action {
        // SAFETY: the handler is ours, or one that was in place before.
        unsafe { libc::signal(libc::SIGINT, new) }
    }
}
