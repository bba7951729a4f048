//! The error that the engines return: a message, and byte ranges of the text they were given.

use std::fmt;
use std::ops::Range;

use crate::code::Code;

/// Why an engine could not do what was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(pub Box<Details>);

/// What a [`Fault`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    /// The kind of fault.
    pub code: Code,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// Labelled byte ranges; the first is the place to blame.
    pub marks: Vec<(Range<usize>, String)>,
    /// The name and content of the text that the marks are in, if the caller did not supply it.
    pub text: Option<(String, String)>,
}

impl Fault {
    /// A fault with no help and no labels.
    pub fn new(code: Code, message: impl Into<String>) -> Fault {
        Fault(Box::new(Details { code, message: message.into(), help: None, marks: Vec::new(), text: None }))
    }

    /// Points at a part of the text that was being read.
    pub fn mark(mut self, range: Range<usize>, label: impl Into<String>) -> Fault {
        self.0.marks.push((range, label.into()));
        self
    }

    /// Adds advice.
    pub fn help(mut self, help: impl Into<String>) -> Fault {
        self.0.help = Some(help.into());
        self
    }

    /// Says that the marks are in another text than the caller's, such as a rule file.
    pub fn within(mut self, name: &str, text: &str) -> Fault {
        self.0.text.get_or_insert_with(|| (name.to_owned(), text.to_owned()));
        self
    }

    /// Moves the marks of a fault found in a slice that starts `offset` bytes into the text.
    pub fn offset(mut self, offset: usize) -> Fault {
        if self.0.text.is_none() {
            for (range, _) in &mut self.0.marks {
                *range = range.start + offset..range.end + offset;
            }
        }
        self
    }

    /// The stable code, such as `gardner::puzzle::repeated_tile`.
    pub fn code(&self) -> &'static str {
        self.0.code.as_str()
    }

    /// The code, as a value that can be matched.
    pub fn kind(&self) -> Code {
        self.0.code
    }

    /// What to do about it, if there is advice to give.
    pub fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The bytes to blame, when the fault lies in a text that the caller supplied.
    pub fn range(&self) -> Option<Range<usize>> {
        let (range, _) = self.0.marks.first().filter(|_| self.0.text.is_none())?;
        Some(range.clone())
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Fault {}
