//! Register bytecode, and the tables that go with it.
//!
//! A function's registers are a window on one stack: its parameters, then what it captured, then its
//! variables and temporaries. A call's arguments are the caller's topmost registers, and become the
//! callee's first. The top-level variables are the bottom of the stack.

use std::rc::Rc;
use std::sync::Arc;

use compact_str::CompactString;

use super::{Parameter, Template};
use crate::source::{Location, Source, Span};
use crate::syntax::ast::{Arithmetic, Comparison, Sign};
use crate::value::Value;

pub(super) type Register = u32;

/// An index into [`Program::ops`].
pub(super) type Address = u32;

/// A register to read. Reading a temporary also empties it, since a forgotten reference to a list
/// would make the next change to that list copy it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Operand(u32);

impl Operand {
    const TEMPORARY: u32 = 1 << 31;

    pub fn variable(register: Register) -> Operand {
        Operand(register)
    }

    pub fn temporary(register: Register) -> Operand {
        Operand(register | Operand::TEMPORARY)
    }

    #[inline(always)]
    pub fn register(self) -> Register {
        self.0 & !Operand::TEMPORARY
    }

    #[inline(always)]
    pub fn is_temporary(self) -> bool {
        self.0 & Operand::TEMPORARY != 0
    }
}

/// One instruction. Where it names a `first` register, its operands are temporaries from there up,
/// and any result replaces the first.
#[derive(Clone, Copy, Debug)]
pub(super) enum Op {
    Int {
        to: Register,
        value: i64,
    },
    Constant {
        to: Register,
        index: u32,
    },
    Move {
        to: Register,
        from: Operand,
    },
    Clear {
        first: Register,
        count: u32,
    },
    /// Reads a top-level variable from a function. It fails on one that is not yet set, if `required`.
    Global {
        to: Register,
        slot: u32,
        required: bool,
    },
    /// Turns a variable into one that closures can share.
    Share {
        register: Register,
    },
    Shared {
        to: Register,
        from: Register,
    },

    Arithmetic {
        operator: Arithmetic,
        to: Register,
        left: Operand,
        right: Operand,
    },
    ArithmeticInt {
        operator: Arithmetic,
        to: Register,
        left: Operand,
        right: i32,
    },
    Sign {
        sign: Sign,
        to: Register,
        from: Operand,
    },
    Range {
        inclusive: bool,
        first: Register,
    },
    List {
        first: Register,
        count: u32,
    },
    Map {
        first: Register,
        count: u32,
    },
    Interpolate {
        first: Register,
        count: u32,
    },
    Format {
        first: Register,
    },
    Closure {
        first: Register,
        code: u32,
    },
    Literal {
        first: Register,
        template: u32,
        site: u32,
    },

    Index {
        to: Register,
        container: Operand,
        key: Operand,
    },
    /// Takes a sequence, a start and an end, either of which may be unset.
    Slice {
        inclusive: bool,
        first: Register,
    },
    Unpack {
        first: Register,
        count: u32,
        from: Operand,
    },
    SetIndex {
        container: Register,
        key: Operand,
        value: Operand,
    },
    /// Takes the path's keys and a value.
    Assign {
        first: Register,
        path: u32,
    },
    /// Takes the path's keys, what was there before the value was computed (if that was read), and the value.
    Update {
        operator: Arithmetic,
        first: Register,
        path: u32,
    },
    /// Calls a built-in such as `push`. Takes the path's keys, a spare register and the arguments.
    Change {
        first: Register,
        path: u32,
        site: u32,
    },

    Jump {
        target: Address,
    },
    /// Jumps if a condition is `when`. Every loop ends in a conditional jump, so those also look at the budget.
    Test {
        when: bool,
        condition: Operand,
        target: Address,
    },
    Branch {
        comparison: Comparison,
        when: bool,
        left: Operand,
        right: Operand,
        target: Address,
    },
    BranchInt {
        comparison: Comparison,
        when: bool,
        left: Operand,
        right: i32,
        target: Address,
    },
    JumpIfFunction {
        register: Register,
        target: Address,
    },
    JumpIfSet {
        register: Register,
        target: Address,
    },
    /// A `for` has three registers: the sequence, a cursor and the item.
    StartFor {
        first: Register,
    },
    /// Fetches an item and jumps, unless there are no more.
    Next {
        first: Register,
        target: Address,
    },

    Call {
        callee: Operand,
        first: Register,
        site: u32,
    },
    /// Calls a top-level function with `count` arguments, none of them named.
    CallGlobal {
        count: u16,
        slot: u32,
        first: Register,
        site: u32,
    },
    CallBuiltin {
        builtin: u32,
        first: Register,
        site: u32,
    },
    /// Leaves a function that has `live` registers in use.
    Return {
        value: Operand,
        live: u32,
    },

    /// Until the matching end, an error puts its record in `to` and jumps.
    Try {
        to: Register,
        target: Address,
    },
    EndTry {
        to: Register,
    },
    /// Drops the handlers that a `break`, `continue` or `return` jumps out of.
    LeaveTry {
        count: u32,
    },
    /// Takes the two sides of a comparison and a reason, any of which may be unset.
    FailAssertion {
        first: Register,
    },
    Echo {
        value: Operand,
    },
    Halt,
}

const _: () = assert!(size_of::<Op>() == 16);

/// All the code of a session. It only grows, and never while it runs.
#[derive(Default)]
pub(super) struct Program {
    pub ops: Vec<Op>,
    /// Where each op came from.
    pub spots: Vec<Spot>,
    pub sources: Vec<Arc<Source>>,
    pub constants: Vec<Value>,
    pub codes: Vec<Bytecode>,
    pub sites: Vec<Site>,
    pub paths: Vec<Path>,
    pub templates: Vec<Template>,
}

#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub source: u32,
    /// The whole expression, then its left and right operands where it has them.
    pub spans: [Span; 3],
}

/// A function of a script.
pub(super) struct Bytecode {
    pub name: Option<Rc<str>>,
    pub parameters: Vec<Parameter>,
    pub start: Address,
    pub registers: u32,
    pub captures: u32,
    /// Whether it refers to itself, through the register after its captures.
    pub recursive: bool,
}

/// A call as it is written.
pub(super) struct Site {
    pub place: Location,
    pub callee: Span,
    pub arguments: Vec<Location>,
    /// The names of the last arguments.
    pub names: Vec<(CompactString, Span)>,
    /// In an assertion, the answer that it wants from this call.
    pub asserted: Option<bool>,
}

/// A variable, and the keys that lead to the part of it that is changed.
pub(super) struct Path {
    pub root: Home,
    /// The variable's name, then each key.
    pub spans: Vec<Span>,
    /// The built-in that makes the change, if it is not an assignment.
    pub builtin: u32,
}

/// Where a variable lives, as seen from some function.
#[derive(Clone, Copy)]
pub(super) enum Home {
    Register(Register),
    Shared(Register),
    Global(u32),
}

impl Program {
    /// The places of an op's whole expression and of its two operands.
    pub fn places(&self, address: usize) -> [Location; 3] {
        let Spot { source, spans } = self.spots[address];
        spans.map(|span| self.sources[source as usize].at(span))
    }
}
