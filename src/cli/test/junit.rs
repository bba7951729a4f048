//! JUnit XML, which CI services read: a `testsuite` for each script, and a `testcase` for each test.

use crate::source::visible;
use crate::suite::TestResult;

/// The most bytes of a test's output that are included.
const OUTPUT_BYTES: usize = 1 << 16;

pub(super) struct Case<'a> {
    pub result: &'a TestResult,
    /// The reason and the evidence.
    pub failure: Option<(&'a str, String)>,
}

#[derive(Default)]
pub(super) struct Report {
    suites: String,
    totals: Totals,
}

#[derive(Default)]
struct Totals {
    tests: usize,
    failures: usize,
    seconds: f64,
}

impl Report {
    pub fn add_suite(&mut self, file: &str, cases: &[Case<'_>]) {
        if cases.is_empty() {
            return;
        }
        let mut totals = Totals::default();
        for case in cases {
            totals.add(case);
            self.totals.add(case);
        }
        let cases: String = cases.iter().map(|case| case.xml(file)).collect();
        self.suites +=
            &format!("  <testsuite name=\"{}\" {}>\n{cases}  </testsuite>\n", attribute(file), totals.xml());
    }

    pub fn xml(&self) -> String {
        let declaration = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
        format!(
            "{declaration}\n<testsuites name=\"gardner\" {}>\n{}</testsuites>",
            self.totals.xml(),
            self.suites
        )
    }
}

impl Totals {
    fn add(&mut self, case: &Case<'_>) {
        self.tests += 1;
        self.failures += usize::from(case.failure.is_some());
        self.seconds += case.result.time.as_secs_f64();
    }

    fn xml(&self) -> String {
        format!(
            r#"tests="{}" failures="{}" errors="0" time="{:.3}""#,
            self.tests, self.failures, self.seconds
        )
    }
}

impl Case<'_> {
    fn xml(&self, file: &str) -> String {
        let (name, file) = (attribute(self.result.name().unwrap_or(file)), attribute(file));
        let seconds = self.result.time.as_secs_f64();
        let mut xml = format!(
            "    <testcase name=\"{name}\" classname=\"{file}\" file=\"{file}\" time=\"{seconds:.3}\">\n"
        );
        if let Some((why, evidence)) = &self.failure {
            xml += &format!("      <failure message=\"{}\">{}</failure>\n", attribute(why), text(evidence));
        }
        for (element, output) in
            [("system-out", self.result.output()), ("system-err", &self.result.error_output)]
        {
            if !output.is_empty() {
                let kept = &output[..output.floor_char_boundary(OUTPUT_BYTES)];
                let more = if kept.len() < output.len() { "…" } else { "" };
                xml += &format!("      <{element}>{}{more}</{element}>\n", text(kept));
            }
        }
        xml + "    </testcase>\n"
    }
}

/// XML cannot hold most control characters even as references, so they become visible symbols.
fn text(raw: &str) -> String {
    let mut escaped = String::with_capacity(raw.len());
    for character in raw.chars() {
        match character {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '\n' => escaped += "\n",
            '\r' | '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                escaped += &format!("&#{};", u32::from(character));
            }
            '\u{fffe}' | '\u{ffff}' => escaped.push('\u{fffd}'),
            _ => escaped.push(visible(character)),
        }
    }
    escaped
}

fn attribute(raw: &str) -> String {
    text(raw).replace('"', "&quot;").replace('\n', "&#10;").replace('\t', "&#9;")
}
