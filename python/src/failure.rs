//! Diagnostics as Python's exceptions.

use gardner::{Diagnostic, frontend};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// The width of a diagnostic in a notebook.
const COLUMNS: usize = 100;

/// Why a call failed.
pub enum Failure {
    Diagnostic(Diagnostic),
    /// Python code that gardner called has raised this.
    Python(PyErr),
}

impl Failure {
    /// Makes this the cause of an exception that a signal has raised.
    pub fn behind(self, py: Python<'_>, interruption: PyErr) -> PyErr {
        if let Failure::Diagnostic(diagnostic) = self {
            interruption.set_cause(py, Some(error(py, &diagnostic)));
        }
        interruption
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Failure {
        Failure::Diagnostic(diagnostic)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> PyErr {
        Python::attach(|py| match failure {
            Failure::Python(raised) => raised,
            Failure::Diagnostic(ref diagnostic) if diagnostic.code() == "gardner::limit::interrupted" => {
                failure.behind(py, PyKeyboardInterrupt::new_err(()))
            }
            Failure::Diagnostic(diagnostic) => error(py, &diagnostic),
        })
    }
}

fn error(py: Python<'_>, diagnostic: &Diagnostic) -> PyErr {
    exception(py, diagnostic).map_or_else(|failed| failed, PyErr::from_value)
}

/// Replaces advice about the command's options.
fn with_pythons_help(diagnostic: Diagnostic) -> Diagnostic {
    let helps = [
        ("`--timeout`", "in Python, `set_limits` and `Session` take a `timeout` in seconds"),
        ("`--max-memory`", "in Python, `set_limits` and `Session` take a `max_memory` in bytes"),
        ("`--sandbox`", "if you trust it, use a `Session` without `sandbox=True`"),
        ("whose host", "if you trust it, use a `Session` with `allow_run=True`"),
    ];
    match helps.iter().find(|(option, _)| diagnostic.advice().is_some_and(|help| help.contains(option))) {
        Some((_, help)) => frontend::with_help(diagnostic, help),
        None => diagnostic,
    }
}

/// A `gardner.Error` or a `gardner.ScriptWarning`.
pub fn exception<'py>(py: Python<'py>, diagnostic: &Diagnostic) -> PyResult<Bound<'py, PyAny>> {
    let diagnostic = &with_pythons_help(diagnostic.clone());
    let label = |label: &gardner::Label| {
        let fields = PyDict::new(py);
        fields.set_item("file", label.file())?;
        fields.set_item("line", label.line())?;
        fields.set_item("column", label.column())?;
        fields.set_item("text", label.text())?;
        fields.set_item("label", label.message())?;
        Ok(fields)
    };
    let labels = diagnostic.labels().iter().map(label).collect::<PyResult<Vec<_>>>()?;
    let texts = (diagnostic.render(), frontend::draw(diagnostic, COLUMNS));
    let class = if diagnostic.is_warning() { "ScriptWarning" } else { "Error" };
    let arguments = (diagnostic.code(), diagnostic.message(), labels, diagnostic.advice(), texts);
    py.import("gardner._errors")?.call_method1(class, arguments)
}
