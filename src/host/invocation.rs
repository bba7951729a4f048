//! A request to run a program, and its result.

use std::time::Duration;

#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "WebAssembly runs no programs"))]
pub(crate) struct Invocation<'a> {
    pub program: &'a str,
    pub arguments: &'a [&'a str],
    pub input: &'a str,
    pub timeout: Option<Duration>,
}

pub(crate) struct Finished {
    /// `None` if a signal or the timeout ended it.
    pub status: Option<i32>,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
    pub timed_out: bool,
}
