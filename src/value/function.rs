//! Functions as values.

use std::rc::Rc;
use std::sync::Arc;

use super::Value;
use super::nested_drop::drop_all;

/// A built-in, or compiled code together with the variables that it captured.
pub(crate) struct Function {
    pub name: Option<Arc<str>>,
    pub target: Target,
    pub captures: Vec<Value>,
    /// Compiled code is kept for as long as some function holds a count of it.
    pub code_count: Option<Rc<()>>,
}

/// What runs when a function is called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Bytecode(EntryPoint),
    Builtin(u32),
    /// A function that the embedding program registered.
    Host(u32),
}

/// Where a function's code is, and what a call needs to know of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct EntryPoint {
    pub chunk: u32,
    /// Its number among the functions of the chunk.
    pub prototype: u32,
    pub address: u32,
    pub registers: u32,
    pub parameters: u32,
    /// How many arguments it needs by position.
    pub required: u32,
    /// Whether it refers to itself, through the register after its captures.
    pub recursive: bool,
}

impl Function {
    pub fn native(name: &str, target: Target) -> Function {
        Function { name: Some(name.into()), target, captures: Vec::new(), code_count: None }
    }
}

impl Drop for Function {
    fn drop(&mut self) {
        drop_all(&mut self.captures);
    }
}
