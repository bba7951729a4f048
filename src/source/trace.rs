//! The calls that were under way when an error happened.

use std::fmt;
use std::sync::Arc;

use super::{Location, counted, printable};

/// The most calls that are all listed.
const LONGEST: usize = 40;

/// How many calls a longer trace keeps at each end.
const KEPT: usize = 10;

/// The name of the function that was called, if it has one, and the call.
type Call = (Option<Arc<str>>, Location);

#[derive(Clone, Default)]
pub(crate) struct Trace {
    /// Innermost first.
    calls: Vec<Call>,
    /// How many are missing after the first [`KEPT`].
    left_out: usize,
}

impl Trace {
    /// `call` gives the call at a depth, which counts from the outermost.
    pub fn new(depth: usize, call: impl Fn(usize) -> Call) -> Trace {
        let middle = if depth > LONGEST { KEPT..depth - KEPT } else { 0..0 };
        Trace {
            calls: (0..middle.start).chain(middle.end..depth).rev().map(call).collect(),
            left_out: middle.len(),
        }
    }
}

/// A line for each call. A single call is not listed, since its label says as much.
impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.calls.len() < 2 {
            return Ok(());
        }
        writeln!(f, "  calls, innermost first:")?;
        for (index, (name, place)) in self.calls.iter().enumerate() {
            if index == KEPT && self.left_out > 0 {
                writeln!(f, "    … {} left out", counted(self.left_out, "call"))?;
            }
            let (name, (line, column)) = (name.as_deref().unwrap_or("<function>"), place.position());
            writeln!(f, "    {name}, called at {}:{line}:{column}", printable(place.source.name()))?;
        }
        Ok(())
    }
}
