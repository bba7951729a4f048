//! Values as text: as they print, and as source that reads back equal.

use std::fmt::Write;

use gardner_base::Budget;
use gardner_picture::{self as picture, Style};
use gardner_puzzle as puzzle;
use gardner_timeline::Reading;

use super::Value;
use super::compare::Walk;
use crate::source::{Result, counted, visible};
use crate::syntax;

/// About how many bytes of a value a message quotes.
const BRIEF: usize = 60;

/// The most of a value that the REPL echoes.
const ECHOED_CHARACTERS: usize = 2000;
const ECHOED_LINES: usize = 60;

impl Value {
    /// Appends the value as `print` shows it: a string bare, a board as a picture.
    #[inline]
    pub fn show(&self, out: &mut String, style: Style, budget: &Budget) -> Result<()> {
        match self {
            Value::Int(number) => write_int(out, *number),
            Value::Text(text) => make_room(out, text.len(), budget).map(|()| out.push_str(text))?,
            _ => self.show_otherwise(out, style, budget)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn show_otherwise(&self, out: &mut String, style: Style, budget: &Budget) -> Result<()> {
        match self {
            Value::Rule(rule) => out.push_str(&rule.to_string()),
            Value::Board(board) => out.push_str(&picture::text::board(board, style)),
            Value::Timeline(timeline) => {
                out.push_str(&picture::text::timeline(timeline.plain(), Reading::Story, style, budget)?)
            }
            Value::Pattern(pattern) => out.push_str(&picture::text::pattern(pattern, style, budget)?),
            Value::Figure(figure) => out.push_str(&figure.text(style)),
            _ => Writer { out, enough: usize::MAX }.value(self, Walk::new(budget))?,
        }
        Ok(())
    }

    /// The same for the REPL, where a long value is cut short and followed by a note.
    pub fn show_abridged(&self, out: &mut String, style: Style, budget: &Budget) -> Result<()> {
        let (mut text, mut longest) = (String::new(), ECHOED_CHARACTERS);
        match self {
            Value::Board(_) | Value::Timeline(_) | Value::Pattern(_) => return self.show(out, style, budget),
            Value::Figure(figure) => (text, longest) = (figure.text(style), usize::MAX),
            Value::Text(_) | Value::Rule(_) => self.show(&mut text, style, budget)?,
            _ => Writer { out: &mut text, enough: longest * size_of::<char>() }
                .value(self, Walk::new(budget))?,
        }
        let line_end = text.match_indices('\n').nth(ECHOED_LINES - 1).map(|(at, _)| at + 1);
        let cuts = line_end.into_iter().chain(text.char_indices().nth(longest).map(|(at, _)| at));
        let cut = cuts.min().unwrap_or(text.len());
        out.push_str(&text[..cut]);
        if cut < text.len() {
            let size = match self.length() {
                _ if Some(cut) == line_end => counted(text.lines().count(), "line"),
                Some(length) if !matches!(self, Value::Text(_)) => counted(length, "item"),
                _ => counted(text.chars().count(), "character"),
            };
            out.push_str(&format!("…\n({size}; `print(_)` shows all of it)"));
        }
        Ok(())
    }

    /// The value as `str` gives it.
    pub fn to_text(&self, budget: &Budget) -> Result<String> {
        let mut out = String::new();
        self.show(&mut out, Style::PLAIN, budget).map(|()| out)
    }

    /// One line of source that reads back equal.
    pub fn repr(&self, budget: &Budget) -> Result<String> {
        let mut out = String::new();
        Writer { out: &mut out, enough: usize::MAX }.value(self, Walk::new(budget)).map(|()| out)
    }

    /// The start of [`Value::repr`], for a message. It is quick however large the value is.
    pub fn brief(&self) -> String {
        self.start_of_repr(BRIEF)
    }

    /// The same at more length, for when the value is the point of the message.
    pub fn quoted(&self) -> String {
        self.start_of_repr(5 * BRIEF)
    }

    fn start_of_repr(&self, enough: usize) -> String {
        let mut out = String::new();
        let whole = Writer { out: &mut out, enough }.value(self, Walk::new(&Budget::default())).is_ok();
        if !whole || out.len() > enough {
            out.truncate(out.floor_char_boundary(enough));
            out.push('…');
        }
        out
    }
}

/// Writes source, and stops taking on more once it has `enough` bytes.
struct Writer<'a> {
    out: &'a mut String,
    enough: usize,
}

impl Writer<'_> {
    fn value(&mut self, value: &Value, walk: Walk<'_>) -> Result<()> {
        make_room(self.out, 64, walk.budget)?;
        if let Some(size) = self.too_large_to_quote(value) {
            self.put(format_args!("<{} of {size}>", value.type_name()));
            return Ok(());
        }
        match value {
            Value::None | Value::Unset | Value::Shared(_) => self.put("none"),
            Value::False => self.put("false"),
            Value::True => self.put("true"),
            Value::Int(number) => write_int(self.out, *number),
            Value::Big(number) => self.put(number),
            Value::Float(number) => self.put(format_args!("{:?}", number.get())),
            Value::Text(text) => self.string(text, walk)?,
            Value::List(list) => self.items(['[', ']'], list.iter(), walk, Self::value)?,
            Value::Lazy(lazy) => {
                let rows = (0..).map_while(|position| lazy.row(position));
                self.items(['[', ']'], rows, walk, |this, row, walk| this.value(&row, walk))?;
            }
            Value::Set(set) => {
                self.put("set(");
                self.items(['[', ']'], set.iter(), walk, Self::value)?;
                self.put(')');
            }
            Value::Map(map) => self.items(['{', '}'], map.iter(), walk, Self::entry)?,
            Value::Range(range) => self.put(range),
            Value::Function(function) => match &function.name {
                Some(name) => self.put(format_args!("<function {name}>")),
                None => self.put("<function>"),
            },
            Value::Board(board) => self.put(puzzle::notation::source(board)),
            Value::Timeline(timeline) => self.put(timeline),
            // In a literal, `#` would start a comment.
            Value::Rule(rule) if rule.to_string().contains('#') => self.put(format_args!("rule('{rule}')")),
            Value::Rule(rule) => self.put(format_args!("rule {{ {rule} }}")),
            Value::Pattern(pattern) => self.put(pattern.source(walk.budget)?),
            Value::Figure(figure) => self.put(figure),
        }
        Ok(())
    }

    fn put(&mut self, text: impl std::fmt::Display) {
        let _ = write!(self.out, "{text}");
    }

    /// When only the start is wanted, the size of a value that cannot be written in part.
    fn too_large_to_quote(&self, value: &Value) -> Option<String> {
        use dashu_int::ops::BitTest;
        const MANY: usize = 1000;
        match value {
            _ if self.enough == usize::MAX => None,
            Value::Big(number) if number.bit_len() > MANY => Some(format!("{} bits", number.bit_len())),
            Value::Range(range) if range.start.bit_len().max(range.end.bit_len()) > MANY => {
                Some("huge integers".into())
            }
            Value::Board(board) if board.tiles().len() > MANY => {
                Some(format!("{} cells", board.tiles().len()))
            }
            Value::Timeline(t) if t.events().len() > MANY => Some(format!("{} events", t.events().len())),
            Value::Pattern(p) if p.population() > MANY.into() => Some(format!("{} cells", p.population())),
            _ => None,
        }
    }

    fn items<T>(
        &mut self,
        [open, close]: [char; 2],
        items: impl Iterator<Item = T>,
        walk: Walk<'_>,
        write: fn(&mut Self, T, Walk<'_>) -> Result<()>,
    ) -> Result<()> {
        let walk = walk.deeper()?;
        self.out.push(open);
        for (index, item) in items.enumerate() {
            if self.out.len() > self.enough {
                break;
            }
            self.out.push_str(if index == 0 { "" } else { ", " });
            write(self, item, walk)?;
        }
        self.out.push(close);
        Ok(())
    }

    fn entry(&mut self, (key, value): (&Value, &Value), walk: Walk<'_>) -> Result<()> {
        match key {
            Value::Text(name) if syntax::is_word(name) => self.out.push_str(name),
            Value::Text(text) => self.string(text, walk)?,
            _ => {
                self.out.push('(');
                self.value(key, walk)?;
                self.out.push(')');
            }
        }
        self.out.push_str(": ");
        self.value(value, walk)
    }

    fn string(&mut self, text: &str, walk: Walk<'_>) -> Result<()> {
        make_room(self.out, text.len().min(self.enough), walk.budget)?;
        self.out.push('"');
        for character in text.chars().take(self.enough) {
            match character {
                '"' | '\\' | '\n' | '\t' | '\r' => self.out.extend(character.escape_default()),
                '{' => self.out.push_str("\\{"),
                _ if visible(character) != character => self.put(character.escape_unicode()),
                _ => self.out.push(character),
            }
        }
        self.out.push('"');
        Ok(())
    }
}

/// Fails if the text would have to grow and there is no memory for that, or if it is time to stop.
#[inline]
pub(super) fn make_room(out: &String, more: usize, budget: &Budget) -> Result<()> {
    let growth = if out.capacity() - out.len() < more { out.len() + more } else { 0 };
    Ok(budget.reserve(growth as u64)?)
}

fn write_int(out: &mut String, number: i64) {
    out.push_str(itoa::Buffer::new().format(number));
}
