//! Handles signals, and ends the process when work that should stop does not.
//!
//! Signal handlers only set a flag. One thread polls that flag and the budgets, and never blocks on output.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{process, thread};

use gardner_base::{Budget, Stop};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use super::console::Console;
use super::terminal;
use crate::host::{self, in_background, lock};

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// How long stopped work has to return. A few steps cannot poll their budget, such as the `gcd` of two integers
/// with millions of digits, or a write to a pipe that nobody empties.
const GRACE: Duration = Duration::from_millis(700);

/// The same for a test. It is longer, since overrunning it loses the results of other tests.
pub(super) const TEST_GRACE: Duration = Duration::from_secs(3);

/// Work that takes this much more memory after it was stopped for taking too much gets no further grace.
const MEMORY_GRACE: u64 = 128 << 20;

/// How long each step of the clean-up may block.
const CLEANUP_TIME: Duration = Duration::from_millis(200);

/// Clones are the same supervisor.
#[derive(Clone)]
pub(super) struct Supervisor {
    console: Console,
    /// The latest signal, or 0.
    signal: Arc<AtomicUsize>,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    work: Vec<Work>,
    /// In the REPL, a stop ends only the current entry.
    is_interactive: bool,
    interrupted_at: Option<Instant>,
}

struct Work {
    budget: Budget,
    /// The limits that end the process if the work overruns them by more than `grace`.
    limits: &'static [Stop],
    grace: Duration,
    /// When the budget was first seen to have stopped, and the memory in use then.
    stopped: Option<(Instant, u64)>,
}

impl Supervisor {
    pub fn start(console: &Console) -> Supervisor {
        let supervisor =
            Supervisor { console: console.clone(), signal: Arc::default(), state: Arc::default() };
        let polling = supervisor.clone();
        let poll = move || {
            loop {
                thread::sleep(POLL_INTERVAL);
                polling.poll();
            }
        };
        // Without the thread or a handler, a signal has its default effect.
        if in_background(poll).is_ok() {
            for signal in handled_signals() {
                let _ = flag::register_usize(signal, Arc::clone(&supervisor.signal), signal as usize);
            }
        }
        // With a handler, a write past `ulimit -f` fails like any other, instead of killing the process.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        supervisor
    }

    /// Makes Ctrl-C cancel a budget, and ends the process if the work overruns a limit for too long.
    pub fn supervise(&self, budget: &Budget) {
        self.add(budget, &[Stop::Time, Stop::Memory], GRACE);
    }

    /// The same for tests, whose runner deals with an overrun of the time limit itself.
    pub fn supervise_tests(&self, budget: &Budget) {
        self.add(budget, &[Stop::Memory], TEST_GRACE);
    }

    fn add(&self, budget: &Budget, limits: &'static [Stop], grace: Duration) {
        lock(&self.state).work.push(Work { budget: budget.clone(), limits, grace, stopped: None });
    }

    /// From now on, Ctrl-C and the limits never end the process.
    pub fn make_interactive(&self) {
        lock(&self.state).is_interactive = true;
    }

    /// Call this last. It dies of any signal that has arrived, or of SIGINT if the work was interrupted.
    pub fn finish(&self, was_interrupted: bool) {
        let state = lock(&self.state);
        match self.signal.load(Ordering::SeqCst) as i32 {
            0 | SIGINT if state.is_interactive => {}
            0 if !was_interrupted && state.interrupted_at.is_none() => {}
            0 => self.die_of(SIGINT),
            signal => self.die_of(signal),
        }
        // A test's thread may still be running.
        host::end_programs();
        host::abandon_writes();
    }

    fn poll(&self) {
        let mut state = lock(&self.state);
        match self.signal.swap(0, Ordering::SeqCst) as i32 {
            0 => {}
            SIGINT if state.is_interactive => _ = state.cancel_running(),
            SIGINT => _ = state.interrupted_at.get_or_insert_with(Instant::now),
            signal => self.die_of(signal),
        }
        if state.is_interactive {
            return;
        }
        if let Some(time) = state.interrupted_at {
            if time.elapsed() > GRACE || !state.cancel_running() && time.elapsed() > GRACE / 4 {
                self.report(Stop::Cancelled);
                self.die_of(SIGINT);
            }
        } else if let Some(stop) = state.work.iter_mut().find_map(Work::overdue) {
            self.report(stop);
            self.clean_up();
            process::exit(super::FAILURE.into());
        }
    }

    fn report(&self, stop: Stop) {
        let console = self.console.clone();
        attempt(move || console.report_at_once(&stop.into()));
    }

    fn clean_up(&self) {
        attempt(host::end_programs);
        attempt(host::abandon_writes);
        attempt(terminal::restore);
    }

    /// A shell only ends a loop for Ctrl-C if the command dies of the signal. An exit status of 130 is not enough.
    fn die_of(&self, signal: i32) -> ! {
        let console = self.console.clone();
        attempt(move || drop(console.flush()));
        self.clean_up();
        #[cfg(unix)]
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        process::exit(128 + signal)
    }
}

impl State {
    /// Cancels the work that is under way, and says whether there is any.
    fn cancel_running(&self) -> bool {
        self.work.iter().filter(|work| work.budget.cancel_if_watched()).count() > 0
    }
}

impl Work {
    /// The stop that this work has ignored for too long, if any.
    fn overdue(&mut self) -> Option<Stop> {
        let Some(stop) = self.budget.stop().filter(|stop| self.limits.contains(stop)) else {
            self.stopped = None;
            return None;
        };
        let in_use = self.budget.memory_in_use();
        let (time, memory) = *self.stopped.get_or_insert((Instant::now(), in_use));
        let is_growing = stop == Stop::Memory && (in_use > memory + MEMORY_GRACE);
        (time.elapsed() > self.grace || is_growing).then_some(stop)
    }
}

/// Does something that may block for ever, and waits only a short time for it.
fn attempt(step: impl FnOnce() + Send + 'static) {
    let (done, finished) = mpsc::channel();
    let _ = in_background(move || {
        step();
        let _ = done.send(());
    });
    let _ = finished.recv_timeout(CLEANUP_TIME);
}

#[cfg(not(unix))]
fn handled_signals() -> impl Iterator<Item = i32> {
    [SIGINT, SIGTERM].into_iter()
}

/// A signal that the parent has set to be ignored, as `nohup` does, stays ignored.
#[cfg(unix)]
#[allow(unsafe_code, reason = "no crate reads a signal's disposition safely")]
fn handled_signals() -> impl Iterator<Item = i32> {
    use signal_hook::consts::{SIGHUP, SIGQUIT};
    // SAFETY: a zeroed `sigaction` is valid, and without a new action the call only writes to it.
    let is_ignored = |signal| unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    };
    [SIGTERM, SIGHUP, SIGQUIT].into_iter().filter(move |&signal| !is_ignored(signal)).chain([SIGINT])
}
