//! Runs a script's tests, and hands over each result as its test ends.

mod outline;
mod recorder;
mod result;
pub(crate) mod transcript;

use std::sync::Arc;

use gardner_base::wording::counted;

pub(crate) use self::outline::declarations;
use self::recorder::Recorder;
pub(crate) use self::recorder::{Listener, Selection};
pub use self::result::TestResult;
use crate::eval::Interpreter;
use crate::host::Capture;
use crate::source::{Result, Source};
use crate::value::Value;

/// What is known when a script has ended.
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only `gardner test` keeps snapshots"))]
pub(crate) struct Ending {
    pub top: TestResult,
    /// The names of the tests in order, wanted or not.
    pub names: Vec<String>,
    /// False if a table failed or was not reached, so that there may be other names.
    pub has_every_name: bool,
    /// How many tables and wanted tests were not reached.
    pub unreached: usize,
}

/// Runs a script with all its tests, and gives the top level's result. `streams` must be the interpreter's host.
///
/// If the top level fails, the tests below that point have no result.
pub(crate) fn run(
    interpreter: &mut Interpreter,
    streams: &Capture,
    source: &Arc<Source>,
    listener: &mut dyn Listener,
) -> TestResult {
    let declared = &declarations(source).unwrap_or_default();
    run_selected(interpreter, streams, source, Selection { declared, wants: &|_| true }, listener).top
}

/// The same with only some of the tests.
pub(crate) fn run_selected(
    interpreter: &mut Interpreter,
    streams: &Capture,
    source: &Arc<Source>,
    selection: Selection<'_>,
    listener: &mut dyn Listener,
) -> Ending {
    let (expected, warnings) = outline::expectation(source);
    streams.0.borrow_mut().warnings.extend(warnings);
    streams.0.borrow_mut().is_limited = true;
    let mut recorder = Recorder::new(streams, selection, &interpreter.world, listener);
    let ended = interpreter.run_tests(source, &mut recorder);
    streams.0.borrow_mut().is_limited = false;

    let (recording, progress) = recorder.finish();
    let mut top = recording.into_result(None, expected, ended.map(drop));
    let rest = &selection.declared[progress.statements..];
    let unreached: Vec<_> =
        rest.iter().filter(|test| test.is_table || (selection.wants)(&test.name)).collect();
    if let Some(failure) = top.failure.as_mut().filter(|_| !unreached.is_empty()) {
        *failure += &format!(", so {} did not run", counted(unreached.len(), "test"));
    } else {
        let why = "it did not run, because the script ended above it";
        unreached
            .iter()
            .for_each(|test| listener.ended(TestResult::failed(Some(&test.name), why.to_owned(), None)));
    }
    let mut names = progress.names;
    names.extend(rest.iter().filter(|test| !test.is_table).map(|test| test.name.clone()));
    let has_every_name = !progress.has_broken_table && !rest.iter().any(|test| test.is_table);
    Ending { top, names, has_every_name, unreached: unreached.len() }
}

/// Runs an entry of a live session with its tests, and gives the last value that its top level printed.
///
/// What a test prints goes to the session's host, and not into its result. A failed test is not the entry's error.
pub(crate) fn run_entry(
    interpreter: &mut Interpreter,
    source: &Arc<Source>,
    listener: &mut dyn Listener,
) -> Result<Value> {
    let (nothing, declared) = (Capture::default(), &declarations(source).unwrap_or_default());
    let selection = Selection { declared, wants: &|_| true };
    let mut recorder = Recorder::new(&nothing, selection, &interpreter.world, listener);
    interpreter.run_tests(source, &mut recorder)
}
