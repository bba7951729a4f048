//! What a run tells the page while it is under way.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use gardner_base::clock::Instant;
use gardner_base::{Budget, Code};
use serde_json::{Value as Json, json};

use crate::source::{Diagnostic, Look, Source};
use crate::suite::TestResult;

/// Takes an event as JSON and, for a file that was written, its bytes.
pub type Emit = fn(&str, &[u8]);

const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone)]
pub(super) struct Events {
    pub emit: Emit,
    /// The text in the editor, which diagnostics link to.
    pub script: Arc<Source>,
    pub columns: usize,
}

impl Events {
    pub fn send(&self, event: &Json) {
        (self.emit)(&event.to_string(), &[]);
    }

    pub fn diagnostic(&self, diagnostic: &Diagnostic) {
        let mut event = self.report(diagnostic);
        event["kind"] = "diagnostic".into();
        self.send(&event);
    }

    /// The result of a named test, or of the top level.
    pub fn test(&self, result: &TestResult) {
        self.send(&json!({
            "kind": "test",
            "name": result.name(),
            "failure": result.failure(),
            "output": result.output().to_owned() + &result.error_output,
            "report": result.error().map(|error| self.report(error)),
        }));
    }

    /// A diagnostic as a terminal draws it, and the places in the script that it points at.
    fn report(&self, diagnostic: &Diagnostic) -> Json {
        let diagnostic = match diagnostic.kind() {
            Code::MemoryLimit => &diagnostic.clone().help("in the browser, a script can use about 1 GiB"),
            _ => diagnostic,
        };
        let units = |offset: u32| self.script.text()[..offset as usize].encode_utf16().count();
        let labels =
            diagnostic.labels().iter().filter(|label| Arc::ptr_eq(&label.place.source, &self.script));
        let places = labels.map(|label| {
            let (from, to) = (units(label.place.span.start), units(label.place.span.end));
            json!({"from": from, "to": to, "line": label.line(), "label": label.message()})
        });
        json!({"drawn": diagnostic.draw(Look { colour: true, width: self.columns }), "places": Json::from_iter(places)})
    }
}

/// Has long work report its progress a few times a second.
pub(super) fn with_progress(budget: Budget, emit: Emit) -> Budget {
    let last_report = Mutex::new(Instant::now());
    budget.with_progress(move |progress| {
        let mut last_report = last_report.lock().unwrap_or_else(PoisonError::into_inner);
        if last_report.elapsed() >= PROGRESS_INTERVAL {
            *last_report = Instant::now();
            emit(
                &json!({"kind": "progress", "task": progress.task(), "fraction": progress.fraction()})
                    .to_string(),
                &[],
            );
        }
    })
}
