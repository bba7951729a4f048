//! Draws a diagnostic for a person, through miette, or writes it as JSON for a program.

use std::fmt::Display;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, SourceCode, ThemeStyles};
use serde_json::Value as Json;

use super::{Diagnostic, Label, Severity};

/// The most characters of a message or a label that are drawn.
const LONGEST_MESSAGE: usize = 2000;

/// The most bytes of the source under a label that go into JSON.
const LONGEST_QUOTE: usize = 1 << 14;

/// How to draw a diagnostic.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub colour: bool,
    pub width: usize,
}

impl Diagnostic {
    /// Draws the diagnostic with its source lines, without colour, the same on every terminal.
    pub fn render(&self) -> String {
        self.draw(Look { colour: false, width: 100 })
    }

    pub(crate) fn draw(&self, look: Look) -> String {
        let styles = if look.colour { ThemeStyles::ansi() } else { ThemeStyles::none() };
        let handler =
            GraphicalReportHandler::new_themed(GraphicalTheme { styles, ..GraphicalTheme::unicode() })
                .with_width(look.width.max(40))
                .with_break_words(false)
                .with_links(false);
        let mut drawn = String::new();
        match handler.render_report(&mut drawn, self) {
            Ok(()) => drawn.lines().flat_map(|line| [line.trim_end(), "\n"]).collect(),
            Err(_) => format!("{}: {self}\n", self.code()),
        }
    }

    /// The diagnostic as one line of JSON, as `--error-format json` prints it.
    pub fn to_json(&self) -> String {
        let severity = if self.severity() == Severity::Warning { "warning" } else { "error" };
        let labels: Vec<String> = self.labels().iter().map(label_json).collect();
        format!(
            r#"{{"code": "{}", "severity": "{severity}", "message": {}, "help": {}, "labels": [{}]}}"#,
            self.code(),
            json_text(self.message()),
            self.advice().map_or_else(|| "null".to_owned(), json_text),
            labels.join(", ")
        )
    }
}

fn label_json(label: &Label) -> String {
    let (line, column) = label.place.position();
    let quote = &label.text()[..label.text().floor_char_boundary(LONGEST_QUOTE)];
    let [file, text, message] = [label.file(), quote, label.message()].map(json_text);
    format!(r#"{{"file": {file}, "line": {line}, "column": {column}, "text": {text}, "label": {message}}}"#)
}

/// A JSON string that is safe on a terminal too: JSON itself lets some control characters through.
fn json_text(text: &str) -> String {
    let escape = |c: char| if visible(c) == c { c.to_string() } else { format!("\\u{:04x}", u32::from(c)) };
    Json::from(text).to_string().chars().map(escape).collect()
}

/// A character as it can safely be shown: one that would steer a terminal becomes a symbol.
pub(crate) fn visible(character: char) -> char {
    match character {
        '\t' => character,
        '\0'..='\x1f' => char::from_u32(0x2400 + u32::from(character)).unwrap_or('\u{fffd}'),
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ => character,
    }
}

/// Lines of text as they can safely be shown.
pub(crate) fn printable(text: &str) -> String {
    text.chars().map(|c| if c == '\n' { c } else { visible(c) }).collect()
}

/// A message as it can safely be shown, cut short if a user's data has made it endless.
pub(super) fn abridged(message: &str) -> String {
    match message.char_indices().nth(LONGEST_MESSAGE) {
        Some((end, _)) => printable(&message[..end]) + "…",
        None => printable(message),
    }
}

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
