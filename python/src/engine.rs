//! A session, and the functions that have passed between it and Python.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};
use std::sync::Arc;

use gardner::{Diagnostic, Session, Value, bindings};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::convert::{Arguments, Callable, Data};
use crate::link::Link;

pub struct Engine {
    pub session: Session,
    pub values: Rc<Values>,
}

/// Converts between [`Data`] and one session's values.
pub struct Values {
    pub link: Rc<Link>,
    /// The functions that Python holds, by number.
    lent: RefCell<HashMap<u64, Value>>,
    last_number: Cell<u64>,
}

impl Engine {
    pub fn new(link: Rc<Link>) -> Engine {
        let session = bindings::session(link.clone()).with_budget(link.budget.borrow().clone());
        Engine {
            session,
            values: Rc::new(Values { link, lent: RefCell::default(), last_number: Cell::new(0) }),
        }
    }

    pub fn call(&mut self, function: &Value, arguments: Arguments) -> Result<Data, Diagnostic> {
        let positional = arguments.positional.into_iter().map(|argument| self.values.value(argument));
        let positional = positional.collect::<Result<Vec<_>, _>>()?;
        let (names, named): (Vec<_>, Vec<_>) = arguments.named.into_iter().unzip();
        let named =
            names.iter().zip(named).map(|(name, argument)| Ok((&**name, self.values.value(argument)?)));
        let named = named.collect::<Result<Vec<_>, Diagnostic>>()?;
        self.values.data(&self.session.call(function, &positional, &named)?)
    }
}

impl Values {
    pub fn value(self: &Rc<Self>, data: Data) -> Result<Value, Diagnostic> {
        data.into_value(&self.link.budget.borrow(), &mut |callable| match callable {
            Callable::Script(number) => self.lent.borrow().get(&number).cloned().unwrap_or(().into()),
            Callable::Python(function) => {
                let (values, function) = (Rc::downgrade(self), Arc::new(function));
                Value::function("python", move |arguments| call_python(&values, &function, arguments))
            }
        })
    }

    pub fn data(&self, value: &Value) -> Result<Data, Diagnostic> {
        Data::of(value, &self.link.budget.borrow(), &mut |function| {
            self.last_number.set(self.last_number.get() + 1);
            self.lent.borrow_mut().insert(self.last_number.get(), function);
            Callable::Script(self.last_number.get())
        })
    }

    /// Frees a function that Python no longer holds.
    pub fn forget(&self, number: u64) {
        self.lent.borrow_mut().remove(&number);
    }
}

fn call_python(
    values: &Weak<Values>,
    function: &Arc<Py<PyAny>>,
    arguments: &[Value],
) -> Result<Value, String> {
    let (values, function) = (values.upgrade().ok_or("its session has ended")?, Arc::clone(function));
    let arguments = arguments.iter().map(|argument| values.data(argument)).collect::<Result<Vec<_>, _>>();
    let arguments = arguments.map_err(|error| error.to_string())?;
    let result = values.link.call(move |converter| {
        let arguments = arguments.into_iter().map(|argument| converter.python(argument));
        let arguments = PyTuple::new(converter.py, arguments.collect::<PyResult<Vec<_>>>()?)?;
        converter.data(&function.bind(converter.py).call1(arguments)?)
    })?;
    values.value(result).map_err(|error| error.to_string())
}
