//! The table of operations.

use super::{Address, Operand, Register};
use crate::eval::builtin::{BinaryShortcut, UnaryShortcut};
use crate::syntax::ast::{Arithmetic, Comparison, Sign};
use crate::value::Arity;

/// `to = left operator right`. The left operand is in the frame, and the right one there or a constant.
#[derive(Clone, Copy, Debug)]
pub(in crate::eval) struct Binary {
    pub operator: Arithmetic,
    pub to: Register,
    pub left: Operand,
    pub right: Operand,
    /// Whether the constant was written on the left.
    pub swapped: bool,
}

/// Jumps if a comparison holds. Its operands are placed like those of a [`Binary`].
#[derive(Clone, Copy, Debug)]
pub(in crate::eval) struct Branch {
    pub comparison: Comparison,
    pub left: Operand,
    pub right: Operand,
    pub target: Address,
}

macro_rules! ops {
    ($($(#[$doc:meta])* $name:ident $(($tuple:ty))? $({ $($fields:tt)* })?,)*) => {
        /// One instruction. Where it names a `first` register, its operands are temporaries from there up,
        /// and unless it names a `to`, any result replaces the first. Operands are simple, except for those that
        /// `verify.rs` lists.
        #[derive(Clone, Copy, Debug)]
        #[repr(u8)]
        pub(in crate::eval) enum Op {
            $($(#[$doc])* $name $(($tuple))? $({ $($fields)* })?,)*
        }

        /// An op without its operands.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(in crate::eval) enum Opcode {
            $($name,)*
        }

        impl Op {
            #[inline(always)]
            pub fn opcode(&self) -> Opcode {
                match self {
                    $(Op::$name { .. } => Opcode::$name,)*
                }
            }
        }
    };
}

ops! {
    Arithmetic(Binary),
    Compare(Branch),
    Sign { sign: Sign, to: Register, from: Operand },

    Copy { to: Register, from: Register },
    Move { to: Register, from: Register },
    Constant { to: Register, constant: Register },
    /// Copies a variable that is not simple. If that is unset, it fails or, unless `required`, gives `none`.
    Load { to: Register, from: Operand, required: bool },
    /// Turns a variable into an upvalue, which closures can share.
    Share { register: Register },
    Clear { first: Register, count: u32 },

    Range { inclusive: bool, first: Register },
    List { to: Register, first: Register, count: u32 },
    /// Takes a value for each field of a blank record among the constants.
    Record { to: Register, first: Register, blank: Register, count: u32 },
    Map { first: Register, count: u32 },
    Interpolate { first: Register, count: u32 },
    /// Takes a value and a format specification.
    Format { first: Register },
    Closure { first: Register, prototype: u32 },
    Literal { first: Register, template: u32 },

    /// A character of a string remembers where it was written, unless it is `only_read` by an operator.
    Index { only_read: bool, to: Register, container: Operand, key: Operand },
    Field { to: Register, container: Operand, field: u32 },
    /// Takes a sequence, a start and an end, either of which may be unset.
    Slice { inclusive: bool, first: Register },
    Unpack { first: Register, from: Operand, count: u32 },

    /// An [`Op::Assign`] whose path is a variable and one key. The inner loop does not look at the path.
    SetIndex { container: Operand, key: Operand, value: Operand, path: u32 },
    Assign { value: Operand, path: u32 },
    /// `path operator= right`.
    Modify { operator: Arithmetic, right: Operand, path: u32 },
    /// `left operator= right`, where `left` is about to be assigned to the path. If the path still holds the same
    /// value, that is changed in place. An unset `right` changes nothing.
    Update { operator: Arithmetic, left: Register, right: Operand, path: u32 },
    /// One step of `s = s + a + b`. Numbers are added to `sum`. Strings or lists are joined in the register after
    /// it, so that one [`Op::Update`] can grow `s` when nothing else can fail or read it.
    Accumulate { operator: Arithmetic, sum: Register, right: Operand },
    /// Takes the value out of a place that is about to be assigned, so that a call can change it without a copy.
    Vacate { path: u32 },
    /// `push` on a list, or `add` on a set.
    Push { into_set: bool, value: Operand, path: u32 },
    Pop { to: Register, path: u32 },
    /// Calls any other built-in that changes a place. Its arguments follow a spare register.
    Change { to: Register, path: u32 },
    /// Moves the value of a place into a `&` argument. Its variable is unset until the value is restored.
    Lend { to: Register, path: u32 },
    /// Moves the `&` arguments of the call at `first` back to their places.
    Restore { first: Register },

    Jump { target: Address },
    /// Jumps if a condition is `when`.
    Test { when: bool, condition: Operand, target: Address },
    JumpIfFunction { register: Register, target: Address },
    JumpIfSet { register: Register, target: Address },
    /// Jumps unless the register holds a function whose first parameter has `&`.
    JumpIfByValue { register: Register, target: Address },
    /// Jumps to the loop's [`Op::Next`]. A `for` has three registers: the sequence, a cursor and the item.
    StartFor { first: Register, target: Address },
    /// The same, given the two ends of a range.
    StartRange { inclusive: bool, first: Register, target: Address },
    /// Fetches an item and jumps, unless there are no more.
    Next { first: Register, target: Address },

    /// The callee's frame starts at `first`, and the arguments follow that. A temporary callee is in `first`.
    Call { callee: Operand, first: Register, arity: Arity },
    CallBuiltin { to: Register },
    /// This and the next four are calls of built-ins, which the slow path makes if their shortcut does not apply.
    Length { to: Register, from: Operand },
    Get { to: Register, map: Operand, key: Operand, default: Operand },
    Unary { to: Register, from: Operand, shortcut: UnaryShortcut },
    Pair { to: Register, left: Operand, right: Operand, shortcut: BinaryShortcut },
    Fold { to: Register, first: Register, count: u32, shortcut: BinaryShortcut },
    /// Leaves a function, and clears some registers: all that are in use, above any `&` parameter.
    Return { value: Operand, first: Register, count: u32 },

    /// Until the matching end, an error puts its record in `record` and jumps.
    Try { record: Register, target: Address },
    EndTry { record: Register },
    /// Drops the handlers that a `break`, `continue` or `return` jumps out of.
    LeaveTry { count: u32 },
    /// Takes the two sides of a comparison and a reason, any of which may be unset.
    FailAssertion { wanted_equal: bool, first: Register },
    /// Runs the ops that follow as a named test, if it is wanted, and jumps.
    NamedTest { test: u32, target: Address },
    /// The same for one item of a table, whose name is in a register.
    TestItem { test: u32, name: Register, target: Address },
    Echo { value: Operand },
    Halt,
}

impl Opcode {
    pub const COUNT: usize = Opcode::Halt as usize + 1;
}

impl Op {
    /// The register that the op writes last, and for no other purpose than its result.
    pub fn result(&mut self) -> Option<&mut Register> {
        match self {
            Op::Arithmetic(Binary { to, .. })
            | Op::Sign { to, .. }
            | Op::Copy { to, .. }
            | Op::Move { to, .. }
            | Op::Constant { to, .. }
            | Op::Load { to, .. }
            | Op::List { to, .. }
            | Op::Record { to, .. }
            | Op::Index { to, .. }
            | Op::Field { to, .. }
            | Op::Pop { to, .. }
            | Op::Change { to, .. }
            | Op::CallBuiltin { to }
            | Op::Length { to, .. }
            | Op::Get { to, .. }
            | Op::Unary { to, .. }
            | Op::Pair { to, .. }
            | Op::Fold { to, .. } => Some(to),
            _ => None,
        }
    }

    /// Changes where the op may jump to. Gives the old target, if it has one.
    pub fn replace_target(&mut self, new: Address) -> Option<Address> {
        match self {
            Op::Compare(Branch { target, .. })
            | Op::Jump { target }
            | Op::Test { target, .. }
            | Op::JumpIfFunction { target, .. }
            | Op::JumpIfSet { target, .. }
            | Op::JumpIfByValue { target, .. }
            | Op::StartFor { target, .. }
            | Op::StartRange { target, .. }
            | Op::Next { target, .. }
            | Op::Try { target, .. }
            | Op::NamedTest { target, .. }
            | Op::TestItem { target, .. } => Some(std::mem::replace(target, new)),
            _ => None,
        }
    }

    pub fn target(mut self) -> Option<Address> {
        self.replace_target(0)
    }

    /// Every loop and every recursion has such an op.
    pub fn is_branch_or_call(self) -> bool {
        matches!(self, Op::Compare(_) | Op::Test { .. } | Op::Next { .. } | Op::Call { .. })
    }

    /// Whether the next op can run after this one.
    pub fn falls_through(self) -> bool {
        !matches!(
            self,
            Op::Jump { .. }
                | Op::StartFor { .. }
                | Op::StartRange { .. }
                | Op::Return { .. }
                | Op::FailAssertion { .. }
                | Op::Halt
        )
    }

    /// The operands that hold values, in the order of the source. The op empties those that are temporaries.
    pub fn operands(&mut self) -> [Option<&mut Operand>; 3] {
        match self {
            Op::Get { map, key, default, .. } => [Some(map), Some(key), Some(default)],
            Op::Arithmetic(Binary { left, right, .. })
            | Op::Compare(Branch { left, right, .. })
            | Op::Index { container: left, key: right, .. }
            | Op::Pair { left, right, .. } => [Some(left), Some(right), None],
            Op::Sign { from: only, .. }
            | Op::Load { from: only, .. }
            | Op::Field { container: only, .. }
            | Op::Unpack { from: only, .. }
            | Op::SetIndex { value: only, .. }
            | Op::Assign { value: only, .. }
            | Op::Modify { right: only, .. }
            | Op::Update { right: only, .. }
            | Op::Accumulate { right: only, .. }
            | Op::Push { value: only, .. }
            | Op::Test { condition: only, .. }
            | Op::Call { callee: only, .. }
            | Op::Length { from: only, .. }
            | Op::Unary { from: only, .. }
            | Op::Return { value: only, .. }
            | Op::Echo { value: only } => [Some(only), None, None],
            _ => [None, None, None],
        }
    }

    /// The number of the path that the op changes.
    #[inline]
    pub fn path(self) -> Option<u32> {
        match self {
            Op::SetIndex { path, .. }
            | Op::Assign { path, .. }
            | Op::Modify { path, .. }
            | Op::Update { path, .. }
            | Op::Vacate { path }
            | Op::Push { path, .. }
            | Op::Pop { path, .. }
            | Op::Change { path, .. }
            | Op::Lend { path, .. } => Some(path),
            _ => None,
        }
    }
}
