//! The answers of [`crate::editor`] as JSON, with offsets in UTF-16 units as JavaScript counts them.

use std::time::Duration;

use serde_json::{Value as Json, json};

use crate::editor::completion::{self, CompletionKind};
use crate::editor::{Document, Paragraph, Workspace, diagnostics, formatting, highlight, hover};
use crate::eval::World;
use crate::host::{Capture, Disk, MemoryFiles};
use crate::source::{Source, Span};
use crate::stdlib::help;

/// Answers an editor's questions. Each method takes the script's name and text.
pub struct Services(pub(super) MemoryFiles);

impl Workspace for Services {
    fn world(&self, time: Duration) -> World {
        let mut world = World::new(Capture::default());
        world.budget = world.budget.with_timeout(time);
        world.disk = Some(Disk::new(self.0.clone()));
        world
    }
}

impl Services {
    /// The parts to colour.
    pub fn highlight(&self, name: &str, text: &str) -> String {
        let (document, offsets) = open(name, text);
        let highlights = highlight::of(self, &document).into_iter().map(|(span, kind)| {
            let [from, to] = offsets.units(span);
            json!([from, to, format!("{kind:?}").to_lowercase()])
        });
        Json::from_iter(highlights).to_string()
    }

    /// The errors and warnings.
    pub fn problems(&self, name: &str, text: &str) -> String {
        let (document, offsets) = open(name, text);
        let problems = diagnostics::of(self, &document).into_iter().map(|problem| {
            let ([from, to], code) = (offsets.units(problem.place.span), problem.diagnostic.code());
            let severity = if problem.diagnostic.is_warning() { "warning" } else { "error" };
            json!({"from": from, "to": to, "severity": severity, "code": code, "message": problem.message})
        });
        Json::from_iter(problems).to_string()
    }

    /// Help on what is under the cursor.
    pub fn hover(&self, name: &str, text: &str, cursor: usize) -> String {
        let (document, offsets) = open(name, text);
        let found = hover::at(self, &document, offsets.byte(cursor)).map(|(span, help)| {
            let [from, to] = offsets.units(span);
            json!({"from": from, "to": to, "help": paragraphs(help)})
        });
        Json::from(found).to_string()
    }

    /// What could be typed at the cursor.
    pub fn complete(&self, name: &str, text: &str, cursor: usize) -> String {
        let (document, offsets) = open(name, text);
        let found = completion::at(self, &document, offsets.byte(cursor)).map(|found| {
            let items = found.items.into_iter().map(|item| {
                let kind = match item.kind {
                    CompletionKind::Function => "function",
                    CompletionKind::Field => "property",
                    CompletionKind::Variable => "variable",
                    CompletionKind::Module => "namespace",
                    CompletionKind::Keyword => "keyword",
                };
                json!({"label": item.label, "kind": kind, "detail": item.detail, "help": paragraphs(item.description)})
            });
            json!({"from": offsets.unit(found.start), "partial": found.is_partial, "items": Json::from_iter(items)})
        });
        Json::from(found).to_string()
    }

    /// The formatter's edits.
    pub fn format(&self, name: &str, text: &str) -> String {
        let (document, offsets) = open(name, text);
        let edit = |(span, insert): (Span, String)| {
            let [from, to] = offsets.units(span);
            json!({"from": from, "to": to, "insert": insert})
        };
        Json::from(
            formatting::edits(&document.source).map(|edits| Json::from_iter(edits.into_iter().map(edit))),
        )
        .to_string()
    }

    /// Every built-in's help.
    pub fn reference() -> String {
        let entries = help::topics().flat_map(|(topic, builtins)| {
            builtins.map(move |builtin| {
                json!({
                    "topic": topic,
                    "name": builtin.name,
                    "usage": help::usage(builtin),
                    "paragraphs": help::paragraphs(builtin),
                    "example": builtin.example.0,
                    "output": builtin.example.1,
                })
            })
        });
        Json::from_iter(entries).to_string()
    }
}

fn open(name: &str, text: &str) -> (Document, Offsets) {
    let starts = text.char_indices().flat_map(|(at, c)| std::iter::repeat_n(at, c.len_utf16()));
    (Document::new(Source::new(name, text)), Offsets(starts.chain([text.len()]).collect()))
}

/// For each UTF-16 unit of a text, and for its end, the byte where that character starts.
struct Offsets(Vec<usize>);

impl Offsets {
    fn byte(&self, unit: usize) -> usize {
        self.0[unit.min(self.0.len() - 1)]
    }

    fn unit(&self, byte: usize) -> usize {
        self.0.partition_point(|&start| start < byte)
    }

    fn units(&self, span: Span) -> [usize; 2] {
        [span.start, span.end].map(|byte| self.unit(byte as usize))
    }
}

fn paragraphs(paragraphs: Vec<Paragraph>) -> Json {
    Json::from_iter(paragraphs.into_iter().map(|paragraph| match paragraph {
        Paragraph::Prose(text) => json!({"kind": "prose", "text": text}),
        Paragraph::Code(text) => json!({"kind": "code", "text": text}),
        Paragraph::Picture(text) => json!({"kind": "picture", "text": text}),
    }))
}
