//! `gardner lsp`: a language server on standard input and output. It reads scripts, and never runs them.

mod capabilities;
mod documents;
mod features;
mod outline;
mod position;
mod server;
mod wire;

use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

use self::server::Server;
use super::{App, FAILURE};
use crate::eval::with_stack;
use crate::source::{Diagnostic, Result};

/// Diagnostics wait for a pause this long, so that a burst of changes is analysed once.
const PAUSE: Duration = Duration::from_millis(30);

/// How often an idle server checks for changed imports and the end of the editor's process.
const IDLE: Duration = Duration::from_millis(500);

pub(super) fn run(app: &App, client_process: Option<u32>) -> Result<()> {
    // From inside a container the editor's process cannot be seen, and then it is not watched.
    let client_process = client_process.filter(|&process| is_running(process));
    let (messages, mut server) = (wire::listen()?, Server::new(&app.options));
    with_stack(|| {
        loop {
            match messages.recv_timeout(if server.has_unpublished() { PAUSE } else { IDLE }) {
                Ok(Ok(message)) if message.is_exit() && server.has_shut_down() => return Ok(()),
                Ok(Ok(message)) if message.is_exit() => return Err(Diagnostic::exit(FAILURE)),
                Ok(message) => server.receive(message)?,
                Err(RecvTimeoutError::Timeout) if client_process.is_some_and(|it| !is_running(it)) => {
                    return Err(Diagnostic::exit(FAILURE));
                }
                Err(RecvTimeoutError::Timeout) => server.publish()?,
                Err(RecvTimeoutError::Disconnected) => return server.publish(),
            }
        }
    })
}

fn is_running(process: u32) -> bool {
    let (Ok(mut system), pid) = (System::new(), Pid::from_u32(process)) else { return false };
    let _ = system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[pid]),
        true,
        ProcessRefreshKind::nothing(),
    );
    system.process(pid).is_some_and(|process| process.status() != ProcessStatus::Zombie)
}
