//! Reads a pipe or a terminal, which may never end and may never answer.

use std::io::{self, Read};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use gardner_base::Budget;
use gardner_base::limits::Limit;

use super::error::io_error;
use crate::source::Result;

const CHUNK: u64 = 1 << 20;
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// All of a stream, up to a limit. Another thread does the waiting, so that this one can be stopped.
pub(crate) fn read_stream<R: Read>(
    name: &str,
    open: impl FnOnce() -> io::Result<R> + Send + 'static,
    limit: Limit,
    budget: &Budget,
) -> Result<Vec<u8>> {
    let (sender, chunks) = mpsc::sync_channel(2);
    let reader = move || {
        let pump = || {
            let mut stream = open()?;
            loop {
                let mut chunk = Vec::new();
                let full = stream.by_ref().take(CHUNK).read_to_end(&mut chunk)? as u64 == CHUNK;
                if sender.send(Ok(chunk)).is_err() || !full {
                    return Ok(());
                }
            }
        };
        pump().or_else(|error: io::Error| sender.send(Err(error)))
    };
    thread::Builder::new().spawn(reader).map_err(|error| io_error("read", name, &error))?;

    let mut bytes = Vec::new();
    while bytes.len() <= limit.most() {
        budget.reserve(if bytes.len() + CHUNK as usize > bytes.capacity() {
            bytes.len() as u64
        } else {
            0
        })?;
        match chunks.recv_timeout(POLL_INTERVAL) {
            Ok(chunk) => bytes.append(&mut chunk.map_err(|error| io_error("read", name, &error))?),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(bytes),
        }
    }
    Err(limit.into())
}

/// What a stream has ready, once it has anything. It is empty only at the stream's end.
#[cfg(feature = "cli")]
pub(crate) fn read_available(
    name: &str,
    mut stream: impl Read + Send + 'static,
    budget: &Budget,
) -> Result<Vec<u8>> {
    let once = move || {
        let mut bytes = vec![0; 1 << 16];
        let count = stream.read(&mut bytes)?;
        bytes.truncate(count);
        Ok(io::Cursor::new(bytes))
    };
    read_stream(name, once, Limit::File, budget)
}
