//! `gardner lsp`: a language server on standard input and output. It reads scripts, and never runs them.

mod completion;
mod constants;
mod diagnostics;
mod formatting;
mod highlight;
mod hover;
mod names;
mod position;
mod scope;
mod verdict;
mod wire;
mod workspace;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use serde_json::{Value as Json, json};

use self::workspace::{Document, Workspace};
use super::{App, FAILURE};
use crate::eval::with_stack;
use crate::source::{Diagnostic, Result};

/// Diagnostics wait for a pause this long, so that a burst of changes is looked over once.
const PAUSE: Duration = Duration::from_millis(30);

/// How often an idle server looks for Ctrl-C.
const IDLE: Duration = Duration::from_millis(500);

pub(super) fn run(app: &App) -> Result<()> {
    let messages = wire::listen()?;
    let mut server = Server { stage: Stage::Waiting, workspace: Workspace::new(&app.options) };
    with_stack(|| {
        loop {
            app.budget.check()?;
            match messages.recv_timeout(if server.workspace.has_news() { PAUSE } else { IDLE }) {
                Ok(Ok(Message::Request(request))) => wire::send(server.respond(&request))?,
                Ok(Ok(Message::Notification(note))) if note.method == "exit" => return server.exit(),
                Ok(Ok(Message::Notification(note))) => server.heed(&note)?,
                Ok(Ok(Message::Response(_))) => {}
                Ok(Err(error)) => wire::refuse(&error)?,
                Err(RecvTimeoutError::Timeout) => server.publish()?,
                Err(RecvTimeoutError::Disconnected) => return server.publish(),
            }
        }
    })
}

struct Server<'a> {
    stage: Stage,
    workspace: Workspace<'a>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Waiting,
    Serving,
    ShutDown,
}

type Answer = Result<Json, (ErrorCode, &'static str)>;

impl Server<'_> {
    fn respond(&mut self, request: &Request) -> Response {
        let answer = survive(|| self.answer(&request.method, &request.params));
        match answer.unwrap_or(Err((ErrorCode::InternalError, "the server has a fault"))) {
            Ok(result) => Response::new_ok(request.id.clone(), result),
            Err((code, why)) => Response::new_err(request.id.clone(), code as i32, why.to_owned()),
        }
    }

    fn answer(&mut self, method: &str, params: &Json) -> Answer {
        match (self.stage, method) {
            (Stage::Waiting, "initialize") => {
                self.stage = Stage::Serving;
                Ok(introduction())
            }
            (Stage::Waiting, _) => Err((ErrorCode::ServerNotInitialized, "`initialize` comes first")),
            (Stage::ShutDown, _) => Err((ErrorCode::InvalidRequest, "the server has shut down")),
            (_, "initialize") => Err((ErrorCode::InvalidRequest, "the server is already initialized")),
            (_, "shutdown") => {
                self.publish().map_err(|_| (ErrorCode::InternalError, "the output is closed"))?;
                self.stage = Stage::ShutDown;
                Ok(Json::Null)
            }
            (_, "textDocument/hover") => self.at_cursor(params, hover::at),
            (_, "textDocument/completion") => self.at_cursor(params, completion::at),
            (_, "textDocument/definition") => self.at_cursor(params, names::definition),
            (_, "textDocument/formatting") => Ok(formatting::edits(self.document(params)?).into()),
            (_, "textDocument/semanticTokens/full") => {
                Ok(highlight::all(&self.workspace, self.document(params)?))
            }
            _ => Err((ErrorCode::MethodNotFound, "the server has no such method")),
        }
    }

    fn document(&self, params: &Json) -> Result<&Document, (ErrorCode, &'static str)> {
        let document = params["textDocument"]["uri"].as_str().and_then(|uri| self.workspace.document(uri));
        document.ok_or((ErrorCode::InvalidParams, "the request names no open document"))
    }

    fn at_cursor(&self, params: &Json, look: fn(&Workspace, &Document, usize) -> Option<Json>) -> Answer {
        let document = self.document(params)?;
        let cursor = position::offset(&document.source, &params["position"]);
        let cursor = cursor.ok_or((ErrorCode::InvalidParams, "the request has no position"))?;
        Ok(look(&self.workspace, document, cursor).into())
    }

    /// A notification gets no answer, so one that makes no sense is passed over.
    fn heed(&mut self, Notification { method, params }: &Notification) -> Result<()> {
        let (item, workspace) = (&params["textDocument"], &mut self.workspace);
        let Some(uri) = item["uri"].as_str().filter(|_| self.stage == Stage::Serving) else { return Ok(()) };
        match (method.as_str(), item["text"].as_str(), params["contentChanges"].as_array()) {
            ("textDocument/didOpen", Some(text), _) => workspace.open(uri, text, &item["version"]),
            ("textDocument/didChange", _, Some(changes)) => workspace.change(uri, changes, &item["version"]),
            ("textDocument/didSave", ..) => workspace.refresh(),
            ("textDocument/didClose", ..) => {
                workspace.close(uri);
                return publish(json!({"uri": uri, "diagnostics": []}));
            }
            _ => {}
        }
        Ok(())
    }

    fn publish(&self) -> Result<()> {
        for document in self.workspace.take_news() {
            let found = survive(|| diagnostics::of(&self.workspace, document)).unwrap_or_default();
            publish(json!({"uri": document.uri, "version": document.version, "diagnostics": found}))?;
        }
        Ok(())
    }

    fn exit(&self) -> Result<()> {
        if self.stage == Stage::ShutDown { Ok(()) } else { Err(Diagnostic::exit(FAILURE)) }
    }
}

fn publish(diagnostics: Json) -> Result<()> {
    wire::send(Notification::new("textDocument/publishDiagnostics".to_owned(), diagnostics))
}

/// A bug that one text brings out should cost one answer, and not the user's whole session.
fn survive<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

fn introduction() -> Json {
    json!({
        "serverInfo": {"name": "gardner", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": "utf-16",
            "textDocumentSync": {"openClose": true, "change": 1, "save": true},
            "hoverProvider": true,
            "completionProvider": {"triggerCharacters": ["."]},
            "definitionProvider": true,
            "documentFormattingProvider": true,
            "semanticTokensProvider": {"legend": highlight::legend(), "full": true},
        },
    })
}
