//! Answers the editor's questions.

use gardner::frontend::{self, CompletionKind, HelpEntry};
use tsify::Ts;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::files::Files;
use crate::offsets::Offsets;
use crate::playground::Playground;
use crate::protocol::{
    Builtin, Completion, Completions, Edit, Highlight, Hover, Paragraph, Problem, Script, Severity, Span,
    from_js, to_js,
};

#[wasm_bindgen]
impl Playground {
    /// The parts to colour, in order.
    pub fn highlight(&self, script: Ts<Script>) -> Vec<Ts<Highlight>> {
        let (script, offsets) = self.document(script);
        let highlights = script.highlight().map(|(range, kind)| {
            let Span { from, to } = offsets.span(range);
            to_js(Highlight { from, to, kind: format!("{kind:?}").to_lowercase() })
        });
        highlights.collect()
    }

    /// The errors and warnings.
    pub fn problems(&self, script: Ts<Script>) -> Vec<Ts<Problem>> {
        let (script, offsets) = self.document(script);
        let problems = script.problems().map(|frontend::Problem { range, message, diagnostic }| {
            let severity = if diagnostic.is_warning() { Severity::Warning } else { Severity::Error };
            to_js(Problem { span: offsets.span(range), severity, code: diagnostic.code().into(), message })
        });
        problems.collect()
    }

    /// Help on what is under the cursor.
    pub fn hover(&self, script: Ts<Script>, cursor: usize) -> Option<Ts<Hover>> {
        let (script, offsets) = self.document(script);
        let (range, help) = script.hover(offsets.byte(cursor))?;
        Some(to_js(Hover { span: offsets.span(range), help: paragraphs(help) }))
    }

    /// What could be typed at the cursor.
    pub fn complete(&self, script: Ts<Script>, cursor: usize) -> Option<Ts<Completions>> {
        let (script, offsets) = self.document(script);
        let found = script.complete(offsets.byte(cursor))?;
        let items = found.items.into_iter().map(completion).collect();
        Some(to_js(Completions { from: offsets.unit(found.start), partial: found.is_partial, items }))
    }

    /// The formatter's edits, unless there is a syntax error.
    pub fn format(&self, script: Ts<Script>) -> Option<Vec<Ts<Edit>>> {
        let (script, offsets) = self.document(script);
        let edits = script.format()?.into_iter().map(|(range, insert)| {
            let Span { from, to } = offsets.span(range);
            to_js(Edit { from, to, insert })
        });
        Some(edits.collect())
    }

    #[wasm_bindgen(js_name = hasTests)]
    pub fn has_tests(&self, script: Ts<Script>) -> bool {
        self.document(script).0.has_tests()
    }

    /// Whether an entry at the prompt needs another line.
    #[wasm_bindgen(js_name = isUnfinished)]
    pub fn is_unfinished(&self, entry: &str) -> bool {
        frontend::is_unfinished(entry)
    }

    /// A file's text, as `read` would give it.
    pub fn decode(&self, bytes: Vec<u8>) -> String {
        frontend::decode(bytes)
    }

    /// Every built-in's help.
    pub fn reference(&self) -> Vec<Ts<Builtin>> {
        let entries =
            frontend::reference().map(|HelpEntry { topic, name, usage, paragraphs, example, output }| {
                let [topic, name, example, output] = [topic, name, example, output].map(String::from);
                to_js(Builtin { topic, name, usage, paragraphs, example, output })
            });
        entries.collect()
    }

    fn document(&self, script: Ts<Script>) -> (frontend::Document, Offsets) {
        let Script { name, text } = from_js(script);
        (
            frontend::Document::new(&name, &text).with_files(Files::around(&name, &self.files)),
            Offsets::of(&text),
        )
    }
}

fn completion(item: frontend::Completion) -> Completion {
    let kind = match item.kind {
        CompletionKind::Function => "function",
        CompletionKind::Field => "property",
        CompletionKind::Variable => "variable",
        CompletionKind::Module => "namespace",
        CompletionKind::Keyword => "keyword",
    };
    Completion {
        label: item.label,
        kind: kind.into(),
        detail: item.detail,
        help: paragraphs(item.description),
    }
}

fn paragraphs(paragraphs: Vec<frontend::Paragraph>) -> Vec<Paragraph> {
    let convert = |paragraph| match paragraph {
        frontend::Paragraph::Prose(text) => Paragraph::Prose(text),
        frontend::Paragraph::Code(text) => Paragraph::Code(text),
        frontend::Paragraph::Picture(text) => Paragraph::Picture(text),
    };
    paragraphs.into_iter().map(convert).collect()
}
