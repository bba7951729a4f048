//! What the client and the server can each do.

use gen_lsp_types::{
    CompletionOptions, InitializeResult, MarkupKind, PositionEncodingKind, SemanticTokensLegend,
    SemanticTokensOptions, ServerCapabilities, ServerInfo, TextDocumentSyncKind, TextDocumentSyncOptions,
};
use serde::Deserialize;
use serde_json::Value as Json;

use crate::editor::Highlight;

#[derive(Clone, Copy, Default)]
pub(super) struct Client {
    pub markdown_in_hover: bool,
    pub markdown_in_completion: bool,
    pub nested_symbols: bool,
}

impl Client {
    /// Reads each capability by itself, so that a malformed one elsewhere in `initialize` does no harm.
    pub fn new(params: &Json) -> Client {
        let document = &params["capabilities"]["textDocument"];
        let prefers_markdown =
            |formats: &Json| MarkupKind::deserialize(&formats[0]).is_ok_and(|it| it == MarkupKind::Markdown);
        Client {
            markdown_in_hover: prefers_markdown(&document["hover"]["contentFormat"]),
            markdown_in_completion: prefers_markdown(
                &document["completion"]["completionItem"]["documentationFormat"],
            ),
            nested_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
        }
    }
}

/// The types of semantic token. A built-in is a function with the modifier `defaultLibrary`.
const TOKEN_TYPES: [(Highlight, &str); 10] = [
    (Highlight::Comment, "comment"),
    (Highlight::Keyword, "keyword"),
    (Highlight::Number, "number"),
    (Highlight::String, "string"),
    (Highlight::Variable, "variable"),
    (Highlight::Parameter, "parameter"),
    (Highlight::Property, "property"),
    (Highlight::Notation, "enumMember"),
    (Highlight::Function, "function"),
    (Highlight::Module, "namespace"),
];

/// The number of a highlight's type in the legend, and its modifiers.
pub(super) fn token_type(highlight: Highlight) -> (u32, u32) {
    let is_builtin = highlight == Highlight::Builtin;
    let highlight = if is_builtin { Highlight::Function } else { highlight };
    (TOKEN_TYPES.iter().position(|(it, _)| *it == highlight).unwrap_or_default() as u32, is_builtin.into())
}

pub(super) fn of_server() -> InitializeResult {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Full),
        save: Some(true.into()),
        ..Default::default()
    };
    let legend = SemanticTokensLegend {
        token_types: TOKEN_TYPES.map(|(_, name)| name.to_owned()).into(),
        token_modifiers: vec!["defaultLibrary".to_owned()],
    };
    let tokens = SemanticTokensOptions { legend, full: Some(true.into()), ..Default::default() };
    let completion =
        CompletionOptions { trigger_characters: Some(vec![".".to_owned()]), ..Default::default() };
    let capabilities = ServerCapabilities {
        position_encoding: Some(PositionEncodingKind::UTF16),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        completion_provider: Some(completion),
        definition_provider: Some(true.into()),
        document_symbol_provider: Some(true.into()),
        document_formatting_provider: Some(true.into()),
        semantic_tokens_provider: Some(tokens.into()),
        ..Default::default()
    };
    let server_info =
        ServerInfo { name: "gardner".to_owned(), version: Some(env!("CARGO_PKG_VERSION").to_owned()) };
    InitializeResult { capabilities, server_info: Some(server_info) }
}
