//! Where an op finds its inputs. These types are packed, to keep ops small.

use std::fmt;
use std::ops::{Add, Sub};

use crate::value::Value;

/// An index into a frame, the globals, the constants or a closure's captures. It is kept as a count of bytes,
/// which saves the machine a shift for every access.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(Rust, packed)]
pub(in crate::eval) struct Register(u32);

const WIDTH: u32 = size_of::<Value>() as u32;

impl Register {
    /// In a function, this holds the function itself if its code needs that, and finally the result.
    pub const FIRST: Register = Register(0);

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::eval) struct Operand {
    pub register: Register,
    pub kind: Kind,
}

/// The first three are the *simple* kinds, which most ops require. The others can be unset or hidden in a closure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::eval) enum Kind {
    Variable,
    /// Reading it also empties it, since a forgotten reference to a list would make the next change copy that list.
    Temporary,
    Constant,
    /// A top-level variable, seen from a function.
    Global,
    /// A capture of the running function.
    Captured,
    /// The content of the upvalue that a register holds.
    Upvalue,
    /// The content of an upvalue that the running function captured.
    CapturedUpvalue,
}

impl Operand {
    pub fn variable(register: Register) -> Operand {
        Operand { register, kind: Kind::Variable }
    }

    pub fn temporary(register: Register) -> Operand {
        Operand { register, kind: Kind::Temporary }
    }

    #[inline(always)]
    pub fn is_temporary(&self) -> bool {
        self.kind == Kind::Temporary
    }

    #[inline(always)]
    pub fn is_in_frame(&self) -> bool {
        matches!(self.kind, Kind::Variable | Kind::Temporary)
    }

    #[inline(always)]
    pub fn is_upvalue(&self) -> bool {
        matches!(self.kind, Kind::Upvalue | Kind::CapturedUpvalue)
    }

    pub fn is_simple(&self) -> bool {
        self.is_in_frame() || self.kind == Kind::Constant
    }

    /// The register of the frame that reading this involves, apart from the first.
    pub fn frame_register(&self) -> Option<Register> {
        (self.is_in_frame() || self.kind == Kind::Upvalue).then_some(self.register)
    }
}

impl fmt::Debug for Register {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}", self.index())
    }
}

impl fmt::Debug for Operand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let prefix = match self.kind {
            Kind::Variable => "r",
            Kind::Temporary => "move r",
            Kind::Constant => "constant ",
            Kind::Global => "global ",
            Kind::Captured => "capture ",
            Kind::Upvalue => "*r",
            Kind::CapturedUpvalue => "*capture ",
        };
        write!(f, "{prefix}{}", self.register.index())
    }
}
