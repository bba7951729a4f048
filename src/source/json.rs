//! The style of the JSON that gardner prints for programs: one line, which is also safe to show on a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::printable::visible;

pub(crate) fn json_line(value: &impl Serialize) -> String {
    let mut line = Vec::new();
    value.serialize(&mut Serializer::with_formatter(&mut line, Line)).expect("every key is a string");
    String::from_utf8(line).expect("JSON is UTF-8")
}

/// Puts a space after each comma and colon, and escapes the control characters that JSON itself lets through.
struct Line;

impl Formatter for Line {
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        if first { Ok(()) } else { out.write_all(b", ") }
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }

    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        text.chars().try_for_each(|c| match visible(c) == c {
            true => out.write_all(c.encode_utf8(&mut [0; 4]).as_bytes()),
            false => write!(out, "\\u{:04x}", u32::from(c)),
        })
    }
}
