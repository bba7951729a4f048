//! How running gardner code calls Python: always on the thread that is waiting for it.

use std::cell::RefCell;
use std::sync::mpsc::{self, Sender};

use gardner::frontend::{Frontend, Picture};
use gardner::{Budget, Diagnostic, TestResult};
use pyo3::exceptions::{PyException, PyRuntimeError};
use pyo3::prelude::*;

use crate::convert::Converter;
use crate::failure::{Failure, exception};

/// Work for the thread that is waiting.
pub type Request = Box<dyn FnOnce(&Converter<'_, '_>) + Send>;

#[derive(Default)]
pub struct Link {
    pub budget: RefCell<Budget>,
    /// The thread that is waiting, unless it is this one.
    pub caller: RefCell<Option<Sender<Request>>>,
    pub input: RefCell<Vec<u8>>,
    /// The last exception of a Python function, which a script may catch, and the message that it sees.
    raised: RefCell<Option<(PyErr, String)>>,
    /// An exception that has cancelled the work.
    fatal: RefCell<Option<PyErr>>,
}

impl Link {
    pub fn new(budget: Budget) -> Link {
        Link { budget: budget.into(), ..Link::default() }
    }

    /// Runs a user's Python function. An exception becomes a message, and [`Link::conclude`] turns that back.
    pub fn call<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Converter<'_, '_>) -> PyResult<T> + Send + 'static,
    ) -> Result<T, String> {
        let ended = self.ask(|converter| match work(converter) {
            Ok(result) => Ok(Ok(result)),
            Err(error) if is_catchable(converter.py, &error) => Ok(Err((error.to_string(), error))),
            Err(exit) => Err(exit),
        });
        ended.ok_or("Python has stopped")?.map_err(|(message, error)| {
            self.raised.replace(Some((error, message.clone())));
            message
        })
    }

    /// How some work ended, given what Python raised meanwhile.
    pub fn conclude<T>(&self, ended: Result<T, Diagnostic>) -> Result<T, Failure> {
        match (self.fatal.take(), self.raised.take(), ended) {
            (Some(fatal), ..) => Err(Failure::Python(fatal)),
            (_, Some((error, message)), Err(diagnostic)) if diagnostic.message().ends_with(&message) => {
                Err(Failure::Python(error))
            }
            (.., ended) => Ok(ended?),
        }
    }

    /// Runs Python code. An exception cancels the work, and then no more is run.
    fn ask<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Converter<'_, '_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let ended = match (self.fatal.take(), &*self.caller.borrow()) {
            (Some(fatal), _) => Err(fatal),
            (_, None) => Python::attach(|py| work(&Converter::new(py))),
            (_, Some(caller)) => {
                let (reply, replies) = mpsc::sync_channel(1);
                let _ = caller.send(Box::new(move |converter| drop(reply.send(work(converter)))));
                replies.recv().unwrap_or_else(|_| Err(PyRuntimeError::new_err("the caller has gone")))
            }
        };
        let cancel = |error| {
            self.fatal.replace(Some(error));
            self.budget.borrow().cancel();
        };
        ended.map_err(cancel).ok()
    }

    /// Uses `gardner._screen.current`, and says whether the answer was true.
    fn screen(
        &self,
        work: impl for<'py> FnOnce(Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> + Send + 'static,
    ) -> bool {
        let ask = |converter: &Converter<'_, '_>| {
            work(converter.py.import("gardner._screen")?.getattr("current")?)?.is_truthy()
        };
        self.ask(ask).unwrap_or(false)
    }

    fn write(&self, method: &'static str, text: &str) {
        let text = text.to_owned();
        self.screen(move |screen| screen.call_method1(method, (text,)));
    }

    fn show(&self, kind: &'static str, content: Vec<u8>, text: &str) {
        let text = text.to_owned();
        self.screen(move |screen| screen.call_method1("picture", (kind, content, text)));
    }
}

/// Neither a request to exit nor a limit that an inner call has reached may pass for a function's own failure.
fn is_catchable(py: Python<'_>, error: &PyErr) -> bool {
    let code = error.value(py).getattr("code").and_then(|code| code.extract::<String>());
    error.is_instance_of::<PyException>(py)
        && !matches!(code.as_deref(), Ok("gardner::limit::timeout" | "gardner::limit::memory"))
}

impl Frontend for Link {
    fn print(&self, text: &str) {
        self.write("print", text);
    }

    fn eprint(&self, text: &str) {
        self.write("eprint", text);
    }

    fn warn(&self, warning: &Diagnostic) {
        let warning = warning.clone();
        self.screen(move |screen| screen.call_method1("warn", (exception(screen.py(), &warning)?,)));
    }

    fn input(&self) -> Vec<u8> {
        self.input.take()
    }

    fn echo_follows(&self) {
        self.screen(|screen| screen.call_method0("echo_follows"));
    }

    fn wants_pictures(&self) -> bool {
        self.screen(|screen| screen.call_method0("shows_pictures"))
    }

    fn embeds(&self) -> bool {
        self.wants_pictures()
    }

    fn picture(&self, picture: Picture<'_>) {
        self.show("image/svg+xml", picture.svg.into(), picture.text);
    }

    fn embed(&self, kind: &'static str, content: Vec<u8>, text: &str) {
        self.show(kind, content, text);
    }

    fn test_ended(&self, result: &TestResult) {
        let result = result.clone();
        self.screen(move |screen| {
            let error = result.error().filter(|_| !result.passed());
            let error = error.map(|error| exception(screen.py(), error)).transpose()?;
            screen.call_method1("test_ended", (result.passed(), result.summary(), error))
        });
    }
}
