//! JSON-RPC messages on the standard streams.
//!
//! `lsp-server` would read them too, but it stops at the first bad one, and takes only 32-bit request ids.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use gardner_base::limits;
use gen_lsp_types::json_rpc::Error;
use gen_lsp_types::{ErrorCodes, Notification};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use crate::host::{io_error, output_error};
use crate::source::Result;

/// Room for the longest script, even if JSON spells each byte with six.
const LONGEST_MESSAGE: u64 = 7 * limits::TEXT_BYTES as u64;

/// A request has an id and a method, a notification only a method, and a response only an id.
#[derive(Deserialize)]
pub(super) struct Message {
    /// As it was written, so that any id can be sent back exactly.
    #[serde(default, deserialize_with = "even_if_null")]
    pub id: Option<Box<RawValue>>,
    pub method: Option<String>,
    #[serde(default)]
    pub params: Json,
}

impl Message {
    pub fn is_exit(&self) -> bool {
        self.method.as_deref() == Some("exit")
    }
}

fn even_if_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Box<RawValue>>, D::Error> {
    Box::deserialize(deserializer).map(Some)
}

/// The messages that arrive, until the input ends. They are read ahead, so a client never waits to write.
pub(super) fn listen() -> Result<Receiver<Result<Message, Error>>> {
    let (sender, messages) = mpsc::channel();
    let reader = move || {
        let mut input = io::stdin().lock();
        std::iter::from_fn(|| body(&mut input)).try_for_each(|body| sender.send(parse(body)).ok())
    };
    thread::Builder::new().spawn(reader).map_err(|error| io_error("read", "standard input", &error))?;
    Ok(messages)
}

/// The next message's body. Anything before a header with a sensible length is ignored.
fn body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    loop {
        let mut line = Vec::new();
        input.by_ref().take(LONGEST_MESSAGE).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, number)) = line.rsplit_once("content-length:") {
            length = number.trim().parse().ok().filter(|&length| length <= LONGEST_MESSAGE);
        } else if let Some(length) = length.filter(|_| line.trim().is_empty()) {
            let mut body = Vec::new();
            return (input.take(length).read_to_end(&mut body).ok()? as u64 == length).then_some(body);
        }
    }
}

fn parse(mut body: Vec<u8>) -> Result<Message, Error> {
    replace_lone_surrogates(&mut body);
    serde_json::from_str(&String::from_utf8_lossy(&body)).map_err(|why| {
        error(if why.is_data() { ErrorCodes::InvalidRequest } else { ErrorCodes::ParseError }, why)
    })
}

/// An editor's text can hold half of a surrogate pair, and a Rust string cannot. U+FFFD is one UTF-16 unit too,
/// so no position changes.
fn replace_lone_surrogates(json: &mut [u8]) {
    let unit = |json: &[u8], at: usize| {
        u16::from_str_radix(str::from_utf8(json.get(at..at + 6)?.strip_prefix(br"\u")?).ok()?, 16).ok()
    };
    let mut at = 0;
    while let Some(distance) = json.get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += distance;
        match (unit(json, at), unit(json, at + 6)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => at += 6,
            (Some(0xd800..0xe000), _) => json[at..at + 6].copy_from_slice(br"\ufffd"),
            _ => {}
        }
        at += 2;
    }
}

pub(super) fn error(code: ErrorCodes, message: impl ToString) -> Error {
    Error { code, message: message.to_string(), data: None }
}

#[derive(Serialize)]
struct Response<'a> {
    jsonrpc: &'static str,
    id: &'a RawValue,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<&'a Json>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a Error>,
}

pub(super) fn respond(id: &RawValue, answer: Result<Json, Error>) -> Result<()> {
    send(&Response { jsonrpc: "2.0", id, result: answer.as_ref().ok(), error: answer.as_ref().err() })
}

pub(super) fn notify<N: Notification>(params: N::Params) -> Result<()> {
    send(&json!({"jsonrpc": "2.0", "method": N::METHOD.to_string(), "params": params}))
}

fn send(message: &impl Serialize) -> Result<()> {
    let body = serde_json::to_string(message).map_err(|error| output_error(&error.into()))?;
    let mut output = io::stdout().lock();
    let written = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len());
    written.and_then(|()| output.flush()).map_err(|error| output_error(&error))
}
