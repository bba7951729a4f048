//! Runs the module's functions on the thread that calls them, since most take less time than waking another.

use std::cell::RefCell;
use std::hash::{BuildHasher, RandomState};
use std::mem;
use std::num::NonZeroUsize;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use gardner::{Budget, Diagnostic, Session, Value, bindings};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::convert::{Arguments, Converter, Data};
use crate::engine::Engine;
use crate::failure::Failure;
use crate::interrupt::Interrupts;
use crate::limits::{Limits, forget_cancellation};
use crate::link::Link;

static LIMITS: Mutex<Limits> = Mutex::new(Limits::DEFAULT);
/// Counts the times that every budget has had to be made anew.
static VERSION: AtomicU64 = AtomicU64::new(0);

thread_local! {
    static THREAD: RefCell<ThreadState> = RefCell::default();
}

#[derive(Default)]
struct ThreadState {
    /// The [`VERSION`] of the budget.
    version: Option<u64>,
    budget: Budget,
    /// Only the main thread has them.
    interrupts: Option<&'static Interrupts>,
    /// A Python function that a built-in calls may call another, and then needs a second engine.
    #[allow(clippy::vec_box, reason = "an engine is large, and moves at each call")]
    idle: Vec<Box<Local>>,
}

pub struct Local {
    engine: Engine,
    /// Built-ins by name, and expressions by their source.
    functions: HashMap<String, Value>,
    /// The [`VERSION`] of its budget.
    version: Option<u64>,
}

impl ThreadState {
    fn renew_budget(&mut self, is_main: bool) {
        self.version = Some(VERSION.load(Relaxed));
        self.budget = LIMITS.lock().unwrap_or_else(PoisonError::into_inner).budget();
        self.interrupts = is_main.then(|| Interrupts::new(self.budget.clone()));
    }

    fn take_engine(&mut self) -> Box<Local> {
        let mut local = self.idle.pop().unwrap_or_else(|| {
            let engine = Engine::new(Rc::<Link>::default());
            let mut local = Box::new(Local { engine, functions: HashMap::default(), version: None });
            if self.interrupts.is_none() {
                local.reseed();
            }
            local
        });
        if mem::replace(&mut local.version, self.version) != self.version {
            local.engine.values.link.budget.replace(self.budget.clone());
            local.engine.session = mem::take(&mut local.engine.session).with_budget(self.budget.clone());
        }
        local
    }
}

impl Local {
    pub fn budget(&self) -> Budget {
        self.engine.values.link.budget.borrow().clone()
    }

    /// Keeps threads and forked processes from all drawing the same random values.
    fn reseed(&mut self) {
        let seed = Value::from(RandomState::new().hash_one(std::process::id()) as i64);
        let _ = Value::builtin("seed").map(|function| self.engine.session.call(&function, &[seed], &[]));
    }
}

/// Does some work without the interpreter's lock.
pub fn run<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(&mut Local) -> Result<T, Diagnostic> + Send,
) -> PyResult<T> {
    let interruptible = prepare(py)?.map(Interrupts::allow);
    py.check_signals()?;
    let ended = py.detach(|| {
        let mut local = THREAD.with_borrow_mut(ThreadState::take_engine);
        let ended = work(&mut local);
        let ended = local.engine.values.link.conclude(ended);
        THREAD.with_borrow_mut(|thread| thread.idle.push(local));
        ended
    });
    drop(interruptible);
    match (ended, py.check_signals()) {
        (Err(failure), Err(interruption)) => Err(failure.behind(py, interruption)),
        (ended, interrupted) => interrupted.and(ended.map_err(PyErr::from)),
    }
}

/// Makes sure that this thread's budget has the current limits.
fn prepare(py: Python<'_>) -> PyResult<Option<&'static Interrupts>> {
    if THREAD.with_borrow(|thread| thread.version != Some(VERSION.load(Relaxed))) {
        let threading = py.import("threading")?;
        let main = threading.call_method0("main_thread")?.getattr("ident")?;
        let is_main = main.eq(threading.call_method0("get_ident")?)?;
        THREAD.with_borrow_mut(|thread| thread.renew_budget(is_main));
    }
    Ok(THREAD.with_borrow(|thread| {
        forget_cancellation(&thread.budget);
        thread.interrupts
    }))
}

/// Calls the function that is kept under a key, making it if this thread has not used it yet.
fn call<'py>(
    converter: &Converter<'_, 'py>,
    key: &str,
    make: impl FnOnce(&mut Session) -> Result<Value, Diagnostic> + Send,
    arguments: Arguments,
) -> PyResult<Bound<'py, PyAny>> {
    converter.python(run(converter.py, |Local { engine, functions, .. }| {
        let function = match functions.get(key) {
            Some(function) => function,
            None => functions.entry(key.to_owned()).or_insert(make(&mut engine.session)?),
        };
        engine.call(function, arguments)
    })?)
}

/// The built-ins' declarations, from which Python makes its functions, methods and type stubs.
#[pyfunction]
pub fn declarations(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    let data = Data::of(&bindings::declarations(), &Budget::default(), &mut |_| {
        unreachable!("they hold no function")
    });
    Converter::new(py).python(data.map_err(Failure::from)?)
}

/// Calls one of the [`declarations`].
#[pyfunction]
pub fn call_builtin<'py>(
    name: &str,
    positional: &Bound<'py, PyTuple>,
    named: &Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyAny>> {
    let converter = Converter::new(positional.py());
    let arguments = converter.arguments(positional, Some(named))?;
    call(&converter, name, |_| Ok(Value::builtin(name).expect("it is declared")), arguments)
}

/// The value of an expression whose operands are `a`, `b` and `c`.
#[pyfunction]
#[pyo3(signature = (source, *operands))]
pub fn evaluate<'py>(source: &str, operands: &Bound<'py, PyTuple>) -> PyResult<Bound<'py, PyAny>> {
    let (converter, count) = (Converter::new(operands.py()), operands.len().min(3));
    let compile = |session: &mut Session| session.compile("<python>", &["a", "b", "c"][..count], source);
    call(&converter, source, compile, converter.arguments(operands, None)?)
}

/// Limits each later call of a function or method of the module, on every thread.
///
/// `timeout` is in seconds and `max_memory` in bytes, for the whole process. A limit that is left out goes back
/// to its default: no time limit, half of the machine's memory, and all of its cores.
#[pyfunction]
#[pyo3(signature = (*, timeout=None, max_memory=None, threads=None))]
pub fn set_limits(
    timeout: Option<f64>,
    max_memory: Option<u64>,
    threads: Option<NonZeroUsize>,
) -> PyResult<()> {
    *LIMITS.lock().unwrap_or_else(PoisonError::into_inner) = Limits::new(timeout, max_memory, threads)?;
    VERSION.fetch_add(1, Relaxed);
    Ok(())
}

/// A forked process lacks the threads that enforced its parent's limits.
#[pyfunction]
pub fn after_fork() {
    VERSION.fetch_add(1, Relaxed);
    THREAD.with_borrow_mut(|thread| {
        thread.renew_budget(true);
        let mut local = thread.take_engine();
        local.reseed();
        thread.idle.push(local);
    });
}
