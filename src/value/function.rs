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
    /// A copy on another thread has none.
    pub host: Option<HostFunction>,
}

/// A function of the embedding program.
pub(crate) type HostFunction = Rc<dyn Fn(&[Value]) -> Result<Value, String>>;

/// What runs when a function is called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Target {
    Bytecode(EntryPoint),
    Builtin(u32),
    /// A function of the embedding program.
    Host,
}

/// Where a function's code is, and what a call needs to know of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct EntryPoint {
    pub chunk: u32,
    /// Tells the chunk from one that has the same number in another session.
    pub chunk_id: u64,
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
    pub fn builtin(name: &str, index: u32) -> Function {
        let target = Target::Builtin(index);
        Function { name: Some(name.into()), target, captures: Vec::new(), code_count: None, host: None }
    }

    pub fn host(name: &str, function: HostFunction) -> Function {
        let host = Some(function);
        Function {
            name: Some(name.into()),
            target: Target::Host,
            captures: Vec::new(),
            code_count: None,
            host,
        }
    }
}

impl Drop for Function {
    fn drop(&mut self) {
        drop_all(&mut self.captures);
    }
}
