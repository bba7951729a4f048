//! The one type of every error and warning that a user sees.

use std::sync::OnceLock;

use gardner_base::limits::Limit;
use gardner_base::{Code, Fault, Stop};

use super::excerpt::Excerpt;
use super::{Label, Location, Source, Trace};

pub(crate) type Result<T, E = Diagnostic> = std::result::Result<T, E>;

/// What went wrong, and where: a stable code, a message, and labels that point into the source.
///
/// It implements [`miette::Diagnostic`], and [`Diagnostic::render`] draws it as the command line does.
#[derive(Clone)]
pub struct Diagnostic(Box<Report>);

#[derive(Clone)]
struct Report {
    code: Code,
    severity: Severity,
    message: String,
    help: Option<String>,
    labels: Vec<Label>,
    /// The calls that led here, once the machine has added them.
    trace: Option<Trace>,
    excerpt: OnceLock<Excerpt>,
}

/// What a diagnostic does to the script that meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    /// The script goes on.
    Warning,
    /// The script stops, unless `try` catches it.
    Error,
    /// The script stops whatever it tries: Ctrl-C, or the time or memory limit.
    Fatal,
    /// The script asked to end, with this status.
    Exit(u8),
}

impl Diagnostic {
    /// The stable code, such as `gardner::timeline::paradox`.
    pub fn code(&self) -> &'static str {
        self.0.code.as_str()
    }

    pub(crate) fn kind(&self) -> Code {
        self.0.code
    }

    /// What went wrong, in one sentence.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it, if there is advice to give.
    pub fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Whether a script would run in spite of this.
    pub fn is_warning(&self) -> bool {
        self.0.severity == Severity::Warning
    }

    /// The places involved. The first is the one to blame.
    pub fn labels(&self) -> &[Label] {
        &self.0.labels
    }

    pub(crate) fn new(code: Code, message: impl Into<String>) -> Diagnostic {
        let (message, labels, excerpt) = (message.into(), Vec::new(), OnceLock::new());
        let severity = Severity::Error;
        Diagnostic(Box::new(Report { code, severity, message, help: None, labels, trace: None, excerpt }))
    }

    /// The request to end a script, which travels like an error.
    pub(crate) fn exit(status: u8) -> Diagnostic {
        Diagnostic::new(Code::Exit, format!("the script exited with status {status}"))
            .with_severity(Severity::Exit(status))
    }

    /// An engine's fault, whose marks are bytes of the text at `place`.
    pub(crate) fn from_fault(mut fault: Fault, place: &Location) -> Diagnostic {
        let marks = if fault.0.text.is_none() { std::mem::take(&mut fault.0.marks) } else { Vec::new() };
        marks.into_iter().fold(fault.into(), |error, (range, label)| error.label(place.part(range), label))
    }

    /// The code, message and advice, for an error that has to travel back through an engine.
    pub(crate) fn into_fault(self) -> Fault {
        let mut fault = Fault::new(self.0.code, self.0.message);
        fault.0.help = self.0.help;
        fault
    }

    /// Points at one more place.
    pub(crate) fn label(mut self, place: Location, message: impl Into<String>) -> Diagnostic {
        self.0.labels.push(Label { place, message: message.into() });
        self.0.excerpt.take();
        self
    }

    /// Points at a place, unless the diagnostic already points at it or into it.
    pub(crate) fn locate(self, place: Location, message: impl Into<String>) -> Diagnostic {
        let located = self.labels().iter().any(|label| place.contains(&label.place));
        if located { self } else { self.label(place, message) }
    }

    /// Removes the last label if it is in a source of this name, unless that would leave none.
    pub(crate) fn without_last_label_in(mut self, file: &str) -> Diagnostic {
        if self.labels().len() > 1 {
            self.0.labels.pop_if(|label| label.file() == file);
            self.0.excerpt.take();
        }
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Diagnostic {
        self.0.help = Some(help.into());
        self
    }

    /// Offers a word in place of a misspelt one, if there is one to offer.
    pub(crate) fn suggest(self, word: Option<&str>) -> Diagnostic {
        match word {
            Some(word) => self.help(format!("did you mean `{word}`?")),
            None => self,
        }
    }

    /// The same labels and advice, as the evidence for another error.
    pub(crate) fn recast(mut self, code: Code, message: String) -> Diagnostic {
        (self.0.code, self.0.message) = (code, message);
        self
    }

    pub(crate) fn severity(&self) -> Severity {
        self.0.severity
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Diagnostic {
        self.0.severity = severity;
        self
    }

    pub(crate) fn trace(&self) -> Option<&Trace> {
        self.0.trace.as_ref()
    }

    pub(crate) fn with_trace(mut self, trace: Trace) -> Diagnostic {
        self.0.trace = Some(trace);
        self
    }

    pub(super) fn excerpt(&self) -> &Excerpt {
        self.0.excerpt.get_or_init(|| Excerpt::new(self.labels()))
    }
}

/// A fault does not hold the text that its [`Fault::range`] is in, so that gives no label.
impl From<Fault> for Diagnostic {
    fn from(fault: Fault) -> Diagnostic {
        let fatal = fault.kind().is_fatal();
        let fault = *fault.0;
        let mut error = Diagnostic::new(fault.code, fault.message);
        error.0.help = fault.help;
        if let Some((name, text)) = fault.text {
            let file = Source::new(name, text).whole();
            let labels = fault.marks.into_iter();
            error.0.labels =
                labels.map(|(range, message)| Label { place: file.part(range), message }).collect();
        }
        error.with_severity(if fatal { Severity::Fatal } else { Severity::Error })
    }
}

impl From<Stop> for Diagnostic {
    #[cold]
    fn from(stop: Stop) -> Diagnostic {
        Fault::from(stop).into()
    }
}

impl From<Limit> for Diagnostic {
    #[cold]
    fn from(limit: Limit) -> Diagnostic {
        limit.fault().into()
    }
}
