//! The text that a snapshot records: a run's output and, after an error, its code, place and blamed text.
//!
//! Users keep transcripts, so these formats never change.

use std::sync::Arc;

use crate::eval::{TestCase, TestKind};
use crate::source::{Diagnostic, Label};

/// The transcript of a script's top level.
pub(crate) fn of_script(output: String, error: Option<&Diagnostic>) -> String {
    with_error(output, error, absolute)
}

/// The transcript of a test, which does not depend on where the test is in its file.
pub(super) fn of_test(output: String, error: Option<&Diagnostic>, test: &TestCase) -> String {
    with_error(output, error, |blamed| {
        if test.place.contains(&blamed.place) {
            let (line, column) = test.place.position();
            let lines = blamed.line() - line;
            // On the line where an item's block opens, a longer table must not move the place.
            let margin = if lines == 0 && test.kind == TestKind::Item { column - 1 } else { 0 };
            format!("at +{lines}:{}", blamed.column() - margin)
        } else if Arc::ptr_eq(&test.place.source, &blamed.place.source) {
            "outside the test".to_owned()
        } else {
            absolute(blamed)
        }
    })
}

fn absolute(blamed: &Label) -> String {
    format!("at {}:{}:{}", blamed.file(), blamed.line(), blamed.column())
}

fn with_error(output: String, error: Option<&Diagnostic>, place: impl Fn(&Label) -> String) -> String {
    match error.map(|error| (error.code(), error.labels().first())) {
        None => output,
        Some((code, None)) => format!("{output}--- {code}\n"),
        Some((code, Some(blamed))) => format!("{output}--- {code} {}\n{}\n", place(blamed), blamed.text()),
    }
}
