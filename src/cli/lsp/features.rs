//! The answers of [`crate::editor`] in the protocol's types.

use std::ops::Range;

use gen_lsp_types::{
    self as lsp, CompletionItemKind, DiagnosticSeverity, MarkupContent, MarkupKind, Position,
};

use super::capabilities::{self, Client};
use super::documents::{Documents, OpenDocument};
use super::position::{self, units};
use crate::editor::{Completion, CompletionKind, Paragraph, Problem};
use crate::source::Span;

/// The features of one open document.
pub(super) struct Features<'a> {
    pub client: Client,
    pub documents: &'a Documents<'a>,
    pub open: &'a OpenDocument,
}

impl Features<'_> {
    pub fn diagnostics(&self) -> Vec<lsp::Diagnostic> {
        let convert = |Problem { range, message, diagnostic }: Problem| {
            let place = self.open.document.source.at(range);
            let severity =
                if diagnostic.is_warning() { DiagnosticSeverity::Warning } else { DiagnosticSeverity::Error };
            let related =
                diagnostic.labels().iter().filter(|label| label.place != place).filter_map(|label| {
                    let location = self.documents.location(&label.place)?;
                    Some(lsp::DiagnosticRelatedInformation { location, message: label.message().to_owned() })
                });
            lsp::Diagnostic {
                range: position::range(&place),
                severity: Some(severity),
                source: Some("gardner".to_owned()),
                code: Some(diagnostic.code().to_owned().into()),
                message: message.into(),
                related_information: Some(related.collect()),
                ..Default::default()
            }
        };
        self.open.document.problems().map(convert).collect()
    }

    pub fn hover(&self, cursor: Position) -> Option<lsp::Hover> {
        let (span, paragraphs) = self.open.document.hover(self.offset(cursor))?;
        let contents = markup(&paragraphs, self.client.markdown_in_hover).into();
        Some(lsp::Hover { contents, range: Some(self.range(span)) })
    }

    pub fn completion(&self, cursor: Position) -> Option<lsp::CompletionList> {
        let found = self.open.document.complete(self.offset(cursor))?;
        let convert = |(rank, Completion { label, kind, detail, description }): (usize, Completion)| {
            let content = markup(&description, self.client.markdown_in_completion);
            lsp::CompletionItem {
                label,
                kind: Some(match kind {
                    CompletionKind::Function => CompletionItemKind::Function,
                    CompletionKind::Field => CompletionItemKind::Field,
                    CompletionKind::Variable => CompletionItemKind::Variable,
                    CompletionKind::Module => CompletionItemKind::Module,
                    CompletionKind::Keyword => CompletionItemKind::Keyword,
                }),
                detail: Some(detail).filter(|detail| !detail.is_empty()),
                documentation: (!description.is_empty()).then(|| match content.kind {
                    MarkupKind::Markdown => content.into(),
                    _ => content.value.into(),
                }),
                sort_text: Some(format!("{rank:04}")),
                ..Default::default()
            }
        };
        let items = found.items.into_iter().enumerate().map(convert).collect();
        Some(lsp::CompletionList { is_incomplete: found.is_partial, items, ..Default::default() })
    }

    pub fn definition(&self, cursor: Position) -> Option<lsp::Location> {
        self.documents.location(&self.open.document.definition(self.offset(cursor))?)
    }

    pub fn formatting(&self) -> Option<Vec<lsp::TextEdit>> {
        let convert = |(span, text): (Range<usize>, String)| lsp::TextEdit {
            range: self.range(span),
            new_text: text.replace('\n', self.open.line_end),
        };
        Some(self.open.document.format_lines()?.into_iter().map(convert).collect())
    }

    /// Each token's position is relative to the start of the one before.
    pub fn semantic_tokens(&self) -> lsp::SemanticTokens {
        let (text, mut previous) = (self.open.document.source.text(), 0);
        let convert = |(span, highlight): (Range<usize>, _)| {
            let between = &text[std::mem::replace(&mut previous, span.start)..span.start];
            let (token_type, token_modifiers_bitset) = capabilities::token_type(highlight);
            lsp::SemanticToken {
                delta_line: between.matches('\n').count() as u32,
                delta_start: units(between.rsplit('\n').next().unwrap_or_default()),
                length: units(&text[span]),
                token_type,
                token_modifiers_bitset,
            }
        };
        let data = self.open.document.highlight().map(convert).collect();
        lsp::SemanticTokens { result_id: None, data }
    }

    fn offset(&self, cursor: Position) -> usize {
        position::offset(&self.open.document.source, cursor)
    }

    pub fn range(&self, span: impl Into<Span>) -> lsp::Range {
        position::range(&self.open.document.source.at(span))
    }
}

fn markup(paragraphs: &[Paragraph], markdown: bool) -> MarkupContent {
    let (kind, write): (_, fn(&Paragraph) -> String) = match markdown {
        true => (MarkupKind::Markdown, Paragraph::markdown),
        false => (MarkupKind::PlainText, Paragraph::plain_text),
    };
    MarkupContent { kind, value: paragraphs.iter().map(write).collect::<Vec<_>>().join("\n\n") }
}
