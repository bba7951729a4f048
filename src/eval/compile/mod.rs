//! Compiles a resolved script to bytecode.
//!
//! Registers are handed out like a stack. Compiling an expression takes one more, which then holds its value.

mod assignment;
mod call;
mod chain;
mod condition;
mod effects;
mod expression;
mod function;
mod liveness;
mod loops;
mod named_test;
mod peephole;
mod place;
mod statement;

use std::sync::atomic::{AtomicU64, Ordering};

use compact_str::CompactString;
use foldhash::{HashMap, HashSet};

use self::assignment::Overwrite;
use self::loops::Loop;
use super::builtin::Library;
use super::bytecode::{Address, Bytecode, Chunk, DebugInfo, Kind, Op, Operand, Register};
use super::resolve::{Global, Globals, Module, Resolution, Symbol};
use crate::source::Span;
use crate::syntax::ast::{Name, Statement, StatementKind};
use crate::value::{Shape, Value};

/// What becomes of the top-level variables when the script has ended or failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GlobalsAtExit {
    Kept,
    #[cfg_attr(
        not(feature = "cli"),
        allow(dead_code, reason = "only the command line runs a script and ends")
    )]
    Dropped,
}

/// Compiles a script and its imports as the chunk of this number.
pub(super) fn compile(
    module: &Module,
    chunk: u32,
    library: &Library,
    globals: &Globals,
    at_exit: GlobalsAtExit,
) -> Chunk {
    static NEXT_ID: AtomicU64 = AtomicU64::new(1);
    let (id, next) = (NEXT_ID.fetch_add(1, Ordering::Relaxed), Register::nth(globals.slots.len() as u32));
    let mut compiler = Compiler {
        code: Bytecode {
            id,
            globals: next.index() as u32,
            sources: vec![module.source.clone()],
            ..Bytecode::default()
        },
        constants: Vec::new(),
        chunk,
        library,
        globals,
        at_exit,
        module,
        resolution: &module.resolution,
        source: 0,
        frame: Frame { next, most: next + 1, ..Frame::default() },
        last_label: 0,
        shapes: HashMap::default(),
        variable_reads: HashSet::default(),
    };
    compiler.script(true);
    compiler.emit(Op::Halt, module.script.span);
    let Compiler { mut code, constants, frame, variable_reads, .. } = compiler;
    code.registers = code.registers.max(frame.most.index() as u32);
    liveness::move_last_reads(&mut code, &variable_reads);
    peephole::thread_jumps(&mut code.ops);
    Chunk::new(code, constants)
}

struct Compiler<'a> {
    code: Bytecode,
    constants: Vec<Value>,
    chunk: u32,
    library: &'a Library,
    globals: &'a Globals,
    at_exit: GlobalsAtExit,
    module: &'a Module,
    resolution: &'a Resolution,
    /// The module's number among the chunk's sources.
    source: u32,
    frame: Frame,
    /// The highest address that a jump leads to.
    last_label: Address,
    /// The shape of the record literals with each list of names.
    shapes: HashMap<Vec<CompactString>, Shape>,
    /// The ops that may take a variable's value if nothing reads it later.
    variable_reads: HashSet<(Address, Register)>,
}

/// What is known about the function being compiled, or the top level.
#[derive(Default)]
struct Frame {
    in_function: bool,
    /// The first free register.
    next: Register,
    most: Register,
    /// For each register in use, whether it may share a value that something else will change.
    needs_clearing: Vec<bool>,
    /// The register or capture that holds each local, or its upvalue.
    locals: HashMap<u32, Operand>,
    /// The registers that outlive the function's code: its first, and then its `&` parameters.
    pinned: Vec<Register>,
    overwrite: Option<Overwrite>,
    loops: Vec<Loop>,
    /// How many `try`s are open.
    tries: u32,
}

/// Past so many top-level variables, liveness analysis skips those that never change. Moving one saves at most one
/// copy, and a generated script with many thousands would be slow to compile.
const ANALYSED_CONSTANTS: usize = 1024;

/// The target of a jump that has yet to be patched.
const UNPATCHED: Address = Address::MAX;

impl Compiler<'_> {
    fn script(&mut self, echo: bool) {
        let statements = &self.module.script.statements;
        // Functions are defined first. A second definition of one takes over when it is reached.
        let mut defined = HashSet::default();
        let (hoisted, rest): (Vec<_>, Vec<_>) = statements.iter().partition(|statement| {
            matches!(&statement.kind, StatementKind::Function { name, .. } if defined.insert(&name.text))
        });
        for statement in hoisted.into_iter().chain(rest) {
            match &statement.kind {
                StatementKind::Test(_) if !echo => {}
                _ if echo => self.echoing(statement),
                _ => self.statement(statement),
            }
        }
    }

    /// Compiles a statement that prints its value, if it has one.
    fn echoing(&mut self, statement: &Statement) {
        let StatementKind::Expr(expr) = &statement.kind else { return self.statement(statement) };
        let value = self.scoped(|this| this.operand(expr));
        self.emit(Op::Echo { value }, expr.span);
    }

    fn import(&mut self, span: Span) {
        let Some((module, finished)) = self.resolution.imports.get(&span.start) else { return };
        let outer = (self.module, self.resolution, self.source, std::mem::take(&mut self.frame.locals));
        self.source = append(&mut self.code.sources, module.source.clone());
        (self.module, self.resolution) = (module, &module.resolution);
        self.script(false);
        (self.module, self.resolution, self.source, self.frame.locals) = outer;
        self.load(Register::nth(*finished), 1, span);
    }

    fn emit(&mut self, op: Op, span: Span) -> Address {
        self.emit_between(op, [span; 3])
    }

    /// Emits an op with the spans of its whole expression and of its first two operands.
    fn emit_between(&mut self, op: Op, spans: [Span; 3]) -> Address {
        self.emit_with_call(op, spans, 0)
    }

    fn emit_with_call(&mut self, op: Op, spans: [Span; 3], call: u32) -> Address {
        self.code.debug_info.push(DebugInfo { source: self.source, spans, call });
        let address = append(&mut self.code.ops, op);
        for register in liveness::movable(op) {
            let is_analysed = |global: &Global| global.changed || register.index() < ANALYSED_CONSTANTS;
            if self.is_private(register) && self.global_in(register).is_none_or(is_analysed) {
                self.variable_reads.insert((address, register));
            }
        }
        address
    }

    /// Whether only this frame's own code can see a variable.
    fn is_private(&self, register: Register) -> bool {
        let is_seen_elsewhere = |global: &Global| global.shared || self.at_exit == GlobalsAtExit::Kept;
        !self.frame.pinned.contains(&register) && !self.global_in(register).is_some_and(is_seen_elsewhere)
    }

    /// The top-level variable that a register of this frame is.
    fn global_in(&self, register: Register) -> Option<&Global> {
        self.globals.slots.get(register.index()).filter(|_| !self.frame.in_function)
    }

    /// The next op's address, for a jump to lead to.
    fn label(&mut self) -> Address {
        self.last_label = self.code.ops.len() as Address;
        self.last_label
    }

    /// The last op, unless a jump could get past it to the next.
    fn last_op(&mut self) -> Option<&mut Op> {
        let is_passed = self.last_label as usize == self.code.ops.len();
        self.code.ops.last_mut().filter(|_| !is_passed)
    }

    /// Notes that an operand which has just been computed will only be compared or combined.
    fn only_read(&mut self, operand: Operand) -> Operand {
        if let Some(Op::Index { only_read, to, .. }) = self.last_op() {
            *only_read |= operand == Operand::temporary(*to);
        }
        operand
    }

    /// Makes some earlier jumps lead to the next op.
    fn patch_jumps(&mut self, jumps: impl IntoIterator<Item = Address>) {
        for jump in jumps {
            let here = self.label();
            self.code.ops[jump as usize].replace_target(here);
        }
    }

    fn allocate(&mut self) -> Register {
        let register = self.frame.next;
        self.frame.next = register + 1;
        self.frame.most = self.frame.most.max(self.frame.next);
        self.frame.needs_clearing.resize(register.index(), false);
        self.frame.needs_clearing.push(true);
        register
    }

    /// Frees the registers above one that now holds a result.
    fn free_above(&mut self, result: Register) -> Register {
        self.frame.next = result;
        self.allocate()
    }

    /// Compiles something, then frees the registers that it took.
    fn scoped<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let next = self.frame.next;
        let result = compile(self);
        self.frame.next = next;
        result
    }

    /// Empties the registers from `first` up that are in use, and that need it.
    fn clear_from(&mut self, first: Register, span: Span) {
        let needs = self.frame.needs_clearing.get(first.index()..self.frame.next.index()).unwrap_or_default();
        if let (Some(low), Some(high)) = (needs.iter().position(|&it| it), needs.iter().rposition(|&it| it)) {
            self.emit(Op::Clear { first: first + low as u32, count: (high - low + 1) as u32 }, span);
        }
    }

    fn constant(&mut self, value: impl Into<Value>) -> Operand {
        Operand { register: Register::nth(append(&mut self.constants, value.into())), kind: Kind::Constant }
    }

    fn load(&mut self, to: Register, value: impl Into<Value>, span: Span) {
        let constant = self.constant(value);
        self.transfer(to, constant, span);
    }

    fn push_constant(&mut self, value: impl Into<Value>, span: Span) -> Register {
        let to = self.allocate();
        self.load(to, value, span);
        to
    }

    /// Puts an operand in the next free register, unless it is a temporary, which is then the topmost.
    fn push_operand(&mut self, from: Operand, span: Span) -> Operand {
        if from.is_temporary() {
            return from;
        }
        let to = self.allocate();
        self.transfer(to, from, span);
        Operand::temporary(to)
    }

    fn symbol(&self, name: &Name) -> Symbol {
        self.resolution.symbols[&name.span.start]
    }

    /// Where a variable is stored, or `Err` with the number of a built-in.
    fn storage(&self, symbol: Symbol) -> Result<Operand, u32> {
        match symbol {
            Symbol::Global(slot) => {
                let kind = if self.frame.in_function { Kind::Global } else { Kind::Variable };
                Ok(Operand { register: Register::nth(slot), kind })
            }
            Symbol::Local(local) if self.resolution.locals[local as usize].is_shared() => {
                let holder = self.frame.locals[&local];
                Ok(Operand {
                    kind: if holder.is_in_frame() { Kind::Upvalue } else { Kind::CapturedUpvalue },
                    ..holder
                })
            }
            Symbol::Local(local) => Ok(self.frame.locals[&local]),
            Symbol::Builtin(index) => Err(index),
        }
    }

    /// Puts an operand's value in a register. A result that was just computed is sent straight there.
    fn transfer(&mut self, to: Register, from: Operand, span: Span) {
        let op = match from.kind {
            Kind::Variable | Kind::Temporary if from.register == to => return,
            Kind::Temporary => match self.last_op().and_then(Op::result) {
                Some(result) if *result == from.register => return *result = to,
                _ => Op::Move { to, from: from.register },
            },
            Kind::Variable => Op::Copy { to, from: from.register },
            Kind::Constant => Op::Constant { to, constant: from.register },
            _ => Op::Load { to, from, required: true },
        };
        self.emit(op, span);
    }
}

/// Adds to one of the chunk's tables, and gives the index.
fn append<T>(table: &mut Vec<T>, item: T) -> u32 {
    table.push(item);
    table.len() as u32 - 1
}
