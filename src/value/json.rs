//! Values to and from JSON.
//!
//! The reader is our own because integers of any size must stay exact, keys must keep their order, and
//! a mistake must be pointed at. Strings, with their escapes, are left to `serde_json`.

use gardner_base::{Budget, Code};

use super::compare::Walk;
use super::print::make_room;
use super::{List, Map, Text, Value, number};
use crate::source::{Diagnostic, Result};

/// One line of JSON. A board, timeline, rule or pattern becomes the string that its function reads back.
pub(crate) fn write(value: &Value, budget: &Budget) -> Result<String> {
    let mut out = String::new();
    write_into(&mut out, value, Walk::new(budget)).map(|()| out)
}

fn write_into(out: &mut String, value: &Value, walk: Walk<'_>) -> Result<()> {
    make_room(out, 64, walk.budget)?;
    match value {
        Value::None => out.push_str("null"),
        Value::False | Value::True | Value::Int(_) | Value::Big(_) | Value::Float(_) => {
            value.show(out, gardner_picture::Style::PLAIN, walk.budget)?;
        }
        Value::List(_) | Value::Lazy(_) | Value::Set(_) | Value::Range(_) => {
            let (walk, mut cursor) = (walk.deeper()?, 0);
            out.push('[');
            for (index, item) in std::iter::from_fn(|| value.next_item(&mut cursor)).enumerate() {
                out.push_str(if index == 0 { "" } else { "," });
                write_into(out, &item, walk)?;
            }
            out.push(']');
        }
        Value::Map(map) => {
            let walk = walk.deeper()?;
            out.push('{');
            for (index, (key, value)) in map.iter().enumerate() {
                out.push_str(if index == 0 { "" } else { "," });
                let name = string_of(key, walk)?;
                if !matches!(key, Value::Text(_)) && map.field(&name).is_some() {
                    let message = format!("JSON's keys are strings, and two of this map's would be {name:?}");
                    return Err(Diagnostic::new(Code::InvalidValue, message));
                }
                write_string(out, name);
                out.push(':');
                write_into(out, value, walk)?;
            }
            out.push('}');
        }
        Value::Function(_) | Value::Figure(_) => {
            return Err(Diagnostic::new(Code::TypeMismatch, format!("{} has no JSON", value.described())));
        }
        _ => write_string(out, string_of(value, walk)?),
    }
    Ok(())
}

fn string_of(value: &Value, walk: Walk<'_>) -> Result<String> {
    match value {
        Value::Text(text) => Ok(text.as_str().to_owned()),
        _ => notation(value, walk.budget)?.map_or_else(|| value.repr(walk.budget), Ok),
    }
}

/// A board, timeline, rule or pattern as the text that its function reads back.
pub(crate) fn notation(value: &Value, budget: &Budget) -> Result<Option<String>> {
    Ok(Some(match value {
        Value::Board(board) => gardner_puzzle::notation::text(board),
        Value::Timeline(timeline) => timeline.plain().to_string(),
        Value::Rule(rule) => rule.to_string(),
        Value::Pattern(pattern) => pattern.rle(budget)?,
        _ => return Ok(None),
    }))
}

fn write_string(out: &mut String, text: String) {
    out.push_str(&serde_json::Value::String(text).to_string());
}

pub(crate) fn read(text: &Text, budget: &Budget) -> Result<Value> {
    let mut reader = Reader { text, at: 0 };
    let value = reader.value(Walk::new(budget))?;
    if reader.rest().is_empty() { Ok(value) } else { Err(reader.expected("the end of the text")) }
}

struct Reader<'a> {
    text: &'a Text,
    at: usize,
}

impl<'a> Reader<'a> {
    /// What is left to read, after passing over any space.
    fn rest(&mut self) -> &'a str {
        let rest = self.text.as_str()[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn take(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token);
        self.at += if found { token.len() } else { 0 };
        found
    }

    fn value(&mut self, walk: Walk<'_>) -> Result<Value> {
        match self.rest().as_bytes().first() {
            Some(b'[') => {
                let mut list = List::default();
                self.items("]", walk, |this, walk| list.push(&mut this.value(walk)?, walk.budget))?;
                Ok(list.into())
            }
            Some(b'{') => {
                let mut map = Map::default();
                self.items("}", walk, |this, walk| {
                    let key = this.string()?;
                    let value =
                        if this.take(":") { this.value(walk)? } else { return Err(this.expected("`:`")) };
                    map.insert(key, value, walk.budget)
                })?;
                Ok(map.into())
            }
            Some(b'"') => self.string(),
            Some(b'-' | b'0'..=b'9') => self.number(),
            _ if self.take("true") => Ok(Value::True),
            _ if self.take("false") => Ok(Value::False),
            _ if self.take("null") => Ok(Value::None),
            _ => Err(self.expected("a value")),
        }
    }

    fn items(
        &mut self,
        close: &str,
        walk: Walk<'_>,
        mut item: impl FnMut(&mut Self, Walk<'_>) -> Result<()>,
    ) -> Result<()> {
        let inside = walk.deeper().map_err(|error| self.point(error, "here"))?;
        self.at += 1;
        let mut first = true;
        while !self.take(close) {
            if !std::mem::take(&mut first) && !self.take(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
            item(self, inside)?;
        }
        Ok(())
    }

    fn string(&mut self) -> Result<Value> {
        let rest = self.rest();
        let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
        let Some(Some(Ok(string))) = rest.starts_with('"').then(|| strings.next()) else {
            return Err(self.expected("a string in double quotes, with JSON's escapes"));
        };
        self.at += strings.byte_offset();
        Ok(string.into())
    }

    fn number(&mut self) -> Result<Value> {
        let rest = self.rest();
        let token =
            &rest[..rest.find(|c: char| !c.is_ascii_digit() && !"+-.eE".contains(c)).unwrap_or(rest.len())];
        let number = match number::parse_integer(token).transpose() {
            _ if !is_well_formed(token) => Err(invalid("a number")),
            Some(integer) => integer,
            None => token.parse().map_or_else(|_| Err(invalid("a number")), number::float),
        };
        let number = number.map_err(|error| self.point(error, "this number"))?;
        self.at += token.len();
        Ok(number)
    }

    fn expected(&self, wanted: &str) -> Diagnostic {
        self.point(invalid(wanted), "here")
    }

    fn point(&self, error: Diagnostic, label: &str) -> Diagnostic {
        error.label(self.text.place().part(self.at..self.at + 1), label)
    }
}

/// Rust reads a few numbers that JSON does not have: `01`, `1.` and `-.5`.
fn is_well_formed(number: &str) -> bool {
    let digits = number.strip_prefix('-').unwrap_or(number).as_bytes();
    let bare_dot =
        digits.split(|&byte| byte == b'.').any(|side| !side.first().is_some_and(u8::is_ascii_digit));
    !bare_dot && !matches!(digits, [b'0', b'0'..=b'9', ..])
}

fn invalid(wanted: &str) -> Diagnostic {
    Diagnostic::new(Code::BadJson, format!("this is not JSON: expected {wanted}"))
}
