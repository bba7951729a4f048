//! Messages on the standard streams.
//!
//! `lsp_server` would read them too, but it stops at the first bad one, and allocates whatever a header asks.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use lsp_server::{ErrorCode, Message};
use serde_json::json;

use crate::host::{io_error, output_error};
use crate::limits;
use crate::source::Result;

/// Room for the longest script, even if JSON spells each byte with six.
const LONGEST_MESSAGE: u64 = 7 * limits::TEXT_BYTES as u64;

/// The messages that arrive, until the input ends. They are read ahead, so a client never waits to write.
pub(super) fn listen() -> Result<Receiver<serde_json::Result<Message>>> {
    let (sender, messages) = mpsc::channel();
    let reader = move || {
        let mut input = io::stdin().lock();
        let mut bodies = std::iter::from_fn(|| body(&mut input));
        bodies.try_for_each(|body| sender.send(serde_json::from_str(&String::from_utf8_lossy(&body))).ok())
    };
    thread::Builder::new().spawn(reader).map_err(|error| io_error("read", "standard input", &error))?;
    Ok(messages)
}

/// The next message's body. Whatever comes before a header with a sensible length is passed over.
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

pub(super) fn send(message: impl Into<Message>) -> Result<()> {
    message.into().write(&mut io::stdout().lock()).map_err(|error| output_error(&error))
}

/// Answers a body that is no message. The answer's id is null, which a [`Message`] cannot hold.
pub(super) fn refuse(error: &serde_json::Error) -> Result<()> {
    let code = if error.is_data() { ErrorCode::InvalidRequest } else { ErrorCode::ParseError };
    let error = json!({"code": code as i32, "message": error.to_string()});
    let body = json!({"jsonrpc": "2.0", "id": null, "error": error}).to_string();
    let mut output = io::stdout().lock();
    let written = write!(output, "Content-Length: {}\r\n\r\n{body}", body.len());
    written.and_then(|()| output.flush()).map_err(|error| output_error(&error))
}
