//! Python's values as gardner's, and back.

use std::cell::Cell;

use dashu_int::IBig;
use gardner::Budget;
use gardner::bindings::{self, deeper, with_stack};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PyRange, PySet, PyString, PyTuple};

use crate::failure::Failure;
use crate::object::Object;
use crate::session::{Function, Session};

/// How many items are converted between two looks at Ctrl-C and at the memory.
const BATCH: usize = 1 << 16;

/// A value on its way to or from an engine.
pub type Data = bindings::Data<Callable>;

pub enum Callable {
    Python(Py<PyAny>),
    /// A function that the engine keeps under this number.
    Script(u64),
}

/// The arguments of a call.
#[derive(Default)]
pub struct Arguments {
    pub positional: Vec<Data>,
    pub named: Vec<(String, Data)>,
}

/// Converts the values of one call.
pub struct Converter<'a, 'py> {
    pub py: Python<'py>,
    /// The session that is being called, if any.
    session: Option<&'a Bound<'py, Session>>,
    items: Cell<usize>,
}

impl<'a, 'py> Converter<'a, 'py> {
    pub fn new(py: Python<'py>) -> Self {
        Converter { py, session: None, items: Cell::new(0) }
    }

    pub fn for_session(session: &'a Bound<'py, Session>) -> Self {
        Converter { session: Some(session), ..Converter::new(session.py()) }
    }

    pub fn arguments(
        &self,
        positional: &Bound<'py, PyTuple>,
        named: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Arguments> {
        let named = named.filter(|named| !named.is_empty()).into_iter().flatten();
        Ok(Arguments {
            positional: positional.iter().map(|argument| self.data(&argument)).collect::<PyResult<_>>()?,
            named: named
                .map(|(name, value)| Ok((name.extract()?, self.data(&value)?)))
                .collect::<PyResult<_>>()?,
        })
    }

    pub fn data(&self, value: &Bound<'py, PyAny>) -> PyResult<Data> {
        self.data_at(value, 0)
    }

    fn data_at(&self, value: &Bound<'py, PyAny>, depth: usize) -> PyResult<Data> {
        let inner = |part: &Bound<'py, PyAny>| {
            self.count_item()?;
            with_stack(|| self.data_at(part, deeper(depth).map_err(Failure::from)?))
        };
        let items = || value.try_iter()?.map(|item| inner(&item?)).collect::<PyResult<Vec<_>>>();
        Ok(if let Ok(object) = value.cast::<Object>() {
            Data::Object(object.get().0.clone())
        } else if value.is_none() {
            Data::None
        } else if let Ok(truth) = value.cast::<PyBool>() {
            Data::Bool(truth.is_true())
        } else if value.is_instance_of::<PyInt>() {
            Data::Int(integer(value)?)
        } else if let Ok(number) = value.cast::<PyFloat>() {
            Data::Float(number.value())
        } else if value.is_instance_of::<PyString>() {
            Data::Text(value.extract()?)
        } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
            Data::List(items()?)
        } else if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
            Data::Set(items()?)
        } else if let Ok(map) = value.cast::<PyDict>() {
            let entry = |(key, value)| Ok((inner(&key)?, inner(&value)?));
            Data::Map(map.copy()?.into_iter().map(entry).collect::<PyResult<_>>()?)
        } else if value.is_instance_of::<PyRange>() && value.getattr("step")?.eq(1)? {
            Data::Range(Box::new([integer(&value.getattr("start")?)?, integer(&value.getattr("stop")?)?]))
        } else if value.is_instance_of::<PyRange>() {
            reserve(value.len().unwrap_or(usize::MAX))?;
            Data::List(items()?)
        } else if value.is_callable() {
            Data::Function(self.callable(value))
        } else if value.hasattr("__fspath__")? {
            inner(&value.call_method0("__fspath__")?)?
        } else if value.hasattr("tolist")? {
            // NumPy's arrays and numbers.
            inner(&value.call_method0("tolist")?)?
        } else {
            let advice =
                if value.hasattr("__iter__")? { "; `list(…)` makes a list of its items" } else { "" };
            let kind = value.get_type().name()?;
            return Err(PyTypeError::new_err(format!("gardner has no value like a `{kind}`{advice}")));
        })
    }

    fn callable(&self, function: &Bound<'py, PyAny>) -> Callable {
        let own = function.cast::<Function>().ok().zip(self.session);
        own.and_then(|(function, session)| function.get().number_in(session))
            .map_or_else(|| Callable::Python(function.clone().unbind()), Callable::Script)
    }

    pub fn python(&self, data: Data) -> PyResult<Bound<'py, PyAny>> {
        self.python_as(data, false)
    }

    /// A key, or an item of a set, must be hashable.
    fn python_as(&self, data: Data, is_key: bool) -> PyResult<Bound<'py, PyAny>> {
        let py = self.py;
        self.count_item()?;
        let inner = |part, is_key| with_stack(|| self.python_as(part, is_key));
        let each = |items: Vec<Data>, is_key| {
            items.into_iter().map(|item| inner(item, is_key)).collect::<PyResult<Vec<_>>>()
        };
        match data {
            Data::None => Ok(py.None().into_bound(py)),
            Data::Bool(truth) => truth.into_bound_py_any(py),
            Data::Int(number) => python_integer(py, &number),
            Data::Float(number) => number.into_bound_py_any(py),
            Data::Text(text) => text.into_bound_py_any(py),
            Data::List(items) if is_key => Ok(PyTuple::new(py, each(items, true)?)?.into_any()),
            Data::List(items) => Ok(PyList::new(py, each(items, false)?)?.into_any()),
            Data::Set(items) => {
                let items = each(items, true)?;
                match is_key {
                    true => whole(PyFrozenSet::new(py, &items)?.into_any(), items.len()),
                    false => whole(PySet::new(py, &items)?.into_any(), items.len()),
                }
            }
            Data::Map(_) if is_key => {
                Err(PyTypeError::new_err("Python cannot hold a map as a key or in a set; return a list"))
            }
            Data::Map(entries) => {
                let (map, length) = (PyDict::new(py), entries.len());
                for (key, value) in entries {
                    map.set_item(inner(key, true)?, inner(value, false)?)?;
                }
                whole(map.into_any(), length)
            }
            Data::Range(ends) => {
                py.get_type::<PyRange>().call1((python_integer(py, &ends[0])?, python_integer(py, &ends[1])?))
            }
            Data::Object(object) => Object(object).into_class(py),
            Data::Function(Callable::Script(number)) if let Some(session) = self.session => {
                Function::new(session, number).into_bound_py_any(py)
            }
            Data::Function(_) => Err(PyTypeError::new_err("only a `Session` can give a function to Python")),
        }
    }

    /// Lists that share their parts can stand for more items than there is time or memory for.
    fn count_item(&self) -> PyResult<()> {
        self.items.set(self.items.get() + 1);
        if self.items.get().is_multiple_of(BATCH) {
            self.py.check_signals().and(reserve(BATCH))
        } else {
            Ok(())
        }
    }
}

fn reserve(items: usize) -> PyResult<()> {
    let bytes = items.saturating_mul(size_of::<Data>());
    Ok(Budget::default().reserve(bytes as u64).map_err(|stop| Failure::Diagnostic(stop.into()))?)
}

/// Fails if Python has merged two keys.
fn whole(container: Bound<'_, PyAny>, length: usize) -> PyResult<Bound<'_, PyAny>> {
    match container.len()? == length {
        true => Ok(container),
        false => Err(PyTypeError::new_err("Python cannot tell `true` from 1, or `false` from 0, as keys")),
    }
}

/// Large integers go through hexadecimal, which takes linear time and has no limit on its digits.
fn integer(number: &Bound<'_, PyAny>) -> PyResult<IBig> {
    number.extract::<i64>().map(IBig::from).or_else(|_| {
        let digits: String = number.py().import("builtins")?.call_method1("hex", (number,))?.extract()?;
        let read = IBig::from_str_with_radix_prefix(&digits);
        read.map(|(number, _)| number).map_err(|error| PyTypeError::new_err(error.to_string()))
    })
}

fn python_integer<'py>(py: Python<'py>, number: &IBig) -> PyResult<Bound<'py, PyAny>> {
    match i64::try_from(number) {
        Ok(small) => small.into_bound_py_any(py),
        Err(_) => py.get_type::<PyInt>().call1((format!("{number:x}"), 16)),
    }
}
