//! Reads a timeline from text, by `grammar/timeline.pest`.

mod cases;
mod mistakes;
#[cfg(test)]
mod tests;

use std::ops::Range;

use gardner_base::limits::Limit;
use gardner_base::wording::DASHES;
use gardner_base::{Budget, Fault};
use pest::Parser;

pub use self::cases::{Cases, cases, suspected_count};
use self::grammar::{Grammar, Rule};
use self::mistakes::{EVENTS, SEVERAL, bad_event};
use crate::Event;
use crate::event::checked_year;

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/timeline.pest"]
    pub struct Grammar;
}

/// A part of a script's `timeline { … }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// An event that is written out.
    Event(Event),
    /// `from 1985`.
    FirstYear(i64),
    /// A form whose number is an expression, such as `T-(…)`.
    Hole {
        /// What the number is for. In place of years to live, the expression may give a timeline.
        form: Form,
        /// Whether a minus comes before the expression.
        negated: bool,
    },
}

/// The things that are written with a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `100`.
    Live,
    /// `T+5` or `T-5`.
    Jump,
    /// `T=1955`.
    JumpTo,
    /// `from 1985`.
    FirstYear,
}

impl Form {
    /// The item of this form with a given number, if that is within the limits.
    pub fn item(self, number: i64) -> Result<Item, Fault> {
        match self {
            Form::Live => Event::live(number).map(Item::Event),
            Form::Jump => Event::jump(number).map(Item::Event),
            Form::JumpTo => Event::jump_to(number).map(Item::Event),
            Form::FirstYear => checked_year(number).map(Item::FirstYear),
        }
    }
}

/// Where a text stands, which decides whether a word in it can be a variable.
#[derive(Clone, Copy, PartialEq)]
enum Written {
    InScript,
    AsData,
}

/// Reads the events of a timeline that starts in year 0, such as `100 T-50 A`.
///
/// A [`Timeline`](crate::Timeline) can have a `from` as well.
pub fn parse(text: &str) -> Result<Vec<Event>, Fault> {
    let mut events = Vec::new();
    match read(text, &Budget::default(), |event, _| events.push(event))? {
        None | Some((0, _)) => Ok(events),
        Some((_, range)) => Err(bad_event("a list of events cannot hold a first year", &range)
            .help("read the text with `text.parse::<Timeline>()`")),
    }
}

/// Reads a string or a file, and hands `take` each event and the bytes that it was written in.
///
/// It gives the year and the bytes of the `from`, if there is one.
pub fn read(
    text: &str,
    budget: &Budget,
    mut take: impl FnMut(Event, Range<usize>),
) -> Result<Option<(i64, Range<usize>)>, Fault> {
    let (mut reader, mut start) = (Reader::new(text, Written::AsData)?, None);
    loop {
        while let Some((event, range)) = reader.plain_event() {
            budget.check()?;
            take(event, range);
        }
        budget.check()?;
        let has_more = reader.batch(|item, range| {
            match item {
                Item::Event(event) => take(event, range),
                Item::FirstYear(year) => start = Some((year, range)),
                Item::Hole { .. } => {
                    let message = "only a script's `timeline { … }` can hold an expression";
                    return Err(bad_event(message, &range).help(EVENTS));
                }
            }
            Ok(())
        })?;
        if !has_more {
            return Ok(start);
        }
    }
}

/// Reads the body of a script's literal, in which the expression inside each `(…)` is blanked.
pub fn read_literal(text: &str) -> Result<Vec<(Item, Range<u32>)>, Fault> {
    let (mut reader, mut items) = (Reader::new(text, Written::InScript)?, Vec::new());
    // The limit on a text's size keeps its offsets within 32 bits.
    let mut take = |item, range: Range<usize>| {
        items.push((item, range.start as u32..range.end as u32));
        Ok(())
    };
    while reader.batch(&mut take)? {}
    Ok(items)
}

/// The note on an event, given the text after it: a comment that follows on the same line.
pub fn note(after: &str) -> Option<&str> {
    let is_gap = |c: char| c == ',' || c.is_whitespace() && !matches!(c, '\n' | '\r');
    let comment = after.trim_start_matches(is_gap).strip_prefix('#')?.split(['\n', '\r']).next()?;
    Some(comment.trim_start_matches('#').trim()).filter(|note| !note.is_empty())
}

struct Reader<'a> {
    text: &'a str,
    written: Written,
    /// How many bytes have been read.
    at: usize,
    /// The latest item, which is empty before the first.
    last: Range<usize>,
    /// The `from`, if there was one.
    start: Option<Range<usize>>,
    /// The `[` of a pasted list, and whether that is still open.
    list: Option<(Range<usize>, bool)>,
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, written: Written) -> Result<Reader<'a>, Fault> {
        if text.len() > Limit::Text.most() {
            return Err(Limit::Text.fault());
        }
        Ok(Reader { text, written, at: 0, last: 0..0, start: None, list: None })
    }

    /// The fast path: the next event, if it is written as gardner prints it, or after a comma.
    fn plain_event(&mut self) -> Option<(Event, Range<usize>)> {
        let bytes = self.text.as_bytes();
        // A comma without a space after it may separate thousands.
        let is_gap =
            |&at: &usize| matches!(bytes[at..], [b' ' | b'\n' | b'\t', ..] | [b',', b' ' | b'\n', ..]);
        let start = (self.at..bytes.len()).find(|at| !is_gap(at))?;
        let end = (start..bytes.len()).find(is_gap).unwrap_or(bytes.len());
        let years = |digits: &[u8]| match digits {
            // A leading zero may be a group of thousands.
            [] | [b'0', _, ..] => None,
            _ => digits.iter().try_fold(0i64, |sum, digit| {
                sum.checked_mul(10)?.checked_add(char::from(*digit).to_digit(10)?.into())
            }),
        };
        let event = match &bytes[start..end] {
            b"A" => Event::ALTERNATOR,
            [b'T', b'+', digits @ ..] => Event::jump(years(digits)?).ok()?,
            [b'T', b'-', digits @ ..] => Event::jump(-years(digits)?).ok()?,
            [b'T', b'=', b'-', digits @ ..] => Event::jump_to(-years(digits)?).ok()?,
            [b'T', b'=', digits @ ..] => Event::jump_to(years(digits)?).ok()?,
            digits => Event::live(years(digits)?).ok()?,
        };
        (self.at, self.last) = (end, start..end);
        Some((event, start..end))
    }

    /// Hands the next few items to `take`, and says whether there may be more.
    fn batch(
        &mut self,
        mut take: impl FnMut(Item, Range<usize>) -> Result<(), Fault>,
    ) -> Result<bool, Fault> {
        let (offset, rest) = (self.at, &self.text[self.at..]);
        if !rest.trim_ascii_start().is_empty() {
            let batch = Grammar::parse(Rule::batch, rest).ok().and_then(|mut pairs| pairs.next());
            let batch = batch.expect("the grammar matches every text");
            self.at += batch.as_str().len();
            for pair in batch.into_inner() {
                let range = offset + pair.as_span().start()..offset + pair.as_span().end();
                match (pair.as_rule(), &mut self.list) {
                    (Rule::open, None) => self.list = Some((range, true)),
                    (Rule::open, Some(_)) => {
                        return Err(bad_event("a timeline is one list of events", &range).help(SEVERAL));
                    }
                    (Rule::close, Some((_, is_open @ true))) => *is_open = false,
                    (rule, _) => take(self.item(rule, &range)?, range)?,
                }
            }
        }
        match &self.list {
            _ if self.at > offset => Ok(true),
            Some((open, true)) => Err(bad_event("this `[` is never closed", open)),
            _ => Ok(false),
        }
    }

    fn item(&mut self, rule: Rule, range: &Range<usize>) -> Result<Item, Fault> {
        let (text, last) = (&self.text[range.clone()], std::mem::replace(&mut self.last, range.clone()));
        let in_list = matches!(self.list, Some((_, true)));
        let form = match rule {
            Rule::alternator if text == "a" && self.written == Written::InScript => {
                return Err(bad_event("in a script, `a` could be the alternator or a variable", range)
                    .help("write `A` for the alternator, or `(a)` for the variable"));
            }
            Rule::alternator => return Ok(Item::Event(Event::ALTERNATOR)),
            Rule::live if !in_list && mistakes::is_thousands(self.text, &last, range) => {
                return Err(mistakes::thousands(self.text, &last, &self.text[last.end..range.start]));
            }
            Rule::live | Rule::splice => Form::Live,
            Rule::jump => Form::Jump,
            Rule::jump_to => Form::JumpTo,
            Rule::first_year if !last.is_empty() => {
                return Err(mistakes::late_start(range, self.start.as_ref(), self.written));
            }
            Rule::first_year => {
                self.start = Some(range.clone());
                Form::FirstYear
            }
            _ => return Err(mistakes::no_event(rule, text, range, self.written)),
        };
        let negated = text.contains('-') || text.contains(DASHES);
        if text.ends_with(')') {
            return Ok(Item::Hole { form, negated });
        }
        let item = form.item(if negated { -number(text) } else { number(text) });
        item.map_err(|fault| fault.mark(range.clone(), "too many years"))
    }
}

/// The number that the digits of a text make, or the largest there is.
fn number(text: &str) -> i64 {
    let digits = text.bytes().filter(u8::is_ascii_digit);
    digits.fold(0, |sum: i64, digit| sum.saturating_mul(10).saturating_add(i64::from(digit - b'0')))
}
