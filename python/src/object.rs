//! The base class of boards, timelines, patterns, rules and figures. `gardner._values` has the rest.

use gardner::bindings;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyType};

use crate::local;

#[pyclass(frozen, subclass, eq, hash, module = "gardner._native")]
#[derive(PartialEq, Hash)]
pub struct Object(pub bindings::Object);

impl Object {
    /// The object as an instance of the class for its type.
    pub fn into_class(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        static CLASSES: PyOnceLock<foldhash::HashMap<String, Py<PyType>>> = PyOnceLock::new();
        let classes =
            CLASSES.get_or_try_init(py, || py.import("gardner._values")?.getattr("CLASSES")?.extract())?;
        classes[self.0.kind()].bind(py).call1((self,))
    }
}

#[pymethods]
impl Object {
    #[new]
    #[classmethod]
    #[pyo3(signature = (plain=None, /))]
    fn new(class: &Bound<'_, PyType>, plain: Option<&Bound<'_, PyAny>>) -> PyResult<Object> {
        match plain.and_then(|plain| plain.cast_exact::<Object>().ok()) {
            Some(plain) => Ok(Object(plain.get().0.clone())),
            None => {
                let name = class.name()?.to_string();
                let maker = if name == "Figure" { "plot".to_owned() } else { name.to_lowercase() };
                Err(PyTypeError::new_err(format!("a {name} is made by a function such as `gardner.{maker}`")))
            }
        }
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Option<String>> {
        local::run(py, |local| self.0.svg(&local.budget()))
    }

    fn _repr_html_(&self) -> Option<String> {
        self.0.html()
    }

    fn _file(&self, py: Python<'_>) -> PyResult<Option<String>> {
        local::run(py, |local| self.0.file(&local.budget()))
    }

    fn _states<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        Ok(PyByteArray::new(py, &local::run(py, |local| self.0.states(&local.budget()))?))
    }
}

/// The rule that has this spelling and this file, whatever files this machine has.
#[pyfunction]
pub fn restore_rule<'py>(py: Python<'py>, spelling: &str, file: Option<&str>) -> PyResult<Bound<'py, PyAny>> {
    Object(local::run(py, |local| bindings::Object::rule(spelling, file, &local.budget()))?).into_class(py)
}
