//! Register bytecode, and the tables that go with it.
//!
//! A function's registers are a window on one stack: its parameters, then what it captured, then its
//! variables and temporaries. A call's arguments are the caller's topmost registers, and become the
//! callee's first. The top-level variables are the bottom of the stack.

mod op;
mod operand;

use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;

pub(super) use self::op::{Binary, Branch, INTRINSICS, Intrinsic, Op, Role};
pub(super) use self::operand::{Kind, Operand, Register};
use super::builtin::{Parameter, Template};
use super::named_test::TestCase;
use super::site::Site;
use crate::source::{Location, Source, Span};
use crate::value::{EntryPoint, Field, Value};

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
}

/// Where an op came from.
#[derive(Clone, Copy)]
pub(super) struct DebugInfo {
    pub source: u32,
    /// The whole expression, then the first two operands where it has them.
    pub spans: [Span; 3],
    /// The op's call, or the path of an [`Op::SetIndex`].
    pub detail: u32,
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

/// A variable, and the steps that lead to the part of it that is changed. No key is the variable itself.
#[derive(Clone)]
pub(super) struct Path {
    pub root: Storage,
    pub steps: Vec<Step>,
    /// The variable's name, then each key.
    pub spans: Vec<Span>,
}

#[derive(Clone, Copy)]
pub(super) enum Step {
    Key(Operand),
    Field(u32),
}

/// Where a variable lives, as seen from some function.
#[derive(Clone, Copy)]
pub(super) enum Storage {
    Register(Register),
    /// In the upvalue that a register holds.
    Upvalue(Register),
    Global(Register),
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
        let fields = code.field_names.iter().map(|name| Field::new(name)).collect();
        Chunk { code, constants, fields, count: Rc::default() }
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
        &self.calls[self.debug_info[address as usize].detail as usize]
    }

    /// The function that an op belongs to. Inner functions come first in the table.
    pub fn prototype_at(&self, address: Address) -> Option<&Prototype> {
        self.prototypes.iter().find(|function| (function.entry.address..function.end).contains(&address))
    }

    /// The path that an op changes.
    pub fn path_at(&self, address: Address) -> Option<&Path> {
        let path = match self.ops[address as usize] {
            Op::SetIndex { .. } => self.debug_info[address as usize].detail,
            Op::Assign { path, .. }
            | Op::Modify { path, .. }
            | Op::Push { path, .. }
            | Op::Pop { path, .. }
            | Op::Change { path, .. } => path,
            _ => return None,
        };
        Some(&self.paths[path as usize])
    }

    /// Every variable that an op reads or changes a part of, and some of its temporaries.
    pub fn reads(&self, address: Address) -> impl Iterator<Item = Operand> {
        let path = self.path_at(address).into_iter().flat_map(|path| {
            let root = match path.root {
                Storage::Register(register) | Storage::Upvalue(register) => Operand::variable(register),
                Storage::Global(global) => Operand::global(global),
            };
            path.keys().copied().chain([root])
        });
        self.ops[address as usize].operands().into_iter().flatten().chain(path)
    }
}

impl Path {
    #[inline]
    pub fn keys(&self) -> impl Iterator<Item = &Operand> {
        self.steps.iter().filter_map(|step| if let Step::Key(key) = step { Some(key) } else { None })
    }
}
