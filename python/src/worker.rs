//! A thread that owns an interpreter, whose values cannot leave it, and works for any of Python's threads.

use std::rc::Rc;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use gardner::{Budget, Diagnostic};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::Converter;
use crate::limits::forget_cancellation;
use crate::link::Link;

/// How often a waiting thread lets Python handle signals.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// What a main thread usually has.
const STACK: usize = 8 << 20;

type Job<State> = Box<dyn FnOnce(&mut State, &Link) + Send>;

/// The thread ends when this is dropped.
pub struct Worker<State> {
    jobs: Sender<Job<State>>,
    budget: Budget,
    /// The thread whose turn it is.
    caller: Mutex<Option<ThreadId>>,
    process: u32,
}

struct Turn<'a>(&'a Mutex<Option<ThreadId>>);

impl<State: 'static> Worker<State> {
    pub fn start(budget: Budget, make: impl FnOnce(Rc<Link>) -> State + Send + 'static) -> PyResult<Self> {
        let (jobs, queue) = mpsc::channel::<Job<State>>();
        let own_budget = budget.clone();
        thread::Builder::new().name("gardner".into()).stack_size(STACK).spawn(move || {
            let link = Rc::new(Link::new(own_budget));
            let mut state = make(Rc::clone(&link));
            queue.into_iter().for_each(|job| job(&mut state, &link));
        })?;
        Ok(Worker { jobs, budget, caller: Mutex::new(None), process: std::process::id() })
    }

    /// Queues work that needs no Python, and does not wait for it.
    pub fn post(&self, work: impl FnOnce(&mut State) + Send + 'static) {
        if self.process == std::process::id() {
            let _ = self.jobs.send(Box::new(|state, _| work(state)));
        }
    }

    /// Waits for some work, and meanwhile runs the Python code that it calls. A signal's exception cancels it.
    pub fn run<T: Send + 'static>(
        &self,
        converter: &Converter<'_, '_>,
        work: impl FnOnce(&mut State) -> Result<T, Diagnostic> + Send + 'static,
    ) -> PyResult<T> {
        let py = converter.py;
        let _turn = self.take_turn(py)?;
        forget_cancellation(&self.budget);
        let ((caller, mut requests), (finish, outcome)) = (mpsc::channel(), mpsc::sync_channel(1));
        let _ = self.jobs.send(Box::new(move |state, link| {
            link.caller.replace(Some(caller));
            let _ = finish.send(link.conclude(work(state)));
            link.caller.take();
        }));
        let mut interruption = None;
        loop {
            let requests = &mut requests;
            let received = py.detach(move || requests.recv_timeout(POLL_INTERVAL));
            interruption = py.check_signals().err().or(interruption);
            interruption.as_ref().inspect(|_| self.budget.cancel());
            match received {
                Ok(request) => request(converter),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        let ended = outcome.try_recv().map_err(|_| PyRuntimeError::new_err("this session has crashed"))?;
        match (ended, interruption) {
            (Err(failure), Some(interruption)) => Err(failure.behind(py, interruption)),
            (_, Some(interruption)) => Err(interruption),
            (ended, None) => Ok(ended?),
        }
    }

    fn take_turn(&self, py: Python<'_>) -> PyResult<Turn<'_>> {
        if self.process != std::process::id() {
            return Err(PyRuntimeError::new_err(
                "a session does not survive a fork; make one in each process",
            ));
        }
        let this_thread = thread::current().id();
        loop {
            match &mut *lock(&self.caller) {
                free @ None => break *free = Some(this_thread),
                Some(caller) if *caller == this_thread => {
                    return Err(PyRuntimeError::new_err(
                        "a function that a session has called cannot use it",
                    ));
                }
                Some(_) => {}
            }
            py.detach(|| thread::sleep(POLL_INTERVAL / 20));
            py.check_signals()?;
        }
        Ok(Turn(&self.caller))
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        *lock(self.0) = None;
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
