//! Where an op finds its inputs.
//!
//! These types are packed, so that an op with three operands fits in 16 bytes.

use std::ops::{Add, Sub};

use crate::value::Value;

/// A place in a frame, among the globals or among the constants. It is kept as a count of bytes, which saves the
/// machine a shift for every access.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed)]
pub(in crate::eval) struct Register(u32);

const WIDTH: u32 = size_of::<Value>() as u32;

impl Register {
    pub fn nth(index: u32) -> Register {
        Register(index * WIDTH)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 / WIDTH) as usize
    }

    #[inline(always)]
    pub fn bytes(self) -> usize {
        self.0 as usize
    }
}

impl Add<u32> for Register {
    type Output = Register;

    #[inline(always)]
    fn add(self, count: u32) -> Register {
        Register(self.0 + count * WIDTH)
    }
}

impl Sub for Register {
    type Output = u32;

    fn sub(self, first: Register) -> u32 {
        (self.0 - first.0) / WIDTH
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::eval) struct Operand {
    pub register: Register,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::eval) enum Kind {
    Variable,
    /// Reading it also empties it, since a forgotten reference to a list would make the next change copy that list.
    Temporary,
    Constant,
    /// A top-level variable, seen from a function. It may not be set yet.
    Global,
}

impl Operand {
    pub fn variable(register: Register) -> Operand {
        Operand { register, kind: Kind::Variable }
    }

    pub fn temporary(register: Register) -> Operand {
        Operand { register, kind: Kind::Temporary }
    }

    pub fn global(register: Register) -> Operand {
        Operand { register, kind: Kind::Global }
    }

    #[inline(always)]
    pub fn is_temporary(&self) -> bool {
        self.kind == Kind::Temporary
    }

    #[inline(always)]
    pub fn is_in_frame(&self) -> bool {
        matches!(self.kind, Kind::Variable | Kind::Temporary)
    }
}
