//! Strings, which are indexed by character and remember where they were written.

use std::cell::Cell;
use std::ops::{Deref, Range};
use std::rc::Rc;

use compact_str::CompactString;

use crate::Budget;
use crate::source::{Location, Result, Source};

#[derive(Clone)]
pub(crate) struct Text(Rc<Data>);

#[derive(Clone)]
struct Data {
    content: Content,
    characters: usize,
    /// The last character that was looked up and its byte, so that a walk by index is not quadratic.
    cursor: Cell<(u32, u32)>,
}

#[derive(Clone)]
enum Content {
    Built(CompactString),
    /// A part of a script, a file or standard input.
    Written(Location),
}

impl Content {
    #[inline]
    fn as_str(&self) -> &str {
        match self {
            Content::Built(text) => text,
            Content::Written(place) => place.text(),
        }
    }
}

impl Text {
    fn new(content: Content) -> Text {
        let characters = count(content.as_str());
        Text(Rc::new(Data { content, characters, cursor: Cell::default() }))
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        self.0.content.as_str()
    }

    /// The length in characters.
    pub fn characters(&self) -> usize {
        self.0.characters
    }

    /// Where the text stands. One that the script built becomes a source of its own.
    pub fn place(&self) -> Location {
        match &self.0.content {
            Content::Built(text) => Source::new("<text>", text.as_str()).whole(),
            Content::Written(place) => place.clone(),
        }
    }

    /// A slice of [`Text::as_str`] as a text that still knows its place.
    pub fn part(&self, part: &str) -> Text {
        match (&self.0.content, part.as_ptr().addr().checked_sub(self.as_ptr().addr())) {
            (Content::Written(place), Some(start)) if start + part.len() <= self.len() => {
                place.part(start..start + part.len()).into()
            }
            _ => part.into(),
        }
    }

    /// Some of the characters, which must be there.
    pub fn slice(&self, characters: Range<usize>) -> Text {
        let start = self.byte_of(characters.start);
        self.part(&self[start..self.byte_of(characters.end)])
    }

    fn byte_of(&self, character: usize) -> usize {
        if self.characters() == self.len() {
            return character;
        }
        let (known, byte) = self.0.cursor.get();
        let (known, byte) = (known as usize, byte as usize);
        let found = match character.checked_sub(known) {
            Some(ahead) => self[byte..].char_indices().nth(ahead).map_or(self.len(), |(at, _)| byte + at),
            None if character < known / 2 => self.char_indices().nth(character).map_or(0, |(at, _)| at),
            None => self[..byte].char_indices().nth_back(known - character - 1).map_or(0, |(at, _)| at),
        };
        self.0.cursor.set(u32::try_from(found).map_or((0, 0), |found| (character as u32, found)));
        found
    }

    pub fn append(&mut self, more: &str, budget: &Budget) -> Result<()> {
        let unshared = Rc::strong_count(&self.0) == 1;
        let length = self.len() + more.len();
        if !matches!(&self.0.content, Content::Built(text) if unshared && length <= text.capacity()) {
            budget.reserve(length as u64)?;
        }
        let data = Rc::make_mut(&mut self.0);
        match &mut data.content {
            Content::Built(text) => text.push_str(more),
            Content::Written(place) => data.content = Content::Built([place.text(), more].concat().into()),
        }
        data.characters += count(more);
        Ok(())
    }

    pub fn is_same(&self, other: &Text) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[inline]
fn count(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().count() }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        Text::new(Content::Built(text.into()))
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        Text::new(Content::Built(text.into()))
    }
}

impl From<Location> for Text {
    fn from(place: Location) -> Text {
        Text::new(Content::Written(place))
    }
}
