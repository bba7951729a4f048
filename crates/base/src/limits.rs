//! The fixed limits of the language, and the errors that name them.

use crate::Fault;
use crate::code::Code;

/// Levels of nesting in source or JSON, and in a value that is printed, compared or hashed.
pub const NESTING: usize = 200;

/// Calls under way at once.
pub const CALL_DEPTH: usize = 1_000_000;

/// Calls through built-ins such as `map` that are under way at once. Each takes some native stack.
pub const CALLBACK_DEPTH: usize = 100_000;

/// The size of a script, a board or a timeline.
pub const TEXT_BYTES: usize = 32 << 20;

/// The size of any other file, unpacked.
pub const FILE_BYTES: usize = 1 << 30;

/// The size of an integer.
pub const INTEGER_BITS: usize = 1 << 24;

/// A limit that has been passed.
#[derive(Clone, Copy, Debug)]
pub enum Limit {
    /// [`NESTING`]
    Nesting,
    /// [`CALL_DEPTH`]
    CallDepth,
    /// [`CALLBACK_DEPTH`]
    CallbackDepth,
    /// [`TEXT_BYTES`]
    Text,
    /// [`FILE_BYTES`]
    File,
    /// [`INTEGER_BITS`]
    Integer,
}

impl Limit {
    /// The most that is allowed.
    pub fn most(self) -> usize {
        match self {
            Limit::Nesting => NESTING,
            Limit::CallDepth => CALL_DEPTH,
            Limit::CallbackDepth => CALLBACK_DEPTH,
            Limit::Text => TEXT_BYTES,
            Limit::File => FILE_BYTES,
            Limit::Integer => INTEGER_BITS,
        }
    }

    /// The error that names this limit.
    #[cold]
    pub fn fault(self) -> Fault {
        match self {
            Limit::Nesting => {
                Fault::new(Code::NestingLimit, format!("nesting is limited to {NESTING} levels"))
            }
            Limit::CallDepth => too_deep("calls are limited to a depth of 1,000,000"),
            Limit::CallbackDepth => {
                too_deep("calls through built-ins such as `map` are limited to a depth of 100,000")
            }
            Limit::Text => Fault::new(Code::SizeLimit, "a script, board or timeline is limited to 32 MiB"),
            Limit::File => Fault::new(Code::SizeLimit, "a file is limited to 1 GiB, unpacked"),
            Limit::Integer => {
                Fault::new(Code::IntegerLimit, "an integer is limited to 2^24 bits, or five million digits")
            }
        }
    }
}

fn too_deep(message: &str) -> Fault {
    Fault::new(Code::CallDepthLimit, message)
        .help("check that the recursion has a case that ends it, or write it as a loop")
}
