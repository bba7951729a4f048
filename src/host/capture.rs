//! A host that keeps what a script prints, for tests and embedders.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use gardner_base::Budget;

use super::Host;
use crate::source::{Diagnostic, Result, Severity};
use gardner_base::Code;

/// The most that a test may print on each stream.
const TEST_OUTPUT_BYTES: usize = 64 << 20;

/// Clones share their streams, so that one can be given away and another read.
#[derive(Clone, Default)]
pub(crate) struct Capture(pub Rc<RefCell<Streams>>);

#[derive(Default)]
pub(crate) struct Streams {
    pub input: Vec<u8>,
    pub output: String,
    /// Where the output goes instead, if anywhere.
    pub writer: Option<Box<dyn Write>>,
    pub error_output: String,
    pub warnings: Vec<Diagnostic>,
    /// Whether tests are running, so that [`TEST_OUTPUT_BYTES`] applies.
    pub is_limited: bool,
}

impl Host for Capture {
    fn print(&mut self, text: &str) -> io::Result<()> {
        let Streams { output, writer, is_limited, .. } = &mut *self.0.borrow_mut();
        match writer {
            Some(writer) => writer.write_all(text.as_bytes()),
            None => append(output, text, *is_limited),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().writer.as_mut().map_or(Ok(()), Write::flush)
    }

    fn eprint(&mut self, text: &str) -> io::Result<()> {
        let Streams { error_output, is_limited, .. } = &mut *self.0.borrow_mut();
        append(error_output, text, *is_limited)
    }

    fn warn(&mut self, warning: &Diagnostic) {
        self.0.borrow_mut().warnings.push(warning.clone());
    }

    fn input(&mut self, _: &Budget) -> Result<Vec<u8>> {
        Ok(std::mem::take(&mut self.0.borrow_mut().input))
    }
}

fn append(stream: &mut String, text: &str, is_limited: bool) -> io::Result<()> {
    if is_limited && stream.len() + text.len() > TEST_OUTPUT_BYTES {
        let error = Diagnostic::new(Code::SizeLimit, "a test's output is limited to 64 MiB")
            .help("check that its loops end");
        return Err(io::Error::other(error.with_severity(Severity::Fatal)));
    }
    stream.try_reserve(text.len()).map(|()| stream.push_str(text)).map_err(io::Error::other)
}
