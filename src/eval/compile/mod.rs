//! Compiles a resolved script to bytecode.
//!
//! Registers are handed out like a stack. Compiling an expression takes one more, which then holds its value.

mod chain;
mod condition;
mod expression;
mod function;
mod place;
mod statement;

use foldhash::HashMap;

use super::Library;
use super::code::{Address, Home, Op, Operand, Program, Register, Spot};
use super::resolve::{Facts, Meaning, Module};
use crate::source::Span;
use crate::syntax::ast::{Name, StatementKind};
use crate::value::Value;

/// Adds a script to the program. Gives its first op, and the registers that it needs with the globals.
pub(super) fn compile(
    program: &mut Program,
    library: &Library,
    module: &Module,
    globals: u32,
) -> (Address, u32) {
    let start = program.ops.len() as Address;
    let mut compiler = Compiler::new(program, library, module, globals);
    compiler.script(true);
    compiler.emit(Op::Halt, module.script.span);
    (start, compiler.frame.most)
}

struct Compiler<'a> {
    program: &'a mut Program,
    library: &'a Library,
    module: &'a Module,
    facts: &'a Facts,
    /// The module's number among the program's sources.
    source: u32,
    frame: Frame,
}

/// What is known about the function being compiled, or the top level.
#[derive(Default)]
struct Frame {
    in_function: bool,
    /// The first free register.
    next: Register,
    most: u32,
    locals: HashMap<u32, Register>,
    loops: Vec<Loop>,
    /// How many `try`s are open.
    tries: u32,
}

struct Loop {
    /// The first register that belongs to one turn of the loop.
    first: Register,
    tries: u32,
    breaks: Vec<Address>,
    continues: Vec<Address>,
}

/// The target of a jump that is yet to be landed.
const LATER: Address = Address::MAX;

impl<'a> Compiler<'a> {
    fn new(
        program: &'a mut Program,
        library: &'a Library,
        module: &'a Module,
        next: Register,
    ) -> Compiler<'a> {
        let source = append(&mut program.sources, module.source.clone());
        let frame = Frame { next, most: next, ..Frame::default() };
        Compiler { program, library, module, facts: &module.facts, source, frame }
    }

    fn script(&mut self, echo: bool) {
        let statements = &self.module.script.statements;
        // Functions are defined first. A second definition of one takes over when it is reached.
        let mut defined = foldhash::HashSet::default();
        let (hoisted, rest): (Vec<_>, Vec<_>) = statements.iter().partition(|statement| {
            matches!(&statement.kind, StatementKind::Function { name, .. } if defined.insert(&name.text))
        });
        for statement in hoisted.into_iter().chain(rest) {
            match &statement.kind {
                StatementKind::Expr(expr) if echo => {
                    let value = self.scoped(|this| this.operand(expr));
                    self.emit(Op::Echo { value }, expr.span);
                }
                _ => self.statement(statement),
            }
        }
    }

    fn import(&mut self, span: Span) {
        let Some((module, finished)) = self.facts.imports.get(&span.start) else { return };
        let mut inner = Compiler::new(self.program, self.library, module, self.frame.next);
        inner.script(false);
        self.frame.most = self.frame.most.max(inner.frame.most);
        self.emit(Op::Int { to: *finished, value: 1 }, span);
    }

    fn emit(&mut self, op: Op, span: Span) -> Address {
        self.emit_between(op, [span; 3])
    }

    /// Emits an op with the spans of its whole expression and of its left and right operands.
    fn emit_between(&mut self, op: Op, spans: [Span; 3]) -> Address {
        self.program.spots.push(Spot { source: self.source, spans });
        append(&mut self.program.ops, op)
    }

    fn here(&self) -> Address {
        self.program.ops.len() as Address
    }

    /// Makes some earlier jumps lead to the next op.
    fn land(&mut self, jumps: impl IntoIterator<Item = Address>) {
        self.aim(jumps, self.here());
    }

    fn aim(&mut self, jumps: impl IntoIterator<Item = Address>, destination: Address) {
        for jump in jumps {
            if let Op::Jump { target }
            | Op::Test { target, .. }
            | Op::Branch { target, .. }
            | Op::BranchInt { target, .. }
            | Op::JumpIfFunction { target, .. }
            | Op::JumpIfSet { target, .. }
            | Op::Try { target, .. } = &mut self.program.ops[jump as usize]
            {
                *target = destination;
            }
        }
    }

    fn allocate(&mut self) -> Register {
        self.frame.next += 1;
        self.frame.most = self.frame.most.max(self.frame.next);
        self.frame.next - 1
    }

    /// Compiles something, then frees the registers that it took.
    fn scoped<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let next = self.frame.next;
        let result = compile(self);
        self.frame.next = next;
        result
    }

    /// Empties the registers from `first` up that are in use.
    fn clear_from(&mut self, first: Register, span: Span) {
        if self.frame.next > first {
            self.emit(Op::Clear { first, count: self.frame.next - first }, span);
        }
    }

    fn load(&mut self, to: Register, value: impl Into<Value>, span: Span) {
        let op = match value.into() {
            Value::Int(value) => Op::Int { to, value },
            value => Op::Constant { to, index: append(&mut self.program.constants, value) },
        };
        self.emit(op, span);
    }

    fn push_constant(&mut self, value: impl Into<Value>, span: Span) -> Register {
        let to = self.allocate();
        self.load(to, value, span);
        to
    }

    fn meaning(&self, name: &Name) -> Meaning {
        self.facts.meanings[&name.span.start]
    }

    /// Where a variable lives, or `Err` with the number of a built-in.
    fn home(&self, meaning: Meaning) -> Result<Home, u32> {
        match meaning {
            Meaning::Global(slot) if self.frame.in_function => Ok(Home::Global(slot)),
            Meaning::Global(slot) => Ok(Home::Register(slot)),
            Meaning::Local(local) if self.facts.locals[local as usize].is_shared() => {
                Ok(Home::Shared(self.frame.locals[&local]))
            }
            Meaning::Local(local) => Ok(Home::Register(self.frame.locals[&local])),
            Meaning::Builtin(index) => Err(index),
        }
    }

    fn transfer(&mut self, to: Register, from: Operand, span: Span) {
        if from.register() != to {
            self.emit(Op::Move { to, from }, span);
        }
    }
}

/// Adds to one of the program's tables, and gives the index.
fn append<T>(table: &mut Vec<T>, item: T) -> u32 {
    table.push(item);
    table.len() as u32 - 1
}
