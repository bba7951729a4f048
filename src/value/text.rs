//! Strings, which are indexed by character and remember where they were written.

use std::cell::{Cell, OnceCell, RefCell};
use std::cmp::Ordering;
use std::hash::{BuildHasher, Hasher};
use std::ops::{Deref, Range};

use foldhash::fast::FixedState;
use gardner_base::Budget;

use super::copies;
use super::counted::Counted;
use super::hash::mix;
use crate::source::{Location, Result, Source};

/// How many characters lie between two checkpoints.
const STRIDE: usize = 32;

/// The length of a prefix, in bytes.
const PREFIX: usize = 16;

#[derive(Clone)]
pub(crate) struct Text(Counted<Data>);

struct Data {
    /// The first bytes, padded with zeros. Most strings are compared and hashed by these alone.
    prefix: [u8; PREFIX],
    /// The length in bytes, or `u32::MAX` if it is more.
    size: u32,
    /// 0 until it is needed.
    hash: Cell<u32>,
    content: Content,
}

/// All but `Unicode` are ASCII, where a character is a byte.
enum Content {
    /// It fits in the prefix.
    Short,
    Built(String),
    /// A part of a script, a file or standard input.
    Written(Location),
    Unicode(Box<Unicode>),
}

struct Unicode {
    /// `Built` or `Written`.
    content: Content,
    characters: usize,
    /// The byte at which each [`STRIDE`] characters end, as far as any look-up has needed.
    checkpoints: RefCell<Vec<usize>>,
}

impl Data {
    #[inline(always)]
    fn new(text: &str, content: Content) -> Data {
        let first = text.as_bytes().iter().take(PREFIX);
        let prefix = first.rfold(0, |bits: u128, &byte| bits << 8 | u128::from(byte)).to_le_bytes();
        Data { prefix, size: text.len().try_into().unwrap_or(u32::MAX), hash: Cell::new(0), content }
    }

    /// Takes the content that holds the text, which need not be ASCII.
    fn of(content: Content) -> Data {
        let text = content.as_str();
        let (data, characters) =
            (Data::new(text, Content::Short), (!text.is_ascii()).then(|| text.chars().count()));
        let content = match characters {
            Some(characters) => {
                Content::Unicode(Box::new(Unicode { content, characters, checkpoints: RefCell::default() }))
            }
            None => content,
        };
        Data { content, ..data }
    }

    #[inline(always)]
    fn is_all_prefix(&self) -> bool {
        self.size as usize <= PREFIX
    }

    fn hash(&self, text: impl FnOnce() -> u64) -> u32 {
        let bits = u128::from_le_bytes(self.prefix);
        (if self.is_all_prefix() { mix(mix(0, bits as u64), (bits >> 64) as u64) } else { text() }) as u32
    }
}

impl Content {
    #[inline]
    fn as_str(&self) -> &str {
        match self.inner() {
            Content::Built(text) => text,
            Content::Written(place) => place.text(),
            Content::Short | Content::Unicode(_) => unreachable!("short text is in the prefix"),
        }
    }

    #[inline(always)]
    fn inner(&self) -> &Content {
        if let Content::Unicode(unicode) = self { &unicode.content } else { self }
    }
}

impl Text {
    #[inline]
    #[allow(
        unsafe_code,
        reason = "checking the bytes would cost more than most operations on a short string"
    )]
    pub fn as_str(&self) -> &str {
        match &self.0.content {
            // SAFETY: short text is ASCII.
            Content::Short => unsafe { str::from_utf8_unchecked(&self.0.prefix[..self.0.size as usize]) },
            content => content.as_str(),
        }
    }

    /// The length in characters.
    #[inline]
    pub fn characters(&self) -> usize {
        match &self.0.content {
            Content::Unicode(unicode) => unicode.characters,
            Content::Built(text) => text.len(),
            Content::Short | Content::Written(_) => self.0.size as usize,
        }
    }

    #[inline]
    pub(super) fn hash(&self) -> u32 {
        if self.0.hash.get() == 0 {
            self.0.hash.set(self.0.hash(|| {
                let mut hasher = FixedState::default().build_hasher();
                hasher.write(self.as_bytes());
                hasher.finish()
            }));
        }
        self.0.hash.get()
    }

    /// Whether two texts are equal, if their prefixes and lengths decide that.
    #[inline(always)]
    pub(super) fn quick_equals(&self, other: &Text) -> Option<bool> {
        if self.0.prefix == other.0.prefix && self.0.size == other.0.size {
            self.0.is_all_prefix().then_some(true)
        } else {
            Some(false)
        }
    }

    /// The bytes as one word, and their count, if there are at most seven.
    #[inline(always)]
    pub(super) fn short_bytes(&self) -> Option<(u64, u32)> {
        (self.0.size < 8).then(|| (u128::from_le_bytes(self.0.prefix) as u64, self.0.size))
    }

    /// The order of two texts' bytes, if their prefixes and lengths decide that.
    #[inline(always)]
    pub fn quick_order(&self, other: &Text) -> Option<Ordering> {
        match u128::from_be_bytes(self.0.prefix).cmp(&u128::from_be_bytes(other.0.prefix)) {
            Ordering::Equal => self.0.is_all_prefix().then(|| self.0.size.cmp(&other.0.size)),
            order => Some(order),
        }
    }

    #[inline]
    pub fn order(&self, other: &Text) -> Ordering {
        self.quick_order(other).unwrap_or_else(|| self.as_str().cmp(other))
    }

    /// Where the text was written, unless the script built it.
    #[inline]
    pub fn written(&self) -> Option<&Location> {
        if let Content::Written(place) = self.0.content.inner() { Some(place) } else { None }
    }

    /// Where the text stands. One that the script built becomes a source of its own.
    pub fn place(&self) -> Location {
        self.written().cloned().unwrap_or_else(|| Source::new("<text>", self.as_str()).whole())
    }

    /// A slice of [`Text::as_str`] as a text that still knows its place.
    #[inline]
    pub fn part(&self, part: &str) -> Text {
        let Some(place) = self.written() else { return part.into() };
        match part.as_ptr().addr().checked_sub(self.as_ptr().addr()) {
            Some(start) if start + part.len() <= self.len() => {
                let start = place.span.range().start + start;
                place.source.at(start..start + part.len()).into()
            }
            _ => part.into(),
        }
    }

    /// The commonest case of a slice: one character of ASCII, with no place or one that may be forgotten.
    #[inline(always)]
    pub fn ascii_at(&self, index: usize, may_forget_place: bool) -> Option<Text> {
        let bytes = match &self.0.content {
            Content::Built(text) => text.as_bytes(),
            Content::Short => &self.0.prefix[..self.0.size as usize],
            Content::Written(place) if may_forget_place => {
                &place.source.text().as_bytes()[place.span.range()]
            }
            _ => return None,
        };
        bytes.get(index).map(|&byte| Text::ascii(byte))
    }

    #[inline(always)]
    fn ascii(byte: u8) -> Text {
        thread_local! {
            /// Going through a string needs one of these for each character, so they are made only once.
            static ASCII: [OnceCell<Text>; 128] = const { [const { OnceCell::new() }; 128] };
        }
        let make =
            || Text(Counted::new(Data::new(char::from(byte).encode_utf8(&mut [0; 4]), Content::Short)));
        ASCII.with(|known| known[usize::from(byte & 127)].get_or_init(make).clone())
    }

    /// Some of the characters, which must be there.
    pub fn slice(&self, characters: Range<usize>) -> Text {
        self.part(&self[self.byte_of(characters.start)..self.byte_of(characters.end)])
    }

    #[inline]
    fn byte_of(&self, character: usize) -> usize {
        let Content::Unicode(unicode) = &self.0.content else { return character };
        let skip = |from: usize, count: usize| {
            self[from..].char_indices().nth(count).map_or(self.len(), |(byte, _)| from + byte)
        };
        let (strides, checkpoints) = (character / STRIDE, &mut *unicode.checkpoints.borrow_mut());
        while checkpoints.len() < strides {
            checkpoints.push(skip(checkpoints.last().copied().unwrap_or(0), STRIDE));
        }
        skip(checkpoints[..strides].last().copied().unwrap_or(0), character % STRIDE)
    }

    /// The two texts joined, if that is short ASCII.
    #[inline]
    pub fn joined_if_short(&self, more: &Text) -> Option<Text> {
        let size = self.0.size.saturating_add(more.0.size);
        let shifted = u128::from_le_bytes(more.0.prefix).unbounded_shl(self.0.size.wrapping_mul(8));
        let bits = u128::from_le_bytes(self.0.prefix) | shifted;
        let is_short = size as usize <= PREFIX && bits & u128::from_le_bytes([0x80; PREFIX]) == 0;
        let data = || Data { prefix: bits.to_le_bytes(), size, hash: Cell::new(0), content: Content::Short };
        is_short.then(|| Text(Counted::with(data)))
    }

    pub fn append(&mut self, more: &Text, budget: &Budget) -> Result<()> {
        if let Some(joined) = self.joined_if_short(more) {
            *self = joined;
        } else if self.append_in_place(more, budget).is_none() {
            let length = self.len() + more.len();
            budget.reserve(length as u64)?;
            copies::note(if self.count().get() > 1 { self.len() } else { 0 });
            let mut joined = String::with_capacity(length);
            joined.extend([self.as_str(), more.as_str()]);
            *self = joined.into();
        }
        Ok(())
    }

    /// Gives `None`, having changed nothing, if the text is shared, or if its prefix or its kind would change.
    fn append_in_place(&mut self, more: &Text, budget: &Budget) -> Option<()> {
        let data = self.0.get_mut().filter(|data| !data.is_all_prefix())?;
        let (text, characters) = match &mut data.content {
            Content::Built(text) if !matches!(more.0.content, Content::Unicode(_)) => (text, &mut 0),
            Content::Unicode(unicode) => match &mut **unicode {
                Unicode { content: Content::Built(text), characters, .. } => (text, characters),
                _ => return None,
            },
            _ => return None,
        };
        if text.len() + more.len() > text.capacity() {
            budget.reserve((text.len() + more.len()) as u64).ok()?;
        }
        text.push_str(more);
        *characters += more.characters();
        (data.size, data.hash) = (data.size.saturating_add(more.0.size), Cell::new(0));
        Some(())
    }

    #[inline(always)]
    pub(super) fn count(&self) -> &Cell<usize> {
        self.0.count()
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Text) -> bool {
        self.quick_equals(other)
            .unwrap_or_else(|| std::ptr::eq(self.count(), other.count()) || self.as_str() == other.as_str())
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
            _ if text.len() <= PREFIX && text.is_ascii() => {
                Text(Counted::with(|| Data::new(text, Content::Short)))
            }
            _ => Text(Counted::new(Data::of(Content::Built(text.into())))),
        }
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        if text.len() <= PREFIX {
            text.as_str().into()
        } else {
            Text(Counted::new(Data::of(Content::Built(text))))
        }
    }
}

impl From<Location> for Text {
    fn from(place: Location) -> Text {
        Text(Counted::new(Data::of(Content::Written(place))))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(gardner_base::testing::seeded(128))]

        #[test]
        fn slices_go_by_character_while_a_text_grows(
            steps in prop::collection::vec(("[añ€]{0,40}|[ab]{0,9}", 0..400usize, 0..70usize), 0..12),
        ) {
            let (mut text, mut model) = (Text::from(""), Vec::new());
            for (more, start, length) in steps {
                text.append(&more.as_str().into(), &Budget::default()).unwrap();
                model.extend(more.chars());
                let part = start.min(model.len())..(start + length).min(model.len());
                assert_eq!(text.characters(), model.len());
                assert_eq!(text.slice(part.clone()).as_str(), String::from_iter(&model[part]));
                let written = Text::from(Source::new("", String::from_iter(&model)).whole());
                assert!(text == written && text.hash() == written.hash());
            }
        }

        #[test]
        fn texts_compare_as_their_bytes_do(start in "a{0,17}", a in "[a\0ñ]{0,3}", b in "[a\0ñ]{0,3}") {
            let [a, b] = [a, b].map(|end| start.clone() + &end);
            let texts = [&a, &b].map(|text| Text::from(text.as_str()));
            assert_eq!((texts[0].order(&texts[1]), texts[0] == texts[1]), (a.cmp(&b), a == b));
        }
    }
}
