//! Strings, which are indexed by character and remember where they were written.

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::{BuildHasher, Hasher};
use std::ops::{Deref, Range};
use std::rc::Rc;

use compact_str::CompactString;
use foldhash::fast::FixedState;
use gardner_base::Budget;

use crate::source::{Location, Result, Source};

/// How many characters lie between two checkpoints.
const STRIDE: usize = 32;

#[derive(Clone)]
pub(crate) struct Text(Rc<Data>);

#[derive(Clone)]
struct Data {
    content: Content,
    /// `None` for ASCII, where a character is a byte.
    characters: Option<Box<Characters>>,
    hash: Cell<Option<u32>>,
}

#[derive(Clone)]
pub(super) enum Content {
    Built(CompactString),
    /// A part of a script, a file or standard input.
    Written(Location),
}

#[derive(Clone, Default)]
struct Characters {
    count: usize,
    /// The byte at which each [`STRIDE`] characters end, as far as any look-up has needed.
    checkpoints: RefCell<Vec<usize>>,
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
    #[inline]
    pub(super) fn new(content: Content) -> Text {
        let text = content.as_str();
        let count =
            |text: &str| Box::new(Characters { count: text.chars().count(), ..Characters::default() });
        let characters = (!text.is_ascii()).then(|| count(text));
        Text(Rc::new(Data { content, characters, hash: Cell::default() }))
    }

    pub(super) fn content(&self) -> &Content {
        &self.0.content
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        self.0.content.as_str()
    }

    /// The length in characters.
    #[inline]
    pub fn characters(&self) -> usize {
        self.0.characters.as_ref().map_or_else(|| self.len(), |characters| characters.count)
    }

    #[inline]
    pub(super) fn hash(&self) -> u32 {
        let hash = self.0.hash.get().unwrap_or_else(|| Text::hash_of(self));
        self.0.hash.set(Some(hash));
        hash
    }

    pub(super) fn hash_of(text: &str) -> u32 {
        let mut hasher = FixedState::default().build_hasher();
        hasher.write(text.as_bytes());
        hasher.finish() as u32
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
                let start = place.span.range().start + start;
                place.source.at(start..start + part.len()).into()
            }
            _ => part.into(),
        }
    }

    /// The commonest case of a slice: one character of ASCII, with no place or one that may be forgotten.
    #[inline]
    pub fn ascii_at(&self, index: i64, may_forget_place: bool) -> Option<Text> {
        let is_simple =
            self.0.characters.is_none() && (may_forget_place || matches!(self.0.content, Content::Built(_)));
        let text = is_simple.then(|| self.as_str())?;
        text.as_bytes().get(usize::try_from(index).ok()?).map(|&byte| Text::ascii(byte))
    }

    #[inline]
    fn ascii(byte: u8) -> Text {
        thread_local! {
            /// Going through a string needs one of these for each character, so they are made only once.
            static ASCII: [OnceCell<Text>; 128] = const { [const { OnceCell::new() }; 128] };
        }
        let make = || char::from(byte).to_string().into();
        ASCII.with(|known| known[usize::from(byte)].get_or_init(make).clone())
    }

    /// Some of the characters, which must be there.
    pub fn slice(&self, characters: Range<usize>) -> Text {
        self.part(&self[self.byte_of(characters.start)..self.byte_of(characters.end)])
    }

    #[inline]
    fn byte_of(&self, character: usize) -> usize {
        let Some(characters) = &self.0.characters else { return character };
        let skip = |from: usize, count: usize| {
            self[from..].char_indices().nth(count).map_or(self.len(), |(byte, _)| from + byte)
        };
        let (strides, checkpoints) = (character / STRIDE, &mut *characters.checkpoints.borrow_mut());
        while checkpoints.len() < strides {
            checkpoints.push(skip(checkpoints.last().copied().unwrap_or(0), STRIDE));
        }
        skip(checkpoints[..strides].last().copied().unwrap_or(0), character % STRIDE)
    }

    pub fn append(&mut self, more: &Text, budget: &Budget) -> Result<()> {
        let length = self.len() + more.len();
        let Some(Data { content: Content::Built(text), characters, hash }) = Rc::get_mut(&mut self.0) else {
            budget.reserve(length as u64)?;
            let mut joined = CompactString::with_capacity(length);
            joined.push_str(self);
            joined.push_str(more);
            *self = Text::new(Content::Built(joined));
            return Ok(());
        };
        if length > text.capacity() {
            budget.reserve(length as u64)?;
        }
        if characters.is_some() || more.0.characters.is_some() {
            let so_far = || Box::new(Characters { count: text.len(), ..Characters::default() });
            characters.get_or_insert_with(so_far).count += more.characters();
        }
        text.push_str(more);
        hash.set(None);
        Ok(())
    }

    pub(super) fn allocation(&self) -> super::Allocation {
        super::Allocation::of(&self.0)
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Text) -> bool {
        Rc::ptr_eq(&self.0, &other.0) || self.as_str() == other.as_str()
    }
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
        match *text.as_bytes() {
            [byte] => Text::ascii(byte),
            _ => Text::new(Content::Built(text.into())),
        }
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(gardner_base::testing::seeded(64))]

        #[test]
        fn slices_go_by_character_while_a_text_grows(
            steps in prop::collection::vec(("[añ€]{0,40}", 0..400usize, 0..70usize), 0..12),
        ) {
            let (mut text, mut model) = (Text::from(""), Vec::new());
            for (more, start, length) in steps {
                text.append(&more.as_str().into(), &Budget::default()).unwrap();
                model.extend(more.chars());
                let part = start.min(model.len())..(start + length).min(model.len());
                assert_eq!(text.characters(), model.len());
                assert_eq!(text.slice(part.clone()).as_str(), String::from_iter(&model[part]));
                assert_eq!(text.hash(), Text::hash_of(&String::from_iter(&model)));
            }
        }
    }
}
