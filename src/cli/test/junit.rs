//! JUnit XML, which CI services read: a `testsuite` for each script, and a `testcase` for each test.

use std::io;
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite, XmlString};

use crate::host::output_error;
use crate::source::{Result, printable};
use crate::suite::TestResult;

/// The most bytes of a test's output that are included.
const OUTPUT_BYTES: usize = 1 << 16;

/// A failure is the reason and the evidence.
pub(super) fn case(file: &str, result: &TestResult, failure: Option<(&str, String)>) -> TestCase {
    let mut status = TestCaseStatus::success();
    if let Some((why, evidence)) = failure {
        status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_message(attribute(why)).set_description(text(&evidence));
    }
    let mut case = TestCase::new(attribute(result.name().unwrap_or(file)), status);
    case.set_classname(attribute(file)).set_time(result.time).extra.insert("file".into(), attribute(file));
    (case.system_out, case.system_err) = (output(result.output()), output(&result.error_output));
    case
}

pub(super) fn add_suite(report: &mut Report, file: &str, cases: Vec<TestCase>) {
    if !cases.is_empty() {
        let time: Duration = cases.iter().filter_map(|case| case.time).sum();
        let mut suite = TestSuite::new(attribute(file));
        suite.set_time(time).add_test_cases(cases);
        report.set_time(report.time.unwrap_or_default() + time).add_test_suite(suite);
    }
}

pub(super) fn xml(report: &Report) -> Result<String> {
    report.to_string().map_err(|error| output_error(&io::Error::other(error)))
}

fn output(all: &str) -> Option<XmlString> {
    let kept = &all[..all.floor_char_boundary(OUTPUT_BYTES)];
    let more = if kept.len() < all.len() { "…" } else { "" };
    (!all.is_empty()).then(|| text(&format!("{kept}{more}")))
}

/// `quick-junit` drops control characters, tabs included, so they become visible symbols first.
fn text(raw: &str) -> XmlString {
    printable(raw).replace('\t', "␉").replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}").into()
}

/// In an attribute, a line ending would be read back as a space.
fn attribute(raw: &str) -> XmlString {
    text(&raw.replace('\n', "␊"))
}
