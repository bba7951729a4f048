//! Texts, places in them, and the diagnostics that point at those places.

mod decode;
mod diagnostic;
mod excerpt;
mod json;
mod label;
mod printable;
mod render;
mod trace;

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

pub use decode::decode;
#[cfg(feature = "cli")]
pub(crate) use decode::{encode_like, with_lf};
pub use diagnostic::Diagnostic;
pub(crate) use diagnostic::{Result, Severity};
use gardner_base::Code;
pub(crate) use gardner_base::wording::{counted, listed, nearest};
#[cfg(feature = "cli")]
pub(crate) use json::json_line;
pub use label::Label;
pub(crate) use printable::{printable, visible};
pub(crate) use trace::Trace;

/// A text that diagnostics can point into: a script, a file, a REPL entry or a string that was built.
pub(crate) struct Source {
    name: String,
    text: String,
    line_starts: OnceLock<Vec<u32>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Source> {
        Arc::new(Source { name: name.into(), text: text.into(), line_starts: OnceLock::new() })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The place of some of this text's bytes.
    pub fn at(self: &Arc<Source>, span: impl Into<Span>) -> Location {
        Location { source: Arc::clone(self), span: span.into() }
    }

    /// The place of the whole text.
    pub fn whole(self: &Arc<Source>) -> Location {
        self.at(0..self.text.len())
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', self.text.as_bytes());
            std::iter::once(0).chain(breaks.map(|offset| offset as u32 + 1)).collect()
        })
    }

    /// The line that holds a byte, counted from 0.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start as usize <= offset) - 1
    }

    /// The bytes of a line without its line end, or `None` past the last line.
    pub fn line(&self, line: usize) -> Option<Range<usize>> {
        let starts = self.line_starts();
        let end = starts.get(line + 1).map_or(self.text.len(), |&next| next as usize - 1);
        Some(*starts.get(line)? as usize..end)
    }
}

/// A range of bytes. No text is larger than 4 GiB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn contains(self, inner: Span) -> bool {
        self.start <= inner.start && inner.end <= self.end
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }
}

impl From<Range<u32>> for Span {
    fn from(range: Range<u32>) -> Span {
        Span { start: range.start, end: range.end }
    }
}

/// A span together with the text that it is in.
#[derive(Clone)]
pub(crate) struct Location {
    pub source: Arc<Source>,
    pub span: Span,
}

impl Location {
    #[inline]
    pub fn text(&self) -> &str {
        &self.source.text[self.span.range()]
    }

    /// A part of this place, given by its bytes in [`Location::text`]. It is cut to whole characters within it.
    pub fn part(&self, part: impl Into<Span>) -> Location {
        let (part, text) = (part.into().range(), self.text());
        let (start, end) = (text.floor_char_boundary(part.start), text.ceil_char_boundary(part.end));
        let base = self.span.start as usize;
        self.source.at(base + start..base + end.max(start))
    }

    /// Fails if the text holds a NUL, as UTF-16 without a byte order mark does.
    pub fn refuse_nul(&self) -> Result<()> {
        let Some(at) = memchr::memchr(0, self.text().as_bytes()) else { return Ok(()) };
        Err(Diagnostic::new(Code::FileFormat, "this text contains NUL bytes")
            .label(self.part(at..at + 1), "the first one")
            .help("it may be UTF-16 without a byte order mark; save it as UTF-8"))
    }

    pub fn contains(&self, inner: &Location) -> bool {
        Arc::ptr_eq(&self.source, &inner.source) && self.span.contains(inner.span)
    }

    /// The line and the column where the place starts, counted from 1, in characters.
    pub fn position(&self) -> (usize, usize) {
        let offset = self.span.start as usize;
        let line = self.source.line_of(offset);
        let start = self.source.line_starts()[line] as usize;
        (line + 1, self.source.text[start..offset].chars().count() + 1)
    }
}

impl PartialEq for Location {
    fn eq(&self, other: &Location) -> bool {
        Arc::ptr_eq(&self.source, &other.source) && self.span == other.span
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.position();
        write!(f, "{}:{line}:{column}", self.source.name)
    }
}
