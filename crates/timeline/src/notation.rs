//! Reads the events of a timeline from text, by `grammar/timeline.pest`.

use std::ops::Range;

use gardner_base::limits::Limit;
use gardner_base::{Budget, Code, Fault};
use grammar::{Grammar, Rule};
use pest::Parser;
use pest::iterators::Pair;

use super::Event;

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "../grammar/timeline.pest"]
    pub struct Grammar;
}

const EVENTS: &str = "an event is a number of years to live, a jump such as `T+5` or `T-5`, or `A`";

/// A part of a script's `timeline { … }`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Item {
    /// An event that is written out.
    Event(Event),
    /// `(…)`: years to live, or a timeline to splice in.
    Hole,
    /// `T+(…)` or `T-(…)`, whose `(` is at the byte `open`.
    JumpHole {
        /// Whether the sign is `-`.
        back: bool,
        /// The offset of the `(`.
        open: u32,
    },
}

/// Where a text stands, which decides whether a word in it can be a variable.
#[derive(Clone, Copy, PartialEq)]
enum Written {
    InScript,
    AsData,
}

/// Reads a timeline such as `100 T-50 A`.
pub fn parse(text: &str) -> Result<Vec<Event>, Fault> {
    let mut events = Vec::new();
    read(text, &Budget::default(), |event, _| events.push(event))?;
    Ok(events)
}

/// Reads a string or a file, and hands `take` each event and the bytes that it was written in.
pub fn read(text: &str, budget: &Budget, mut take: impl FnMut(Event, Range<usize>)) -> Result<(), Fault> {
    check_size(text)?;
    let mut last = 0..0;
    while let Some((event, range)) = plain_event(text, last.end) {
        budget.check()?;
        take(event, range.clone());
        last = range;
    }
    scan(text, last, Written::AsData, |item, range| {
        let Item::Event(event) = item else {
            return Err(
                bad_event("only a script's `timeline { … }` can hold an expression", &range).help(EVENTS)
            );
        };
        take(event, range);
        Ok(budget.check()?)
    })
}

/// Reads the body of a script's literal, in which the expression inside each `(…)` is blanked.
pub fn read_literal(text: &str) -> Result<Vec<(Item, Range<u32>)>, Fault> {
    let mut items = Vec::new();
    check_size(text)?;
    scan(text, 0..0, Written::InScript, |item, range| {
        if &text[range.clone()] == "a" {
            return Err(bad_event("in a script, `a` could be the alternator or a variable", &range)
                .help("write `A` for the alternator, or `(a)` for the variable"));
        }
        items.push((item, narrow(range)));
        Ok(())
    })?;
    Ok(items)
}

/// The note on an event, given the text after it: a comment that follows on the same line.
pub fn note(after: &str) -> Option<&str> {
    let is_gap = |c: char| c == ',' || c.is_whitespace() && !matches!(c, '\n' | '\r');
    let comment = after.trim_start_matches(is_gap).strip_prefix('#')?.split(['\n', '\r']).next()?;
    Some(comment.trim_start_matches('#').trim()).filter(|note| !note.is_empty())
}

fn check_size(text: &str) -> Result<(), Fault> {
    if text.len() > Limit::Text.most() { Err(Limit::Text.fault()) } else { Ok(()) }
}

/// The fast path: the next event from byte `from` on, if it is written as gardner prints it, or after a comma.
fn plain_event(text: &str, from: usize) -> Option<(Event, Range<usize>)> {
    let bytes = text.as_bytes();
    // A comma without a space after it may separate thousands.
    let is_gap = |&at: &usize| matches!(bytes[at..], [b' ' | b'\n' | b'\t', ..] | [b',', b' ' | b'\n', ..]);
    let start = (from..bytes.len()).find(|at| !is_gap(at))?;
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
        digits => Event::live(years(digits)?).ok()?,
    };
    Some((event, start..end))
}

/// Hands each item after the one at `last` to `take`, in order.
fn scan(
    text: &str,
    mut last: Range<usize>,
    written: Written,
    mut take: impl FnMut(Item, Range<usize>) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut list: Option<Range<usize>> = None;
    let mut start = last.end;
    while start < text.len() {
        let batch = Grammar::parse(Rule::batch, &text[start..]).ok().and_then(|mut pairs| pairs.next());
        let batch = batch.expect("the grammar matches every text");
        let length = batch.as_str().len();
        for pair in batch.into_inner() {
            let range = start + pair.as_span().start()..start + pair.as_span().end();
            match pair.as_rule() {
                Rule::open if list.is_none() => list = Some(range.clone()),
                Rule::close if list.is_some() => list = None,
                Rule::live if list.is_none() && is_thousands(text, &last, &range) => {
                    return Err(thousands(text, &last, &text[last.end..range.start]));
                }
                _ => take(item(pair, &range, written)?, range.clone())?,
            }
            last = range;
        }
        start += length;
        if length == 0 {
            break;
        }
    }
    list.map_or(Ok(()), |open| Err(bad_event("this `[` is never closed", &open)))
}

fn item(pair: Pair<'_, Rule>, range: &Range<usize>, written: Written) -> Result<Item, Fault> {
    let text = pair.as_str();
    let back = || !text.contains(['+', '＋']);
    let event = match pair.as_rule() {
        Rule::live => Event::live(number(text)),
        Rule::jump => Event::jump(if back() { -number(text) } else { number(text) }),
        Rule::alternator => Ok(Event::ALTERNATOR),
        Rule::splice => return Ok(Item::Hole),
        Rule::jump_splice => {
            let open = range.start + text.find('(').unwrap_or(0);
            return Ok(Item::JumpHole { back: back(), open: open as u32 });
        }
        Rule::stray
            if written == Written::InScript
                && let Some(meant) = with_brackets(text) =>
        {
            let help = format!("write `{meant}` to put in a variable; {EVENTS}");
            return Err(bad_event("this is not an event", range).help(help));
        }
        _ => return Err(no_event(pair, range)),
    };
    event.map(Item::Event).map_err(|fault| fault.mark(range.clone(), "too many years"))
}

/// The number that the digits of a text make, or the largest there is.
fn number(text: &str) -> i64 {
    let digits = text.bytes().filter(u8::is_ascii_digit);
    digits.fold(0, |sum: i64, digit| sum.saturating_mul(10).saturating_add(i64::from(digit - b'0')))
}

/// Says what is wrong with a piece that is no event, and what was probably meant.
fn no_event(pair: Pair<'_, Rule>, range: &Range<usize>) -> Fault {
    let text = pair.as_str();
    let years = if text.ends_with(')') { "(…)".to_owned() } else { number(text).to_string() };
    let (message, help) = match pair.as_rule() {
        Rule::unsigned_jump => (
            "this jump has no direction",
            format!("write `T+{years}` to go forward, or `T-{years}` to go back"),
        ),
        Rule::signed_number if text.starts_with(['+', '＋']) => {
            ("a jump starts with `T`", format!("write `T+{years}` to jump, or `{years}` to live that long"))
        }
        Rule::signed_number => ("a jump starts with `T`", format!("write `T-{years}` to jump back")),
        Rule::run_together => ("two events run together here", "put a space between them".to_owned()),
        Rule::open => ("a timeline holds events, not lists of them", EVENTS.to_owned()),
        Rule::close => ("this `]` closes nothing", EVENTS.to_owned()),
        _ if text.contains('.') && text.parse::<f64>().is_ok() => {
            ("years are whole numbers", EVENTS.to_owned())
        }
        _ => ("this is not an event", EVENTS.to_owned()),
    };
    bad_event(message, range).help(help)
}

/// How to write `n` or `T-n` so that `n` is a variable.
fn with_brackets(text: &str) -> Option<String> {
    let jump = ["T+", "T-", "t+", "t-"].into_iter().find(|jump| text.starts_with(jump)).unwrap_or("");
    let name = &text[jump.len()..];
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_name && text != "T").then(|| format!("{jump}({name})"))
}

/// Whether a number is really the last three digits of the event before it, as in `1,000` or `1 000`.
fn is_thousands(text: &str, before: &Range<usize>, number: &Range<usize>) -> bool {
    let gap = &text[before.end..number.start];
    let is_space = |c: char| c.is_whitespace() && !matches!(c, '\n' | '\r');
    number.len() == 3
        && (gap == "," || text[number.clone()].starts_with('0') && gap.chars().all(is_space))
        && text[before.clone()].ends_with(|c: char| c.is_ascii_digit())
        && !text[number.clone()].contains('_')
}

fn thousands(text: &str, first: &Range<usize>, gap: &str) -> Fault {
    let groups = text[first.end..].split(gap).skip(1).take(6);
    let mut end = first.end;
    for group in groups.take_while(|group| group.bytes().take_while(u8::is_ascii_digit).count() == 3) {
        end += gap.len() + 3;
        if group.len() > 3 {
            break;
        }
    }
    let written = &text[first.start..end];
    let (mark, several) = match gap {
        "," => ("comma", format!("`{}`", written.replace(',', ", "))),
        _ => ("space", "no leading zeros".to_owned()),
    };
    bad_event(&format!("this {mark} could separate thousands or events"), &(first.start..end))
        .help(format!("write `{}` for one event, or {several} for more", written.replace(gap, "")))
}

fn bad_event(message: &str, range: &Range<usize>) -> Fault {
    Fault::new(Code::BadEvent, message).mark(range.clone(), "here")
}

/// The limit on a text's size keeps its offsets within 32 bits.
fn narrow(range: Range<usize>) -> Range<u32> {
    range.start as u32..range.end as u32
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn events(text: &str) -> String {
        format!("{:?}", parse(text).unwrap())
    }

    fn refusal(text: &str) -> (String, String) {
        let fault = parse(text).unwrap_err();
        (text[fault.range().unwrap()].to_owned(), fault.0.help.unwrap_or_default())
    }

    #[test]
    fn events_are_read_as_people_write_them() {
        for text in [
            "100 T-50 A",
            "100,t−50,a",
            "# trip\r100\rT – 50 # back\r\nA#end",
            "\u{feff}1_00\u{a0}T-50\u{3000}A\n",
            "[\"100\", \"T-50\", \"A\"]",
            "[100,'T-50',“A”,]",
        ] {
            assert_eq!(events(text), "[100, T-50, A]", "{text}");
        }
        assert_eq!(events(" # nothing"), "[]");
        assert_eq!(events("[1,200]"), "[1, 200]");
        assert_eq!(events("1,20,3000, 400"), "[1, 20, 3000, 400]");
    }

    #[test]
    fn batches_join_up_even_inside_quotes() {
        for piece in ["T+1 ", "\"T+1\", "] {
            let text = piece.repeat(1000);
            let mut written = Vec::new();
            read(&text, &Budget::default(), |_, range| written.push(&text[range])).unwrap();
            assert_eq!(written, ["T+1"; 1000]);
        }
    }

    #[test]
    fn errors_are_blamed_with_a_suggestion() {
        for (text, blamed, suggestion) in [
            ("100 T5", "T5", "`T+5`"),
            ("100 -5", "-5", "`T-5`"),
            ("A 1,000,000 5", "1,000,000", "`1000000`"),
            ("T-1,000", "T-1,000", "`T-1000`"),
            ("1 000 T-5", "1 000", "`1000`"),
            ("T-2\u{202f}050\u{202f}000", "T-2\u{202f}050\u{202f}000", "`T-2050000`"),
            ("100T-5", "100T-5", "space"),
            ("1'000", "1'000", "an event is"),
            ("1.5", "1.5", "an event is"),
            ("(n)", "(n)", "an event is"),
            ("[1, 2", "[", ""),
            ("1 1000000000000000001", "1000000000000000001", ""),
        ] {
            let (got, help) = refusal(text);
            assert!(got == blamed && help.contains(suggestion), "{text}: {got}, {help}");
        }
    }

    #[test]
    fn a_note_is_a_comment_on_the_same_line() {
        assert_eq!(note(", ## meets himself \n5"), Some("meets himself"));
        assert_eq!([" 5 # later", "\n# below", " #", " } # outside"].map(note), [None; 4]);
    }

    proptest! {
        #![proptest_config(gardner_base::testing::seeded(3000))]

        #[test]
        fn the_fast_path_agrees_with_the_grammar(
            text in r"((A|T[+-]|T[+-]?[0-9]{1,3}|[0-9]{1,4}|[019]{18,20}|[,#a_\[\]])[ \n\t]{0,2}){0,7}",
        ) {
            let (mut fast, mut slow) = (Vec::new(), Vec::new());
            let fast_end = read(&text, &Budget::default(), |event, range| fast.push((Item::Event(event), range)));
            let slow_end = scan(&text, 0..0, Written::AsData, |item, range| {
                slow.push((item, range));
                Ok(())
            });
            prop_assert_eq!((fast, fast_end), (slow, slow_end));
        }
    }

    #[test]
    fn a_literal_has_holes_and_no_lower_case_alternator() {
        let items = read_literal("( ) T-(  ) A").unwrap();
        let jump = Item::JumpHole { back: true, open: 6 };
        assert_eq!(items, [(Item::Hole, 0..3), (jump, 4..10), (Item::Event(Event::ALTERNATOR), 11..12)]);
        assert_eq!(read_literal("1 a").unwrap_err().range(), Some(2..3));
    }
}
