//! A host that keeps what a script prints, for tests and embedders.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use gardner_base::Budget;

use super::Host;
use crate::source::{Diagnostic, Result};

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
}

impl Host for Capture {
    fn print(&mut self, text: &str) -> io::Result<()> {
        let Streams { output, writer, .. } = &mut *self.0.borrow_mut();
        match writer {
            Some(writer) => writer.write_all(text.as_bytes()),
            None => output.try_reserve(text.len()).map(|()| output.push_str(text)).map_err(io::Error::other),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().writer.as_mut().map_or(Ok(()), Write::flush)
    }

    fn eprint(&mut self, text: &str) {
        self.0.borrow_mut().error_output.push_str(text);
    }

    fn warn(&mut self, warning: &Diagnostic) {
        self.0.borrow_mut().warnings.push(warning.clone());
    }

    fn input(&mut self, _: &Budget) -> Result<Vec<u8>> {
        Ok(std::mem::take(&mut self.0.borrow_mut().input))
    }
}
