//! The server's life cycle, and the dispatch of requests and notifications.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gen_lsp_types::json_rpc::Error;
use gen_lsp_types::{
    self as lsp, ErrorCodes, LspNotificationMethod as Notification, LspRequestMethod as Request,
    PublishDiagnosticsNotification, PublishDiagnosticsParams, Uri,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use super::capabilities::{self, Client};
use super::documents::Documents;
use super::features::Features;
use super::wire::{self, Message, error};
use crate::cli::options::Options;
use crate::source::Result;

pub(super) struct Server<'a> {
    stage: Stage,
    client: Client,
    documents: Documents<'a>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Serving,
    ShutDown,
}

/// The parameters of most messages about a whole document, without the parts that this server does not need.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DocumentParams {
    text_document: lsp::OptionalVersionedTextDocumentIdentifier,
    #[serde(default)]
    content_changes: Vec<lsp::TextDocumentContentChangeEvent>,
}

impl DocumentParams {
    fn uri(&self) -> &Uri {
        &self.text_document.text_document_identifier.uri
    }
}

impl<'a> Server<'a> {
    pub fn new(options: &'a Options) -> Server<'a> {
        Server { stage: Stage::Waiting, client: Client::default(), documents: Documents::new(options) }
    }

    pub fn has_shut_down(&self) -> bool {
        self.stage == Stage::ShutDown
    }

    pub fn has_unpublished(&self) -> bool {
        self.documents.unpublished().next().is_some()
    }

    pub fn receive(&mut self, message: Result<Message, Error>) -> Result<()> {
        match message {
            Ok(Message { id: Some(id), method: Some(method), params }) => {
                let answer = survive(|| self.answer(method.as_str().into(), params));
                wire::respond(
                    &id,
                    answer.unwrap_or_else(|| Err(error(ErrorCodes::InternalError, "the server has a bug"))),
                )
            }
            Ok(Message { method: Some(method), params, .. }) => self.notice(method.as_str().into(), params),
            // The server sends no requests, so it has no use for a response.
            Ok(Message { id: Some(_), .. }) => Ok(()),
            Ok(_) => {
                wire::respond(RawValue::NULL, Err(error(ErrorCodes::InvalidRequest, "there is no method")))
            }
            Err(error) => wire::respond(RawValue::NULL, Err(error)),
        }
    }

    fn answer(&mut self, method: Request<'_>, params: Json) -> Result<Json, Error> {
        self.documents.poll_imports();
        match (self.stage, method) {
            (Stage::Waiting, Request::Initialize) => {
                (self.stage, self.client) = (Stage::Serving, Client::new(&params));
                Ok(json!(capabilities::of_server()))
            }
            (Stage::Waiting, _) => Err(error(ErrorCodes::ServerNotInitialized, "`initialize` comes first")),
            (Stage::ShutDown, _) => Err(error(ErrorCodes::InvalidRequest, "the server has shut down")),
            (_, Request::Initialize) => {
                Err(error(ErrorCodes::InvalidRequest, "the server is already initialized"))
            }
            (_, Request::Shutdown) => {
                self.publish().map_err(|why| error(ErrorCodes::InternalError, why))?;
                self.stage = Stage::ShutDown;
                Ok(Json::Null)
            }
            (_, Request::TextDocumentHover) => self.at_cursor(params, |it, at| json!(it.hover(at))),
            (_, Request::TextDocumentCompletion) => self.at_cursor(params, |it, at| json!(it.completion(at))),
            (_, Request::TextDocumentDefinition) => self.at_cursor(params, |it, at| json!(it.definition(at))),
            (_, Request::TextDocumentDocumentSymbol) => self.whole(params, |it, uri| json!(it.outline(uri))),
            (_, Request::TextDocumentFormatting) => self.whole(params, |it, _| json!(it.formatting())),
            (_, Request::TextDocumentSemanticTokensFull) => {
                self.whole(params, |it, _| json!(it.semantic_tokens()))
            }
            _ => Err(error(ErrorCodes::MethodNotFound, "the server has no such method")),
        }
    }

    fn at_cursor(&self, params: Json, answer: fn(Features, lsp::Position) -> Json) -> Result<Json, Error> {
        let lsp::TextDocumentPositionParams { text_document, position } = typed(params)?;
        Ok(answer(self.features(&text_document.uri)?, position))
    }

    fn whole(&self, params: Json, answer: fn(Features, &Uri) -> Json) -> Result<Json, Error> {
        let params: DocumentParams = typed(params)?;
        Ok(answer(self.features(params.uri())?, params.uri()))
    }

    fn features(&self, uri: &Uri) -> Result<Features<'_>, Error> {
        let open = self
            .documents
            .get(uri)
            .ok_or_else(|| error(ErrorCodes::InvalidParams, "the document is not open"))?;
        Ok(Features { client: self.client, documents: &self.documents, open })
    }

    /// A notification gets no answer, so a malformed one is ignored.
    fn notice(&mut self, method: Notification<'_>, params: Json) -> Result<()> {
        match method {
            _ if self.stage != Stage::Serving => {}
            Notification::TextDocumentDidOpen => {
                let Ok(lsp::DidOpenTextDocumentParams { text_document: item }) = typed(params) else {
                    return Ok(());
                };
                self.documents.open(item.uri, item.text, Some(item.version));
            }
            Notification::TextDocumentDidChange => {
                let Ok(mut params) = typed::<DocumentParams>(params) else { return Ok(()) };
                for change in std::mem::take(&mut params.content_changes) {
                    self.documents.change(params.uri(), change, params.text_document.version);
                }
            }
            Notification::TextDocumentDidClose => {
                let Ok(params) = typed::<DocumentParams>(params) else { return Ok(()) };
                self.documents.close(params.uri());
                return publish(params.uri(), None, Vec::new());
            }
            Notification::TextDocumentDidSave => self.documents.invalidate_importers(),
            Notification::WorkspaceDidChangeWatchedFiles => self.documents.invalidate(|_| true),
            _ => {}
        }
        Ok(())
    }

    /// Sends the diagnostics of each document that has changed, or whose imports have.
    pub fn publish(&mut self) -> Result<()> {
        self.documents.poll_imports();
        let documents = &self.documents;
        for (uri, open) in documents.unpublished() {
            let features = Features { client: self.client, documents, open };
            let found = survive(|| (features.diagnostics(), open.document.dependencies()));
            let (diagnostics, dependencies) = found.unwrap_or_default();
            documents.mark_published(open, dependencies);
            publish(uri, open.version, diagnostics)?;
        }
        Ok(())
    }
}

fn typed<P: DeserializeOwned>(params: Json) -> Result<P, Error> {
    serde_json::from_value(params).map_err(|why| error(ErrorCodes::InvalidParams, why))
}

fn publish(uri: &Uri, version: Option<i32>, diagnostics: Vec<lsp::Diagnostic>) -> Result<()> {
    wire::notify::<PublishDiagnosticsNotification>(PublishDiagnosticsParams {
        uri: uri.clone(),
        version,
        diagnostics,
    })
}

/// A bug that one text triggers should cost one answer, and not the user's whole session.
fn survive<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}
