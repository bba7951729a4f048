//! Runs a script's tests, and hands over each result as its test ends.

mod outline;
mod recorder;
mod result;
pub(crate) mod transcript;

use std::sync::Arc;

pub(crate) use self::outline::declarations;
use self::recorder::Recorder;
pub(crate) use self::recorder::{Ending, Listener};
pub use self::result::TestResult;
use crate::eval::Interpreter;
use crate::host::Capture;
use crate::source::{Result, Source};
use crate::value::Value;

/// Runs a script with the tests whose names are wanted. `streams` must be the interpreter's host.
///
/// If the top level fails, the tests below that point have no result.
pub(crate) fn run(
    interpreter: &mut Interpreter,
    streams: &Capture,
    source: &Arc<Source>,
    wants: &dyn Fn(&str) -> bool,
    listener: &mut dyn Listener,
) -> Ending {
    let (expected, warnings) = outline::expectation(source);
    streams.0.borrow_mut().warnings.extend(warnings);
    streams.0.borrow_mut().is_limited = true;
    let mut recorder = Recorder::new(streams, source, wants, &interpreter.world, listener);
    let ended = interpreter.run_tests(source, &mut recorder);
    streams.0.borrow_mut().is_limited = false;
    recorder.finish(expected, ended.map(drop))
}

/// Runs an entry of a live session with its tests, and gives the last value that its top level printed.
///
/// What a test prints goes to the session's host, and not into its result. A failed test is not the entry's error.
pub(crate) fn run_entry(
    interpreter: &mut Interpreter,
    source: &Arc<Source>,
    listener: &mut dyn Listener,
) -> Result<Value> {
    let nothing = Capture::default();
    let mut recorder = Recorder::new(&nothing, source, &|_| true, &interpreter.world, listener);
    interpreter.run_tests(source, &mut recorder)
}
