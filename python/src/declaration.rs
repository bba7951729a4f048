//! The built-ins' declarations, from which Python makes its functions, methods and type stubs.

use gardner::{Value, bindings};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::convert::Converter;
use crate::local;

/// A built-in. See [`bindings::Declaration`].
#[pyclass(frozen, get_all, module = "gardner._native")]
pub struct Declaration {
    name: &'static str,
    topic: &'static str,
    doc: String,
    parameters: Vec<Parameter>,
    returns: &'static str,
}

/// One of its parameters. See [`bindings::Parameter`].
#[pyclass(frozen, get_all, module = "gardner._native")]
#[derive(Clone)]
pub struct Parameter {
    name: &'static str,
    types: Vec<&'static str>,
    default: Option<&'static str>,
    is_required: bool,
    is_named: bool,
}

#[pyfunction]
pub fn declarations() -> Vec<Declaration> {
    let parameter = |bindings::Parameter { name, types, default, is_required, is_named }| Parameter {
        name,
        types: types.to_vec(),
        default,
        is_required,
        is_named,
    };
    let declaration = |bindings::Declaration { name, topic, doc, parameters, returns }| Declaration {
        name,
        topic,
        doc,
        parameters: parameters.into_iter().map(parameter).collect(),
        returns,
    };
    bindings::declarations().map(declaration).collect()
}

#[pymethods]
impl Declaration {
    fn call<'py>(
        &self,
        positional: &Bound<'py, PyTuple>,
        named: &Bound<'py, PyDict>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let converter = Converter::new(positional.py());
        let arguments = converter.arguments(positional, Some(named))?;
        local::call(
            &converter,
            self.name,
            |_| Ok(Value::builtin(self.name).expect("it is declared")),
            arguments,
        )
    }
}
