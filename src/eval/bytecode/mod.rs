//! Register bytecode, and the tables that go with it.
//!
//! A function's registers are a window on one stack: one for the function and its result, then its parameters,
//! then its variables and temporaries. A call's arguments are the caller's topmost registers, and become the
//! callee's parameters. The top-level variables are the bottom of the stack.

mod access;
#[cfg(test)]
mod disassemble;
mod op;
mod operand;
mod verify;

use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;

pub(super) use self::op::{Binary, Branch, Op, Opcode};
pub(super) use self::operand::{Kind, Operand, Register};
use super::builtin::{Parameter, Template};
use super::machine::Instruction;
use super::named_test::TestCase;
use super::site::Site;
use crate::source::{Location, Source, Span};
use crate::value::{Callable, EntryPoint, Field, Function, Target, Value};

/// An index into [`Bytecode::ops`].
pub(super) type Address = u32;

/// All the code of a session. It never changes while it runs.
#[derive(Default)]
pub(super) struct Program {
    /// One that has been freed is empty.
    pub chunks: Vec<Chunk>,
}

/// The code of one script and its imports, with the values that go with it.
#[derive(Default)]
pub(super) struct Chunk {
    pub code: Bytecode,
    /// The ops again, as the machine runs them.
    pub instructions: Vec<Instruction>,
    pub constants: Vec<Value>,
    pub fields: Vec<Field>,
    /// Each of the chunk's closures holds a count of this.
    pub count: Rc<()>,
}

/// The part of a chunk that another thread can copy.
#[derive(Clone, Default)]
pub(super) struct Bytecode {
    /// Unique in the process. An empty chunk has 0.
    pub id: u64,
    pub ops: Vec<Op>,
    pub debug_info: Vec<DebugInfo>,
    pub sources: Vec<Arc<Source>>,
    pub prototypes: Vec<Prototype>,
    pub calls: Vec<CallSite>,
    pub paths: Vec<Path>,
    pub field_names: Vec<CompactString>,
    pub templates: Vec<Template>,
    pub tests: Vec<TestCase>,
    /// The most that the top level, with the globals, or any function uses.
    pub registers: u32,
    /// How many top-level variables there were when it was compiled.
    pub globals: u32,
}

/// Where an op came from.
#[derive(Clone, Copy)]
pub(super) struct DebugInfo {
    pub source: u32,
    /// The whole expression, then the first two operands where it has them.
    pub spans: [Span; 3],
    /// The op's call, if it makes one.
    pub call: u32,
}

/// A function of a script, before it has captured anything.
#[derive(Clone)]
pub(super) struct Prototype {
    pub name: Option<Arc<str>>,
    pub parameters: Vec<Parameter>,
    pub entry: EntryPoint,
    /// The address after its code, which includes that of the functions inside it.
    pub end: Address,
    pub captures: u32,
}

#[derive(Clone)]
pub(super) struct CallSite {
    pub site: Site,
    /// Where the arguments go.
    pub first: Register,
    /// The callee, if it is known to be a built-in.
    pub builtin: u32,
    /// Whether the arguments are known to be that built-in's first parameters, and all that it needs.
    pub is_bound: bool,
    /// In an assertion, the answer that it wants from this call.
    pub asserted: Option<bool>,
}

/// A variable, and the steps that lead to the part of it that is changed. The keys are simple, and
/// none is the variable itself.
#[derive(Clone)]
pub(super) struct Path {
    pub root: Operand,
    pub steps: Vec<Step>,
    /// The variable's name, then each key.
    pub spans: Vec<Span>,
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    Key(Operand),
    Field(u32),
}

impl Program {
    /// A function's chunk, unless the function comes from another session.
    pub fn chunk_of(&self, entry: &EntryPoint) -> Option<&Chunk> {
        self.chunks.get(entry.chunk as usize).filter(|chunk| chunk.code.id == entry.chunk_id)
    }

    /// Frees the code that no function can run any more, and gives the number for the next chunk.
    pub fn free_unused(&mut self) -> u32 {
        for chunk in &mut self.chunks {
            if Rc::strong_count(&chunk.count) == 1 && !chunk.code.ops.is_empty() {
                *chunk = Chunk::default();
            }
        }
        let free =
            self.chunks.iter().position(|chunk| chunk.code.ops.is_empty()).unwrap_or(self.chunks.len());
        self.chunks.resize_with(self.chunks.len().max(free + 1), Chunk::default);
        free as u32
    }
}

impl Chunk {
    pub fn new(code: Bytecode, constants: Vec<Value>) -> Chunk {
        assert_eq!(code.verify(constants.len()), Ok(()), "the compiler made unsound code");
        let fields = code.field_names.iter().map(|name| Field::new(name)).collect();
        let instructions = code.ops.iter().copied().map(Instruction::new).collect();
        Chunk { code, instructions, constants, fields, count: Rc::default() }
    }

    /// Makes a function of this chunk, which takes some captures.
    #[inline(never)]
    pub fn closure(&self, prototype: &Prototype, captures: &mut [Value]) -> Function {
        let callable = Callable::new(prototype.name.clone(), Target::Bytecode(prototype.entry));
        Function::new(Callable { code_count: Some(Rc::clone(&self.count)), ..callable }, captures)
    }
}

impl Bytecode {
    /// The places of an op's whole expression and of its first two operands.
    pub fn places(&self, address: Address) -> [Location; 3] {
        let DebugInfo { source, spans, .. } = self.debug_info[address as usize];
        spans.map(|span| self.sources[source as usize].at(span))
    }

    #[inline]
    pub fn call_at(&self, address: Address) -> &CallSite {
        &self.calls[self.debug_info[address as usize].call as usize]
    }

    /// The function that an op belongs to. Inner functions come first in the table.
    pub fn prototype_at(&self, address: Address) -> Option<&Prototype> {
        self.prototypes.iter().find(|function| (function.entry.address..function.end).contains(&address))
    }

    /// The path that an op changes.
    #[inline]
    pub fn path_at(&self, address: Address) -> Option<&Path> {
        self.ops[address as usize].path().map(|path| &self.paths[path as usize])
    }
}

impl Path {
    #[inline]
    pub fn keys(&self) -> impl Iterator<Item = &Operand> {
        self.steps.iter().filter_map(|step| if let Step::Key(key) = step { Some(key) } else { None })
    }
}
