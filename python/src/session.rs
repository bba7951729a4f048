//! `gardner.Session`, and the functions of its scripts.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use gardner::{Diagnostic, Value};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::convert::{Callable, Converter, Data};
use crate::engine::Engine;
use crate::limits::Limits;
use crate::worker::Worker;

/// Runs scripts one after another, and keeps their variables, which `session[name]` reads and sets.
///
/// `input` and `args` are what the built-ins of those names give, and paths are relative to `folder`. A `sandbox`
/// has no files, and `run` starts programs only with `allow_run`. The limits are as for `set_limits`.
#[pyclass(frozen, mapping, module = "gardner")]
pub struct Session(Worker<Engine>);

#[pymethods]
impl Session {
    #[new]
    #[pyo3(signature = (
        *, input="", args=Vec::new(), folder=None, sandbox=false, allow_run=false,
        timeout=None, max_memory=None, threads=None,
    ))]
    #[allow(clippy::too_many_arguments, reason = "Python passes them by name")]
    fn new(
        input: &str,
        args: Vec<String>,
        folder: Option<PathBuf>,
        sandbox: bool,
        allow_run: bool,
        timeout: Option<f64>,
        max_memory: Option<u64>,
        threads: Option<NonZeroUsize>,
    ) -> PyResult<Session> {
        let input = input.into();
        let make = move |link| {
            let Engine { session, values } = Engine::new(link);
            values.link.input.replace(input);
            let session = folder.into_iter().fold(session.with_args(args), gardner::Session::in_folder);
            let session = if allow_run { session.with_programs() } else { session };
            Engine { session: if sandbox { session.sandboxed() } else { session }, values }
        };
        Ok(Session(Worker::start(Limits::new(timeout, max_memory, threads)?.budget(), make)?))
    }

    /// Runs a script, and gives its last value at the top level. Diagnostics call the script `name`.
    #[pyo3(signature = (source, name="<script>"))]
    fn run<'py>(this: &Bound<'py, Self>, source: String, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let name = name.to_owned();
        ask(this, move |engine| engine.values.data(&engine.session.run(&name, &source)?))
    }

    /// Compiles a script as a function with these parameters, which can be called often with no more parsing.
    #[pyo3(signature = (source, *parameters, name="<script>"))]
    fn compile<'py>(
        this: &Bound<'py, Self>,
        source: String,
        parameters: Vec<String>,
        name: &str,
    ) -> PyResult<Bound<'py, PyAny>> {
        let name = name.to_owned();
        ask(this, move |engine| {
            let parameters: Vec<&str> = parameters.iter().map(String::as_str).collect();
            engine.values.data(&engine.session.compile(&name, &parameters, &source)?)
        })
    }

    fn __getitem__<'py>(this: &Bound<'py, Self>, name: String) -> PyResult<Bound<'py, PyAny>> {
        let (converter, missing) = (Converter::for_session(this), PyKeyError::new_err(name.clone()));
        let get = move |engine: &mut Engine| {
            engine.session.get(&name).map(|it| engine.values.data(&it)).transpose()
        };
        converter.python(this.get().0.run(&converter, get)?.ok_or(missing)?)
    }

    fn __setitem__<'py>(this: &Bound<'py, Self>, name: String, value: &Bound<'py, PyAny>) -> PyResult<()> {
        let converter = Converter::for_session(this);
        let data = converter.data(value)?;
        this.get()
            .0
            .run(&converter, move |engine| engine.values.value(data).map(|it| engine.session.set(&name, it)))
    }

    fn __contains__(&self, py: Python<'_>, name: String) -> PyResult<bool> {
        self.0.run(&Converter::new(py), move |engine| Ok(engine.session.get(&name).is_some()))
    }
}

fn ask<'py>(
    session: &Bound<'py, Session>,
    work: impl FnOnce(&mut Engine) -> Result<Data, Diagnostic> + Send + 'static,
) -> PyResult<Bound<'py, PyAny>> {
    let converter = Converter::for_session(session);
    converter.python(session.get().0.run(&converter, work)?)
}

/// A function of a script. Calling it runs it in its session.
#[pyclass(frozen, module = "gardner")]
pub struct Function {
    session: Py<Session>,
    number: u64,
}

impl Function {
    pub fn new(session: &Bound<'_, Session>, number: u64) -> Function {
        Function { session: session.clone().unbind(), number }
    }

    /// What a session calls it, if it belongs to that session.
    pub fn number_in(&self, session: &Bound<'_, Session>) -> Option<u64> {
        self.session.is(session).then_some(self.number)
    }

    fn value(number: u64, engine: &Engine) -> Result<Value, Diagnostic> {
        engine.values.value(Data::Function(Callable::Script(number)))
    }
}

#[pymethods]
impl Function {
    #[pyo3(signature = (*positional, **named))]
    fn __call__<'py>(
        &self,
        positional: &Bound<'py, PyTuple>,
        named: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (session, number) = (self.session.bind(positional.py()), self.number);
        let arguments = Converter::for_session(session).arguments(positional, named)?;
        ask(session, move |engine| engine.call(&Function::value(number, engine)?, arguments))
    }
}

impl Drop for Function {
    fn drop(&mut self) {
        let number = self.number;
        self.session.get().0.post(move |engine| engine.values.forget(number));
    }
}
