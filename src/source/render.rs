//! Draws a diagnostic for a person, through miette, or writes it as JSON for a program.

use std::fmt::{self, Display};

use gardner_picture::Style;
use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode, ThemeStyles};
use serde::Serialize;

use super::json::json_line;
use super::printable::abridged;
use super::{Diagnostic, Label, Severity};

/// The most bytes of the source under a label that go into JSON.
const LONGEST_QUOTE: usize = 1 << 14;

impl Diagnostic {
    /// Draws the diagnostic with its source lines, without colour, the same on every terminal.
    pub fn render(&self) -> String {
        self.draw(Style { colour: false, width: 100 })
    }

    pub(crate) fn draw(&self, style: Style) -> String {
        let styles = if style.colour { ThemeStyles::ansi() } else { ThemeStyles::none() };
        let handler =
            GraphicalReportHandler::new_themed(GraphicalTheme { styles, ..GraphicalTheme::unicode() })
                .with_width(style.width.max(40))
                .with_break_words(false)
                .with_links(false);
        let (mut drawn, trace) = (String::new(), self.trace().map(ToString::to_string).unwrap_or_default());
        match handler.render_report(&mut drawn, self) {
            Ok(()) => drawn.lines().flat_map(|line| [line.trim_end(), "\n"]).chain([&*trace]).collect(),
            Err(_) => format!("{}: {self}\n", self.code()),
        }
    }

    /// The diagnostic as one line of JSON, as `--error-format json` prints it.
    pub fn to_json(&self) -> String {
        json_line(&JsonDiagnostic {
            code: self.code(),
            severity: if self.is_warning() { "warning" } else { "error" },
            message: self.message(),
            help: self.advice(),
            labels: self.labels().iter().map(JsonLabel::new).collect(),
        })
    }
}

#[derive(Serialize)]
struct JsonDiagnostic<'a> {
    code: &'a str,
    severity: &'a str,
    message: &'a str,
    help: Option<&'a str>,
    labels: Vec<JsonLabel<'a>>,
}

#[derive(Serialize)]
struct JsonLabel<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    text: &'a str,
    label: &'a str,
}

impl JsonLabel<'_> {
    fn new(label: &Label) -> JsonLabel<'_> {
        let (line, column) = label.place.position();
        let text = &label.text()[..label.text().floor_char_boundary(LONGEST_QUOTE)];
        JsonLabel { file: label.file(), line, column, text, label: label.message() }
    }
}

impl Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&abridged(self.message()))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render())
    }
}

impl std::error::Error for Diagnostic {}

impl miette::Diagnostic for Diagnostic {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(Diagnostic::code(self)))
    }

    fn severity(&self) -> Option<miette::Severity> {
        (Diagnostic::severity(self) == Severity::Warning).then_some(miette::Severity::Warning)
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(abridged(self.advice()?)))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self.excerpt())
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpt().labels()))
    }
}
