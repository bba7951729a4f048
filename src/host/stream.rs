//! Reads a pipe or a terminal, which may never end and may never answer.
//!
//! Another thread does the waiting, so that this one can be stopped.

use std::io::{self, ErrorKind, Read};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use gardner_base::Budget;
use gardner_base::limits::Limit;

use super::error::io_error;
use crate::source::Result;

const CHUNK: usize = 1 << 16;
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// All of standard input, up to a limit.
#[cfg(feature = "cli")]
pub(crate) fn read_input(limit: Limit, budget: &Budget) -> Result<Vec<u8>> {
    read_stream("standard input", || Ok(io::stdin()), limit, budget)
}

/// What standard input has ready, once it has anything. It is empty only at the end.
#[cfg(feature = "cli")]
pub(crate) fn read_available_input(budget: &Budget) -> Result<Vec<u8>> {
    read_stream("standard input", || read_chunk(&mut io::stdin()).map(io::Cursor::new), Limit::File, budget)
}

/// All of a stream, up to a limit.
pub(super) fn read_stream<R: Read>(
    name: &str,
    open: impl FnOnce() -> io::Result<R> + Send + 'static,
    limit: Limit,
    budget: &Budget,
) -> Result<Vec<u8>> {
    let (failed, (sender, chunks)) = (|error| io_error("read", name, &error), mpsc::sync_channel(16));
    let reader = move || {
        let ended = open().and_then(|stream| forward(stream, |chunk| sender.send(Ok(chunk)).is_ok()));
        drop(ended.map_err(|error| sender.send(Err(error))));
    };
    in_background(reader).map_err(failed)?;
    let mut bytes = Vec::new();
    while bytes.len() <= limit.most() {
        budget.check()?;
        match chunks.recv_timeout(POLL_INTERVAL) {
            Ok(chunk) => append(&mut bytes, &chunk.map_err(failed)?, budget)?,
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(bytes),
        }
    }
    Err(limit.into())
}

/// Sends a stream's bytes as they arrive, until it ends or `send` gives false.
pub(super) fn forward(mut stream: impl Read, send: impl Fn(Vec<u8>) -> bool) -> io::Result<()> {
    loop {
        let chunk = read_chunk(&mut stream)?;
        if chunk.is_empty() || !send(chunk) {
            return Ok(());
        }
    }
}

fn read_chunk(stream: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut buffer = [0; CHUNK];
    loop {
        match stream.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            read => return read.map(|length| buffer[..length].to_vec()),
        }
    }
}

pub(super) fn append(bytes: &mut Vec<u8>, chunk: &[u8], budget: &Budget) -> Result<()> {
    if bytes.len() + chunk.len() > bytes.capacity() {
        budget.reserve(bytes.len() as u64)?;
    }
    bytes.extend(chunk);
    Ok(())
}

/// Starts a thread with a small stack.
pub(crate) fn in_background(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().stack_size(1 << 18).spawn(work).map(drop)
}
