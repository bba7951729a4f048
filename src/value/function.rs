//! Functions as values.

use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use super::Value;
use super::buffer::Buffer;

/// A built-in, a function of the embedding program, or compiled code with the variables that it captured.
#[derive(Clone)]
pub(crate) struct Function(Buffer<Callable>);

/// A function apart from its captures.
pub(crate) struct Callable {
    pub name: Option<Arc<str>>,
    pub target: Target,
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
    pub arity: Arity,
    /// How many arguments it needs by position.
    pub required: u32,
    /// Whether its code reads the function itself, for its captures or to call it, from its first register.
    pub needs_itself: bool,
}

/// How many arguments or parameters there are, and which of them have `&`. A call whose arity matches its function's
/// needs no other check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed)]
pub(crate) struct Arity(u32);

impl Arity {
    /// For a call with names, or with too many arguments to describe. It matches nothing.
    pub const IRREGULAR: Arity = Arity(u32::MAX);

    const MOST: usize = 24;

    /// Takes whether each argument or parameter has `&`.
    pub fn of(marks: impl ExactSizeIterator<Item = bool>) -> Option<Arity> {
        let count = Some(marks.len()).filter(|&count| count <= Arity::MOST)? as u32;
        Some(Arity(marks.zip(8..).fold(count, |bits, (is_marked, bit)| bits | u32::from(is_marked) << bit)))
    }

    /// For a function with too many parameters to describe.
    pub fn of_irregular_function() -> Arity {
        Arity(u32::MAX - 1)
    }

    /// The number of arguments and of parameters, if this call differs from a function only in having fewer.
    #[inline(always)]
    pub fn short_of(self, function: Arity) -> Option<(u32, u32)> {
        let (given, wanted) = (self.0 & 0xff, function.0 & 0xff);
        (self.0 >> 8 == function.0 >> 8 && given < wanted).then_some((given, wanted))
    }
}

impl Function {
    /// Takes the captures out of their registers.
    #[inline]
    pub fn new(callable: Callable, captures: &mut [Value]) -> Function {
        Function(Buffer::taking(callable, captures))
    }

    pub fn builtin(name: &str, index: u32) -> Function {
        Function::new(Callable::new(Some(name.into()), Target::Builtin(index)), &mut [])
    }

    pub fn host(name: &str, function: HostFunction) -> Function {
        Function::new(
            Callable { host: Some(function), ..Callable::new(Some(name.into()), Target::Host) },
            &mut [],
        )
    }

    #[inline(always)]
    pub fn captures(&self) -> &[Value] {
        &self.0
    }

    pub fn is_shared(&self) -> bool {
        self.count().get() > 1
    }

    #[inline(always)]
    pub(super) fn count(&self) -> &Cell<usize> {
        self.0.count()
    }
}

impl Callable {
    pub fn new(name: Option<Arc<str>>, target: Target) -> Callable {
        Callable { name, target, code_count: None, host: None }
    }
}

impl Deref for Function {
    type Target = Callable;

    #[inline(always)]
    fn deref(&self) -> &Callable {
        self.0.head()
    }
}
