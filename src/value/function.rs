//! Functions as values.

use std::rc::Rc;

use super::{Value, dismantle};

/// A built-in, or compiled code together with the variables that it captured.
pub(crate) struct Function {
    pub name: Option<Rc<str>>,
    pub target: Target,
    pub captures: Vec<Value>,
}

/// What runs when a function is called, by its number in the program or among the built-ins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Bytecode(u32),
    Builtin(u32),
}

impl Drop for Function {
    fn drop(&mut self) {
        dismantle(std::mem::take(&mut self.captures));
    }
}
