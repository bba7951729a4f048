//! The table of operations.

use super::{Address, Operand, Register};
use crate::syntax::ast::{Arithmetic, Comparison, Sign};

/// `to = left operator right`. The left operand is in the frame, and the right one there or a constant.
#[derive(Clone, Copy, Debug)]
pub(in crate::eval) struct Binary {
    pub to: Register,
    pub left: Operand,
    pub right: Operand,
    pub role: Role,
}

/// What a binary op must know when its operands are not both numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::eval) enum Role {
    Plain,
    /// The constant was written on the left.
    Swapped,
    /// In `s = s + a + b`, `a + b` is gathered in the register after the sum's, so that `s` can grow in place
    /// once nothing more can fail or look at it.
    StartsRow,
    ContinuesRow,
    EndsRow,
}

/// Jumps if a comparison comes out as `when`. Its operands are placed like those of a [`Binary`].
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed)]
pub(in crate::eval) struct Branch {
    pub left: Operand,
    pub right: Operand,
    pub when: bool,
    pub target: Address,
}

/// A built-in whose commonest case the inner loop takes without a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::eval) enum Intrinsic {
    Len,
    Abs,
    Sqrt,
    Floor,
    Int,
    Popcount,
    Min,
    Max,
    Xor,
}

/// Each intrinsic's name and number of arguments.
pub(in crate::eval) const INTRINSICS: [(&str, usize, Intrinsic); 9] = [
    ("len", 1, Intrinsic::Len),
    ("abs", 1, Intrinsic::Abs),
    ("sqrt", 1, Intrinsic::Sqrt),
    ("floor", 1, Intrinsic::Floor),
    ("int", 1, Intrinsic::Int),
    ("popcount", 1, Intrinsic::Popcount),
    ("min", 2, Intrinsic::Min),
    ("max", 2, Intrinsic::Max),
    ("xor", 2, Intrinsic::Xor),
];

/// Gives each operator an op for a register and one for a constant, so that choosing the op chooses the code.
macro_rules! ops {
    (
        arithmetic { $($operator:ident / $with_constant:ident,)* }
        comparisons { $($comparison:ident / $to_constant:ident,)* }
        $($others:tt)*
    ) => {
        /// One instruction. Where it names a `first` register, its operands are temporaries from there up,
        /// and unless it names a `to`, any result replaces the first.
        #[derive(Clone, Copy, Debug)]
        #[repr(u8)]
        pub(in crate::eval) enum Op {
            $($operator(Binary), $with_constant(Binary),)*
            $($comparison(Branch), $to_constant(Branch),)*
            $($others)*
        }

        impl Op {
            pub fn binary(operator: Arithmetic, op: Binary) -> Op {
                match operator {
                    $(Arithmetic::$operator if op.right.is_in_frame() => Op::$operator(op),
                    Arithmetic::$operator => Op::$with_constant(op),)*
                }
            }

            #[inline]
            pub fn as_binary(&mut self) -> Option<(Arithmetic, &mut Binary)> {
                match self {
                    $(Op::$operator(op) | Op::$with_constant(op) => Some((Arithmetic::$operator, op)),)*
                    _ => None,
                }
            }

            pub fn branch(comparison: Comparison, op: Branch) -> Op {
                match comparison {
                    $(Comparison::$comparison if op.right.is_in_frame() => Op::$comparison(op),
                    Comparison::$comparison => Op::$to_constant(op),)*
                    Comparison::In => Op::In(op),
                    Comparison::NotEqual => Op::branch(Comparison::Equal, Branch { when: !op.when, ..op }),
                    Comparison::NotIn => Op::In(Branch { when: !op.when, ..op }),
                }
            }

            #[inline]
            pub fn as_branch(&mut self) -> Option<(Comparison, &mut Branch)> {
                match self {
                    $(Op::$comparison(op) | Op::$to_constant(op) => Some((Comparison::$comparison, op)),)*
                    Op::In(op) => Some((Comparison::In, op)),
                    _ => None,
                }
            }
        }
    };
}

ops! {
    arithmetic {
        Add / AddConstant,
        Subtract / SubtractConstant,
        Multiply / MultiplyConstant,
        Divide / DivideConstant,
        FloorDivide / FloorDivideConstant,
        Remainder / RemainderConstant,
        Power / PowerConstant,
        And / AndConstant,
        Or / OrConstant,
        ShiftLeft / ShiftLeftConstant,
        ShiftRight / ShiftRightConstant,
    }
    comparisons {
        Equal / EqualConstant,
        Less / LessConstant,
        LessOrEqual / LessOrEqualConstant,
        Greater / GreaterConstant,
        GreaterOrEqual / GreaterOrEqualConstant,
    }
    /// Its right operand may be of any kind.
    In(Branch),
    Sign { sign: Sign, to: Register, from: Operand },

    Copy { to: Register, from: Register },
    Move { to: Register, from: Register },
    Constant { to: Register, constant: Register },
    /// Reads a top-level variable from a function. It fails on one that is not yet set, if `required`.
    Global { to: Register, global: Register, required: bool },
    /// Turns a variable into an upvalue, which closures can share.
    Share { register: Register },
    Upvalue { to: Register, from: Register },
    Clear { first: Register, count: u32 },

    Range { inclusive: bool, first: Register },
    List { to: Register, first: Register, count: u32 },
    /// Takes a value for each field of a blank record among the constants.
    Record { to: Register, first: Register, blank: Register },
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

    /// An [`Op::Assign`] whose path is a variable and one key. The path is in the op's [`super::DebugInfo`].
    SetIndex { container: Operand, key: Operand, value: Operand },
    Assign { value: Operand, path: u32 },
    /// `path operator= right`.
    Modify { operator: Arithmetic, right: Operand, path: u32 },
    /// `push` on a list, or `add` on a set.
    Push { into_set: bool, value: Operand, path: u32 },
    Pop { to: Register, path: u32 },
    /// Calls any other built-in that changes a place. Its arguments follow a spare register.
    Change { to: Register, path: u32 },

    Jump { target: Address },
    /// Jumps if a condition is `when`. Every loop ends in a conditional jump, so those also look at the budget.
    Test { when: bool, condition: Operand, target: Address },
    JumpIfFunction { register: Register, target: Address },
    JumpIfSet { register: Register, target: Address },
    /// Jumps to the loop's [`Op::Next`]. A `for` has three registers: the sequence, a cursor and the item.
    StartFor { first: Register, target: Address },
    /// The same, given the two ends of a range.
    StartRange { inclusive: bool, first: Register, target: Address },
    /// Fetches an item and jumps, unless there are no more.
    Next { first: Register, target: Address },

    /// The count of arguments is `u32::MAX` if any has a name.
    Call { callee: Operand, first: Register, count: u32 },
    CallBuiltin { to: Register },
    /// One that takes a single argument has it as both.
    Intrinsic { which: Intrinsic, to: Register, left: Operand, right: Operand },
    /// `min` or `max` of more than two arguments.
    Extreme { which: Intrinsic, to: Register, first: Register, count: u32 },
    /// `get`, with the default already in its result's register.
    Get { default: Register, map: Operand, key: Operand },
    /// Leaves a function that has `live` registers in use.
    Return { value: Operand, live: u32 },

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

const _: () = assert!(size_of::<Op>() == 16);

impl Op {
    /// The register that the op writes last, and for no other purpose than its result.
    pub fn result(&mut self) -> Option<&mut Register> {
        match self {
            Op::Sign { to, .. }
            | Op::Copy { to, .. }
            | Op::Move { to, .. }
            | Op::Constant { to, .. }
            | Op::Global { to, .. }
            | Op::Upvalue { to, .. }
            | Op::List { to, .. }
            | Op::Record { to, .. }
            | Op::Index { to, .. }
            | Op::Field { to, .. }
            | Op::Pop { to, .. }
            | Op::Change { to, .. }
            | Op::CallBuiltin { to }
            | Op::Extreme { to, .. }
            | Op::Intrinsic { to, .. } => Some(to),
            other => other.as_binary().map(|(_, op)| &mut op.to),
        }
    }

    /// Changes where the op may jump to. Gives the old target, if it has one.
    pub fn replace_target(&mut self, new: Address) -> Option<Address> {
        match self {
            Op::Jump { target }
            | Op::Test { target, .. }
            | Op::JumpIfFunction { target, .. }
            | Op::JumpIfSet { target, .. }
            | Op::StartFor { target, .. }
            | Op::StartRange { target, .. }
            | Op::Next { target, .. }
            | Op::Try { target, .. }
            | Op::NamedTest { target, .. }
            | Op::TestItem { target, .. } => Some(std::mem::replace(target, new)),
            other => {
                other.as_branch().map(|(_, op)| std::mem::replace(op, Branch { target: new, ..*op }).target)
            }
        }
    }

    /// What the op reads, apart from its path and from a row of temporaries.
    #[inline]
    pub fn operands(self) -> [Option<Operand>; 3] {
        match self {
            Op::SetIndex { container, key, value } => [Some(container), Some(key), Some(value)],
            Op::Index { container: left, key: right, .. }
            | Op::Get { map: left, key: right, .. }
            | Op::Intrinsic { left, right, .. } => [Some(left), Some(right), None],
            Op::Sign { from: only, .. }
            | Op::Field { container: only, .. }
            | Op::Unpack { from: only, .. }
            | Op::Assign { value: only, .. }
            | Op::Modify { right: only, .. }
            | Op::Push { value: only, .. }
            | Op::Test { condition: only, .. }
            | Op::Call { callee: only, .. }
            | Op::Return { value: only, .. }
            | Op::Echo { value: only } => [Some(only), None, None],
            Op::Copy { from: register, .. }
            | Op::Move { from: register, .. }
            | Op::Upvalue { from: register, .. }
            | Op::Share { register }
            | Op::TestItem { name: register, .. }
            | Op::JumpIfFunction { register, .. }
            | Op::JumpIfSet { register, .. } => [Some(Operand::variable(register)), None, None],
            Op::Global { global, .. } => [Some(Operand::global(global)), None, None],
            _ if let Some((_, op)) = { self }.as_binary() => [Some(op.left), Some(op.right), None],
            _ if let Some((_, op)) = { self }.as_branch() => [Some(op.left), Some(op.right), None],
            _ => [None; 3],
        }
    }
}
