//! Runs another program, in a process group or job of its own so that its children can be ended with it.

use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use gardner_base::limits::Limit;
use gardner_base::{Budget, Code};
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::error::io_error;
use super::invocation::{Finished, Invocation};
use super::lock;
use super::stream::{append, forward, in_background};
use crate::source::{Diagnostic, Result};

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// How long output may still come once the group has ended. Only a process that has left the group needs it all.
const GRACE: Duration = Duration::from_secs(2);

/// The system's error for a file in no executable format, which has no `ErrorKind`.
const NOT_EXECUTABLE: i32 = if cfg!(windows) { 193 } else { 8 };

type Child = Arc<Mutex<Box<dyn ChildWrapper>>>;

/// Some bytes of standard output (0) or standard error (1).
type Chunk = (usize, Vec<u8>);

static RUNNING: Mutex<Vec<Child>> = Mutex::new(Vec::new());

/// Ends every program, for a process that is about to die. Starting another then waits for ever.
#[cfg(feature = "cli")]
pub(crate) fn end_programs() {
    let running = lock(&RUNNING);
    running.iter().for_each(|child| drop(lock(child).start_kill()));
    std::mem::forget(running);
}

/// Runs a program in a folder, and ends whatever is left of its group afterwards.
pub(super) fn run(invocation: Invocation<'_>, folder: &Path, budget: &Budget) -> Result<Finished> {
    let name = invocation.program;
    let failed = |error| io_error("run", name, &error);
    let group = Group::start(&invocation, folder).map_err(|error| match error.kind() {
        ErrorKind::NotFound => not_found(name, folder),
        ErrorKind::PermissionDenied => failed(error).help(INTERPRETER),
        _ if error.raw_os_error() == Some(NOT_EXECUTABLE) => failed(error).help(INTERPRETER),
        _ => failed(error),
    })?;
    let deadline = invocation.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
    let chunks = group.connect(invocation.input).map_err(failed)?;
    let mut streams = Streams { chunks, bytes: Default::default(), name };

    let mut pause = POLL_INTERVAL / 512;
    let status = loop {
        let left =
            deadline.map_or(POLL_INTERVAL, |deadline| deadline.saturating_duration_since(Instant::now()));
        match group.status().map_err(failed)? {
            None if !left.is_zero() => {}
            status => break status,
        }
        if !streams.receive(left.min(POLL_INTERVAL), budget)? {
            // A program nearly always ends just after its streams close.
            thread::sleep(pause.min(left));
            pause = POLL_INTERVAL.min(pause * 2);
        }
    };
    drop(group);
    let ended = Instant::now();
    while streams.receive(POLL_INTERVAL, budget)? && ended.elapsed() < GRACE {}
    let [output, errors] = streams.bytes;
    Ok(Finished {
        status: status.and_then(|status| status.code()),
        output,
        errors,
        timed_out: status.is_none(),
    })
}

const INTERPRETER: &str = r#"a script needs its interpreter in front, as in `["python3", "solution.py"]`"#;

fn not_found(name: &str, folder: &Path) -> Diagnostic {
    let error = Diagnostic::new(Code::NotFound, format!("cannot run `{name}`: there is no such program"));
    match name {
        _ if folder.join(name).is_file() && name.contains(std::path::is_separator) => {
            let message = format!("cannot run `{name}`: the interpreter that it names does not exist");
            Diagnostic::new(Code::NotFound, message).help("check its `#!` line, which must not end in CRLF")
        }
        _ if folder.join(name).is_file() => {
            error.help(format!("a program in this folder is written like `./a.out`, and {INTERPRETER}"))
        }
        _ if name.contains(' ') => error.help("there is no shell, so each word is an item of the list"),
        _ => error,
    }
}

/// A program and its children, which all end when this is dropped.
struct Group(Child);

impl Group {
    fn start(invocation: &Invocation<'_>, folder: &Path) -> io::Result<Group> {
        // Platforms differ in which folder a relative path to a program starts from.
        let program = match invocation.program.contains(std::path::is_separator) {
            true => std::path::absolute(folder.join(invocation.program))?,
            false => PathBuf::from(invocation.program),
        };
        let mut command = CommandWrap::with_new(program, |command| {
            command.args(invocation.arguments).current_dir(Path::new(".").join(folder));
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        });
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut running = lock(&RUNNING);
        let child = Arc::new(Mutex::new(command.spawn()?));
        running.push(Arc::clone(&child));
        Ok(Group(child))
    }

    /// Gives each stream a thread, since any of them can block the others.
    fn connect(&self, input: &str) -> io::Result<Receiver<Chunk>> {
        let (mut child, (sender, chunks)) = (lock(&self.0), mpsc::sync_channel(16));
        if let Some(mut stdin) = child.stdin().take().filter(|_| !input.is_empty()) {
            let input = input.to_owned();
            // A program need not read all of its input.
            in_background(move || drop(stdin.write_all(input.as_bytes())))?;
        }
        let output = child.stdout().take().map(|stream| Box::new(stream) as Box<dyn Read + Send>);
        let errors = child.stderr().take().map(|stream| Box::new(stream) as Box<dyn Read + Send>);
        for (number, stream) in output.into_iter().chain(errors).enumerate() {
            let sender = sender.clone();
            in_background(move || drop(forward(stream, |chunk| sender.send((number, chunk)).is_ok())))?;
        }
        Ok(chunks)
    }

    fn status(&self) -> io::Result<Option<ExitStatus>> {
        lock(&self.0).inner_mut().try_wait()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let mut child = lock(&self.0);
        // The first fails if the whole group has ended already. Only the program itself is waited for.
        let _ = (child.start_kill(), child.inner_mut().kill());
        drop(child);
        lock(&RUNNING).retain(|child| !Arc::ptr_eq(child, &self.0));
    }
}

/// What a program has written so far.
struct Streams<'a> {
    chunks: Receiver<Chunk>,
    bytes: [Vec<u8>; 2],
    name: &'a str,
}

impl Streams<'_> {
    /// Waits for a chunk, and says whether more may come.
    fn receive(&mut self, patience: Duration, budget: &Budget) -> Result<bool> {
        budget.check()?;
        let (stream, chunk) = match self.chunks.recv_timeout(patience) {
            Ok(received) => received,
            Err(why) => return Ok(why == RecvTimeoutError::Timeout),
        };
        let bytes = &mut self.bytes[stream];
        if bytes.len() + chunk.len() > Limit::File.most() {
            return Err(Diagnostic::new(Code::SizeLimit, format!("`{}` printed more than 1 GiB", self.name)));
        }
        append(bytes, &chunk, budget).map(|()| true)
    }
}
