//! Pieces of a text that remember where they were, so that a fault can point at them.

use std::ops::{Deref, Range};

use gardner_base::wording::DASHES;

/// A part of a text, and its offset in the whole.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Piece<'a> {
    text: &'a str,
    start: usize,
}

impl<'a> Piece<'a> {
    pub fn whole(text: &'a str) -> Piece<'a> {
        Piece { text, start: 0 }
    }

    pub fn as_str(self) -> &'a str {
        self.text
    }

    pub fn start(self) -> usize {
        self.start
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// The piece for a slice of this one.
    fn part(self, part: &'a str) -> Piece<'a> {
        Piece { text: part, start: self.start + (part.as_ptr().addr() - self.text.as_ptr().addr()) }
    }

    /// A part of this piece, by offsets within it.
    pub fn slice(self, range: Range<usize>) -> Piece<'a> {
        self.part(&self.text[range])
    }

    /// The rest of this piece, from an offset in the whole text.
    pub fn from(self, start: usize) -> Piece<'a> {
        self.part(&self.text[start - self.start..])
    }

    /// The start of this piece, up to an offset in the whole text.
    pub fn to(self, end: usize) -> Piece<'a> {
        self.part(&self.text[..end - self.start])
    }

    /// What comes before the first character of some kind, and everything from there on.
    pub fn split_before(self, kind: impl Fn(char) -> bool) -> (Piece<'a>, Piece<'a>) {
        let (before, after) = self.text.split_at(self.text.find(kind).unwrap_or(self.text.len()));
        (self.part(before), self.part(after))
    }

    pub fn trim(self) -> Piece<'a> {
        self.part(self.text.trim())
    }

    pub fn trim_matches(self, kind: fn(char) -> bool) -> Piece<'a> {
        self.part(self.text.trim_matches(kind))
    }

    /// What comes before a character, or everything.
    pub fn before(self, end: char) -> Piece<'a> {
        self.split_once(end).map_or(self, |(before, _)| before)
    }

    /// What follows a prefix, in whichever case that is written.
    pub fn strip_prefix(self, prefix: &str) -> Option<Piece<'a>> {
        let (start, rest) = self.text.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then(|| self.part(rest))
    }

    /// The two sides of a character, trimmed.
    pub fn split_once(self, between: char) -> Option<(Piece<'a>, Piece<'a>)> {
        let (before, after) = self.text.split_once(between)?;
        Some((self.part(before).trim(), self.part(after).trim()))
    }

    /// The pieces between separators, without the empty ones.
    pub fn split(self, separator: impl Fn(char) -> bool) -> impl Iterator<Item = Piece<'a>> {
        self.text.split(separator).filter(|part| !part.is_empty()).map(move |part| self.part(part))
    }

    pub fn words(self) -> impl Iterator<Item = Piece<'a>> {
        self.split(char::is_whitespace)
    }

    pub fn characters(self) -> impl Iterator<Item = Piece<'a>> {
        self.text.split_inclusive(|_| true).map(move |part| self.part(part))
    }
}

impl Deref for Piece<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}

/// The lines of a text, which end in LF, CRLF or CR.
pub(crate) fn lines(text: Piece<'_>) -> impl Iterator<Item = Piece<'_>> + Clone {
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = text.text.get(start..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        let line = text.part(&rest[..length]);
        start += length + if rest[length..].starts_with("\r\n") { 2 } else { 1 };
        Some(line)
    })
}

/// The trimmed lines of a text that are not blank.
pub(crate) fn filled_lines(text: Piece<'_>) -> impl Iterator<Item = Piece<'_>> + Clone {
    lines(text).map(Piece::trim).filter(|line| !line.is_empty())
}

/// Those of the [`filled_lines`] that start with one of some bytes. Few do, so they are found without a look at the rest.
pub(crate) fn marked_lines(text: Piece<'_>, [a, b, c]: [u8; 3]) -> impl Iterator<Item = Piece<'_>> {
    let starts_line = move |&at: &usize| {
        matches!(text[..at].trim_end_matches([' ', '\t']).chars().next_back(), None | Some('\n' | '\r'))
    };
    let starts = memchr::memchr3_iter(a, b, c, text.text.as_bytes()).filter(starts_line);
    starts.filter_map(move |at| filled_lines(text.slice(at..text.len())).next())
}

/// A name without its case, spaces and punctuation. Signs stay, since `Conway++` is not `Conway`.
pub(crate) fn plain(name: &str) -> String {
    significant(name).collect()
}

/// Whether two names differ only in case, spaces and punctuation.
pub(crate) fn same_name(one: &str, other: &str) -> bool {
    significant(one).eq(significant(other))
}

fn significant(name: &str) -> impl Iterator<Item = char> {
    let is_dash = |c: char| c == '-' || DASHES.contains(&c);
    name.char_indices().filter_map(move |(at, c)| match c {
        _ if c.is_alphanumeric() || c == '+' => c.to_lowercase().next(),
        _ if is_dash(c) => {
            let (before, after) = (name[..at].trim_end(), name[at + c.len_utf8()..].trim_start());
            let is_hyphen =
                before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
            (!is_hyphen).then_some('-')
        }
        _ => None,
    })
}
